/* Every shape has its bounding box centred on the origin, is about as large as the cube, and has
 * its faces wound anticlockwise as seen from outside. */
#include "core/model/shapes.h"

#include "core/base/angle.h"

static constexpr double GOLDEN = 1.618033988749894848;

enum { MAX_SEGMENTS = 32 };

static bool add_faces(wf_context *context, wf_mesh *mesh, const uint32_t *corners, size_t count,
                      size_t face_size) {
    if (!WF_RESERVE(context, &mesh->corners, count))
        return false;
    for (size_t i = 0; i < count; i += face_size) {
        for (size_t k = 0; k < face_size; k++)
            mesh->corners.items[mesh->corners.count++] = corners[i + k];
        if (!wf_mesh_end_face(context, mesh, face_size))
            return false;
    }
    return true;
}

#define ADD_ALL(context, list, array) WF_APPEND(context, list, array, WF_COUNT_OF(array))

static bool build_cube(wf_context *context, wf_mesh *mesh) {
    static const wf_vec3 vertices[] = {{1, -1, -1}, {1, 1, -1}, {-1, 1, -1}, {-1, -1, -1},
                                       {1, -1, 1},  {1, 1, 1},  {-1, 1, 1},  {-1, -1, 1}};
    static const uint32_t edges[] = {0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6,
                                     6, 7, 7, 4, 0, 4, 1, 5, 2, 6, 3, 7};
    static const uint32_t corners[] = {0, 3, 2, 1, 4, 5, 6, 7, 0, 1, 5, 4,
                                       1, 2, 6, 5, 2, 3, 7, 6, 3, 0, 4, 7};
    static const uint32_t face_ends[] = {4, 8, 12, 16, 20, 24};
    return ADD_ALL(context, &mesh->vertices, vertices) && ADD_ALL(context, &mesh->edges, edges) &&
           ADD_ALL(context, &mesh->corners, corners) &&
           ADD_ALL(context, &mesh->face_ends, face_ends);
}

/* It stands on a face, with edges of 3. */
static bool build_tetrahedron(wf_context *context, wf_mesh *mesh) {
    const double x = 0.75 * sqrt(3), z = sqrt(1.5);
    const wf_vec3 vertices[] = {{x, 0, -z}, {-x, 1.5, -z}, {-x, -1.5, -z}, {-x / 3, 0, z}};
    static const uint32_t corners[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    return ADD_ALL(context, &mesh->vertices, vertices) && ADD_ALL(context, &mesh->corners, corners);
}

/* The corners of three golden rectangles. */
static bool build_icosahedron(wf_context *context, wf_mesh *mesh) {
    static const wf_vec3 vertices[] = {
        {0, 1, GOLDEN}, {0, 1, -GOLDEN}, {0, -1, GOLDEN}, {0, -1, -GOLDEN},
        {1, GOLDEN, 0}, {1, -GOLDEN, 0}, {-1, GOLDEN, 0}, {-1, -GOLDEN, 0},
        {GOLDEN, 0, 1}, {-GOLDEN, 0, 1}, {GOLDEN, 0, -1}, {-GOLDEN, 0, -1},
    };
    static const uint32_t corners[] = {0, 2,  8,  0, 4, 6,  0, 6,  9, 0, 8,  4, 0, 9,  2,
                                       1, 3,  11, 1, 4, 10, 1, 6,  4, 1, 10, 3, 1, 11, 6,
                                       2, 5,  8,  2, 7, 5,  2, 9,  7, 3, 5,  7, 3, 7,  11,
                                       3, 10, 5,  4, 8, 10, 5, 10, 8, 6, 11, 9, 7, 9,  11};
    return ADD_ALL(context, &mesh->vertices, vertices) && ADD_ALL(context, &mesh->corners, corners);
}

/* The cube's corners, and those of three rectangles. */
static bool build_dodecahedron(wf_context *context, wf_mesh *mesh) {
    static const wf_vec3 vertices[] = {
        {-1, 1, 1},
        {-1, 1, -1},
        {1, 1, 1},
        {1, 1, -1},
        {-1, -1, 1},
        {-1, -1, -1},
        {1, -1, 1},
        {1, -1, -1},
        {-1 / GOLDEN, 0, GOLDEN},
        {-1 / GOLDEN, 0, -GOLDEN},
        {1 / GOLDEN, 0, GOLDEN},
        {1 / GOLDEN, 0, -GOLDEN},
        {-GOLDEN, 1 / GOLDEN, 0},
        {GOLDEN, 1 / GOLDEN, 0},
        {-GOLDEN, -1 / GOLDEN, 0},
        {GOLDEN, -1 / GOLDEN, 0},
        {0, GOLDEN, 1 / GOLDEN},
        {0, -GOLDEN, 1 / GOLDEN},
        {0, GOLDEN, -1 / GOLDEN},
        {0, -GOLDEN, -1 / GOLDEN},
    };
    static const uint32_t corners[] = {0, 8,  10, 2,  16, 0, 12, 14, 4,  8,  0, 16, 18, 1,  12,
                                       1, 9,  5,  14, 12, 1, 18, 3,  11, 9,  2, 10, 6,  15, 13,
                                       2, 13, 3,  18, 16, 3, 13, 15, 7,  11, 4, 14, 5,  19, 17,
                                       4, 17, 6,  10, 8,  5, 9,  11, 7,  19, 6, 17, 19, 7,  15};
    return ADD_ALL(context, &mesh->vertices, vertices) &&
           add_faces(context, mesh, corners, WF_COUNT_OF(corners), 5);
}

/* A profile point (distance from the z axis, height), swept round that axis. One on the axis makes
 * a single vertex. */
static bool add_ring(wf_context *context, wf_mesh *mesh, wf_vec2 point, const wf_vec2 *turns,
                     size_t segments) {
    for (size_t k = 0; k < (point.x == 0 ? 1 : segments); k++)
        if (!WF_PUSH(context, &mesh->vertices,
                     (wf_vec3){point.x * turns[k].x, point.x * turns[k].y, point.y}))
            return false;
    return true;
}

typedef struct {
    uint32_t first, count;
} ring;

/* Quads between two rings, or triangles if one is a single vertex. */
static bool add_band(wf_context *context, wf_mesh *mesh, ring lower, ring upper,
                     uint32_t segments) {
    for (uint32_t k = 0; k < segments; k++) {
        uint32_t corners[4] = {lower.first + k % lower.count};
        size_t size = 1;
        if (lower.count > 1)
            corners[size++] = lower.first + (k + 1) % segments;
        if (upper.count > 1)
            corners[size++] = upper.first + (k + 1) % segments;
        corners[size++] = upper.first + k % upper.count;
        if (!add_faces(context, mesh, corners, size, size))
            return false;
    }
    return true;
}

/* The profile runs anticlockwise, and is joined back to its start if `closed`. */
static bool revolve(wf_context *context, wf_mesh *mesh, const wf_vec2 *profile, size_t count,
                    uint32_t segments, bool closed) {
    wf_vec2 turns[MAX_SEGMENTS] = {};
    for (size_t k = 0; k < segments; k++)
        turns[k] = wf_direction(2 * WF_PI * (double)k / segments);
    ring previous = {};
    for (size_t i = 0; i < count; i++) {
        ring next = {(uint32_t)mesh->vertices.count, profile[i].x == 0 ? 1 : segments};
        if (!add_ring(context, mesh, profile[i], turns, segments) ||
            (i > 0 && !add_band(context, mesh, previous, next, segments)))
            return false;
        previous = next;
    }
    return !closed || add_band(context, mesh, previous, (ring){0, segments}, segments);
}

static bool build_octahedron(wf_context *context, wf_mesh *mesh) {
    static const wf_vec2 profile[] = {{0, -1.75}, {1.75, 0}, {0, 1.75}};
    return revolve(context, mesh, profile, WF_COUNT_OF(profile), 4, false);
}

static bool build_sphere(wf_context *context, wf_mesh *mesh) {
    enum { BANDS = 12 };
    const double radius = 1.75;
    wf_vec2 profile[BANDS + 1];
    for (int i = 0; i <= BANDS; i++) {
        wf_vec2 direction = wf_direction(WF_PI * i / BANDS);
        profile[i] = (wf_vec2){radius * direction.y, -radius * direction.x};
    }
    return revolve(context, mesh, profile, BANDS + 1, 2 * BANDS, false);
}

static bool build_cylinder(wf_context *context, wf_mesh *mesh) {
    static const wf_vec2 profile[] = {{1.25, -1.25}, {1.25, 1.25}};
    uint32_t caps[2 * MAX_SEGMENTS];
    for (uint32_t k = 0; k < MAX_SEGMENTS; k++) {
        caps[k] = MAX_SEGMENTS - 1 - k;
        caps[MAX_SEGMENTS + k] = MAX_SEGMENTS + k;
    }
    return revolve(context, mesh, profile, WF_COUNT_OF(profile), MAX_SEGMENTS, false) &&
           add_faces(context, mesh, caps, WF_COUNT_OF(caps), MAX_SEGMENTS);
}

static bool build_torus(wf_context *context, wf_mesh *mesh) {
    enum { SIDES = 16 }; /* their faces meet at less than the default crease */
    const double radius = 1.5, tube_radius = 0.5;
    wf_vec2 profile[SIDES];
    for (int i = 0; i < SIDES; i++) {
        wf_vec2 direction = wf_direction(2 * WF_PI * i / SIDES);
        profile[i] = (wf_vec2){radius + tube_radius * direction.x, tube_radius * direction.y};
    }
    return revolve(context, mesh, profile, SIDES, MAX_SEGMENTS, true);
}

typedef struct {
    const char *name;
    bool (*build)(wf_context *context, wf_mesh *mesh);
} shape;

static const shape shapes[] = {
    {"cube", build_cube},
    {"tetrahedron", build_tetrahedron},
    {"octahedron", build_octahedron},
    {"dodecahedron", build_dodecahedron},
    {"icosahedron", build_icosahedron},
    {"sphere", build_sphere},
    {"cylinder", build_cylinder},
    {"torus", build_torus},
};

static const shape *find_shape(wf_text name) {
    for (size_t i = 0; i < WF_COUNT_OF(shapes); i++)
        if (wf_text_is(name, shapes[i].name))
            return &shapes[i];
    return nullptr;
}

const char *wf_shape_name(size_t index) {
    return index < WF_COUNT_OF(shapes) ? shapes[index].name : nullptr;
}

bool wf_is_shape(wf_text name) {
    return find_shape(name) != nullptr;
}

bool wf_shape_build(wf_context *context, wf_text name, wf_mesh *mesh) {
    const shape *found = find_shape(name);
    if (!found)
        return wf_fail(context, WF_ERROR_MESH, "there is no built-in shape '%s'",
                       wf_excerpt(name).text);
    mesh->source = WF_SOURCE_SHAPE;
    return found->build(context, mesh);
}
