/* Bridges the small gaps that merging leaves, so that a curve is one stroke and its dashes run on.
 * Path i has the ends 2i and 2i + 1. */
#include "core/base/vector.h"
#include "core/paths/merge.h"
#include "core/surface/weld.h"

typedef struct {
    const wf_paths *paths;
    double snap;
    wf_indices steps; /* of each end */
    uint32_t *mates;  /* for each end, the one that it is linked to, or WF_NONE */
} linker;

static wf_vec3 end_point(const linker *job, uint32_t end) {
    return wf_path_point(job->paths, job->steps.items[end]);
}

static wf_vec3 outward(const linker *job, uint32_t end) {
    uint32_t step = job->steps.items[end];
    return wf_sub(end_point(job, end), wf_path_point(job->paths, end % 2 ? step - 1 : step + 1));
}

static bool leads_on(const linker *job, uint32_t end, uint32_t other) {
    return wf_same_point(end_point(job, end), end_point(job, other)) ||
           wf_dot(outward(job, end), outward(job, other)) < 0;
}

/* Of the ends in one spot, each waits there for the next. A closed path's ends are its own. */
static bool mate_ends(wf_context *context, double reach, linker *job) {
    size_t count = job->steps.count, distinct;
    wf_vec3 *points = WF_NEW(context, wf_vec3, count);
    uint32_t *waiting = wf_allocate_filled(context, count, sizeof *waiting, 0xFF);
    if (wf_failed(context))
        return false;
    for (uint32_t end = 0; end < count; end++)
        points[end] = end_point(job, end);
    const uint32_t *spots = wf_weld_near(context, points, count, reach, &distinct);
    for (uint32_t end = 0; spots && end < count; end++) {
        uint32_t other = waiting[spots[end]];
        if (wf_same_point(points[end], points[end ^ 1]))
            continue;
        bool is_speck = other == (end ^ 1) && job->steps.items[end] - job->steps.items[other] < 2;
        bool mated = other != WF_NONE && !is_speck && leads_on(job, end, other);
        if (mated) {
            job->mates[end] = other;
            job->mates[other] = end;
        }
        waiting[spots[end]] = mated ? WF_NONE : end;
    }
    return spots;
}

/* A bridge is a short line of its own. A gap too small for one is closed by moving an end. */
static bool needs_bridge(const linker *job, uint32_t end) {
    return wf_flat_distance(end_point(job, end), end_point(job, job->mates[end])) > job->snap;
}

static const uint32_t WALKED = WF_NONE - 1;

static uint32_t *follow(linker *job, uint32_t first, uint32_t *out) {
    const uint32_t *steps = job->paths->steps.items;
    uint32_t *start = out, end = first;
    bool bridged = true;
    do {
        uint32_t step = job->steps.items[end], last = job->steps.items[end ^ 1];
        if (bridged)
            *out++ = steps[step] & ~WF_PATH_START;
        while (step != last)
            *out++ = steps[end % 2 ? --step : ++step] & ~WF_PATH_START;
        uint32_t next = job->mates[end ^ 1];
        bridged = next != WF_NONE && needs_bridge(job, end ^ 1);
        job->mates[end] = job->mates[end ^ 1] = WALKED;
        end = next;
    } while (end != WF_NONE && end != first);
    if (end == first) {
        out -= !bridged;
        *out++ = *start;
    }
    *start |= WF_PATH_START;
    return out;
}

bool wf_link_paths(wf_context *context, double reach, double snap, wf_paths *paths) {
    size_t mark = wf_memory_mark(context);
    linker job = {.paths = paths, .snap = snap};
    for (size_t first = 0, end; first < paths->steps.count; first = end) {
        end = wf_path_end(paths, first);
        if (!WF_PUSH(context, &job.steps, (uint32_t)first) ||
            !WF_PUSH(context, &job.steps, (uint32_t)end - 1))
            return false;
    }
    if (job.steps.count == 0)
        return true;
    wf_indices linked = {.capacity = paths->steps.count + job.steps.count / 2};
    job.mates = wf_allocate_filled(context, job.steps.count, sizeof *job.mates, 0xFF);
    if (!job.mates || !mate_ends(context, reach, &job) ||
        !(linked.items = WF_NEW(context, uint32_t, linked.capacity)))
        return false;
    /* Open paths start from an end with no mate. What is then left is closed. */
    uint32_t *out = linked.items;
    for (uint32_t end = 0; end < job.steps.count; end++)
        if (job.mates[end] == WF_NONE)
            out = follow(&job, end, out);
    for (uint32_t end = 0; end < job.steps.count; end += 2)
        if (job.mates[end] != WALKED)
            out = follow(&job, end, out);
    linked.count = (size_t)(out - linked.items);
    wf_free_since(context, mark, linked.items);
    wf_free(context, paths->steps.items);
    paths->steps = linked;
    return true;
}
