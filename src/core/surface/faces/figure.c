#include "core/surface/faces/figure.h"

#include "core/base/parallel.h"
#include "core/surface/faces/facets.h"
#include "core/surface/faces/spread.h"

#include <string.h>

enum { SLICE = 1 << 13, SAMPLES = 512 };

/* A pair of triangles that lies in one plane, or nearly. */
typedef struct {
    wf_normal normal;
    double weight, area;
} flat_pair;

static bool faces_same_way(wf_normal a, wf_normal b) {
    return a.x * b.x + a.y * b.y + a.z * b.z > 0.99999F;
}

/* The normal that most pairs have, if any does: Boyer and Moore's majority vote. */
static wf_normal usual_normal(const flat_pair *pairs, size_t count) {
    wf_normal leader = {0, 0, 0};
    for (size_t i = 0, lead = 0; i < count; i++) {
        leader = lead ? leader : pairs[i].normal;
        lead = faces_same_way(leader, pairs[i].normal) ? lead + 1 : lead - 1;
    }
    return leader;
}

/* Returns the number of flat pairs in a sample, and adds up the area of the whole sample. */
static size_t sample_pairs(const wf_surface *surface, double noise, flat_pair *pairs,
                           double *area) {
    size_t count = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t half_edge = (uint32_t)wf_spread(i, surface->corners.count);
        uint32_t twin = wf_twin(surface, half_edge);
        if (twin == WF_NONE)
            continue;
        wf_vec3 own = wf_surface_area(surface, half_edge / 3);
        wf_vec3 corner = wf_sub(wf_surface_corner(surface, wf_opposite_corner(twin)),
                                wf_surface_corner(surface, half_edge));
        double twice = wf_length(own), rise = fabs(wf_dot(own, corner)), slack = 2 * noise * twice;
        if (rise <= 5 * slack && twice > 0)
            pairs[count++] =
                (flat_pair){surface->normals[half_edge / 3], rise <= slack ? 1 : -0.25, twice};
        *area += twice;
    }
    return count;
}

/* A machined part has many pairs of triangles in one plane. A figure has some by chance, but then
 * it has as many that are only nearly so. It may also stand on one flat base. */
bool wf_is_figure(const wf_surface *surface, double noise) {
    if (surface->corners.count < SAMPLES)
        return false;
    flat_pair pairs[SAMPLES];
    double flat = 0, flat_area = 0, area = 0;
    size_t count = sample_pairs(surface, noise, pairs, &area);
    wf_normal base = count < SAMPLES / 4 ? usual_normal(pairs, count) : (wf_normal){0, 0, 0};
    for (const flat_pair *pair = pairs; pair < pairs + count; pair++) {
        double weight = faces_same_way(pair->normal, base) ? 0 : pair->weight;
        flat += weight;
        flat_area += weight * pair->area;
    }
    return flat < 0.04 * SAMPLES && flat_area < 0.1 * area;
}

wf_candidate wf_judge_fold(const wf_prober *prober, uint32_t half_edge) {
    const wf_surface *surface = prober->surface;
    uint32_t twin = surface->radial[half_edge];
    wf_vec3 own = wf_surface_area(surface, half_edge / 3),
            other = wf_surface_area(surface, twin / 3);
    double bend = wf_bend(surface, half_edge, twin);
    double width = sqrt(wf_min(wf_dot(own, own), wf_dot(other, other))) /
                   wf_length(wf_surface_vector(surface, half_edge));
    /* Facets this large are the solid's own: no one would draw a curve so coarsely. */
    if (sqrt(bend) * width / 8 > WF_MOST_SAG * prober->size)
        return (wf_candidate){half_edge, WF_SURE, WF_EDGE_SHARP};
    bool stands_out = bend > WF_WILD_BEND || wf_probe(prober, half_edge).kind == WF_EDGE_SHARP;
    return (wf_candidate){half_edge, WF_FOLD, stands_out ? WF_EDGE_SHARP : WF_EDGE_SMOOTH};
}

static bool list_folds(wf_context *context, void *shared, wf_slice slice, void *found) {
    const wf_prober *prober = shared;
    const wf_surface surface = *prober->surface;
    const float crease = wf_crease_bend(WF_PI / 6);
    for (uint32_t half_edge = 3 * (uint32_t)slice.begin; half_edge < 3 * slice.end; half_edge++) {
        uint32_t other = surface.radial[half_edge];
        if (other < half_edge)
            continue;
        bool paired = wf_has_two_faces(&surface, half_edge);
        if (paired && wf_bend(&surface, half_edge, other) <= crease)
            continue;
        wf_candidate edge = paired ? wf_judge_fold(prober, half_edge)
                                   : (wf_candidate){half_edge, WF_SURE, WF_EDGE_SHARP};
        if (!WF_PUSH(context, (wf_candidates *)found, edge))
            return false;
    }
    return true;
}

bool wf_find_creases(wf_context *context, const wf_surface *surface, double size, uint8_t *kinds) {
    wf_prober prober = {surface, kinds, nullptr, size, WF_MOST_SAG * size};
    wf_candidates candidates = {};
    return WF_COLLECT(context, wf_surface_triangle_count(surface), SLICE, list_folds, &prober,
                      &candidates) &&
           wf_judge_chains(context, surface, candidates, size, kinds);
}

uint32_t *wf_mask_all_but_creases(wf_context *context, const wf_surface *surface,
                                  const uint8_t *kinds, size_t fewest) {
    wf_indices along = {};
    const uint8_t *end = kinds + surface->corners.count;
    for (const uint8_t *at = kinds; (at = memchr(at, WF_EDGE_SHARP, (size_t)(end - at))); at++) {
        uint32_t half_edge = (uint32_t)(at - kinds);
        if (wf_has_two_faces(surface, half_edge) && !WF_PUSH(context, &along, half_edge / 3))
            return nullptr;
    }
    uint32_t *mask = along.count < fewest
                         ? nullptr
                         : WF_NEW_ZEROED(context, uint32_t, wf_surface_triangle_count(surface));
    for (size_t i = 0; mask && i < along.count; i++)
        mask[along.items[i]] = WF_NONE;
    return mask;
}
