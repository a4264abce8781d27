/* What one triangle hides of one line: the exact test that all visibility rests on.
 *
 * The plane through the eye and the line cuts a chord from the triangle. Where the chord is nearer
 * than the line, the line is hidden. Each corner's side of that plane, and each crossing of an
 * edge, comes from the same arithmetic whichever triangle asks, so neighbours leave no gap between
 * them. */
#ifndef WF_DRAW_SIGHT_H
#define WF_DRAW_SIGHT_H

#include "core/draw/piece.h"
#include "core/view/scene.h"

/* A scene's tolerances, in canvas units. */
typedef struct {
    double rounding;  /* of the projection: a corner this close to a line is on it */
    double on_face;   /* at the target's depth: a line this close to a face is not hidden by it */
    double inverse_d; /* how magnification grows with nearness; 0 if orthographic */
    double speck;     /* too small to draw: points this close together coincide */
} wf_tolerances;

wf_tolerances wf_tolerances_of(const wf_scene *scene);

/* A line on the canvas, as a frame to measure corners in. */
typedef struct {
    wf_vec3 start;
    wf_vec2 across, along; /* a unit vector, and one that gives the line a length of 1 */
    double rise;           /* in nearness, from start to end */
    double least_gap;      /* no smaller gap in nearness hides any of it */
    wf_tolerances tolerances;
} wf_sight;

/* The ends must differ on the canvas. */
wf_sight wf_sight_along(wf_vec3 start, wf_vec3 end, const wf_tolerances *tolerances);

/* Where a search must look for triangles that hide the line. */
static inline wf_box wf_sight_reach(const wf_sight *sight) {
    double rounding = sight->tolerances.rounding;
    return (wf_box){{-rounding, -rounding, sight->least_gap}, {rounding, rounding, WF_ENDLESS}};
}

typedef struct {
    wf_span span;   /* may be a single point */
    double gaps[2]; /* how much nearer than the line the chord is, at each end */
} wf_chord;

/* The part of the chord within `window`. False if there is none, or the triangle is edge-on. */
bool wf_sight_chord(const wf_sight *sight, const wf_vec3 *const corners[3], wf_span window,
                    wf_chord *chord);

/* Whether the chord is nearer than the line by more than a face that the line lies on could be. */
bool wf_sight_hides(const wf_sight *sight, const wf_vec3 *const corners[3], const wf_chord *chord);

/* Where a chord with a gap above 0 is nearer. The tolerance decides whether a triangle hides, but
 * not where: a line that enters a face ends on it, with no stub. */
static inline wf_span wf_chord_in_front(const wf_chord *chord) {
    wf_span span = chord->span;
    if (chord->gaps[0] >= 0 && chord->gaps[1] >= 0)
        return span;
    double level =
        span.from + (span.to - span.from) * chord->gaps[0] / (chord->gaps[0] - chord->gaps[1]);
    return chord->gaps[0] < 0 ? (wf_span){level, span.to} : (wf_span){span.from, level};
}

static inline void wf_corners_of(const wf_tree *tree, uint32_t item, const wf_vec3 *corners[3]) {
    const uint32_t *indices = &tree->corners[(size_t)item * tree->arity];
    corners[0] = &tree->points[indices[0]];
    corners[1] = &tree->points[indices[1]];
    corners[2] = &tree->points[indices[tree->arity - 1]];
}

/* Whether any of the triangles hides the point at `place` on the line. Adds to `work`. */
bool wf_sight_is_hidden_at(const wf_sight *sight, const wf_tree *triangles, wf_vec3 end,
                           double place, size_t *work);

#endif
