/* A model: a mesh, and what is worked out from it once for all views. */
#ifndef WF_PREPARE_H
#define WF_PREPARE_H

#include "core/lines/line.h"
#include "core/options/options.h"
#include "core/surface/faces/faces.h"

struct wf_model {
    wf_mesh mesh;
    wf_options options; /* those that came with a JSON request */

    /* Each render prepares as much as it needs, in its own copy of this struct. */
    bool prepared, recovered;
    wf_surface surface;
    wf_faces faces;
    const struct wf_solids *solids; /* see arrange/solids.h; null until they are needed */

    /* Only in a render's own copy. */
    const wf_colour *run_fills; /* for each run of the mesh; if null, `fill` holds for all */
    wf_overlay overlay;
    const struct wf_arrangement *arrangement; /* see arrange/arrange.h; null unless parts matter */
};

/* Builds the surface, unless it is there already. */
bool wf_need_surface(wf_context *context, wf_model *model);

/* The same for the recovered faces, which need the surface. */
bool wf_need_faces(wf_context *context, wf_model *model);
/* The same, with other work for the threads that it leaves idle. That may read the surface. */
bool wf_need_faces_while(wf_context *context, wf_model *model, wf_errand meanwhile);

#endif
