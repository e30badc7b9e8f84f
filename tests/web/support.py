"""One static server, and a browser for each driver, for all the tests."""
import atexit
import functools
import http.server
import importlib.machinery
import os
import shutil
import subprocess
import threading
import types
import unittest
from pathlib import Path
from unittest import mock

from browser import SWIFTSHADER, Browser, Tab

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
WASM = BUILD / "wasm"
SITE = WASM / "site"  # kept, with the screenshots in it
FONTS = Path("/usr/share/fonts/truetype/dejavu")

conformance = types.ModuleType("conformance")
conformance.__file__ = str(ROOT / "tests/conformance/run")
importlib.machinery.SourceFileLoader("conformance", conformance.__file__).exec_module(conformance)


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "application/octet-stream"}  # as a server that does not know it

    def log_message(self, *_):
        pass


@functools.cache
def address():
    shutil.rmtree(SITE, ignore_errors=True)
    SITE.mkdir()
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=SITE))
    server.handle_error = lambda *_: None  # a tab may close in the middle of a download
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


@functools.cache
def browser(driver):
    started = Browser(driver)
    atexit.register(started.close)
    return started


def bundle(name, game, script="main.lua", runtime=WASM, fonts=("DejaVuSans.ttf",)):
    """Puts a game on the server, and returns its address."""
    url = f"{address()}/{name}/"
    command = [ROOT / "tools/web/bundle", runtime, WASM / "libraries/licenses", SITE / name, ROOT / game, script]
    subprocess.run(command + [FONTS / font for font in fonts], check=True, capture_output=True, text=True)
    return url


class InTab(unittest.TestCase):
    maxDiff = None
    driver = SWIFTSHADER

    def setUp(self):
        self.tab = self.open_tab(self.driver)

    def open_tab(self, driver):
        tab = Tab(browser(driver))
        self.addCleanup(tab.close)
        tab.resize(320, 240)
        return tab

    def start(self, url):
        self.tab.visit(url)
        self.tab.wait_until("document.querySelector('progress').hidden")

    def shown_error(self):
        return self.tab.evaluate("error.hidden ? null : error.querySelector('pre').textContent")

    def assert_alike(self, found, wanted, mode, size=(320, 240)):
        """With the tolerance that the conformance cases have under that name."""
        with mock.patch.multiple(conformance, WIDTH=size[0], HEIGHT=size[1]):
            self.assertIsNone(conformance.compare_pictures(found, wanted, mode))

    def draw_natively(self, name, *arguments):
        path = SITE / f"{name}-ej2d.png"
        subprocess.run([BUILD / "ej2d", "--headless", "--screenshot", path, *arguments], cwd=ROOT, check=True,
                       capture_output=True)
        return path
