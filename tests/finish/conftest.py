import gzip
import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

SUB_PATH = "/people/ana/course/"
PATIENCE = 60_000

WATCH_LAYOUT = """
window.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.layoutShift += entry.value;
}).observe({type: "layout-shift", buffered: true});
"""


class Host(ThreadingHTTPServer):
    """Serves a site under a sub-path, with its 404 page for all else, as GitHub Pages does."""

    request_queue_size = 128  # a browser asks for a page's files all at once

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Handler)
        self.site = site
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent = {}

    def handle_error(self, request, client_address):
        """A page that closes hangs up on what it was loading."""

    def weight(self):
        return sum(len(gzip.compress(body)) for body in self.sent.values())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(SUB_PATH) + ("index.html" if path.endswith("/") else "")
        found = path.startswith(SUB_PATH) and (self.server.site / name).is_file()
        file = self.server.site / (name if found else "404.html")
        body = file.read_bytes() if file.exists() else b""
        if found:
            self.server.sent[name] = body
        self.send_response(200 if found else 404)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def host(site):
    """Of the module's `site`."""
    with Host(site) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails on a script error, or an attempt to leave the machine."""
    contexts, problems = [], []
    expect.set_options(timeout=PATIENCE)

    def guard(route):
        if route.request.url.startswith(("file:", "http://127.0.0.1:")):
            route.continue_()
        else:
            problems.append(f"outside request: {route.request.url}")
            route.abort()

    def open_page(url, width=1280, height=800, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.route("**/*", guard)
        context.add_init_script(WATCH_LAYOUT)
        page = context.new_page()
        page.requested, page.failed = [], []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("requestfailed", lambda request: page.failed.append(request.url))
        page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
        page.goto(url)
        page.wait_for_function("!window.Reveal || Reveal.isReady()")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
