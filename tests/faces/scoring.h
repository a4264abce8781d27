/* Compares what is recovered from a mesh with the truth about the part that it was cut from. */
#ifndef TESTS_FACES_SCORING_H
#define TESTS_FACES_SCORING_H

#include "core/surface/faces/faces.h"

typedef struct {
    wf_vec3 from, to;
    wf_edge_kind kind;
} true_edge;

typedef struct {
    WF_LIST(true_edge) edges;
    wf_primitives bores;
    double size; /* the diagonal of the part's box */
} truth;

typedef struct {
    /* Percentages of length: of the sharp and the tangent edges that are found, and of what is
     * found that is a true edge. `tangent` is NAN if such edges are under 5% of the part's. */
    double sharp, tangent, right;
    size_t bores_missed;
} score;

/* Lines match within 1/700 of the size, which is about a pixel, and diameters within 0.5%. */
score score_model(wf_context *context, wf_bytes model, const truth *wanted);

/* The same for a model file that has its truth beside it, under the extension .json: `bounds`,
 * `edges` as {kind, points}, and `bores` as {diameter, point, axis}. */
score score_file(const char *path);

typedef struct {
    double sharp, tangent, right; /* sums */
    double least_right;
    size_t parts, rounded_parts, bores_missed;
} score_sheet;

void add_score(score_sheet *sheet, score part);
score mean_score(const score_sheet *sheet);

#endif
