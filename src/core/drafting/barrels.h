/* Barrels: cylinders that go all the way round. A concave one is a bore, and a convex one is a
 * boss or a step of a turned part. */
#ifndef WF_DRAFTING_BARRELS_H
#define WF_DRAFTING_BARRELS_H

#include "core/drafting/probe.h"
#include "core/drafting/rounds.h"

/* Radius gained for each unit of length. A steeper cone in a hole is a countersink. */
constexpr double WF_STEEPEST_TAPER = 0.2;

typedef struct {
    double at;          /* where the cylinder ends, along the axis */
    double face;        /* where its chamfer or fillet meets the next face; else the same */
    bool closed;        /* a bore has a floor here */
    double sink, slope; /* the outer radius and the slope of a bore's countersink; else 0 */
} wf_barrel_end;

typedef struct {
    uint32_t axis;
    bool concave;
    double radius;
    wf_barrel_end ends[2]; /* low and high */
} wf_barrel;

typedef WF_LIST(wf_barrel) wf_barrels;

/* They come by axis, the convex first, and then by radius. Bores of one size that a drill would
 * make in one pass, as through both arms of a fork, are one. */
bool wf_find_barrels(wf_context *context, wf_rounds *rounds, wf_probe *probe, wf_barrels *barrels);

#endif
