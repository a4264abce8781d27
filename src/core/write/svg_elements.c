#include "core/write/svg_elements.h"

#include "core/sheet/font.h"
#include "core/write/crop.h"

const wf_path_syntax wf_svg_path_data = {{"L", "M"}, {1, 1}, ' '};

/* libxml2 refuses very long attributes, so each slice but the first begins a new element: between
 * two paths if it can, else within one. An element then spans at most two slices, 750 kB. */
static char *print_path_slice(char *out, const void *source, wf_slice slice) {
    const wf_path_printer *printer = source;
    const wf_paths *paths = printer->paths;
    if (slice.index == 0 || slice.end - slice.begin == 1)
        return wf_print_steps(out, printer, slice.begin, slice.end);
    size_t cut = slice.begin;
    while (cut < slice.end && !wf_starts_path(paths, cut))
        cut++;
    bool within_path = cut == slice.end;
    if (within_path)
        cut = slice.begin + 1; /* both elements then have a line of it to draw */
    out = wf_print_steps(out, printer, slice.begin, cut);
    out = WF_PRINT_LITERAL(out, "\"/>\n<path d=\"");
    if (within_path)
        out = wf_print_point(WF_PRINT_LITERAL(out, "M"), printer, cut - 1);
    return wf_print_steps(out, printer, cut, slice.end);
}

static char *print_whole_slice(char *out, const void *source, wf_slice slice) {
    return wf_print_steps(out, source, slice.begin, slice.end);
}

bool wf_svg_add_path_data(wf_context *context, const wf_sheet *sheet, const wf_paths *paths,
                          bool one_element, wf_buffer *out) {
    wf_path_printer printer;
    if (!wf_path_printer_init(context, &printer, sheet, paths, &wf_svg_path_data))
        return false;
    wf_items steps = {one_element ? print_whole_slice : print_path_slice, &printer,
                      paths->steps.count, printer.step_size};
    char *at = wf_room_for(context, out, wf_items_bound(&steps));
    return at && wf_keep_up_to(out, wf_print_items(context, at, &steps));
}

char *wf_svg_print_paint(char *out, const char *property, const wf_colour *colour) {
    out = wf_print_string(WF_PRINT_LITERAL(out, " "), property);
    out = wf_print_string(WF_PRINT_LITERAL(out, "=\""), colour->text);
    if (colour->alpha < 255 && strcmp(colour->text, "none") != 0) {
        out = wf_print_string(WF_PRINT_LITERAL(out, "\" "), property);
        out = wf_print_fixed(WF_PRINT_LITERAL(out, "-opacity=\""), colour->alpha / 255.0, 3);
    }
    return WF_PRINT_LITERAL(out, "\"");
}

/* What XML cannot hold at all becomes U+FFFD. Options refuse it, but a file may name a part so. */
static char *print_escaped(char *out, wf_text text, bool in_attribute) {
    while (text.size > 0) {
        size_t length = wf_xml_character_length(text);
        char c = text.data[0];
        const char *escape = !length                    ? "\uFFFD"
                             : c == '&'                 ? "&amp;"
                             : c == '<'                 ? "&lt;"
                             : c == '>'                 ? "&gt;"
                             : c == '\r'                ? "&#13;"
                             : c == '"' && in_attribute ? "&quot;"
                                                        : nullptr;
        out = escape ? wf_print_string(out, escape) : wf_print_bytes(out, text.data, length);
        length = wf_max_size(length, 1);
        text = (wf_text){text.data + length, text.size - length};
    }
    return out;
}

char *wf_svg_print_title(char *out, wf_text title) {
    out = print_escaped(WF_PRINT_LITERAL(out, "<title>"), title, false);
    return WF_PRINT_LITERAL(out, "</title>");
}

static char *room_for_label(wf_context *context, const wf_label *label, wf_buffer *out) {
    return wf_room_for(context, out, WF_SVG_TAG_SIZE + label->text.size * WF_SVG_LONGEST_ESCAPE);
}

/* textLength makes any font fill the width that the layout allowed for. */
static char *print_text(char *out, const wf_label *label, int decimals) {
    const double capital_height = 0.72; /* of Helvetica and Arial, in ems */
    out = wf_print_fixed(WF_PRINT_LITERAL(out, "<text x=\""), label->start.x, decimals);
    out = wf_print_fixed(WF_PRINT_LITERAL(out, "\" y=\""), label->start.y, decimals);
    if (label->turned) {
        out = WF_PRINT_LITERAL(out, "\" transform=\"rotate(-90 ");
        out = WF_PRINT_LITERAL(wf_print_fixed(out, label->start.x, decimals), " ");
        out = WF_PRINT_LITERAL(wf_print_fixed(out, label->start.y, decimals), ")");
    }
    out = wf_print_side(WF_PRINT_LITERAL(out, "\" font-size=\""), label->height / capital_height,
                        decimals);
    out = wf_print_side(WF_PRINT_LITERAL(out, "\" textLength=\""),
                        wf_text_width(label->text, label->height), decimals);
    out = WF_PRINT_LITERAL(out, "\" lengthAdjust=\"spacingAndGlyphs\" xml:space=\"preserve\">");
    return WF_PRINT_LITERAL(print_escaped(out, label->text, false), "</text>\n");
}

static bool add_texts(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                      wf_buffer *out) {
    char *at = wf_room_for(context, out, WF_SVG_TAG_SIZE);
    if (!at)
        return false;
    at = WF_PRINT_LITERAL(at, "<g font-family=\"Helvetica,Arial,sans-serif\" stroke=\"none\"");
    wf_keep_up_to(out, WF_PRINT_LITERAL(wf_svg_print_paint(at, "fill", &sheet->ink), ">\n"));
    for (size_t i = 0; i < layer->labels.count; i++) {
        const wf_label *label = &layer->labels.items[i];
        if (!(at = room_for_label(context, label, out)) || !wf_poll(context, label->text.size))
            return false;
        wf_keep_up_to(out, print_text(at, label, sheet->precision));
    }
    return wf_add_string(context, out, "</g>\n");
}

/* The text stays beside its strokes, for a search and for a screen reader. */
static bool add_lettering(wf_context *context, const wf_sheet *sheet, const wf_label *label,
                          wf_buffer *out) {
    size_t mark = wf_memory_mark(context);
    wf_paths strokes = {};
    char *at;
    if (!wf_check_lettering(context, label->text, "SVG in mm") ||
        !wf_label_strokes(context, label, &strokes) || !wf_crop_paths(context, sheet, &strokes) ||
        !wf_paths_order(context, &strokes))
        return false;
    if (strokes.steps.count > 0) {
        if (!(at = room_for_label(context, label, out)))
            return false;
        at = print_escaped(WF_PRINT_LITERAL(at, "<path aria-label=\""), label->text, true);
        wf_keep_up_to(out, WF_PRINT_LITERAL(at, "\" d=\""));
        if (!wf_svg_add_path_data(context, sheet, &strokes, true, out) ||
            !(at = room_for_label(context, label, out)))
            return false;
        at = wf_svg_print_title(WF_PRINT_LITERAL(at, "\">"), label->text);
        wf_keep_up_to(out, WF_PRINT_LITERAL(at, "</path>\n"));
    }
    wf_free_since(context, mark, out->items);
    return true;
}

/* The labels' boxes are put in order for the pen, each as its diagonal. */
static bool add_letterings(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                           wf_buffer *out) {
    wf_paths tour = {};
    for (size_t i = 0; i < layer->labels.count; i++) {
        wf_box box = wf_label_box(&layer->labels.items[i]);
        if (!wf_move_to(context, &tour, box.low.x, box.low.y) ||
            !wf_line_to(context, &tour, box.high.x, box.high.y) || !wf_poll(context, 4))
            return false;
    }
    if (!wf_paths_order(context, &tour))
        return false;
    for (size_t step = 1; step < tour.steps.count; step += 2)
        if (!add_lettering(context, sheet, &layer->labels.items[tour.steps.items[step] / 2], out))
            return false;
    return true;
}

bool wf_svg_add_labels(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                       wf_buffer *out) {
    return (sheet->in_mm ? add_letterings : add_texts)(context, sheet, layer, out);
}
