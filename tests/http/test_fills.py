"""Filled SVG, rasterised by librsvg, against a depth buffer of the parts' colours."""

import itertools
import json
import random
import subprocess
import unittest

import pictures
import scenes
from pictures import BRACKET, Picture

SIZE = 120
FINER = 5
COLOURS = [colour for colour in itertools.product((0, 1), repeat=3) if sum(colour) < 3]


def render(model, kind, options):
    return pictures.render(model, kind, f"up=z width={SIZE} {options}")


class FillTest(unittest.TestCase):
    def check(self, solids, options):
        colours = [COLOURS[i % len(COLOURS)] for i in range(len(solids))]
        model = scenes.gltf(solids, colours)
        camera = json.loads(render(model, "json", options + " fields=camera"))["camera"]
        seen = scenes.depth_buffer(solids, camera, SIZE, SIZE)
        # Ink that is all but clear shows what lies under the lines.
        svg = render(model, "svg", options + " fill=model stroke=#80808004 stroke_width=0.2")
        picture = Picture(
            subprocess.run(["rsvg-convert"], input=svg, capture_output=True, check=True).stdout
        )
        center = [FINER * value for value in camera["center"]]
        magnified = {**camera, "d": FINER * camera["d"], "center": center}
        checked, fine = 0, None
        for x, y in itertools.product(range(1, SIZE - 1), repeat=2):
            around = {seen.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            if len(around) > 1:
                continue
            (number,) = around
            expected = (1, 1, 1) if number is None else colours[number]
            found = tuple(round(value / 255) for value in picture.at(x, y)[:3])
            if found != expected:
                # Only a sliver that falls between the samples can excuse it.
                fine = fine or scenes.depth_buffer(solids, magnified, FINER * SIZE, FINER * SIZE)
                within = itertools.product(*(range(FINER * v, FINER * (v + 1)) for v in (x, y)))
                slivers = {fine.get(sample) for sample in within} - {number}
                self.assertTrue(slivers, f"{found} is not {expected} at {x}, {y}")
            checked += number is not None
        self.assertGreater(checked, 200)
        return svg

    def test_parts_that_pierce_each_other(self):
        rng = random.Random(16)
        styles = ["", "scale=25", "lines=all", "hidden=dash", "hidden=show", "lines=outline"]
        for scene in range(24):
            solids = [
                scenes.scattered(scenes.cylinder(rng.uniform(0.6, 1.4), -3, 3, sides), rng, 1.5)
                for sides in rng.choices((3, 4, 20), k=rng.randint(2, 7))
            ]
            with self.subTest(scene):
                self.check(solids, f"theta={rng.uniform(0, 6)} {styles[scene % len(styles)]}")

    def test_parts_that_overlap_in_a_cycle(self):
        beam = [
            [(x, y + 2, z + 0.3 * x) for x, y, z in triangle]
            for triangle in scenes.box((-4, -0.6, 0), (4, 0.6, 0.3))
        ]
        beams = [beam]
        for _ in range(3):
            beams.append([[(-y, x, z) for x, y, z in triangle] for triangle in beams[-1]])
        self.check(beams, "view=top")

    def test_parts_that_touch_flush(self):
        blocks = [
            scenes.box((x, y, 0), (x + 2, y + 2, 1 + (x == y))) for x in (0, 2) for y in (0, 2)
        ]
        for view in ("top", "front", "iso"):
            with self.subTest(view):
                self.check(blocks + [scenes.box((0, 0, -1), (4, 4, 0))], f"view={view}")

    def test_patches_of_one_skin_keep_their_colours(self):
        skin = scenes.cylinder(3, 0, 5, 40)
        self.check([skin[:50], skin[50:66], skin[66:]], "view=iso")

    def test_real_parts_through_each_other(self):
        rng = random.Random(17)
        for part in [BRACKET, *scenes.CAD_PARTS[::3]]:
            triangles = scenes.read_stl(part)
            with self.subTest(part.name):
                self.check([triangles, scenes.scattered(triangles, rng, 1)], "view=iso")

    def test_the_file_grows_with_the_outline(self):
        def tiles(across):
            side = 8 / across
            return [
                [(x, y, 0), (x + dx, y + side - dx, 0), (x + side, y + side, 0)]
                for x in (i * side for i in range(across))
                for y in (i * side for i in range(across))
                for dx in (0, side)
            ]

        coarse, fine = (self.check([tiles(across)], "view=iso") for across in (1, 64))
        self.assertLess(len(fine), len(coarse) + 20)
