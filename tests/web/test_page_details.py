"""What the page keeps, drops and says, on the server and on the static site."""

import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect
from web.driving import PHONE

import stepwise
from stepwise.core.registry import METHODS

POINTS = "(1, 2), (3, 5), (4, 4)"
CLASSES = "a\tb\tgroup\n1\t1\t0\n2\t3\t0\n3\t2\t0\n6\t5\t1\n7\t8\t1\n5\t7\t1"


def test_the_users_choice_of_layout_stays_and_the_examples_settings_go(page):
    solve = page.visit()
    page.locator("#data").fill("a\tb\tc\td\n1\t2\t3\t4\n5\t7\t6\t9")
    expect(page.locator("#components")).to_be_empty()
    page.locator("#samples").select_option("columns")
    expect(solve).to_contain_text("4 samples of 2 features")
    page.locator("#data").fill("a\tb\tc\td\n1\t2\t3\t4\n5\t7\t6\t8")
    expect(page.ready()).to_contain_text("4 samples of 2 features")
    expect(page.locator("#samples")).to_have_value("columns")


def test_an_uploaded_problem_is_solved_as_the_command_solves_it(page, tmp_path):
    page.visit()
    for text in (
        'data = [[0, 1, 2, 3], [4, 1, 0, 2], [5, 5, 1, 0]]\nsamples = "rows"',
        'data = "sepal length,b\\n1,2\\n3,5\\n4,4"\ncolumns = ["sepal length"]',
        f'data = "{POINTS}"\nlabels = ["x, y", "x, y", "z"]\nnew = [[1, 1]]\ndigits = 2',
    ):
        (path := tmp_path / "p.toml").write_text(f'method = "pca"\nfigures = false\n{text}')
        before = page.url
        page.set_input_files("#file", path)
        page.wait_for_url(lambda url, before=before: url != before)
        page.ready()
        assert page.downloaded("text").path().read_bytes() == stepwise.solve(path).to_bytes("text")
    page.choose_file("p.toml", f'method = "pca"\ndata = "{POINTS}"\nlang = "zh-Hant"')
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")
    expect(page.ready()).to_contain_text("共 3 個")


def test_each_column_of_a_table_is_given_its_role(page):
    page.go(method="lda", data=CLASSES)
    expect(page.locator("#data-error")).to_contain_text("“Column of labels”")
    page.locator("#labels").fill("0, 0, 0, 1, 1, 1")
    expect(page.locator("#data-error")).to_contain_text("holds the very labels")
    page.locator("#roles").get_by_label("group").select_option("class")
    expect(page.ready()).to_contain_text("6 samples of 2 features")
    page.locator("#roles select").first.select_option("unused")
    expect(page.locator("#solve")).to_contain_text("6 samples of 1 feature")


def test_each_problem_keeps_its_own_work_and_its_verdicts(page):
    page.visit("check")
    page.fill_cells("mean", 0, 0)
    page.keyboard.press("Enter")
    page.expect_verdict("mean", "correct")
    page.locator("#data").fill(POINTS)
    expect(page.ready("check")).to_contain_text("3 samples")
    expect(page.box("mean").locator("input").first).to_be_empty()
    page.press_button("Copy my answers from the last problem")
    expect(page.box("mean").locator("input").last).to_have_value("0")
    expect(page.locator(".verdict")).to_have_count(0)
    page.fill_cells("mean", "8/3")
    page.go_back()
    expect(page.box("mean").locator("input").first).to_have_value("0")
    page.reload()
    page.expect_verdict("mean", "correct")
    page.go_forward()
    expect(page.box("mean").locator("input").first).to_have_value("8/3")


def test_a_link_says_if_it_lacks_its_problem_and_keeps_its_language(open_page, base):
    author, reader = open_page(base, locale="zh-CN"), open_page(base)
    author.goto(f"{base}/")
    author.ready()
    reader.goto(author.url)
    expect(reader.locator("html")).to_have_attribute("lang", "zh-Hans")
    author.locator("#data").fill(
        "\n".join(f"{n}.12345678901\t{n % 7}.1234567890" for n in range(1200))
    )
    expect(author.locator("#unshared")).to_be_visible()
    reader.goto(author.url)
    expect(reader.locator("#lost")).to_be_visible()
    expect(reader.locator("#data")).to_be_empty()


def test_the_box_decides_what_an_answer_is_and_half_an_answer_is_incomplete(page):
    check = page.visit("check")
    for key, text, verdict, outcome in [
        ("mean", "?", "unreadable", "Nothing could be checked"),
        ("eigenvalues", "2", "incomplete", "incomplete"),
        ("eigenvalues", "L1 = 2, L2 = 2/5", "correct", "No error"),
        ("raw_eigenvectors", "e1 = (1,1)", "correct", "No error"),
        ("eigenvectors", "v1 = (1,1)", "incomplete", "incomplete"),
        ("eigenvectors", "v1 = (1,1)/√2", "correct", "No error"),
        ("eigenvectors", "e1 = (1,1)", "wrong", "first error"),
    ]:
        page.type_text(key, text)
        page.keyboard.press("Control+Enter")
        page.expect_verdict(key, verdict)
        expect(check.locator(".outcome")).to_contain_text(outcome)
        page.type_text(key, "")


def test_practice_on_a_slow_line_mends_an_earlier_step_and_shows_the_last_verdict(page):
    practice = page.visit("practice", topic="pca", seed=7)
    mean = stepwise.generate("pca", count=1, seed=7)[0].solution["mean"]
    page.type_text("mean", "(4,5")
    page.hold("check")
    page.press_button("Next step")
    page.wait_until_held()
    page.keyboard.type("1")
    page.release()
    page.expect_verdict("mean", "unreadable")
    page.keyboard.press("Backspace")
    page.type_text("mean", str(mean))
    page.press_button("Check this step")
    page.expect_verdict("mean", "correct")

    last = practice.locator(".box").last.get_attribute("data-key")
    page.skip_to(last)
    page.fill_cells(last, *[91] * page.box(last).locator("input").count())
    page.press_button("Finish")
    expect(practice.locator(".step").first).to_be_visible()
    expect(page.box(last).locator("[data-verdict=wrong] .verdict")).to_be_in_viewport()
    expect(page.locator("#score")).to_contain_text("1 of")


def test_a_lost_connection_is_in_view_and_can_be_retried(open_page, server):
    page = open_page(server, viewport=PHONE)
    page.visit("practice", topic="pca", seed=7)
    page.fill_cells("mean", 91, 91)
    page.route("**/api/*", lambda route: route.abort())
    page.press_button("Check this step")
    expect(page.get_by_text("Stepwise does not answer")).to_be_in_viewport()
    page.unroute("**/api/*")
    page.press_button("Try again")
    page.expect_verdict("mean", "wrong")
    expect(page.locator("#notice")).to_be_hidden()
    page.errors.clear()  # the browser logs each failed request


def test_two_downloads_at_once_both_arrive_and_only_fit_formats_are_offered(page):
    page.visit()
    names = []
    page.on("download", lambda download: names.append(download.suggested_filename))
    page.hold("download")
    for format in ("text", "csv"):
        page.get_by_label("Format").select_option(format)
        page.press_button("Download")
    expect(page.locator("#export")).to_have_attribute("aria-busy", "true")
    page.release()
    expect(page.locator("#export")).to_have_attribute("aria-busy", "false")
    page.choose_file("p.toml", 'method = "eigen"\ndata = "[2 1; 1 2]"')
    expect(page.locator("#format [value=csv]")).to_be_disabled()
    expect(page.locator("#format")).to_have_value("html")
    assert sorted(names) == ["pca.csv", "pca.txt"]


def test_no_formula_of_three_features_is_cut_on_a_phone(open_page, base):
    page = open_page(base, viewport=PHONE)
    data = "(1, 2, 4), (2, 3, 1), (3, 3, 7), (6, 5, 2), (0, 1, 1)"
    solve = page.visit(method="pca", data=data, reconstruct="true")
    page.evaluate("document.fonts.ready")
    cut = "all => all.filter((x) => x.scrollWidth > x.clientWidth + 1).map((x) => x.textContent)"
    assert solve.locator(".display, p").evaluate_all(cut) == []


def test_a_workbook_names_its_sheet_and_another_can_be_chosen(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Spring"
    for sheet, count in ((book.active, 3), (book.create_sheet("Autumn"), 4)):
        for row in [("x", "y"), (1, 2), (3, 5), (4, 4), (0, 1)][: count + 1]:
            sheet.append(row)
    book.save(content)
    solve = page.visit()
    page.choose_file("book.xlsx", content.getvalue())
    expect(page.locator("#data-notes")).to_contain_text('"Spring"')
    expect(solve).to_contain_text("3 samples")
    page.get_by_text("More options").click()
    page.locator("#sheet").fill("Autumn")
    page.locator("#sheet").blur()
    expect(solve).to_contain_text("4 samples")


def test_a_refusal_is_in_the_pages_words_beside_its_field(page):
    page.go(method="kpca", data=POINTS, kernel="linear", degree=3)
    expect(page.locator("#degree-error")).to_have_text(re.compile("^“Degree.*“Kernel” = “Poly"))
    expect(page.locator("#degree")).to_have_attribute("aria-invalid", "true")
    page.choose_file("p.toml", 'method = "pca"\ndata_file = "iris.csv"')
    expect(page.locator("#data-error")).to_contain_text("names another file")
    page.go(data=POINTS, sign="middle")
    expect(page.locator("#sign-error")).to_contain_text("middle")
    expect(page.locator("#sign-error")).to_be_visible()
    page.go(data="(4,11), (8,4), (13.5)")
    expect(page.locator("#data-error")).to_contain_text("3 has length 1")
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("#data-error")).to_contain_text(re.compile("[一-鿿]"))
    expect(page.locator("#data")).to_have_value("(4,11), (8,4), (13.5)")


def test_each_method_shows_just_its_own_options(open_page, server):
    page = open_page(server)
    page.visit()
    page.get_by_text("More options").click()
    for method in METHODS:
        page.locator("#method").select_option(method)
        shown = page.locator("#problem [name]:visible").evaluate_all("all => all.map(c => c.name)")
        own = set(METHODS[method].options)
        assert set(shown) == own - {"given", "lang", "templates"} | {"method", "data"}


@pytest.mark.parametrize("endpoint", ["preview", "derivation"])
def test_a_late_answer_never_replaces_a_newer_one(page, endpoint):
    solve = page.visit()
    page.hold(endpoint)
    page.locator("#data").fill(POINTS)
    page.wait_until_held()
    page.hold(None)
    page.locator("#data").fill(f"{POINTS}, (0, 1)")
    page.release()
    expect(page.ready()).to_contain_text("4 samples")
    page.downloaded("text")
    expect(solve).to_contain_text("4 samples")
