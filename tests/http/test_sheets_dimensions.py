"""What a sheet says about parts whose dimensions are known, and where it says it."""

import itertools
import json
import math
import re

import machined
import scenes
from machined import counterbored, countersunk, drilled, plate, polygon, slot, turned, walls
from pictures import BRACKET, render
from test_sheets import SheetChecks, lines_of, sheet_of, size_of, words

HOLE = drilled(5.5, 8)
PLATE = plate([[HOLE, counterbored(3.4, 8, 6.5, 3), HOLE, countersunk(4, 8, 8)],
               [HOLE, None, HOLE, drilled(6, 5)]], 20, 8)
TITLE_BLOCK = r"TITLE|SCALE|UNIT|mm|[\d.]+:[\d.]+"


def dimensions(sheet):
    return sorted(word for word in words(sheet) if not re.fullmatch(TITLE_BLOCK, word))


class DimensionTest(SheetChecks):
    def assert_says(self, part, *phrases, options="views=auto"):
        sheet = sheet_of(part, options)
        self.assert_tidy(sheet)
        for phrase in phrases:
            self.assertEqual(words(sheet).count(phrase), 1, (phrase, words(sheet)))
        return sheet

    def test_all_of_a_plate_once(self):
        self.assertEqual(dimensions(sheet_of(PLATE, "views=front,top")), sorted([
            "80", "40", "8", "0", "10", "30", "50", "70", "0", "10", "30", "4× Ø5.5 THRU",
            "Ø3.4 THRU", "⌴ Ø6.5 ↧3", "Ø4 THRU", "⌵ Ø8 × 90°", "Ø6 ↧5"]))

    def test_overall_and_none(self):
        self.assertEqual(dimensions(sheet_of(PLATE, "views=front,top dimensions=overall")),
                         ["40", "8", "80"])
        self.assertEqual(dimensions(sheet_of(PLATE, "views=front,top dimensions=none")), [])

    def test_a_leader_ends_on_its_hole(self):
        sheet = sheet_of(PLATE, "views=top scale=2")
        left, _, _, bottom = sheet["views"][0]["box"]
        (box,) = [text["box"] for text in sheet["texts"] if text["text"] == "Ø6 ↧5"]
        (leader,) = [path for path in lines_of(sheet, "dimension")
                     if any(math.dist(point, box[2:]) < 2 for point in path)]
        self.assertAlmostEqual(min(math.dist(point, (left + 2 * 70, bottom - 2 * 30))
                                   for point in leader), 2 * 3, delta=0.02)

    def test_places_are_from_the_corner_however_the_part_lies(self):
        y_up = machined.moved(PLATE, lambda x, y, z: (x - 300, z + 7, 11 - y))
        self.assertEqual(dimensions(sheet_of(y_up, "views=auto up=y")),
                         dimensions(sheet_of(PLATE, "views=auto")))

    def test_an_ordinate_starts_at_the_nearer_of_two_like_faces(self):
        body = scenes.box((-20, 0, 0), (20, 30, 6))
        lugs = [scenes.box((x, 8, 0), (x + 10, 19, 6)) for x in (-30, 20)]
        for part in (body + lugs[0] + lugs[1], body + lugs[1] + lugs[0]):
            sheet = self.assert_says(part, "8", "19", options="views=top")
            left, top, right, bottom = sheet["views"][0]["box"]
            reached = [max(a[0], b[0]) for path in lines_of(sheet, "dimension")
                       for a, b in zip(path, path[1:]) if top < a[1] == b[1] < bottom - 1]
            self.assertLess(max(reached), left + (right - left) / 4)

    def test_inches_are_written_in_mm(self):
        self.assert_says(plate([[drilled(0.25, 0.125)]], 2, 0.125), "Ø6.35 THRU", "3.18",
                         options="views=auto model_unit=in")

    def test_holes_from_below_say_so(self):
        flipped = machined.moved(plate([[drilled(6, 5)]], 20, 8), lambda x, y, z: (x, -y, -z))
        self.assert_says(flipped, "Ø6 ↧5", "FROM FAR SIDE")
        sheet = self.assert_says(flipped, "Ø6 ↧5", options="views=top,bottom")
        self.assertNotIn("FROM FAR SIDE", words(sheet))

    def test_a_hexagon_has_no_diameter_and_a_slot_has_centres(self):
        sheet = self.assert_says(plate([[walls(polygon(5, 6), 4), walls(slot(3, 8), 8)]], 20, 8),
                                 "2× R3", "26", "34")
        self.assertEqual([word for word in words(sheet) if "Ø" in word], [])

    def test_a_low_pyramid_has_its_own_sizes_and_not_a_cones(self):
        for sides, top, start in itertools.product((5, 6, 8), (0, 8), (0, 0.2)):
            with self.subTest(sides=sides, top=top, start=start):
                roof = scenes.frustum(20, top, 3, sides, start)
                sheet = sheet_of(roof, "views=auto dimensions=overall")
                self.assert_sizes_written(sheet, size_of(sheet["mesh"]["bounds"]))

    def test_a_thin_lens_has_the_height_of_its_sphere(self):
        def height(radius):
            return math.sqrt(800 ** 2 - radius ** 2) - math.sqrt(800 ** 2 - 25 ** 2)
        rings = [(radius, height(radius)) for radius in (25, 20, 15, 10, 5)]
        self.assert_says(turned((0, 0), *rings, (0, height(5))), f"{height(0):.2f}")

    def test_a_turned_part(self):
        shaft = turned((0, 0), (5, 0), (6, 1), (6, 20), (4, 20), (4, 22), (15, 22), (15, 58),
                       (10, 58), (10, 70), (7, 90), (0, 90))
        self.assertEqual(dimensions(sheet_of(shaft, "views=auto")), sorted([
            "90", "Ø30", "Ø12", "Ø8", "Ø20", "0", "20", "22", "58", "70", "1 × 45°",
            "TAPER Ø20 TO Ø14"]))

    def test_a_fillet_and_a_dome(self):
        def arc(radius, z, size, start, end):
            angles = (math.radians(start + (end - start) * i / 8) for i in range(9))
            return [(radius + size * math.cos(a), z + size * math.sin(a)) for a in angles]
        knob = turned((0, 0), (20, 0), (20, 5), *arc(13, 8, 3, 270, 180), *arc(0, 25, 10, 0, 90))
        self.assert_says(knob, "R3", "SR10", "Ø20", "Ø40", "35")

    def test_tapered_and_tilted_holes(self):
        taper = [(machined.circle(4), 0), (machined.circle(3.5), 10)]
        self.assert_says(plate([[taper]], 20, 10), "Ø8 TAPER TO Ø7", "OVER 10")
        cos, sin = math.cos(math.radians(20)), math.sin(math.radians(20))
        tilted = machined.moved(plate([[drilled(6, 8)]], 20, 8),
                                lambda x, y, z: (cos * x + sin * z, y, cos * z - sin * x))
        self.assert_says(tilted, "Ø6 THRU", "INCLINED 20°", f"{10 * cos + 8 * sin:.2f}",
                         f"{10 * sin + 8 * cos:.2f}")

    def test_a_bolt_circle(self):
        self.assertEqual(dimensions(sheet_of(machined.flange(30, 5, 20, 6), "views=auto")),
                         ["5", "6× Ø6 THRU", "EQUISPACED ON 40 PCD", "Ø60"])

    def test_like_holes_on_both_sides_are_one_kind(self):
        both = turned((0, 5), (3, 5), (3, 0), (10, 0), (10, 20), (3, 20), (3, 15), (0, 15))
        self.assert_says(both, "2× Ø6 ↧5", "1 EACH SIDE")

    def test_a_bore_that_ends_in_an_undercut_is_not_through(self):
        sheet = self.assert_says(turned((2, 0), (10, 0), (10, 20), (5, 20), (5, 13), (6, 13),
                                        (6, 11), (2, 11), (2, 0)), "Ø10 ↧7", "Ø12 × 2 LONG")
        self.assertEqual([word for word in words(sheet) if "THRU" in word], ["Ø4 THRU"])

    def test_a_grid_is_placed_by_its_corners(self):
        self.assert_says(plate([[HOLE] * 14] * 3, 20, 8), "42× Ø5.5 THRU", "270", "50",
                         "14 × 3 GRID, PITCH 20 × 20")

    def test_many_holes_go_in_a_table(self):
        places = [(i, i * i % 3) for i in range(30)]
        sheet = self.assert_says(plate([[HOLE if (i, j) in places else None for i in range(30)]
                                        for j in range(3)], 20, 8), "30× Ø5.5 THRU (A)")
        cells = words(sheet)
        self.assertEqual([cells[cells.index(f"A{i + 1}"):][1:3] for i in range(30)],
                         [[str(20 * i + 10), str(20 * j + 10)] for i, j in places])

    def test_what_does_not_fit_is_counted(self):
        part = plate([[drilled(2 + (6 * j + i) / 5, 8) for i in range(6)] for j in range(5)], 20, 8)
        said = words(self.assert_says(part))
        written = sum("THRU" in word for word in said)
        self.assertLess(written, 30)
        self.assertIn(f"{2 * (30 - written)} DIMENSIONS LEFT OUT", said)  # a size and a place each

    def test_an_outline_gets_only_what_it_shows(self):
        through = plate([[HOLE, None]], 20, 8)
        pocket = plate([[HOLE, drilled(6, 5), walls(machined.square(4), 3)]], 20, 8)
        for part, length in ((through, "40"), (pocket, "60")):
            sheet = sheet_of(part, "view=top dimensions=all lines=outline")
            self.assertEqual(dimensions(sheet),
                             sorted([length, "20", "0", "10", "0", "10", "Ø5.5 THRU"]))
        self.assert_says(pocket, "Ø5.5 THRU", "1 DIMENSION LEFT OUT",
                         options="views=front,top lines=outline")

    def test_an_outlines_leader_ends_on_the_bore_and_not_its_counterbore(self):
        sheet = sheet_of(plate([[counterbored(4, 8, 9, 3)]], 20, 8),
                         "views=top scale=2 lines=outline")
        left, top, _, _ = sheet["views"][0]["box"]
        nearest = min(math.dist(point, (left + 20, top + 20))
                      for path in lines_of(sheet, "dimension") for point in path)
        self.assertAlmostEqual(nearest, 4, delta=0.02)

    def test_one_view_has_its_table_below_if_it_is_narrow(self):
        part = plate([[HOLE, drilled(5.6, 8), HOLE, drilled(5.6, 8)]], 20, 8)
        self.assert_says(part, "2× Ø5.5 THRU (A)", "2× Ø5.6 THRU (B)", "B2",
                         options="view=top dimensions=all width=300 height=600")

    def test_a_size_that_no_view_shows_is_counted(self):
        self.assert_says(scenes.box((0, 0, 0), (30, 20, 10)), "1 DIMENSION LEFT OUT",
                         options="views=front")

    def test_the_example_bracket(self):
        self.assert_says(BRACKET, "40", "50", "64", "2× Ø6.6 THRU", "⌴ Ø11 ↧2", "Ø15 THRU",
                         "⌵ Ø17 × 90°", "BOSS Ø24", "R10 TYP", "R6", "SECTION A-A")


class OneViewTest(SheetChecks):
    def test_on_any_canvas(self):
        for canvas in ("", "width=400 height=300", "page=a4", "unit=mm scale=1", "page=a4 scale=1"):
            with self.subTest(canvas):
                sheet = sheet_of(PLATE, f"view=top dimensions=all {canvas}")
                self.assert_tidy(sheet)
                self.assertLessEqual({"80", "40", "70", "4× Ø5.5 THRU"}, set(words(sheet)))

    def test_a_given_scale_is_kept(self):
        (view,) = sheet_of(PLATE, "view=top dimensions=all unit=mm scale=2")["views"]
        self.assertAlmostEqual(view["box"][2] - view["box"][0], 160, delta=0.02)

    def test_the_camera_tells_where_the_part_went(self):
        answer = json.loads(render(BRACKET, "json",
                                   "view=right dimensions=all fields=camera,views"))
        again = json.loads(render(BRACKET, "json", "fields=views",
                                  camera=json.dumps(answer["camera"])))
        self.assertLess(math.dist(answer["views"][0]["box"], again["views"][0]["box"]), 0.02)

    def test_a_view_without_true_lengths_is_refused(self):
        for options, other in (("view=iso", "view"), ("theta=1", "theta|perspective"),
                               ("view=top spin=4", "spin"),
                               ("view=top page=a5 scale=1.7", "scale")):
            with self.subTest(options), self.assertRaisesRegex(AssertionError,
                                                               f"dimensions.*({other})"):
                render(scenes.stl(PLATE), "svg", f"dimensions=overall {options}")
