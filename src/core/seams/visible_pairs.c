/* Hidden-surface removal by random sampling, after Clarkson and Shor.
 *
 * Each triangle starts as one fragment. A small random sample of the triangles cuts away what it
 * hides of all fragments, then a larger sample, and so on. A fragment that one sample has left can
 * expect to meet only a few triangles of the next. Last, each fragment's triangle is intersected
 * with just those that touch the fragment. Cutting less than is hidden is always safe. */
#include "core/seams/visible_pairs.h"

#include "core/base/parallel.h"
#include "core/hide/survey.h"
#include "core/seams/fragment.h"

#include <stdlib.h>

enum { SLICE = 256, FIRST_SAMPLE = 24, SAMPLE_GROWTH = 6, SHADOWS_COMPARED = 6 };

typedef WF_LIST(wf_fragment) fragment_list;

typedef struct {
    const wf_scene *scene;
    const wf_near_pairs *pairs;
    wf_tolerances tolerances;
    fragment_list fragments; /* in the order of their triangles */
    wf_indices sample;
    size_t in_planes;   /* how many of the sample crowd in a plane */
    wf_shadow *shadows; /* of the sample */
    wf_bvh tree;        /* whose items are places in the sample */
} round_job;

typedef struct {
    wf_search search;
    wf_context *context;
    const round_job *job;
    const wf_fragment *fragment;
    unsigned wanted; /* the effect that puts a shadow on the list */
    bool covered;
    wf_indices met; /* places in the sample */
} fragment_search;

static bool list_shadows(wf_search *search, const uint32_t *items, size_t count) {
    fragment_search *own = (fragment_search *)search;
    for (size_t i = 0; i < count; i++)
        wf_fetch(&own->job->shadows[items[i]], sizeof(wf_shadow));
    for (size_t i = 0; i < count && !own->covered; i++) {
        unsigned effects = wf_shadow_on(&own->job->shadows[items[i]], own->fragment);
        own->covered = effects & WF_SHADOW_COVERS;
        if (effects & own->wanted && !WF_PUSH(own->context, &own->met, items[i]))
            return false;
    }
    return !own->covered;
}

typedef bool fragment_task(fragment_search *own, void *found);

static bool crowds_in_plane(const round_job *job, uint32_t triangle) {
    const wf_groups *groups = &job->pairs->groups;
    uint32_t group = groups->of[triangle];
    return group >= wf_surface_triangle_count(job->scene->surface) && group < groups->fan_stride;
}

/* Triangles that crowd in one plane meet each other in vain, so they are cut only by a sample that
 * has few of them. They rank above the rest, which find them. */
static uint32_t lowest_rank_for(const round_job *job, uint32_t triangle, unsigned wanted) {
    enum { FEW = 100 };
    if (wanted == WF_SHADOW_TOUCHES)
        return job->pairs->groups.of[triangle] + 1;
    return job->in_planes > FEW && crowds_in_plane(job, triangle) ? UINT32_MAX : 0;
}

/* Lists the shadows with the wanted effect on each fragment, and hands on those not covered. */
static bool search_slice(wf_context *context, const round_job *job, wf_slice slice, unsigned wanted,
                         fragment_task *task, void *found) {
    fragment_search searches[WF_PACKET];
    for (size_t i = 0; i < WF_PACKET; i++)
        searches[i] = (fragment_search){.context = context, .job = job, .wanted = wanted};
    for (size_t first = slice.begin; first < slice.end; first += WF_PACKET) {
        size_t count = wf_min_size(WF_PACKET, slice.end - first);
        wf_packet packet = {.count = 0};
        for (fragment_search *own = searches; own < searches + count; own++) {
            own->fragment = &job->fragments.items[first + packet.count];
            own->search = wf_search_over(own->fragment, 2 * job->tolerances.on_face);
            own->search.visit = list_shadows;
            own->search.lowest_rank = lowest_rank_for(job, own->fragment->triangle, wanted);
            own->covered = false;
            own->met.count = 0;
            wf_packet_add(&packet, &own->search);
        }
        if (!wf_bvh_find(context, &job->tree, &packet))
            return false;
        for (size_t i = 0; i < count; i++)
            if (!searches[i].covered && !task(&searches[i], found))
                return false;
    }
    for (size_t i = 0; i < WF_PACKET; i++)
        WF_LIST_FREE(context, &searches[i].met);
    return true;
}

/* Of the last few shadows from `first` on, takes the one that hides most. Those that turn out to
 * hide nothing leave the list, and so does the one taken. */
static void take_best_shadow(fragment_search *own, const wf_fragment *fragment, size_t first,
                             wf_remains *best) {
    uint32_t *met = own->met.items, others[SHADOWS_COMPARED], taken = WF_NONE;
    size_t count = 0;
    best->hidden_area = 0;
    best->count = 0;
    while (own->met.count > first && count < SHADOWS_COMPARED - 1) {
        uint32_t shadow = met[--own->met.count];
        wf_remains remains;
        wf_subtract_shadow(&own->job->shadows[shadow], fragment, &remains);
        if (!(remains.hidden_area > 0))
            continue;
        bool better = remains.hidden_area > best->hidden_area;
        others[count] = better ? taken : shadow;
        count += others[count] != WF_NONE;
        if (better) {
            *best = remains;
            taken = shadow;
        }
    }
    while (count > 0)
        met[own->met.count++] = others[--count];
}

/* Cuts by the listed shadows from `first` on. The list is also the stack of the recursion. */
static bool cut_fragment(fragment_search *own, const wf_fragment *fragment, size_t first,
                         unsigned depth, fragment_list *kept) {
    enum { MAX_DEPTH = 48 };
    wf_remains remains;
    take_best_shadow(own, fragment, first, &remains);
    if (remains.hidden_area == 0 || depth == MAX_DEPTH)
        return WF_PUSH(own->context, kept, *fragment);
    size_t end = own->met.count;
    for (const wf_fragment *rest = remains.fragments; rest < remains.fragments + remains.count;
         rest++) {
        unsigned effects = 0;
        for (size_t i = first; i < end && !(effects & WF_SHADOW_COVERS); i++) {
            uint32_t shadow = own->met.items[i];
            effects = wf_shadow_on(&own->job->shadows[shadow], rest);
            if (effects & WF_SHADOW_CUTS && !WF_PUSH(own->context, &own->met, shadow))
                return false;
        }
        if (!wf_poll(own->context, end - first + 1) ||
            !(effects & WF_SHADOW_COVERS || cut_fragment(own, rest, end, depth + 1, kept)))
            return false;
        own->met.count = end;
    }
    return true;
}

static bool keep_uncovered(fragment_search *own, void *kept) {
    return cut_fragment(own, own->fragment, 0, 0, kept);
}

static bool cut_slice(wf_context *context, void *shared, wf_slice slice, void *kept) {
    return WF_RESERVE(context, (fragment_list *)kept, 2 * (slice.end - slice.begin)) &&
           search_slice(context, shared, slice, WF_SHADOW_CUTS, keep_uncovered, kept);
}

typedef WF_LIST(uint64_t) pair_list; /* two triangles in each */

static bool add_touching(fragment_search *own, void *found) {
    const uint32_t *groups = own->job->pairs->groups.of;
    uint32_t triangle = own->fragment->triangle;
    for (size_t i = 0; i < own->met.count; i++) {
        uint32_t other = own->job->sample.items[own->met.items[i]];
        if (groups[other] > groups[triangle] &&
            !WF_PUSH(own->context, (pair_list *)found, (uint64_t)triangle << 32 | other))
            return false;
    }
    return true;
}

/* A triangle whose fragments fall into two slices may give a seam twice, as coinciding lines do. */
static bool intersect_slice(wf_context *context, void *shared, wf_slice slice, void *seams) {
    const wf_near_pairs *pairs = ((round_job *)shared)->pairs;
    const wf_seam_test tester = {pairs->scene->surface, pairs->groups.shells, .both_wings = true};
    pair_list touching = {0};
    if (!search_slice(context, shared, slice, WF_SHADOW_TOUCHES, add_touching, &touching))
        return false;
    if (touching.count > 1)
        qsort(touching.items, touching.count, sizeof *touching.items, wf_rising_words);
    for (size_t i = 0; i < touching.count; i++) {
        uint32_t triangle = (uint32_t)(touching.items[i] >> 32),
                 other = (uint32_t)touching.items[i];
        if ((i == 0 || touching.items[i] != touching.items[i - 1]) &&
            !wf_intersect(context, &tester, triangle, &other, 1, seams))
            return false;
    }
    WF_LIST_FREE(context, &touching);
    return true;
}

/* Takes about one in so many of the triangles that still have a fragment. Each sample holds the
 * ones before it. */
static bool take_sample(wf_context *context, size_t one_in, round_job *job) {
    const wf_scene *scene = job->scene;
    wf_indices corners = {0};
    job->sample = (wf_indices){0};
    job->in_planes = 0;
    for (size_t i = 0; i < job->fragments.count; i++) {
        uint32_t triangle = job->fragments.items[i].triangle;
        if ((i > 0 && triangle == job->fragments.items[i - 1].triangle) ||
            wf_one_of_group(triangle, one_in) % one_in != 0)
            continue;
        if (!WF_PUSH(context, &job->sample, triangle) ||
            !WF_APPEND(context, &corners, &scene->corners.items[3 * (size_t)triangle], 3))
            return false;
    }
    uint32_t *ranks = WF_NEW(context, uint32_t, job->sample.count);
    if (!ranks || !(job->shadows = WF_NEW(context, wf_shadow, job->sample.count)))
        return false;
    for (size_t i = 0; i < job->sample.count; i++) {
        job->shadows[i] =
            wf_shadow_of(&job->tolerances, wf_scene_triangle(scene, job->sample.items[i]));
        ranks[i] = job->pairs->groups.of[job->sample.items[i]];
        job->in_planes += crowds_in_plane(job, job->sample.items[i]);
    }
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    job->tree = (wf_bvh){scene->points.items, corners.items, 3, ranks, .region = canvas};
    return wf_bvh_build(context, &job->tree, NULL, job->sample.count);
}

static bool list_whole_triangles(wf_context *context, round_job *job) {
    const wf_contacts contacts = job->pairs->contacts;
    size_t count = wf_surface_triangle_count(job->scene->surface);
    bool *listed = WF_NEW_ZEROED(context, bool, count);
    if (!listed)
        return false;
    for (size_t i = 0; i < contacts.with_higher.count; i++)
        listed[contacts.with_higher.items[i]] = true;
    for (size_t i = 0; i < contacts.with_lower.count; i++)
        listed[contacts.with_lower.items[i]] = true;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        wf_triangle own = wf_scene_triangle(job->scene, triangle);
        if (listed[triangle] && !WF_PUSH(context, &job->fragments,
                                         (wf_fragment){triangle, 3, {*own.a, *own.b, *own.c}}))
            return false;
    }
    return true;
}

bool wf_intersect_visible_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams) {
    const wf_scene *scene = pairs->scene;
    size_t mark = wf_memory_mark(context);
    round_job job = {scene, pairs, .tolerances = wf_tolerances_of(scene)};
    if (!list_whole_triangles(context, &job))
        return false;
    for (size_t one_in = job.fragments.count / FIRST_SAMPLE; one_in > 1; one_in /= SAMPLE_GROWTH) {
        fragment_list kept = {0};
        if (!take_sample(context, one_in, &job) ||
            !WF_COLLECT(context, job.fragments.count, SLICE, cut_slice, &job, &kept))
            return false;
        wf_free_since(context, mark, kept.items);
        job.fragments = kept;
    }
    return take_sample(context, 1, &job) &&
           WF_COLLECT(context, job.fragments.count, SLICE, intersect_slice, &job, seams) &&
           wf_check_seam_count(context, seams->count);
}
