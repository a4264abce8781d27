/* A brute-force ray caster: the tests' own opinion of what can be seen. It is written from the
 * projection's formula and shares nothing with the library but vector arithmetic.
 *
 * Points are in eye space, in units of the mesh's size, with z negative in front of the eye. */
#ifndef TESTS_UNIT_CASTER_H
#define TESTS_UNIT_CASTER_H

#include "specimen.h"

/* Of the mesh's size. What changes under a move this small may be drawn either way. */
constexpr double DOUBT = 1e-5;

typedef enum { SEEN, UNSEEN, DOUBTFUL } verdict;

typedef struct {
    wf_vec3 corner[3];
    wf_vec3 normal; /* of unit length, on the eye's side */
} facet;

/* A rectangle on the canvas that holds a shape and some times the doubt about it. */
typedef struct {
    double left, right, top, bottom;
} shadow;

static inline bool may_cover(const shadow *area, wf_vec3 spot, double reach) {
    return (spot.x + reach >= area->left) & (spot.x - reach <= area->right) &
           (spot.y + reach >= area->top) & (spot.y - reach <= area->bottom);
}

typedef struct {
    wf_camera camera;
    double size;
    LIST(wf_vec3) points; /* the mesh's vertices */
    LIST(facet) facets;   /* its triangles */
    LIST(shadow) shadows; /* of the facets */
} caster;

caster make_caster(const specimen *mesh, wf_camera camera);
void free_caster(caster *rays);

/* The direction in which the eye looks at a point. */
wf_vec3 sight_line(const caster *rays, wf_vec3 point);
/* False behind the eye, and so close before it that the near plane might cut the point off. */
bool is_well_in_front(const caster *rays, wf_vec3 point);
bool is_behind_eye(const caster *rays, wf_vec3 point);
/* Where a point in front of the eye lands; z is 0. */
wf_vec3 on_canvas(const caster *rays, wf_vec3 point);
/* The point's place on the canvas relative to `spot`, times its z, which is the divisor of the
 * projection. Unlike the place itself, this is linear along a line. */
wf_vec3 offset_from(const caster *rays, wf_vec3 point, wf_vec3 spot);
/* DOUBT, as it looks on the canvas at a point's depth. */
double doubt_on_canvas(const caster *rays, wf_vec3 point);
shadow shadow_of(const caster *rays, const wf_vec3 *points, size_t count, double doubts);

verdict judge_point(const caster *rays, wf_vec3 point);
/* Finds the nearest point of any face at a spot on the canvas. */
bool cast_ray(const caster *rays, wf_vec3 spot, wf_vec3 *nearest);

#endif
