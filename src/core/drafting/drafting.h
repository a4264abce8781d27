/* Engineering drawings: sheets of aligned views, dimensions, holes and true circles. */
#ifndef WF_DRAFTING_DRAFTING_H
#define WF_DRAFTING_DRAFTING_H

#include "core/draw/draw.h"

/* A round bore, in the mesh's axes and units. */
typedef struct {
    double diameter, depth;
    wf_vec3 point, axis; /* the middle of its mouth, and the unit direction in from there */
    bool through;        /* it has no floor at either end */
} wf_hole;

typedef WF_LIST(wf_hole) wf_holes;

typedef struct {
    const char *name;
    double scale;                    /* as the option `scale` means it */
    double left, top, right, bottom; /* of the model, on the canvas */
    const wf_drawing *drawing;       /* of a sheet's view, with its viewport's corner */
    wf_vec2 corner;
} wf_placed_view;

typedef WF_LIST(wf_placed_view) wf_placed_views;

/* All of these take resolved options, and prepare as much of the model as they need. */

/* Refuses what cannot go with `views` or `dimensions`. */
bool wf_check_drafting(wf_context *context, const wf_options *options);

/* Fills a blank sheet with the options' `views`, their dimensions, a frame and a title block.
 * With `circles` it gets those of wf_add_circles too. */
bool wf_compose_sheet(wf_context *context, const wf_options *options, wf_wanted wanted,
                      bool circles, wf_model *model, wf_sheet *sheet, wf_placed_views *views);

/* For a drawing of one view with `dimensions`. Makes room for them in the chosen view, by a smaller
 * fit or a larger canvas, and gives them as layers for wf_sheet_place. */
bool wf_dimension_view(wf_context *context, const wf_options *options, wf_model *model,
                       wf_view *view, wf_layers *layers);

bool wf_list_holes(wf_context *context, wf_model *model, wf_holes *holes);

/* Adds the circles that the view shows in their true shape, with its viewport at `origin`. */
bool wf_add_circles(wf_context *context, wf_model *model, const wf_view *view, wf_vec2 origin,
                    wf_sheet *sheet);

#endif
