"""What goes into the folder, and how its page loads or fails to."""
import subprocess
import tarfile
import tempfile
from pathlib import Path

from support import FONTS, SITE, InTab, bundle


class Folder(InTab):
    def make_game(self, files):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        game = Path(scratch.name) / "my game"
        for name, content in files.items():
            (game / name).parent.mkdir(parents=True, exist_ok=True)
            (game / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return game

    def shipped(self, name):
        with tarfile.open(SITE / name / "ej2d/game.data") as archive:
            return archive.getnames()

    def test_ships_all_but_hidden_files_and_earlier_folders(self):
        deep = "d" * 90 + "/" + "é 中" * 10
        game = self.make_game({"main.lua": f"print(io.open('{deep}'):read 'a', io.open('-empty'):read 'a')", deep: "found",
                               "-empty": "", ".git/config": "", "out/ej2d/game.json": "", "out/index.html": ""})
        self.start(bundle("all", game))
        self.assertEqual(["found\t"], self.tab.lines)
        self.assertEqual(["-empty", deep, "main.lua", "/fonts/1"], self.shipped("all"))

    def test_ships_only_what_is_listed(self):
        game = self.make_game({"main.lua": "", "notes.txt": "", "my art/a.png": "", "my art/a.psd": "",
                               "web.files": "# a comment\r\n\r\nmain.lua\r\nmy art/*.png"})
        bundle("listed", game, fonts=())
        self.assertEqual(["main.lua", "my art/a.png"], self.shipped("listed"))

    def test_refuses_what_could_not_run(self):
        for files, problem in [({"other.lua": ""}, "there is no .*main.lua"),
                               ({"main.lua": "", "web.files": "main.lua\nart"}, "names art, which is not there"),
                               ({"main.lua": "", "web.files": "web.files"}, "leaves out main.lua"),
                               ({"main.lua": "", "web.fonts": "a.ttf"}, "there is no font .*my game/a.ttf")]:
            with self.assertRaises(subprocess.CalledProcessError) as caught:
                bundle("refused", self.make_game(files))
            self.assertRegex(caught.exception.stderr, problem)
            self.assertFalse((SITE / "refused").exists())

    def test_a_game_may_bring_its_own_font_and_no_other(self):
        game = self.make_game({"serif.ttf": (FONTS / "DejaVuSerif.ttf").read_bytes(), "main.lua": """
            local function measure() return require("ejoy2d.sprite").label { width = 99, height = 9, text = "a" }:text_size() end
            print((pcall(measure)))
            require("ejoy2d.font").set_default "serif.ttf"
            print(measure() > 0)"""})
        self.start(bundle("own-font", game, fonts=()))
        self.assertEqual(["false", "true"], self.tab.lines)

    def test_listed_fonts_come_after_the_default(self):
        game = self.make_game({"my mono.ttf": (FONTS / "DejaVuSansMono.ttf").read_bytes(), "web.files": "main.lua",
                               "web.fonts": "my mono.ttf\n/usr/share/fonts/truetype/wqy/wqy-microhei.ttc", "main.lua": """
            local label = require("ejoy2d.sprite").label { width = 999, height = 9, size = 50, noedge = true }
            local function measure(text) label.text = text return label:text_size() end
            print(measure "i" < measure "m", measure "中文")
            require("ejoy2d.font").set_default { family = "monospace" }
            print(measure "i" == measure "m")"""})
        self.start(bundle("more-fonts", game))
        self.assertRegex("\n".join(self.tab.lines), "^true\t100\t.*\ntrue$")

    def test_the_bar_fills(self):
        self.tab.call("Page.addScriptToEvaluateOnNewDocument", source="""window.shares = [];
            new MutationObserver(changes => shares.push(...changes.map(change => Number(change.oldValue))))
                .observe(document, { subtree: true, attributeFilter: ["value"], attributeOldValue: true })""")
        self.start(bundle("bar", self.make_game({"main.lua": ""})))
        shares = self.tab.evaluate("[...shares, document.querySelector('progress').value]")
        self.assertEqual((sorted(shares), 1), (shares, shares[-1]))
        self.assertTrue(any(0 < share < 1 for share in shares))

    def test_says_why_it_cannot_start(self):
        game = self.make_game({"main.lua": "\nnonsense("})
        self.start(bundle("broken", game))
        self.assertIn("main.lua:2:", self.shown_error())
        for name in "game.data", "runtime.wasm":
            url, path = bundle(f"without-{name}", game), SITE / f"without-{name}/ej2d" / name
            path.write_bytes(path.read_bytes()[:5000])
            self.start(url)
            self.assertIn(f"{name} is damaged", self.shown_error())
            path.unlink()
            self.start(url)
            self.assertEqual(f"cannot download {name}: the server answered 404", self.shown_error())
        self.tab.call("Page.addScriptToEvaluateOnNewDocument", source="HTMLCanvasElement.prototype.getContext = () => null")
        self.start(url)
        self.assertIn("needs WebGL", self.shown_error())

    def test_a_page_of_the_games_own_with_a_canvas_that_has_no_style(self):
        game = self.make_game({
            "main.lua": "local w, n = require 'ejoy2d.window', 0 require('ejoy2d').start { drawframe = function() "
                        "n = n + 1 if n == 3 then print(arg[1], w.width, w.height, w.pixel_width) end end }",
            "index.html": """<!DOCTYPE html><canvas width=100 height=60></canvas><script type=module>
                import { run } from "./ej2d/run.js";
                run(document.querySelector("canvas"), { args: ["hard"], onPrint: line => window.printed = line });</script>"""})
        self.tab.resize(320, 240, 2)
        self.tab.visit(bundle("own-page", game))
        self.tab.wait_until("window.printed")
        self.assertEqual("hard\t100\t60\t200", self.tab.evaluate("printed"))
