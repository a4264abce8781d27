/* Clipping by winding number. A beam's line is followed through the clipping mesh, from far outside
 * it. Each triangle that it enters adds one and each that it leaves takes one away, and by the
 * specification's "positive fill rule" it is inside wherever the sum is positive.
 *
 * Lattices are often aligned with their clipping mesh, so lines through its edges and corners are
 * usual. Both triangles at an edge therefore test it in the same way, and break ties as if the line
 * were moved a little (simulation of simplicity). A beam that lies in the surface has material on
 * both sides, and stays in either mode: the line is followed just off each of four sides of the
 * beam, and a stretch is kept if any of them keeps it. */
#include "core/read/3mf/lattice.h"

#include "core/base/tolerance.h"
#include "core/spatial/bvh.h"

#include <stdlib.h>

enum { SIDES = 4 };

typedef struct {
    double at; /* 0 and 1 are the beam's ends */
    int side, step;
} crossing;

typedef struct {
    wf_search search;
    wf_context *context;
    const wf_3mf_shape *mesh;
    wf_bvh tree;
    wf_3mf_clipping mode;
    double aside;                    /* how far those four lines are from the beam */
    wf_vec3 start, along, across[2]; /* `along` is a unit vector, as are those square to it */
    double length;
    WF_LIST(crossing) crossings;
    wf_3mf_shape *shape;
    wf_indices kept;
} clipper;

/* Twice the signed area between an edge and the line, seen along it. `sign` is 0 only if the edge
 * is a point. Swapping the ends negates both exactly. */
static double area_to(wf_vec3 a, wf_vec3 b, int *sign) {
    double area = a.x * b.y - a.y * b.x;
    double decider = area != 0 ? area : a.y != b.y ? a.y - b.y : b.x - a.x;
    *sign = (decider > 0) - (decider < 0);
    return area;
}

/* The corners are in the line's own axes, with z along it. */
static bool cross_triangle(clipper *self, const wf_vec3 *corners, int side) {
    wf_vec3 shift = {side & 1 ? self->aside : -self->aside, side & 2 ? self->aside : -self->aside,
                     0};
    double total = 0, depth = 0;
    int signs[3];
    for (int i = 0; i < 3; i++) {
        double area = area_to(wf_add(corners[(i + 1) % 3], shift),
                              wf_add(corners[(i + 2) % 3], shift), &signs[i]);
        total += area;
        depth += area * corners[i].z;
    }
    if (signs[0] != signs[1] || signs[1] != signs[2] || total == 0)
        return true;
    return WF_PUSH(self->context, &self->crossings,
                   (crossing){depth / total / self->length, side, -signs[0]});
}

static bool visit(wf_search *search, const uint32_t *triangles, size_t count) {
    clipper *self = (clipper *)search;
    for (size_t i = 0; i < count; i++) {
        wf_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            uint32_t vertex = self->mesh->corners.items[3 * (size_t)triangles[i] + k];
            wf_vec3 p = wf_sub(self->mesh->vertices.items[vertex], self->start);
            corners[k] = (wf_vec3){wf_dot(p, self->across[0]), wf_dot(p, self->across[1]),
                                   wf_dot(p, self->along)};
        }
        for (int side = 0; side < SIDES; side++)
            if (!cross_triangle(self, corners, side))
                return false;
    }
    return true;
}

static int compare_crossings(const void *left, const void *right) {
    double a = ((const crossing *)left)->at, b = ((const crossing *)right)->at;
    return wf_compare(a, b);
}

static bool find_crossings(clipper *self, wf_vec3 start, wf_vec3 end) {
    wf_vec3 along = wf_unit(wf_sub(end, start));
    wf_vec3 across =
        wf_unit(wf_cross(along, fabs(along.x) < 0.5 ? (wf_vec3){1, 0, 0} : (wf_vec3){0, 1, 0}));
    self->start = start;
    self->along = along;
    self->across[0] = across;
    self->across[1] = wf_cross(along, across);
    self->length = wf_length(wf_sub(end, start));
    self->crossings.count = 0;
    double far = wf_length(wf_sub(start, wf_box_middle(self->tree.region))) +
                 wf_box_diagonal(self->tree.region);
    self->search = (wf_search){wf_sub(start, wf_scale(along, far)), end, {0, 1},
                               wf_reach_around(2 * self->aside),    0,   visit};
    if (!wf_bvh_find(self->context, &self->tree, &(wf_packet){{&self->search}, 1}))
        return false;
    if (self->crossings.count)
        qsort(self->crossings.items, self->crossings.count, sizeof(crossing), compare_crossings);
    return true;
}

/* Adds the vertex at that place on the beam, which is one of its own ends if it is that close. */
static bool keep_end(clipper *self, const uint32_t *beam, double at, double slack) {
    wf_points *vertices = &self->shape->vertices;
    if (at <= slack || at >= 1 - slack)
        return WF_PUSH(self->context, &self->kept, beam[at > 0.5]);
    wf_vec3 point = wf_lerp(vertices->items[beam[0]], vertices->items[beam[1]], at);
    return WF_PUSH(self->context, &self->kept, (uint32_t)vertices->count) &&
           WF_PUSH(self->context, vertices, point);
}

static bool clip_beam(clipper *self, const uint32_t *beam) {
    if (!find_crossings(self, self->shape->vertices.items[beam[0]],
                        self->shape->vertices.items[beam[1]]))
        return false;
    double slack = wf_min(WF_HAIRLINE / WF_LEAST_ROUNDING * self->aside / self->length, 0.25),
           from = 0;
    int windings[SIDES] = {};
    bool keeping = self->mode == WF_3MF_KEEP_OUTSIDE;
    for (size_t i = 0; i <= self->crossings.count; i++) {
        bool keeps = false;
        double at = 1;
        if (i < self->crossings.count) {
            const crossing *next = &self->crossings.items[i];
            at = wf_clamp(next->at, 0, 1);
            windings[next->side] += next->step;
            for (int side = 0; side < SIDES; side++)
                keeps |= (windings[side] > 0) == (self->mode == WF_3MF_KEEP_INSIDE);
        }
        if (keeping && !keeps && at - from > 2 * slack &&
            !(keep_end(self, beam, from, slack) && keep_end(self, beam, at, slack)))
            return false;
        from = keeping ? from : at;
        keeping = keeps;
    }
    return wf_mesh_check_size(self->context, self->shape->vertices.count, 0, self->kept.count / 2);
}

static bool prepare(clipper *self, const wf_3mf_package *package, const wf_3mf_object *object) {
    const wf_3mf_object *mesh =
        wf_3mf_find_object(package, (wf_3mf_key){object->key.file, object->lattice.clipping_mesh});
    if (!mesh || mesh->shape.beams.count || !mesh->shape.corners.count)
        return wf_3mf_refuse_object(self->context, object->key,
                                    "has a clippingmesh that is not an object of triangles alone");
    if (self->mesh == &mesh->shape)
        return true;
    self->mesh = &mesh->shape;
    self->tree = (wf_bvh){.points = mesh->shape.vertices.items,
                          .corners = mesh->shape.corners.items,
                          .arity = 3,
                          .region = wf_box_empty()};
    for (size_t i = 0; i < mesh->shape.vertices.count; i++)
        self->tree.region = wf_box_with(self->tree.region, mesh->shape.vertices.items[i]);
    self->aside = WF_LEAST_ROUNDING * wf_box_diagonal(self->tree.region);
    return wf_bvh_build(self->context, &self->tree, nullptr, mesh->shape.corners.count / 3);
}

static bool clip_lattice(clipper *self, const wf_3mf_package *package, wf_3mf_object *object) {
    wf_3mf_shape *shape = &object->shape;
    wf_context *context = self->context;
    self->mode = object->lattice.clipping;
    self->shape = shape;
    self->kept = (wf_indices){};
    if (self->mode != WF_3MF_KEEP_ALL && !prepare(self, package, object))
        return false;
    for (const uint32_t *beam = shape->beams.items; beam != WF_END(&shape->beams); beam += 2) {
        double length =
            wf_length(wf_sub(shape->vertices.items[beam[0]], shape->vertices.items[beam[1]]));
        if (length == 0 || length < object->lattice.least_length)
            continue;
        if (!(self->mode == WF_3MF_KEEP_ALL ? WF_APPEND(context, &self->kept, beam, 2)
                                            : clip_beam(self, beam)) ||
            !wf_poll(context, 1))
            return false;
    }

    WF_LIST_FREE(context, &shape->beams);
    shape->beams = self->kept;
    /* Or they would pass for a cloud of points. */
    if (!shape->beams.count && !shape->corners.count)
        shape->vertices.count = 0;
    return true;
}

bool wf_3mf_clip_lattices(wf_context *context, wf_3mf_package *package) {
    clipper self = {.context = context};
    for (size_t i = 0; i < package->objects.count; i++)
        if (package->objects.items[i].shape.beams.count &&
            !clip_lattice(&self, package, &package->objects.items[i]))
            return false;
    return true;
}
