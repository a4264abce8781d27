#include "core/surface/faces/figure.h"

#include "core/base/parallel.h"
#include "core/surface/faces/facets.h"

enum { SLICE = 1 << 13, SAMPLES = 512 };

/* A machined part has many pairs of triangles in one plane. A figure has some by chance, but then
 * it has as many that are only nearly so. */
bool wf_is_figure(const wf_surface *surface, double noise) {
    size_t count = surface->corners.count;
    double flat = 0, flat_area = 0, area = 0;

    if (count < SAMPLES)
        return false;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t half_edge = (uint32_t)((i * 0x9E3779B9U) * (uint64_t)count >> 32);
        uint32_t twin = wf_twin(surface, half_edge);
        if (twin == WF_NONE)
            continue;
        wf_vec3 own = wf_surface_area(surface, half_edge / 3);
        wf_vec3 corner = wf_sub(wf_surface_corner(surface, wf_opposite_corner(twin)),
                                wf_surface_corner(surface, half_edge));
        double twice = wf_length(own), rise = fabs(wf_dot(own, corner)), slack = 2 * noise * twice;
        double weight = rise <= slack ? 1 : rise <= 5 * slack ? -0.25 : 0;

        flat += weight;
        flat_area += weight * twice;
        area += twice;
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
    if (sqrt(bend) * width / 8 > prober->size / 200)
        return (wf_candidate){half_edge, WF_SURE, WF_EDGE_SHARP};
    bool stands_out = bend > 1.0 || wf_probe(prober, half_edge).kind == WF_EDGE_SHARP;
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
        bool paired = other != half_edge && surface.radial[other] == half_edge;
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
    wf_prober prober = {surface, kinds, NULL, size, size / 200};
    wf_candidates candidates = {0};
    return WF_COLLECT(context, wf_surface_triangle_count(surface), SLICE, list_folds, &prober,
                      &candidates) &&
           wf_judge_chains(context, surface, candidates, size, kinds);
}
