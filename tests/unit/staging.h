/* Crowds of faces, staged so that a test can count the work of one step. */
#ifndef TESTS_UNIT_STAGING_H
#define TESTS_UNIT_STAGING_H

#include "specimen.h"

#include "core/hide/cover.h"

typedef struct {
    wf_mesh mesh;
    wf_surface surface;
    wf_view view;
    wf_scene scene;
    wf_hi_z cover;
} staging;

/* Prepares the mesh as far as its cover, seen from above a corner. */
void stage(wf_context *context, const specimen *given, staging *own);
void stage_at(wf_context *context, const specimen *given, double rho, double d, staging *own);

/* Checks its drawings against the ray caster, and frees it. */
void audit(specimen *mesh, const char *name);

/* It is turned about z. The last four of its vertices are on top. */
void add_box(specimen *mesh, wf_vec3 middle, wf_vec3 half, double turn);

/* Of slivers all over. Its top is a strip from side to side, and its bottom a fan. */
void add_drum(specimen *mesh, size_t rim);

/* Turns the vertices from `first` on about z and then x, moves them along x, and rounds them as an
 * STL does. */
void place(specimen *mesh, size_t first, double turn, double tilt, double shift);

#endif
