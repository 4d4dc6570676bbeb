"""Every flow in Chromium: on the server and on the static site, on a desktop and on a phone."""

import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from web.driving import DESKTOP, PHONE

import stepwise

NAMES = {"Fisher", "Karhunen", "LaTeX", "Markdown", "Beamer", "HTML", "Word", "JSON", "NumPy"}
NAMES |= {"Jupyter", "sqrt"}
WRITE_UP = """The mean is (0, 0).
C = (1/5)[6 4; 4 6] = [6/5 4/5; 4/5 6/5]
λ1 = 6/5 + 4/5 = 3
λ2 = 2/5
"""


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def page(open_page, base, request):
    scheme = "dark" if request.param is PHONE else "light"
    return open_page(base, viewport=request.param, color_scheme=scheme)


def test_solving_folding_copying_and_new_data_with_its_link_and_history(page):
    page.goto(f"{page.base}/")
    solve = page.ready()
    expect(solve).to_contain_text("5 samples of 2 features")
    expect(solve.locator("figure").first).to_be_visible()
    page.assert_accessible()

    page.press_button("Fold all steps")
    expect(solve.locator(".step[open]")).to_have_count(0)
    solve.locator(".step > summary").first.press("Enter")
    expect(solve.locator(".step[open]")).to_have_count(1)
    assert page.downloaded("markdown").suggested_filename == "pca.md"
    assert page.locator("#format [value=pdf]").count() == (not page.is_static)
    page.press_button("Copy LaTeX")
    expect(solve).to_contain_text("The LaTeX is copied.")
    assert r"\frac{2}{5}" in page.evaluate("navigator.clipboard.readText()")

    page.locator("#data").fill("1\t2\n3\t5\n4\t4")
    expect(page.get_by_text("Which way do the samples run?")).to_be_visible()
    expect(solve.locator(".derivation")).to_be_hidden()
    page.get_by_role("button", name="3 samples of 2 features").click()
    expect(page.ready()).to_contain_text("3 samples of 2 features")
    link = page.url
    page.go_back()
    page.go_back()
    expect(solve).to_contain_text("5 samples of 2 features")
    page.goto("about:blank")
    page.goto(link)
    expect(page.ready()).to_contain_text("3 samples of 2 features")

    page.drop_file("#data", "table.csv", "<b>height</b>,weight\n1,2\n3,5\n4,4\n0,0\n")
    expect(solve).to_contain_text("4 samples of 2 features")
    expect(solve).to_contain_text("<b>height</b>")
    page.choose_file(
        "p.toml", 'method = "pca"\nstandardize = true\n[given]\nC = [[1, 4], [4, 100]]'
    )
    expect(solve).to_contain_text("Correlation matrix")
    expect(page.locator("#data")).to_be_empty()
    expect(page.locator('[name="given.covariance"]')).to_be_visible()


def test_points_move_and_the_axis_turns_by_pointer_and_by_keyboard(page):
    table = "x\ty\tkind\n1\t1\ta\n2\t3\ta\n3\t2\ta\n6\t5\tb\n7\t8\tb\n5\t7\tb"
    page.visit(method="pca", data=table, label_column="kind")
    point, data = page.locator(".point").first, page.locator("#data")
    point.press("ArrowLeft")
    point.press("ArrowDown")
    expect(data).to_have_value(table.replace("1\t1", "0\t0"))
    expect(point).to_be_focused()
    page.ready()

    page.locator(".point").nth(1).hover()
    page.mouse.down()
    page.locator(".point").nth(2).hover(force=True)
    page.mouse.up()
    expect(data).to_have_value(table.replace("1\t1", "0\t0").replace("2\t3", "3\t2"))
    page.ready()
    samples = np.array([(0, 0), (3, 2), (3, 2), (6, 5), (7, 8), (5, 7)])
    covariance, reading = np.cov(samples.T, bias=True), page.locator("#reading")
    page.locator("#angle").press("End")
    expect(reading).to_have_text(f"At 180°, the variance is about {covariance[0, 0]:.4g}.")
    page.press_button("Turn to the best axis")
    expect(reading).to_contain_text(f"{np.linalg.eigvalsh(covariance)[1]:.4g}. No axis")

    page.locator("#method").select_option("lda")
    expect(reading).to_contain_text("J(w)")
    page.press_button("Turn to the best axis")
    groups = samples[:3], samples[3:]
    gap, within = np.subtract(*(x.mean(0) for x in groups)), sum(2 * np.cov(x.T) for x in groups)
    expect(reading).to_contain_text(f"{gap @ np.linalg.solve(within, gap):.4g}. No axis")


def test_checking_marks_the_wrong_entry_and_gives_hints_in_stages(page):
    check = page.visit("check")
    covariance = page.box("covariance")
    page.fill_cells("covariance", "3/2", 1, 1, 3)
    for key in ("/", "√"):
        covariance.get_by_role("button", name=key).click()
    page.keyboard.type("4")
    expect(covariance.locator("input").last).to_have_value("3/√4")
    expect(covariance.locator(".reading mfrac")).to_have_count(2)
    page.fill_cells("eigenvalues", "5/2", "0,5")
    page.keyboard.press("Control+Enter")

    expect(check.locator(".outcome")).to_contain_text("Covariance matrix")
    expect(covariance.locator("input").first).to_be_focused()
    page.expect_verdict("covariance", "wrong")
    page.expect_verdict("eigenvalues", "follows")
    expect(covariance.locator(".wrong-entry")).to_have_count(4)
    findings, right_entry = covariance.locator(".findings"), "mfrac:has(mn:text-is('6'))"
    expect(findings).not_to_contain_text("divi")
    page.press_button("Why is it wrong?")
    expect(findings).to_contain_text("divi")
    expect(findings.locator(right_entry)).to_have_count(0)
    page.press_button("Show the right value")
    expect(findings.locator(right_entry).first).to_be_visible()
    page.assert_accessible()

    page.type_text("covariance", "[6/5 4/5; 4/5")
    expect(check.locator(".verdict")).to_have_count(0)
    expect(covariance.locator(".error")).not_to_be_empty()
    page.get_by_role("link", name="繁體中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")
    expect(page.box("eigenvalues").locator("input").first).to_have_value("5/2")
    expect(covariance.locator("textarea")).to_have_value("[6/5 4/5; 4/5")


def test_a_whole_write_up_is_typeset_with_a_mark_beside_each_statement(page):
    page.visit("check")
    page.drop_file("#check", "work.md", WRITE_UP)
    statements = page.locator("#statements li")
    expect(statements).to_have_count(4)
    verdicts = statements.evaluate_all("all => all.map((each) => each.dataset.verdict)")
    assert verdicts == ["correct", "correct", "wrong", "correct"]
    expect(statements.nth(1).locator("mtable")).to_have_count(2)
    expect(statements.nth(2).locator(".comment")).not_to_contain_text("gives")
    for hint in ("Why is it wrong?", "Show the right value"):
        page.press_button(hint)
    expect(statements.nth(2).locator(".comment")).to_contain_text("gives")
    page.assert_accessible()

    page.press_button("Line 3")
    page.keyboard.insert_text("λ1 = 2")
    expect(page.locator("#marked")).to_be_hidden()
    page.press_button("Check the write-up")
    expect(page.locator("#marked-outcome")).to_contain_text("Well done")
    page.choose_file("scan.pdf", b"%PDF", "#write-up-file")
    expect(page.locator("#write-up-error")).to_contain_text("A PDF or a photograph")
    expect(page.locator("#write-up-text")).to_have_value(re.compile("λ1 = 2"))


def test_practice_carries_an_error_forward_and_ends_with_what_to_revise(page):
    practice = page.visit("practice", topic="pca", seed=7)
    solution = stepwise.generate("pca", count=1, seed=7)[0].solution
    expect(practice.locator(".box:visible")).to_have_count(1)
    page.press_button("Hint")
    expect(page.box("mean").locator(".coaching")).to_contain_text("Average")
    expect(page.box("mean").locator(".coaching .display")).to_have_count(0)
    page.fill_cells("mean", *solution["mean"])
    page.skip_to("covariance")
    page.expect_verdict("mean", "correct")

    count = solution.problem.sample_count
    slipped = solution["covariance"] * count / (count - 1)
    page.fill_cells("covariance", *slipped)
    page.press_button("Check this step")
    page.expect_verdict("covariance", "wrong")
    page.press_button("Back")
    expect(practice.locator(".box:visible")).to_have_count(1)
    page.skip_to("eigenvalues")
    page.fill_cells("eigenvalues", *sorted(slipped.eigenvals(), reverse=True))
    page.keyboard.press("Enter")
    page.expect_verdict("eigenvalues", "follows")
    page.reload()
    page.expect_verdict("covariance", "wrong")
    expect(practice.locator(".step")).to_have_count(0)

    while page.locator("#next").inner_text() != "Finish":
        page.locator("#next").click()
    page.press_button("Finish")
    total = practice.locator(".box").count()
    expect(page.locator("#score")).to_contain_text(f"2 of {total} steps")
    expect(page.locator("#revise li").first).to_have_text("Covariance matrix: Wrong divisor")
    expect(practice.locator(".step").first).to_be_visible()
    page.assert_accessible()

    page.press_button("Start again")
    expect(practice.locator(".box:visible")).to_have_count(1)
    expect(page.box("mean").locator("input").first).to_be_empty()
    expect(page.locator("#history li")).to_contain_text([f"2/{total}"])
    page.press_button("Practice my last mistake")
    page.wait_for_url(lambda url: dict(parse_qsl(urlsplit(url).fragment))["seed"] != "7")
    page.ready("practice")


@pytest.mark.parametrize("lang", ["zh-Hans", "zh-Hant"])
def test_each_flow_is_wholly_in_chinese(page, lang):
    page.visit("solve", lang, topic="lda", seed=3)
    page.evaluate("document.getElementById('course')?.remove()")
    for flow in ("solve", "check", "practice"):
        page.locator(f"[data-flow={flow}]").click()
        page.ready(flow)
        assert set(re.findall(r"[A-Za-z]{4,}", page.locator("main").inner_text())) <= NAMES
        page.assert_accessible()
