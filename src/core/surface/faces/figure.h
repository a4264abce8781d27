/* Scans and modelled figures, which were never cut from faces. They have creases, and no more. */
#ifndef WF_SURFACE_FACES_FIGURE_H
#define WF_SURFACE_FACES_FIGURE_H

#include "core/surface/faces/chains.h"
#include "core/surface/faces/probe.h"

/* Judges from a sample. `noise` is how far rounding may have moved a vertex. */
bool wf_is_figure(const wf_surface *surface, double noise);

/* What an edge of two faces that bends by more than 30 degrees says of itself, where no shape is
 * known on either side. */
wf_candidate wf_judge_fold(const wf_prober *prober, uint32_t half_edge);

/* Sets the kinds of a figure's creases. `kinds` starts all smooth. */
bool wf_find_creases(wf_context *context, const wf_surface *surface, double size, uint8_t *kinds);

/* For each triangle, WF_NONE if it lies along a crease of two faces, and else 0. Null if fewer than
 * `fewest` do, or on failure. */
uint32_t *wf_mask_all_but_creases(wf_context *context, const wf_surface *surface,
                                  const uint8_t *kinds, size_t fewest);

#endif
