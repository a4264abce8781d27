/* Finds the nearest of a shrinking set of points on the canvas. */
#ifndef WF_DRAW_NEAREST_H
#define WF_DRAW_NEAREST_H

#include "core/base/memory.h"

typedef struct {
    float at[2]; /* x and y */
    uint32_t id;
} wf_site;

typedef WF_LIST(wf_site) wf_sites;
typedef struct wf_nearest wf_nearest;

/* Takes over the sites, whose ids differ and are below `id_limit`. */
wf_nearest *wf_nearest_build(wf_context *context, wf_sites sites, size_t id_limit);

/* The id of a site at most 1% farther than the nearest one. There must be one left. */
uint32_t wf_nearest_find(const wf_nearest *tree, wf_vec3 point);

void wf_nearest_remove(wf_nearest *tree, uint32_t id);

#endif
