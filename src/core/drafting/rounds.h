/* A model's faces of revolution, measured and gathered by their axes. */
#ifndef WF_DRAFTING_ROUNDS_H
#define WF_DRAFTING_ROUNDS_H

#include "core/drafting/geometry.h"
#include "core/prepare.h"

typedef struct {
    wf_vec3 origin, direction; /* the direction's largest coordinate is positive */
    wf_vec3 across[2];         /* square to it and to each other */
} wf_axis;

/* Which directions from an axis a face is found in: a bit for each of 256 sectors. */
typedef struct {
    uint64_t words[4];
} wf_sectors;

/* A cylinder, cone or torus. Pairs are for its low and its high end along the axis. */
typedef struct {
    const wf_primitive *primitive;
    uint32_t axis;
    bool concave;   /* the material is on the side away from the axis */
    bool in_barrel; /* set by wf_find_barrels */
    double ends[2], radii[2];
    double floors[2]; /* how much of each rim, by length, meets a face that turns inward */
    /* Of its borders. On a cylinder, only their lengths along the axis count. */
    double tangent_length, sharp_length;
    wf_sectors sectors;
    wf_vec3 middle; /* the direction from the axis to the middle of its arc; zero if it has none */
} wf_round;

typedef struct {
    WF_LIST(wf_axis) axes;
    WF_LIST(wf_round) list; /* by axis */
    const int8_t *outward;  /* see surface/outward.h; null if the model has no known faces */
    double tolerance;       /* lengths that differ by less are the same */
} wf_rounds;

/* The model must have its faces. */
bool wf_find_rounds(wf_context *context, const wf_model *model, wf_rounds *rounds);

static inline bool wf_is_revolved(wf_geometry geometry) {
    return geometry == WF_CYLINDER || geometry == WF_CONE || geometry == WF_TORUS;
}

static inline wf_vec3 wf_along(const wf_axis *axis, double distance) {
    return wf_add(axis->origin, wf_scale(axis->direction, distance));
}

/* For faces in the order that wf_find_barrels leaves them in, of which the first is a cylinder. */
static inline bool wf_is_same_cylinder(const wf_round *first, const wf_round *later) {
    return later->primitive->geometry == WF_CYLINDER && first->axis == later->axis &&
           first->concave == later->concave &&
           fabs(later->primitive->radius - first->primitive->radius) <
               WF_SAME_RADIUS * first->primitive->radius;
}

static inline void wf_add_sectors(wf_sectors *sum, wf_sectors more) {
    for (int i = 0; i < 4; i++)
        sum->words[i] |= more.words[i];
}

/* The share of a whole turn that they cover, to within a few hundredths. It is 1 only for all. */
static inline double wf_sector_share(wf_sectors sectors) {
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += __builtin_popcountll(sectors.words[i]);
    return count / 256.0;
}

#endif
