/* Where each part shows on the canvas, as polygons.
 *
 * What shows can change only at a visible line: a contour, a seam, a crease or a border between
 * colours. So those lines are cut where they meet, a ray on either side of each stretch tells what
 * shows there, and the stretches with a region on just one side are its border. Parts are never
 * sorted by depth, so it does not matter if they pierce each other or overlap in a cycle. */
#ifndef WF_REGIONS_REGIONS_H
#define WF_REGIONS_REGIONS_H

#include "core/hide/piece.h"
#include "core/sheet/sheet.h"
#include "core/view/scene.h"

/* The regions to find, and which of them each face of the mesh belongs to. */
typedef struct {
    wf_regions regions; /* with no loops as yet */
    uint32_t *of_face;  /* Null if there is just one */
} wf_region_plan;

/* A region for each part and colour. With no `run_fills` there is one in all, of `fill`. */
bool wf_plan_regions(wf_context *context, const wf_mesh *mesh, const wf_colour *run_fills,
                     wf_colour fill, wf_region_plan *plan);

/* Adds the edges between faces of different regions, as undrawn lines. */
bool wf_add_region_borders(wf_context *context, const wf_surface *surface,
                           const wf_region_plan *plan, wf_lines *lines);

/* Sets the loops of the plan's regions, and drops those that do not show. `pieces` are the visible
 * ones of all lines at which what shows may change. */
bool wf_trace_regions(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                      wf_region_plan *plan);

#endif
