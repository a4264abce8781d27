/* Line i has the ends 2i and 2i + 1. Ends that meet at a point are mated two by two, and a path
 * follows from line to line through the mates. */
#include "core/paths/chain.h"

#include "core/base/shard.h"
#include "core/base/vector.h"

#include <string.h>

enum { SLICE = 1 << 14, MAX_JUNCTION = 8 };

static const uint32_t WALKED = WF_NONE - 1;

static uint32_t *walk_path(const uint32_t *ends, uint32_t *mates, uint32_t end, uint32_t *steps) {
    const uint32_t first = end;
    *steps++ = ends[end] | WF_PATH_START;
    do {
        uint32_t far = end ^ 1, next = mates[far];
        *steps++ = ends[far];
        mates[end] = mates[far] = WALKED;
        end = next;
    } while (end != WF_NONE && end != first);
    return steps;
}

/* Open paths start from an end with no mate. What is then left is closed. */
static bool walk_paths(wf_context *context, const uint32_t *ends, uint32_t *mates, size_t count,
                       wf_indices *steps) {
    if (!WF_RESERVE(context, steps, count))
        return false;
    uint32_t *out = steps->items;
    for (uint32_t end = 0; end < count; end++)
        if (mates[end] == WF_NONE)
            out = walk_path(ends, mates, end, out);
    for (uint32_t end = 0; end < count; end += 2)
        if (mates[end] != WALKED)
            out = walk_path(ends, mates, end, out);
    steps->count = (size_t)(out - steps->items);
    return true;
}

/* Each end waits in a table for the next at its point. If another point takes the slot first, the
 * cost is only one more path. */
static bool chain_slice(wf_context *context, void *shared, wf_slice slice, void *steps) {
    const uint32_t *ends = (const uint32_t *)shared + 2 * slice.begin;
    size_t count = 2 * (slice.end - slice.begin), mask = ((size_t)1 << wf_bits_for(count)) - 1;
    uint32_t *mates = wf_allocate_filled(context, count + 2 * (mask + 1), sizeof *mates, 0xFF);
    if (!mates)
        return false;
    for (uint32_t end = 0; end < count; end++) {
        uint32_t point = ends[end], *waiting = &mates[count + 2 * (point & mask)],
                 other = waiting[1];
        /* All ones if the ends do not meet. A mask, because a branch here is a coin toss. */
        uint32_t apart = -(uint32_t)(waiting[0] != point);
        mates[end] = other | apart;
        mates[(other & ~apart) | (end & apart)] = end | apart;
        waiting[0] = point | ~apart;
        waiting[1] = end;
    }
    bool walked = walk_paths(context, ends, mates, count, steps);
    wf_free(context, mates);
    return walked;
}

bool wf_chain_quickly(wf_context *context, wf_indices lines, wf_paths *paths) {
    return WF_COLLECT(context, lines.count / 2, SLICE, chain_slice, lines.items, &paths->steps);
}

typedef struct {
    const wf_vec3 *points;
    const uint32_t *ends;
    uint32_t *heads; /* for each point, the first of its ends */
    uint32_t *mates; /* until an end is mated, the next end at its point */
} junctions;

static void mate_straightest(const junctions *job, uint32_t *ends, size_t count) {
    wf_vec3 headings[MAX_JUNCTION];
    for (size_t i = 0; count > 2 && i < count; i++) {
        wf_vec3 step = wf_sub(job->points[job->ends[ends[i] ^ 1]], job->points[job->ends[ends[i]]]);
        headings[i] = wf_unit((wf_vec3){step.x, step.y, 0});
    }
    for (; count > 2; count -= 2) {
        size_t first = 0, second = 1;
        double straightest = 2;
        for (size_t j = 1; j < count; j++) {
            for (size_t i = 0; i < j; i++) {
                double cosine = wf_dot(headings[i], headings[j]);
                first = cosine < straightest ? i : first;
                second = cosine < straightest ? j : second;
                straightest = wf_min(cosine, straightest);
            }
        }
        job->mates[ends[first]] = ends[second];
        job->mates[ends[second]] = ends[first];
        ends[second] = ends[count - 1];
        headings[second] = headings[count - 1];
        ends[first] = ends[count - 2];
        headings[first] = headings[count - 2];
    }
    for (size_t i = 0; i < count; i++)
        job->mates[ends[i]] = count == 2 ? ends[1 - i] : WF_NONE;
}

/* A point with very many ends is taken a few at a time. */
static bool mate_slice(wf_context *, void *shared, wf_slice slice) {
    const junctions *job = shared;
    for (size_t point = slice.begin; point < slice.end; point++) {
        for (uint32_t end = job->heads[point]; end != WF_NONE;) {
            uint32_t ends[MAX_JUNCTION];
            size_t count = 0;
            for (; end != WF_NONE && count < MAX_JUNCTION; end = job->mates[end])
                ends[count++] = end;
            mate_straightest(job, ends, count);
        }
    }
    return true;
}

bool wf_chain_straight(wf_context *context, wf_indices lines, wf_paths *paths) {
    if (lines.count == 0)
        return true;
    junctions job = {paths->points, lines.items,
                     wf_allocate_filled(context, paths->point_count, sizeof(uint32_t), 0xFF),
                     WF_NEW(context, uint32_t, lines.count)};
    if (wf_failed(context))
        return false;
    for (uint32_t end = (uint32_t)lines.count; end-- > 0;) {
        job.mates[end] = job.heads[lines.items[end]];
        job.heads[lines.items[end]] = end;
    }
    if (!wf_parallel(context, paths->point_count, SLICE / 8, mate_slice, &job) ||
        !walk_paths(context, lines.items, job.mates, lines.count, &paths->steps))
        return false;
    wf_free(context, job.heads);
    wf_free(context, job.mates);
    return true;
}
