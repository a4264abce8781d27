"""The member `holes`, against generated parts and against the solids that real meshes came from."""

import json
import math
import random
import unittest

import machined
import scenes
from machined import circle, counterbored, drilled, plate, polygon, slot, walls
from pictures import render


def holes_of(source):
    data = scenes.stl(source) if isinstance(source, list) else source
    return json.loads(render(data, "json", "fields=holes"))["holes"]


def six_digits(triangles):
    """A text STL, as `printf("%g")` writes one."""
    facets = "".join("facet normal 0 0 0\nouter loop\n"
                     + "".join("vertex %g %g %g\n" % tuple(point) for point in triangle)
                     + "endloop\nendfacet\n" for triangle in triangles)
    return f"solid part\n{facets}endsolid part\n".encode()


def is_same_bore(hole, bore):
    offset = [a - b for a, b in zip(hole["point"], bore["point"])]
    along = sum(a * b for a, b in zip(offset, bore["axis"]))
    return (abs(hole["diameter"] / bore["diameter"] - 1) < 0.005
            and abs(sum(a * b for a, b in zip(hole["axis"], bore["axis"]))) > 0.9999
            and math.dist(offset, [along * a for a in bore["axis"]]) < 0.01 * bore["diameter"])


class GeneratedTest(unittest.TestCase):
    PLATE = plate([[drilled(5.5, 10), drilled(4, 6), counterbored(3, 10, 8, 2.5)]], 20, 10)
    # Diameter, depth and whether it is through, from the narrowest.
    BORES = [(3, 7.5, True), (4, 6, False), (5.5, 10, True), (8, 2.5, False)]

    def assert_bores(self, holes):
        holes.sort(key=lambda hole: hole["diameter"])
        self.assertEqual([(round(hole["diameter"], 2), round(hole["depth"], 2), hole["through"])
                          for hole in holes], self.BORES)

    def test_a_hole_is_given_from_its_mouth(self):
        holes = holes_of(self.PLATE)
        self.assert_bores(holes)
        for hole, mouth in zip(holes, [(50, 10, 7.5), (30, 10, 10), (10, 10, 10), (50, 10, 10)]):
            self.assertLess(math.dist(hole["point"], mouth), 1e-4)
            self.assertEqual(hole["axis"], [0, 0, -1])

    def test_turned_any_way_and_rounded(self):
        rng = random.Random(1)
        for _ in range(8):
            self.assert_bores(holes_of(six_digits(scenes.scattered(self.PLATE, rng, 50))))

    def test_however_the_faces_are_wound(self):
        rng = random.Random(2)
        self.assert_bores(holes_of([each[::-1] for each in self.PLATE]))
        self.assert_bores(holes_of([each[::rng.choice([1, -1])] for each in self.PLATE]))

    def test_what_is_not_round_is_no_hole(self):
        teardrop = circle(4)
        teardrop[5:12] = [(0, 4 * math.sqrt(2))] * 7
        for name, outline in {"square": polygon(5, 4), "hexagon": polygon(5, 6),
                              "slot": slot(3, 8), "short slot": slot(3, 0.3), "teardrop": teardrop,
                              "ellipse": [(x, 0.97 * y) for x, y in circle(5)]}.items():
            with self.subTest(name):
                self.assertEqual(holes_of(plate([[walls(outline, 10), walls(outline, 4)]], 20, 10)),
                                 [])

    def test_a_shaft_has_none_and_a_tube_one(self):
        self.assertEqual(holes_of(machined.turned((0, 0), (5, 0), (5, 30), (0, 30))), [])
        (hole,) = holes_of(machined.turned((4, 0), (5, 0), (5, 30), (4, 30), (4, 0)))
        self.assertEqual((round(hole["diameter"], 3), hole["through"]), (8, True))

    def test_shapes_have_none(self):
        for shape in ("cube", "torus", "sphere"):
            self.assertEqual(holes_of(shape), [])


@unittest.skipUnless(scenes.CORPUS, "needs CORPUS")
class RealTest(unittest.TestCase):
    def test_every_bore_and_no_other(self):
        parts = [path for path in scenes.CAD_PARTS if path.with_suffix(".json").exists()]
        self.assertTrue(parts)
        for path in parts:
            with self.subTest(path.name):
                bores = json.loads(path.with_suffix(".json").read_text())["bores"]
                holes = holes_of(path)
                self.assertEqual([bore for bore in bores
                                  if not any(is_same_bore(hole, bore) for hole in holes)], [])
                self.assertEqual([hole for hole in holes
                                  if not any(is_same_bore(hole, bore) for bore in bores)], [])

    def test_scans_and_figures_have_none(self):
        paths = sorted(scenes.CORPUS.glob("models/common/*.obj"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(holes_of(path), [])
