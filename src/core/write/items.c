#include "core/write/items.h"

#include "core/base/vector.h"

typedef struct {
    const wf_items *items;
    char *start;
    size_t stride; /* between the places of two slices */
    size_t *sizes;
} layout;

static bool print_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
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
        return NULL;
    for (size_t i = 0; i < slices; i++) {
        memmove(out, text.start + i * text.stride, text.sizes[i]);
        out += text.sizes[i];
        if (!wf_poll(context, WF_SLICE_ITEMS / 8))
            return NULL;
    }
    return out;
}

void wf_finish_text(wf_context *context, wf_buffer *out, const char *end) {
    out->count = out->capacity = (size_t)(end - out->items);
    wf_shrink(context, out->items, out->count);
}

size_t wf_step_size(const wf_path_printer *printer, const wf_drawing *drawing) {
    return printer->syntax->joint_sizes[1] + wf_fixed_size(drawing->width, printer->decimals) + 1 +
           wf_fixed_size(drawing->height, printer->decimals);
}

static inline char *print_pair(char *out, wf_vec3 point, char comma, int decimals) {
    out = wf_print_fixed(out, point.x, decimals);
    *out++ = comma;
    return wf_print_fixed(out, point.y, decimals);
}

char *wf_print_point(char *out, const wf_path_printer *printer, size_t step) {
    return print_pair(out, wf_path_point(printer->paths, step), printer->syntax->comma,
                      printer->decimals);
}

char *wf_print_steps(char *out, const wf_path_printer *printer, size_t begin, size_t end) {
    /* Copies, which the compiler knows that writing through `out` cannot change. */
    const wf_path_syntax syntax = *printer->syntax;
    const wf_paths paths = *printer->paths;
    const int decimals = printer->decimals;
    for (size_t step = begin; step < end; step++) {
        bool starts = paths.steps.items[step] & WF_PATH_START;
        memcpy(out, syntax.joints[starts], sizeof syntax.joints[0]);
        out = print_pair(out + syntax.joint_sizes[starts], wf_path_point(&paths, step),
                         syntax.comma, decimals);
    }
    return out;
}
