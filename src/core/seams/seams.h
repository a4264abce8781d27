/* Seams are the lines along which faces cut each other: those of two shells, or of one that passes
 * through itself. Each drawing finds its own, so that it need not find those that it cannot show.
 */
#ifndef WF_SEAMS_SEAMS_H
#define WF_SEAMS_SEAMS_H

#include "core/seams/intersect.h"
#include "core/spatial/hi_z.h"
#include "core/view/scene.h"

/* Fills an empty list. Seams that are off the canvas may be left out. With a `cover`, even an empty
 * one, so may those that are surely hidden. */
bool wf_find_seams(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                   wf_seams *seams);

/* Judges the shells and finds all the seams once, and leaves both in `surface`, which must be the
 * scene's. Any later view of it from outside then only copies them. */
bool wf_keep_seams(wf_context *context, const wf_scene *scene, wf_surface *surface);

#endif
