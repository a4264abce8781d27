/* A vertex on the plane counts as cut away. So each triangle that is cut has just one side that
 * leads out of the half that stays and one that leads back, and contours follow from adjacency
 * alone, wherever the plane lies. Those that end at a crack are then joined across it. */
#include "core/arrange/contours.h"

#include "core/arrange/solids.h"
#include "core/base/flat.h"
#include "core/spatial/kd_nearest.h"

typedef struct {
    const wf_model *model;
    const wf_knife *knife;
    bool *done; /* for each triangle */
    wf_contours *contours;

    /* The contours that end at a border. Chain n has the ends 2n and 2n + 1. */
    wf_chord_list chains;
    wf_indices firsts;  /* each one's first chord, and one past the last */
    uint32_t *partners; /* for each end, the one across a crack, or WF_NONE */
} tracer;

/* ---- Following ---- */

static inline bool stays(const tracer *job, uint32_t corner) {
    return job->knife->sides[job->model->surface.corners.items[corner]] < 0;
}

static bool is_cut(const tracer *job, uint32_t side) {
    return stays(job, side) != stays(job, wf_next_half_edge(side));
}

static wf_vec2 crossing_on(const tracer *job, uint32_t side) {
    const uint32_t *corners = job->model->surface.corners.items;
    uint32_t a = corners[side], b = corners[wf_next_half_edge(side)];
    bool leaves = stays(job, side);
    return wf_flatten(job->knife->plane,
                      wf_knife_crossing(job->knife, leaves ? a : b, leaves ? b : a));
}

/* Adds a chord for each triangle from the one that `entry` leads into. */
static bool follow(wf_context *context, const tracer *job, uint32_t entry, wf_chord_list *chords) {
    for (bool first = true; !job->done[entry / 3]; first = false) {
        uint32_t next = wf_next_half_edge(entry);
        uint32_t exit = is_cut(job, next) ? next : wf_opposite_corner(entry);
        wf_chord chord = {crossing_on(job, entry), crossing_on(job, exit), exit / 3, first};
        job->done[exit / 3] = true;
        if (!WF_PUSH(context, chords, chord) || !wf_poll(context, 1))
            return false;
        entry = job->model->surface.radial[exit];
    }
    return true;
}

/* Whether a contour that comes in by this side has the material on its left. */
static bool is_entry(const tracer *job, uint32_t side) {
    return stays(job, side) ==
           (wf_outward_sign(job->model->solids, side / 3) * job->knife->plane.side < 0);
}

static wf_chord reversed(wf_chord chord) {
    return (wf_chord){chord.to, chord.from, chord.triangle, false};
}

static void reverse(wf_chord *chords, size_t count) {
    for (size_t i = 0; 2 * i < count; i++) {
        wf_chord own = chords[i];
        chords[i] = reversed(chords[count - 1 - i]);
        chords[count - 1 - i] = reversed(own);
    }
}

static bool list_cut_sides(wf_context *context, const tracer *job, wf_indices *sides) {
    for (uint32_t first = 0; first < job->model->surface.corners.count; first += 3) {
        int staying = stays(job, first) + stays(job, first + 1) + stays(job, first + 2);
        for (uint32_t side = first; staying != 0 && staying != 3 && side < first + 3; side++)
            if (is_cut(job, side) && !WF_PUSH(context, sides, side))
                return false;
    }
    return true;
}

/* Those that start at a border go first, so that all the rest are closed. */
static bool follow_all(wf_context *context, tracer *job) {
    wf_indices sides = {};
    if (!list_cut_sides(context, job, &sides) || !WF_PUSH(context, &job->firsts, 0))
        return false;
    for (size_t i = 0; i < sides.count; i++) {
        uint32_t side = sides.items[i];
        size_t first = job->chains.count;
        if (job->model->surface.radial[side] != side || job->done[side / 3])
            continue;
        if (!follow(context, job, side, &job->chains) ||
            !WF_PUSH(context, &job->firsts, (uint32_t)job->chains.count))
            return false;
        if (!is_entry(job, side))
            reverse(job->chains.items + first, job->chains.count - first);
    }
    for (size_t i = 0; i < sides.count; i++)
        if (is_entry(job, sides.items[i]) &&
            !follow(context, job, sides.items[i], &job->contours->closed))
            return false;
    WF_LIST_FREE(context, &sides);
    return true;
}

/* ---- Bridging cracks ---- */

static wf_vec2 end_point(const tracer *job, uint32_t end) {
    const uint32_t *firsts = &job->firsts.items[end / 2];
    return end % 2 ? job->chains.items[firsts[1] - 1].to : job->chains.items[firsts[0]].from;
}

/* The narrowest cracks first. */
static bool pair_ends(wf_context *context, tracer *job, uint32_t count) {
    static const double shares[] = {1.0 / 512, 1.0 / 64, 1.0 / 8, 1};
    double widest = WF_CRACK * wf_box_diagonal(job->model->mesh.bounds);
    wf_vec2 *points = WF_NEW(context, wf_vec2, count);
    for (uint32_t end = 0; points && end < count; end++)
        points[end] = end_point(job, end);
    wf_kd_tree free_ends;
    if (!points || !wf_kd_tree_build(context, &free_ends, points, count))
        return false;
    for (uint32_t end = 0; end < count; end++)
        wf_kd_tree_set(&free_ends, end, true);
    for (size_t round = 0; round < WF_COUNT_OF(shares); round++) {
        for (uint32_t end = 0; end < count; end++) {
            if (job->partners[end] != WF_NONE)
                continue;
            size_t work = 1;
            wf_kd_tree_set(&free_ends, end, false);
            uint32_t other = wf_kd_nearest(&free_ends, points[end], &work);
            bool near = wf_distance(points[end], points[other]) <= shares[round] * widest;
            wf_kd_tree_set(&free_ends, near ? other : end, !near);
            if (near) {
                job->partners[end] = other;
                job->partners[other] = end;
            }
            if (!wf_poll(context, work))
                return false;
        }
    }
    wf_kd_tree_free(context, &free_ends);
    return true;
}

/* Adds the chains that follow each other from this end on, with the bridges between them. */
static bool add_chains(wf_context *context, const tracer *job, uint32_t end, bool *added,
                       wf_chord_list *chords) {
    for (; end != WF_NONE && !added[end / 2]; end = job->partners[end ^ 1]) {
        const uint32_t *firsts = &job->firsts.items[end / 2];
        size_t start = chords->count, count = firsts[1] - firsts[0];
        added[end / 2] = true;
        if (!WF_APPEND(context, chords, &job->chains.items[firsts[0]], count))
            return false;
        chords->items[start].starts_loop = false;
        if (end % 2)
            reverse(chords->items + start, count);
        wf_chord last = chords->items[chords->count - 1];
        uint32_t next = job->partners[end ^ 1];
        if (next != WF_NONE &&
            !WF_PUSH(context, chords,
                     (wf_chord){last.to, end_point(job, next), last.triangle, false}))
            return false;
    }
    return true;
}

static bool join_chains(wf_context *context, tracer *job) {
    uint32_t count = 2 * (uint32_t)(job->firsts.count - 1);
    wf_chord_list *closed = &job->contours->closed;
    bool *added = WF_NEW_ZEROED(context, bool, count / 2);
    job->partners = wf_allocate_filled(context, count, sizeof(uint32_t), 0xFF);
    if (!added || !job->partners || !pair_ends(context, job, count))
        return false;
    for (uint32_t end = 0; end < count; end++)
        if (job->partners[end] == WF_NONE &&
            !add_chains(context, job, end, added, &job->contours->open))
            return false;
    for (uint32_t end = 0; end < count; end += 2) {
        size_t first = closed->count;
        if (!add_chains(context, job, end, added, closed))
            return false;
        if (closed->count > first)
            closed->items[first].starts_loop = true;
    }
    return true;
}

bool wf_trace_contours(wf_context *context, const wf_model *model, const wf_knife *knife,
                       wf_contours *contours) {
    tracer job = {model, knife,
                  WF_NEW_ZEROED(context, bool, wf_surface_triangle_count(&model->surface)),
                  .contours = contours};
    bool traced =
        job.done && follow_all(context, &job) && (!job.chains.count || join_chains(context, &job));
    wf_free(context, job.done);
    WF_LIST_FREE(context, &job.chains);
    return traced;
}
