"""Contour lines and hatching, against a depth buffer."""

import collections
import json
import math
import random
import unittest

import harness
import scenes
from drawings import length
from test_lines import draw, sample


def strokes_of(drawing, kind):
    return [path for layer in drawing["layers"] if layer["kind"] == kind for path in layer["paths"]]


class SliceTest(unittest.TestCase):
    def test_slices_are_even_and_none_is_at_an_end(self):
        block = scenes.stl(scenes.box((0, 0, 0), (30, 10, 40)))
        for option, axis, places in [("3", 1, [-30, -20, -10]), ("x:2", 0, [10, 20])]:
            drawing = draw(
                block,
                f"slices={option} view=front scale=1 target=0,0,0 center=50,50 "
                "width=100 fields=layers",
            )
            self.assertEqual(
                sorted(path[0][axis] - 50 for path in strokes_of(drawing, "slice")), places
            )

    def test_slices_are_hidden_like_other_lines(self):
        tower = scenes.stl(scenes.box((0, 0, 0), (10, 10, 40)))
        side = 10 * math.sqrt(2 / 3)
        for hidden, sides in [("remove", 2), ("dash", 2), ("show", 4)]:
            drawing = draw(tower, f"slices=6 view=iso scale=10 hidden={hidden} fields=layers")
            slices = strokes_of(drawing, "slice")
            self.assertEqual(len(slices), 6)
            self.assertAlmostEqual(length(slices), 6 * sides * 10 * side, delta=0.01)

    def test_too_many_lines_are_refused_before_they_take_memory(self):
        """Each plane cuts two triangles of each side."""
        rod = scenes.stl(scenes.cylinder(1, 0, 1, 1000))
        with harness.Server("--max-memory", "64M") as server:
            answer = server.post("/render.svg?slices=z:10000&hidden=dash", rod)
        self.assertEqual(answer.status, 422)
        self.assertIn("the slices would make 20000000 lines", answer.text)

    def test_a_plane_through_vertices_gives_one_whole_line(self):
        mesh = {
            "vertices": [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
            "faces": [[i, (i + 1) % 4, tip] for i in range(4) for tip in (4, 5)],
            "edges": [[4, 5]],
        }
        drawing = draw(
            json.dumps(mesh).encode(), "slices=1 hidden=show view=top scale=10 fields=layers"
        )
        (ring,) = strokes_of(drawing, "slice")
        self.assertEqual(ring[0], ring[-1])
        self.assertAlmostEqual(length([ring]), 40 * math.sqrt(2), places=4)


class HatchTest(unittest.TestCase):
    def test_strokes_lie_on_what_shows_and_cover_what_is_dark(self):
        """Lit from above, the floor is blank, and the steep tents that pierce it are dark."""
        rng = random.Random(19)
        floor = scenes.box((-9, -9, -0.1), (9, 9, 0))
        for scene in range(12):
            tents = [
                [
                    [(x + dx, y + dy, z - 1.2) for x, y, z in triangle]
                    for triangle in (
                        [(-2, -2, 0), (2, -2, 0), (0, 0, 5)],
                        [(2, -2, 0), (2, 2, 0), (0, 0, 5)],
                        [(2, 2, 0), (-2, 2, 0), (0, 0, 5)],
                        [(-2, 2, 0), (-2, -2, 0), (0, 0, 5)],
                    )
                ]
                for dx, dy in ((rng.uniform(-6, 6), rng.uniform(-6, 6)) for _ in range(4))
            ]
            solids = [floor[8::2], sum(tents, [])]
            options = f"theta={rng.uniform(0, 6)} phi=0.5 width=300 " + "scale=25" * (scene % 2)
            drawing = draw(
                scenes.stl(sum(solids, [])), options + " hatch=4 light=0,0 fields=layers,camera"
            )
            seen = scenes.depth_buffer(solids, drawing["camera"], 300, 300)
            rising = [
                path
                for path in strokes_of(drawing, "hatch")
                if abs(sum(path[0]) - sum(path[1])) < 1e-3
            ]
            with self.subTest(scene):
                for (x, y), *_ in sample(strokes_of(drawing, "hatch"), 1):
                    self.assertIn(
                        1,
                        [
                            seen.get((int(x) + dx, int(y) + dy))
                            for dx in range(-2, 3)
                            for dy in range(-2, 3)
                        ],
                    )
                dark = sum(number == 1 for number in seen.values())
                self.assertAlmostEqual(4 * length(rising), dark, delta=0.06 * dark)

    def test_darker_faces_are_crossed_and_the_light_moves_them(self):
        def directions_by_face(light):
            drawing = draw("cube", f"view=iso d=fit hatch=5 fields=layers {light}")
            found = collections.defaultdict(set)
            for (x, y), (dx, dy), *_ in sample(strokes_of(drawing, "hatch"), 5):
                if abs(x - 150) > 10 and abs(150 - y - abs(x - 150) / math.sqrt(3)) > 10:
                    top = 150 - y > abs(x - 150) / math.sqrt(3)
                    found["top" if top else "left" if x < 150 else "right"].add(round(dy / dx, 1))
            return [len(found[face]) for face in ("top", "left", "right")]

        self.assertEqual(directions_by_face(""), [0, 1, 2])
        self.assertEqual(directions_by_face("light=0,90deg"), [2, 2, 0])

    def test_too_fine_a_spacing_is_refused(self):
        done = harness.run_program("render", "cube", "--hatch", "0.0001")
        self.assertIn(b"larger spacing", done.stderr)
