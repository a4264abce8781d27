#include "core/write/writers.h"

const wf_writer wf_writers[WF_OUTPUT_COUNT] = {
    [WF_OUTPUT_SVG] = {"svg", "image/svg+xml", true, wf_write_svg, .dashes = WF_DASHES_CUT_IN_MM},
    [WF_OUTPUT_JSON] = {"json", "application/json", .is_text = true, .medium = WF_FOR_DATA},
    [WF_OUTPUT_PNG] = {"png", "image/png", false, wf_write_png, wf_png_check_size, WF_DASHES_CUT,
                       .is_raster = true},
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
    /* The end that a path starts from places its dashes, so a raster orders those paths too. */
    if (in_mm && (!writer->is_raster || dashes->dash > 0) &&
        !wf_paths_order(context, &layer->paths))
        return false;
    bool cuts = writer->dashes == WF_DASHES_CUT || (in_mm && writer->dashes == WF_DASHES_CUT_IN_MM);
    if (!cuts || dashes->dash == 0)
        return true;
    bool cut = wf_paths_dash(context, &layer->paths, *dashes);
    dashes->dash = 0;
    return cut;
}

bool wf_write(wf_context *context, const wf_writer *writer, wf_sheet *sheet,
              const struct wf_report *report, wf_buffer *out) {
    for (size_t i = 0; i < sheet->layers.count; i++)
        if (!ready_layer(context, writer, sheet->in_mm, &sheet->layers.items[i]))
            return false;
    return wf_begin_stage(context, WF_STAGE_WRITE) &&
           (writer->write ? writer->write(context, sheet, out)
                          : wf_write_json(context, sheet, report, out));
}
