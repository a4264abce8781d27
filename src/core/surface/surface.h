/* A mesh's faces as welded, mended triangles with half-edge adjacency. See build.h. */
#ifndef WF_SURFACE_SURFACE_H
#define WF_SURFACE_SURFACE_H

#include "core/base/tolerance.h"
#include "core/model/mesh.h"
#include "core/surface/half_edge.h"
#include "core/surface/precision.h"

typedef struct {
    float x, y, z;
} wf_normal;

/* A triangle that mending removed, since another has the same corners. */
typedef struct {
    uint32_t corners[3], face;
    wf_normal normal;
} wf_duplicate;

typedef struct {
    const wf_vec3 *vertices; /* the mesh's */
    size_t vertex_count;
    wf_indices corners; /* three vertices a triangle */
    uint32_t *radial;   /* for each half-edge, the next around its edge: see half_edge.h */
    wf_normal *normals; /* of each triangle's polygon: unit length, by the winding as given */
    uint32_t *face_of;  /* the mesh's face that each triangle came from */
    wf_box bounds;      /* the mesh's */
    WF_LIST(wf_duplicate) duplicates; /* solids that share a wall need them to come apart */
    wf_precision precision;
    bool is_closed;   /* every edge is known to be paired */
    bool as_given;    /* its edges are just the mesh's: nothing was cut up or mended */
    bool *mended;     /* or null: the vertices at which mending may have changed an edge */
    double tolerance; /* how far a point may lie off a face and count as on it: more, once mended */
    /* If it is what a section has left: how many triangles the whole had, how many of the last are
     * caps, and the plane. */
    size_t uncut_count, cap_count;
    int cut_axis;
    double cut_at;
    const struct wf_seam *seams; /* all of them, or null if each drawing finds its own */
    size_t seam_count;
    const struct wf_soundness *soundness; /* likewise */
} wf_surface;

static inline size_t wf_surface_triangle_count(const wf_surface *surface) {
    return surface->corners.count / 3;
}

/* The triangles that come before a section's caps. */
static inline size_t wf_wall_count(const wf_surface *surface) {
    return wf_surface_triangle_count(surface) - surface->cap_count;
}

static inline wf_vec3 wf_surface_corner(const wf_surface *surface, size_t corner) {
    return surface->vertices[surface->corners.items[corner]];
}

/* Whether the edge between two vertices lies in the plane of a section. */
static inline bool wf_lies_in_cut(const wf_surface *surface, uint32_t from, uint32_t to) {
    return surface->uncut_count &&
           wf_coordinate(surface->vertices[from], surface->cut_axis) == surface->cut_at &&
           wf_coordinate(surface->vertices[to], surface->cut_axis) == surface->cut_at;
}

static inline wf_vec3 wf_triangle_normal(const wf_surface *surface, size_t triangle) {
    wf_normal normal = surface->normals[triangle];
    return (wf_vec3){normal.x, normal.y, normal.z};
}

/* The cross product of two edges: normal to the triangle, and twice its area long. */
static inline wf_vec3 wf_surface_area(const wf_surface *surface, size_t triangle) {
    wf_vec3 a = wf_surface_corner(surface, 3 * triangle);
    return wf_cross(wf_sub(wf_surface_corner(surface, 3 * triangle + 1), a),
                    wf_sub(wf_surface_corner(surface, 3 * triangle + 2), a));
}

/* Six times the signed volume between a triangle and the first corner of another. */
static inline double wf_cone_volume(const wf_surface *surface, size_t triangle, size_t tip) {
    return wf_dot(
        wf_sub(wf_surface_corner(surface, 3 * triangle), wf_surface_corner(surface, 3 * tip)),
        wf_surface_area(surface, triangle));
}

/* From a half-edge's start to its end. */
static inline wf_vec3 wf_surface_vector(const wf_surface *surface, uint32_t half_edge) {
    return wf_sub(wf_surface_corner(surface, wf_next_half_edge(half_edge)),
                  wf_surface_corner(surface, half_edge));
}

static inline uint32_t wf_longest_half_edge(const wf_surface *surface, uint32_t triangle) {
    uint32_t longest = 3 * triangle;
    for (uint32_t half_edge = longest + 1; half_edge < 3 * triangle + 3; half_edge++) {
        wf_vec3 own = wf_surface_vector(surface, half_edge),
                best = wf_surface_vector(surface, longest);
        longest = wf_dot(own, own) > wf_dot(best, best) ? half_edge : longest;
    }
    return longest;
}

/* A triangle's height above its longest edge. */
static inline double wf_surface_height(const wf_surface *surface, uint32_t triangle) {
    double base = wf_length(wf_surface_vector(surface, wf_longest_half_edge(surface, triangle)));
    return base > 0 ? wf_length(wf_surface_area(surface, triangle)) / base : 0;
}

static inline double wf_longest_side_squared(const wf_surface *surface, size_t triangle) {
    wf_vec3 a = wf_surface_corner(surface, 3 * triangle);
    wf_vec3 ab = wf_sub(wf_surface_corner(surface, 3 * triangle + 1), a);
    wf_vec3 ac = wf_sub(wf_surface_corner(surface, 3 * triangle + 2), a), bc = wf_sub(ac, ab);
    return wf_max(wf_dot(ab, ab), wf_max(wf_dot(ac, ac), wf_dot(bc, bc)));
}

/* Whether the triangle's height is at most the given one. It takes no root. */
static inline bool wf_is_lower(const wf_surface *surface, size_t triangle, double height) {
    wf_vec3 area = wf_surface_area(surface, triangle);
    return wf_dot(area, area) <= height * height * wf_longest_side_squared(surface, triangle);
}

/* Whether rounding may have given it its tilt. */
static inline bool wf_is_thin(const wf_surface *surface, size_t triangle) {
    return wf_is_lower(surface, triangle, WF_THIN_TOLERANCES * surface->tolerance);
}

static inline bool wf_is_sliver_along(const wf_surface *surface, uint32_t half_edge,
                                      double height) {
    return height <= WF_SLIVER_RATIO * wf_length(wf_surface_vector(surface, half_edge));
}

/* Whether two half-edges of one edge run opposite ways, as they do if their faces are wound alike.
 */
static inline bool wf_wound_alike(const wf_surface *surface, uint32_t half_edge, uint32_t other) {
    return surface->corners.items[half_edge] != surface->corners.items[other];
}

static inline bool wf_has_two_faces(const wf_surface *surface, uint32_t half_edge) {
    uint32_t other = surface->radial[half_edge];
    return (other != half_edge) & (surface->radial[other] == half_edge);
}

/* Whether the edge has just two faces, and they are wound alike. It has no branch. */
static inline bool wf_is_paired(const wf_surface *surface, uint32_t half_edge) {
    uint32_t other = surface->radial[half_edge];
    bool alike = wf_wound_alike(surface, half_edge, other);
    return (surface->radial[other] == half_edge) & alike;
}

/* The dihedral angle between faces that are wound alike. To avoid an arc cosine it is the squared
 * distance between their normals: 0 when flat, 4 when folded shut. */
static inline float wf_bend_between(wf_normal a, wf_normal b) {
    float x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return x * x + y * y + z * z;
}

/* The same at two half-edges of one edge, however their faces are wound. */
static inline float wf_bend(const wf_surface *surface, uint32_t half_edge, uint32_t other) {
    wf_normal a = surface->normals[half_edge / 3], b = surface->normals[other / 3];
    float sign = wf_wound_alike(surface, half_edge, other) ? 1 : -1;
    return wf_bend_between(a, (wf_normal){sign * b.x, sign * b.y, sign * b.z});
}

static inline bool wf_is_turned_back(const wf_surface *surface, uint32_t half_edge) {
    return wf_is_paired(surface, half_edge) &&
           wf_bend(surface, half_edge, surface->radial[half_edge]) > WF_TURNED_BACK;
}

/* An edge is a crease if its wf_bend is above this. */
static inline float wf_crease_bend(double crease_angle) {
    double angle = crease_angle + WF_CREASE_SLACK;
    return angle >= WF_PI ? 5 : (float)(2 - 2 * cos(angle));
}

#endif
