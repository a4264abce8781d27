/* Finds the feature edges of a surface in one view: creases, borders and silhouettes. */
#ifndef WF_LINES_FEATURES_H
#define WF_LINES_FEATURES_H

#include "core/lines/line.h"
#include "core/view/scene.h"

/* What makes an edge a feature, and how finely its line is tagged. */
typedef struct {
    const wf_scene *scene;
    double crease;             /* the angle past which faces meet in a crease */
    const uint8_t *edge_kinds; /* if not null, these decide for edges of two faces: see faces.h */
    bool tangents;             /* whether tangent edges are features */
    bool outlines, parts;      /* whether tags tell these apart */
} wf_edge_rule;

bool wf_add_features(wf_context *context, const wf_edge_rule *rule, wf_lines *lines);

/* Whether the edge along a half-edge is a feature, and drawn at full weight. */
bool wf_is_feature_edge(const wf_edge_rule *rule, uint32_t half_edge);

/* The part of a surface's triangle, as the rule tags it. */
uint32_t wf_part_to_tag(const wf_edge_rule *rule, uint32_t triangle);

/* Borders and silhouettes alone: where the surface stops covering the canvas. */
bool wf_select_contours(wf_context *context, const wf_scene *scene, wf_indices *lines);

/* Every edge of the surface, but for those inside a face that is seen edge-on. These lie behind its
 * nearest edges, and there may be very many along one line. */
bool wf_select_edges_in_sight(wf_context *context, const wf_scene *scene, wf_indices *lines);

#endif
