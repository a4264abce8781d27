/* The sheet as DXF entities in model space: in mm, with y up from its bottom left corner. */
#include "core/base/flat.h"
#include "core/sheet/font.h"
#include "core/write/arcs.h"
#include "core/write/dxf_file.h"
#include "core/write/write.h"

enum { BULGE_DECIMALS = 10, HEIGHT_DECIMALS = 6, LONGEST_TEXT = 255 };

typedef struct {
    const wf_sheet *sheet;
    wf_buffer *out;
    size_t handle;
    wf_arc_finder arcs;
} document;

static bool start_entity(wf_context *context, document *dxf, const char *type, const char *layer) {
    return wf_add_format(context, dxf->out,
                         "0\n%s\n5\n%zX\n330\n" WF_DXF_MODEL_SPACE "\n100\nAcDbEntity\n8\n%s\n",
                         type, dxf->handle++, layer);
}

/* With the group codes 1n and 2n. */
static bool add_point(wf_context *context, document *dxf, char n, wf_vec2 point) {
    char *at = wf_room_for(context, dxf->out, 2 * (size_t)WF_PRINT_ROOM);
    if (!at)
        return false;
    int decimals = dxf->sheet->precision;
    at = wf_print_fixed(wf_print_bytes(at, (char[]){'1', n, '\n'}, 3), point.x, decimals);
    at = wf_print_bytes(at, (char[]){'\n', '2', n, '\n'}, 4);
    at = wf_print_fixed(at, dxf->sheet->height - point.y, decimals);
    return wf_keep_up_to(dxf->out, WF_PRINT_LITERAL(at, "\n")) && wf_poll(context, 1);
}

static bool add_number(wf_context *context, document *dxf, int code, double value, int decimals) {
    return wf_add_format(context, dxf->out, "%d\n%s\n", code, wf_numeral_of(value, decimals).text);
}

static bool add_polyline(wf_context *context, document *dxf, const char *layer,
                         const wf_contour *contour) {
    enum { CLOSED = 1, DASHES_RUN_ROUND_CORNERS = 128 };
    if (!start_entity(context, dxf, "LWPOLYLINE", layer) ||
        !wf_add_format(context, dxf->out, "100\nAcDbPolyline\n90\n%zu\n70\n%d\n",
                       contour->corners.count,
                       DASHES_RUN_ROUND_CORNERS | (contour->closed ? CLOSED : 0)))
        return false;
    for (size_t i = 0; i < contour->corners.count; i++) {
        wf_corner corner = contour->corners.items[i];
        /* Turning y up turns each arc the other way. */
        if (!add_point(context, dxf, '0', corner.point) ||
            (corner.bulge != 0 && !add_number(context, dxf, 42, -corner.bulge, BULGE_DECIMALS)))
            return false;
    }
    return true;
}

static bool add_contour(wf_context *context, document *dxf, const char *layer,
                        const wf_contour *contour) {
    const wf_corner *corners = contour->corners.items;
    if (contour->circle)
        return start_entity(context, dxf, "CIRCLE", layer) &&
               wf_add_string(context, dxf->out, "100\nAcDbCircle\n") &&
               add_point(context, dxf, '0', contour->circle->center) &&
               add_number(context, dxf, 40, contour->circle->radius, dxf->sheet->precision);
    if (contour->corners.count > 2 || contour->closed || corners[0].bulge != 0)
        return add_polyline(context, dxf, layer, contour);
    return start_entity(context, dxf, "LINE", layer) &&
           wf_add_string(context, dxf->out, "100\nAcDbLine\n") &&
           add_point(context, dxf, '0', corners[0].point) &&
           add_point(context, dxf, '1', corners[1].point);
}

/* CAD programs read %%, \U+ and \M+ as codes, and disagree on how to escape them. So the text is
 * cut in two there. */
static bool would_start_code(char last, wf_text rest) {
    return last == '%' ? wf_text_skip(&rest, "%")
                       : last == '\\' && (wf_text_skip(&rest, "u+") || wf_text_skip(&rest, "m+"));
}

/* As much of the label as one TEXT holds, which is taken off it. The text is fitted between two
 * points, so that any font fills the width that the layout allowed for. */
static bool add_text(wf_context *context, document *dxf, const char *layer, wf_label *label) {
    enum { FITTED = 5 };
    char text[LONGEST_TEXT], *end = text;
    double width = 0;
    for (wf_letter letter; wf_next_letter(&label->text, &letter);) {
        width += wf_letter_width(letter) * label->height;
        if (letter.codes[0] == '^') { /* alone, it would stand for a control character */
            *end++ = '^';
            letter.codes[0] = ' ';
        }
        end = wf_print_letter(end, letter);
        if (end + 1 + WF_LETTER_BYTES > text + LONGEST_TEXT ||
            would_start_code(end[-1], label->text))
            break;
    }
    wf_vec2 start = label->start;
    label->start =
        label->turned ? (wf_vec2){start.x, start.y - width} : (wf_vec2){start.x + width, start.y};
    return width == 0 ||
           (start_entity(context, dxf, "TEXT", layer) &&
            wf_add_string(context, dxf->out, "100\nAcDbText\n") &&
            add_point(context, dxf, '0', start) &&
            add_number(context, dxf, 40, label->height, HEIGHT_DECIMALS) &&
            wf_add_format(context, dxf->out, "1\n%.*s\n50\n%d\n7\n" WF_DXF_TEXT_STYLE "\n72\n%d\n",
                          (int)(end - text), text, label->turned ? 90 : 0, FITTED) &&
            add_point(context, dxf, '1', label->start) &&
            wf_add_string(context, dxf->out, "100\nAcDbText\n"));
}

static bool add_layer(wf_context *context, document *dxf, const wf_layer *layer) {
    const char *name = wf_line_kind_name(layer->kind);
    for (size_t first = 0, end; first < layer->paths.steps.count; first = end) {
        end = wf_path_end(&layer->paths, first);
        const wf_contour *contour = wf_find_arcs(context, &dxf->arcs, &layer->paths, first, end);
        if (!contour || !add_contour(context, dxf, name, contour))
            return false;
    }
    for (size_t i = 0; i < layer->labels.count; i++) {
        wf_label rest = layer->labels.items[i];
        if (!wf_check_lettering(context, rest.text, "DXF"))
            return false;
        while (rest.text.size > 0)
            if (!add_text(context, dxf, name, &rest))
                return false;
    }
    return true;
}

/* A solid HATCH, bounded by closed polylines. */
static bool add_region(wf_context *context, document *dxf, const wf_region *region) {
    const wf_paths *loops = &region->loops;
    size_t count = 0;
    for (size_t step = 0; step < loops->steps.count; step++)
        count += wf_starts_path(loops, step);
    if (!start_entity(context, dxf, "HATCH", WF_DXF_FILL_LAYER) ||
        !wf_dxf_add_colour(context, region->colour, dxf->out) ||
        !wf_add_format(context, dxf->out,
                       "100\nAcDbHatch\n10\n0\n20\n0\n30\n0\n210\n0\n220\n0\n230\n1\n"
                       "2\nSOLID\n70\n1\n71\n0\n91\n%zu\n",
                       count))
        return false;
    for (size_t first = 0, end; first < loops->steps.count; first = end) {
        end = wf_path_end(loops, first);
        if (!wf_add_format(context, dxf->out, "92\n2\n72\n0\n73\n1\n93\n%zu\n", end - first - 1))
            return false;
        for (size_t step = first + 1; step < end; step++) {
            wf_vec3 point = wf_path_point(loops, step);
            if (!add_point(context, dxf, '0', wf_xy(point)))
                return false;
        }
        if (!wf_add_string(context, dxf->out, "97\n0\n"))
            return false;
    }
    return wf_add_string(context, dxf->out, "75\n0\n76\n1\n98\n0\n");
}

/* Each entity takes up a region, a step or a byte of text at least. */
static size_t handle_limit(const wf_sheet *sheet) {
    size_t limit = WF_DXF_FIRST_FREE_HANDLE + sheet->regions.count;
    for (size_t i = 0; i < sheet->layers.count; i++) {
        const wf_layer *layer = &sheet->layers.items[i];
        limit += layer->paths.steps.count;
        for (size_t label = 0; label < layer->labels.count; label++)
            limit += layer->labels.items[label].text.size;
    }
    return limit;
}

bool wf_write_dxf(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    document dxf = {sheet, out, .handle = WF_DXF_FIRST_FREE_HANDLE};
    if (!wf_arc_finder_init(context, sheet, &dxf.arcs) ||
        !wf_dxf_start(context, sheet, handle_limit(sheet), out))
        return false;
    for (size_t i = 0; i < sheet->regions.count; i++)
        if (wf_region_shows(&sheet->regions.items[i]) &&
            !add_region(context, &dxf, &sheet->regions.items[i]))
            return false;
    for (size_t i = 0; i < sheet->layers.count; i++)
        if (!add_layer(context, &dxf, &sheet->layers.items[i]))
            return false;
    return wf_dxf_finish(context, out);
}
