#include "specimen.h"

#include <stdio.h>
#include <stdlib.h>

/* Of the mesh's size: about the rounding of a 32-bit float. */
static const double JITTER = 1e-8;

void *make_room(void *items, size_t count, size_t item_size) {
    if (count & (count - 1))
        return items;
    void *larger = realloc(items, (count ? 2 * count : 1) * item_size);
    if (!larger)
        abort();
    return larger;
}

size_t add_vertex(specimen *mesh, wf_vec3 point) {
    PUSH(mesh->vertices, point);
    return mesh->vertices.count - 1;
}

void add_face(specimen *mesh, const size_t *corners, size_t count) {
    PUSH(mesh->faces, (index_pair){mesh->corners.count, mesh->corners.count + count});
    /* Start anywhere, as a file would, so that the band's rule is of no help to the library. */
    for (size_t i = 0; i < count; i++)
        PUSH(mesh->corners, corners[(i + mesh->faces.count) % count]);
    for (size_t up = 0, down = count - 1; up + 1 < down; up++, down--) {
        PUSH(mesh->triangles, (index_triple){{corners[up], corners[up + 1], corners[down]}});
        if (up + 2 < down)
            PUSH(mesh->triangles,
                 (index_triple){{corners[up + 1], corners[down - 1], corners[down]}});
    }
}

void add_triangle(specimen *mesh, size_t a, size_t b, size_t c) {
    add_face(mesh, (size_t[]){a, b, c}, 3);
}

void free_specimen(specimen *mesh) {
    free(mesh->vertices.items);
    free(mesh->corners.items);
    free(mesh->faces.items);
    free(mesh->edges.items);
    free(mesh->triangles.items);
}

wf_vec3 random_point(uint64_t *seed, double reach) {
    double x = random_between(seed, -reach, reach);
    double y = random_between(seed, -reach, reach);
    return (wf_vec3){x, y, random_between(seed, -reach, reach)};
}

double specimen_size(const specimen *mesh) {
    wf_box box = wf_box_empty();
    for (size_t i = 0; i < mesh->corners.count; i++)
        box = wf_box_with(box, mesh->vertices.items[mesh->corners.items[i]]);
    for (size_t i = 0; i < mesh->edges.count; i++) {
        box = wf_box_with(box, mesh->vertices.items[mesh->edges.items[i].a]);
        box = wf_box_with(box, mesh->vertices.items[mesh->edges.items[i].b]);
    }
    return wf_box_diagonal(box);
}

/* ---- Text ---- */

typedef struct {
    const char *vertices, *faces, *edges, *end; /* what opens each list, and what ends the last */
    const char *vertex, *face, *edge, *close;   /* what opens each item, and what closes any */
    const char *between_items, *between_numbers;
    size_t first_index;
} syntax;

static const syntax JSON = {
    "{\"vertices\":[", "],\"faces\":[", "],\"edges\":[", "]}", "[", "[", "[", "]\n", ",", ",", 0};
static const syntax OBJ = {"", "", "", "", "v ", "f ", "l ", "\n", "", " ", 1};

static void print_indices(FILE *out, const syntax *style, const size_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%zu%s", indices[i] + style->first_index,
                i + 1 < count ? style->between_numbers : style->close);
}

wf_bytes specimen_text(const specimen *mesh, bool as_obj) {
    const syntax *style = as_obj ? &OBJ : &JSON;
    char *text = nullptr;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    fputs(style->vertices, out);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        wf_vec3 point = mesh->vertices.items[i];
        fprintf(out, "%s%s%.17g%s%.17g%s%.17g%s", i ? style->between_items : "", style->vertex,
                point.x, style->between_numbers, point.y, style->between_numbers, point.z,
                style->close);
    }
    fputs(style->faces, out);
    for (size_t i = 0; i < mesh->faces.count; i++) {
        index_pair face = mesh->faces.items[i];
        fprintf(out, "%s%s", i ? style->between_items : "", style->face);
        print_indices(out, style, mesh->corners.items + face.a, face.b - face.a);
    }
    fputs(style->edges, out);
    for (size_t i = 0; i < mesh->edges.count; i++) {
        fprintf(out, "%s%s", i ? style->between_items : "", style->edge);
        print_indices(out, style, (size_t[]){mesh->edges.items[i].a, mesh->edges.items[i].b}, 2);
    }
    fputs(style->end, out);
    fclose(out);
    return (wf_bytes){text, size};
}

/* ---- Dirt ---- */

typedef struct {
    specimen mesh;
    unsigned dirt;
    double jitter;
    uint64_t *seed;
} spoiler;

static bool happens(spoiler *spoil, unsigned dirt, size_t one_in) {
    return (spoil->dirt & dirt) && random_below(spoil->seed, one_in) == 0;
}

static void add_dirty_triangle(spoiler *spoil, size_t a, size_t b, size_t c) {
    for (int copies = happens(spoil, DIRT_DUPLICATES, 5) ? 2 : 1; copies > 0; copies--) {
        bool flip = happens(spoil, DIRT_FLIPS, 2);
        size_t corners[3] = {a, flip ? c : b, flip ? b : c};
        for (int i = 0; i < 3 && (spoil->dirt & (DIRT_UNWELDED | DIRT_JITTER)); i++)
            corners[i] = add_vertex(&spoil->mesh, wf_add(spoil->mesh.vertices.items[corners[i]],
                                                         random_point(spoil->seed, spoil->jitter)));
        add_face(&spoil->mesh, corners, 3);
    }
}

static size_t add_vertex_between(spoiler *spoil, size_t a, size_t b) {
    const wf_vec3 *points = spoil->mesh.vertices.items;
    double along = (double)(1 + random_below(spoil->seed, 7)) / 8;
    return add_vertex(&spoil->mesh, wf_lerp(points[a], points[b], along));
}

static void spoil_triangle(spoiler *spoil, size_t a, size_t b, size_t c) {
    if (happens(spoil, DIRT_T_JUNCTIONS, 3)) {
        size_t middle = add_vertex_between(spoil, a, b);
        add_dirty_triangle(spoil, a, middle, c);
        add_dirty_triangle(spoil, middle, b, c);
        if (happens(spoil, DIRT_ZERO_AREA, 2)) /* how some exporters close a T-junction */
            add_dirty_triangle(spoil, a, b, middle);
    } else {
        add_dirty_triangle(spoil, a, b, c);
    }
    if (happens(spoil, DIRT_ZERO_AREA, 8))
        add_dirty_triangle(spoil, b, b, c);
    if (happens(spoil, DIRT_ZERO_AREA, 8))
        add_dirty_triangle(spoil, c, add_vertex_between(spoil, c, a), a);
}

specimen dirty_specimen(const specimen *clean, unsigned dirt, uint64_t *seed) {
    spoiler spoil = {.dirt = dirt,
                     .jitter = dirt & DIRT_JITTER ? JITTER * specimen_size(clean) : 0};
    spoil.seed = seed;
    for (size_t i = 0; i < clean->vertices.count; i++)
        add_vertex(&spoil.mesh, clean->vertices.items[i]);
    for (size_t i = 0; i < clean->edges.count; i++)
        PUSH(spoil.mesh.edges, clean->edges.items[i]);
    for (size_t i = 0; i < clean->triangles.count && spoil.mesh.vertices.items; i++) {
        const size_t *corner = clean->triangles.items[i].corner;
        size_t first = random_below(seed, 3);
        spoil_triangle(&spoil, corner[first], corner[(first + 1) % 3], corner[(first + 2) % 3]);
    }
    return spoil.mesh;
}
