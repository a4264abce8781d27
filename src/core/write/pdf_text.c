#include "core/write/pdf_text.h"

/* In thousandths of an em. */
enum { CAPITAL = 720 };

/* Poppler judges a Type 3 font's size by its first glyph, which it takes to be half an em wide. */
static const wf_letter first_letter = {{'n'}};

typedef struct {
    size_t font, code;
} glyph_place;

static bool place_letter(wf_context *context, wf_pdf_fonts *fonts, double pen, wf_letter letter,
                         glyph_place *place) {
    for (place->font = 0;; place->font++) {
        if (place->font == fonts->count &&
            !WF_PUSH(context, fonts, (wf_pdf_font){pen, .count = 1, .letters = {first_letter}}))
            return false;
        wf_pdf_font *font = &fonts->items[place->font];
        for (place->code = 0; font->pen == pen && place->code < WF_PDF_FONT_LETTERS;
             place->code++) {
            if (place->code == font->count)
                font->letters[font->count++] = letter;
            if (memcmp(&font->letters[place->code], &letter, sizeof letter) == 0)
                return wf_poll(context, place->font + 2);
        }
    }
}

bool wf_pdf_add_label(wf_context *context, const wf_label *label, double pen, int decimals,
                      wf_pdf_fonts *fonts, wf_buffer *out) {
    /* The page has y down, as the canvas does, so the text's matrix turns it up again. */
    if (!wf_check_lettering(context, label->text, "PDF") ||
        !wf_add_format(context, out, "BT %s %s %s Tm", label->turned ? "0 -1 -1 0" : "1 0 0 -1",
                       wf_numeral_of(label->start.x, decimals).text,
                       wf_numeral_of(label->start.y, decimals).text))
        return false;
    glyph_place place = {SIZE_MAX, 0};
    wf_text rest = label->text;
    for (wf_letter letter; wf_next_letter(&rest, &letter);) {
        size_t font = place.font;
        if (!place_letter(context, fonts, round(pen / label->height * CAPITAL), letter, &place))
            return false;
        if (place.font != font &&
            !wf_add_format(context, out, "%s /F%zu %s Tf <", font == SIZE_MAX ? "" : "> Tj",
                           place.font, wf_numeral_of(label->height * 1000 / CAPITAL, 6).text))
            return false;
        const char *digits = "0123456789ABCDEF";
        if (!WF_PUSH(context, out, digits[place.code / 16]) ||
            !WF_PUSH(context, out, digits[place.code % 16]))
            return false;
    }
    return wf_add_string(context, out, place.font == SIZE_MAX ? " ET\n" : "> Tj ET\n");
}

static wf_numeral width_of(wf_letter letter) {
    return wf_numeral_of(wf_letter_width(letter) * CAPITAL, 2);
}

static wf_text text_of(wf_letter letter, char bytes[WF_LETTER_BYTES]) {
    return (wf_text){bytes, (size_t)(wf_print_letter(bytes, letter) - bytes)};
}

/* Widens `bounds` to take the glyph in. */
static bool add_glyph(wf_context *context, wf_pdf *pdf, wf_letter letter, double pen,
                      wf_box *bounds) {
    char bytes[WF_LETTER_BYTES];
    wf_paths strokes = {};
    wf_buffer data = {};
    if (!wf_label_strokes(context, &(wf_label){text_of(letter, bytes), .height = CAPITAL},
                          &strokes))
        return false;
    wf_box box = wf_box_with(wf_paths_box(&strokes), (wf_vec3){0, 0, 0});
    box = (wf_box){{box.low.x - pen, -box.high.y - pen, 0}, {box.high.x + pen, pen - box.low.y, 0}};
    *bounds = wf_box_join(*bounds, box);
    return wf_add_format(context, &data, "%s 0 %ld %ld %ld %ld d1\n1 0 0 -1 0 0 cm %ld w 1 J 1 j\n",
                         width_of(letter).text, lround(box.low.x), lround(box.low.y),
                         lround(box.high.x), lround(box.high.y), lround(pen)) &&
           wf_pdf_add_paths(context, &strokes, 0, "", &data) &&
           (!strokes.steps.count || wf_add_string(context, &data, "S")) &&
           wf_pdf_add_stream(context, pdf, &data);
}

/* It tells a viewer which text each glyph stands for. */
static bool add_unicode_map(wf_context *context, wf_pdf *pdf, const wf_pdf_font *font) {
    wf_buffer data = {};
    if (!wf_add_format(context, &data,
                       "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
                       "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n"
                       "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
                       "1 begincodespacerange\n<00> <FF>\nendcodespacerange\n%zu beginbfchar\n",
                       font->count))
        return false;
    for (size_t code = 0; code < font->count; code++) {
        char bytes[WF_LETTER_BYTES];
        if (!wf_add_format(context, &data, "<%02zX> <", code) ||
            !wf_pdf_add_utf16(context, text_of(font->letters[code], bytes), &data) ||
            !wf_add_string(context, &data, ">\n"))
            return false;
    }
    return wf_add_string(context, &data,
                         "endbfchar\nendcmap\nCMapName currentdict /CMap defineresource pop\n"
                         "end\nend") &&
           wf_pdf_add_stream(context, pdf, &data);
}

static bool add_glyph_lists(wf_context *context, const wf_pdf_font *font, size_t first_glyph,
                            wf_buffer *out) {
    bool added = wf_add_format(context, out, "/FirstChar 0/LastChar %zu/Widths[", font->count - 1);
    for (size_t code = 0; added && code < font->count; code++)
        added = wf_add_format(context, out, " %s", width_of(font->letters[code]).text);
    added = added && wf_add_string(context, out, "]\n/Encoding<</Differences[0");
    for (size_t code = 0; added && code < font->count; code++)
        added = wf_add_format(context, out, "/g%zu", code);
    added = added && wf_add_string(context, out, "]>>\n/CharProcs<<");
    for (size_t code = 0; added && code < font->count; code++)
        added = wf_add_format(context, out, "/g%zu %zu 0 R", code, first_glyph + code);
    return added && wf_add_string(context, out, ">>");
}

bool wf_pdf_add_font(wf_context *context, wf_pdf *pdf, wf_pdf_font *font) {
    size_t first_glyph = pdf->offsets.count + 1, map = first_glyph + font->count;
    wf_box bounds = wf_box_empty();
    for (size_t code = 0; code < font->count; code++)
        if (!add_glyph(context, pdf, font->letters[code], font->pen, &bounds))
            return false;
    font->object = map + 1;
    return add_unicode_map(context, pdf, font) && wf_pdf_open_object(context, pdf) &&
           wf_add_format(context, pdf->out,
                         "<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]"
                         "/FontBBox[%ld %ld %ld %ld]/Resources<<>>/ToUnicode %zu 0 R\n",
                         lround(bounds.low.x), lround(bounds.low.y), lround(bounds.high.x),
                         lround(bounds.high.y), map) &&
           add_glyph_lists(context, font, first_glyph, pdf->out) &&
           wf_add_string(context, pdf->out, ">>") && wf_pdf_close_object(context, pdf);
}
