/* Plain SVG 1.1. With unit=mm it is for pen plotters too: true size, a layer for each pen, and
 * dashes that are strokes of their own. */
#include "core/base/vector.h"
#include "core/write/svg_elements.h"
#include "core/write/write.h"

/* What a kind's layer is named after. AxiDraw plots those that start with one number together. */
static const uint8_t pens[WF_LINE_KIND_COUNT] = {
    [WF_LINE_EDGE] = 1,        [WF_LINE_HIDDEN] = 2, [WF_LINE_OUTLINE] = 3,
    [WF_LINE_TANGENT] = 4,     [WF_LINE_SLICE] = 5,  [WF_LINE_HATCH] = 6,
    [WF_LINE_TRAIL] = 7,       [WF_LINE_CENTER] = 8, [WF_LINE_DIMENSION] = 9,
    [WF_LINE_ANNOTATION] = 10, [WF_LINE_FRAME] = 11,
};

enum { STYLE_DECIMALS = 7 };

#define LAYER_LABEL " inkscape:groupmode=\"layer\" inkscape:label=\""

/* The head has each side of the canvas three times, so they are printed once and copied. */
typedef struct {
    char text[WF_PRINT_ROOM];
    size_t size;
} side;

static inline char *copy_side(char *out, const side *printed) {
    return (char *)memcpy(out, printed->text, sizeof printed->text) + printed->size;
}

static inline char *print_size(char *out, const side sides[2], const char *unit) {
    out = wf_print_string(copy_side(WF_PRINT_LITERAL(out, " width=\""), &sides[0]), unit);
    out = wf_print_string(copy_side(WF_PRINT_LITERAL(out, "\" height=\""), &sides[1]), unit);
    return WF_PRINT_LITERAL(out, "\"");
}

static char *print_head(char *out, const wf_sheet *sheet) {
    bool mm = sheet->in_mm;
    out = WF_PRINT_LITERAL(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    if (mm)
        out = WF_PRINT_LITERAL(out,
                               " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");
    side sides[2];
    for (int i = 0; i < 2; i++) {
        char *text = sides[i].text;
        sides[i].size =
            (size_t)(wf_print_side(text, i ? sheet->height : sheet->width, sheet->precision) -
                     text);
    }
    out = print_size(out, sides, mm ? "mm" : "");
    out = copy_side(WF_PRINT_LITERAL(out, " viewBox=\"0 0 "), &sides[0]);
    out = copy_side(WF_PRINT_LITERAL(out, " "), &sides[1]);
    out = WF_PRINT_LITERAL(out, "\">\n");
    if (sheet->title.size > 0)
        out = WF_PRINT_LITERAL(wf_svg_print_title(out, sheet->title), "\n");
    if (sheet->background.alpha > 0) {
        out = print_size(WF_PRINT_LITERAL(out, "<rect"), sides, "");
        out = WF_PRINT_LITERAL(wf_svg_print_paint(out, "fill", &sheet->background), "/>\n");
    }
    return out;
}

/* A pixel, but no more than the lines cover. */
static double rim_width(const wf_sheet *sheet) {
    double pixel = sheet->in_mm ? 1 / WF_PIXELS_PER_MM : 1,
           line = sheet->styles[WF_LINE_EDGE].width;
    return sheet->ink.alpha && line > 0 ? wf_min(pixel, line) : pixel;
}

static bool add_regions(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    char *at = wf_room_for(context, out, WF_SVG_TAG_SIZE);
    if (!at)
        return false;
    at = WF_PRINT_LITERAL(at, "<g class=\"fill\"");
    if (sheet->in_mm) /* AxiDraw passes over a layer whose name starts with % */
        at = WF_PRINT_LITERAL(at, LAYER_LABEL "%fill\"");
    at = wf_print_fixed(WF_PRINT_LITERAL(at, " stroke-width=\""), rim_width(sheet), STYLE_DECIMALS);
    wf_keep_up_to(out, WF_PRINT_LITERAL(at, "\" stroke-linejoin=\"round\">\n"));
    for (size_t i = 0; i < sheet->regions.count; i++) {
        const wf_region *region = &sheet->regions.items[i];
        if (!wf_region_shows(region))
            continue;
        if (!(at = wf_room_for(context, out, WF_SVG_TAG_SIZE)))
            return false;
        at = wf_svg_print_paint(WF_PRINT_LITERAL(at, "<path"), "fill", &region->colour);
        if (wf_region_needs_rim(sheet, region))
            at = wf_svg_print_paint(at, "stroke", &region->colour);
        wf_keep_up_to(out, WF_PRINT_LITERAL(at, " d=\""));
        if (!wf_svg_add_path_data(context, sheet, &region->loops, true, out) ||
            !wf_add_string(context, out, "\"/>\n"))
            return false;
    }
    return wf_add_string(context, out, "</g>\n");
}

/* A group inside another inherits its ink, so that one CSS rule restyles both. */
typedef struct {
    const char *name;
    wf_line_kind kind;
    wf_style style;
    bool is_layer, is_nested, holds_groups;
} group;

/* Groups of translucent ink would darken where they meet, unless they fade as one. */
static char *print_ink(char *out, const wf_colour *ink, bool holds_groups) {
    if (!holds_groups || ink->alpha == 255)
        return wf_svg_print_paint(out, "stroke", ink);
    out = wf_print_string(WF_PRINT_LITERAL(out, " stroke=\""), ink->text);
    out = wf_print_fixed(WF_PRINT_LITERAL(out, "\" opacity=\""), ink->alpha / 255.0, 3);
    return WF_PRINT_LITERAL(out, "\"");
}

static bool open_group(wf_context *context, const wf_sheet *sheet, const group *tag,
                       wf_buffer *out) {
    char *at = wf_room_for(context, out, WF_SVG_TAG_SIZE);
    if (!at)
        return false;
    at = WF_PRINT_LITERAL(wf_print_string(WF_PRINT_LITERAL(at, "<g class=\""), tag->name), "\"");
    if (tag->is_layer) {
        at = wf_print_integer(WF_PRINT_LITERAL(at, LAYER_LABEL), pens[tag->kind]);
        at = WF_PRINT_LITERAL(wf_print_string(WF_PRINT_LITERAL(at, " "), tag->name), "\"");
    }
    if (!tag->is_nested)
        at = print_ink(WF_PRINT_LITERAL(at, " fill=\"none\""), &sheet->ink, tag->holds_groups);
    at = wf_print_fixed(WF_PRINT_LITERAL(at, " stroke-width=\""), tag->style.width, STYLE_DECIMALS);
    if (tag->style.dashes.dash > 0) {
        at = WF_PRINT_LITERAL(at, "\" stroke-dasharray=\"");
        at = wf_print_fixed(at, tag->style.dashes.dash, STYLE_DECIMALS);
        at = wf_print_fixed(WF_PRINT_LITERAL(at, " "), tag->style.dashes.gap, STYLE_DECIMALS);
    }
    if (!tag->is_nested)
        at = WF_PRINT_LITERAL(at, "\" stroke-linecap=\"round\" stroke-linejoin=\"round");
    return wf_keep_up_to(out, WF_PRINT_LITERAL(at, "\">\n"));
}

static bool add_content(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                        wf_buffer *out) {
    if (layer->paths.steps.count > 0 &&
        !(wf_add_string(context, out, "<path d=\"") &&
          wf_svg_add_path_data(context, sheet, &layer->paths, false, out) &&
          wf_add_string(context, out, "\"/>\n")))
        return false;
    return !layer->labels.count || wf_svg_add_labels(context, sheet, layer, out);
}

static bool add_group(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                      wf_buffer *out) {
    group tag = {wf_line_kind_name(layer->kind), layer->kind, layer->style, sheet->in_mm,
                 .is_nested = wf_is_model_line(layer->kind)};
    return open_group(context, sheet, &tag, out) && add_content(context, sheet, layer, out) &&
           wf_add_string(context, out, "</g>\n");
}

/* AxiDraw ignores a layer inside a layer, but finds one inside a plain group. */
static bool add_visible(wf_context *context, const wf_sheet *sheet, size_t count, wf_buffer *out) {
    const wf_layer *layers = sheet->layers.items;
    group tag = {"visible", WF_LINE_EDGE, .style = sheet->styles[WF_LINE_EDGE]};
    for (size_t i = 0; i < count; i++)
        tag.holds_groups |= layers[i].kind != WF_LINE_EDGE && !wf_layer_is_empty(&layers[i]);
    tag.is_layer = sheet->in_mm && !tag.holds_groups;
    if (!open_group(context, sheet, &tag, out))
        return false;
    for (size_t i = 0; i < count; i++) {
        const wf_layer *layer = &layers[i];
        bool bare = layer->kind == WF_LINE_EDGE && (tag.is_layer || !sheet->in_mm);
        if (!wf_layer_is_empty(layer) && !(bare ? add_content(context, sheet, layer, out)
                                                : add_group(context, sheet, layer, out)))
            return false;
    }
    return wf_add_string(context, out, "</g>\n");
}

static bool add_drawing(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    const wf_layer *layers = sheet->layers.items;
    size_t visible = 0, count = sheet->layers.count;
    while (visible < count && wf_is_model_line(layers[visible].kind))
        visible++;
    bool has_hidden = visible < count && layers[visible].kind == WF_LINE_HIDDEN;
    if ((sheet->regions.count > 0 && !add_regions(context, sheet, out)) ||
        (has_hidden && !add_group(context, sheet, &layers[visible], out)) ||
        !add_visible(context, sheet, visible, out))
        return false;
    for (size_t i = visible + has_hidden; i < count; i++)
        if (!wf_layer_is_empty(&layers[i]) && !add_group(context, sheet, &layers[i], out))
            return false;
    return true;
}

/* SMIL runs inside an <img>, and a viewer without it shows the first frame alone. */
static bool open_frame(wf_context *context, const wf_animation *animation, wf_buffer *out) {
    char *at = wf_room_for(context, out, WF_SVG_TAG_SIZE);
    if (!at)
        return false;
    double frame = (double)animation->frame, count = (double)animation->frame_count;
    at = WF_PRINT_LITERAL(at, "<g class=\"spin\"");
    if (animation->frame > 0)
        at = WF_PRINT_LITERAL(at, " display=\"none\"");
    at = WF_PRINT_LITERAL(at, ">\n<animate attributeName=\"display\" calcMode=\"discrete\" ");
    if (animation->frame > 0)
        at = wf_print_fixed(WF_PRINT_LITERAL(at, "values=\"none;inline;none\" keyTimes=\"0;"),
                            frame / count, STYLE_DECIMALS);
    else
        at = WF_PRINT_LITERAL(at, "values=\"inline;none\" keyTimes=\"0");
    at = wf_print_fixed(WF_PRINT_LITERAL(at, ";"), (frame + 1) / count, STYLE_DECIMALS);
    at = wf_print_fixed(WF_PRINT_LITERAL(at, "\" dur=\""), animation->period, STYLE_DECIMALS);
    return wf_keep_up_to(out, WF_PRINT_LITERAL(at, "s\" repeatCount=\"indefinite\"/>\n"));
}

/* Room for all the lines is taken at once, so that a long document is not copied as it grows. */
static size_t likely_size(const wf_sheet *sheet) {
    size_t size = 3 * (size_t)WF_SVG_TAG_SIZE + sheet->title.size * WF_SVG_LONGEST_ESCAPE;
    wf_items steps = {.item_size = wf_step_size(sheet, &wf_svg_path_data)};
    for (size_t i = 0; i < sheet->layers.count; i++) {
        steps.count = sheet->layers.items[i].paths.steps.count;
        size += wf_items_bound(&steps) + WF_SVG_TAG_SIZE / 2;
    }
    return size;
}

bool wf_write_svg(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    const wf_animation *animation = &sheet->animation;
    char *at = wf_room_for(context, out, likely_size(sheet));
    if (!at)
        return false;
    if (animation->frame == 0)
        wf_keep_up_to(out, print_head(at, sheet));
    bool moves = animation->frame_count > 0;
    if ((moves && !open_frame(context, animation, out)) || !add_drawing(context, sheet, out) ||
        (moves && !wf_add_string(context, out, "</g>\n")))
        return false;
    if (!wf_is_last_frame(sheet))
        return true;
    if (!wf_add_string(context, out, "</svg>\n"))
        return false;
    wf_finish_text(context, out, out->items + out->count);
    return true;
}
