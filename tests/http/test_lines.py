"""Each line once, the kinds of line, and the border of the shadow."""

import collections
import itertools
import json
import math
import random
import unittest

import harness
import scenes
from drawings import SVG, length, parse_svg, polylines, segments
from pictures import BRACKET


def draw(model, options, kind="json"):
    """`model` is a path, a shape's name or a file's bytes."""
    posted = isinstance(model, bytes)
    done = harness.run_program(
        "render",
        "-" if posted else model,
        "--type",
        kind,
        *(f"--{option}" for option in options.split()),
        input=model if posted else b"",
    )
    if done.returncode != 0:
        raise AssertionError(done.stderr.decode())
    return json.loads(done.stdout) if kind == "json" else parse_svg(done.stdout)


def sample(lines, step):
    """Points along the lines: (point, heading, which line, how far along it, its own length)."""
    for number, line in enumerate(lines):
        before = 0
        for a, b in zip(line, line[1:]):
            size = math.dist(a, b)
            count = math.ceil(size / step)
            for share in ((i + 0.5) / count for i in range(count)):
                yield (
                    (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])),
                    ((b[0] - a[0]) / size, (b[1] - a[1]) / size),
                    number,
                    before + share * size,
                    size / count,
                )
            before += size


def by_cell(lines, side):
    """The segments that pass near each cell of a grid."""
    cells = collections.defaultdict(set)
    for number, (a, b) in enumerate(segments(lines)):
        for point, *_ in sample([[a, b]], side / 2):
            for dx, dy in itertools.product((-0.5, 0.5), repeat=2):
                cells[(point[0] + dx * side) // side, (point[1] + dy * side) // side].add(
                    (number, a, b)
                )
    return cells


def retraced_share(lines, reach):
    """The share of the length that has an earlier segment beside it, within 10 degrees."""
    side, retraced = 1.0, 0
    cells = by_cell(lines, side)
    for number, own in enumerate(segments(lines)):
        for (x, y), (ux, uy), _, _, size in sample([own], 0.5):
            for other, a, b in cells[x // side, y // side]:
                span = math.dist(a, b)
                vx, vy = (b[0] - a[0]) / span, (b[1] - a[1]) / span
                if (
                    other < number
                    and abs(ux * vy - uy * vx) < 0.17
                    and 0 < (x - a[0]) * vx + (y - a[1]) * vy < span
                    and abs((y - a[1]) * vx - (x - a[0]) * vy) <= reach
                ):
                    retraced += size
                    break
    return retraced / length(lines)


def farthest_from(lines, others):
    """How far a point of `lines` can be from all `others`, up to a quarter of a unit."""
    cells = by_cell(others, 1.0)
    return max(
        min(
            (
                scenes.distance_to(point, a, b)
                for _, a, b in cells[point[0] // 1.0, point[1] // 1.0]
            ),
            default=math.inf,
        )
        for point, *_ in sample(lines, 0.5)
    )


def area(loop):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(loop, loop[1:])) / 2


class MergeTest(unittest.TestCase):
    def test_no_straight_view_retraces_itself_or_loses_a_line(self):
        for part in [BRACKET, *scenes.CAD_PARTS]:
            for view in ("front", "top", "right"):
                with self.subTest(part=part.name, view=view):
                    options = f"view={view} page=a4 hidden=dash fields=paths"
                    merged, exact = draw(part, options), draw(part, options + " merge=0")
                    lines = merged["paths"] + merged["hidden_paths"]
                    self.assertLess(retraced_share(lines, 0.04), 0.01)
                    # Within the default merge and min_length, a visible line stays visible.
                    self.assertLess(farthest_from(exact["paths"], merged["paths"]), 0.27)
                    self.assertLess(farthest_from(exact["hidden_paths"] or lines, lines), 0.27)

    def test_rims_that_nearly_coincide_are_one_closed_path(self):
        tube = scenes.stl(scenes.cylinder(20, 0, 5, 96) + scenes.cylinder(20.01, 6, 9, 100, 0.3))
        options = "view=top unit=mm scale=1 hidden=dash crease=30deg fields=paths"
        drawing, exact = draw(tube, options), draw(tube, options + " merge=0")
        self.assertGreater(retraced_share(exact["paths"] + exact["hidden_paths"], 0.04), 0.3)
        self.assertEqual(drawing["hidden_paths"], [])
        self.assertAlmostEqual(length(drawing["paths"]), 2 * math.pi * 20, delta=0.3)
        self.assertEqual([path[0] for path in drawing["paths"]], [drawing["paths"][0][-1]])

    def test_a_hidden_circle_has_even_dashes_all_round(self):
        hidden_discs = scenes.cylinder(10, -3, -1, 64) + scenes.cylinder(10.02, -6, -4, 70, 0.2)
        plate = scenes.stl(scenes.box((-15, -15, 0), (15, 15, 2)) + hidden_discs)
        root = draw(plate, "view=top unit=mm scale=1 hidden=dash crease=30deg", "svg")
        dashes = [length([dash]) for dash in polylines(root.find(SVG + "g[@class='hidden']"))]
        self.assertEqual(len(dashes), round(2 * math.pi * 10 / (8 * 0.35)))
        self.assertLess(max(dashes) - min(dashes), 0.01)

    def test_a_crowded_drawing_keeps_one_whole_curve_of_each_pair(self):
        """It has enough segments to be merged in bands."""
        count, steps = 25, 2000
        curves = [
            [[10 * x + shift + 0.3 * math.sin(y / 3), y / 4, 0] for y in range(steps)]
            for x in range(count)
            for shift in (0, 0.1)
        ]
        mesh = {
            "vertices": [point for curve in curves for point in curve],
            "edges": [[i - 1, i] for i in range(len(curves) * steps) if i % steps],
        }
        options = "view=top scale=1 precision=4 merge=0.25 fields=paths"
        merged = draw(json.dumps(mesh).encode(), options)["paths"]
        self.assertEqual(len(merged), count)
        for path in merged:
            self.assertAlmostEqual(length([path]), length([[p[:2] for p in curves[0]]]), delta=1)

    def test_lines_that_cross_stay_whole_and_close_ones_are_thinned_not_blanked(self):
        mesh = {
            "vertices": [[0, 0, 0], [100, 30, 0], [0, 30, 0], [100, 0, 0]]
            + [[x, 50 + i * 0.1, 0] for i in range(101) for x in (0, 100)],
            "edges": [[i, i + 1] for i in range(0, 206, 2)],
        }
        options = "view=top scale=1 fields=paths "
        exact = draw(json.dumps(mesh).encode(), options)["paths"]
        merged = draw(json.dumps(mesh).encode(), options + "merge=0.25")["paths"]
        self.assertEqual(len(exact), 103)
        self.assertEqual(
            sum(abs(length([path]) - math.hypot(100, 30)) < 1e-3 for path in merged), 2
        )
        self.assertLessEqual(len(merged), 2 + 34)
        self.assertLessEqual(farthest_from(exact, merged), 0.25)

    def test_a_zigzag_of_slivers_is_merged_into_whole_lines(self):
        """Each of its lines reaches a little beyond the last, but must not add just that speck."""
        count = 3000
        mesh = {"vertices": [[100 * (i % 2) + 0.06 * i, 0.002 * i, 0] for i in range(count)],
                "edges": [[i, i + 1] for i in range(count - 1)]}
        options = "view=top scale=1 precision=4 fields=paths "
        exact, merged = (draw(json.dumps(mesh).encode(), options + merge)["paths"]
                         for merge in ("merge=0", "merge=0.25"))
        self.assertLess(len(merged), count / 10)
        self.assertLessEqual(farthest_from(exact, merged), 0.5)

    def test_min_length_drops_open_paths_alone(self):
        mesh = {
            "vertices": [
                [0, 0, 0],
                [9, 0, 0],
                [0, 5, 0],
                [2, 5, 0],
                [5, 5, 0],
                [5.5, 5, 0],
                [5, 5.5, 0],
            ],
            "edges": [[0, 1], [2, 3], [4, 5], [5, 6], [6, 4]],
        }
        paths = draw(json.dumps(mesh).encode(), "view=top scale=1 min_length=3")["paths"]
        self.assertAlmostEqual(length(paths), 9 + 1 + math.sqrt(0.5), places=4)


class KindTest(unittest.TestCase):
    def test_a_cube_has_six_outlines_and_three_edges(self):
        cube = scenes.stl(scenes.box((0, 0, 0), (1, 1, 1)))
        side = 10 * math.sqrt(2 / 3)
        for model, options in [(cube, "scale=10"), ("cube", "scale=5")]:
            drawing = draw(model, options + " view=iso hidden=dash fields=layers,paths")
            lengths = {layer["kind"]: length(layer["paths"]) / side for layer in drawing["layers"]}
            self.assertEqual(
                {kind: round(sides, 4) for kind, sides in lengths.items()},
                {"outline": 6, "edge": 3, "hidden": 3},
            )
            self.assertAlmostEqual(length(drawing["paths"]), 9 * side, places=3)
        visible = draw(cube, "view=iso scale=10 outline_width=3", "svg").find(SVG + "g")
        thick = visible.find(SVG + "g[@class='outline']")
        self.assertEqual((visible.get("stroke-width"), thick.get("stroke-width")), ("1", "3"))
        self.assertAlmostEqual(length(polylines(thick)), 6 * side, delta=0.05)

    def test_each_layer_names_its_part(self):
        solids = [scenes.box((0, 0, 0), (1, 1, 1)), scenes.box((3, 0, 0), (5, 1, 2))]
        for lines in ("feature", "all"):
            drawing = draw(
                scenes.gltf(solids, [(1, 0, 0)] * 2),
                f"up=z view=front scale=10 fields=layers lines={lines}",
            )
            self.assertEqual(
                {
                    layer["part"]: round(length(layer["paths"]))
                    for layer in drawing["layers"]
                    if layer["kind"] == "outline"
                },
                {"solid0": 40, "solid1": 80},
            )

    def test_tangent_edges_are_thin_and_never_dashed(self):
        def lengths(options):
            totals = collections.Counter()
            for layer in draw(BRACKET, "view=iso fields=layers " + options)["layers"]:
                totals[layer["kind"]] += length(layer["paths"])
            return totals

        shown, removed = lengths("hidden=dash"), lengths("hidden=dash tangent=remove")
        self.assertGreater(shown["tangent"], 50)
        self.assertEqual((removed["tangent"], lengths("crease=30deg")["tangent"]), (0, 0))
        self.assertAlmostEqual(shown["hidden"], removed["hidden"], delta=0.01 * shown["hidden"])
        group = draw(BRACKET, "view=iso stroke_width=3", "svg").find(f".//{SVG}g[@class='tangent']")
        self.assertEqual(group.get("stroke-width"), "1.5")


class ShadowTest(unittest.TestCase):
    def check(self, triangles, options):
        drawing = draw(scenes.stl(triangles), options + " lines=outline width=200")
        loops = drawing["paths"]
        self.assertTrue(all(loop[0] == loop[-1] for loop in loops))
        shadow = set(scenes.depth_buffer([triangles], drawing["camera"], 200, 200))
        for x, y in shadow ^ scenes.inside(loops, 200, 200):
            self.assertLess(
                min(scenes.distance_to((x + 0.5, y + 0.5), *side) for side in segments(loops)), 0.02
            )
        # No line is there twice, or lies inside the shadow.
        self.assertAlmostEqual(abs(sum(map(area, loops))), len(shadow), delta=length(loops) / 2)
        return loops

    def test_a_boss_and_a_flush_neighbour_leave_no_line(self):
        plate = (
            scenes.box((-20, -10, 0), (20, 10, 2))
            + scenes.cylinder(5, 2, 9, 24)
            + scenes.box((20, -10, 0), (30, 0, 5))
        )
        (loop,) = draw(scenes.stl(plate), "lines=outline view=top scale=1 unit=mm")["paths"]
        self.assertEqual(len(loop), 7)
        self.assertAlmostEqual(abs(area(loop)), 900, places=4)

    def test_random_scenes_also_where_they_leave_the_canvas(self):
        rng = random.Random(14)
        for scene in range(30):
            triangles = sum(
                (
                    scenes.scattered(scenes.cylinder(rng.uniform(0.2, 1), -3, 3, sides), rng, 2)
                    for sides in rng.choices((3, 4, 16), k=rng.randint(1, 8))
                ),
                [],
            )
            with self.subTest(scene):
                self.check(triangles, f"theta={rng.uniform(0, 6)} " + "scale=45" * (scene % 2))

    def test_real_parts(self):
        for part in [BRACKET, *scenes.CAD_PARTS]:
            for options in ("view=top", "view=front", "theta=2"):
                with self.subTest(part=part.name, options=options):
                    self.check(scenes.read_stl(part), options)
