/* Draws a view's dimensions as ISO 129 has them. The view's top left corner is at (0, 0), and
 * `zoom` is in canvas units for each of the mesh's. */
#ifndef WF_DRAFTING_DIMENSIONS_H
#define WF_DRAFTING_DIMENSIONS_H

#include "core/drafting/plan.h"

/* In letters: how far a centre line goes past its feature. */
constexpr double WF_OVERSHOOT = 0.7;

/* They keep outside the markup's bounds. Callouts go above the view or to its right.
 * Both calls return how awkward that side is: the length of the leaders, and of any overhang. */
double wf_mark_dimensions(wf_markup *markup, const wf_elevation *view, double zoom,
                          wf_side callouts);

double wf_mark_callouts(wf_markup *markup, const wf_elevation *view, double zoom, wf_side side);

/* Centre marks and centre lines. */
void wf_mark_centres(wf_markup *markup, const wf_measures *measures, const wf_elevation *view,
                     double zoom);

#endif
