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

#include <stdatomic.h>
#include <stdlib.h>

enum {
    BATCH = 64, /* triangles */
    FIRST_SAMPLE = 24,
    LAST_ONE_IN = 4,
    MOST_GROWTH = 10,
    SHADOWS_COMPARED = 6,
    MOST_SHADOWS = 300, /* on one fragment: cutting takes time by their square */
    /* Slivers that tile a few faces hide little, and cut each other up by the square of their
     * number. Crowds that do hide each other stay under half of this. */
    MOST_FRAGMENTS_PER_TRIANGLE = 20,
};

typedef WF_LIST(wf_fragment) fragment_list;

typedef struct {
    const wf_scene *scene;
    const wf_near_pairs *pairs;
    wf_tolerances tolerances;
    WF_LIST(fragment_list) batches; /* of the fragments, in the order of their triangles */
    atomic_size_t fragment_count;   /* that this round has left so far */
    size_t most_fragments;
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
static bool search_batch(wf_context *context, const round_job *job, fragment_list batch,
                         unsigned wanted, fragment_task *task, void *found) {
    fragment_search searches[WF_PACKET];
    for (size_t i = 0; i < WF_PACKET; i++)
        searches[i] = (fragment_search){.context = context, .job = job, .wanted = wanted};
    for (size_t first = 0; first < batch.count; first += WF_PACKET) {
        size_t count = wf_min_size(WF_PACKET, batch.count - first);
        wf_packet packet = {.count = 0};
        for (fragment_search *own = searches; own < searches + count; own++) {
            own->fragment = &batch.items[first + packet.count];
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
    return own->met.count > MOST_SHADOWS
               ? WF_PUSH(own->context, (fragment_list *)kept, *own->fragment)
               : cut_fragment(own, own->fragment, 0, 0, kept);
}

/* Gives up once there are too many fragments. Whether it does so does not hang on timing. */
static bool cut_batch(wf_context *context, void *shared, wf_slice slice) {
    round_job *job = shared;
    fragment_list *batch = &job->batches.items[slice.index], kept = {};
    if (batch->count == 0 || job->fragment_count > job->most_fragments)
        return true;
    if (!WF_RESERVE(context, &kept, 2 * batch->count) ||
        !search_batch(context, job, *batch, WF_SHADOW_CUTS, keep_uncovered, &kept))
        return false;
    WF_LIST_FREE(context, batch);
    wf_shrink(context, kept.items, kept.count * sizeof *kept.items);
    *batch = (fragment_list){kept.items, kept.count, kept.count};
    job->fragment_count += kept.count;
    return true;
}

/* The fragments of one triangle touch many of the same others. A pair that has dropped out of this
 * cache may give its seam twice, as coinciding lines do. */
enum { CACHED_BITS = 12 };

typedef struct {
    wf_seams *seams;
    uint64_t tested[1 << CACHED_BITS]; /* two triangles in each */
} pair_cache;

static bool intersect_touching(fragment_search *own, void *shared) {
    pair_cache *cache = shared;
    const wf_near_pairs *pairs = own->job->pairs;
    const wf_seam_test tester = {pairs->scene->surface, pairs->groups.shells, .both_wings = true};
    uint32_t triangle = own->fragment->triangle, *others = own->met.items;
    size_t count = 0;
    for (size_t i = 0; i < own->met.count; i++) {
        uint32_t other = others[count] = own->job->sample.items[own->met.items[i]];
        uint64_t pair = (uint64_t)triangle << 32 | other;
        uint64_t *tested = &cache->tested[other * 0x9E3779B9U >> (32 - CACHED_BITS)];
        count += (pairs->groups.of[other] > pairs->groups.of[triangle]) & (*tested != pair);
        *tested = pair;
    }
    return count == 0 || wf_intersect(own->context, &tester, triangle, others, count, cache->seams);
}

static bool intersect_batch(wf_context *context, void *shared, wf_slice slice, void *seams) {
    const round_job *job = shared;
    fragment_list *batch = &job->batches.items[slice.index];
    bool found = search_batch(context, job, *batch, WF_SHADOW_TOUCHES, intersect_touching,
                              &(pair_cache){seams, {}});
    WF_LIST_FREE(context, batch);
    return found;
}

/* Makes the shadows and the tree of the sample. */
static bool cast_shadows(wf_context *context, round_job *job) {
    const wf_scene *scene = job->scene;
    size_t count = job->sample.count, walls = wf_surface_triangle_count(scene->surface);
    uint32_t *ranks = WF_NEW(context, uint32_t, count),
             *corners = WF_NEW(context, uint32_t, 3 * count);
    job->shadows = WF_NEW(context, wf_shadow, count);
    if (wf_failed(context))
        return false;
    job->in_planes = 0;
    for (size_t i = 0; i < count; i++) {
        size_t triangle = job->sample.items[i];
        memcpy(&corners[3 * i], &scene->corners.items[3 * triangle], 3 * sizeof *corners);
        job->shadows[i] = wf_shadow_of(&job->tolerances, wf_scene_triangle(scene, triangle));
        ranks[i] = triangle < walls ? job->pairs->groups.of[triangle] : 0;
        job->in_planes += triangle < walls && crowds_in_plane(job, (uint32_t)triangle);
    }
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    job->tree = (wf_bvh){scene->points.items, corners, 3, ranks, .region = canvas};
    return wf_bvh_build(context, &job->tree, nullptr, count);
}

static bool take_screens(wf_context *context, round_job *job) {
    const wf_scene *scene = job->scene;
    size_t first = wf_surface_triangle_count(scene->surface);
    job->sample = (wf_indices){};
    for (size_t i = first; i < first + scene->screens; i++)
        if (scene->facing[i] != 0 && !WF_PUSH(context, &job->sample, (uint32_t)i))
            return false;
    return cast_shadows(context, job);
}

/* Takes about one in so many of the triangles that still have a fragment. Each sample holds the
 * ones before it. */
static bool take_sample(wf_context *context, size_t one_in, round_job *job) {
    job->sample = (wf_indices){};
    for (const fragment_list *batch = job->batches.items; batch != WF_END(&job->batches); batch++) {
        for (size_t i = 0; i < batch->count; i++) {
            uint32_t triangle = batch->items[i].triangle;
            if ((i > 0 && triangle == batch->items[i - 1].triangle) ||
                wf_one_of_group(triangle, one_in) % one_in != 0)
                continue;
            if (!WF_PUSH(context, &job->sample, triangle))
                return false;
        }
    }
    return cast_shadows(context, job);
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
    for (uint32_t triangle = 0; triangle < count;) {
        fragment_list batch = {};
        for (; triangle < count && batch.count < BATCH; triangle++) {
            wf_triangle own = wf_scene_triangle(job->scene, triangle);
            if (listed[triangle] &&
                !WF_PUSH(context, &batch, (wf_fragment){triangle, 3, {*own.a, *own.b, *own.c}}))
                return false;
        }
        job->fragment_count += batch.count;
        if (!WF_PUSH(context, &job->batches, batch))
            return false;
    }
    return true;
}

static bool cut_all(wf_context *context, round_job *job) {
    job->fragment_count = 0;
    return wf_parallel(context, job->batches.count, 1, cut_batch, job);
}

/* The samples grow by equal factors from the first to the last. Screens are finely cut, so they
 * wait until two samples have left little to cut. */
static bool cut_by_samples(wf_context *context, round_job *job) {
    double range = (double)job->fragment_count / FIRST_SAMPLE / LAST_ONE_IN;
    int steps = (int)wf_max(ceil(log(range) / log(MOST_GROWTH)), 1);
    job->most_fragments = MOST_FRAGMENTS_PER_TRIANGLE * job->fragment_count;
    for (int left = steps; left >= 0 && job->fragment_count <= job->most_fragments; left--) {
        if (!take_sample(context, (size_t)(LAST_ONE_IN * pow(range, (double)left / steps) + 0.5),
                         job) ||
            !cut_all(context, job))
            return false;
        if (left == steps - 1 && job->scene->screens &&
            !(take_screens(context, job) && cut_all(context, job)))
            return false;
    }
    return true;
}

bool wf_intersect_visible_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams,
                                bool *done) {
    const wf_scene *scene = pairs->scene;
    size_t mark = wf_memory_mark(context);
    round_job job = {scene, pairs, .tolerances = wf_tolerances_of(scene)};
    if (!list_whole_triangles(context, &job) || !cut_by_samples(context, &job))
        return false;
    *done = job.fragment_count <= job.most_fragments;
    if (*done && !(take_sample(context, 1, &job) &&
                   WF_COLLECT(context, job.batches.count, 1, intersect_batch, &job, seams)))
        return false;
    wf_free_since(context, mark, seams->items);
    return wf_check_seam_count(context, seams->count);
}
