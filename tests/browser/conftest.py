"""Real Chromium, against a built site that is served under a sub-path, compressed."""

import gzip
import mimetypes
import os
import shutil
import threading
from contextlib import contextmanager
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.projects import ROOT, Wiki

SUB_PATH = "/course/mle/"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FEATURES_OFF = [
    # Each new window would load these pages of Chromium's own, which cost more than one of ours.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    # Our list takes the place of Playwright's. These of its own keep Chromium steady and offline.
    *("PaintHolding", "DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
]


@lru_cache  # every page asks for the theme's script and styles
def compressed(content):
    return gzip.compress(content, 6)


@contextmanager
def served(site):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = unquote(urlsplit(self.path).path)
            file = site / (path.removeprefix(SUB_PATH) + "index.html" * path.endswith("/"))
            found = path.startswith(SUB_PATH) and file.is_file()
            file = file if found else site / "404.html"
            body = compressed(file.read_bytes())
            self.send_response(200 if found else 404)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "font/woff2")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a closed tab drops its connections
        # It looks this often, in seconds, whether it should stop.
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        options = [*QUIET, "--disable-gpu", f"--disable-features={','.join(FEATURES_OFF)}"]
        yield playwright.chromium.launch(executable_path=path, args=options)


@pytest.fixture(scope="session")
def address(chromium, real_site):
    with served(real_site) as url:
        yield url


@pytest.fixture
def wiki_address(chromium, wiki):
    with served(wiki.site) as url:
        yield url


@pytest.fixture(scope="module")
def explorable_wiki(made_once, seed_wiki, tmp_path_factory):
    """As `module_wiki`, with one more example: it draws `density-heights-explorer`."""

    def draw(root):
        wiki = Wiki(shutil.copytree(seed_wiki.root, root))
        shutil.copy(ROOT / "mle_article/examples/density_heights.py", root / "examples")
        wiki.build()

    folder = tmp_path_factory.mktemp("explorable") / "wiki"
    return Wiki(shutil.copytree(made_once("explorable", draw), folder))


@contextmanager
def tabs(chromium):
    """Opens tabs. A console error, or a request to another host, fails the test."""
    contexts, problems = [], []

    def open_tab(width=1280, **options):
        contexts.append(chromium.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.problems = problems
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or problems.append(sent.url))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert [problem for problem in problems if not problem.startswith("data:")] == []


@pytest.fixture
def tab(chromium):
    with tabs(chromium) as open_tab:
        yield open_tab
