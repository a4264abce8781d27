/* The segments go into a BVH, since a grid would not part long lines that run close together. */
#include "core/regions/stretches.h"

#include "core/base/parallel.h"
#include "core/spatial/bvh.h"

#include <stdlib.h>

enum { SLICE = 1 << 10 };

/* A stretch is judged by one sample. That can mislead beside a sliver, so it must not be long. */
enum { MOST_SEGMENTS = 8 };

typedef struct {
    uint32_t segment;
    double place; /* from 0 to 1 */
} cut;

typedef WF_LIST(cut) cut_list;

typedef struct {
    wf_points ends; /* two for each segment */
    double reach;
    wf_bvh tree;
} cutter;

typedef struct {
    wf_search search;
    wf_context *context;
    const cutter *job;
    cut_list cuts;
    uint32_t segment;
    bool is_cut_at[2]; /* its ends */
} segment_search;

static bool same_place(wf_vec3 a, wf_vec3 b) {
    return a.x == b.x && a.y == b.y;
}

/* Thousands of lines may meet at an end, which is cut just once. */
static bool add_cut(segment_search *own, double place) {
    if (place <= 0 || place >= 1) {
        if (own->is_cut_at[place >= 1])
            return true;
        own->is_cut_at[place >= 1] = true;
    }
    return WF_PUSH(own->context, &own->cuts, (cut){own->segment, wf_clamp(place, 0, 1)});
}

static bool note_meeting(segment_search *own, uint32_t other) {
    const wf_vec3 from = own->search.start, to = own->search.end, step = wf_sub(to, from);
    const wf_vec3 *ends = &own->job->ends.items[2 * (size_t)other];
    double squared = step.x * step.x + step.y * step.y, slack = own->job->reach / sqrt(squared);
    /* Where a path goes on from one segment to the next, nothing meets. */
    const bool goes_on[] = {other == own->segment + 1 && same_place(ends[0], to),
                            other + 1 == own->segment && same_place(ends[1], from)};
    double along[2], off[2];
    for (size_t i = 0; i < 2; i++) {
        wf_vec3 p = wf_sub(ends[i], from);
        along[i] = (p.x * step.x + p.y * step.y) / squared;
        off[i] = (p.y * step.x - p.x * step.y) / squared;
        if (!goes_on[i] && fabs(off[i]) <= slack && along[i] >= -slack && along[i] <= 1 + slack &&
            !add_cut(own, along[i]))
            return false;
    }
    if (goes_on[0] || goes_on[1] || !(off[0] * off[1] < 0))
        return true;
    double crossing = along[0] + (along[1] - along[0]) * off[0] / (off[0] - off[1]);
    return crossing < -slack || crossing > 1 + slack || add_cut(own, crossing);
}

static bool visit_segments(wf_search *search, const uint32_t *segments, size_t count) {
    segment_search *own = (segment_search *)search;
    for (size_t i = 0; i < count; i++)
        if (segments[i] != own->segment && !note_meeting(own, segments[i]))
            return false;
    return true;
}

static int rising(const void *first, const void *second) {
    return wf_compare(((const cut *)first)->place, ((const cut *)second)->place);
}

static bool list_cuts(wf_context *context, void *shared, wf_slice slice, void *found) {
    const cutter *job = shared;
    segment_search searches[WF_PACKET];
    for (size_t i = 0; i < WF_PACKET; i++)
        searches[i] = (segment_search){.context = context, job};
    for (size_t first = slice.begin; first < slice.end; first += WF_PACKET) {
        size_t count = wf_min_size(WF_PACKET, slice.end - first);
        wf_packet packet = {.count = 0};
        for (segment_search *own = searches; own < searches + count; own++) {
            own->segment = (uint32_t)(first + packet.count);
            own->cuts.count = 0;
            own->is_cut_at[0] = own->is_cut_at[1] = false;
            const wf_vec3 *ends = &job->ends.items[2 * (size_t)own->segment];
            own->search = (wf_search){ends[0],
                                      ends[1],
                                      {0, 1},
                                      wf_reach_around(M_SQRT2 * job->reach),
                                      .visit = visit_segments};
            wf_packet_add(&packet, &own->search);
        }
        if (!wf_bvh_find(context, &job->tree, &packet))
            return false;
        for (const segment_search *own = searches; own < searches + count; own++) {
            if (own->cuts.count > 1)
                qsort(own->cuts.items, own->cuts.count, sizeof(cut), rising);
            if (!WF_APPEND(context, (cut_list *)found, own->cuts.items, own->cuts.count))
                return false;
        }
    }
    for (size_t i = 0; i < WF_PACKET; i++)
        WF_LIST_FREE(context, &searches[i].cuts);
    return true;
}

/* Lists them in order along the paths. */
static bool find_cuts(wf_context *context, const wf_paths *paths, double reach, cut_list *cuts) {
    size_t mark = wf_memory_mark(context);
    cutter job = {.reach = reach};
    for (size_t step = 1; step < paths->steps.count; step++) {
        const wf_vec2 from = wf_path_xy(paths, step - 1), to = wf_path_xy(paths, step);
        const wf_vec3 ends[] = {{from.x, from.y, 0}, {to.x, to.y, 0}};
        if (!wf_starts_path(paths, step) && !WF_APPEND(context, &job.ends, ends, 2))
            return false;
    }
    size_t count = job.ends.count / 2;
    job.tree = (wf_bvh){job.ends.items, nullptr, 2, .region = wf_paths_box(paths)};
    if (!wf_bvh_build(context, &job.tree, nullptr, count) ||
        !WF_COLLECT(context, count, wf_slice_size(count, SLICE), list_cuts, &job, cuts))
        return false;
    wf_free_since(context, mark, cuts->items);
    return true;
}

typedef struct {
    cut_list cuts;
    size_t next;      /* of those */
    uint32_t segment; /* the one in hand */
    wf_paths *out;
    size_t segments; /* in the stretch that is being written; 0 if none is */
} writer;

static bool write_segment(wf_context *context, writer *job, wf_vec3 from, wf_vec3 to) {
    wf_vec3 start = from;
    double reached = 0;
    for (bool is_cut = true; is_cut;) {
        is_cut = job->next < job->cuts.count && job->cuts.items[job->next].segment == job->segment;
        double place = is_cut ? job->cuts.items[job->next++].place : 1;
        if (place > reached) {
            wf_vec3 end = place < 1 ? wf_lerp(from, to, place) : to;
            if ((job->segments++ == 0 && !wf_move_to(context, job->out, start.x, start.y)) ||
                !wf_line_to(context, job->out, end.x, end.y))
                return false;
            start = end;
            reached = place;
        }
        if (is_cut || job->segments == MOST_SEGMENTS)
            job->segments = 0;
    }
    job->segment++;
    return wf_poll(context, 1);
}

bool wf_cut_into_stretches(wf_context *context, const wf_paths *paths, double reach,
                           wf_paths *stretches) {
    writer job = {.out = stretches};
    if (paths->steps.count > 0 && !find_cuts(context, paths, reach, &job.cuts))
        return false;
    for (size_t step = 0; step < paths->steps.count; step++) {
        if (wf_starts_path(paths, step))
            job.segments = 0;
        else if (!write_segment(context, &job, wf_path_point(paths, step - 1),
                                wf_path_point(paths, step)))
            return false;
    }
    WF_LIST_FREE(context, &job.cuts);
    return true;
}
