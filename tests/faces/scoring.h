/* Compares what is recovered from a mesh with the truth from the CAD model that it was cut from. */
#ifndef TESTS_FACES_SCORING_H
#define TESTS_FACES_SCORING_H

#include "core/surface/faces/faces.h"

#include <cjson/cJSON.h>

/* A point on an edge, which stands for a length of it. */
typedef struct {
    wf_vec3 point;
    double length;
    wf_edge_kind kind;
    bool matched; /* the other set has a point within reach */
} edge_point;

typedef WF_LIST(edge_point) edge_points;

typedef struct {
    edge_points truth, drawn;
    /* Percentages of length; NAN where there is none to measure. `tangent` is NAN too if tangent
     * edges are under 5% of the part's. */
    double sharp, tangent, right;
    int bores, bores_found;
} score;

/* `truth` has `bounds`, `edges` as {kind, points} and `bores` as {diameter, point, axis}. Lines
 * match within 1/700 of the diagonal, which is about a pixel, and diameters within 0.5%. */
score score_faces(wf_context *context, const wf_surface *surface, const wf_faces *faces,
                  const cJSON *truth);

#endif
