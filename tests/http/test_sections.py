"""Sections: their areas against sums over the mesh, and their caps and hatching against rays."""

import collections
import itertools
import json
import math
import random
import re
import subprocess
import unittest

import drawings
import harness
import scenes
from pictures import BRACKET, Picture, render
from scenes import box, cylinder, stl

PULLEY = harness.ROOT / "docs" / "examples" / "pulley.3mf"


def flipped(triangles):
    return [triangle[::-1] for triangle in triangles]


def hollow(low, high, wall):
    return box(low, high) + flipped(box([v + wall for v in low], [v - wall for v in high]))


def ask(model, options):
    return json.loads(render(model, "json", options))


def area(model, options):
    return ask(model, options + " fields=section")["section"]["area"]


def chords(triangles, axis, at):
    """Where the plane cuts each triangle, with the outside to the right, in the other two axes."""
    found = []
    for triangle in triangles:
        ends = {}
        for a, b in zip(triangle, triangle[1:] + triangle[:1]):
            if (a[axis] < at) != (b[axis] < at):
                share = (at - a[axis]) / (b[axis] - a[axis])
                ends[a[axis] < at] = [
                    a[i % 3] + share * (b[i % 3] - a[i % 3]) for i in (axis + 1, axis + 2)
                ]
        if ends:
            found.append((ends[False], ends[True]))
    return found


def skin_of(triangles):
    """One of the real parts has a stray rectangle, which would upset the sum."""
    sides = collections.Counter(frozenset((t[i - 1], t[i])) for t in triangles for i in range(3))
    return [
        t
        for t in triangles
        if sum(sides[frozenset((t[i - 1], t[i]))] % 2 for i in range(3)) < 2
        or len({point[0] for point in t}) > 1
    ]


def shoelace(triangles, axis, at):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in chords(triangles, axis, at)) / 2


def spans_at(cut, y):
    """The stretches of a line that are inside one solid's chords, by the even-odd rule."""
    xs = sorted(
        a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        for a, b in cut
        if (a[1] < y) != (b[1] < y)
    )
    return list(zip(xs[::2], xs[1::2]))


def union_area(solids, axis, at):
    """By the midpoint rule, in strips that end at every corner."""
    cuts = [chords(solid, axis, at) for solid in solids]
    levels = sorted({point[1] for cut in cuts for chord in cut for point in chord})
    total = 0
    for low, high in zip(levels, levels[1:]):
        strips = math.ceil(200 * (high - low) / (levels[-1] - levels[0]))
        for strip in range(strips):
            y, reached = low + (high - low) * (strip + 0.5) / strips, -math.inf
            for left, right in sorted(span for cut in cuts for span in spans_at(cut, y)):
                total += max(right - max(left, reached), 0) * (high - low) / strips
                reached = max(reached, right)
    return total


def layers(answer, kind):
    return [
        (layer["part"], segment)
        for layer in answer["layers"]
        if layer["kind"] == kind
        for segment in drawings.segments(layer["paths"])
    ]


class AreaTest(unittest.TestCase):
    def assert_area(self, found, expected, share=1e-5):
        self.assertAlmostEqual(found, expected, delta=share * expected + 1e-9)

    def test_real_parts(self):
        rng = random.Random(1)
        for part, axis in itertools.product([BRACKET, *scenes.CAD_PARTS], range(3)):
            triangles = skin_of(scenes.read_stl(part))
            levels = sorted(point[axis] for triangle in triangles for point in triangle)
            hair = 3e-6 * max(max(point) - min(point) for point in zip(*sum(triangles[::9], [])))
            # The middle, anywhere, and two places where there are vertices, and most often faces.
            for at in (None, rng.uniform(levels[0], levels[-1]), *rng.sample(levels, 2)):
                if at is not None and at < levels[0] + 100 * hair:
                    continue
                with self.subTest(part=part.name, axis=axis, at=at):
                    plane = "xyz"[axis] + ("" if at is None else f":{at!r}")
                    found = ask(part, f"theta=0.7 crease=1 section={plane} fields=section")
                    at = (levels[0] + levels[-1]) / 2 if at is None else at
                    self.assertAlmostEqual(found["section"]["at"], at)
                    self.assertEqual(found["section"]["axis"], plane[0])
                    expected = shoelace(triangles, axis, at - hair)
                    self.assert_area(found["section"]["area"], expected, 0.005)

    def test_random_solids_that_overlap(self):
        rng = random.Random(2)
        for scene in range(40):
            solids = [
                scenes.scattered(
                    hollow((-2, -2, -3), (2, 2, 3), 0.6)
                    if rng.random() < 0.3
                    else cylinder(rng.uniform(0.6, 1.6), -4, 4, rng.choice((3, 4, 17))),
                    rng,
                    1.5,
                )
                for _ in range(rng.randint(1, 7))
            ]
            given = [flipped(solid) if rng.random() < 0.3 else solid for solid in solids]
            model = stl(sum(given, [])) if scene % 2 else scenes.gltf(given, [(0, 0, 0)] * 7)
            axis, at = scene % 3, rng.uniform(-1, 1)
            with self.subTest(scene):
                found = area(model, f"theta={rng.uniform(0, 7)} section={'xyz'[axis]}:{at}")
                self.assert_area(found, union_area(solids, axis, at), 0.001)

    def test_random_blocks_that_share_walls_with_the_plane_on_their_faces(self):
        rng = random.Random(3)
        for scene in range(90):
            corners = [[rng.randrange(3) for _ in range(3)] for _ in range(rng.randint(2, 9))]
            solids = [box(low, [v + rng.choice((1, 1, 2)) for v in low]) for low in corners]
            given = [flipped(solid) if rng.random() < 0.2 else solid for solid in solids]
            # In an STL, one that is inside out and within another would rightly be a cavity.
            triangles = sum(solids, [])
            if scene % 3 == 1:
                rng.shuffle(triangles)
            model = stl(triangles) if scene % 3 else scenes.gltf(given, [(0, 0, 0)] * 9)
            axis = rng.randrange(3)
            at = rng.choice(corners)[axis] + rng.choice((0.5, 1))
            with self.subTest(scene):
                found = area(model, f"up=z theta=0.7 section={'xyz'[axis]}:{at}")
                self.assert_area(found, union_area(solids, axis, at - 1e-6))

    def test_cavities_stay_empty_and_what_lies_in_them_does_not(self):
        shell, pea = hollow((0, 0, 0), (10, 10, 10), 1), box((4, 4, 4), (6, 6, 6))
        for triangles, expected in (
            (shell, 36),
            (flipped(shell), 36),
            (shell + pea, 40),
            (shell + flipped(pea), 40),
            (box((0, 0, 0), (10, 10, 10)) + pea, 100),
            (shell + flipped(shell), 36),  # two-sided
        ):
            self.assert_area(area(stl(triangles), "section=z"), expected)

    def test_faces_wound_at_random(self):
        rng = random.Random(4)
        triangles = scenes.read_stl(BRACKET)
        mixed = [triangle[:: rng.choice((1, -1))] for triangle in triangles]
        self.assert_area(area(stl(mixed), "section=y:0.3"), shoelace(triangles, 1, 0.3))

    def test_the_side_that_stays_decides_on_a_face(self):
        steps = stl(box((0, 0, 0), (4, 4, 1.1)) + box((1, 1, 1.1), (2, 2, 3)))
        self.assert_area(area(steps, "view=top section=z:1.1"), 16)
        self.assert_area(area(steps, "view=bottom section=z:1.1"), 1)
        self.assertEqual(area(steps, "view=top section=z:9"), 0)
        with self.assertRaisesRegex(AssertionError, "section cuts all.* from 0 to 3 in z"):
            area(steps, "view=top section=z:0")

    def test_patches_of_one_skin_close_together(self):
        skin = cylinder(3, 0, 5, 40)
        model = scenes.gltf([skin[:30], skin[30:66], skin[66:]], [(0, 0, 0)] * 3)
        self.assert_area(area(model, "section=z"), 20 * 9 * math.sin(math.pi / 20))

    def test_a_fin_or_an_inner_wall_does_not_open_a_solid(self):
        cube, other = box((0, 0, 0), (1, 1, 1)), box((1, 0, 0), (2, 1, 1))
        fin = [[(1, 1, 0), (2, 2, 0), (1, 1, 1)]]
        joined = [triangle for triangle in other if any(point[0] != 1 for point in triangle)]
        for extra, expected in ((fin, 1), (flipped(fin), 1), (joined, 2)):
            self.assert_area(area(stl(extra + cube), "section=z"), expected)

    def test_cracks_too_fine_to_see_are_bridged(self):
        rng = random.Random(5)
        shell = hollow((0, 0, 0), (10, 10, 10), 1)
        for crack, expected in ((0.002, 36), (0.2, 0)):
            # One side of each triangle gets a vertex of its own, a little way in.
            cracked = []
            for a, b, c in shell:
                share = rng.uniform(0.3, 0.7)
                on = [p + share * (q - p) for p, q in zip(a, c)]
                within = [p + crack * (q - p) / math.dist(on, b) for p, q in zip(on, b)]
                cracked += [[a, b, within], [within, b, c]]
            self.assert_area(area(stl(cracked), "section=z"), expected, 0.005)

    def test_a_pipe_with_no_end_faces_is_hollow(self):
        outer, inner = (cylinder(radius, 0, 5, 4)[:8] for radius in (3, 2))
        self.assert_area(area(stl(outer + flipped(inner)), "section=z"), 18 - 8)

    def test_shapes_and_lists(self):
        self.assert_area(area("cube", "section=x"), 4)
        self.assertIsNone(ask("cube", "fields=section")["section"])
        wire = {"vertices": [[0, 0, 0], [0, 0, 4]], "edges": [[0, 1]]}
        found = ask(wire, "section=z:1 fields=section,mesh")
        self.assertEqual((found["section"]["area"], found["mesh"]["bounds"][1]), (0, [0, 0, 1]))


class CrowdTest(unittest.TestCase):
    """Many solids that all overlap."""

    @staticmethod
    def blocks(rng, count, play):
        return [
            [[side * (half + rng.uniform(-play, play)) for half in (5, 4, 3)] for side in (-1, 1)]
            for _ in range(count)
        ]

    def test_the_area_is_that_of_the_union(self):
        rng = random.Random(4)
        for scene in range(6):
            solids = [
                scenes.scattered(
                    hollow((-2, -2, -3), (2, 2, 3), 1.2) if i % 5 == 0 else cylinder(1.5, -4, 4, 5),
                    rng,
                    0.5,
                )
                for i in range(60)
            ]
            model, axis = scenes.gltf(solids, [(0, 0, 0)] * 60), scene % 3
            with self.subTest(scene):
                found = area(model, f"section={'xyz'[axis]}:0.1")
                self.assertAlmostEqual(found / union_area(solids, axis, 0.1), 1, delta=0.001)

    def test_the_smallest_has_the_cap(self):
        rng, size = random.Random(5), 150
        for scene in range(4):
            blocks = self.blocks(rng, 80, 2.9)
            blocks.sort(key=lambda block: math.prod(b - a for a, b in zip(*block)))
            order = rng.sample(range(80), 80)
            colours = [tuple(int(rank % 3 == i) for i in range(3)) for rank in order]
            model = scenes.gltf([box(*blocks[rank]) for rank in order], colours)
            options = f"up=z view=front width={size} section=y:0 fill=model stroke=#80808004"
            camera = ask(model, options)["camera"]
            # Seen from the front, the caps are as these slabs, with the smallest nearest.
            slabs = [
                box((low[0], rank / 100, low[2]), (high[0], 1, high[2]))
                for rank, (low, high) in enumerate(blocks)
            ]
            seen = scenes.depth_buffer(slabs, camera, size, size)
            picture, checked = Picture(render(model, "png", options)), set()
            for (x, y), rank in seen.items():
                if all(seen.get((x + i, y + j)) == rank for i in (-1, 1) for j in (-1, 1)):
                    pixel = picture.at(x, y)[:3]
                    self.assertGreater(2 * pixel[rank % 3] - sum(pixel), 40, (scene, x, y))
                    checked.add(rank)
            self.assertGreater(len(checked), 8)

    def test_of_copies_the_later_has_the_cap_however_they_are_rounded(self):
        rng = random.Random(8)
        for scene in range(12):
            copies = [scenes.scattered(cylinder(2, -2, 2, 9), rng, 0) for _ in range(2)]
            far = [[[(x + 99, y, z) for x, y, z in t] for t in solid] for solid in copies]
            model = scenes.gltf(far, [(1, 0, 0), (0, 1, 0)])
            options = "view=front width=41 section=z:0 target=99,0,0 fill=model stroke=#80808004"
            red, green = Picture(render(model, "png", options)).at(20, 20)[:2]
            self.assertGreater(green, red + 40, scene)

    def test_no_seam_that_shows_is_lost_with_those_behind_the_caps(self):
        """A drawing with dashes finds all the seams."""
        rng = random.Random(6)
        bars = [scenes.scattered(box((-1, -1, -9), (1, 1, 9)), rng, 0.3) for _ in range(70)]
        for view in ("theta=0.5", "theta=2 phi=2 projection=orthographic"):
            culled, whole = (
                drawings.length(ask(stl(sum(bars, [])), options)["paths"])
                for hidden in ("remove", "dash")
                for options in [f"{view} section=y hidden={hidden} merge=0 min_length=0"]
            )
            self.assertAlmostEqual(culled / whole, 1, delta=1e-4)

    def test_a_cut_book_keeps_its_seams_with_a_plate(self):
        """The plate crosses each page along its whole width, which is 5."""
        angles, book = [2 * math.pi * (i + 0.3) / 400 for i in range(400)], []
        for angle in angles:
            x, y = 5 * math.cos(angle), 5 * math.sin(angle)
            book += [[(0, 0, -5), (x, y, -5), (x, y, 5)], [(0, 0, -5), (x, y, 5), (0, 0, 5)]]
        plate = [[(-20, -9, 1), (20, -9, 1), (0, 20, 1)]]
        options = "up=z theta=1 phi=45deg projection=orthographic scale=100 section=z:4"
        options += " crease=30deg hidden=show merge=0 min_length=0"
        both, *alone = (
            drawings.length(ask(stl(mesh), options)["paths"])
            for mesh in (book + plate, book, plate)
        )
        seams = sum(500 * math.sqrt(1 - math.cos(angle - 1) ** 2 / 2) for angle in angles)
        self.assertAlmostEqual((both - sum(alone)) / seams, 1, delta=1e-3)

    def test_the_work_does_not_follow_the_crossings(self):
        """These cut each other along more than a million lines."""
        blocks = self.blocks(random.Random(7), 500, 0.05)
        model = stl(sum((box(*block) for block in blocks), []))
        with harness.Server("--max-triangles", 60_000, "--max-memory", "96M") as server:
            self.assertEqual(server.post("/render.svg?section=y", model).status, 200)


class DrawingTest(unittest.TestCase):
    FRONT = "view=front scale=10 section=y fields=layers,camera,section"

    def test_hatching_fills_the_caps_evenly_and_nothing_else(self):
        """Seen through each stroke's ends and middle, the plane is inside the material."""
        triangles = scenes.read_stl(BRACKET)
        cut = chords(triangles, 1, -1e-4)
        for view in ("view=front", "view=iso", "rho=90 target=0,0,25 hidden=dash merge=0"):
            answer = ask(BRACKET, view + " section=y fields=layers,camera")
            project = scenes.projector(answer["camera"])
            border = [[project((x, 0, z))[:2] for z, x in chord] for chord in cut]
            strokes = [segment for _, segment in layers(answer, "hatch")]
            for a, b in strokes:
                self.assertAlmostEqual(a[0] + a[1], b[0] + b[1], 3)
                for end in (a, b):
                    self.assertLess(min(scenes.distance_to(end, *side) for side in border), 0.3)
                x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
                self.assertTrue(any(left < x < right for left, right in spans_at(border, y)))
            offsets = sorted({round(a[0] + a[1], 1) for a, _ in strokes})
            spacing = (offsets[9] - offsets[0]) / 9 / math.sqrt(2)
            seen = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in border)) / 2
            self.assertAlmostEqual(drawings.length(strokes) * spacing / seen, 1, delta=0.03)

    def test_neighbours_are_hatched_differently(self):
        answer = ask(PULLEY, "view=right section=x fields=layers")
        offsets, slants = {}, {}
        for part, (a, b) in layers(answer, "hatch"):
            slants[part] = 1 if (a[0] < b[0]) == (a[1] < b[1]) else -1
            offsets.setdefault(part, set()).add(round(a[1] - slants[part] * a[0], 1))

        def pattern(part):
            own = sorted(offsets[part])
            return slants[part], round(min(b - a for a, b in zip(own, own[1:])))

        for pair in ("base bracket", "bracket axle", "bracket bush", "bracket collar", "bush axle",
                     "bush wheel", "axle collar"):
            self.assertNotEqual(*map(pattern, pair.split()), pair)

    def test_caps_hide_what_is_behind_them(self):
        model = stl(box((0, 0, 0), (4, 4, 4)) + scenes.box((1, 4.5, 1), (2, 5, 2)))
        for lines in ("feature", "all", "outline"):
            answer = ask(model, f"{self.FRONT} lines={lines}")
            drawn = layers(answer, "edge") + layers(answer, "outline")
            self.assertAlmostEqual(drawings.length(s for _, s in drawn), 160, 3)
        dashed = layers(ask(model, self.FRONT + " hidden=dash"), "hidden")
        self.assertAlmostEqual(drawings.length(s for _, s in dashed), 40, 3)

    def test_an_open_surface_has_its_cut_drawn_and_not_hatched(self):
        cup = [t for t in box((0, 0, 0), (4, 4, 4)) if any(point[2] < 4 for point in t)]
        answer = ask(stl(cup), self.FRONT)
        self.assertEqual((answer["section"]["area"], layers(answer, "hatch")), (0, []))
        self.assertAlmostEqual(drawings.length(s for _, s in layers(answer, "outline")), 160, 3)
        self.assertAlmostEqual(area(stl(cup), "section=z"), 16)

    def test_solids_of_one_part_that_overlap_are_one_cap(self):
        cross = box((0, 0, 1), (3, 2, 2)) + box((1, 0.2, 0), (2, 1.8, 3))
        model = scenes.gltf([cross, box((0, 0, 0), (0.1, 0.1, 0.1))], [(0, 0, 0)] * 2)
        answer = ask(model, self.FRONT + " up=z")
        drawn = layers(answer, "edge") + layers(answer, "outline")
        self.assertAlmostEqual(drawings.length(s for _, s in drawn), 120, 2)

    def test_filled_caps_agree_with_a_depth_buffer(self):
        """Blocks that are cut are smaller blocks."""
        size, colours = 100, [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
        blocks = [((0, 0, 0), (6, 6, 1)), ((1, 1, 1), (3, 5, 4)), ((3, 2, 1), (5, 6, 3))]
        model = scenes.gltf([box(*block) for block in blocks], colours)
        left = [box((low[0], 3, low[2]), high) for low, high in blocks]
        for style, kind in itertools.product(("", "lines=all", "lines=outline"), ("svg", "png")):
            options = f"up=z width={size} section=y fill=model stroke=#80808004 {style}"
            seen = scenes.depth_buffer(left, ask(model, options)["camera"], size, size)
            data = render(model, kind, options)
            if kind == "svg":
                data = subprocess.check_output("rsvg-convert", input=data)
            picture = Picture(data)
            for (x, y), number in seen.items():
                if all(seen.get((x + i, y + j)) == number for i in (-1, 1) for j in (-1, 1)):
                    pixel = picture.at(x, y)[:3]
                    self.assertGreater(2 * pixel[number] - sum(pixel), 40, (style, kind, x, y))

    def test_the_eye_may_be_beside_the_cap(self):
        answer = ask(
            stl(box((-50, -50, -2), (50, 50, 2))),
            "section=z rho=3 phi=1.2 d=400 fields=layers",
        )
        lowest = max(point[1] for _, stroke in layers(answer, "hatch") for point in stroke)
        self.assertAlmostEqual(lowest, 800, 3)

    def test_hatching_stays_clear_of_edges_that_run_at_45_degrees(self):
        answer = ask(BRACKET, "section=x:0 projection=orthographic fields=layers,camera")
        project = scenes.projector(answer["camera"])

        def slope(a, b):
            return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))

        stroke = slope(*layers(answer, "hatch")[0][1])
        for axis in ((0, 1, 0), (0, 0, 1)):
            apart = stroke - slope(project((0, 0, 0)), project(axis))
            self.assertGreater(abs(math.remainder(apart, 180)), 12)

    def test_caps_get_no_other_strokes_or_labels(self):
        model = stl(box((0, 0, 0), (4, 4, 4)))
        self.assertEqual(
            layers(ask(model, self.FRONT + " hatch=3 light=1.57,1.57"), "hatch"),
            layers(ask(model, self.FRONT), "hatch"),
        )
        texts = ask("cube", "section=y labels=index fields=texts")["texts"]
        self.assertLessEqual(len(texts), 8)

    def test_a_spin_turns_the_cut_model(self):
        svg = render(BRACKET, "svg", "section=y spin=4").decode()
        self.assertEqual(len(re.findall('class="hatch"', svg)), 2)


if __name__ == "__main__":
    unittest.main()
