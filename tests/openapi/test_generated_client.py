"""A client that @hey-api/openapi-ts makes from /openapi.json compiles and works."""

import json
import os
import tempfile
from pathlib import Path

import harness
import recipes

TOOLS = Path(os.environ["NODE_PATH"])
BRACKET = recipes.EXAMPLES / "bracket.stl"


class GeneratedClientTest(harness.ServerTest):
    flags = ("--models", recipes.EXAMPLES, "--list-models")

    def test_files_and_numbers(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "openapi.json").write_bytes(self.get("/openapi.json").body)
        (folder / "recipe.ts").write_text(recipes.example("ts", "drawBodyAsSvg", self.server))
        (folder / "calls.ts").write_text(Path(__file__).with_name("calls.ts").read_text())
        recipes.run([TOOLS / ".bin/openapi-ts", "-i", "./openapi.json", "-o", "client"], folder)
        recipes.run([TOOLS / ".bin/tsc", "--strict", "--target", "es2022", "--module", "node16",
                     "--skipLibCheck", "--typeRoots", TOOLS / "@types", "--types", "node",
                     "recipe.ts", "calls.ts"], folder)

        recipes.run(["node", "recipe.js"], folder)
        self.assertEqual((folder / "bracket.svg").read_bytes(),
                         self.post("/render.svg?theta=0.5&hidden=dash", BRACKET).body)
        self.assertEqual(json.loads(recipes.run(["node", "calls.js", self.server.origin], folder)),
                         {"theta": 0.5, "d": 900, "width": 70, "vertices": 2,
                          "first": "bracket.stl", "deleted": 204, "afterwards": 404})
