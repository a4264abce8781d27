/* Pieces go into a tree with their direction for a third coordinate, so a search meets only those
 * that run its way, and none of the many that cross it. */
#include "core/paths/overlap.h"

#include "core/base/parallel.h"
#include "core/base/tolerance.h"

enum { SLICE = 512 };

typedef struct {
    const wf_vec3 *points, *projected;
    wf_pieces pieces;
    const wf_tolerances *tolerances;
    double direction_scale;
    wf_vec3 *ends; /* two a piece; their z spans the directions that it could have */
    uint32_t *ranks;
    float *distances; /* within which another coincides with the piece */
    const wf_lines *lines;
    double greatest_distance;
    wf_bvh tree;
} overlaps;

/* Rises with the angle from -1 to 1 over half a turn, and wraps at one that no mesh favours. */
static double direction_of(wf_vec3 step) {
    double x = 0.9731 * step.x + 0.2304 * step.y, y = 0.9731 * step.y - 0.2304 * step.x;
    return (x < 0 ? -y : y) / wf_max(fabs(x) + fabs(y), 1 / WF_ENDLESS);
}

static uint32_t hash_bits(uint32_t value, int bits) {
    return value * 0x9E3779B9U >> (32 - bits);
}

/* If rank rose with place, each of many close lines would remove the next, and leave a blank. So it
 * is scrambled over cells of direction, and among parallel lines it is a triangle wave, of which
 * the crests are kept. Both count before the index, so that how many lines are kept hangs neither
 * on the file's order nor on its rounding. `offset` is from the canvas's corner, in the distance at
 * which lines coincide. */
static uint32_t rank_of(uint32_t precedence, double direction, double offset, uint32_t index) {
    enum { DIRECTION_CELLS = 1 << 17, DIRECTION_BITS = 8, WAVE_BITS = 11, INDEX_BITS = 10 };
    static_assert(WF_PRECEDENCE_BITS + DIRECTION_BITS + WAVE_BITS + INDEX_BITS == 32, "a word");
    uint32_t cell = (uint32_t)((direction + 1) * DIRECTION_CELLS);
    double wave = fabs(offset - 2 * floor(offset / 2) - 1);
    uint32_t rank = precedence << DIRECTION_BITS | hash_bits(cell, DIRECTION_BITS);
    rank = rank << WAVE_BITS | (uint32_t)(wave * ((1 << WAVE_BITS) - 1));
    return rank << INDEX_BITS | hash_bits(index, INDEX_BITS);
}

/* By the line's farther end. The borders of regions come without their lines. */
static double distance_for(const overlaps *job, uint32_t line) {
    if (line >= wf_line_count(job->lines))
        return job->tolerances->on_line;
    const uint32_t *ends = &job->lines->ends.items[2 * (size_t)line];
    return wf_on_line_at(job->tolerances,
                         wf_min(job->projected[ends[0]].z, job->projected[ends[1]].z));
}

static bool describe_slice(wf_context *, void *shared, wf_slice slice) {
    const overlaps job = *(overlaps *)shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_piece piece = job.pieces.items[i];
        wf_vec3 start = job.points[piece.ends[0]], end = job.points[piece.ends[1]];
        double direction = direction_of(wf_sub(end, start));
        double distance = distance_for(&job, piece.line);
        double length = wf_flat_distance(start, end);
        double doubt = wf_clamp(distance / length, WF_SHALLOW_CROSSING, 0.25);
        job.distances[i] = (float)distance;
        double folded = fabs(direction); /* or lines on the two sides of the wrap would not meet */
        job.ends[2 * i] = (wf_vec3){start.x, start.y, (folded - doubt) * job.direction_scale};
        job.ends[2 * i + 1] = (wf_vec3){end.x, end.y, (folded + doubt) * job.direction_scale};
        double offset = fabs(wf_cross(start, end).z) / (length * job.tolerances->on_line);
        job.ranks[i] =
            rank_of(wf_piece_precedence(job.lines, &piece), direction, offset, (uint32_t)i);
    }
    return true;
}

typedef struct {
    wf_cutter cutter;
    const overlaps *job;
    size_t piece;
    double length;
} piece_search;

static bool cut_under(piece_search *own, uint32_t other) {
    const wf_search *search = &own->cutter.search;
    uint32_t rank = own->job->ranks[other];
    if (rank < search->lowest_rank || (rank == search->lowest_rank && other <= own->piece))
        return true;
    wf_vec3 step = wf_scale(wf_sub(search->end, search->start), 1 / own->length);
    double places[2], offs[2];
    for (size_t i = 0; i < 2; i++) {
        wf_vec3 p = wf_sub(own->job->ends[2 * (size_t)other + i], search->start);
        places[i] = (p.x * step.x + p.y * step.y) / own->length;
        offs[i] = p.y * step.x - p.x * step.y;
    }
    wf_span shared = {wf_max(wf_min(places[0], places[1]), 0),
                      wf_min(wf_max(places[0], places[1]), 1)};
    if (shared.from >= shared.to)
        return true;
    double drift = (offs[1] - offs[0]) / (places[1] - places[0]);
    double distance = wf_max(own->job->distances[own->piece], own->job->distances[other]);
    if (fabs(offs[0] + drift * (shared.from - places[0])) <= distance &&
        fabs(offs[0] + drift * (shared.to - places[0])) <= distance)
        return wf_cut(&own->cutter, shared);
    if (drift == 0 || fabs(drift) > WF_SHALLOW_CROSSING * own->length)
        return true;
    /* The stretch shrinks to nothing at the limit, so that rounding there decides nothing. */
    double crossing = places[0] - offs[0] / drift;
    double half = distance / fabs(drift) - distance / (WF_SHALLOW_CROSSING * own->length);
    return wf_cut(&own->cutter, (wf_span){wf_max(shared.from, crossing - half),
                                          wf_min(shared.to, crossing + half)});
}

static bool visit_pieces(wf_search *search, const uint32_t *pieces, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!cut_under((piece_search *)search, pieces[i]))
            return false;
    return true;
}

static void aim_along(piece_search *own, size_t piece) {
    const overlaps *job = own->job;
    wf_cutter *cutter = &own->cutter;
    wf_vec3 start = job->ends[2 * piece], end = job->ends[2 * piece + 1];
    own->piece = piece;
    own->length = wf_flat_distance(start, end);
    cutter->search.reach = wf_reach_around(job->greatest_distance);
    cutter->search.reach.low.z = -WF_SHALLOW_CROSSING * job->direction_scale;
    cutter->search.reach.high.z = end.z - start.z - cutter->search.reach.low.z;
    cutter->search.lowest_rank = job->ranks[piece];
    cutter->cuts_left = SIZE_MAX;
    wf_cutter_aim(cutter, start, (wf_vec3){end.x, end.y, start.z}, (wf_span){0, 1},
                  job->distances[piece] / own->length);
}

static bool cut_slice(wf_context *context, void *shared, wf_slice slice, void *kept) {
    const overlaps *job = shared;
    piece_search searches[WF_PACKET];
    for (size_t i = 0; i < WF_PACKET; i++)
        searches[i] = (piece_search){.cutter = {.search.visit = visit_pieces, .context = context},
                                     .job = job};
    for (size_t first = slice.begin; first < slice.end; first += WF_PACKET) {
        wf_packet packet = {.count = wf_min_size(WF_PACKET, slice.end - first)};
        for (size_t i = 0; i < packet.count; i++) {
            aim_along(&searches[i], first + i);
            packet.searches[i] = &searches[i].cutter.search;
        }
        if (!wf_cutters_run(context, &job->tree, packet))
            return false;
        for (size_t i = 0; i < packet.count; i++)
            if (!wf_add_pieces(context, job->pieces.items[first + i], searches[i].cutter.uncovered,
                               kept))
                return false;
    }
    for (size_t i = 0; i < WF_PACKET; i++)
        wf_cutter_free(&searches[i].cutter);
    return true;
}

/* The longer pieces are, the more others each one crosses, and the sooner the tree must part them
 * by direction. Short ones are found fastest in the order of the curves that they make up. */
static double direction_scale_for(const wf_soup *soup, double distance) {
    const double least_in_distances = 4e4, in_lengths = 80;
    enum { SAMPLES = 64 };
    double length = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const uint32_t *ends = soup->pieces.items[i * soup->pieces.count / SAMPLES].ends;
        length += wf_flat_distance(soup->points.items[ends[0]], soup->points.items[ends[1]]);
    }
    return wf_max(least_in_distances * distance, in_lengths * length / SAMPLES);
}

bool wf_remove_overlaps(wf_context *context, const wf_tolerances *tolerances, const wf_lines *lines,
                        const wf_vec3 *projected, wf_soup *soup) {
    wf_pieces *pieces = &soup->pieces;
    size_t mark = wf_memory_mark(context), count = pieces->count;
    if (count < 2)
        return true;
    overlaps job = {soup->points.items,
                    projected,
                    *pieces,
                    tolerances,
                    direction_scale_for(soup, tolerances->on_line),
                    WF_NEW(context, wf_vec3, 2 * count),
                    WF_NEW(context, uint32_t, count),
                    WF_NEW(context, float, count),
                    .lines = lines};
    if (wf_failed(context) ||
        !wf_parallel(context, count, (size_t)16 * SLICE, describe_slice, &job))
        return false;
    for (size_t i = 0; i < count; i++)
        job.greatest_distance = wf_max(job.greatest_distance, job.distances[i]);
    wf_box reach = wf_reach_around(4 * job.direction_scale);
    wf_box region = {wf_add(job.ends[0], reach.low), wf_add(job.ends[0], reach.high)};
    job.tree = (wf_bvh){job.ends, nullptr, 2, job.ranks, .region = region};
    wf_pieces kept = {};
    if (!wf_bvh_build(context, &job.tree, nullptr, count) ||
        !WF_COLLECT(context, count, SLICE, cut_slice, &job, &kept))
        return false;
    wf_free_since(context, mark, kept.items);
    wf_free(context, pieces->items);
    *pieces = kept;
    return true;
}
