/* Draws one view of a model: project, select, hide, and tidy into layers of paths. */
#ifndef WF_DRAW_DRAW_H
#define WF_DRAW_DRAW_H

#include "core/prepare.h"
#include "core/sheet/sheet.h"
#include "core/view/scene.h"

/* What of a drawing an answer uses. */
typedef struct {
    bool paths, edges, vertex_visibility, shading;
    bool faces;           /* in the scene, for the caller to test points against */
    bool regions;         /* needs `paths` */
    bool outlines, parts; /* whether these get layers of their own */
} wf_wanted;

/* All in the coordinates of the view's own viewport. */
typedef struct {
    wf_view view;
    wf_scene scene;
    wf_layers layers;        /* not yet styled */
    wf_regions regions;      /* those that show, filled or not */
    wf_shading shading;      /* its scene is null if nothing is shaded */
    wf_indices edges;        /* the selected ones, as pairs of the mesh's vertices */
    uint8_t *vertex_visible; /* for each of the mesh's vertices */
} wf_drawing;

/* Takes resolved options. Prepares as much of the model as it needs. Null on failure. */
wf_drawing *wf_draw(wf_context *context, const wf_options *options, wf_wanted wanted,
                    wf_model *model, const wf_view *view);

/* Puts the corner of its viewport at `origin`. */
bool wf_place_drawing(wf_context *context, const wf_drawing *drawing, wf_vec2 origin,
                      wf_sheet *sheet);

#endif
