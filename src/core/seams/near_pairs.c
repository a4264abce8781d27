/* Each triangle that the broad phase leaves searches a BVH of the others. */
#include "core/seams/near_pairs.h"

#include "core/base/parallel.h"
#include "core/hide/survey.h"
#include "core/hide/trim.h"

#include <stdatomic.h>

enum { SLICE = 1 << 9 };

typedef struct {
    wf_search search;
    wf_context *context;
    const wf_near_pairs *pairs;
    uint32_t triangle, highest_rank;
    size_t allowance; /* for counting: how many more triangles it may meet */
    wf_seams *found;
} triangle_search;

static bool intersect_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    const triangle_search *own = (triangle_search *)search;
    const wf_near_pairs *pairs = own->pairs;
    uint32_t ranked[WF_BATCH];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t rank = pairs->groups.of[triangles[i]];
        ranked[kept] = triangles[i];
        kept += (rank >= search->lowest_rank) & (rank <= own->highest_rank);
    }
    const wf_seam_test tester = {pairs->scene->surface, pairs->groups.shells, .both_wings = false};
    return kept == 0 ||
           wf_intersect(own->context, &tester, own->triangle, ranked, kept, own->found);
}

static bool count_triangles(wf_search *search, const uint32_t *, size_t count) {
    triangle_search *own = (triangle_search *)search;
    own->allowance -= wf_min_size(count, own->allowance);
    return own->allowance > 0;
}

/* A triangle lies within its longest half-edge, swept by its height. */
static triangle_search search_along(const wf_near_pairs *pairs, uint32_t longest) {
    const wf_surface *surface = pairs->scene->surface;
    wf_vec3 start = wf_surface_corner(surface, longest), base = wf_surface_vector(surface, longest);
    wf_vec3 apex = wf_sub(wf_surface_corner(surface, wf_opposite_corner(longest)), start);
    wf_vec3 height = wf_sub(apex, wf_scale(base, wf_dot(apex, base) / wf_dot(base, base)));
    wf_box slack = wf_reach_around(surface->tolerance);
    wf_box raised = {wf_add(slack.low, height), wf_add(slack.high, height)};
    wf_search search = {start,
                        wf_add(start, base),
                        {0, 1},
                        wf_box_join(slack, raised),
                        pairs->groups.of[longest / 3] + 1,
                        intersect_triangles};
    return (triangle_search){search, .pairs = pairs, longest / 3, UINT32_MAX};
}

/* If the triangle is in a fan, narrows its search to that fan, and keeps it clear of the hub. */
static bool narrow_to_fan(triangle_search *own, uint32_t longest) {
    const wf_groups *groups = &own->pairs->groups;
    if (groups->of[own->triangle] < groups->fan_stride)
        return false;
    uint32_t number = groups->of[own->triangle] / groups->fan_stride;
    wf_fan fan = groups->fans.items[number - 1];
    double clear = fan.radius / 2 / wf_length(wf_sub(own->search.end, own->search.start));
    own->search.span = own->pairs->scene->surface->corners.items[longest] == fan.hub
                           ? (wf_span){clear, 1}
                           : (wf_span){0, 1 - clear};
    own->highest_rank = (number + 1) * groups->fan_stride - 1;
    return true;
}

bool wf_near_pairs_build(wf_context *context, wf_near_pairs *pairs) {
    const wf_surface *surface = pairs->scene->surface;
    wf_indices sought = pairs->contacts.with_lower;
    pairs->tree = (wf_bvh){surface->vertices, surface->corners.items,    3,
                           pairs->groups.of,  .region = surface->bounds, .split_layers = true};
    return wf_bvh_build(context, &pairs->tree, sought.items, sought.count);
}

/* The limit is well above what a triangle meets in a lattice, which is about the square root. */
bool wf_near_pairs_sample(wf_context *context, const wf_near_pairs *pairs, wf_indices *crowded) {
    enum { FEWEST_TRIANGLES = 8 * WF_PACKET, MANY_SAMPLES = WF_PACKET / 8 };
    wf_indices searching = pairs->contacts.with_higher;
    crowded->count = 0;
    if (searching.count < FEWEST_TRIANGLES)
        return true;
    triangle_search searches[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (size_t i = 0; i < WF_PACKET; i++) {
        uint32_t triangle = searching.items[wf_one_of_group(i, searching.count / WF_PACKET)];
        uint32_t longest = wf_longest_half_edge(pairs->scene->surface, triangle);
        searches[i] = search_along(pairs, longest);
        searches[i].allowance = 64 + (size_t)(3 * sqrt((double)searching.count));
        searches[i].search.visit = count_triangles;
        narrow_to_fan(&searches[i], longest);
        wf_packet_add(&packet, &searches[i].search);
    }
    if (!wf_bvh_find(context, &pairs->tree, &packet))
        return false;
    for (size_t i = 0; i < WF_PACKET; i++)
        if (searches[i].allowance == 0 && !WF_PUSH(context, crowded, searches[i].triangle))
            return false;
    crowded->count = crowded->count >= MANY_SAMPLES ? crowded->count : 0;
    return true;
}

typedef struct {
    const wf_near_pairs *pairs;
    atomic_size_t total; /* so that a job with too many seams fails before it has them all */
} pair_job;

/* Searches that wait for a full packet. */
typedef struct {
    wf_context *context;
    pair_job *job;
    wf_seams *seams;
    triangle_search searches[WF_PACKET];
    wf_packet packet;
} search_queue;

static bool has_cover(const wf_near_pairs *pairs) {
    return pairs->cover && wf_hi_z_exists(pairs->cover);
}

/* In a thicket most seams are hidden, and the sooner they go, the less memory they take. */
static void drop_covered(const wf_near_pairs *pairs, size_t first, wf_seams *seams) {
    size_t kept = first;
    for (size_t i = first; i < seams->count; i++) {
        wf_seam own = seams->items[kept] = seams->items[i];
        wf_vec3 from = wf_view_project(pairs->scene->view, own.ends[0]),
                to = wf_view_project(pairs->scene->view, own.ends[1]);
        wf_triangle line = {&from, &to, &to};
        kept += wf_is_clipped(line) || wf_hi_z_reaches(pairs->cover, line);
    }
    seams->count = kept;
}

static bool run_searches(search_queue *queue) {
    size_t before = queue->seams->count;
    if (!wf_bvh_find(queue->context, &queue->job->pairs->tree, &queue->packet))
        return false;
    size_t added = queue->seams->count - before;
    if (has_cover(queue->job->pairs))
        drop_covered(queue->job->pairs, before, queue->seams);
    return wf_check_seam_count(queue->context, atomic_fetch_add(&queue->job->total, added) + added);
}

static bool add_search(search_queue *queue, const triangle_search *search) {
    triangle_search *own = &queue->searches[queue->packet.count];
    *own = *search;
    own->context = queue->context;
    own->found = queue->seams;
    wf_packet_add(&queue->packet, &own->search);
    return queue->packet.count < WF_PACKET || run_searches(queue);
}

/* Of a long triangle, only the stretches that may show are searched. A pair that two of them meet
 * gives its seam twice, as coinciding lines do. */
static bool search_around(search_queue *queue, uint32_t triangle) {
    const wf_near_pairs *pairs = queue->job->pairs;
    uint32_t longest = wf_longest_half_edge(pairs->scene->surface, triangle);
    triangle_search whole = search_along(pairs, longest), in_fan = whole;
    if (narrow_to_fan(&in_fan, longest)) {
        whole.search.lowest_rank = in_fan.highest_rank + 1;
        return add_search(queue, &in_fan) && add_search(queue, &whole);
    }
    if (!has_cover(pairs))
        return add_search(queue, &whole);
    wf_span spans[WF_MAX_STRETCHES];
    size_t count = wf_trim_triangle(pairs->scene, pairs->cover, longest, spans);
    for (size_t i = 0; i < count; i++) {
        whole.search.span = spans[i];
        if (!add_search(queue, &whole))
            return false;
    }
    return true;
}

static bool intersect_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    search_queue queue = {context, shared, .seams = found};
    for (size_t i = slice.begin; i < slice.end; i++)
        if (!search_around(&queue, queue.job->pairs->contacts.with_higher.items[i]))
            return false;
    return run_searches(&queue);
}

bool wf_intersect_near_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams) {
    pair_job job = {.pairs = pairs};
    size_t count = pairs->contacts.with_higher.count;
    return WF_COLLECT(context, count, wf_slice_size(count, SLICE), intersect_slice, &job, seams);
}
