"""The page in a real browser. Every test also fails on a console error or an outside request."""

import re
import shutil
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from tex import require

from stepwise.core.registry import METHODS

PHONE = {"width": 360, "height": 740}
NAMES = {"Fisher", "Karhunen", "LaTeX", "Markdown", "Beamer", "HTML", "Word", "JSON", "NumPy"}
PATIENCE = 30_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture
def page(browser, server):
    context = browser.new_context(
        base_url=server, locale="en", permissions=["clipboard-read", "clipboard-write"]
    )
    page, errors, requests = context.new_page(), [], []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((server, "data:", "blob:"))] == []


def ready(page, flow):
    section = page.locator(f"#{flow}")
    expect(section).to_have_attribute("data-state", "ready")
    return section


def visit(page, flow="solve", lang="en", **fields):
    page.goto(f"/?lang={lang}#{urlencode({'flow': flow, **fields})}")
    return ready(page, flow)


def box(page, key):
    return page.locator(f".box[data-key={key}]:visible")


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    grave = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], found["nodes"][0]["html"]) for found in grave] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def downloaded(page, format):
    page.get_by_label("Format").select_option(format)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value


def test_it_opens_on_the_solved_example_which_can_be_folded_and_taken_along(page):
    page.goto("/")
    solve = ready(page, "solve")
    expect(solve).to_contain_text("5 samples of 2 features")
    steps = solve.locator(".derivation").bounding_box()
    assert solve.locator("figure").first.bounding_box()["x"] >= steps["x"] + steps["width"]
    assert_accessible(page)

    page.get_by_role("button", name="Fold all steps").click()
    expect(solve.locator(".step[open]")).to_have_count(0)
    solve.locator("summary").first.press("Enter")
    expect(solve.locator(".step[open]")).to_have_count(1)

    file = downloaded(page, "pdf")
    assert file.suggested_filename.endswith(".pdf")
    assert file.path().read_bytes().startswith(b"%PDF")
    page.get_by_role("button", name="Copy LaTeX").click()
    expect(solve).to_contain_text("The LaTeX is copied.")
    assert r"\frac{2}{5}" in page.evaluate("navigator.clipboard.readText()")


def test_new_data_is_asked_about_and_its_link_and_history_work(page):
    solve = visit(page)
    page.locator("#data").fill("1\t2\n3\t5\n4\t4")
    expect(page.get_by_text("Which way do the samples run?")).to_be_visible()
    expect(solve.locator(".derivation")).to_be_hidden()
    page.get_by_role("button", name="3 samples of 2 features").click()
    expect(ready(page, "solve")).to_contain_text("3 samples of 2 features")

    link = page.url
    page.go_back()
    page.go_back()
    expect(solve).to_contain_text("5 samples of 2 features")
    page.goto("about:blank")
    page.goto(link)
    expect(ready(page, "solve")).to_contain_text("3 samples of 2 features")


def test_a_refusal_stands_beside_its_field_and_what_was_typed_stays(page):
    visit(page)
    page.locator("#data").fill("[1 2; 3")
    expect(page.locator("#data-error")).not_to_be_empty()
    page.get_by_role("link", name="Check my work").click()
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("#data-error")).to_contain_text(re.compile("[一-鿿]"))
    expect(page.locator("#data")).to_have_value("[1 2; 3")

    page.locator("#data").fill("(1, 2), (3, 5), (4, 4)")
    page.locator("#components").fill("many")
    expect(page.locator("#components")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#data-error")).to_be_empty()


def test_an_unknown_choice_in_a_link_is_refused_and_not_taken_for_the_default(page):
    page.goto("/#" + urlencode({"data": "(1, 2), (3, 5), (4, 4)", "sign": "middle"}))
    expect(page.locator("#sign-error")).to_contain_text("middle")
    expect(page.locator("#sign-error")).to_be_visible()


def test_each_method_shows_just_its_own_options(page):
    visit(page)
    page.get_by_text("More options").click()
    for method in METHODS:
        page.get_by_label("Method").first.select_option(method)
        shown = page.locator("#problem [name]:visible").evaluate_all("all => all.map(c => c.name)")
        own = set(METHODS[method].options)
        assert set(shown) == own - {"given", "lang", "templates"} | {"method", "data"}


def test_a_dropped_table_and_a_chosen_problem_file_are_solved(page):
    solve = visit(page)
    transfer = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "table.csv"));
            return transfer;
        }""",
        "<b>height</b>,weight\n1,2\n3,5\n4,4\n",
    )
    page.dispatch_event("#data", "drop", {"dataTransfer": transfer})
    expect(solve).to_contain_text("3 samples of 2 features")
    expect(solve).to_contain_text("<b>height</b>")

    toml = b'method = "pca"\nstandardize = true\n[given]\ncovariance = [[1, 4], [4, 100]]'
    page.set_input_files("#file", {"name": "p.toml", "mimeType": "text/plain", "buffer": toml})
    expect(solve).to_contain_text("Correlation matrix")
    expect(page.locator("#data")).to_be_empty()
    expect(page.locator('[name="given.covariance"]')).to_be_visible()


def test_a_late_answer_never_replaces_a_newer_one(page):
    solve, held = visit(page), []
    page.route("**/api/derivation", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/derivation"):
        page.locator("#data").fill("(1, 2), (3, 5), (4, 4)")
    page.locator("#data").fill("(1, 2), (3, 5), (4, 4), (0, 1)")
    expect(solve).to_contain_text("4 samples")
    held[0].fulfill(json={"html": "late", "figures": []})
    downloaded(page, "text")
    expect(solve).to_contain_text("4 samples")


def test_checking_marks_the_wrong_entry_and_gives_hints_in_stages(page):
    check = visit(page, "check")
    expect(page.locator(".step")).to_have_count(0)
    covariance, eigenvalues = box(page, "covariance"), box(page, "eigenvalues")
    covariance.get_by_role("textbox").fill("[3/2 1; 1")
    expect(covariance.locator(".error")).not_to_be_empty()
    covariance.get_by_role("textbox").fill("[3/2 1; 1 3/2]")
    expect(covariance.locator(".reading mfrac")).to_have_count(2)
    eigenvalues.get_by_role("textbox").fill("5/2, 1/2")
    page.keyboard.press("Control+Enter")

    expect(check.locator(".outcome")).to_contain_text("Covariance matrix")
    expect(covariance.get_by_role("textbox")).to_be_focused()
    expect(covariance.locator(".verdict")).to_have_text(re.compile("wrong", re.I))
    expect(eigenvalues.locator(".verdict")).to_have_text(re.compile("follows", re.I))
    expect(covariance.locator(".wrong-entry")).to_have_count(4)
    findings, right_entry = covariance.locator(".findings"), "mfrac:has(mn:text-is('6'))"
    expect(findings).not_to_contain_text("divi")
    covariance.get_by_role("button", name="Why is it wrong?").click()
    expect(findings).to_contain_text("divi")
    expect(findings.locator(right_entry)).to_have_count(0)
    covariance.get_by_role("button", name="Show the right value").click()
    expect(findings.locator(right_entry).first).to_be_visible()
    assert_accessible(page)

    covariance.get_by_role("textbox").fill("[6/5 4/5; 4/5 6/5]")
    expect(check.locator(".verdict")).to_have_count(0)
    page.get_by_role("link", name="繁體中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")
    expect(eigenvalues.get_by_role("textbox")).to_have_value("5/2, 1/2")


def test_practice_goes_step_by_step_and_carries_an_error_forward(page):
    practice = visit(page, "practice", topic="pca", seed=7)
    request = {"method": "pca", "seed": 7, "lang": "en"}
    problem = page.request.post("/api/practice", data=request).json()["problem"]
    solved = page.request.post("/api/download", data={"problem": problem, "format": "json"})
    covariance = np.array(solved.json()["results"]["covariance"]["decimal"], dtype=float)
    expect(practice.locator(".box:visible")).to_have_count(1)

    def answer(key, text):
        while not box(page, key).count():
            page.locator("#next").click()
        box(page, key).get_by_role("textbox").fill(text)
        page.get_by_role("button", name="Check this step").click()
        return box(page, key).locator(".finding")

    doubled = 2 * covariance
    expect(answer("covariance", str(doubled.tolist()))).to_have_attribute("data-verdict", "wrong")
    values = ", ".join(f"{value:.4f}" for value in np.linalg.eigvalsh(doubled)[::-1])
    expect(answer("eigenvalues", values)).to_have_attribute("data-verdict", "follows")
    page.reload()
    expect(box(page, "covariance").locator(".finding")).to_have_attribute("data-verdict", "wrong")
    expect(ready(page, "practice").locator(".step")).to_have_count(0)

    while page.locator("#next").is_visible():
        page.locator("#next").click()
    expect(practice.locator(".step").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="New problem").click()
    expect(practice.locator(".box:visible")).to_have_count(1)
    assert dict(parse_qsl(urlsplit(page.url).fragment))["seed"] != "7"


@pytest.mark.parametrize(
    ("flow", "lang"), [("solve", "zh-Hans"), ("check", "zh-Hant"), ("practice", "zh-Hans")]
)
def test_each_flow_fits_a_phone_in_chinese(page, flow, lang):
    page.set_viewport_size(PHONE)
    visit(page, flow, lang, topic="lda", seed=3)
    english = set(re.findall(r"[A-Za-z]{4,}", page.locator("main").inner_text()))
    assert english <= NAMES
    assert_accessible(page)
