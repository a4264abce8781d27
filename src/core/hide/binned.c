#include "core/hide/binned.h"

#include "core/base/parallel.h"
#include "core/hide/shortlist.h"
#include "core/hide/survey.h"

#include <stdatomic.h>

enum {
    TRIANGLE_SLICE = 1 << 12,
    PIECE_SLICE = 1 << 10,
    FEWEST_SAMPLED = 1 << 12,
    ONE_SAMPLE_IN = 64,
    FEWEST_PIECES_SAMPLED = 1 << 17,
    ONE_PIECE_IN = 32,
    /* What a BVH costs, in a shortlist's units of work. */
    WORK_FOR_TRIANGLE = 80,
    WORK_FOR_PIECE = 400,
};

typedef struct {
    const wf_scene *scene;
    wf_tolerances tolerances;
    wf_pieces pieces;
    wf_line_bins bins;
    size_t most_work;
    atomic_size_t work;
    uint32_t *starts, *triangles; /* for each piece, the triangles that may hide it */
} occlusion;

/* Adds what one in so many of the slice's triangles may hide, and counts the work. */
static bool add_suspects(wf_context *context, occlusion *job, wf_slice slice, size_t one_in,
                         wf_suspects *found) {
    const bool *covered = job->scene->covered;
    wf_shortlist list = {*found, .most_work = job->most_work / one_in};
    for (size_t next = slice.begin; next < slice.end && job->work <= job->most_work;) {
        uint32_t batch[WF_SHORTLIST_BATCH];
        size_t count = 0, before = list.work;
        for (; next < slice.end && count < WF_SHORTLIST_BATCH; next++) {
            size_t triangle = one_in > 1 ? wf_one_of_group(next, one_in) : next;
            batch[count] = (uint32_t)triangle;
            count += !(covered && covered[triangle]);
        }
        if (!WF_WIDEST(wf_add_to_shortlist)(context, job->scene, &job->bins, batch, count, &list) ||
            !wf_poll(context, (list.work - before) / 64))
            return false;
        job->work += one_in * (list.work - before);
    }
    *found = list.suspects;
    return true;
}

static bool list_suspects(wf_context *context, void *shared, wf_slice slice, void *found) {
    return add_suspects(context, shared, slice, 1, found);
}

/* Sets `work` to what a sample of the triangles says that all would take. */
static bool estimate_work(wf_context *context, occlusion *job) {
    wf_slice sample = {0, 0, job->scene->corners.count / 3 / ONE_SAMPLE_IN};
    wf_suspects suspects = {};
    bool estimated = add_suspects(context, job, sample, ONE_SAMPLE_IN, &suspects);
    WF_LIST_FREE(context, &suspects);
    return estimated;
}

/* Gives up once the work passes what a BVH would take. Whether it does so does not hang on timing.
 * On a large job a sample of the triangles goes first, so that little is wasted, and very many
 * pieces are sampled too. */
static bool find_suspects(wf_context *context, occlusion *job, wf_suspects *suspects) {
    size_t triangles = job->scene->corners.count / 3, mark = wf_memory_mark(context);
    bool is_large = wf_max_size(triangles, job->pieces.count) >= FEWEST_SAMPLED;
    size_t one_in = job->pieces.count >= FEWEST_PIECES_SAMPLED ? ONE_PIECE_IN : 1;
    wf_lay_line_bins(job->scene, job->pieces, &job->bins);
    if (!wf_bin_lines(context, job->scene, job->pieces, one_in, &job->bins) ||
        (is_large && !estimate_work(context, job)))
        return false;
    if (job->work > job->most_work)
        return true;
    if (one_in > 1) {
        wf_free_since(context, mark, nullptr);
        if (!wf_bin_lines(context, job->scene, job->pieces, 1, &job->bins))
            return false;
    }
    job->work = 0;
    return WF_COLLECT(context, triangles, wf_slice_size(triangles, TRIANGLE_SLICE), list_suspects,
                      job, suspects);
}

/* A counting sort. A triangle may have met a piece in several cells, and is kept once. */
static bool sort_suspects(wf_context *context, wf_suspects suspects, occlusion *job) {
    uint32_t *starts = job->starts = WF_NEW_ZEROED(context, uint32_t, job->pieces.count + 1);
    uint32_t *last = wf_allocate_filled(context, job->pieces.count, sizeof *last, 0xFF);
    job->triangles = WF_NEW(context, uint32_t, suspects.count);
    if (wf_failed(context))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < suspects.count; i++) {
        wf_suspect own = suspects.items[kept] = suspects.items[i];
        bool is_new = last[own.piece] != own.triangle;
        last[own.piece] = own.triangle;
        starts[own.piece] += is_new;
        kept += is_new;
    }
    for (size_t piece = 0; piece < job->pieces.count; piece++)
        starts[piece + 1] += starts[piece];
    for (size_t i = 0; i < kept; i++)
        job->triangles[--starts[suspects.items[i].piece]] = suspects.items[i].triangle;
    return true;
}

/* Lists the stretches of a piece that its triangles hide, or just one that is all of it. Neighbours
 * come in turn, so joining each stretch to the last leaves few to sort. */
static bool find_covered(wf_context *context, const occlusion *job, size_t index,
                         const wf_sight *sight, wf_spans *covered) {
    const wf_bvh triangles = {job->scene->points.items, job->scene->corners.items, .arity = 3};
    wf_span whole = job->pieces.items[index].span, last = {1, 0};
    covered->count = 0;
    for (size_t first = job->starts[index], end = job->starts[index + 1]; first < end;
         first += WF_BATCH) {
        wf_chords chords;
        wf_sight_chords(sight, &triangles, job->triangles + first,
                        wf_min_size(end - first, WF_BATCH), (wf_span){0, 1}, &chords);
        if (!WF_RESERVE(context, covered, WF_BATCH))
            return false;
        for (unsigned hiding = chords.hiding; hiding; hiding &= hiding - 1) {
            int i = __builtin_ctz(hiding);
            wf_span own = {chords.from[i], chords.to[i]};
            bool joins = wf_max(own.from, last.from) <= wf_min(own.to, last.to);
            covered->items[covered->count] = last;
            covered->count += !joins & (last.from < last.to);
            wf_span both[] = {own, {wf_min(own.from, last.from), wf_max(own.to, last.to)}};
            last = both[joins];
        }
        if (last.from <= whole.from && last.to >= whole.to) {
            covered->count = 0;
            break;
        }
    }
    return !(last.from < last.to) || WF_PUSH(context, covered, last);
}

static bool cut_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    const occlusion *job = shared;
    const wf_vec3 *points = job->scene->points.items;
    wf_cutter cutter = {.context = context};
    wf_spans covered = {};
    if (!WF_RESERVE(context, (wf_pieces *)found, slice.end - slice.begin))
        return false;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_piece piece = job->pieces.items[i];
        wf_vec3 start = points[piece.ends[0]], end = points[piece.ends[1]];
        double length = job->starts[i] < job->starts[i + 1] ? wf_flat_distance(start, end) : 0;
        if (length <= job->tolerances.rounding) {
            if (!WF_PUSH(context, (wf_pieces *)found, piece))
                return false;
            continue;
        }
        wf_sight sight = wf_sight_along(start, end, &job->tolerances);
        wf_cutter_aim(&cutter, start, end, piece.span, job->tolerances.speck / length);
        if (!find_covered(context, job, i, &sight, &covered) || !wf_cut_all(&cutter, covered) ||
            !wf_add_pieces(context, piece, cutter.uncovered, found))
            return false;
    }
    wf_cutter_free(&cutter);
    WF_LIST_FREE(context, &covered);
    return true;
}

bool wf_occlude_binned(wf_context *context, const wf_scene *scene, wf_pieces *pieces, bool *done) {
    *done = pieces->count == 0;
    if (*done || scene->leaves_canvas)
        return true;
    size_t mark = wf_memory_mark(context);
    occlusion job = {scene, wf_tolerances_of(scene), *pieces,
                     .most_work = WORK_FOR_TRIANGLE * (scene->corners.count / 3) +
                                  WORK_FOR_PIECE * pieces->count};
    wf_suspects suspects = {};
    wf_pieces kept = {};
    if (!find_suspects(context, &job, &suspects))
        return false;
    *done = job.work <= job.most_work;
    wf_free_since(context, mark, *done ? suspects.items : nullptr);
    if (!*done)
        return true;
    if (!sort_suspects(context, suspects, &job) ||
        !WF_COLLECT(context, pieces->count, wf_slice_size(pieces->count, PIECE_SLICE), cut_slice,
                    &job, &kept))
        return false;
    wf_free_since(context, mark, kept.items);
    wf_free(context, pieces->items);
    *pieces = kept;
    return true;
}
