"""Sheets together with the other options, and in every type of answer."""

import json
import math
import re
import xml.etree.ElementTree as ElementTree

import drawings
import harness
import machined
import scenes
import test_dxf
from pictures import BRACKET, Picture, boxes, output_of, render
from test_sheets import SheetChecks, lines_of, sheet_of, words

# A base with two like blocks on it.
ASSEMBLY = boxes((0, 0, 0, 60, 40, 10), (5, 5, 10, 20, 20, 30), (35, 5, 10, 50, 20, 30))
BUSH = machined.turned((6, 0), (20, 0), (20, 6), (12, 6), (12, 30), (6, 30), (6, 0))


def names(sheet):
    return [view["name"] for view in sheet["views"]]


def box_of(sheet, name):
    return sheet["views"][names(sheet).index(name)]["box"]


def within(box, paths):
    return [path for path in paths
            if all(box[0] - 0.02 < x < box[2] + 0.02 and box[1] - 0.02 < y < box[3] + 0.02
                   for x, y in path)]


class SectionTest(SheetChecks):
    def test_auto_cuts_only_where_there_is_a_bore_to_show(self):
        self.assertEqual(names(sheet_of(ASSEMBLY, "views=auto")), ["front", "top", "right", "iso"])
        sheet = sheet_of(BUSH, "views=auto")
        self.assertEqual((words(sheet).count("SECTION A-A"), words(sheet).count("A")), (1, 2))
        hatching = lines_of(sheet, "hatch")
        left, _, right, _ = box = box_of(sheet, "section")
        self.assertEqual(within(box, hatching), hatching)
        from_axis = [abs(x - (left + right) / 2) for path in hatching for x, _ in path]
        scale = sheet["views"][0]["scale"]
        self.assertLess(math.dist((min(from_axis), max(from_axis)), (6 * scale, 20 * scale)), 0.05)

    def test_a_given_plane_is_marked_where_it_is(self):
        sheet = sheet_of(ASSEMBLY, "views=top section=x:12 scale=2")
        self.assert_tidy(sheet)
        at = box_of(sheet, "top")[0] + 2 * 12
        self.assertEqual({round(x - at, 1) for path in lines_of(sheet, "center") for x, _ in path},
                         {0})
        answer = json.loads(render(ASSEMBLY, "json", "views=top section=x:12 fields=section"))
        self.assertEqual(answer["section"], {"axis": "x", "at": 12, "area": 40 * 10 + 15 * 20})

    def test_a_plane_that_no_view_shows_is_named(self):
        self.assertIn("SECTION 15 FROM FRONT", words(sheet_of(BUSH, "views=front section=y:-5")))

    def test_one_cut_view_with_dimensions(self):
        sheet = sheet_of(BUSH, "view=front section=y dimensions=all")
        self.assert_tidy(sheet)
        self.assertLessEqual({"Ø40", "Ø24", "Ø12 THRU", "30", "6"}, set(words(sheet)))

    def test_one_cut_view_owes_no_place_along_the_line_of_sight(self):
        said = words(sheet_of(BRACKET, "view=front section=y dimensions=all"))
        self.assertLessEqual({"Ø15 THRU", "34"}, set(said))
        self.assertNotIn("LEFT OUT", " ".join(said))


class AssemblyTest(SheetChecks):
    def test_balloons_get_a_parts_list_with_counts(self):
        cells = words(sheet_of(BRACKET.with_name("pulley.3mf"),
                               "views=iso balloons=true explode=1 only=base,bracket*,screw*"))
        start = cells.index("ITEM")
        self.assertEqual(cells[start:start + 12], ["ITEM", "QTY", "NAME", "1", "1", "base",
                                                   "2", "2", "bracket", "3", "4", "screw"])
        self.assertEqual(sorted(cells[:start]), ["1", "2", "3"])

    def test_sizes_are_of_the_parts_that_are_drawn(self):
        for options, sizes in (("only=b", ["15", "15", "20"]), ("omit=a", ["15", "20", "45"])):
            cells = words(sheet_of(ASSEMBLY, f"views=auto dimensions=overall {options}"))
            self.assertEqual(sorted(cell for cell in cells if cell.isdigit()), sizes)

    def test_only_the_picture_is_exploded(self):
        whole = sheet_of(ASSEMBLY, "views=auto scale=0.5")
        for options in ("explode=1", "move=b:0,0,40"):
            sheet = sheet_of(ASSEMBLY, f"views=auto scale=0.5 {options}")
            self.assert_tidy(sheet)
            self.assertEqual(words(sheet), words(whole))
            heights = [box_of(each, "iso")[3] - box_of(each, "iso")[1] for each in (sheet, whole)]
            self.assertGreater(heights[0], heights[1] + 2)

    def test_moved_parts_in_straight_views_are_not_measured(self):
        sheet = sheet_of(ASSEMBLY, "views=front,top explode=1")
        self.assertEqual([word for word in words(sheet) if word[0].isdigit() and ":" not in word],
                         [])
        with self.assertRaisesRegex(AssertionError, "dimensions cannot go with explode"):
            sheet_of(ASSEMBLY, "views=front,top explode=1 dimensions=all")


class OtherOptionsTest(SheetChecks):
    def test_each_changes_the_sheet_and_leaves_it_tidy(self):
        plain = render(BRACKET, "svg", "views=auto")
        for options in ("hidden=remove", "hidden=show", "lines=all", "lines=outline", "hatch=2",
                        "slices=9", "tangent=remove", "crease=30deg", "stroke_width=0.7",
                        "outline_width=0.7", "margin=20", "width=400 height=300", "precision=1",
                        "fill=silver", "highlight=*", "section=z:3"):
            with self.subTest(options):
                self.assertNotEqual(render(BRACKET, "svg", f"views=auto {options}"), plain)
                self.assert_tidy(sheet_of(BRACKET, f"views=auto {options}"))

    def test_a_png_is_shaded_in_each_view(self):
        options = "views=auto page=a5-landscape fill=red up=z"
        picture = Picture(render(ASSEMBLY, "png", options))
        for view in sheet_of(ASSEMBLY, options)["views"]:
            left, top, right, bottom = (value * 96 / 25.4 for value in view["box"])
            red, green, _, _ = picture.at(0.47 * left + 0.53 * right, 0.15 * top + 0.85 * bottom)
            self.assertGreater(red, green + 60, view["name"])


class TypesTest(SheetChecks):
    TITLE = "Łożysko <b>&\"é\" (\\P) %%c"
    TEXTS = {"title": TITLE, "block": "Matière:Ø5 </text>;Rév:B"}

    def test_users_text_stays_text(self):
        wanted = {self.TITLE, "Matière", "Ø5 </text>", "Rév"}
        self.assertLessEqual(wanted, set(words(sheet_of(BRACKET, "views=auto", **self.TEXTS))))
        svg = ElementTree.fromstring(render(BRACKET, "svg", "views=auto", **self.TEXTS))
        self.assertLessEqual(wanted, set(svg.itertext()))
        pdf = render(BRACKET, "pdf", "views=auto", **self.TEXTS)
        self.assertLessEqual(wanted | {"2× Ø6.6 THRU"},
                             set(output_of("pdftotext", "-", "-", data=pdf).decode().splitlines()))
        dxf = test_dxf.read(BRACKET, "views=auto", **self.TEXTS)
        joined = "".join(entity.get("text", "") for entity in dxf["entities"])
        self.assertEqual([text for text in wanted if text not in joined], [])

    def test_long_text_wraps_inside_the_frame(self):
        sheet = sheet_of(BRACKET, "views=auto", title="A long title " * 20,
                         block=";".join(f"Name {i}:{'value ' * i}" for i in range(8)))
        self.assert_tidy(sheet)
        self.assertEqual(" ".join(words(sheet)).count("long"), 20)

    def test_a_dxf_has_the_lines_of_the_sheet_and_true_circles(self):
        sheet = sheet_of(BRACKET, "views=auto")
        dxf = test_dxf.read(BRACKET, "views=auto")
        for layer, kinds in (("edge", ("edge", "outline")), ("hidden", ("hidden",)),
                             ("dimension", ("dimension",)), ("hatch", ("hatch",))):
            self.assertAlmostEqual(drawings.length(test_dxf.lines_of(dxf, layer))
                                   / drawings.length(lines_of(sheet, *kinds)), 1, delta=0.003)
        self.assertLessEqual({3.3, 5.5, 7.5, 8.5, 12},
                             {round(entity["radii"][0], 3) for entity in dxf["entities"]
                              if entity["type"] == "CIRCLE"})


class RefusalTest(harness.ServerTest):
    def sheet(self, query):
        return self.post(f"/render.pdf?views=auto&{query}", scenes.stl(BUSH))

    def test_options_of_one_view_name_both(self):
        for query in ("view=top", "theta=1", "phi=1", "rho=99", "d=500", "target=0,0,0",
                      "center=9,9", "labels=index", "axes=5", "marks=0,0,0:A",
                      "projection=perspective", "unit=px"):
            with self.subTest(query):
                self.assert_problem(self.sheet(query), 400, "views", re.sub("=.*", "", query))
        self.assert_problem(self.get("/cube.svg?views=auto&spin=4"), 400, "views", "spin")
        self.assert_problem(self.get("/cube.json?views=auto&fields=points"), 400, "views", "points")
        self.assertEqual(set(self.get("/cube.json?views=auto").json),
                         {"width", "height", "mesh", "paths", "hidden_paths"})

    def test_what_cannot_be_drawn_is_named(self):
        self.assert_problem(self.sheet("title=%E6%BC%A2"), 400, "漢")
        self.assert_problem(self.sheet("block=Material"), 400, "block", "Material")
        self.assert_problem(self.sheet("title=" + "word+" * 1500), 400, "title")
        self.assert_problem(self.sheet("section=z:99"), 400, "section", "from 0 to 30 in z")
        self.assert_problem(self.sheet("margin=100"), 400, "margin")
        self.assert_problem(self.post("/render.svg?view=top&section=y&dimensions=all",
                                      scenes.stl(BUSH)), 400, "dimensions", "section")
