"""The recipes of docs/web.md give the drawings that they promise."""

import html
import os
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import harness
import recipes

BRACKET = recipes.EXAMPLES / "bracket.stl"
TOKEN = {"WIREFRAME_TOKEN": "open-sesame"}
needs_node = unittest.skipUnless(shutil.which("node"), "needs Node.js")


class RecipeTest(harness.ServerTest):
    flags = ("--models", recipes.EXAMPLES)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def node(self, script, env=None):
        return recipes.run(["node", "--input-type=module", "-e", script], self.folder, env)

    def assert_saved(self, name, query):
        self.assertEqual((self.folder / name).read_bytes(),
                         self.post(f"/render.svg?{query}", BRACKET).body)

    def assert_shows_the_bracket(self, page):
        url = html.unescape(re.search(r'<img src="([^"]+)"', page)[1])
        self.assertEqual(harness.curl(url).body, self.get("/models/bracket.stl.svg?view=iso").body)

    @needs_node
    def test_node(self):
        self.node(recipes.example("js", "fetch(", self.server))
        self.assert_saved("bracket.svg", "view=iso&hidden=dash")

    def test_python(self):
        recipes.run([sys.executable, "-c", recipes.example("python", "urlopen", self.server)],
                    self.folder)
        self.assert_saved("bracket-330.svg", "theta=330deg&d=orbit")

    def test_an_img_signed_by_the_command(self):
        path = f"{Path(harness.PROGRAM).parent}:{os.environ['PATH']}"
        with harness.Server(*self.flags, env=TOKEN) as server:
            recipes.run(["bash", "-ec", recipes.example("sh", "wireframe sign", server)],
                        self.folder, {**TOKEN, "PATH": path})
            self.assert_shows_the_bracket((self.folder / "page.html").read_text())

    @needs_node
    def test_an_img_signed_in_node(self):
        with harness.Server(*self.flags, env=TOKEN) as server:
            self.assert_shows_the_bracket(
                self.node(recipes.example("js", "createHmac", server), TOKEN))
