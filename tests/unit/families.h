/* Random scenes, each family hard for hidden lines in its own way. All lie within a few units of
 * the origin. */
#ifndef TESTS_UNIT_FAMILIES_H
#define TESTS_UNIT_FAMILIES_H

#include "specimen.h"

/* A closed box of triangles with these edges. Its last four vertices are at the third one's end. */
void add_block(specimen *mesh, wf_vec3 middle, const wf_vec3 edges[3]);

/* Boxes, prisms, balls and rings at all angles, which pierce each other, and loose lines. */
void build_solids(specimen *mesh, uint64_t *seed);
/* Unconnected triangles that cut through each other. */
void build_shards(specimen *mesh, uint64_t *seed);
/* Open and non-manifold surfaces: hills, pipes, one-sided strips, pages on one spine. */
void build_sheets(specimen *mesh, uint64_t *seed);
/* Spirals and combs, flat or extruded, with one concave polygon for a face. */
void build_concave(specimen *mesh, uint64_t *seed);
/* Parts on whole coordinates: flush, coplanar, and edge-on in the named views. */
void build_lattice(specimen *mesh, uint64_t *seed);
/* A cylinder, cone or tube of several thousand long, thin triangles. */
void build_slivers(specimen *mesh, uint64_t *seed);
/* Scores of parts, many layers deep. */
void build_crowd(specimen *mesh, uint64_t *seed);
/* A closed, evenly wound ring whose tube is inside out in places, with solids in and around it. */
void build_everted(specimen *mesh, uint64_t *seed);
/* Hundreds of cards on top of each other, neatly staggered or not. */
void build_pile(specimen *mesh, uint64_t *seed);
/* Long lines, each behind very many narrow slats. */
void build_cage(specimen *mesh, uint64_t *seed);
/* A rough, closed surface with enough triangles to be shared among threads, in random order. */
void build_boulder(specimen *mesh, uint64_t *seed);
/* Boxes without bottoms that stand on one plane, often with walls flush. */
void build_town(specimen *mesh, uint64_t *seed);
/* A tube in a flattened trefoil, which mostly passes through itself where it crosses. */
void build_knot(specimen *mesh, uint64_t *seed);
/* Boxes that all cut each other: nearly the same box, or bars through one point. */
void build_heap(specimen *mesh, uint64_t *seed);
/* A lattice of long, thick rods, nearly all of whose crossings are hidden. */
void build_thicket(specimen *mesh, uint64_t *seed);
/* Two cones of slivers whose bases overlap in one plane, and which may share their tip. */
void build_fans(specimen *mesh, uint64_t *seed);
/* Very many pages on one spine, and a solid among them. */
void build_tome(specimen *mesh, uint64_t *seed);

#endif
