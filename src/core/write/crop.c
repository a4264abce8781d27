#include "core/write/crop.h"

#include "core/base/flat.h"

static wf_vec3 point_at(const wf_sheet *sheet, wf_vec3 from, wf_vec3 to, double share) {
    wf_vec3 point = share < 1 ? wf_lerp(from, to, share) : to;
    return (wf_vec3){wf_clamp(point.x, 0, sheet->width), wf_clamp(point.y, 0, sheet->height), 0};
}

bool wf_crop_paths(wf_context *context, const wf_sheet *sheet, wf_paths *paths) {
    size_t step = 0;
    while (step < paths->steps.count && wf_is_on_sheet(sheet, wf_path_point(paths, step)))
        step++;
    if (step == paths->steps.count)
        return true;
    const wf_box canvas = wf_flat_box(0, 0, sheet->width, sheet->height);
    wf_paths cropped = {};
    bool pen_down = false;
    for (step = 1; step < paths->steps.count; step++) {
        wf_vec3 from = wf_path_point(paths, step - 1), to = wf_path_point(paths, step);
        wf_shares kept = wf_shares_within(wf_xy(from), wf_xy(to), canvas);
        bool drawn = !wf_starts_path(paths, step) && kept.enters < kept.leaves;
        wf_vec3 a = point_at(sheet, from, to, kept.enters),
                b = point_at(sheet, from, to, kept.leaves);
        if ((drawn && !pen_down && !wf_move_to(context, &cropped, a.x, a.y)) ||
            (drawn && !wf_line_to(context, &cropped, b.x, b.y)) || !wf_poll(context, 1))
            return false;
        pen_down = drawn && kept.leaves == 1;
    }
    *paths = cropped;
    return true;
}
