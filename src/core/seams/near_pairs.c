/* Each triangle that the broad phase leaves searches a BVH of the others. */
#include "core/seams/near_pairs.h"

#include "core/base/parallel.h"
#include "core/hide/survey.h"

#include <stdatomic.h>

enum { SLICE = 1 << 9 };

typedef struct {
    wf_search search;
    wf_context *context;
    const wf_near_pairs *pairs;
    uint32_t triangle;
    size_t allowance; /* for counting: how many more triangles it may meet */
    wf_seams *found;
} triangle_search;

static bool intersect_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    const triangle_search *own = (triangle_search *)search;
    const wf_near_pairs *pairs = own->pairs;
    uint32_t higher[WF_BATCH];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        higher[kept] = triangles[i];
        kept += pairs->groups[triangles[i]] >= search->lowest_rank;
    }
    return kept == 0 || wf_intersect(own->context, pairs->surface, pairs->shells, own->triangle,
                                     higher, kept, own->found);
}

static bool count_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    (void)triangles;
    triangle_search *own = (triangle_search *)search;
    own->allowance -= wf_min_size(count, own->allowance);
    return own->allowance > 0;
}

/* A triangle lies within its longest edge, swept by its height. */
static wf_search search_around(const wf_near_pairs *pairs, uint32_t triangle) {
    const wf_surface *surface = pairs->surface;
    uint32_t half_edge = wf_longest_half_edge(surface, triangle);
    wf_vec3 start = wf_surface_corner(surface, half_edge),
            base = wf_surface_vector(surface, half_edge);
    wf_vec3 apex = wf_sub(wf_surface_corner(surface, wf_opposite_corner(half_edge)), start);
    wf_vec3 height = wf_sub(apex, wf_scale(base, wf_dot(apex, base) / wf_dot(base, base)));
    wf_box slack = wf_reach_around(surface->tolerance);
    wf_box raised = {wf_add(slack.low, height), wf_add(slack.high, height)};
    return (wf_search){start,
                       wf_add(start, base),
                       {0, 1},
                       wf_box_join(slack, raised),
                       pairs->groups[triangle] + 1,
                       intersect_triangles};
}

bool wf_near_pairs_build(wf_context *context, wf_near_pairs *pairs) {
    const wf_surface *surface = pairs->surface;
    wf_indices sought = pairs->contacts.with_lower;
    pairs->tree = (wf_bvh){surface->vertices, surface->corners.items,    3,
                           pairs->groups,     .region = surface->bounds, .split_layers = true};
    return wf_bvh_build(context, &pairs->tree, sought.items, sought.count);
}

/* The limit is well above what a triangle meets in a lattice, which is about the square root. */
bool wf_near_pairs_abound(wf_context *context, const wf_near_pairs *pairs, bool *abound) {
    enum { FEWEST_TRIANGLES = 8 * WF_PACKET, MANY_SAMPLES = WF_PACKET / 8 };
    wf_indices searching = pairs->contacts.with_higher;
    *abound = false;
    if (searching.count < FEWEST_TRIANGLES)
        return true;
    triangle_search searches[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (size_t i = 0; i < WF_PACKET; i++) {
        uint32_t triangle = searching.items[wf_one_of_group(i, searching.count / WF_PACKET)];
        searches[i] =
            (triangle_search){search_around(pairs, triangle),
                              .allowance = 64 + (size_t)(3 * sqrt((double)searching.count))};
        searches[i].search.visit = count_triangles;
        wf_packet_add(&packet, &searches[i].search);
    }
    if (!wf_bvh_find(context, &pairs->tree, &packet))
        return false;
    size_t exhausted = 0;
    for (size_t i = 0; i < WF_PACKET; i++)
        exhausted += searches[i].allowance == 0;
    *abound = exhausted >= MANY_SAMPLES;
    return true;
}

typedef struct {
    const wf_near_pairs *pairs;
    atomic_size_t total; /* so that a job with too many seams fails before it has them all */
} pair_job;

static bool intersect_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    pair_job *job = shared;
    const wf_near_pairs *pairs = job->pairs;
    wf_seams *seams = found;
    triangle_search searches[WF_PACKET];
    for (size_t first = slice.begin; first < slice.end; first += WF_PACKET) {
        wf_packet packet = {.count = 0};
        size_t before = seams->count;
        for (size_t i = 0; i < wf_min_size(WF_PACKET, slice.end - first); i++) {
            uint32_t triangle = pairs->contacts.with_higher.items[first + i];
            searches[i] = (triangle_search){search_around(pairs, triangle), context, pairs,
                                            triangle, .found = seams};
            wf_packet_add(&packet, &searches[i].search);
        }
        if (!wf_bvh_find(context, &pairs->tree, &packet) ||
            !wf_check_seam_count(context, job->total += seams->count - before))
            return false;
    }
    return true;
}

bool wf_intersect_near_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams) {
    pair_job job = {.pairs = pairs};
    return WF_COLLECT(context, pairs->contacts.with_higher.count, SLICE, intersect_slice, &job,
                      seams);
}
