"""The conformance cases, judged by their own runner. Only the playing of a case differs."""
import json
import subprocess
from unittest import mock

from support import SITE, WASM, InTab, bundle, conformance

BARE_PAGE = '<!DOCTYPE html><link rel=icon href="data:,"><body style="margin: 0; overflow: hidden">' \
    '<canvas style="display: block; width: 320px; height: 240px"></canvas>'


class Conformance(InTab):
    def play(self, host, name, frames, screenshot):
        script, _, seed = name.partition("-")
        options = {"script": f"cases/{script}.lua", "args": [seed] if seed else [], "frames": frames}
        self.tab.visit(host)
        self.tab.evaluate(f"import('./ej2d/run.js').then(m => m.run(document.querySelector('canvas'), {json.dumps(options)}))")
        if screenshot:
            self.tab.screenshot(screenshot)
        return subprocess.CompletedProcess(name, len(self.tab.errors), "\n".join(self.tab.lines), "\n".join(self.tab.errors))

    def test_cases(self):
        hosts = []
        for name, runtime in ("conformance", WASM), ("half-positions", WASM / "half-positions"):
            hosts.append(bundle(name, "tests/conformance", "cases/picture.lua", runtime))
            (SITE / name / "index.html").write_text(BARE_PAGE)
        with mock.patch.object(conformance, "play", self.play):
            self.assertEqual(0, conformance.check_all(*hosts, conformance.CASES, conformance.HERE / "expected"))
