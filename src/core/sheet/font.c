/* A letter is a glyph of the font, with the glyphs of its accents stacked on it. */
#include "core/sheet/font.h"

#include "core/sheet/font/accents.h"
#include "core/sheet/font/glyphs.h"

/* Hershey's letters are wide. Narrowed, they are near those of ISO 3098, and of the sans-serif that
 * a browser puts in their place. */
static constexpr double NARROWING = 0.8;

/* The room that a character outside the font gets, in glyph steps. A viewer's font may have it. */
enum { FOREIGN_WIDTH = 42, FOREIGN_TOP = 52, FOREIGN_BOTTOM = -14 };
enum { FIRST_IDEOGRAPHIC = 0x2E80, IDEOGRAPH_WIDTH = 72 };

enum { REPLACEMENT_CHARACTER = 0xFFFD, FIRST_HANGING_ACCENT = 0x316 };

/* A letter's codes, and three more accents that its first may come apart into. */
enum { MAX_GLYPHS = WF_COUNT_OF(((wf_letter *)0)->codes) + 3 };

typedef struct {
    struct {
        const wf_glyph *glyph;
        int x, y;
    } glyphs[MAX_GLYPHS];
    size_t count;
    int width, top, bottom;
    uint32_t missing; /* a code that the font lacks, or 0 */
} shape;

static uint32_t take_code(wf_text *text) {
    size_t length = wf_utf8_length(*text);
    const unsigned char *bytes = (const unsigned char *)text->data;
    uint32_t code = length > 1 ? bytes[0] & (0x7FU >> length) : bytes[0];
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3FU);
    size_t taken = wf_max_size(length, 1);
    *text = (wf_text){text->data + taken, text->size - taken};
    return !length || !code ? REPLACEMENT_CHARACTER : wf_is_space((char)bytes[0]) ? ' ' : code;
}

bool wf_next_letter(wf_text *text, wf_letter *letter) {
    if (text->size == 0)
        return false;
    *letter = (wf_letter){{take_code(text)}};
    for (size_t count = 1; text->size > 0 && count < WF_COUNT_OF(letter->codes);) {
        wf_text rest = *text;
        uint32_t accent = take_code(&rest);
        if (!wf_is_accent(accent))
            break;
        uint32_t composed = count == 1 ? wf_compose(letter->codes[0], accent) : 0;
        if (composed)
            letter->codes[0] = composed;
        else
            letter->codes[count++] = accent;
        *text = rest;
    }
    return true;
}

char *wf_print_letter(char *out, wf_letter letter) {
    for (size_t i = 0; i < WF_COUNT_OF(letter.codes) && letter.codes[i]; i++) {
        uint32_t code = letter.codes[i];
        int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        *out++ = (char)(more ? 0xFF80U >> more | code >> 6 * more : code);
        while (more-- > 0)
            *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    return out;
}

static const wf_glyph *find_glyph(uint32_t code) {
    enum { ASCII_COUNT = '~' - ' ' + 1 };
    if (code >= ' ' && code <= '~')
        return &wf_glyphs[code - ' '];
    for (size_t i = ASCII_COUNT; i < wf_glyph_count; i++)
        if (wf_glyphs[i].code == code)
            return &wf_glyphs[i];
    return nullptr;
}

static void put_glyph(shape *letter, const wf_glyph *glyph, int x, int y) {
    letter->glyphs[letter->count].glyph = glyph;
    letter->glyphs[letter->count].x = x;
    letter->glyphs[letter->count++].y = y;
    for (size_t i = 0; i < glyph->point_count; i++) {
        int height = y + wf_glyph_points[glyph->first_point + i].y;
        letter->top = height > letter->top ? height : letter->top;
        letter->bottom = height < letter->bottom ? height : letter->bottom;
    }
}

static bool stands_above(uint32_t code) {
    return wf_is_accent(code) && code < FIRST_HANGING_ACCENT;
}

static shape shape_of(wf_letter letter) {
    uint32_t codes[MAX_GLYPHS] = {};
    codes[0] = ' '; /* which an accent with no letter stands on */
    memcpy(codes + wf_is_accent(letter.codes[0]), letter.codes, sizeof letter.codes);
    for (uint32_t accent; !find_glyph(codes[0]) && (accent = wf_decompose(&codes[0]));) {
        memmove(codes + 2, codes + 1, (MAX_GLYPHS - 2) * sizeof *codes);
        codes[1] = accent;
    }
    if (stands_above(codes[1])) /* it takes the place of a dot */
        codes[0] = codes[0] == 'i' ? U'ı' : codes[0] == 'j' ? U'ȷ' : codes[0];
    const wf_glyph *base = find_glyph(codes[0]);
    if (!base)
        return (shape){.width = codes[0] < FIRST_IDEOGRAPHIC ? FOREIGN_WIDTH : IDEOGRAPH_WIDTH,
                       .top = FOREIGN_TOP,
                       .bottom = FOREIGN_BOTTOM,
                       .missing = codes[0]};
    shape result = {.width = base->width, .top = WF_GLYPH_SMALL};
    put_glyph(&result, base, 0, 0);
    for (size_t i = 1; i < MAX_GLYPHS && codes[i]; i++) {
        const wf_glyph *accent = find_glyph(codes[i]);
        if (accent)
            put_glyph(&result, accent, base->width / 2, stands_above(codes[i]) ? result.top : 0);
        else
            result.missing = codes[i];
    }
    return result;
}

double wf_letter_width(wf_letter letter) {
    return shape_of(letter).width * NARROWING / WF_GLYPH_CAPITAL;
}

/* Where a point that is given in glyph steps from the label's start is on the canvas. */
static wf_vec3 on_canvas(const wf_label *label, double x, double y) {
    double along = x * NARROWING / WF_GLYPH_CAPITAL * label->height;
    double up = y / WF_GLYPH_CAPITAL * label->height;
    return label->turned ? (wf_vec3){label->start.x - up, label->start.y - along, 0}
                         : (wf_vec3){label->start.x + along, label->start.y - up, 0};
}

wf_box wf_label_box(const wf_label *label) {
    double width = 0, top = WF_GLYPH_CAPITAL, bottom = 0;
    wf_letter letter;
    for (wf_text rest = label->text; wf_next_letter(&rest, &letter);) {
        shape each = shape_of(letter);
        width += each.width;
        top = wf_max(top, each.top);
        bottom = wf_min(bottom, each.bottom);
    }
    wf_vec3 corner = on_canvas(label, 0, bottom);
    return wf_box_with((wf_box){corner, corner}, on_canvas(label, width, top));
}

double wf_text_width(wf_text text, double height) {
    return wf_label_box(&(wf_label){text, .height = height}).high.x;
}

wf_label wf_label_around(wf_text text, wf_vec2 middle, double height, bool turned) {
    wf_label label = {text, .height = height, .turned = turned};
    wf_vec3 offset = wf_box_middle(wf_label_box(&label));
    label.start = (wf_vec2){middle.x - offset.x, middle.y - offset.y};
    return label;
}

bool wf_sheet_add_label(wf_context *context, wf_sheet *sheet, wf_line_kind kind, wf_label label) {
    if (label.text.size == 0)
        return true;
    wf_layer *layer = wf_sheet_layer(context, sheet, kind, 0);
    char *copy = WF_NEW(context, char, label.text.size);
    if (!layer || !copy)
        return false;
    label.text.data = memcpy(copy, label.text.data, label.text.size);
    return WF_PUSH(context, &layer->labels, label) && wf_poll(context, label.text.size);
}

bool wf_check_lettering(wf_context *context, wf_text text, const char *type) {
    wf_letter letter;
    for (wf_text rest = text; wf_next_letter(&rest, &letter);) {
        uint32_t missing = shape_of(letter).missing;
        if (!missing)
            continue;
        char bytes[WF_LETTER_BYTES];
        wf_text character = {bytes, (size_t)(wf_print_letter(bytes, letter) - bytes)};
        return wf_fail_option(context, "",
                              "%s cannot show '%s' (U+%04X) in '%s'; SVG in px shows any text",
                              type, wf_excerpt(character).text, missing, wf_excerpt(text).text);
    }
    return wf_poll(context, text.size);
}

static bool add_shape(wf_context *context, const wf_label *label, const shape *letter, double left,
                      wf_paths *paths) {
    for (size_t i = 0; i < letter->count; i++) {
        const wf_glyph *glyph = letter->glyphs[i].glyph;
        const wf_glyph_point *point = &wf_glyph_points[glyph->first_point];
        for (const wf_glyph_point *end = point + glyph->point_count; point < end; point++) {
            wf_vec3 at = on_canvas(label, left + letter->glyphs[i].x + point->x,
                                   letter->glyphs[i].y + point->y);
            if (!(point->starts_stroke ? wf_move_to : wf_line_to)(context, paths, at.x, at.y))
                return false;
        }
    }
    return wf_poll(context, 8);
}

bool wf_label_strokes(wf_context *context, const wf_label *label, wf_paths *paths) {
    double left = 0;
    wf_letter letter;
    for (wf_text rest = label->text; wf_next_letter(&rest, &letter);) {
        shape each = shape_of(letter);
        if (!add_shape(context, label, &each, left, paths))
            return false;
        left += each.width;
    }
    return true;
}
