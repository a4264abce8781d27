"""An SVG's groups, layers, fills, text and frames."""

import json
import unittest

from drawings import SVG, bounds, parse_svg, polylines
from pictures import BRACKET, boxes, by_librsvg, render

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
EVERY_WIDTH = "view=iso hidden=dash outline_width=2 slices=4 marks=0,0,99:A "
TEXT = "<a b=\"c\">&amp 'Șé' ]]>"


def draw(source, options, **texts):
    return parse_svg(render(source, "svg", options, **texts))


def pen_layers(element):
    """As AxiDraw finds them: inside plain groups too, but not inside other layers."""
    if element.get(INKSCAPE + "groupmode") == "layer":
        return [element]
    return [layer for child in element for layer in pen_layers(child)]


class GroupsTest(unittest.TestCase):
    def test_kinds_of_model_line_are_inside_the_visible_group(self):
        root = draw(BRACKET, EVERY_WIDTH)
        self.assertEqual([group.get("class") for group in root.findall(SVG + "g")],
                         ["hidden", "visible", "annotation"])
        visible = root.find(SVG + "g[@class='visible']")
        self.assertIsNotNone(visible.find(SVG + "path"))
        widths = {group.get("class"): group.get("stroke-width") for group in visible}
        self.assertEqual((widths["outline"], widths["slice"]), ("2", "0.6"))

    def test_a_kind_has_one_pen_in_every_plot(self):
        def labels(source, options):
            root = draw(source, "page=a4 " + options)
            layers = pen_layers(root)
            self.assertEqual(sum(len(polylines(layer)) for layer in layers), len(polylines(root)))
            return [layer.get(INKSCAPE + "label") for layer in layers]
        self.assertEqual(labels("cube", ""), ["1 visible"])
        self.assertEqual(labels("cube", "fill=red"), ["%fill", "1 visible"])
        self.assertEqual(labels("cube", "slices=3"), ["1 edge", "5 slice"])
        self.assertEqual(labels(BRACKET, EVERY_WIDTH + "tangent=remove"),
                         ["2 hidden", "1 edge", "3 outline", "5 slice", "10 annotation"])

    def test_no_background_shows_between_two_fills(self):
        flush = boxes((0, 0, 0, 2, 2, 1), (2, 0, 0, 4, 2, 1))
        picture = by_librsvg(render(flush, "svg", "up=z view=top theta=0.3 scale=40 width=200 "
                                    "fill=blue highlight=b stroke=none background=none"))
        middle = [picture.at(x, y) for x in range(80, 120) for y in range(80, 120)]
        self.assertLessEqual({(0, 0, 255, 255), (255, 165, 0, 255)}, set(middle))
        self.assertGreater(min(pixel[3] for pixel in middle), 245)


class TextTest(unittest.TestCase):
    def box(self, options):
        answer = render("cube", "json", options + " fields=texts", marks="0,0,0:" + TEXT)
        return json.loads(answer)["texts"][0]["box"]

    def test_a_screen_gets_text_as_wide_as_its_box(self):
        (text,) = draw("cube", "width=600", marks="0,0,0:" + TEXT).iter(SVG + "text")
        left, _, right, _ = self.box("width=600")
        self.assertEqual(text.text, TEXT)
        self.assertAlmostEqual(float(text.get("x")), left, delta=0.01)
        self.assertAlmostEqual(float(text.get("textLength")), right - left, delta=0.01)

    def test_a_plotter_gets_strokes_with_the_text_beside_them(self):
        root = draw("cube", "page=a4", marks="0,0,0:" + TEXT)
        self.assertEqual(list(root.iter(SVG + "text")), [])
        path = root.find(f".//{SVG}path[@aria-label]")
        self.assertEqual((path.get("aria-label"), path.find(SVG + "title").text), (TEXT, TEXT))
        for ink, box, inward in zip(bounds(polylines(path)), self.box("page=a4"), (1, 1, -1, -1)):
            self.assertTrue(-0.002 < (ink - box) * inward < 1, (ink, box))

    def test_no_letter_takes_the_pen_off_the_page(self):
        root = draw("cube", "unit=mm width=30", marks="0,0,0:" + "W" * 90)
        left, top, right, bottom = bounds(polylines(root.find(f".//{SVG}path[@aria-label]")))
        self.assertTrue(0 <= left < right <= 30 and 0 <= top < bottom <= 30)


class SpinTest(unittest.TestCase):
    OPTIONS = "width=80 d=250 hidden=dash labels=index "

    def test_a_viewer_that_does_not_animate_shows_the_first_frame(self):
        self.assertEqual(by_librsvg(render("cube", "svg", self.OPTIONS + "spin=7")).pixels,
                         by_librsvg(render("cube", "svg", self.OPTIONS)).pixels)

    def test_one_frame_shows_at_a_time(self):
        frames = draw("cube", self.OPTIONS + "theta=0 spin=7 period=2").findall(SVG + "g")
        self.assertEqual(len(frames), 7)
        for index, frame in enumerate(frames):
            still = draw("cube", self.OPTIONS + f"theta={360 * index / 7}deg")
            self.assertEqual(polylines(frame), polylines(still))
            animate = frame.find(SVG + "animate")
            self.assertEqual(animate.get("dur"), "2s")
            changes = list(zip(map(float, animate.get("keyTimes").split(";")),
                               animate.get("values").split(";")))
            shown = [max(change for change in changes if change[0] <= (i + 0.5) / 7)[1]
                     for i in range(7)]
            self.assertEqual(shown, ["inline" if i == index else "none" for i in range(7)])
