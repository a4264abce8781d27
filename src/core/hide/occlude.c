/* Hidden-line removal in object space: each line searches a BVH for the triangles in front of it,
 * and what they cover is cut away.
 *
 * Where very many faces lie over each other, most of them hide nothing that another does not. So a
 * sparse sample of the triangles goes first, then a denser one, and last all. Each round leaves
 * fewer and shorter pieces, with few of the next round's triangles in front of them. */
#include "core/hide/occlude.h"

#include "core/base/parallel.h"
#include "core/hide/binned.h"
#include "core/hide/events.h"
#include "core/hide/occluders.h"
#include "core/hide/survey.h"
#include "core/lines/features.h"

enum {
    SLICE = 512,
    ROUND_GROWTH = 6,
    /* A piece that takes more triangles than this to cover is deferred to wf_cut_by_events. After
     * a packet with many such, the next is likely to be alike, and is given up on sooner. */
    MAX_CUTS = 24,
    MAX_CUTS_AFTER_DEFERRING = 4,
    /* Events need a pass over all triangles, which pays once there is a piece for this many. */
    TRIANGLES_PER_DEFERRED_PIECE = 256,
    /* They also need the contours to be this many times shorter than the triangles in all. */
    EXTENT_PER_CONTOUR = 16,
};

typedef enum {
    SAMPLED,              /* only drops what is surely hidden */
    COMPLETE,             /* leaves what is visible, and what it defers */
    DEFERRED,             /* cuts those, however long it takes */
    DEFERRED_WITH_EVENTS, /* the same, taking turns with events */
} round_kind;

typedef struct {
    wf_tolerances tolerances;
    wf_bvh triangles, contours;
    wf_pieces pieces;
    round_kind kind;
} occlusion;

static bool visit_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    wf_line_search *own = (wf_line_search *)search;
    wf_chords chords;
    wf_sight_chords(&own->sight, own->triangles, triangles, count, (wf_span){0, 1}, &chords);
    for (unsigned hiding = chords.hiding; hiding; hiding &= hiding - 1) {
        int i = __builtin_ctz(hiding);
        if (!wf_cut(&own->cutter, (wf_span){chords.from[i], chords.to[i]}))
            return false;
    }
    return true;
}

/* Drops the lines that have finished, and gives the others a new allowance. */
static wf_packet allow_unfinished(wf_packet lines, size_t cuts) {
    wf_packet unfinished = {.count = 0};
    for (size_t i = 0; i < lines.count; i++) {
        wf_cutter *cutter = (wf_cutter *)lines.searches[i];
        if (cutter->cuts_left == 0) {
            cutter->cuts_left = cuts;
            wf_packet_add(&unfinished, &cutter->search);
        }
    }
    return unfinished;
}

/* Events are quicker behind a few fine surfaces, and cutting behind many coarse ones. So they are
 * dovetailed: each in turn gets a growing allowance, which keeps the cost within a constant
 * factor of the better one's. */
static bool cut_by_turns(wf_context *context, const occlusion *job, wf_packet lines) {
    for (size_t cuts = (size_t)4 * MAX_CUTS; lines.count > 0; cuts *= 4) {
        if (!wf_cut_by_events(context, &job->triangles, &job->contours, lines))
            return false;
        lines = allow_unfinished(lines, cuts);
        if (!wf_cutters_run(context, &job->triangles, lines))
            return false;
        lines = allow_unfinished(lines, cuts);
    }
    return true;
}

/* False if the piece needs no search: it is settled, or its line is seen end-on and will shrink
 * to nothing when ends are joined. */
static bool aim_along(const occlusion *job, wf_piece piece, size_t cuts, wf_line_search *line) {
    if (job->kind >= DEFERRED && !piece.deferred)
        return false;
    wf_vec3 start = job->triangles.points[piece.ends[0]],
            end = job->triangles.points[piece.ends[1]];
    double length = wf_flat_distance(start, end);
    if (length <= job->tolerances.rounding)
        return false;
    line->sight = wf_sight_along(start, end, &job->tolerances);
    wf_cutter_aim(&line->cutter, start, end, piece.span, job->tolerances.speck / length);
    line->cutter.search.reach = wf_sight_reach(&line->sight);
    line->cutter.cuts_left = cuts;
    return true;
}

/* Each piece costs a search in the next round, so many small ones go on as one. */
static bool keep_uncovered(const occlusion *job, const wf_cutter *cutter, wf_piece piece,
                           wf_pieces *kept) {
    wf_spans spans = cutter->uncovered;
    piece.deferred = job->kind == COMPLETE && cutter->cuts_left == 0;
    if (spans.count > 1 && (piece.deferred || (job->kind == SAMPLED && spans.count > 2))) {
        spans.items[0].to = spans.items[spans.count - 1].to;
        spans.count = 1;
    }
    return wf_add_pieces(cutter->context, piece, spans, kept);
}

typedef struct {
    const occlusion *job;
    wf_line_search lines[WF_PACKET];
    size_t deferred; /* in the last packet */
    wf_pieces *kept;
} packet_cutter;

/* Takes pieces from `*next` on, until it has a full packet to search for. */
static bool cut_packet(wf_context *context, packet_cutter *work, size_t *next, size_t end) {
    const occlusion *job = work->job;
    size_t cuts = job->kind == DEFERRED            ? SIZE_MAX
                  : work->deferred > WF_PACKET / 4 ? MAX_CUTS_AFTER_DEFERRING
                                                   : MAX_CUTS;
    size_t first = *next, searched[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (; *next < end && packet.count < WF_PACKET; ++*next) {
        searched[packet.count] = *next;
        if (aim_along(job, job->pieces.items[*next], cuts, &work->lines[packet.count]))
            wf_packet_add(&packet, &work->lines[packet.count].cutter.search);
    }
    if (!(job->kind == DEFERRED_WITH_EVENTS ? cut_by_turns(context, job, packet)
                                            : wf_cutters_run(context, &job->triangles, packet)))
        return false;
    work->deferred = 0;
    for (size_t i = first, line = 0; i < *next; i++) {
        wf_piece piece = job->pieces.items[i];
        if (line < packet.count && searched[line] == i) {
            const wf_cutter *cutter = &work->lines[line++].cutter;
            work->deferred += job->kind == COMPLETE && cutter->cuts_left == 0;
            if (!keep_uncovered(job, cutter, piece, work->kept))
                return false;
        } else if (!WF_PUSH(context, work->kept, piece)) {
            return false;
        }
    }
    return true;
}

static bool occlude_slice(wf_context *context, void *shared, wf_slice slice, void *kept) {
    packet_cutter work = {shared, .kept = kept};
    for (size_t i = 0; i < WF_PACKET; i++) {
        work.lines[i].cutter = (wf_cutter){.search.visit = visit_triangles, .context = context};
        work.lines[i].triangles = &work.job->triangles;
    }
    for (size_t next = slice.begin; next < slice.end;)
        if (!cut_packet(context, &work, &next, slice.end))
            return false;
    for (size_t i = 0; i < WF_PACKET; i++) {
        wf_cutter_free(&work.lines[i].cutter);
        WF_LIST_FREE(context, &work.lines[i].events);
    }
    return true;
}

static bool cut_pieces(wf_context *context, occlusion *job, round_kind kind) {
    wf_pieces kept = {};
    job->kind = kind;
    if (!WF_COLLECT(context, job->pieces.count, SLICE, occlude_slice, job, &kept))
        return false;
    wf_free(context, job->pieces.items);
    job->pieces = kept;
    return true;
}

/* Leaves the tree empty if events would not pay. Clipping adds points to the scene, so it works on
 * a copy that can be freed with the tree. */
static bool build_contours(wf_context *context, const wf_scene *scene, occlusion *job) {
    wf_scene copy = *scene;
    wf_indices lines = {};
    if (scene->leaves_canvas) {
        copy.points = (wf_points){};
        if (!WF_APPEND(context, &copy.points, scene->points.items, scene->points.count))
            return false;
    }
    if (!wf_select_contours(context, scene, &lines) || !wf_scene_clip_lines(context, &copy, &lines))
        return false;
    double length = 0;
    for (size_t i = 0; i < lines.count; i += 2)
        length += wf_flat_distance(copy.points.items[lines.items[i]],
                                   copy.points.items[lines.items[i + 1]]);
    if (EXTENT_PER_CONTOUR * length > wf_survey_of(scene).extent)
        return true;
    job->contours = (wf_bvh){copy.points.items, lines.items, 2, .region = job->triangles.region};
    return wf_bvh_build(context, &job->contours, nullptr, lines.count / 2);
}

static bool cut_deferred_pieces(wf_context *context, const wf_scene *scene, occlusion *job) {
    size_t deferred = 0;
    for (size_t i = 0; i < job->pieces.count; i++)
        deferred += job->pieces.items[i].deferred;
    if (deferred <= (size_t)8 * WF_PACKET + scene->corners.count / 3 / TRIANGLES_PER_DEFERRED_PIECE)
        return deferred == 0 || cut_pieces(context, job, DEFERRED);
    return build_contours(context, scene, job) &&
           cut_pieces(context, job, job->contours.points ? DEFERRED_WITH_EVENTS : DEFERRED);
}

static bool run_round(wf_context *context, const wf_scene *scene, wf_sampling sampling,
                      occlusion *job) {
    size_t mark = wf_memory_mark(context);
    if (!wf_occluders_build(context, scene, job->pieces, sampling, &job->triangles) ||
        !cut_pieces(context, job, sampling.one_in > 1 ? SAMPLED : COMPLETE) ||
        !cut_deferred_pieces(context, scene, job))
        return false;
    wf_free_since(context, mark, job->pieces.items);
    return true;
}

/* The visible pieces are in the order of the lines. What they leave of each is hidden. */
static bool add_hidden_pieces(wf_context *context, wf_indices lines, wf_pieces *pieces) {
    size_t visible = pieces->count, next = 0;
    if (!WF_RESERVE(context, pieces, visible + lines.count / 2))
        return false;
    for (size_t i = 0; i < lines.count; i += 2) {
        wf_piece rest = {
            {lines.items[i], lines.items[i + 1]}, {0, 1}, (uint32_t)(i / 2), .hidden = true};
        for (; next < visible && pieces->items[next].line == rest.line; next++) {
            wf_span seen = pieces->items[next].span;
            if (rest.span.from < seen.from)
                pieces->items[pieces->count++] = (wf_piece){{rest.ends[0], rest.ends[1]},
                                                            {rest.span.from, seen.from},
                                                            rest.line,
                                                            .hidden = true};
            rest.span.from = seen.to;
        }
        if (rest.span.from < 1)
            pieces->items[pieces->count++] = rest;
    }
    return true;
}

static bool cut_by_rounds(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                          wf_pieces *pieces) {
    occlusion job = {wf_tolerances_of(scene), .pieces = *pieces};
    wf_sampling sampling = wf_occluders_first_sampling(scene);
    if (wf_hi_z_exists(cover) && sampling.one_in < (size_t)2 * ROUND_GROWTH)
        sampling.one_in = 1; /* the cover has done what one round would */
    while (sampling.one_in >= ROUND_GROWTH / 2) {
        if (!run_round(context, scene, sampling, &job))
            return false;
        sampling =
            (wf_sampling){sampling.one_in / ROUND_GROWTH, sampling.least_area / ROUND_GROWTH};
    }
    if (!run_round(context, scene, (wf_sampling){1, 0}, &job))
        return false;
    *pieces = job.pieces;
    return true;
}

bool wf_occlude_lines(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                      wf_indices lines, bool keep_hidden, wf_pieces *pieces) {
    bool done;
    return wf_cover_sift_lines(context, scene, cover, lines, pieces) &&
           wf_occlude_binned(context, scene, pieces, &done) &&
           (done || cut_by_rounds(context, scene, cover, pieces)) &&
           (!keep_hidden || add_hidden_pieces(context, lines, pieces));
}
