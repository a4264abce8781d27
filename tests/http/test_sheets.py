"""What must hold on every sheet, whatever the part and the page."""

import itertools
import json
import math
import random
import re
import unittest

import drawings
import machined
import scenes
from pictures import BRACKET, render

PAGES = {"a5": (148, 210), "a4": (210, 297), "a3": (297, 420), "a2": (420, 594), "a1": (594, 841),
         "a0": (841, 1189), "letter": (215.9, 279.4), "tabloid": (279.4, 431.8)}
MILLIMETRES = {"um": 0.001, "mm": 1, "cm": 10, "in": 25.4}
# The mesh's axes that run across and up each view, when z is up.
AXES = {"front": (0, 2), "back": (0, 2), "top": (0, 1), "bottom": (0, 1), "left": (1, 2),
        "right": (1, 2)}


def sheet_of(source, options="", **texts):
    data = scenes.stl(source) if isinstance(source, list) else source
    return json.loads(render(data, "json", f"fields=views,texts,layers,mesh {options}", **texts))


def words(sheet):
    return [text["text"] for text in sheet["texts"]]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def lines_of(sheet, *kinds):
    return [path for layer in sheet["layers"] if layer["kind"] in kinds for path in layer["paths"]]


def size_of(bounds):
    return [high - low for low, high in zip(*bounds)]


class SheetChecks(unittest.TestCase):
    def assert_tidy(self, sheet):
        """No text is over text or over a view, and nothing is off the page."""
        boxes = [(text["text"], text["box"]) for text in sheet["texts"]]
        boxes += [(view["name"], view["box"]) for view in sheet["views"]]
        self.assertEqual([(a[0], b[0]) for a, b in itertools.combinations(boxes, 2)
                          if overlap(a[1], b[1])], [])
        points = [point for layer in sheet["layers"] for path in layer["paths"] for point in path]
        points += [corner for _, box in boxes for corner in (box[:2], box[2:])]
        self.assertEqual([(x, y) for x, y in points
                          if not (0 <= x <= sheet["width"] and 0 <= y <= sheet["height"])], [])
        # So the boxes are not merely claimed.
        views = [view["box"] for view in sheet["views"]]
        self.assertEqual([(x, y) for path in lines_of(sheet, "edge", "outline", "tangent", "hidden")
                          for x, y in path if not any(
                              overlap((x - 0.02, y - 0.02, x + 0.02, y + 0.02), box)
                              for box in views)], [])

    def assert_sizes_written(self, sheet, sizes, slack=0.0):
        """In mm. `slack` is the share by which a round face may reach beyond its mesh."""
        numbers = [float(word.lstrip("Ø")) for word in words(sheet)
                   if re.fullmatch(r"Ø?[\d.]+", word)]
        for size in sizes:
            error = 0.0053 + 1e-6 * size
            self.assertTrue(size < 0.005 or any(-error <= number - size <= error + slack * size
                                                for number in numbers), (size, words(sheet)))

    def assert_one_standard_scale(self, sheet):
        (scale,) = {view["scale"] for view in sheet["views"]}
        ratio = max(scale, 1 / scale)
        self.assertIn(round(ratio / 10 ** math.floor(math.log10(ratio) + 1e-6), 4), (1, 2, 5))
        self.assertIn(f"{ratio:.0f}:1" if scale >= 1 else f"1:{ratio:.0f}", words(sheet))
        return scale

    def assert_aligned(self, sheet, layout):
        box = {view["name"]: view["box"] for view in sheet["views"]}
        front, sign = box["front"], 1 if layout == "third" else -1
        for name, axis, way in (("right", 0, 1), ("left", 0, -1), ("top", 1, -1), ("bottom", 1, 1)):
            if name in box:
                self.assertGreater((box[name][axis] - front[axis]) * way * sign, 0)
                self.assertLess(math.dist(box[name][1 - axis::2], front[1 - axis::2]), 0.02)


class PropertyTest(SheetChecks):
    def test_generated_parts_on_any_page(self):
        for seed in range(40):
            rng = random.Random(seed)
            part = machined.random_part(rng)
            page, wide = rng.choice(list(PAGES)), rng.random() < 0.7
            layout, unit = rng.choice(["first", "third"]), rng.choice(list(MILLIMETRES))
            up = rng.choice(["z", "z", "y", "x", "-z", "-y", "-x"])
            views = rng.choice(["auto", "auto", "front,top", ",".join([*AXES, "iso"])])
            options = (f"views={views} page={page}{'-landscape' * wide} layout={layout} up={up} "
                       f"model_unit={unit}")
            with self.subTest(seed=seed, options=options):
                sheet = sheet_of(part, options, title="Part", block="Material:PETG;Rev:B")
                self.assertEqual((sheet["width"], sheet["height"]),
                                 PAGES[page][::-1 if wide else 1])
                self.assert_tidy(sheet)
                self.assert_aligned(sheet, layout)
                scale = self.assert_one_standard_scale(sheet)
                sizes = [(max(values) - min(values)) * MILLIMETRES[unit]
                         for values in zip(*itertools.chain(*part))]
                self.assert_sizes_written(sheet, sizes)
                for view in sheet["views"]:
                    if up == "z" and view["name"] in AXES:
                        drawn = size_of((view["box"][:2], view["box"][2:]))
                        wanted = [sizes[axis] * scale for axis in AXES[view["name"]]]
                        self.assertLess(math.dist(drawn, wanted), 0.03)

    def test_a_view_has_the_lines_of_a_plain_drawing(self):
        for view, hidden in (("front", "dash"), ("top", "dash"), ("iso", "remove")):
            on_sheet = sheet_of(BRACKET, f"views={view} scale=1")
            alone = sheet_of(BRACKET, f"view={view} scale=1 page=a4 hidden={hidden}")
            for kinds in (("edge", "outline"), ("hidden",)):
                self.assertAlmostEqual(drawings.length(lines_of(on_sheet, *kinds)),
                                       drawings.length(lines_of(alone, *kinds)), delta=1)

    def test_the_scale_is_the_largest_that_fits(self):
        self.assertEqual(self.assert_one_standard_scale(sheet_of(BRACKET, "views=auto")), 1)
        with self.assertRaisesRegex(AssertionError, "largest standard scale that fits is 1:1"):
            sheet_of(BRACKET, "views=auto scale=2")

    def test_meshes_with_no_volume(self):
        sheet_metal = {"vertices": [[0, 0, 0], [30, 0, 0], [0, 20, 0]], "faces": [[0, 1, 2]]}
        wire = {"vertices": [[0, 0, 0], [30, 20, 0]], "edges": [[0, 1]]}
        for mesh in (sheet_metal, wire):
            sheet = sheet_of(mesh, "views=auto")
            self.assert_tidy(sheet)
            self.assert_sizes_written(sheet, [30, 20])

    @unittest.skipUnless(scenes.CORPUS, "needs CORPUS")
    def test_real_parts(self):
        for number, path in enumerate(scenes.CAD_PARTS):
            other = f"page={list(PAGES)[number % len(PAGES)]} layout=first up=y"
            for options in ("", other):
                with self.subTest(path.name, options=options):
                    sheet = sheet_of(path, f"views=auto {options}")
                    self.assert_tidy(sheet)
                    self.assert_one_standard_scale(sheet)
                    self.assert_sizes_written(sheet, size_of(sheet["mesh"]["bounds"]), 0.002)

    @unittest.skipUnless(scenes.CORPUS, "needs CORPUS")
    def test_any_model(self):
        rows = (scenes.CORPUS / "models" / "expected.tsv").read_text().splitlines()[1:]
        self.assertTrue(rows)
        for name in (row.split("\t")[0] for row in rows):
            with self.subTest(name):
                sheet = sheet_of(scenes.CORPUS / "models" / name, "views=auto model_unit=mm")
                self.assert_tidy(sheet)
                self.assert_one_standard_scale(sheet)
                self.assert_sizes_written(sheet, size_of(sheet["mesh"]["bounds"]), 0.02)
