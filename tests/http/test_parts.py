"""Parts: what counts as one, choosing and moving them, their borders, and balloons."""

import itertools
import json
import math
import random
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import drawings
import harness
import scenes
from pictures import render
from scenes import box, cylinder, stl

PULLEY = harness.ROOT / "docs" / "examples" / "pulley.3mf"
BLACK = [(0, 0, 0)] * 200


def ask(model, options, **texts):
    return json.loads(render(model, "json", options, **texts))


def names(model, options="", **texts):
    return [part["name"] for part in ask(model, options + " fields=parts", **texts)["parts"]]


def moved(triangles, offset):
    return [[tuple(map(sum, zip(point, offset))) for point in each] for each in triangles]


def paths_of(answer, kind):
    return [path for layer in answer["layers"] if layer["kind"] == kind for path in layer["paths"]]


def solid_lines(answer):
    return paths_of(answer, "edge") + paths_of(answer, "outline")


def obj(groups):
    text = ""
    for name, triangles in groups.items():
        text += f"g {name}\n"
        for triangle in triangles:
            text += "".join(f"v {x} {y} {z}\n" for x, y, z in triangle) + "f -3 -2 -1\n"
    return text.encode()


class NamingTest(unittest.TestCase):
    def test_the_member_tells_of_each_instance(self):
        parts = ask(PULLEY, "move=screw:0,0,9 fields=parts")["parts"]
        self.assertEqual(
            [(part["name"], part["number"]) for part in parts][:8],
            [("base", 1), *[("bracket", 2)] * 2, *[("screw", 3)] * 4, ("wheel", 4)],
        )
        self.assertEqual(parts[0]["color"], "#c9b48c")
        self.assertEqual(parts[0]["bounds"], [[-40, -44, 0], [40, 44, 8]])
        self.assertEqual([corner[2] for corner in parts[3]["bounds"]], [1, 18.6])
        self.assertEqual(ask(PULLEY, "only=wheel fields=parts")["parts"][0]["number"], 4)

    def test_each_separate_solid_is_a_part(self):
        cavity = [triangle[::-1] for triangle in box((1, 1, 1), (2, 2, 2))]
        solids = [
            box((0, 0, 0), (3, 3, 3)) + cavity,
            box((3, 0, 0), (6, 3, 3)),  # shares a face
            box((6, 3, 0), (7, 4, 3)),  # shares an edge
            box((9, 0, 0), (10, 1, 1)),
        ]
        parts = ask(stl(sum(solids, [])), "fields=parts")["parts"]
        self.assertEqual([part["name"] for part in parts], [f"part.{i}" for i in (1, 2, 3, 4)])
        self.assertEqual([part["triangles"] for part in parts], [24, 12, 12, 12])
        self.assertEqual(parts[1]["bounds"], [[3, 0, 0], [6, 3, 3]])
        self.assertEqual(names(stl(solids[0])), ["part"])
        kit = obj({"kit": solids[1] + solids[3]})
        self.assertEqual(names(kit, only="kit"), ["kit.1", "kit.2"])
        self.assertEqual(names(obj({"a": solids[1] + solids[3], "b": solids[2]})), ["a", "b"])

    def test_blocks_come_apart_in_any_order_of_triangles(self):
        rng = random.Random(1)
        for scene in range(12):
            cells = rng.sample(list(itertools.product(range(3), repeat=3)), rng.randint(2, 20))
            triangles = [t for low in cells for t in box(low, [v + 1 for v in low])]
            rng.shuffle(triangles)
            if scene % 2:
                triangles = [triangle[::-1] for triangle in triangles]
            parts = ask(stl(triangles), "fields=parts")["parts"]
            self.assertCountEqual(
                [(part["bounds"], part["triangles"]) for part in parts],
                [([list(low), [v + 1 for v in low]], 12) for low in cells],
            )

    def test_patterns(self):
        labels = ["Arm", "arm:2", "forearm", "Öse", "M3,long"]
        model = obj({name: moved(box((0, 0, 0), (1, 1, 1)), (2 * i, 0, 0))
                     for i, name in enumerate(labels)})
        for pattern, expected in {
            "ARM": [0], "arm*": [0, 1], "*arm": [0, 2], "*r*a*": [2], "öSE , arm,": [0, 3],
            "m3,long": [4], "*": [0, 1, 2, 3, 4],
        }.items():
            self.assertEqual(names(model, only=pattern), [labels[i] for i in expected], pattern)
        self.assertEqual(names(model, "only=*arm* omit=arm move=arm:2:0,0,1"), labels[1:3])

    def test_mistakes_are_refused(self):
        for options, message in {
            "only=base,weel": "only: no part matches 'weel'; the model has base, bracket, screw",
            "highlight=x*": r"highlight: no part matches 'x\*'",
            "move=x:1,2,3": "move: no part matches 'x'",
            "move=base:1,2": "move must be PATTERN:x,y,z, not 'base:1,2'",
            "move=base:1e60,1e60,0": "too far",
            "omit=*": "omit leaves out every part",
        }.items():
            with self.assertRaisesRegex(AssertionError, message):
                render(PULLEY, "svg", options)
        with self.assertRaisesRegex(AssertionError, "section needs faces or edges"):
            ask({"vertices": [[0, 0, 0], [1, 1, 1]]}, "section=z")

    def test_anchors_do_not_depend_on_annotations(self):
        view = "rho=500 d=2000 fields=parts"
        self.assertEqual(ask(PULLEY, view + " axes=90 marks=0,0,80:A"), ask(PULLEY, view))


class PlacingTest(unittest.TestCase):
    def assert_same_lines(self, found, expected):
        self.assertAlmostEqual(drawings.length(found), drawings.length(expected), delta=0.5)
        others = drawings.segments(expected)
        for a, b in drawings.segments(found):
            middle = [(p + q) / 2 for p, q in zip(a, b)]
            self.assertLess(min(scenes.distance_to(middle, *other) for other in others), 0.05)

    def test_an_arrangement_is_drawn_like_a_file_that_was_made_so(self):
        """The solids share faces, edges and corners, so they have to be taken apart first."""
        rng = random.Random(2)
        solids = [box((x, y, 0), (x + 2, y + 2, 2)) for x in (0, 2) for y in (0, 2)]
        solids += [box((0, 0, -1), (4, 4, 0))]
        solids += [moved(cylinder(0.9, z, z + 1, 24), (1, 1, 0)) for z in (2, 3)]
        for scene in range(16):
            kept = sorted(rng.sample(range(7), rng.randint(1, 7)))
            factor, lifted, lift = rng.choice((0, 0.7)), rng.choice(kept), rng.uniform(3, 5)
            made = []
            for i in kept:
                middle = [(min(v) + max(v)) / 2 for v in zip(*sum(solids[i], []))]
                offset = [factor * (a - b) for a, b in zip(middle, (2, 2, 1.5))]
                offset[1] += lift * (i == lifted)
                made.append(moved(solids[i], offset))
            model, name = (
                (stl(sum(solids, [])), lambda i: f"part.{i + 1}")
                if scene % 2
                else (scenes.gltf(solids, BLACK), lambda i: f"solid{i}")
            )
            view = f"up=z theta={rng.uniform(0, 6)} rho=60 d=2000 target=2,2,2 merge=0 min_length=0"
            view += " fields=layers " + rng.choice(("crease=0.5", "hidden=dash", "lines=outline"))
            found = ask(model, f"{view} only={','.join(map(name, kept))} explode={factor} "
                               f"move={name(lifted)}:0,{lift},0")
            expected = ask(scenes.gltf(made, BLACK), view)
            with self.subTest(scene):
                self.assert_same_lines(solid_lines(found), solid_lines(expected))

    def test_the_fit_follows(self):
        answer = ask(PULLEY, "only=collar fields=paths,mesh")
        left, top, right, bottom = drawings.bounds(answer["paths"])
        self.assertAlmostEqual(max(right - left, bottom - top), 720, 3)

    def test_a_trail_leads_back(self):
        model = scenes.gltf([box((0, 0, 0), (4, 4, 1)), box((1, 1, 1), (3, 3, 3))], BLACK)
        answer = ask(model, "up=z view=front move=solid1:0,0,5 fields=layers,camera")
        project = scenes.projector(answer["camera"])
        [layer] = [layer for layer in answer["layers"] if layer["kind"] == "trail"]
        self.assertEqual(layer["part"], "solid1")
        for found, expected in zip(
            drawings.bounds(layer["paths"]), (*project((2, 2, 6))[:2], *project((2, 2, 2))[:2])
        ):
            self.assertAlmostEqual(found, expected, 2)
        svg = render(model, "svg", "up=z move=solid1:0,0,5").decode()
        self.assertRegex(svg, 'class="trail"[^>]*stroke-dasharray')

    def test_each_move_has_a_leg_and_parts_that_move_as_one_share_it(self):
        options = "view=right scale=1 only=wheel,bush move=*:0,0,70;bush:0,-50,0 hidden=show"
        answer = ask(PULLEY, options + " fields=layers")
        self.assertEqual(
            [(layer["part"], round(drawings.length(layer["paths"])))
             for layer in answer["layers"] if layer["kind"] == "trail"],
            [("wheel", 70), ("bush", 50)],
        )

    def test_the_trail_of_a_bracket_starts_on_it(self):
        answer = ask(PULLEY, "view=right only=bracket move=bracket:0,0,30 fields=layers,camera")
        _, top, _, bottom = drawings.bounds(paths_of(answer, "trail"))
        for found, z in ((top, 38), (bottom, 8)):
            self.assertAlmostEqual(found, scenes.projector(answer["camera"])((0, 0, z))[1], 2)

    def test_flush_parts_keep_their_borders_and_patches_of_one_skin_have_none(self):
        left, right = box((0, 0, 0), (1, 1, 1)), box((1, 0, 0), (2, 1, 1))
        skin = {
            "left": [t for t in left if any(point[0] < 1 for point in t)],
            "right": [t for t in right if any(point[0] > 1 for point in t)],
        }
        for options in ("", "fill=model", "highlight=left", "move=*:1,2,3", "section=y"):
            for groups, expected in (({"left": left, "right": right}, 700), (skin, 600)):
                answer = ask(obj(groups), f"up=z view=front scale=100 fields=layers {options}")
                self.assertAlmostEqual(drawings.length(solid_lines(answer)), expected, 1, options)

    def test_a_negative_volume_goes_with_its_part(self):
        model = harness.ROOT / "tests" / "cases" / "faults" / "negative_volume.3mf"

        def ghost(options):
            view = "view=top rho=200 d=1000 target=120,105,0 fields=paths "
            return drawings.bounds(ask(model, view + options)["hidden_paths"])

        left, top, right, bottom = ghost("")
        self.assertEqual(ghost("move=*:2,0,0"), [left + 10, top, right + 10, bottom])
        at = 120 + (left + 5 - 400) / 5
        self.assertEqual(ghost(f"section=x:{at}"), [left, top, left + 5, bottom])

    def test_highlight_fills_its_parts_alone(self):
        cases = {"": {"orange"}, "highlight_fill=red fill=tan": {"red", "tan"}}
        for options, expected in cases.items():
            svg = render(PULLEY, "svg", "highlight=wheel " + options).decode()
            self.assertEqual(set(re.findall(r'<path fill="([^"]*)"', svg)), expected)


def crosses(first, second):
    def side(line, point):
        (x0, y0), (x1, y1) = line
        return (x1 - x0) * (point[1] - y0) > (y1 - y0) * (point[0] - x0)

    return all(side(a, b[0]) != side(a, b[1]) for a, b in ((first, second), (second, first)))


class BalloonTest(unittest.TestCase):
    def test_instances_share_one_and_highlight_chooses(self):
        def numbers(options):
            texts = ask(PULLEY, "balloons=true fields=texts " + options)["texts"]
            return [int(text["text"]) for text in texts]

        self.assertEqual(numbers("section=x"), [1, 2, 3, 4, 5, 6, 7])
        self.assertEqual(numbers("view=front"), [1, 2, 3, 4, 6])  # the bush and collar are hidden
        self.assertEqual(numbers("highlight=screw,axle"), [3, 6])

    def test_they_stand_clear_and_point_at_their_parts(self):
        rng = random.Random(3)
        for scene, count in enumerate((1, 2, 5, 9, 14, 20, 30, 45, 70, 100)):
            solids = [
                scenes.scattered(box((0, 0, 0), (1, rng.uniform(0.5, 3), 1)), rng, 1 + count / 12)
                for _ in range(count)
            ]
            options = "up=z balloons=true width=600 height=450 fields=layers,texts,parts,camera"
            with self.subTest(scene):
                self.check(solids, ask(scenes.gltf(solids, BLACK), options))

    def check(self, solids, answer):
        seen = scenes.depth_buffer(solids, answer["camera"], 600, 450)
        paths = paths_of(answer, "annotation")
        leaders = [path for path in paths if len(path) == 2]
        circles = [
            ([sum(v) / 48 for v in zip(*path[1:])], math.dist(path[0], path[24]) / 2)
            for path in paths if len(path) == 49
        ]
        shown = [part for part in answer["parts"] if part["anchor"]]
        self.assertLessEqual(set(seen.values()), {part["number"] - 1 for part in shown})
        self.assertEqual({len(leaders), len(circles), len(answer["texts"])}, {len(shown)})
        for (center, radius), leader, text in zip(circles, leaders, answer["texts"]):
            x, y = (int(value) for value in leader[1])
            around = [seen.get((x + i, y + j)) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            if sum(number == int(text["text"]) - 1 for number in seen.values()) > 50:
                self.assertIn(int(text["text"]) - 1, around)
            self.assertLess(math.dist(text["box"][:2], center), radius)
            self.assertGreaterEqual(min(*center, 600 - center[0], 450 - center[1]), radius)
            self.assertGreater(min(math.dist(pixel, center) for pixel in seen), radius + 1)
        for a, b in itertools.permutations(range(len(circles)), 2):
            self.assertGreater(math.dist(circles[a][0], circles[b][0]), 2 * circles[a][1])
            self.assertGreater(scenes.distance_to(circles[a][0], *leaders[b]), circles[a][1])
            self.assertFalse(crosses(leaders[a], leaders[b]))

    def test_they_keep_off_dimensions(self):
        for options in ("view=front dimensions=overall", "view=right section=x dimensions=all"):
            answer = ask(PULLEY, options + " balloons=true fields=layers")
            circles = [path for path in paths_of(answer, "annotation") if len(path) == 49]
            self.assertGreaterEqual(len(circles), 5)
            lines = drawings.segments(paths_of(answer, "dimension"))
            for path, line in itertools.product(circles, lines):
                center = [(a + b) / 2 for a, b in zip(path[0], path[24])]
                self.assertGreater(scenes.distance_to(center, *line), math.dist(center, path[0]))

    def test_they_keep_off_axes(self):
        for degrees in range(0, 360, 40):
            options = f"theta={degrees}deg axes=110 balloons=true fields=layers"
            paths = paths_of(ask(PULLEY, options), "annotation")
            circles = [path for path in paths if len(path) == 49]
            lines = drawings.segments([path for path in paths if len(path) <= 3])
            self.assertGreaterEqual(len(circles), 4)
            for path, line in itertools.product(circles, lines):
                center = [(a + b) / 2 for a, b in zip(path[0], path[24])]
                self.assertGreater(scenes.distance_to(center, *line),  # a leader ends on the rim
                                   math.dist(center, path[0]) - 0.05, degrees)

    def test_too_many_are_refused(self):
        grid = [box((x, y, 0), (x + 0.5, y + 0.5, 0.5)) for x in range(25) for y in range(25)]
        with self.assertRaisesRegex(AssertionError, "625 kinds of part show.*highlight or only"):
            render(stl(sum(grid, [])), "svg", "view=top balloons=true")


class FolderTest(unittest.TestCase):
    def test_the_steps_of_a_manual_share_one_reading_and_leave_it_unchanged(self):
        steps = ["", "only=base,screw&move=screw:0,0,9", "explode=1&balloons=true", "section=x", ""]
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(PULLEY, Path(folder))
            with harness.Server("--models", folder) as server:
                for step in steps:
                    self.assertEqual(
                        server.get(f"/models/pulley.3mf.svg?{step}").body,
                        render(PULLEY, "svg", step.replace("&", " ")),
                    )
                self.assertRegex(server.get("/metrics").text, r"(?m)^\w*cache_misses\w* 1$")


if __name__ == "__main__":
    unittest.main()
