#include "core/regions/stretches.h"

#include "core/spatial/segment_grid.h"

#include <stdlib.h>

/* A stretch is judged by one sample. That can mislead beside a sliver, so it must not be long. */
enum { MOST_SEGMENTS = 8 };

typedef struct {
    wf_segment_grid grid;
    WF_LIST(double) cuts; /* of the segment in hand, from 0 to 1 */
    wf_paths *out;
    size_t segments; /* in the stretch that is being written; 0 if none is */
} cutter;

static bool same_place(wf_vec2 a, wf_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool note_meeting(wf_context *context, cutter *job, uint32_t number, uint32_t other_number) {
    wf_segment own = job->grid.segments.items[number].segment,
               other = job->grid.segments.items[other_number].segment;
    wf_vec2 step = {own.to.x - own.from.x, own.to.y - own.from.y};
    double squared = step.x * step.x + step.y * step.y, slack = job->grid.reach / sqrt(squared);
    const wf_vec2 ends[] = {other.from, other.to};
    /* Where a path goes on from one segment to the next, nothing meets. */
    const bool goes_on[] = {other_number == number + 1 && same_place(other.from, own.to),
                            other_number + 1 == number && same_place(other.to, own.from)};
    double along[2], off[2];
    for (size_t i = 0; i < 2; i++) {
        wf_vec2 p = {ends[i].x - own.from.x, ends[i].y - own.from.y};
        along[i] = (p.x * step.x + p.y * step.y) / squared;
        off[i] = (p.y * step.x - p.x * step.y) / squared;
        if (!goes_on[i] && fabs(off[i]) <= slack && along[i] >= -slack && along[i] <= 1 + slack &&
            !WF_PUSH(context, &job->cuts, wf_clamp(along[i], 0, 1)))
            return false;
    }
    if (goes_on[0] || goes_on[1] || !(off[0] * off[1] < 0))
        return true;
    double crossing = along[0] + (along[1] - along[0]) * off[0] / (off[0] - off[1]);
    return crossing < -slack || crossing > 1 + slack ||
           WF_PUSH(context, &job->cuts, wf_clamp(crossing, 0, 1));
}

static int rising(const void *first, const void *second) {
    return wf_compare(*(const double *)first, *(const double *)second);
}

static bool find_cuts(wf_context *context, cutter *job, uint32_t number) {
    job->cuts.count = 0;
    if (!wf_segment_grid_find(context, &job->grid, job->grid.segments.items[number].segment))
        return false;
    for (size_t i = 0; i < job->grid.found.count; i++)
        if (job->grid.found.items[i] != number &&
            !note_meeting(context, job, number, job->grid.found.items[i]))
            return false;
    if (job->cuts.count > 1)
        qsort(job->cuts.items, job->cuts.count, sizeof *job->cuts.items, rising);
    return true;
}

static bool write_segment(wf_context *context, cutter *job, wf_vec3 from, wf_vec3 to) {
    wf_vec3 start = from;
    double reached = 0;
    for (size_t i = 0; i <= job->cuts.count; i++) {
        double place = i < job->cuts.count ? job->cuts.items[i] : 1;
        if (place > reached) {
            wf_vec3 end = place < 1 ? wf_lerp(from, to, place) : to;
            if ((job->segments++ == 0 && !wf_move_to(context, job->out, start.x, start.y)) ||
                !wf_line_to(context, job->out, end.x, end.y))
                return false;
            start = end;
            reached = place;
        }
        if (i < job->cuts.count || job->segments == MOST_SEGMENTS)
            job->segments = 0;
    }
    return true;
}

bool wf_cut_into_stretches(wf_context *context, const wf_paths *paths, double reach,
                           wf_paths *stretches) {
    cutter job = {.out = stretches};
    if (paths->steps.count == 0)
        return true;
    if (!wf_segment_grid_init(context, &job.grid, wf_paths_box(paths), paths->steps.count,
                              wf_paths_length(paths), reach) ||
        !wf_segment_grid_add_paths(context, &job.grid, paths))
        return false;
    uint32_t number = 0;
    for (size_t step = 0; step < paths->steps.count; step++) {
        if (wf_starts_path(paths, step))
            job.segments = 0;
        else if (!find_cuts(context, &job, number++) ||
                 !write_segment(context, &job, wf_path_point(paths, step - 1),
                                wf_path_point(paths, step)))
            return false;
    }
    wf_segment_grid_free(context, &job.grid);
    WF_LIST_FREE(context, &job.cuts);
    return true;
}
