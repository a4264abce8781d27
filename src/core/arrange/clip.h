/* Clips a model's mesh and surface at a plane. */
#ifndef WF_ARRANGE_CLIP_H
#define WF_ARRANGE_CLIP_H

#include "core/arrange/rebuild.h"
#include "core/arrange/section.h"

/* Which side of the plane each vertex is on. One that only rounding has kept off it is on it. */
typedef struct {
    wf_plane plane;
    const wf_vec3 *vertices;
    int8_t *sides; /* -1 if it stays, 0 if it is on the plane, 1 if it goes */
} wf_knife;

bool wf_knife_for(wf_context *context, const wf_model *model, wf_plane plane, wf_knife *knife);

/* Where an edge meets the plane, from a vertex that stays to one that does not. */
wf_vec3 wf_knife_crossing(const wf_knife *knife, uint32_t staying, uint32_t other);

/* Adds all that stays. `job` needs room for a second triangle for each that is cut. */
bool wf_clip_model(wf_context *context, const wf_knife *knife, wf_rebuild *job);

#endif
