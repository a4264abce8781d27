/* Evenly spaced places on a convex ring around a drawing. */
#ifndef WF_ARRANGE_RING_H
#define WF_ARRANGE_RING_H

#include "core/draw/draw.h"

enum { WF_HULL_SIDES = 24 };

/* A k-DOP: how far something reaches in each of some evenly spread directions. */
typedef struct {
    double reach[WF_HULL_SIDES];
} wf_hull;

typedef WF_LIST(wf_vec2) wf_places;

/* Around the drawing's regions, trails and axes. */
wf_hull wf_hull_of(const wf_drawing *drawing);

/* How far inside the hull a point is. */
double wf_hull_depth(const wf_hull *hull, wf_vec2 point);

/* Replaces `places` by points that are `distance` outside the hull and at least `step` apart. Where
 * they would leave `room`, they go along its border if `squeezes` is set, and else are left out. */
bool wf_ring_around(wf_context *context, const wf_hull *hull, double distance, double step,
                    wf_box room, bool squeezes, wf_places *places);

#endif
