/* Greedy line merging. Paths are taken by precedence and then by length, and each loses the
 * stretches that run along what has been kept so far. So of two curves that nearly coincide one is
 * kept whole, and nothing that is dropped is farther than the distance from a line that is drawn.
 */
#include "core/paths/merge.h"

#include "core/base/parallel.h"
#include "core/paths/bands.h"
#include "core/paths/precedence.h"
#include "core/spatial/segment_grid.h"

#include <stdlib.h>

/* A segment that leaves another more steeply than this, 35 degrees, does not run along it. */
static constexpr double STEEPEST = 0.7;
/* In distances: lines that cross at 14 degrees are near each other for this long. */
static constexpr double LONGEST_CROSSING = 8;
/* In distances. Lines on the two sides of a band's border are not merged, so borders are rare. */
static constexpr double LEAST_BAND = 100;

typedef struct {
    double length;
    uint64_t rank;
    uint32_t layer, first, end;
} path;

typedef WF_LIST(path) path_list;

typedef struct {
    double distance;
    bool same_way; /* only what runs the same way covers a line, and not what runs against it */
    wf_segment_grid kept;
    wf_spans overlaps; /* of the segment in hand, in any order */
    wf_spans covered;  /* of the path in hand, in order, by the length along it */
} merger;

/* Paths within an eighth of each other's length come in scrambled order. Taken in turn, each of a
 * fan of lines would add just a speck to the one before it. */
static uint64_t rank_of(wf_line_kind kind, double length) {
    enum { SIGN_AND_EXPONENT = 12, CLASS_BITS = SIGN_AND_EXPONENT + 3 };
    uint64_t bits;
    memcpy(&bits, &length, sizeof bits);
    uint64_t scrambled = bits * 0x9E3779B97F4A7C15U >> CLASS_BITS;
    uint64_t order = (bits & ~(UINT64_MAX >> CLASS_BITS)) | scrambled;
    return (uint64_t)wf_precedence(kind) << (64 - WF_PRECEDENCE_BITS) | order >> WF_PRECEDENCE_BITS;
}

static int by_rank(const void *first, const void *second) {
    const path *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    if (a->layer != b->layer)
        return a->layer < b->layer ? -1 : 1;
    return wf_compare(a->first, b->first);
}

/* The stretch of a line, which starts at `start` and runs along `heading`, that has the other
 * segment beside it within the distance. It is empty if that does not run the same way. */
static inline wf_span alongside(wf_vec2 start, wf_vec2 heading, wf_segment other, double distance) {
    wf_vec2 a = {other.from.x - start.x, other.from.y - start.y},
            b = {other.to.x - start.x, other.to.y - start.y};
    double along = a.x * heading.x + a.y * heading.y, off = a.y * heading.x - a.x * heading.y;
    double run = b.x * heading.x + b.y * heading.y - along,
           drift = b.y * heading.x - b.x * heading.y - off;
    if (fabs(drift) >= STEEPEST * fabs(run) || wf_min(off, off + drift) > distance ||
        wf_max(off, off + drift) < -distance)
        return (wf_span){1, 0};
    double enters = 0, leaves = 1;
    if (fabs(off) > distance)
        enters = (copysign(distance, off) - off) / drift;
    if (fabs(off + drift) > distance)
        leaves = (copysign(distance, off + drift) - off) / drift;
    enters = along + enters * run;
    leaves = along + leaves * run;
    return (wf_span){wf_min(enters, leaves), wf_max(enters, leaves)};
}

/* Adds the overlaps of the segments that the grid has found. Those that begin before `*reached`
 * move it on. */
static bool add_overlaps(wf_context *context, merger *job, wf_vec2 start, wf_vec2 heading,
                         double length, double *reached) {
    double searched = *reached;
    for (size_t i = 0; i < job->kept.found.count; i++) {
        wf_segment other = job->kept.segments.items[job->kept.found.items[i]].segment;
        if (job->same_way &&
            (other.to.x - other.from.x) * heading.x + (other.to.y - other.from.y) * heading.y < 0)
            continue;
        wf_span span = alongside(start, heading, other, job->distance);
        span = (wf_span){wf_max(span.from, 0), wf_min(span.to, length)};
        if (!(span.from < span.to))
            continue;
        *reached = span.from <= searched ? wf_max(span.to, *reached) : *reached;
        if (!WF_PUSH(context, &job->overlaps, span))
            return false;
    }
    return true;
}

/* Joins sorted overlaps across gaps no longer than the distance: what would be left there is a
 * speck. */
static void join_overlaps(merger *job) {
    wf_span *spans = job->overlaps.items;
    size_t kept = 0;
    for (size_t i = 0; i < job->overlaps.count; i++) {
        if (kept > 0 && spans[i].from <= spans[kept - 1].to + job->distance)
            spans[kept - 1].to = wf_max(spans[kept - 1].to, spans[i].to);
        else
            spans[kept++] = spans[i];
    }
    job->overlaps.count = kept;
}

/* A long segment is searched a few cells at a time, passing over what is found to be covered. In a
 * crowd that is nearly all of it. */
static bool find_overlaps(wf_context *context, merger *job, wf_segment own, double length) {
    const double cells_at_a_time = 4;
    wf_vec2 heading = {(own.to.x - own.from.x) / length, (own.to.y - own.from.y) / length};
    job->overlaps.count = 0;
    for (double reached = 0, step = cells_at_a_time / job->kept.cells_per_unit; reached < length;) {
        double from = reached, to = reached = wf_min(reached + step, length);
        wf_segment part = own;
        if (length > step)
            part = (wf_segment){{own.from.x + from * heading.x, own.from.y + from * heading.y},
                                {own.from.x + to * heading.x, own.from.y + to * heading.y}};
        if (!wf_segment_grid_find_beside(context, &job->kept, part, STEEPEST) ||
            !add_overlaps(context, job, own.from, heading, length, &reached))
            return false;
    }
    if (job->overlaps.count > 1) {
        wf_sort_spans(job->overlaps);
        join_overlaps(job);
    }
    return true;
}

static bool keep_stretch(wf_context *context, merger *job, wf_vec3 from, wf_vec3 to,
                         wf_span share) {
    wf_vec3 a = wf_lerp(from, to, share.from), b = wf_lerp(from, to, share.to);
    return wf_segment_grid_add(context, &job->kept, (wf_segment){{a.x, a.y}, {b.x, b.y}});
}

/* Adds what is drawn of a segment to the grid. */
static bool keep_uncovered(wf_context *context, merger *job, wf_vec3 from, wf_vec3 to,
                           double length) {
    if (job->overlaps.count == 0)
        return wf_segment_grid_add(context, &job->kept, (wf_segment){wf_xy(from), wf_xy(to)});
    double reached = 0, speck = job->distance;
    for (size_t i = 0; i <= job->overlaps.count; i++) {
        wf_span span = i < job->overlaps.count ? job->overlaps.items[i] : (wf_span){length, length};
        bool is_crossing = span.from > speck && span.to < length - speck &&
                           span.to - span.from < LONGEST_CROSSING * job->distance;
        if (is_crossing)
            continue;
        if (span.from > reached + speck &&
            !keep_stretch(context, job, from, to, (wf_span){reached / length, span.from / length}))
            return false;
        reached = span.to;
    }
    return true;
}

/* A gap between two segments' overlaps is closed like one within a segment. */
static bool note_covered(wf_context *context, merger *job, wf_span span) {
    wf_spans *covered = &job->covered;
    if (covered->count == 0 || span.from > covered->items[covered->count - 1].to + job->distance)
        return WF_PUSH(context, covered, span);
    covered->items[covered->count - 1].to = span.to;
    return true;
}

/* Each segment goes into the grid at once, so a path that doubles back covers itself too. */
static bool find_covered(wf_context *context, merger *job, const wf_paths *paths, path own) {
    job->covered.count = 0;
    double before = 0;
    for (size_t step = own.first + 1; step < own.end; step++) {
        wf_vec3 from = wf_path_point(paths, step - 1), to = wf_path_point(paths, step);
        double length = wf_flat_distance(from, to);
        if (length == 0)
            continue;
        if (!find_overlaps(context, job, (wf_segment){{from.x, from.y}, {to.x, to.y}}, length) ||
            !keep_uncovered(context, job, from, to, length))
            return false;
        for (const wf_span *span = job->overlaps.items; span != WF_END(&job->overlaps); span++)
            if (!note_covered(context, job, (wf_span){before + span->from, before + span->to}))
                return false;
        before += length;
    }
    return true;
}

/* Lines that only cross or meet are near each other for a short way, and are left whole. */
static void forget_crossings(merger *job, double length) {
    size_t kept = 0;
    for (size_t i = 0; i < job->covered.count; i++) {
        wf_span span = job->covered.items[i];
        bool at_start = span.from <= job->distance, at_end = span.to >= length - job->distance;
        double shortest = (at_start || at_end ? 0.5 : 1) * LONGEST_CROSSING * job->distance;
        if (span.to - span.from >= (at_start && at_end ? length / 2 : shortest))
            job->covered.items[kept++] =
                (wf_span){at_start ? 0 : span.from, at_end ? length : span.to};
    }
    job->covered.count = kept;
}

static bool write_uncovered(wf_context *context, const merger *job, const wf_paths *paths, path own,
                            wf_paths *out) {
    if (job->covered.count == 0)
        return own.length == 0 ||
               wf_paths_append_steps(context, out, paths, own.first, own.end, (wf_vec2){0, 0});
    size_t step = own.first + 1;
    wf_vec3 from = wf_path_point(paths, own.first), to = wf_path_point(paths, step);
    double before = 0, length = wf_flat_distance(from, to);
    for (size_t i = 0; i <= job->covered.count; i++) {
        wf_span open = {i ? job->covered.items[i - 1].to : 0,
                        i < job->covered.count ? job->covered.items[i].from : own.length};
        for (bool started = false, ended = open.from >= open.to; !ended;) {
            bool last = step + 1 == own.end;
            if (!started && (open.from < before + length || last)) {
                wf_vec3 start =
                    open.from > before ? wf_lerp(from, to, (open.from - before) / length) : from;
                if (!(started = wf_move_to(context, out, start.x, start.y)))
                    return false;
            }
            ended = started && (open.to <= before + length || last);
            wf_vec3 next =
                open.to < before + length ? wf_lerp(from, to, (open.to - before) / length) : to;
            if (started && !wf_line_to(context, out, next.x, next.y))
                return false;
            if (!ended) {
                before += length;
                from = to;
                to = wf_path_point(paths, ++step);
                length = wf_flat_distance(from, to);
            }
        }
    }
    return true;
}

/* A zigzag of slivers is cut up at its hairpins, so that its lines too come in scrambled order.
 * Returns the step after the stretch that starts at `first`. */
static uint32_t stretch_end(const wf_paths *paths, uint32_t first, double distance) {
    uint32_t end = first + 2;
    for (; wf_path_goes_on(paths, end); end++) {
        wf_vec3 before = wf_path_point(paths, end - 2), tip = wf_path_point(paths, end - 1);
        if (wf_flat_distance(before, wf_path_point(paths, end)) < distance &&
            wf_flat_distance(before, tip) > LONGEST_CROSSING * distance)
            break;
    }
    return end;
}

/* Lists the paths in the order that they are taken in, and makes a grid that suits them. */
static bool plan(wf_context *context, const wf_layers *layers, merger *job, path_list *all) {
    wf_box box = wf_box_empty();
    size_t steps = 0;
    double length = 0;
    for (uint32_t layer = 0; layer < layers->count; layer++) {
        const wf_paths *paths = &layers->items[layer].paths;
        for (uint32_t first = 0; first < paths->steps.count;) {
            uint32_t end = stretch_end(paths, first, job->distance);
            path own = {wf_path_length(paths, first, end), 0, layer, first, end};
            own.rank = rank_of(layers->items[layer].kind, own.length);
            if (!WF_PUSH(context, all, own))
                return false;
            length += own.length;
            first = wf_path_goes_on(paths, end) ? end - 1 : end;
        }
        box = wf_box_join(box, wf_paths_box(paths));
        steps += paths->steps.count;
    }
    if (all->count == 0)
        return true;
    qsort(all->items, all->count, sizeof *all->items, by_rank);
    return wf_segment_grid_init(context, &job->kept, box, steps, length, job->distance);
}

/* Paths come in scrambled order. A path's steps are asked for first, and later its points. */
WF_INLINE void fetch_ahead(const wf_layers *layers, const path_list *all, size_t index) {
    enum { AHEAD = 4 };
    if (index + 2 * (size_t)AHEAD >= all->count)
        return;
    const path *soon = &all->items[index + AHEAD], *later = soon + AHEAD;
    const wf_paths *paths = &layers->items[soon->layer].paths;
    __builtin_prefetch(&layers->items[later->layer].paths.steps.items[later->first]);
    __builtin_prefetch(&paths->points[paths->steps.items[soon->first] & ~WF_PATH_START]);
    __builtin_prefetch(&paths->points[paths->steps.items[soon->end - 1] & ~WF_PATH_START].y);
}

static bool merge(wf_context *context, merger job, wf_layers *layers) {
    path_list all = {};
    wf_paths *merged = WF_NEW_ZEROED(context, wf_paths, layers->count);
    if (!merged || !plan(context, layers, &job, &all))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        path own = all.items[i];
        const wf_paths *paths = &layers->items[own.layer].paths;
        fetch_ahead(layers, &all, i);
        if (!find_covered(context, &job, paths, own))
            return false;
        forget_crossings(&job, own.length);
        if (!write_uncovered(context, &job, paths, own, &merged[own.layer]))
            return false;
    }
    wf_segment_grid_free(context, &job.kept);
    WF_LIST_FREE(context, &all);
    for (size_t i = 0; i < layers->count; i++) {
        wf_paths_free(context, &layers->items[i].paths);
        layers->items[i].paths = merged[i];
    }
    return true;
}

typedef struct {
    double distance;
    wf_bands bands;
} banded;

static bool merge_band(wf_context *context, void *shared, wf_slice slice) {
    const banded *job = shared;
    return merge(context, (merger){.distance = job->distance}, &job->bands.items[slice.index]);
}

bool wf_merge_paths(wf_context *context, double distance, wf_layers *layers) {
    banded job = {.distance = distance};
    if (!wf_cut_into_bands(context, LEAST_BAND * distance, layers, &job.bands))
        return false;
    if (job.bands.count == 0)
        return merge(context, (merger){.distance = distance}, layers);
    return wf_parallel(context, job.bands.count, 1, merge_band, &job) &&
           wf_gather_bands(context, &job.bands, layers);
}

bool wf_merge_same_way(wf_context *context, double distance, wf_paths *paths) {
    wf_layer layer = {.paths = *paths};
    bool merged = merge(context, (merger){distance, .same_way = true}, &(wf_layers){&layer, 1, 1});
    *paths = layer.paths;
    return merged;
}
