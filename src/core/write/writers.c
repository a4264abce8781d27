#include "core/write/writers.h"

#include "core/base/parallel.h"
#include "core/write/crop.h"

static bool check_still(wf_context *context, const wf_sheet *sheet) {
    return sheet->animation.frame_count == 0 ||
           wf_fail_option(
               context, "spin",
               "spin cannot go with a PDF or a DXF, which do not move: ask for SVG or PNG");
}

const wf_writer wf_writers[WF_OUTPUT_COUNT] = {
    [WF_OUTPUT_SVG] = {"svg", "image/svg+xml", wf_write_svg, .is_text = true,
                       .dashes = WF_DASHES_CUT_IN_MM},
    [WF_OUTPUT_JSON] = {"json", "application/json", .is_text = true, .medium = WF_FOR_DATA},
    [WF_OUTPUT_PNG] = {"png", "image/png", wf_write_png, wf_png_check_size, WF_DASHES_CUT,
                       .is_raster = true},
    [WF_OUTPUT_PDF] = {"pdf", "application/pdf", wf_write_pdf, check_still, WF_DASHES_CUT,
                       .medium = WF_FOR_PAPER},
    [WF_OUTPUT_DXF] = {"dxf", "image/vnd.dxf", wf_write_dxf, check_still, WF_DASHES_KEPT,
                       .medium = WF_FOR_PAPER, .is_text = true, .has_arcs = true},
};

bool wf_find_writer(wf_text extension, wf_output *output) {
    for (wf_output each = 0; each < WF_OUTPUT_COUNT; each++) {
        if (wf_text_is(extension, wf_writers[each].extension)) {
            *output = each;
            return true;
        }
    }
    return false;
}

static bool ready_layer(wf_context *context, const wf_writer *writer, bool in_mm, wf_layer *layer) {
    wf_dashes *dashes = &layer->style.dashes;
    /* No pen draws a PNG or a PDF, so only their dashed paths are ordered: the end that a path
     * starts from places its dashes, which must be where the SVG has them. */
    bool plotted = writer->dashes != WF_DASHES_CUT;
    if (in_mm && (plotted || dashes->dash > 0) && !wf_paths_order(context, &layer->paths))
        return false;
    bool cuts = writer->dashes == WF_DASHES_CUT || (in_mm && writer->dashes == WF_DASHES_CUT_IN_MM);
    if (!cuts || dashes->dash == 0)
        return true;
    bool cut = wf_paths_dash(context, &layer->paths, *dashes);
    dashes->dash = 0;
    return cut;
}

static bool write_frame(wf_context *context, const wf_writer *writer, wf_sheet *sheet,
                        const struct wf_report *report, wf_buffer *out) {
    /* A view is cut to its viewport, but what is placed round views may lie anywhere. */
    size_t count = sheet->layers.count;
    bool crops = count > 0 && sheet->layers.items[count - 1].kind > WF_LINE_HIDDEN;
    for (size_t i = 0; i < count; i++) {
        wf_layer *layer = &sheet->layers.items[i];
        if ((crops && !wf_crop_paths(context, sheet, &layer->paths)) ||
            !ready_layer(context, writer, sheet->in_mm, layer))
            return false;
    }
    return wf_begin_stage(context, WF_STAGE_WRITE) &&
           (writer->write ? writer->write(context, sheet, out)
                          : wf_write_json(context, sheet, report, out));
}

enum { MOST_FRAMES_AT_ONCE = 8 };

typedef struct {
    wf_animation animation; /* its `frame` is the first of these */
    wf_sheet sheets[MOST_FRAMES_AT_ONCE];
} frames;

static bool draw_frame(wf_context *context, void *shared, wf_slice slice) {
    frames *next = shared;
    wf_sheet *sheet = &next->sheets[slice.index];
    size_t frame = next->animation.frame + slice.index;
    if (!next->animation.draw(context, next->animation.source, frame, sheet))
        return false;
    sheet->animation = next->animation;
    sheet->animation.frame = frame;
    return true;
}

static bool write_later_frames(wf_context *context, const wf_writer *writer, wf_animation animation,
                               const struct wf_report *report, wf_buffer *out) {
    size_t threads = wf_min_size(context->settings.threads, MOST_FRAMES_AT_ONCE);
    size_t at_once = animation.side_by_side && threads > 1 ? threads : 1;
    for (animation.frame = 1; animation.frame < animation.frame_count; animation.frame += at_once) {
        size_t mark = wf_memory_mark(context);
        size_t count = wf_min_size(at_once, animation.frame_count - animation.frame);
        frames next = {.animation = animation};
        if (!wf_parallel(context, count, 1, draw_frame, &next))
            return false;
        for (size_t i = 0; i < count; i++)
            if (!write_frame(context, writer, &next.sheets[i], report, out))
                return false;
        wf_free_since(context, mark, out->items);
    }
    return true;
}

bool wf_write(wf_context *context, const wf_writer *writer, wf_sheet *sheet,
              const struct wf_report *report, wf_buffer *out) {
    return write_frame(context, writer, sheet, report, out) &&
           write_later_frames(context, writer, sheet->animation, report, out);
}
