/* A mesh made by a test, which knows its own triangles without asking the library. */
#ifndef TESTS_UNIT_SPECIMEN_H
#define TESTS_UNIT_SPECIMEN_H

#include "core/base/vector.h"
#include "support.h"

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
    }
#define PUSH(list, ...)                                                                            \
    ((list).items = make_room((list).items, (list).count, sizeof *(list).items),                   \
     (list).items[(list).count++] = (__VA_ARGS__))

/* Room for one more item. The capacity is implied: the next power of two. */
void *make_room(void *items, size_t count, size_t item_size);

typedef struct {
    size_t a, b;
} index_pair;

typedef struct {
    size_t corner[3];
} index_triple;

typedef struct {
    LIST(wf_vec3) vertices;
    LIST(size_t) corners;
    LIST(index_pair) faces; /* where each begins and ends in `corners` */
    LIST(index_pair) edges;
    LIST(index_triple) triangles; /* they cover the faces */
} specimen;

size_t add_vertex(specimen *mesh, wf_vec3 point);
/* The face is flat, and either convex or a band: a row of convex quads, up one side and back down
 * the other. So one rule cuts any face, concave or not, into triangles. */
void add_face(specimen *mesh, const size_t *corners, size_t count);
void add_triangle(specimen *mesh, size_t a, size_t b, size_t c);
void free_specimen(specimen *mesh);

wf_vec3 random_point(uint64_t *seed, double reach);
/* Of the box around what the faces and edges use. */
double specimen_size(const specimen *mesh);

/* As a JSON request or an OBJ file, in full precision. Release it with free_bytes. */
wf_bytes specimen_text(const specimen *mesh, bool as_obj);

/* The ways in which files fall short of a clean mesh, as bits. */
enum {
    DIRT_UNWELDED = 1 << 0,
    DIRT_JITTER = 1 << 1, /* unwelded, and the copies differ by rounding */
    DIRT_FLIPS = 1 << 2,
    DIRT_DUPLICATES = 1 << 3,
    DIRT_T_JUNCTIONS = 1 << 4,
    DIRT_ZERO_AREA = 1 << 5,
    DIRT_ALL = (1 << 6) - 1
};

/* The same surface, badly saved. */
specimen dirty_specimen(const specimen *clean, unsigned dirt, uint64_t *seed);

#endif
