"""What crease=auto draws of faceted parts, and of figures that have no faces."""

import math
import random
import unittest

import scenes
from drawings import length, segments
from test_lines import draw, farthest_from


def lengths_by_kind(model, options):
    layers = draw(model, options + " fields=layers")["layers"]
    return {layer["kind"]: length(layer["paths"]) for layer in layers if layer["paths"]}


def count_short(model, options):
    paths = draw(model, options + " width=800 fields=paths")["paths"]
    return sum(length([path]) < 10 for path in paths)


def count_specks(paths):
    """Short strokes that come near no other."""
    return sum(
        length([path]) < 10 and path[0] != path[-1] and all(
            scenes.distance_to(point, *side) > 1
            for side in segments(other for other in paths if other is not path) for point in path)
        for path in paths)


def rough_ball(rng, rows=90):
    """Like a scan: no four of its points lie in a plane."""
    points = {}
    for row in range(rows + 1):
        for column in range(2 * rows):
            phi, theta = math.pi * row / rows, math.pi * column / rows
            radius = 50 + rng.uniform(-0.3, 0.3) * math.sin(phi)
            across = radius * math.sin(phi) if row % rows else 0
            points[row, column] = (across * math.cos(theta), across * math.sin(theta),
                                   radius * math.cos(phi))
    triangles = []
    for row, column in points:
        if row < rows:
            a, b, c, d = (points[row + i, (column + j) % (2 * rows)]
                          for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)))
            triangles += [corners for corners in ((a, b, c), (a, c, d)) if len(set(corners)) == 3]
    return scenes.stl(triangles)


class PartTest(unittest.TestCase):
    def test_a_prism_keeps_its_corners_up_to_ten_sides_and_is_round_from_twelve(self):
        for sides in (3, 5, 6, 8, 10, 12, 13, 16, 40):
            with self.subTest(sides=sides):
                prism = scenes.stl(scenes.cylinder(10, 0, 7, sides, 0.1))
                answer = draw(prism, "theta=0.37 phi=1 hidden=show fields=edges")
                self.assertEqual(len(answer["edges"]), 2 * sides + (sides if sides < 12 else 2))

    def test_a_low_cone_keeps_the_rim_of_its_flat_top(self):
        for sides in (12, 13, 16, 40):
            with self.subTest(sides=sides):
                cone = scenes.stl(scenes.frustum(10, 4, 2, sides))
                answer = draw(cone, "phi=0.3 hidden=show fields=edges")
                self.assertEqual(len(answer["edges"]), 2 * sides)

    def test_a_shallow_ridge_is_a_full_edge(self):
        for degrees in (3, 10, 25):
            with self.subTest(degrees=degrees):
                rise = 20 * math.tan(math.radians(degrees))
                roof = scenes.prism([(0, 0), (50, 0), (50, 19), (20, 19), (0, 19 - rise)], 0, 15)
                drawn = lengths_by_kind(scenes.stl(roof), "view=back scale=1")
                self.assertEqual(set(drawn), {"outline", "edge"})
                self.assertAlmostEqual(drawn["edge"], 15, places=3)


class FigureTest(unittest.TestCase):
    def test_a_rough_ball_loses_its_stipple_but_none_of_its_outline(self):
        ball = rough_ball(random.Random(14))
        bare = draw(ball, "view=iso width=800 fields=paths crease=180deg")["paths"]
        drawn = draw(ball, "view=iso width=800 fields=paths")["paths"]
        self.assertGreater(count_specks(bare), 0)
        self.assertEqual(count_specks(drawn), 0)
        shadow = draw(ball, "view=iso width=800 fields=paths lines=outline")["paths"]
        self.assertLess(farthest_from(shadow, drawn), 0.8)

    @unittest.skipUnless(scenes.CORPUS, "CORPUS is not set")
    def test_no_face_is_invented(self):
        for name in ("common/stanford-bunny.obj", "common/spot.obj", "common/teapot.obj",
                     "common/suzanne.obj", "trimesh/Duck.glb", "trimesh/fuze.ply"):
            with self.subTest(name):
                model = scenes.CORPUS / "models" / name
                auto = lengths_by_kind(model, "view=iso hidden=show")
                plain = lengths_by_kind(model, "view=iso hidden=show crease=30deg")
                self.assertNotIn("tangent", auto)
                self.assertLess(sum(auto.values()), sum(plain.values()))
                self.assertEqual(draw(model, "fields=holes")["holes"], [])

    @unittest.skipUnless(scenes.CORPUS, "CORPUS is not set")
    def test_the_bunny_has_little_stipple(self):
        bunny = scenes.CORPUS / "models/common/stanford-bunny.obj"
        for view in ("iso", "front", "right", "top"):
            with self.subTest(view):
                self.assertLess(count_short(bunny, f"view={view}"),
                                count_short(bunny, f"view={view} crease=30deg") / 2)
