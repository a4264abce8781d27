/* Judges an edge from the triangles alone, where no shape is known. */
#ifndef WF_SURFACE_FACES_PROBE_H
#define WF_SURFACE_FACES_PROBE_H

#include "core/surface/faces/faces.h"

typedef struct {
    const wf_surface *surface;
    const uint8_t *kinds; /* of the edges found so far, which a section does not cross */
    const bool *hints;    /* for each half-edge: a shape that nearly fitted one side ended there */
    double size;          /* of the model */
    double most_sag;      /* the most that a facet may sag from the curve that it stands for */
} wf_prober;

typedef struct {
    wf_edge_kind kind;
    bool is_even;    /* the same curve runs on across it, so it is surely no edge */
    double strength; /* the kink in radians, or the jump in curvature */
} wf_finding;

/* The edge must have just two faces. */
wf_finding wf_probe(const wf_prober *prober, uint32_t half_edge);

#endif
