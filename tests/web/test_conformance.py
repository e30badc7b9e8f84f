"""The conformance cases, judged by their own runner. Only the playing of a case differs.

The exact pictures hold errors of under 0.08 of a pixel, and SwiftShader rounds each vertex to 1/16.
So the runtime that repeats those errors draws with Mesa, as ejoy2d did when they were recorded.
"""
import json
import subprocess
from unittest import mock

from browser import MESA
from support import SITE, WASM, InTab, bundle, conformance

BARE_PAGE = '<!DOCTYPE html><link rel=icon href="data:,"><body style="margin: 0; overflow: hidden">' \
    '<canvas style="display: block; width: 320px; height: 240px"></canvas>'


def play(host, name, frames, screenshot):
    tab, url = host
    script, _, seed = name.partition("-")
    options = {"script": f"cases/{script}.lua", "args": [seed] if seed else [], "frames": frames}
    tab.visit(url)
    tab.evaluate(f"import('./ej2d/run.js').then(m => m.run(document.querySelector('canvas'), {json.dumps(options)}))")
    if screenshot:
        tab.screenshot(screenshot)
    return subprocess.CompletedProcess(name, len(tab.errors), "\n".join(tab.lines), "\n".join(tab.errors))


def serve(name, runtime):
    url = bundle(name, "tests/conformance", "cases/picture.lua", runtime)
    (SITE / name / "index.html").write_text(BARE_PAGE)
    return url


class Conformance(InTab):
    def test_cases(self):
        host = self.tab, serve("conformance", WASM)
        rounding_host = self.open_tab(MESA), serve("half-positions", WASM / "half-positions")
        with mock.patch.object(conformance, "play", play):
            status = conformance.check_all(host, rounding_host, conformance.CASES, conformance.HERE / "expected")
        self.assertEqual(0, status)
