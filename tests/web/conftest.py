import json
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.needs import lacking
from tests.web.proxy import Nginx
from tests.web.serving import LAPTOP, Server, Tab

# Each window would otherwise draw parts of the browser's own frame in a process of their own.
_UNSEEN = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"
)
_LEAN = ["--disable-gpu", f"--disable-features={_UNSEEN},SpareRendererForSitePerProcess"]
_ALWAYS_IN_A_BROWSER = ("test_pace.py", "test_dice.py", "test_ending.py")
_NO_FORECASTS = """{
  const ask = fetch;
  window.fetch = (url, how) => (/\\/forecast/.test(url) ? new Promise(() => {}) : ask(url, how));
}"""


@pytest.fixture(autouse=True)
def no_compiling(monkeypatch):
    """A table begins to compile its simulator soon after it starts."""
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


@pytest.fixture
def serve(tmp_path):
    """Starts a table: empty, on a file, or on a fight of the given fighters."""
    servers = []

    def start(*fighters, file=None, top=None, flags=(), **rules):
        if fighters:
            file = tmp_path / "fight.json"
            file.write_text(json.dumps({"rules": rules, "fighters": fighters, **(top or {})}))
        servers.append(Server(tmp_path / f"data{len(servers)}", *filter(None, [file]), *flags))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    assert "".join(server.faults for server in servers) == ""


@pytest.fixture
def nginx(tmp_path):
    with closing(Nginx(tmp_path / "nginx")) as nginx:
        yield nginx


@pytest.fixture
def serve_afar(serve, nginx):
    """Like `serve`, but behind nginx, through which the table's `player_url` then leads."""

    def start(*fighters, directives="", flags=(), **options):
        server = serve(*fighters, flags=("--public-url", nginx.url, *flags), **options)
        nginx.forward_to(server, directives)
        return server

    return start


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright holds this thread's event loop while it runs."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        lacking("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_LEAN)


@pytest.fixture
def open_tab(browser, request):
    """Each tab is a browser of its own, with no cookies.

    Forecasts keep a core busy, so only a test with “forecast” in its name or file gets them.
    """
    tabs = []

    def start(url, lang="en", viewport=LAPTOP, **options):
        options |= {"ignore_https_errors": True}  # nginx's certificate is the test's own
        tabs.append(Tab(browser.new_context(viewport=viewport, **options).new_page()))
        if "forecast" not in request.node.nodeid:
            tabs[-1].page.add_init_script(_NO_FORECASTS)
        return tabs[-1].visit(f"{url}&lang={lang}")

    yield start
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def table(serve, open_tab):
    """A fight of these fighters `after` some commands, and the game master's tab on it."""

    def start(*fighters, after=(), lang="en", **options):
        server = serve(*fighters, **options)
        if after:
            server.do(*after)
        return server, open_tab(server.told["url"], lang)

    return start


@pytest.fixture
def begun(serve, open_tab):
    """A new library, and the game master's tab on its encounters."""

    def start(edition="Classic DrD", lang="en"):
        server = serve()
        gm = open_tab(server.told["url"], lang).click(edition, "radio")
        return server, gm.follow("Begin" if lang == "en" else "Začít")

    return start


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test in a browser takes seconds, so only those of playing a fight run by default."""
    for item in items:
        if "browser" in item.fixturenames and item.path.name not in _ALWAYS_IN_A_BROWSER:
            item.add_marker(pytest.mark.slow)
