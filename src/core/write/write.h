/* A drawing to bytes. Each writer fills an empty buffer, and takes resolved options. */
#ifndef WF_WRITE_WRITE_H
#define WF_WRITE_WRITE_H

#include "core/paths/paths.h"
#include "core/view/scene.h"

/* With unit=mm, the hidden paths are already cut into dashes. */
bool wf_write_svg(wf_context *context, const wf_options *options, const wf_drawing *drawing,
                  wf_buffer *out);

/* The scene gives the members that are not lines: camera, mesh and points. */
bool wf_write_json(wf_context *context, const wf_options *options, const wf_scene *scene,
                   const wf_drawing *drawing, wf_buffer *out);

/* Fails if the canvas is past the pixel limit, so that nothing is drawn in vain. */
bool wf_png_check_size(wf_context *context, const wf_options *options, const wf_view *view);

/* The view has passed wf_png_check_size, and the hidden paths are already cut into dashes. The
 * scene gives the faces for `fill`. */
bool wf_write_png(wf_context *context, const wf_options *options, const wf_scene *scene,
                  const wf_drawing *drawing, wf_buffer *out);

#endif
