#include "core/write/items.h"

#include "core/base/vector.h"

typedef struct {
    const wf_items *items;
    char *start;
    size_t stride; /* between the places of two slices */
    size_t *sizes;
} layout;

static bool print_slice(wf_context *, void *shared, wf_slice slice) {
    const layout *text = shared;
    char *place = text->start + slice.index * text->stride;
    text->sizes[slice.index] =
        (size_t)(text->items->print(place, text->items->source, slice) - place);
    return true;
}

char *wf_print_items(wf_context *context, char *out, const wf_items *items) {
    size_t slices = wf_slice_count(items->count, WF_SLICE_ITEMS);
    if (slices <= 1)
        return slices ? items->print(out, items->source, (wf_slice){0, 0, items->count}) : out;
    layout text = {items, out, WF_SLICE_ITEMS * items->item_size + WF_SLICE_EXTRA,
                   WF_NEW(context, size_t, slices)};
    if (!text.sizes || !wf_parallel(context, items->count, WF_SLICE_ITEMS, print_slice, &text))
        return nullptr;
    for (size_t i = 0; i < slices; i++) {
        memmove(out, text.start + i * text.stride, text.sizes[i]);
        out += text.sizes[i];
        if (!wf_poll(context, WF_SLICE_ITEMS / 8))
            return nullptr;
    }
    return out;
}

WF_INLINE char *print_pair(char *out, wf_vec3 point, char comma, int decimals) {
    out = wf_print_fixed(out, point.x, decimals);
    *out++ = comma;
    return wf_print_fixed(out, point.y, decimals);
}

/* Spellings are copied whole, in one or two moves. */
enum { SHORT_SPELLING = 16, LONG_SPELLING = 32, SPELLING_GAP = 64 };

/* Printing a spelling scribbles on the next, so there is a gap after each slice's. */
static size_t spelling_place(size_t point, size_t spelling_size) {
    return point * spelling_size + point / WF_SLICE_ITEMS * SPELLING_GAP;
}

typedef struct {
    const wf_path_printer *printer;
    const wf_sheet *sheet;
} spelling_job;

static bool spelling_slice(wf_context *, void *shared, wf_slice slice) {
    const wf_path_printer printer = *((const spelling_job *)shared)->printer;
    const wf_sheet *sheet = ((const spelling_job *)shared)->sheet;
    const double width = sheet->width, height = sheet->height;
    const wf_vec3 *points = printer.paths->points;
    const char comma = printer.syntax->comma;
    char *spelling = printer.spellings + spelling_place(slice.begin, printer.spelling_size);
    for (size_t i = slice.begin; i < slice.end; i++, spelling += printer.spelling_size) {
        /* A point that no step uses may be anywhere. */
        wf_vec3 point = {wf_clamp(points[i].x, 0, width), wf_clamp(points[i].y, 0, height), 0};
        spelling[printer.spelling_size - 1] =
            (char)(print_pair(spelling, point, comma, printer.decimals) - spelling);
    }
    return true;
}

bool wf_path_printer_init(wf_context *context, wf_path_printer *printer, const wf_sheet *sheet,
                          const wf_paths *paths, const wf_path_syntax *syntax) {
    int decimals = sheet->precision;
    size_t pair_size = wf_step_size(sheet, syntax) - syntax->joint_sizes[1];
    *printer =
        (wf_path_printer){paths,    syntax,
                          decimals, syntax->joint_sizes[1] + pair_size,
                          nullptr,  pair_size < SHORT_SPELLING ? SHORT_SPELLING : LONG_SPELLING};
    if (paths->steps.count <= 2 * paths->point_count || pair_size >= LONG_SPELLING)
        return true;
    printer->spellings = WF_NEW(
        context, char, spelling_place(paths->point_count, printer->spelling_size) + SPELLING_GAP);
    return printer->spellings && wf_parallel(context, paths->point_count, WF_SLICE_ITEMS,
                                             spelling_slice, &(spelling_job){printer, sheet});
}

char *wf_print_point(char *out, const wf_path_printer *printer, size_t step) {
    return print_pair(out, wf_path_point(printer->paths, step), printer->syntax->comma,
                      printer->decimals);
}

/* `spelling_size` is a constant, and 0 if there are no spellings. */
WF_INLINE char *print_steps(char *out, const wf_path_printer *printer, size_t begin, size_t end,
                            size_t spelling_size) {
    /* Copies, which the compiler knows that writing through `out` cannot change. */
    const wf_path_syntax syntax = *printer->syntax;
    const wf_paths paths = *printer->paths;
    const char *spellings = printer->spellings;
    const int decimals = printer->decimals;
    for (size_t step = begin; step < end; step++) {
        bool starts = paths.steps.items[step] & WF_PATH_START;
        size_t point = paths.steps.items[step] & ~WF_PATH_START;
        memcpy(out, syntax.joints[starts], sizeof syntax.joints[0]);
        out += syntax.joint_sizes[starts];
        if (spelling_size) {
            const char *spelling = spellings + spelling_place(point, spelling_size);
            memcpy(out, spelling, spelling_size);
            out += spelling[spelling_size - 1];
        } else {
            out = print_pair(out, paths.points[point], syntax.comma, decimals);
        }
    }
    return out;
}

char *wf_print_steps(char *out, const wf_path_printer *printer, size_t begin, size_t end) {
    if (!printer->spellings)
        return print_steps(out, printer, begin, end, 0);
    return printer->spelling_size == SHORT_SPELLING
               ? print_steps(out, printer, begin, end, SHORT_SPELLING)
               : print_steps(out, printer, begin, end, LONG_SPELLING);
}
