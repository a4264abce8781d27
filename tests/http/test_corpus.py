"""Files with known answers: those in tests/cases, and with CORPUS set, its models and cases too."""

import csv
import math
import os
import re
import sys
import unittest
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import harness
from test_3mf import package

sys.path.append(str(harness.ROOT / "tests" / "bench"))
import formats  # noqa: E402
import meshes  # noqa: E402

CASES = harness.ROOT / "tests" / "cases"
CORPUS = Path(os.environ["CORPUS"]) if os.environ.get("CORPUS") else None

# What the refusal of each of these files must say.
CAUSES = {
    "2CylinderEngine.gltf": "[.]bin' is missing", "BoxTextured.gltf": "[.]bin' is missing",
    "BoxWithInfinites.glb": "finite", "RecursiveNodes.gltf": "itself",
    "point_cloud.obj": "points alone", "points.ply": "points alone",
    "stl_empty_bin.stl": "no triangles",
}


def expected_rows(folder):
    with open(folder / "expected.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows, f"{folder} lists no files"
    return rows


def total_length(paths):
    return sum(math.dist(a, b) for path in paths for a, b in zip(path, path[1:]))


class CorpusTest(harness.ServerTest):
    def answer(self, query, body):
        response = self.post(f"/render.json?{query}", body)
        self.assertEqual(response.status, 200, response.body[:500])
        return response.json

    def check_cases(self, folder):
        for row in expected_rows(folder):
            with self.subTest(row["file"], shows=row["shows"]):
                options = {"up": "z", "rho": 10, "d": 100, "width": 1000,
                           **dict(parse_qsl(row["query"]))}
                answer = self.answer(urlencode(options), folder / row["file"])
                self.assertAlmostEqual(total_length(answer["paths"]), float(row["visible_px"]),
                                       delta=0.01)
                self.assertAlmostEqual(total_length(answer.get("hidden_paths", [])),
                                       float(row["hidden_px"]), delta=0.01)

    def test_own_cases(self):
        self.check_cases(CASES)

    def test_own_faults(self):
        for row in expected_rows(CASES / "faults"):
            with self.subTest(row["file"], shows=row["shows"]):
                answer = self.answer(row["query"], CASES / "faults" / row["file"])
                self.assertAlmostEqual(total_length(answer["paths"]) / float(row["visible_px"]), 1,
                                       delta=0.003)

    @unittest.skipUnless(CORPUS, "CORPUS is not set")
    def test_corpus_cases(self):
        self.check_cases(CORPUS / "cases")

    @unittest.skipUnless(CORPUS, "CORPUS is not set")
    def test_corpus_models(self):
        for row in expected_rows(CORPUS / "models"):
            with self.subTest(row["file"]):
                mesh = self.answer("", CORPUS / "models" / row["file"])["mesh"]
                self.assertEqual(mesh["triangles"], int(row["triangles"]))
                bounds = [float(row[f"{end}_{axis}"]) for end in ("min", "max") for axis in "xyz"]
                for actual, expected in zip(sum(mesh["bounds"], []), bounds, strict=True):
                    self.assertAlmostEqual(actual, expected, delta=2e-5 * max(map(abs, bounds)))

    @unittest.skipUnless(CORPUS, "CORPUS is not set")
    def test_corpus_refusals(self):
        files = sorted((CORPUS / "models" / "refused").iterdir())
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                response = self.post("/render.svg", file)
                self.assertIn(response.status, range(400, 500))
                self.assertRegex(response.json["detail"], CAUSES.get(file.name, r"\w"))

    @unittest.skipUnless(CORPUS, "CORPUS is not set")
    def test_corpus_gltf(self):
        folder = CORPUS / "gltf"
        table = (folder / "README.md").read_text()
        rows = re.findall(r"(?m)^\|(.*)\| (\d+) \|(.*)\|(.*)\|$", table)
        self.assertTrue(rows)
        for names, triangles, low, high in rows:
            for name in re.findall(r"[\w-]+[.]gl(?:tf|b)", names):
                with self.subTest(name):
                    files = {file.name: file.read_bytes()
                             for file in folder.glob(f"{Path(name).stem}.*")}
                    mesh = self.answer("fields=mesh", package(files))["mesh"]
                    self.assertEqual(mesh["triangles"], int(triangles))
                    bounds = f"{low},{high}".split(",")
                    for actual, expected in zip(sum(mesh["bounds"], []), bounds, strict=True):
                        self.assertAlmostEqual(actual, float(expected), delta=2e-4)

    def test_every_format_gives_the_same_drawing(self):
        # On a grid of 1/64, text and 32-bit floats hold the very same numbers.
        vertices, triangles = meshes.scan(12000)
        vertices = [tuple(round(value * 4096) / 64 for value in point) for point in vertices]
        # STL has no numbering of its own, so vertices are numbered as the triangles reach them.
        order = {old: new for new, old in enumerate(dict.fromkeys(
            corner for triangle in triangles for corner in triangle))}
        mesh = ([vertices[old] for old in order],
                [tuple(order[corner] for corner in triangle) for triangle in triangles])
        query = ("up=z&lines=feature&hidden=dash&width=800"
                 "&crease=30deg&merge=0&min_length=0&theta=0.5")
        expected = self.answer(query, formats.json_faces(mesh))
        self.assertEqual(expected["mesh"]["triangles"], len(triangles))
        self.assertTrue(expected["paths"] and expected["hidden_paths"])
        for name in sorted(formats.WRITERS.keys() - {"json", "json-edges"}):
            with self.subTest(name):
                self.assertTrue(self.answer(query, formats.WRITERS[name](mesh)) == expected)

    def test_curl_d_is_told_to_use_data_binary(self):
        for file in sorted(CASES.glob("*.*")):
            if file.suffix in (".obj", ".stl", ".ply", ".off", ".glb"):
                with self.subTest(file.name):
                    response = self.get("/render.svg", "-d", f"@{file}")
                    self.assertIn(response.status, (400, 415))
                    self.assertIn("--data-binary", response.json["detail"])
