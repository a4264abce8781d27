/* The triangles that could hide something, ready to be searched. */
#ifndef WF_HIDE_OCCLUDERS_H
#define WF_HIDE_OCCLUDERS_H

#include "core/hide/piece.h"
#include "core/view/scene.h"

/* Which of the scene's triangles to take. */
typedef struct {
    size_t one_in;
    double least_area; /* on the canvas; even 0 leaves out those that are just edge-on */
} wf_sampling;

/* A sample that covers the picture several times over, and leaves out slivers, which cost as much
 * as the others and hide little. `one_in` is 1 or less unless many faces lie over each other. */
wf_sampling wf_occluders_first_sampling(const wf_scene *scene);

/* Holds those of the sample that may be in front of a piece. */
bool wf_occluders_build(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                        wf_sampling sampling, wf_bvh *tree);

/* Holds those that may lie over one of the canvas points. */
bool wf_occluders_at_points(wf_context *context, const wf_scene *scene, const wf_vec2 *points,
                            size_t count, wf_bvh *tree);

#endif
