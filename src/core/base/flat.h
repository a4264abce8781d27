/* Arithmetic on points and boxes in a plane, such as the canvas. */
#ifndef WF_BASE_FLAT_H
#define WF_BASE_FLAT_H

#include "core/base/vector.h"

static inline wf_vec2 wf_xy(wf_vec3 point) {
    return (wf_vec2){point.x, point.y};
}

static inline wf_vec2 wf_times(wf_vec2 point, double factor) {
    return (wf_vec2){point.x * factor, point.y * factor};
}

static inline wf_vec2 wf_step(wf_vec2 from, wf_vec2 way, double distance) {
    return (wf_vec2){from.x + way.x * distance, from.y + way.y * distance};
}

static inline double wf_distance(wf_vec2 from, wf_vec2 to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

/* A unit vector, or zero. */
static inline wf_vec2 wf_way(wf_vec2 from, wf_vec2 to) {
    double distance = wf_distance(from, to);
    return wf_times(wf_step(to, from, -1), distance > 0 ? 1 / distance : 0);
}

static inline wf_box wf_flat_box(double left, double top, double right, double bottom) {
    return (wf_box){{left, top, 0}, {right, bottom, 0}};
}

static inline wf_box wf_box_moved(wf_box box, wf_vec2 by) {
    return wf_flat_box(box.low.x + by.x, box.low.y + by.y, box.high.x + by.x, box.high.y + by.y);
}

static inline wf_box wf_box_padded(wf_box box, double x, double y) {
    return wf_flat_box(box.low.x - x, box.low.y - y, box.high.x + x, box.high.y + y);
}

static inline wf_vec2 wf_box_size(wf_box box) {
    return (wf_vec2){box.high.x - box.low.x, box.high.y - box.low.y};
}

/* Shares of a segment, from 0 at its start to 1 at its end. Empty unless `enters` is the less. */
typedef struct {
    double enters, leaves;
} wf_shares;

static inline wf_shares wf_narrow_shares(wf_shares kept, double from, double to, double low,
                                         double high) {
    if (wf_max(from, to) < low || wf_min(from, to) > high)
        return (wf_shares){1, 0};
    if (from == to)
        return kept;
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    return (wf_shares){wf_max(kept.enters, wf_min(a, b)), wf_min(kept.leaves, wf_max(a, b))};
}

/* What lies of a segment within a box, by Liang-Barsky clipping. */
static inline wf_shares wf_shares_within(wf_vec2 from, wf_vec2 to, wf_box box) {
    wf_shares kept = wf_narrow_shares((wf_shares){0, 1}, from.x, to.x, box.low.x, box.high.x);
    return wf_narrow_shares(kept, from.y, to.y, box.low.y, box.high.y);
}

#endif
