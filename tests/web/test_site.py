"""What only the static site has: its engine in the browser, its course, and its cache."""

import gzip
import json
import random

import pytest
import sympy
from click.testing import CliRunner
from playwright.sync_api import expect
from web.conftest import EXAMPLES

import stepwise
from stepwise.app import cli
from stepwise.app.site.packs import PYODIDE

POINTS = "(1, 2), (3, 5), (4, 4)"


def test_it_is_at_most_25_mb_compressed(site_folder):
    files = (path for path in site_folder.rglob("*") if path.is_file())
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 25e6


def with_roots_parsed(value):
    """A product of nested roots may be spelled in another order on a 32-bit machine."""
    if isinstance(value, dict):
        return {key: with_roots_parsed(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(with_roots_parsed, value))
    return sympy.parse_expr(value) if isinstance(value, str) and ")*sqrt(" in value else value


def test_every_worked_example_of_the_course_comes_out_as_from_the_command(open_page, site):
    page = open_page(site)
    page.visit()
    links = page.locator("#course a")
    expect(links).to_have_count(len(EXAMPLES))
    for at, path in enumerate(EXAMPLES):
        solution = stepwise.solve(path, figures=True)
        links.nth(at).click()
        expect(page.locator("#title")).to_have_value(solution.problem.title or "")
        page.ready()
        downloaded = json.loads(page.downloaded("json").path().read_bytes())
        assert with_roots_parsed(downloaded) == with_roots_parsed(
            json.loads(solution.to_bytes("json"))
        )
        assert page.downloaded("text").path().read_bytes() == solution.to_bytes("text")


def test_the_example_shows_before_the_engine_and_a_failed_load_can_be_retried(open_page, site):
    page = open_page(site)
    page.context.route("**/core.tar.xz", lambda route: route.abort())
    expect(page.visit()).to_contain_text("Eigenvalues")
    page.locator("#data").fill(POINTS)
    expect(page.get_by_text("could not be loaded")).to_be_in_viewport()
    page.context.unroute("**/core.tar.xz")
    page.press_button("Try again")
    expect(page.ready()).to_contain_text("3 samples")
    page.errors.clear()  # the browser logs each failed request


def test_checking_loads_only_the_first_pack(open_page, site):
    page = open_page(site)
    page.visit("check")
    page.fill_cells("mean", 0, 0)
    page.keyboard.press("Enter")
    page.expect_verdict("mean", "correct")
    packs = {each.url.rpartition("/")[2] for each in page.requests if each.url.endswith(".xz")}
    assert packs == {"core.tar.xz"}


def test_it_works_offline_after_one_visit(open_page, site, host):
    page = open_page(site, service_workers="allow")
    page.visit()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    host.shutdown()
    host.server_close()
    page.goto("about:blank")
    solve = page.visit(lang="zh-Hans", method="pca", data=POINTS)
    expect(solve.locator("figure").first).to_be_visible()


def test_a_slow_problem_can_be_stopped(open_page, site):
    page, dice = open_page(site), random.Random(1)
    rows = (" ".join(str(dice.randint(1, 999)) for _ in range(60)) for _ in range(61))
    page.go(method="pca", data="\n".join(rows), samples="rows", standardize="true")
    page.press_button("Stop")
    expect(page.locator("#notice")).to_contain_text("Stopped.")
    page.locator("#standardize").uncheck()
    page.locator("#data").fill(POINTS)
    expect(page.ready()).to_contain_text("3 samples")


@pytest.mark.parametrize(
    ("problem", "cause"),
    [('method = "pca"', "no data"), (f'method = "pca"\ndata = "{POINTS}"', "damaged")],
)
def test_a_faulty_problem_or_download_writes_nothing(problem, cause, tmp_path):
    (tmp_path / "p.toml").write_text(problem)
    (tmp_path / f"pyodide-{PYODIDE}.tgz").write_bytes(b"half")
    arguments = ["site", tmp_path / "p.toml", "--downloads", tmp_path, "-o", tmp_path / "site"]
    done = CliRunner().invoke(cli.stepwise, list(map(str, arguments)))
    assert (done.exit_code, (tmp_path / "site").exists()) == (2, False)
    assert cause in done.stderr
