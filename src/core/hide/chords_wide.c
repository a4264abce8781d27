/* The test that sight.h describes, with a triangle in each vector lane. */
#include "core/hide/sight.h"

#include "core/spatial/point_lanes.h"

typedef wf_point_lanes corners;

/* From the line's start. */
static inline corners gather(const wf_sight *sight, const wf_vec3 *points,
                             const uint32_t *const indices[WF_DOUBLES], size_t corner) {
    corners p = wf_gather_corner(points, indices, corner);
    return (corners){p.x - sight->start.x, p.y - sight->start.y, p.z - sight->start.z};
}

/* A point in the line's frame. */
typedef struct {
    wf_doubles off, place, nearness;
} measured;

static inline measured measure(const wf_sight *sight, corners p) {
    wf_doubles off = p.x * sight->across.x + p.y * sight->across.y;
    return (measured){
        wf_choose(wf_doubles_abs(off) > sight->tolerances.rounding, off, wf_doubles_of(0)),
        p.x * sight->along.x + p.y * sight->along.y, p.z};
}

typedef struct {
    wf_doubles first_place, first_nearness, last_place, last_nearness;
} chord;

/* Stretches the chord to where this edge crosses, if it does. The sums are the same whichever way
 * the edge runs, so the triangles on its two sides agree to the bit. */
static inline chord with_crossing(chord own, measured a, measured b) {
    wf_doubles of_a = wf_doubles_abs(b.off), of_b = wf_doubles_abs(a.off), total = of_a + of_b;
    wf_mask crosses = (a.off * b.off <= 0) & (total > 0);
    of_a /= total; /* dividing first gives a corner on the line a weight of just 1 */
    of_b /= total;
    wf_doubles place = of_a * a.place + of_b * b.place,
               nearness = of_a * a.nearness + of_b * b.nearness;
    wf_mask first = crosses & (place < own.first_place), last = crosses & (place > own.last_place);
    return (chord){
        wf_choose(first, place, own.first_place), wf_choose(first, nearness, own.first_nearness),
        wf_choose(last, place, own.last_place), wf_choose(last, nearness, own.last_nearness)};
}

/* Whether a gap in nearness at this place is more than the tolerance, measured along the face's
 * normal. */
static inline wf_mask is_clear(const wf_sight *sight, corners normal, wf_doubles gap,
                               wf_doubles place) {
    wf_doubles magnification =
        1 + (sight->start.z + place * sight->rise) * sight->tolerances.inverse_d;
    wf_doubles sideways = sight->tolerances.on_face * magnification,
               inward = sideways * magnification;
    wf_doubles rise = (gap - inward) * normal.z, tilt = normal.x * normal.x + normal.y * normal.y;
    return (gap > inward) &
           ((rise * rise > sideways * sideways * tilt) | (gap > WF_MAX_SLOPE * inward));
}

/* For the lanes in which the line passes through the face, or comes very close behind it. */
static void allow_for_grazing(const wf_sight *sight, corners normal, unsigned shallow, size_t lane,
                              wf_doubles length, wf_chords *chords) {
    for (; shallow; shallow &= shallow - 1) {
        size_t i = (size_t)__builtin_ctz(shallow), at = lane + i;
        double first = chords->first_gap[at], last = chords->last_gap[at];
        double *end = first < last ? &chords->from[at] : &chords->to[at];
        double shift = wf_grazing_shift(sight, (wf_vec3){normal.x[i], normal.y[i], normal.z[i]},
                                        *end, wf_min(first, last), (last - first) / length[i]);
        *end = wf_clamp(*end + shift, chords->from[at], chords->to[at]);
    }
}

static inline void cut_chords(const wf_sight *sight, const corners p[3], wf_span window,
                              size_t lane, wf_chords *chords) {
    measured a = measure(sight, p[0]), b = measure(sight, p[1]), c = measure(sight, p[2]);
    const wf_doubles zero = wf_doubles_of(0), endless = wf_doubles_of(WF_ENDLESS);
    if (!wf_mask_bits((a.off * b.off <= 0) | (b.off * c.off <= 0) | (c.off * a.off <= 0)))
        return;
    chord own = {endless, zero, -endless, zero};
    own = with_crossing(with_crossing(with_crossing(own, a, b), b, c), c, a);

    wf_doubles from = wf_doubles_max(own.first_place, wf_doubles_of(window.from));
    wf_doubles to = wf_doubles_min(own.last_place, wf_doubles_of(window.to));
    wf_doubles length = own.last_place - own.first_place;
    wf_doubles slope =
        wf_choose(length > 0, (own.last_nearness - own.first_nearness) / length, zero);
    wf_doubles first_gap =
        own.first_nearness + (from - own.first_place) * slope - from * sight->rise;
    wf_doubles last_gap = own.last_nearness + (to - own.last_place) * slope - to * sight->rise;
    wf_doubles gap = wf_doubles_max(first_gap, last_gap);
    wf_mask in_front = (from <= to) & (gap > sight->least_gap);

    if (!wf_mask_bits(in_front))
        return;
    corners normal = wf_lanes_normal(p);
    wf_doubles level = from + (to - from) * first_gap / (first_gap - last_gap);
    chords->in_front |= wf_mask_bits(in_front) << lane;
    chords->hiding |= wf_mask_bits(in_front & is_clear(sight, normal, gap,
                                                       wf_choose(first_gap > last_gap, from, to)))
                      << lane;
    wf_doubles_put(&chords->from[lane], wf_choose(first_gap < 0, level, from));
    wf_doubles_put(&chords->to[lane], wf_choose(last_gap < 0, level, to));
    wf_doubles_put(&chords->first_gap[lane], first_gap);
    wf_doubles_put(&chords->last_gap[lane], last_gap);
    wf_mask shallow = in_front & (first_gap != last_gap) & (from < to) &
                      (wf_doubles_min(first_gap, last_gap) < sight->most_grazing_gap);
    if (wf_mask_bits(shallow))
        allow_for_grazing(sight, normal, wf_mask_bits(shallow), lane, to - from, chords);
}

void WF_WIDE_NAME(wf_sight_chords)(const wf_sight *restrict sight, const wf_bvh *tree,
                                   const uint32_t *items, size_t count, wf_span window,
                                   wf_chords *restrict chords) {
    /* Loading all first lets the cache misses overlap. */
    corners loaded[WF_BATCH / WF_DOUBLES][3];
    for (size_t first = 0; first < count; first += WF_DOUBLES) {
        const uint32_t *indices[WF_DOUBLES];
        for (size_t lane = 0; lane < WF_DOUBLES; lane++) /* spare lanes repeat the last item */
            indices[lane] =
                &tree->corners[(size_t)items[wf_min_size(first + lane, count - 1)] * tree->arity];
        loaded[first / WF_DOUBLES][0] = gather(sight, tree->points, indices, 0);
        loaded[first / WF_DOUBLES][1] = gather(sight, tree->points, indices, 1);
        loaded[first / WF_DOUBLES][2] = gather(sight, tree->points, indices, tree->arity - 1);
    }
    chords->in_front = chords->hiding = 0;
    for (size_t first = 0; first < count; first += WF_DOUBLES)
        cut_chords(sight, loaded[first / WF_DOUBLES], window, first, chords);
    chords->in_front &= (1U << count) - 1;
    chords->hiding &= chords->in_front;
}
