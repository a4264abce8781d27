/* All that is measured of a model for its dimensions, whatever the views. Lengths are in the
 * mesh's units, but those in text are in mm. */
#ifndef WF_DRAFTING_MEASURES_H
#define WF_DRAFTING_MEASURES_H

#include "core/drafting/barrels.h"
#include "core/drafting/overall.h"

/* A hole as it is made: a bore with its counterbores and countersinks. Pairs are for its mouth and
 * its far end. */
typedef struct {
    wf_vec3 ends[2], out; /* `out` is the unit direction out of the mouth */
    double radius, rims[2];
    bool in_sight[2]; /* from outside, along the axis */
    bool reversible;  /* it is the same from both ends */
    bool plain;       /* one bore, right through */
    const char *text; /* such as "Ø5 THRU", in lines */
} wf_drilling;

/* Where a face shows its radius, if it is seen along `sight`. */
typedef struct {
    wf_vec3 point, normal, sight;
} wf_arc;

typedef struct {
    double size;
    size_t count; /* of faces */
    bool boss;
    WF_LIST(wf_arc) arcs;
} wf_radius;

enum { WF_MOST_RADII = 6 };

/* A flat face, square to one of the mesh's axes. */
typedef struct {
    int axis;
    wf_vec3 point, normal; /* a point well inside it, and the way out of the material */
    wf_box box;
} wf_flat;

typedef struct {
    double millimetres, tolerance;
    wf_probe probe;
    wf_overall overall;
    WF_LIST(wf_drilling) drillings;

    /* A turned part has steps around an axis through its middle. */
    wf_axis spindle;
    wf_barrels steps; /* from the narrowest */
    bool round;       /* a diameter around the spindle is its overall size both ways */

    wf_radius radii[WF_MOST_RADII];
    size_t radius_count;
    bool has_fillets; /* and then the first radius is the commonest of them */
    WF_LIST(wf_flat) flats;
} wf_measures;

bool wf_measure(wf_context *context, const wf_options *options, wf_model *model,
                wf_measures *measures);

/* Whether the hole is the bore of a round part. */
bool wf_is_on_spindle(const wf_measures *measures, const wf_drilling *hole);
/* Whether its axis lies in the plane. */
bool wf_hole_lies_in(const wf_measures *measures, const wf_drilling *hole, wf_vec3 point,
                     wf_vec3 normal);

/* The steps of wf_measure. */
bool wf_find_drillings(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                       wf_measures *measures);
bool wf_find_radii(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                   wf_measures *measures);
bool wf_find_flats(wf_context *context, const wf_model *model, const int8_t *outward,
                   wf_measures *measures);

#endif
