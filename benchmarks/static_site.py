"""The rows about `stepwise site`: its size, its start, and its features beside Python's."""

import gzip
import random
import shutil
import statistics
import subprocess
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from measure import STEPWISE, seconds_of
from playwright.sync_api import Browser, sync_playwright
from server import FEATURES

# Pyodide as it is published, with the wheels of SymPy and mpmath, in a worker too.
_BARE_WORKER = """
import { loadPyodide } from "./package/pyodide.mjs";
const wheels = WHEELS.map((name) => fetch(name).then((response) => response.arrayBuffer()));
const pyodide = await loadPyodide();
for (const wheel of wheels) pyodide.unpackArchive(await wheel, "zip");
pyodide.runPython("import sympy");
postMessage("ready");
"""
_BARE_PAGE = """<body><script>
const worker = new Worker("bare.js", { type: "module" });
worker.onmessage = () => (document.body.dataset.engine = "ready");
</script>"""
_ASK = """async ([endpoint, request]) => {
    const { send } = await import("./assets/transport.js");
    const start = performance.now();
    const answer = await send(endpoint, request, new AbortController().signal);
    if (answer.error) throw new Error(answer.error);
    return (performance.now() - start) / 1000;
}"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _hosted(folder: Path) -> Iterator[tuple[Browser, str]]:
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host, sync_playwright() as playwright:
        Thread(target=host.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser, f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


def _build(folder: Path) -> None:
    bare = folder / "bare"
    subprocess.run([STEPWISE, "site", "--downloads", bare, "-o", folder / "site"], check=True)
    with tarfile.open(next(bare.glob("*.tgz"))) as runtime:
        runtime.extractall(bare, filter="data")
    wheels = [path.name for name in ("sympy", "mpmath") for path in bare.glob(f"{name}-*")]
    (bare / "bare.js").write_text(_BARE_WORKER.replace("WHEELS", repr(wheels)))
    (bare / "index.html").write_text(_BARE_PAGE)


def _start(browser: Browser, address: str) -> float:
    """Return the seconds until the engine is ready, on a first visit."""
    with browser.new_context(service_workers="block") as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(address)
        page.wait_for_selector("[data-engine=ready]", state="attached")
        return time.perf_counter() - start


def rows(folder: Path, generator: random.Random) -> Iterator[str]:
    _build(folder)
    files = (path for path in (folder / "site").rglob("*") if path.is_file())
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
    with _hosted(folder) as (browser, host):
        pairs = [[_start(browser, f"{host}/{x}/") for x in ("site", "bare")] for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        yield f"The site is {size / 1e6:.1f} MB compressed, and is ready in {ours:.1f} s."
        yield f"Pyodide imports SymPy in {theirs:.1f} s, so the ratio is {ours / theirs:.2f}."
        yield "\n| Feature | Python | Site | Ratio |\n|---|---|---|---|"
        page = browser.new_context(service_workers="block").new_page()
        page.goto(f"{host}/site/en.html")
        for title in (each for each in FEATURES if "PDF" not in each):
            calls = (FEATURES[title](generator) for _ in range(9))
            times = [(seconds_of(direct), page.evaluate(_ASK, job)) for *job, direct in calls]
            direct, hosted = map(statistics.median, zip(*times, strict=True))
            both = f"{direct * 1000:.1f} ms | {hosted * 1000:.1f} ms"
            yield f"| {title} | {both} | {hosted / direct:.1f}× |"
