"""The page in Chromium, whether a server or a static host is behind it."""

from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 780}
PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)

# Keeps back the requests to one endpoint, over either transport.
_HOLDING = """
window.held = [];
const through = (endpoint, go) =>
  endpoint === window.holding ? new Promise((release) => held.push(release)).then(go) : go();
const [fetched, posted] = [window.fetch, Worker.prototype.postMessage];
window.fetch = (address, options) =>
  through(address.split("/").pop(), () => fetched(address, options));
Worker.prototype.postMessage = function (job) {
  through(job.endpoint, () => posted.call(this, job));
};
"""


class Page:
    """Playwright's page, with the actions of a student."""

    def __init__(self, browser, base, **options):
        usual = {"locale": "en", "viewport": DESKTOP, "service_workers": "block"}
        permissions = ["clipboard-read", "clipboard-write"]
        self.base, self.is_static = base, base.endswith("/course")
        self._context = browser.new_context(permissions=permissions, **usual | options)
        self._context.add_init_script(_HOLDING)
        self._context.set_default_timeout(PATIENCE)
        self._page, self.errors, self.requests = self._context.new_page(), [], []
        self.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.on("pageerror", lambda error: self.errors.append(str(error)))
        self._context.on("request", lambda request: self.requests.append(request))

    def __getattr__(self, name):
        return getattr(self._page, name)

    def close(self):
        self._context.close()
        assert self.errors == []
        own = (self.base, "data:", "blob:")
        assert [each.url for each in self.requests if not each.url.startswith(own)] == []
        assert not self.is_static or {each.method for each in self.requests} == {"GET"}

    def go(self, lang="en", **fields):
        self.goto(f"{self.base}/?lang={lang}#{urlencode(fields)}")

    def visit(self, flow="solve", lang="en", **fields):
        self.go(lang, flow=flow, **fields)
        return self.ready(flow)

    def ready(self, flow="solve"):
        section = self.locator(f"#{flow}")
        expect(section).to_have_attribute("data-state", "ready")
        return section

    def press_button(self, name):
        self.get_by_role("button", name=name, exact=True).click()

    def choose_file(self, name, content, field="#file"):
        content = content.encode() if isinstance(content, str) else content
        self.set_input_files(field, {"name": name, "mimeType": "text/plain", "buffer": content})

    def drop_file(self, target, name, text):
        script = """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }"""
        transfer = self.evaluate_handle(script, [name, text])
        self.dispatch_event(target, "drop", {"dataTransfer": transfer})

    def box(self, key):
        return self.locator(f".box[data-key={key}]:visible")

    def fill_cells(self, key, *values):
        for at, value in enumerate(values):
            self.box(key).locator("input").nth(at).fill(str(value))

    def type_text(self, key, text):
        if self.box(key).locator(".grid").is_visible():
            self.box(key).locator(".toggle").click()
        self.box(key).locator("textarea").fill(text)

    def expect_verdict(self, key, verdict):
        expect(self.box(key).locator(".finding").last).to_have_attribute("data-verdict", verdict)

    def skip_to(self, key):
        while not self.box(key).count():
            self.locator("#next").click()

    def downloaded(self, format):
        self.get_by_label("Format").select_option(format)
        with self.expect_download() as download:
            self.press_button("Download")
        return download.value

    def hold(self, endpoint):
        self.evaluate("name => { window.holding = name; }", endpoint)

    def wait_until_held(self):
        while not self.evaluate("held.length"):
            self.wait_for_timeout(20)

    def release(self):
        self.evaluate("() => { window.holding = null; held.splice(0).forEach((go) => go()); }")

    def assert_accessible(self):
        violations = Axe().run(self._page).response["violations"]
        grave = [found for found in violations if found["impact"] in ("serious", "critical")]
        assert [(found["id"], found["nodes"][0]["html"]) for found in grave] == []
        assert self.evaluate("document.documentElement.scrollWidth") <= self.viewport_size["width"]
