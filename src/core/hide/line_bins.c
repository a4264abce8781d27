/* A counting sort. */
#include "core/hide/line_bins.h"

#include "core/base/parallel.h"
#include "core/hide/footprint.h"
#include "core/hide/survey.h"

#include <float.h>

enum { SLICE = 1 << 12 };

typedef struct {
    uint32_t cell, piece;
} placing;

typedef WF_LIST(placing) placings;

typedef struct {
    const wf_vec3 *points;
    wf_pieces pieces;
    wf_line_bins *bins;
} binner;

/* Finer cells hold fewer lines, but a long line is in more of them. A triangle pays for each row
 * that it spans, and nothing for a column, so cells are narrow. `lengths` are of all the lines,
 * along each axis. */
static wf_vec2 choose_cells_per_unit(const wf_scene *scene, wf_box box, double lines,
                                     wf_vec2 lengths) {
    const wf_vec2 per_root_of_lines = {4.5, 1.7}, most_along_line = {1.2, 2};
    const double most_along_triangle = 8;
    wf_survey survey = wf_survey_of(scene);
    double density = sqrt(lines) / wf_max(box.high.x - box.low.x, box.high.y - box.low.y);
    double finest = WF_MOST_BINS_ACROSS / wf_max(scene->view->width, scene->view->height);
    double columns = wf_min(per_root_of_lines.x * density, most_along_line.x * lines / lengths.x);
    double rows = wf_min(per_root_of_lines.y * density, most_along_line.y * lines / lengths.y);
    rows = wf_min(most_along_triangle * survey.count / survey.extent, rows);
    return (wf_vec2){wf_min(columns, finest), wf_min(rows, finest)};
}

void wf_lay_line_bins(const wf_scene *scene, wf_pieces pieces, wf_line_bins *bins) {
    const wf_vec3 *points = scene->points.items;
    wf_tolerances tolerances = wf_tolerances_of(scene);
    wf_box box = wf_box_empty();
    wf_vec2 lengths = {tolerances.speck, tolerances.speck};
    for (const wf_piece *piece = pieces.items; piece != WF_END(&pieces); piece++) {
        wf_vec3 from = points[piece->ends[0]], to = points[piece->ends[1]];
        box = wf_box_with(wf_box_with(box, from), to);
        lengths.x += fabs(to.x - from.x) * (piece->span.to - piece->span.from);
        lengths.y += fabs(to.y - from.y) * (piece->span.to - piece->span.from);
    }
    box.high.x += tolerances.speck; /* so that it has a size */
    wf_vec2 scale = choose_cells_per_unit(scene, box, (double)pieces.count, lengths);
    *bins = (wf_line_bins){{box.low.x, box.low.y},
                           scale,
                           (int)((box.high.x - box.low.x) * scale.x) + 1,
                           .rows = (int)((box.high.y - box.low.y) * scale.y) + 1};
    wf_vec3 far = {box.high.x, box.high.y, wf_max(box.high.z, -box.low.z)};
    bins->error = 3 * FLT_EPSILON * wf_length(far) + 2 * tolerances.rounding;
    bins->least_gap = wf_min(wf_least_gap(&tolerances, box.low.z), tolerances.on_face);
}

static bool add_placings(wf_context *context, const wf_cell_runs *runs, size_t count,
                         placings *all) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += (size_t)(runs->end[i] - runs->begin[i]);
    if (!WF_RESERVE(context, all, total + 1))
        return false;
    placing *out = all->items + all->count;
    all->count += total;
    for (size_t i = 0; i < count; i++) {
        placing own = {(uint32_t)runs->begin[i], (uint32_t)runs->owner[i]};
        placing *end = out + (runs->end[i] - runs->begin[i]);
        /* Nearly all have one cell or two, so two are written at a time. */
        for (; out < end; out += 2, own.cell += 2) {
            out[0] = own;
            out[1] = (placing){own.cell + 1, own.piece};
        }
        out = end;
    }
    return true;
}

static inline size_t piece_at(const wf_line_bins *bins, size_t number) {
    return bins->one_in > 1 ? wf_one_of_group(number, bins->one_in) : number;
}

/* Spare lanes repeat the last piece. */
static void set_up_pieces(const binner *job, const wf_line_bins *bins, size_t first, size_t count,
                          wf_footprints *restrict all) {
    for (size_t i = 0; i < count || i % WF_FLOATS; i++) {
        const wf_piece *piece =
            &job->pieces.items[piece_at(bins, first + wf_min_size(i, count - 1))];
#pragma GCC unroll 2
        for (int end = 0; end < 2; end++) {
            wf_vec3 point = wf_piece_end(job->points, piece, end);
            all->x[end][i] = (float)((point.x - bins->origin.x) * bins->cells_per_unit.x);
            all->y[end][i] = (float)((point.y - bins->origin.y) * bins->cells_per_unit.y);
        }
    }
    for (size_t i = 0; i < count; i += WF_FLOATS)
        wf_set_up_footprints(bins, all, i, 2);
}

static bool place_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    const binner job = *(binner *)shared;
    const wf_line_bins bins = *job.bins;
    wf_footprints footprints;
    wf_cell_runs runs;
    if (!WF_RESERVE(context, (placings *)found, 4 * (slice.end - slice.begin)))
        return false;
    for (size_t first = slice.begin; first < slice.end; first += WF_FOOTPRINTS) {
        size_t count = wf_min_size(slice.end - first, WF_FOOTPRINTS);
        set_up_pieces(&job, &bins, first, count, &footprints);
        for (size_t next = 0; next < count;) {
            size_t run_count = 0;
            for (; next < count && run_count < WF_RUNS_DUE; next++)
                run_count = wf_add_cell_runs(&bins, &footprints, next, 2,
                                             piece_at(&bins, first + next), &runs, run_count);
            if (!add_placings(context, &runs, run_count, found))
                return false;
        }
    }
    return true;
}

static bool fill_columns(wf_context *, void *shared, wf_slice slice) {
    const binner job = *(binner *)shared;
    const wf_line_bins entries = *job.bins;
    for (size_t i = slice.begin; i < slice.end; i++) {
        const wf_piece piece = job.pieces.items[entries.pieces[i]];
        for (int end = 0; end < 2; end++) {
            wf_vec3 point = wf_piece_end(job.points, &piece, end);
            entries.x[end][i] = (float)point.x;
            entries.y[end][i] = (float)point.y;
            entries.z[end][i] = (float)point.z;
            entries.points[end][i] = piece.ends[end];
        }
    }
    return true;
}

/* The padding repeats the first piece. */
static bool make_columns(wf_context *context, size_t count, wf_line_bins *entries) {
    entries->pieces = WF_NEW_ZEROED(context, uint32_t, count);
    for (int end = 0; end < 2; end++) {
        entries->x[end] = WF_NEW(context, float, count);
        entries->y[end] = WF_NEW(context, float, count);
        entries->z[end] = WF_NEW(context, float, count);
        entries->points[end] = WF_NEW(context, uint32_t, count);
    }
    return !wf_failed(context);
}

bool wf_bin_lines(wf_context *context, const wf_scene *scene, wf_pieces pieces, size_t one_in,
                  wf_line_bins *bins) {
    binner job = {scene->points.items, pieces, bins};
    placings all = {};
    size_t count = pieces.count / one_in;
    bins->one_in = one_in;
    size_t cells = (size_t)bins->columns * (size_t)bins->rows + 1;
    uint32_t *starts = bins->starts = WF_NEW_ZEROED(context, uint32_t, cells);
    if (!starts ||
        !WF_COLLECT(context, count, wf_slice_size(count, SLICE / 2), place_slice, &job, &all) ||
        !make_columns(context, all.count + WF_BIN_PADDING, bins))
        return false;
    for (size_t i = 0; i < all.count; i++)
        starts[all.items[i].cell]++;
    for (size_t cell = 1; cell < cells; cell++)
        starts[cell] += starts[cell - 1];
    for (size_t i = 0; i < all.count; i++)
        bins->pieces[--starts[all.items[i].cell]] = all.items[i].piece;
    bins->count = all.count;
    WF_LIST_FREE(context, &all);
    return wf_parallel(context, bins->count + WF_BIN_PADDING,
                       wf_slice_size(bins->count, 2 * (size_t)SLICE), fill_columns, &job);
}
