"""PDF, as qpdf checks it and Poppler draws and searches it."""

import re
import tempfile
import unicodedata
import unittest

import harness
from pictures import BRACKET, Picture, boxes, by_librsvg, output_of, render

DOTS_PER_INCH = 254
STACKED = boxes((0, 0, 0, 4, 4, 1), (1, 1, 0.5, 3, 3, 3))
LATIN = "".join(map(chr, range(0xC0, 0x180))) + "ȘșȚț"


def checked(pdf):
    with tempfile.NamedTemporaryFile() as file:
        file.write(pdf)
        file.flush()
        output_of("qpdf", "--check", file.name)
    return pdf


def text_of(pdf):
    return output_of("pdftotext", "-", "-", data=checked(pdf)).decode()


def marked(*texts):
    return ";".join(f"0,0,{-i}:{text}" for i, text in enumerate(texts))


def by_cairo(pdf, dots):
    return Picture(output_of("pdftocairo", "-png", "-singlefile", "-r", dots, "-", "-", data=pdf))


def by_way_of_svg(pdf, dots):
    """For small text, since Poppler's own rasters move each glyph to a whole pixel."""
    return by_librsvg(output_of("pdftocairo", "-svg", "-", "-", data=pdf),
                      "--background-color=white", f"--dpi-x={dots}", f"--dpi-y={dots}")


def means(picture):
    """Of each channel in squares of 4 by 4 pixels, since two programs smooth edges differently."""
    return [sum(picture.at(x + i, y + j)[channel] for i in range(4) for j in range(4)) / 16
            for y in range(0, 300, 4) for x in range(0, 400, 4) for channel in range(3)]


class PdfTest(unittest.TestCase):
    def assert_like_svg(self, source, options, width=40, rasterise=by_cairo):
        options += f" unit=mm width={width} height={width * 3 / 4} margin=5"
        dots = DOTS_PER_INCH * 40 / width
        ours = rasterise(checked(render(source, "pdf", options)), dots)
        theirs = by_librsvg(render(source, "svg", options), "--background-color=white",
                            f"--dpi-x={dots}", f"--dpi-y={dots}")
        self.assertGreater(len(set(theirs.pixels)), 4, "the reference is all but blank")
        self.assertLessEqual(abs(ours.width - 400) + abs(ours.height - 300), 2)  # it rounds up
        errors = [abs(a - b) for a, b in zip(means(ours), means(theirs))]
        self.assertLess(max(errors), 40)
        self.assertLess(sum(errors) / len(errors), 0.6)

    def test_same_picture_as_the_svg(self):
        for name, (source, options) in {
            "every width": (BRACKET, "view=iso hidden=dash outline_width=0.8 slices=5"),
            "translucent": ("icosahedron", "stroke=#0040ff80 stroke_width=1 background=#ff000030"),
            "filled": (STACKED, "fill=teal highlight=b"),
            "translucent fill": (STACKED, "fill=#00808060 highlight=b background=yellow"),
            "lettered": ("tetrahedron", "labels=Șß,Øé,4×,q̃ stroke=maroon"),
        }.items():
            with self.subTest(name):
                self.assert_like_svg(source, options)

    def test_true_size(self):
        facts = output_of("pdfinfo", "-", data=render("cube", "pdf", "page=a4")).decode()
        self.assertRegex(facts, r"Page size: +595\.276 x 841\.89 pts")
        self.assertNotIn("Date", facts)

    def test_a_page_past_acrobats_limit_has_larger_units(self):
        pdf = checked(render("cube", "pdf", "width=12700 height=254"))
        self.assertRegex(pdf, rb"/MediaBox\[0 0 12000 240\].*/UserUnit 3/")

    def test_text_is_found_whole_with_every_latin_letter(self):
        texts = re.findall(".{1,20}", LATIN) + ["4× Ø5.5 ⌴ ⌀9 ↧3 ⌵ 90° ±0.1 µm", r"(a\) <b> % /F0"]
        for form in ("NFC", "NFD"):
            marks = unicodedata.normalize(form, marked(*texts))
            lines = text_of(render("cube", "pdf", "page=a3 view=front scale=12", marks=marks))
            self.assertEqual(set(lines.splitlines()) - {""}, set(texts))

    def test_a_title_needs_no_glyphs(self):
        title = "支架 🔩 (rev\\B)"
        facts = output_of("pdfinfo", "-", data=checked(render("cube", "pdf", title=title))).decode()
        self.assertRegex(facts, f"Title: +{re.escape(title)}\n")

    def test_a_sheet(self):
        found = text_of(render(BRACKET, "pdf", "views=auto", title="Pièce de fixation"))
        self.assertIn("Pièce de fixation", found)
        self.assert_like_svg(BRACKET, "views=front section=y stroke_width=0.5 dimensions=overall",
                             width=101.6, rasterise=by_way_of_svg)


class ServedTest(harness.ServerTest):
    def test_types_and_bytes(self):
        for kind, media_type in (("pdf", "application/pdf"), ("dxf", "image/vnd.dxf")):
            response = self.get(f"/cube.{kind}?labels=index")
            self.assertTrue(response.headers["content-type"].startswith(media_type))
            self.assertEqual(response.body, render("cube", kind, "labels=index"))

    def test_a_character_without_strokes_is_named(self):
        marks = "marks=0,0,0:a%E6%BC%A2b"
        for target in ("pdf?", "dxf?", "png?", "svg?unit=mm&"):
            self.assert_problem(self.get(f"/cube.{target}{marks}"), 400, "'漢'", "U+6F22")
        for target in ("svg?", "json?fields=texts&"):
            self.assertIn("a漢b", self.get(f"/cube.{target}{marks}").text)

    def test_paper_does_not_spin(self):
        for kind in ("pdf", "dxf"):
            self.assert_problem(self.get(f"/cube.{kind}?spin=4"), 400, "spin", kind.upper())
