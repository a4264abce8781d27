"""With CORPUS set, its STEP files against what the kernel itself says of them."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

CORPUS = Path(os.environ.get("CORPUS") or os.devnull)
FLOORS = {"sharp": 99.5, "tangent": 98, "true": 97}  # percentages of length


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def render(path, fields):
    return json.loads(output(harness.PROGRAM, "render", path, "--type=json", f"--fields={fields}"))


@unittest.skipUnless((CORPUS / "peers" / "occt_reference.sh").exists(), "CORPUS is not set")
class RealFileTest(unittest.TestCase):
    def test_bounds_and_edges_are_the_kernels(self):
        files = sorted(CORPUS.glob("cad/*.step"))
        self.assertTrue(files)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for file in files:
            with self.subTest(file.name):
                link = folder / file.name
                link.symlink_to(file)
                output("sh", CORPUS / "peers" / "occt_reference.sh", link, link.with_suffix(""))
                self.check_bounds(link, json.loads(link.with_suffix(".json").read_text())["bounds"])
                self.check_edges(link)

    def test_voids_stay_empty_in_a_section(self):
        """The file's 15 voids face outward. The area is summed over the kernel's own STL."""
        answer = output(harness.PROGRAM, "render", CORPUS / "cad" / "y_motor_holder.step",
                        "--type=json", "--section=z", "--fields=section")
        self.assertAlmostEqual(json.loads(answer)["section"]["area"], 404.5, delta=0.5)

    def check_bounds(self, file, true_bounds):
        for ours, theirs in zip(zip(*render(file, "mesh")["mesh"]["bounds"]), zip(*true_bounds)):
            for end in (0, 1):
                self.assertAlmostEqual(ours[end], theirs[end], delta=(theirs[1] - theirs[0]) / 500)

    def check_edges(self, file):
        table = output("node", CORPUS / "peers" / "score_edges.mjs", harness.PROGRAM, file)
        scores = dict(zip(*map(str.split, table.splitlines())))
        for name, floor in FLOORS.items():
            if scores[name] != "-":  # the part has no edges of that kind
                self.assertGreaterEqual(float(scores[name]), floor, name)


if __name__ == "__main__":
    unittest.main()
