/* Plain SVG 1.1. With unit=mm it is for pen plotters too: true size, a layer for each pen, and
 * dashes that are strokes of their own. */
#include "core/write/items.h"
#include "core/write/write.h"

/* All of a document but its title's text and its path data fits in this. */
enum { MARKUP_SIZE = 1536, LONGEST_ESCAPE = sizeof "&amp;" - 1, STYLE_DECIMALS = 7 };

static const wf_path_syntax path_data = {{"L", "M"}, {1, 1}, ' '};

static char *print_string(char *out, const char *string) {
    while (*string)
        *out++ = *string++;
    return out;
}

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

/* As in ` stroke="#f00" stroke-opacity="0.5"`. */
static char *print_paint(char *out, const char *property, const wf_colour *colour) {
    out = print_string(WF_PRINT_LITERAL(out, " "), property);
    out = print_string(WF_PRINT_LITERAL(out, "=\""), colour->text);
    if (colour->alpha < 255 && strcmp(colour->text, "none") != 0) {
        out = print_string(WF_PRINT_LITERAL(out, "\" "), property);
        out = wf_print_fixed(WF_PRINT_LITERAL(out, "-opacity=\""), colour->alpha / 255.0, 3);
    }
    return WF_PRINT_LITERAL(out, "\"");
}

/* The option's parser has refused what XML cannot hold at all. */
static char *print_title(char *out, wf_text title) {
    out = WF_PRINT_LITERAL(out, "<title>");
    for (size_t i = 0; i < title.size; i++) {
        char c = title.data[i];
        const char *escape = c == '&'    ? "&amp;"
                             : c == '<'  ? "&lt;"
                             : c == '>'  ? "&gt;"
                             : c == '\r' ? "&#13;"
                                         : NULL;
        out = escape ? print_string(out, escape) : wf_print_bytes(out, &c, 1);
    }
    return WF_PRINT_LITERAL(out, "</title>\n");
}

static char *print_size(char *out, const wf_sheet *sheet, const char *unit) {
    out = wf_print_side(WF_PRINT_LITERAL(out, " width=\""), sheet->width, sheet->precision);
    out = WF_PRINT_LITERAL(print_string(out, unit), "\" height=\"");
    out = print_string(wf_print_side(out, sheet->height, sheet->precision), unit);
    return WF_PRINT_LITERAL(out, "\"");
}

static char *print_head(char *out, const wf_sheet *sheet) {
    bool mm = sheet->in_mm;
    out = WF_PRINT_LITERAL(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    if (mm)
        out = WF_PRINT_LITERAL(out,
                               " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");
    out = print_size(out, sheet, mm ? "mm" : "");
    out = wf_print_side(WF_PRINT_LITERAL(out, " viewBox=\"0 0 "), sheet->width, sheet->precision);
    out = wf_print_side(WF_PRINT_LITERAL(out, " "), sheet->height, sheet->precision);
    out = WF_PRINT_LITERAL(out, "\">\n");
    if (sheet->title.size > 0)
        out = print_title(out, sheet->title);
    if (sheet->background.alpha > 0) {
        out = print_size(WF_PRINT_LITERAL(out, "<rect"), sheet, "");
        out = WF_PRINT_LITERAL(print_paint(out, "fill", &sheet->background), "/>\n");
    }
    return out;
}

static char *print_group_tag(char *out, const wf_sheet *sheet, const char *name, wf_style style) {
    out = print_string(WF_PRINT_LITERAL(out, "<g class=\""), name);
    if (sheet->in_mm) {
        out = WF_PRINT_LITERAL(out, "\" inkscape:groupmode=\"layer\" inkscape:label=\"");
        out = print_string(out, name);
    }
    out = print_paint(WF_PRINT_LITERAL(out, "\" fill=\"none\""), "stroke", &sheet->ink);
    out = wf_print_fixed(WF_PRINT_LITERAL(out, " stroke-width=\""), style.width, STYLE_DECIMALS);
    if (style.dashes.dash > 0) {
        out = WF_PRINT_LITERAL(out, "\" stroke-dasharray=\"");
        out = wf_print_fixed(out, style.dashes.dash, STYLE_DECIMALS);
        out = wf_print_fixed(WF_PRINT_LITERAL(out, " "), style.dashes.gap, STYLE_DECIMALS);
    }
    return WF_PRINT_LITERAL(out, "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n");
}

static char *print_group(wf_context *context, char *out, const wf_sheet *sheet, const char *name,
                         wf_style style, const wf_items *steps) {
    out = print_group_tag(out, sheet, name, style);
    if (steps->count > 0) {
        out = wf_print_items(context, WF_PRINT_LITERAL(out, "<path d=\""), steps);
        if (!out)
            return NULL;
        out = WF_PRINT_LITERAL(out, "\"/>\n");
    }
    return WF_PRINT_LITERAL(out, "</g>\n");
}

bool wf_write_svg(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    const wf_layer no_edges = {.style = sheet->styles[WF_LINE_EDGE]};
    const wf_layer *edges = wf_sheet_find(sheet, WF_LINE_EDGE);
    const wf_layer *layers[] = {wf_sheet_find(sheet, WF_LINE_HIDDEN), edges ? edges : &no_edges};
    const char *names[] = {"hidden", "visible"};
    wf_path_printer printers[2];
    wf_items steps[2];
    size_t bound = MARKUP_SIZE + sheet->title.size * LONGEST_ESCAPE;
    for (size_t i = !layers[0]; i < 2; i++) {
        if (!wf_path_printer_init(context, &printers[i], sheet, &layers[i]->paths, &path_data))
            return false;
        steps[i] = (wf_items){print_path_slice, &printers[i], layers[i]->paths.steps.count,
                              printers[i].step_size};
        bound += wf_items_bound(&steps[i]);
    }
    if (!WF_RESERVE(context, out, bound))
        return false;
    char *end = print_head(out->items, sheet);
    for (size_t i = !layers[0]; end && i < 2; i++)
        end = print_group(context, end, sheet, names[i], layers[i]->style, &steps[i]);
    if (end)
        wf_finish_text(context, out, WF_PRINT_LITERAL(end, "</svg>\n"));
    return end != NULL;
}
