import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from click.testing import CliRunner
from filelock import FileLock
from playwright.sync_api import sync_playwright
from serving import running
from tex import require
from web.driving import Page

from stepwise.app import cli

EXAMPLES = sorted((Path(__file__).parents[2] / "worked_examples").glob("*.toml"))


@pytest.fixture(scope="session")
def server():
    """The base URL of a real server, with no slash at its end."""
    with running() as started:
        yield started.url


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    """The site, with the worked examples as its course. All the test processes share one."""
    require("npm")
    root = tmp_path_factory.getbasetemp()
    folder = (root if worker_id == "master" else root.parent) / "host" / "course"
    with FileLock(folder.parent.with_suffix(".lock")):
        if not folder.exists():
            done = CliRunner().invoke(
                cli.stepwise, ["site", *map(str, EXAMPLES), "-o", str(folder)]
            )
            assert done.exit_code == 0, done.output
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def host(site_folder):
    handler = partial(QuietHandler, directory=site_folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as static:
        static.handle_error = lambda *_: None  # a browser may hang up at any time
        Thread(target=static.serve_forever, args=[0.02], daemon=True).start()
        yield static
        static.shutdown()


@pytest.fixture
def site(host):
    """Its base URL, which is not the root of the host."""
    return f"http://127.0.0.1:{host.server_port}/course"


@pytest.fixture(scope="module")
def browser():
    require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture
def open_page(browser):
    """Every page fails its test on an error in its console, or on a request to another host."""
    pages = []

    def opened(base, **options):
        pages.append(Page(browser, base, **options))
        return pages[-1]

    yield opened
    for each in pages:
        each.close()


@pytest.fixture(params=["server", "site"])
def base(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def page(open_page, base):
    return open_page(base)
