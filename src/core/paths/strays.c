/* Each bump of a scan has a tiny silhouette of its own where the surface turns from the eye. These
 * strokes end in mid-air, which tells them from the pieces of an outline. One that another line
 * ends on is kept, since it hides a stretch of that line and would leave a gap. */
#include "core/paths/strays.h"

#include "core/base/tolerance.h"
#include "core/spatial/segment_grid.h"

#include <string.h>

enum { ROUNDS = 3 };

typedef struct {
    wf_vec2 ends[2];
    bool is_short, is_dropped;
    bool is_held[2]; /* each end: it lies on another stroke */
    bool bears;      /* another stroke ends on this one, away from a held end */
} stroke;

/* An end of one stroke that lies on another. Stroke i has the ends 2i and 2i + 1. */
typedef struct {
    uint32_t end, on;
} contact;

typedef struct {
    double reach;
    wf_segment_grid grid;
    wf_indices stroke_of; /* each segment of the grid */
    WF_LIST(stroke) strokes;
    WF_LIST(contact) contacts;
} pruner;

static bool is_solid(const wf_layer *layer) {
    return layer->kind == WF_LINE_EDGE || layer->kind == WF_LINE_OUTLINE;
}

static bool add_strokes(wf_context *context, pruner *job, const wf_paths *paths, double longest) {
    for (size_t first = 0, end; first < paths->steps.count; first = end) {
        end = wf_path_end(paths, first);
        for (size_t step = first + 1; step < end; step++)
            if (!WF_PUSH(context, &job->stroke_of, (uint32_t)job->strokes.count))
                return false;
        stroke own = {{wf_path_xy(paths, first), wf_path_xy(paths, end - 1)},
                      .is_short = !wf_path_is_closed(paths, first, end) &&
                                  wf_path_length(paths, first, end) < longest};
        if (!WF_PUSH(context, &job->strokes, own))
            return false;
    }
    return wf_segment_grid_add_paths(context, &job->grid, paths);
}

static bool list_strokes(wf_context *context, pruner *job, const wf_layers *layers) {
    wf_box box = wf_box_empty();
    size_t steps = 0;
    double length = 0;
    for (const wf_layer *layer = layers->items; layer != WF_END(layers); layer++) {
        if (!is_solid(layer))
            continue;
        box = wf_box_join(box, wf_paths_box(&layer->paths));
        steps += layer->paths.steps.count;
        length += wf_paths_length(&layer->paths);
    }
    if (steps == 0)
        return true;
    double longest = WF_LONGEST_STRAY * wf_flat_distance(box.low, box.high);
    bool listed = wf_segment_grid_init(context, &job->grid, box, steps, length, job->reach);
    for (size_t i = 0; listed && i < layers->count; i++)
        listed = !is_solid(&layers->items[i]) ||
                 add_strokes(context, job, &layers->items[i].paths, longest);
    return listed;
}

static bool find_contacts(wf_context *context, pruner *job) {
    for (uint32_t end = 0; end < 2 * job->strokes.count; end++) {
        wf_vec2 point = job->strokes.items[end / 2].ends[end % 2];
        if (!wf_segment_grid_find(context, &job->grid, (wf_segment){point, point}))
            return false;
        for (size_t i = 0; i < job->grid.found.count; i++) {
            uint32_t number = job->grid.found.items[i], on = job->stroke_of.items[number];
            wf_segment other = job->grid.segments.items[number].segment;
            if (on != end / 2 &&
                wf_distance_to_segment(point, other.from, other.to) <= job->reach &&
                !WF_PUSH(context, &job->contacts, (contact){end, on}))
                return false;
        }
    }
    return true;
}

static bool is_at_held_end(const pruner *job, const stroke *own, wf_vec2 point) {
    for (int i = 0; i < 2; i++)
        if (own->is_held[i] &&
            hypot(point.x - own->ends[i].x, point.y - own->ends[i].y) <= 2 * job->reach)
            return true;
    return false;
}

static void drop_loose(const pruner *job) {
    stroke *strokes = job->strokes.items;
    const contact *contacts = job->contacts.items, *last = WF_END(&job->contacts);
    for (size_t i = 0; i < job->strokes.count; i++)
        strokes[i].is_held[0] = strokes[i].is_held[1] = strokes[i].bears = false;
    for (const contact *at = contacts; at < last; at++)
        strokes[at->end / 2].is_held[at->end % 2] |= !strokes[at->on].is_dropped;
    for (const contact *at = contacts; at < last; at++) {
        const stroke *from = &strokes[at->end / 2];
        strokes[at->on].bears |=
            !from->is_dropped && !is_at_held_end(job, &strokes[at->on], from->ends[at->end % 2]);
    }
    for (stroke *own = strokes; own < strokes + job->strokes.count; own++)
        own->is_dropped |= own->is_short && !own->bears && !(own->is_held[0] && own->is_held[1]);
}

/* Returns the stroke after the last of these paths'. */
static const stroke *keep_rest(const stroke *own, wf_paths *paths) {
    uint32_t *steps = paths->steps.items;
    size_t kept = 0;
    for (size_t first = 0, end; first < paths->steps.count; first = end, own++) {
        end = wf_path_end(paths, first);
        if (!own->is_dropped) {
            memmove(steps + kept, steps + first, (end - first) * sizeof *steps);
            kept += end - first;
        }
    }
    paths->steps.count = kept;
    return own;
}

bool wf_drop_strays(wf_context *context, double reach, wf_layers *layers) {
    size_t mark = wf_memory_mark(context);
    pruner job = {.reach = reach};
    if (!list_strokes(context, &job, layers) || !find_contacts(context, &job))
        return false;
    if (job.strokes.count == 0)
        return true;
    for (int round = 0; round < ROUNDS; round++)
        drop_loose(&job);
    const stroke *next = job.strokes.items;
    for (size_t i = 0; i < layers->count; i++)
        next = is_solid(&layers->items[i]) ? keep_rest(next, &layers->items[i].paths) : next;
    wf_free_since(context, mark, nullptr);
    return true;
}
