/* Decimation, or a triangulator that rounds, can turn a few slivers over, so that they lie folded
 * on their neighbours. The face still looks flat, but the folds would be drawn across it. Edge
 * flips untangle them. A sheet with two sides is folded at its rim too, so only what is too narrow
 * to be seen counts as a pleat. */
#include "core/surface/pleats.h"

#include "core/base/parallel.h"

static constexpr float SMOOTH_BEND = 1.0F; /* 60 degrees, as wf_bend gives it */

enum { SLICE = 1 << 15, MOST_SLIVERS = 16, TRIES_PER_SLIVER = 64 };

static double widest_pleat(const wf_surface *surface) {
    return WF_WIDEST_PLEAT *
           wf_min(wf_box_diagonal(surface->bounds), surface->precision.hairline / WF_HAIRLINE);
}

bool wf_may_be_pleat(const wf_surface *surface, uint32_t half_edge) {
    return wf_is_turned_back(surface, half_edge) &&
           wf_is_lower(surface, half_edge / 3, widest_pleat(surface));
}

/* Lists the triangles that hang together smoothly with one. 0 unless they are few and narrow. */
static size_t list_pleat(const wf_surface *surface, uint32_t first, double widest,
                         uint32_t pleat[MOST_SLIVERS]) {
    size_t count = 1;
    pleat[0] = first;
    for (size_t at = 0; at < count; at++) {
        if (!wf_is_lower(surface, pleat[at], widest))
            return 0;
        for (uint32_t own = 3 * pleat[at]; own < 3 * pleat[at] + 3; own++) {
            uint32_t other = surface->radial[own];
            if (!wf_is_paired(surface, own))
                return 0;
            bool is_new = wf_bend(surface, own, other) <= SMOOTH_BEND;
            for (size_t i = 0; is_new && i < count; i++)
                is_new = pleat[i] != other / 3;
            if (is_new && count == MOST_SLIVERS)
                return 0;
            if (is_new)
                pleat[count++] = other / 3;
        }
    }
    return count;
}

typedef struct {
    wf_mending *mending;
    bool *is_turned; /* for each triangle */
    wf_indices waiting;
} unfolder;

static bool list_pleats(wf_context *context, void *shared, wf_slice slice, void *found) {
    const wf_surface *surface = shared;
    const double widest = widest_pleat(surface);
    for (uint32_t own = (uint32_t)slice.begin; own < slice.end; own++) {
        uint32_t pleat[MOST_SLIVERS];
        size_t count =
            wf_is_turned_back(surface, own) ? list_pleat(surface, own / 3, widest, pleat) : 0;
        if (count && !WF_APPEND(context, (wf_indices *)found, pleat, count))
            return false;
    }
    return true;
}

static bool has_crowded_edge(const wf_surface *surface, uint32_t triangle) {
    for (uint32_t own = 3 * triangle; own < 3 * triangle + 3; own++)
        if (surface->radial[surface->radial[own]] != own)
            return true;
    return false;
}

/* Whether the two triangles lie in one plane but for rounding, and a flip would leave both with an
 * area. */
static bool can_flip(const wf_surface *surface, uint32_t base) {
    uint32_t other = surface->radial[base];
    if (has_crowded_edge(surface, base / 3) || has_crowded_edge(surface, other / 3))
        return false;
    wf_vec3 apex = wf_surface_corner(surface, wf_opposite_corner(base));
    wf_vec3 far = wf_sub(wf_surface_corner(surface, wf_opposite_corner(other)), apex);
    wf_vec3 from = wf_sub(wf_surface_corner(surface, base), apex);
    wf_vec3 to = wf_sub(wf_surface_corner(surface, other), apex);
    wf_vec3 areas[] = {wf_cross(from, far), wf_cross(to, far)};
    double largest =
        wf_max(wf_length(wf_cross(from, to)), wf_length(wf_surface_area(surface, other / 3)));
    return fabs(wf_dot(areas[0], to)) <= surface->tolerance * largest &&
           wf_min(wf_length(areas[0]), wf_length(areas[1])) > WF_FLAT_TOLERANCES * largest;
}

/* A triangle comes to be of a face, though it may still lie turned over in it. One that is as thin
 * as rounding faces as its face does. */
static bool join_face(wf_context *context, unfolder *job, uint32_t triangle, wf_normal normal) {
    wf_surface *surface = job->mending->surface;
    surface->normals[triangle] = normal;
    job->is_turned[triangle] =
        wf_dot(wf_surface_area(surface, triangle), wf_triangle_normal(surface, triangle)) < 0 &&
        !wf_is_thin(surface, triangle);
    if (job->is_turned[triangle])
        surface->normals[triangle] = (wf_normal){-normal.x, -normal.y, -normal.z};
    for (uint32_t own = 3 * triangle; own < 3 * triangle + 3; own++) {
        job->mending->touched[surface->corners.items[own]] = true;
        if (!WF_PUSH(context, &job->waiting, surface->radial[own] / 3))
            return false;
    }
    return true;
}

/* A sliver waits until the neighbour at its base is sound. If it is not folded against that, it
 * only lay between pleats. A flip leaves at most one triangle turned over, and a narrower one. */
static bool unfold(wf_context *context, unfolder *job, uint32_t sliver) {
    wf_surface *surface = job->mending->surface;
    uint32_t base = wf_longest_half_edge(surface, sliver), next = surface->radial[base] / 3;
    if (job->is_turned[next] || !wf_is_paired(surface, base))
        return true;
    if (wf_bend(surface, base, surface->radial[base]) <= SMOOTH_BEND)
        return join_face(context, job, sliver, surface->normals[sliver]);
    bool flips = !wf_is_thin(surface, sliver);
    if (!wf_is_turned_back(surface, base) || (flips && !can_flip(surface, base)))
        return true;
    wf_normal normal = surface->normals[next];
    surface->face_of[sliver] = surface->face_of[next];
    if (flips)
        wf_flip_edge(surface, base);
    return join_face(context, job, sliver, normal) &&
           (!flips || join_face(context, job, next, normal));
}

bool wf_unfold_pleats(wf_context *context, wf_mending *mending) {
    wf_surface *surface = mending->surface;
    unfolder job = {mending, WF_NEW_ZEROED(context, bool, wf_surface_triangle_count(surface)), {}};
    if (!job.is_turned ||
        !WF_COLLECT(context, surface->corners.count, SLICE, list_pleats, surface, &job.waiting) ||
        (job.waiting.count > 0 && !wf_begin_change(context, mending)))
        return false;
    for (size_t i = 0; i < job.waiting.count; i++)
        job.is_turned[job.waiting.items[i]] = true;
    for (size_t left = TRIES_PER_SLIVER * job.waiting.count; job.waiting.count && left; left--) {
        uint32_t sliver = job.waiting.items[--job.waiting.count];
        if ((job.is_turned[sliver] && !unfold(context, &job, sliver)) || !wf_poll(context, 1))
            return false;
    }
    wf_free(context, job.is_turned);
    WF_LIST_FREE(context, &job.waiting);
    return true;
}
