/* The options that make no sense on a sheet, or with dimensions. */
#include "core/drafting/draft.h"
#include "core/drafting/drafting.h"
#include "core/options/table.h"

static bool refuse(wf_context *context, const char *name, const char *other, const char *reason) {
    return wf_fail_option(context, name, "%s cannot go with %s: %s", name, other, reason);
}

static bool check_sheet(wf_context *context, const wf_options *options) {
    static const wf_option_id of_one_view[] = {WF_OPTION_VIEW,   WF_OPTION_THETA, WF_OPTION_PHI,
                                               WF_OPTION_RHO,    WF_OPTION_D,     WF_OPTION_TARGET,
                                               WF_OPTION_CENTER, WF_OPTION_SPIN,  WF_OPTION_LABELS,
                                               WF_OPTION_AXES,   WF_OPTION_MARKS};
    for (size_t i = 0; i < WF_COUNT_OF(of_one_view); i++)
        if (wf_option_given(options, of_one_view[i]))
            return refuse(context, wf_option_table[of_one_view[i]].name, "views",
                          "it is for a drawing of one view; leave one of them out");
    if (wf_option_given(options, WF_OPTION_PROJECTION) && options->projection != WF_ORTHOGRAPHIC)
        return refuse(context, "projection", "views", "a sheet's views are orthographic");
    unsigned of_one_camera =
        WF_FIELD_CAMERA | WF_FIELD_POINTS | WF_FIELD_EDGES | WF_FIELD_VISIBLE | WF_FIELD_DEPTH;
    return !(options->fields & of_one_camera) ||
           wf_fail_option(context, "fields",
                          "fields: camera, points, edges, visible and depth are of one view, and "
                          "cannot go with views");
}

bool wf_check_drafting(wf_context *context, const wf_options *options) {
    if (wf_option_given(options, WF_OPTION_DIMENSIONS) &&
        options->dimensions != WF_DIMENSIONS_NONE && (options->explode > 0 || options->move.data) &&
        !wf_has_picture(options))
        return refuse(
            context, "dimensions", options->explode > 0 ? "explode" : "move",
            "parts that are moved have false sizes; with views=auto only the iso view moves them");
    if (options->views)
        return check_sheet(context, options);
    return options->dimensions == WF_DIMENSIONS_NONE || !options->spin ||
           refuse(context, "dimensions", "spin", "a turning view does not show true lengths");
}
