"""Drawings whose right answer follows from the geometry, on meshes that once went wrong."""

import json
import math

import drawings
import harness

FLAT = "/render.json?lines=feature&hidden=dash&rho=10&d=100&width=1000&target=0,0,0"


def prism(sides, radius=1, closed=True):
    turn = math.tau / sides
    vertices = [[radius * math.cos((i + 0.5) * turn), radius * math.sin((i + 0.5) * turn), z]
                for z in (-1, 1) for i in range(sides)]
    faces = [[i, (i + 1) % sides, sides + (i + 1) % sides, sides + i] for i in range(sides)]
    caps = [list(range(sides)), list(range(sides, 2 * sides))]
    return {"vertices": vertices, "faces": faces + caps * closed}


class Features(harness.ServerTest):
    def draw(self, query, mesh):
        return self.post(f"{FLAT}&{query}", json.dumps(mesh).encode()).json

    def test_faces_that_meet_at_just_the_crease_angle_show_no_crease(self):
        paths = self.draw("view=front", prism(12))["paths"]
        self.assertAlmostEqual(drawings.length(paths), 40 + 40 * math.cos(math.pi / 12), places=4)
        self.assertEqual([len(path) for path in paths], [5])  # one rectangle, its sides merged

    def test_a_vast_floor_does_not_coarsen_the_part_above_it(self):
        tube = prism(200, closed=False)
        count = len(tube["vertices"])
        floor = [[x, y, -2] for x, y in ((-9e3, -9e3), (9e3, -9e3), (9e3, 9e3), (-9e3, 9e3))]
        scene = {"vertices": tube["vertices"] + floor,
                 "faces": tube["faces"] + [list(range(count, count + 4))]}
        rim = 200 * 2 * 10 * math.sin(math.pi / 200)
        self.assertAlmostEqual(drawings.length(self.draw("view=top", scene)["paths"]), rim, 2)

    def test_faces_with_no_area_at_all_show_their_sides(self):
        mesh = {"vertices": [[0, 0, 0], [1, 0, 0], [3, 0, 0]], "faces": [[0, 1, 2]]}
        self.assertAlmostEqual(drawings.length(self.draw("view=top", mesh)["paths"]), 30)

    def test_lines_closer_than_the_tolerance_leave_no_blank(self):
        count, gap = 2000, 2e-5
        mesh = {"vertices": [[x, i * gap, 0] for i in range(count) for x in (-40, 40)],
                "edges": [[2 * i, 2 * i + 1] for i in range(count)]}
        heights = sorted(path[0][1] for path in self.draw("view=top", mesh)["paths"])
        edges = [500 - 10 * count * gap, *heights, 500]
        self.assertLess(max(b - a for a, b in zip(edges, edges[1:])), 0.02)
