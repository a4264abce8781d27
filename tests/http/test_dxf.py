"""DXF, as ezdxf audits it and turns it into lines."""

import json
import math
import tempfile
import unittest
from pathlib import Path

import drawings
from pictures import BRACKET, boxes, output_of, render

PLAN = "up=z view=top scale=1 "


def read(source, options, **texts):
    with tempfile.NamedTemporaryFile() as file:
        file.write(render(source, "dxf", options, **texts))
        file.flush()
        # Debian's ezdxf is for Debian's own Python, which need not be the one that runs the tests.
        found = json.loads(output_of("/usr/bin/python3", Path(__file__).with_name("read_dxf.py"),
                                     file.name))
    assert not found["faults"], found["faults"]
    return found


def lines_of(dxf, layer):
    """On the canvas, with y down."""
    return [[[x, dxf["size"][1] - y] for x, y in line] for entity in dxf["entities"]
            if entity["layer"] == layer for line in entity["lines"]]


def distance_to_segment(point, a, b):
    p, a, b = (complex(*each) for each in (point, a, b))
    share = min(max(((p - a) / (b - a)).real, 0), 1) if a != b else 0
    return abs(a + (b - a) * share - p)


def farthest_from(lines, others):
    segments = drawings.segments(others)
    return max(min(distance_to_segment(point, *segment) for segment in segments)
               for line in lines for point in line)


def area(loop):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(loop, loop[1:])) / 2


def arc(x, y, radius, start, end, steps):
    angles = (math.radians(start + (end - start) * i / steps) for i in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def extruded(outline):
    """An OBJ file."""
    count = len(outline)
    faces = [range(count, 0, -1), range(count + 1, 2 * count + 1)]
    faces += [(i + 1, (i + 1) % count + 1, (i + 1) % count + 1 + count, i + 1 + count)
              for i in range(count)]
    return ("".join(f"v {x:.6f} {y:.6f} {z}\n" for z in (0, 5) for x, y in outline)
            + "".join(f"f {' '.join(map(str, face))}\n" for face in faces)).encode()


class DxfTest(unittest.TestCase):
    def test_same_lines_as_the_svg(self):
        for view in ("iso", "top", "front"):
            options = f"view={view} page=a5 outline_width=0.7"
            dxf = read(BRACKET, options)
            groups = drawings.parse_svg(render(BRACKET, "svg", options))[0]
            self.assertGreater(len(groups), 0)
            self.assertEqual({entity["layer"] for entity in dxf["entities"]},
                             {group.get("class") for group in groups})
            for group in groups:
                with self.subTest(view=view, kind=group.get("class")):
                    ours, theirs = lines_of(dxf, group.get("class")), drawings.polylines(group)
                    self.assertLess(farthest_from(theirs, ours), 0.02)
                    self.assertLess(farthest_from(ours, theirs), 0.15)  # an arc leaves its chords

    def test_units_and_layers(self):
        dxf = read("cube", "page=a4 hidden=dash stroke_width=0.5 stroke=navy")
        self.assertEqual((dxf["units"], dxf["size"]), (4, [210, 297]))
        for kind, weight, line_type in (("edge", 50, "Continuous"), ("hidden", 30, "HIDDEN")):
            self.assertEqual(dxf["layers"][kind],
                             {"weight": weight, "type": line_type, "colour": [0, 0, 128]})
        self.assertEqual(dxf["patterns"]["HIDDEN"], [2, 2])

    def cut(self, outline):
        (entity,) = read(extruded(outline), PLAN + "lines=outline")["entities"]
        self.assertTrue(entity["closed"])
        return entity

    def test_a_coarse_disc_is_a_circle(self):
        entity = self.cut(arc(0, 0, 20, 0, 360, 16)[1:])
        self.assertEqual((entity["type"], entity["radii"]), ("CIRCLE", [20]))

    def test_a_hexagon_is_not(self):
        self.assertEqual(self.cut(arc(0, 0, 20, 0, 360, 6)[1:])["radii"], [])

    def test_arcs_have_the_true_radius_and_area(self):
        flat = 20 ** 2 * (math.pi / 3 - math.sin(math.pi / 3)) / 2
        for name, (outline, radii, wanted) in {
            "slot": (arc(30, 0, 8, -90, 90, 9) + arc(0, 0, 8, 90, 270, 9), {8}, 480 + 64 * math.pi),
            "shaft with a flat": (arc(0, 0, 20, 30, 330, 20), {20}, 400 * math.pi - flat),
            "notch": ([(30, 0), (30, 20), (-30, 20), (-30, 0)] + arc(0, 0, 9, 180, 0, 10), {9},
                      1200 - 81 * math.pi / 2),
        }.items():
            with self.subTest(name):
                entity = self.cut(outline)
                self.assertEqual({round(radius, 2) for radius in entity["radii"]}, radii)
                self.assertAlmostEqual(abs(area(entity["lines"][0])) / wanted, 1, delta=5e-4)

    def test_text_stays_text_in_its_box(self):
        for text in ("Șurub Ø5 ×2 ↧3", "100%%c ^J \\U+0041 \\P {x}", "EOF", "é" * 300):
            options, marks = "page=a0", f"0,0,0:{text}"
            pieces = [entity for entity in read("cube", options, marks=marks)["entities"]
                      if entity["type"] == "TEXT"]
            self.assertEqual("".join(piece["text"] for piece in pieces), text)
            (shown,) = json.loads(render("cube", "json", options + " fields=texts",
                                         marks=marks))["texts"]
            left, top, right, bottom = shown["box"]
            self.assertAlmostEqual(pieces[0]["start"][0], left, delta=0.002)
            self.assertAlmostEqual(pieces[-1]["end"][0], right, delta=0.002)
            self.assertTrue(top < 1189 - pieces[0]["start"][1] < bottom + 0.002)

    def test_a_fill_is_a_solid_hatch(self):
        stacked = boxes((0, 0, 0, 40, 40, 10), (10, 10, 20, 30, 30, 30))
        dxf = read(stacked, PLAN + "fill=#00808080 highlight=b highlight_fill=red")
        self.assertEqual({(*entity["colour"], round(entity["opacity"], 1),
                           round(abs(sum(map(area, entity["loops"])))))
                          for entity in dxf["entities"] if entity["layer"] == "fill"},
                         {(0, 128, 128, 0.5, 1200), (255, 0, 0, 1, 400)})

    def test_a_sheet(self):
        dxf = read(BRACKET, "views=auto", title="Pièce")
        self.assertLessEqual({"edge", "hidden", "dimension", "frame"}, set(dxf["layers"]))
        self.assertIn("Pièce", [entity.get("text") for entity in dxf["entities"]])
        self.assertIn("CIRCLE", [entity["type"] for entity in dxf["entities"]])
