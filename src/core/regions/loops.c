/* The end of each stretch is matched with the nearest free start, and the matches make cycles.
 * The closest pairs go first. So where rounding has lost a stretch, the gap is bridged between its
 * own two ends, and the rest of the border is not disturbed. */
#include "core/regions/loops.h"

#include "core/base/flat.h"
#include "core/paths/merge.h"
#include "core/spatial/kd_nearest.h"

typedef struct {
    const wf_paths *border;
    wf_indices firsts; /* each stretch's first step, and one past the last */
    uint32_t *next;    /* for each stretch, the one that follows it */
} matching;

static bool plant_starts(wf_context *context, const matching *job, wf_kd_tree *starts) {
    size_t count = job->firsts.count - 1;
    wf_vec2 *points = WF_NEW(context, wf_vec2, count);
    if (!points)
        return false;
    for (size_t i = 0; i < count; i++)
        points[i] = wf_path_xy(job->border, job->firsts.items[i]);
    if (!wf_kd_tree_build(context, starts, points, count))
        return false;
    for (size_t slot = 0; slot < count; slot++)
        wf_kd_tree_set(starts, starts->slots[slot].point, true);
    wf_free(context, points);
    return true;
}

static bool match_ends(wf_context *context, double hair, matching *job) {
    enum { GROWTH = 8 };
    wf_kd_tree starts;
    if (!plant_starts(context, job, &starts))
        return false;
    double reach = hair / GROWTH;
    for (size_t count = job->firsts.count - 1, left = count; left > 0;) {
        for (size_t i = 0; i < count; i++) {
            if (job->next[i] != WF_NONE)
                continue;
            size_t work = 0;
            wf_vec3 end = wf_path_point(job->border, job->firsts.items[i + 1] - 1);
            uint32_t nearest = wf_kd_nearest(&starts, wf_xy(end), &work);
            if (!wf_poll(context, work))
                return false;
            if (wf_flat_distance(end, wf_path_point(job->border, job->firsts.items[nearest])) >
                reach)
                continue;
            job->next[i] = nearest;
            wf_kd_tree_set(&starts, nearest, false);
            left--;
        }
        reach *= GROWTH;
    }
    wf_kd_tree_free(context, &starts);
    return true;
}

static bool is_hairline(const wf_paths *loops, size_t first, double hair) {
    wf_vec3 origin = wf_path_point(loops, first);
    double twice_area = 0;
    for (size_t step = first + 2; step < loops->steps.count; step++)
        twice_area += wf_cross(wf_sub(wf_path_point(loops, step - 1), origin),
                               wf_sub(wf_path_point(loops, step), origin))
                          .z;
    return fabs(twice_area) <= hair * wf_path_length(loops, first, loops->steps.count);
}

static bool write_loop(wf_context *context, matching *job, uint32_t stretch, double hair,
                       wf_paths *loops) {
    size_t first = loops->steps.count;
    wf_vec3 start = wf_path_point(job->border, job->firsts.items[stretch]), last = start;
    if (!wf_move_to(context, loops, start.x, start.y))
        return false;
    for (uint32_t next; (next = job->next[stretch]) != WF_NONE; stretch = next) {
        job->next[stretch] = WF_NONE;
        for (size_t step = job->firsts.items[stretch]; step < job->firsts.items[stretch + 1];
             step++) {
            wf_vec3 point = wf_path_point(job->border, step);
            /* Two stretches meet at one point, though each may have rounded it in its own way. */
            if (wf_flat_distance(point, last) <= hair / 2)
                continue;
            if (!wf_line_to(context, loops, point.x, point.y))
                return false;
            last = point;
        }
    }
    loops->steps.count -=
        loops->steps.count > first + 1 && wf_flat_distance(start, last) <= hair / 2;
    if (!wf_line_to(context, loops, start.x, start.y))
        return false;
    if (is_hairline(loops, first, hair))
        loops->steps.count = first;
    return true;
}

bool wf_close_loops(wf_context *context, double hair, wf_paths *border) {
    /* Two lines within a hair of each other have both been taken for the border. */
    if (!wf_merge_same_way(context, 1.5 * hair, border))
        return false;
    matching job = {.border = border};
    for (size_t step = 0; step <= border->steps.count; step++)
        if ((step == border->steps.count || wf_starts_path(border, step)) &&
            !WF_PUSH(context, &job.firsts, (uint32_t)step))
            return false;
    wf_paths loops = {};
    job.next = wf_allocate_filled(context, job.firsts.count, sizeof *job.next, 0xFF);
    if (!job.next || (job.firsts.count > 1 && !match_ends(context, hair, &job)))
        return false;
    for (uint32_t i = 0; i + 1 < job.firsts.count; i++)
        if (job.next[i] != WF_NONE && !write_loop(context, &job, i, hair, &loops))
            return false;
    wf_free(context, job.next);
    WF_LIST_FREE(context, &job.firsts);
    wf_paths_free(context, border);
    *border = loops;
    return true;
}
