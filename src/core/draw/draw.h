/* A scene to a drawing: select, rule out, add seams, clip, occlude, remove overlaps, chain. */
#ifndef WF_DRAW_DRAW_H
#define WF_DRAW_DRAW_H

#include "core/paths/paths.h"
#include "core/view/scene.h"

/* What of a drawing an answer uses. */
typedef struct {
    bool paths, edges, vertex_visibility;
} wf_wanted;

bool wf_draw(wf_context *context, const wf_options *options, wf_wanted wanted, wf_scene *scene,
             wf_drawing *drawing);

#endif
