#include "core/render.h"

#include "core/arrange/arrange.h"
#include "core/compose.h"

/* A blank picture would pass for a right one. */
static bool check_drawable(wf_context *context, const wf_mesh *mesh, const wf_options *options) {
    if (!mesh->corners.count && !mesh->edges.count)
        return wf_fail(context, WF_ERROR_MESH,
                       "there is nothing to draw: the mesh has points alone, with no faces or "
                       "edges; ask for JSON to get their coordinates");
    if (options->lines == WF_LINES_OUTLINE && !mesh->corners.count)
        return wf_fail_option(context, "lines",
                              "lines: the mesh has no faces, and so no outline; use lines=listed");
    if (options->lines == WF_LINES_LISTED && !mesh->edges.count && !options->fill.alpha)
        return wf_fail_option(context, "lines",
                              "lines: there is nothing to draw, since the mesh lists no edges; "
                              "use lines=all or lines=feature");
    return true;
}

bool wf_render(wf_context *context, const wf_model *model, wf_options options, wf_output output,
               wf_buffer *answer) {
    const wf_writer *writer = &wf_writers[output];
    wf_model own = *model;
    wf_sheet sheet;
    wf_report report;
    if (!wf_options_resolve(context, &options, &model->options, &own.mesh,
                            writer->is_raster ? WF_FOR_RASTER : writer->medium) ||
        !wf_arrange(context, &options, writer->write ? 0 : options.fields, writer->has_arcs, &own))
        return false;
    wf_options_aim(&options, &own.mesh);
    return (!writer->write || check_drawable(context, &own.mesh, &options)) &&
           wf_begin_stage(context, WF_STAGE_DRAW) &&
           wf_compose_answer(context, &options, writer, &own, &sheet, &report) &&
           wf_write(context, writer, &sheet, &report, answer);
}
