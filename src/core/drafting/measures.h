/* All that is measured of a model for its dimensions, whatever the views. Lengths are in the
 * mesh's units, but those in text are in mm. */
#ifndef WF_DRAFTING_MEASURES_H
#define WF_DRAFTING_MEASURES_H

#include "core/drafting/barrels.h"
#include "core/drafting/cones.h"
#include "core/drafting/overall.h"
#include "core/drafting/wording.h"

/* A hole as it is made: a bore with its counterbores and countersinks. Pairs are for its mouth and
 * its far end. */
typedef struct {
    wf_vec3 ends[2], out; /* `out` is the unit direction out of the mouth */
    double radius, rims[2];
    bool in_sight[2];     /* from outside, along the axis */
    bool reversible;      /* it is the same from both ends */
    bool plain;           /* one bore, right through */
    const char *text;     /* such as "Ø5 THRU", in lines */
    const char *far_text; /* how it reads from its far end, if that is worked too; else null */
} wf_drilling;

/* Where a face shows its radius, if it is seen along `sight`. */
typedef struct {
    wf_vec3 centre, way, sight; /* `way` points from the centre to the middle of the arc */
    double spread, half_length; /* how far it goes each way: in radians, and along `sight` */
    bool concave;
    wf_spot beside; /* just outside the material */
} wf_arc;

typedef enum {
    WF_RADIUS_PLAIN,   /* a fillet, or another short arc */
    WF_RADIUS_CENTRED, /* half a turn or more: a slot's end, a lug, or a teardrop hole */
    WF_RADIUS_BOSS,
    WF_RADIUS_SPHERE,
} wf_radius_kind;

typedef struct {
    wf_radius_kind kind;
    double size;
    size_t count; /* of faces */
    WF_LIST(wf_arc) arcs;
} wf_radius;

enum { WF_MOST_RADII = 10 };

/* A flat face that is square to one of the mesh's axes, or the edge at one end of a slope. */
typedef struct {
    int axis; /* along which its place is measured */
    bool large;
    wf_vec3 normal;
    wf_box box;
    wf_spot beside; /* just outside the material */
} wf_flat;

typedef struct {
    double millimetres, tolerance;
    wf_vec3 inward; /* into the model from its corner at the left, the front and the bottom */
    wf_probe probe;
    wf_overall overall;
    WF_LIST(wf_drilling) drillings;

    /* A turned part has steps around an axis through its middle. */
    wf_axis spindle;
    wf_barrels steps; /* from the narrowest */
    wf_cones tapers;  /* and chamfers */
    bool round;       /* a diameter around the spindle is its overall size both ways */

    wf_radius radii[WF_MOST_RADII];
    size_t radius_count;
    bool has_fillets; /* and then the first radius is the commonest of them */
    WF_LIST(wf_flat) flats;
} wf_measures;

bool wf_measure(wf_context *context, const wf_options *options, wf_model *model,
                wf_measures *measures);

/* A length in the mesh's units, as it is written. */
static inline wf_numeral wf_in_mm(const wf_measures *measures, double length) {
    return wf_figure_of(length * measures->millimetres);
}

/* Whether the hole is the bore of a round part. */
bool wf_is_on_spindle(const wf_measures *measures, const wf_drilling *hole);

/* Whether the hole's axis lies in the plane. */
bool wf_hole_lies_in(const wf_measures *measures, const wf_drilling *hole, wf_vec3 point,
                     wf_vec3 normal);

/* Whether its axis lies in the plane, or it goes squarely through the plane. */
bool wf_hole_is_cut(const wf_measures *measures, const wf_drilling *hole, wf_vec3 point,
                    wf_vec3 normal);

/* The steps of wf_measure. */
bool wf_find_drillings(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                       wf_cones cones, wf_measures *measures);
bool wf_find_radii(wf_context *context, const wf_model *model, const wf_rounds *rounds,
                   wf_barrels barrels, wf_measures *measures);
bool wf_find_flats(wf_context *context, const wf_model *model, const int8_t *outward,
                   wf_measures *measures);

#endif
