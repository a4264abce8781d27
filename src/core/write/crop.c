/* Liang-Barsky clipping: each side of the sheet narrows the stretch of a segment that is kept. */
#include "core/write/crop.h"

#include "core/base/vector.h"

typedef struct {
    double enters, leaves; /* shares of the segment */
} stretch;

static bool is_on_sheet(const wf_sheet *sheet, wf_vec3 point) {
    return point.x >= 0 && point.x <= sheet->width && point.y >= 0 && point.y <= sheet->height;
}

static stretch narrow(stretch kept, double from, double to, double size) {
    if (from == to)
        return from >= 0 && from <= size ? kept : (stretch){1, 0};
    double low = -from / (to - from), high = (size - from) / (to - from);
    return (stretch){wf_max(kept.enters, wf_min(low, high)),
                     wf_min(kept.leaves, wf_max(low, high))};
}

static wf_vec3 point_at(const wf_sheet *sheet, wf_vec3 from, wf_vec3 to, double share) {
    wf_vec3 point = share < 1 ? wf_lerp(from, to, share) : to;
    return (wf_vec3){wf_clamp(point.x, 0, sheet->width), wf_clamp(point.y, 0, sheet->height), 0};
}

bool wf_crop_paths(wf_context *context, const wf_sheet *sheet, wf_paths *paths) {
    size_t step = 0;
    while (step < paths->steps.count && is_on_sheet(sheet, wf_path_point(paths, step)))
        step++;
    if (step == paths->steps.count)
        return true;
    wf_paths cropped = {0};
    bool pen_down = false;
    for (step = 1; step < paths->steps.count; step++) {
        wf_vec3 from = wf_path_point(paths, step - 1), to = wf_path_point(paths, step);
        stretch kept = narrow((stretch){0, 1}, from.x, to.x, sheet->width);
        kept = narrow(kept, from.y, to.y, sheet->height);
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
