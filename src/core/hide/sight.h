/* What one triangle hides of one line: the exact test, in object space, that all visibility rests
 * on.
 *
 * The plane through the eye and the line cuts a chord from the triangle. Where the chord is nearer
 * than the line, the line is hidden. Each corner's side of that plane, and each crossing of an
 * edge, comes from the same arithmetic whichever triangle asks, so the test is watertight. */
#ifndef WF_HIDE_SIGHT_H
#define WF_HIDE_SIGHT_H

#include "core/base/tolerance.h"
#include "core/hide/piece.h"
#include "core/view/scene.h"

/* A scene's tolerances, in canvas units. */
typedef struct {
    double rounding;  /* of the projection: a corner this close to a line is on it */
    double on_face;   /* at the target's depth: a line this close to a face is not hidden by it */
    double inverse_d; /* how magnification grows with nearness; 0 if orthographic */
    double on_line;   /* lines this close together coincide */
    double grazing;   /* how deep a line that grazes a face is still drawn */
    double speck;     /* a shorter stretch of a line, hidden or visible, is not worth telling */
} wf_tolerances;

wf_tolerances wf_tolerances_of(const wf_scene *scene);

/* The gap in nearness that `on_face` amounts to at this nearness, for a face seen head-on. */
static inline double wf_least_gap(const wf_tolerances *tolerances, double nearness) {
    double magnification = 1 + nearness * tolerances->inverse_d;
    return tolerances->on_face * magnification * magnification;
}

/* The same for this triangle, which spreads the tolerance over more depth the steeper it is. */
double wf_flush_gap(const wf_tolerances *tolerances, wf_triangle face, double nearness);

/* How close together lines coincide at this nearness. Right before the eye, perspective magnifies
 * a mesh's rounding past `on_line`. */
static inline double wf_on_line_at(const wf_tolerances *tolerances, double nearness) {
    return wf_clamp(tolerances->grazing * (1 + nearness * tolerances->inverse_d),
                    tolerances->on_line, WF_MOST_MAGNIFIED * tolerances->on_line);
}

/* A line on the canvas, as a frame to measure corners in. */
typedef struct {
    wf_vec3 start;
    wf_vec2 across, along;   /* a unit vector, and one that gives the line a length of 1 */
    double rise;             /* in nearness, from start to end */
    double least_gap;        /* no smaller gap in nearness hides any of it */
    double most_grazing_gap; /* and with no larger one can it graze a face */
    wf_tolerances tolerances;
} wf_sight;

/* The ends must differ on the canvas. */
wf_sight wf_sight_along(wf_vec3 start, wf_vec3 end, const wf_tolerances *tolerances);

/* How far along the line to move the place at which it goes behind a face: 0 unless it grazes the
 * face. `gap` is between them there, and `rate` is how much that grows over the whole line. */
double wf_grazing_shift(const wf_sight *sight, wf_vec3 normal, double place, double gap,
                        double rate);

/* Where a search must look for triangles that hide the line. */
static inline wf_box wf_sight_reach(const wf_sight *sight) {
    double rounding = sight->tolerances.rounding;
    return (wf_box){{-rounding, -rounding, sight->least_gap}, {rounding, rounding, WF_ENDLESS}};
}

/* What each of a batch of triangles does to the line. */
typedef struct {
    unsigned in_front; /* a bit for each whose chord is nearer than the line, by the least gap */
    /* A bit for each that is nearer by more than a face that the line lies on could be. The
     * tolerance decides whether it hides, but not where: a line that enters a face ends on it. */
    unsigned hiding;
    double from[WF_BATCH], to[WF_BATCH]; /* the stretch in front, which may be a single point */
    double first_gap[WF_BATCH], last_gap[WF_BATCH]; /* how much nearer the whole chord's ends are */
} wf_chords;

typedef void wf_chord_cutter(const wf_sight *sight, const wf_bvh *tree, const uint32_t *items,
                             size_t count, wf_span window, wf_chords *chords);
wf_chord_cutter wf_sight_chords_baseline, wf_sight_chords_avx2;

/* Chords are cut to `window`. A triangle seen edge-on has none. A segment counts as a triangle,
 * whose chord is where it crosses. */
static inline void wf_sight_chords(const wf_sight *sight, const wf_bvh *tree, const uint32_t *items,
                                   size_t count, wf_span window, wf_chords *chords) {
    WF_WIDEST(wf_sight_chords)(sight, tree, items, count, window, chords);
}

/* A search of triangles for one that hides a point. */
typedef struct {
    wf_search search;
    const wf_sight *sight;
    const wf_bvh *triangles;
    bool hidden;
} wf_point_test;

/* For the point at `place` on the sight's line, which ends at `end`. */
wf_point_test wf_point_test_at(const wf_sight *sight, const wf_bvh *triangles, wf_vec3 end,
                               double place);

#endif
