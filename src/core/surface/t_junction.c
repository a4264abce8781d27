/* At a T-junction one triangle's edge runs along several shorter edges of its neighbours. None of
 * them are linked, so a flat face would show a false border. Each loose edge is searched for the
 * loose vertices that lie on it, in a BVH, and its triangle is split at those. */
#include "core/surface/t_junction.h"

#include "core/base/parallel.h"
#include "core/spatial/bvh.h"
#include "core/surface/thin.h"

#include <stdlib.h>

enum { SLICE = 1 << 10 };

typedef struct {
    uint32_t half_edge, vertex;
    double along, off; /* how far along the half-edge the vertex is, and how far off it */
} junction;

typedef WF_LIST(junction) junction_list;

typedef struct {
    const wf_surface *surface;
    wf_indices loose;
    wf_bvh vertices;
    double reach;
} finder;

typedef struct {
    wf_search search;
    wf_context *context;
    const wf_surface *surface;
    uint32_t half_edge;
    junction_list *found;
} half_edge_search;

static double place_along(wf_vec3 offset, wf_vec3 half_edge) {
    return wf_dot(offset, half_edge) / wf_dot(half_edge, half_edge);
}

static double distance_from(wf_vec3 offset, wf_vec3 half_edge, double along) {
    return wf_length(wf_sub(offset, wf_scale(half_edge, along)));
}

/* The triangle's own apex counts too. Splitting there does away with a sliver, which would else be
 * left hanging when the face beyond it is split. */
static bool check_vertex(const half_edge_search *own, uint32_t vertex) {
    const wf_search *search = &own->search;
    const uint32_t *corners = own->surface->corners.items;
    if (vertex == corners[own->half_edge] || vertex == corners[wf_next_half_edge(own->half_edge)])
        return true;
    wf_vec3 half_edge = wf_sub(search->end, search->start);
    wf_vec3 offset = wf_sub(own->surface->vertices[vertex], search->start);
    double along = place_along(offset, half_edge), off = distance_from(offset, half_edge, along);
    if (along > 0 && along < 1 && off <= search->reach.high.x)
        return WF_PUSH(own->context, own->found, (junction){own->half_edge, vertex, along, off});
    return true;
}

static bool visit_vertices(wf_search *search, const uint32_t *vertices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!check_vertex((half_edge_search *)search, vertices[i]))
            return false;
    return true;
}

static int by_place(const void *first, const void *second) {
    const junction *a = first, *b = second;
    if (a->half_edge != b->half_edge)
        return a->half_edge < b->half_edge ? -1 : 1;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    return wf_compare(a->vertex, b->vertex);
}

static bool find_junctions(wf_context *context, void *shared, wf_slice slice, void *found) {
    const finder *find = shared;
    junction_list *junctions = found;
    half_edge_search searches[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t half_edge = find->loose.items[i];
        half_edge_search *own = &searches[packet.count];
        *own = (half_edge_search){.context = context,
                                  .surface = find->surface,
                                  .half_edge = half_edge,
                                  .found = junctions};
        own->search =
            (wf_search){.start = wf_surface_corner(find->surface, half_edge),
                        .end = wf_surface_corner(find->surface, wf_next_half_edge(half_edge)),
                        .span = {0, 1},
                        .reach = wf_reach_around(find->reach),
                        .visit = visit_vertices};
        wf_packet_add(&packet, &own->search);
        if ((packet.count == WF_PACKET || i + 1 == slice.end) &&
            !(wf_bvh_find(context, &find->vertices, &packet) &&
              wf_mesh_check_size(context, 0, junctions->count, 0)))
            return false;
    }
    if (junctions->count > 1)
        qsort(junctions->items, junctions->count, sizeof(junction), by_place);
    return true;
}

/* Whether the edge from the junction to `far` stays on the junction's half-edge until one of
 * the two ends. */
static bool runs_along(const wf_surface *surface, junction at, uint32_t far) {
    wf_vec3 start = wf_surface_corner(surface, at.half_edge),
            half_edge = wf_surface_vector(surface, at.half_edge);
    wf_vec3 from = wf_sub(surface->vertices[at.vertex], start),
            to = wf_sub(surface->vertices[far], start);
    double along = place_along(to, half_edge), within = wf_clamp(along, 0, 1);
    if (within != along)
        to = wf_lerp(from, to, (within - at.along) / (along - at.along));
    return distance_from(to, half_edge, within) <= 2 * surface->precision.hairline;
}

/* A corner that only touches an edge has nothing to be joined to. Splitting there would make new
 * edges, which could swallow the borders of a face that lies on this one. */
static bool drop_touches(wf_context *context, const wf_surface *surface, wf_indices loose,
                         junction_list *junctions) {
    enum { MOST_TRIED = 32 }; /* a vertex with more loose edges is kept untested */
    uint32_t *first = wf_allocate_filled(context, surface->vertex_count, sizeof *first, 0xFF);
    uint32_t *next = WF_NEW(context, uint32_t, 2 * loose.count);
    if (wf_failed(context))
        return false;
    for (uint32_t end = 0; end < 2 * loose.count; end++) {
        uint32_t vertex = wf_end_of_half_edges(surface, loose, end);
        next[end] = first[vertex];
        first[vertex] = end;
    }
    size_t kept = 0;
    for (size_t i = 0; i < junctions->count; i++) {
        junction own = junctions->items[i];
        uint32_t end = first[own.vertex];
        for (int tried = 0; end != WF_NONE && tried < MOST_TRIED; end = next[end], tried++)
            if (runs_along(surface, own, wf_end_of_half_edges(surface, loose, end ^ 1)))
                break;
        junctions->items[kept] = own;
        kept += end != WF_NONE;
        if (!wf_poll(context, 1))
            return false;
    }
    junctions->count = kept;
    return true;
}

/* A vertex that is all but at a corner lies on every edge there, so it too waits, to be welded. */
static void put_off_wide_gaps(wf_mending *mending, junction_list *junctions) {
    const wf_surface *surface = mending->surface;
    double hairline = surface->precision.hairline, clear = mending->reach < hairline ? hairline : 0;
    size_t kept = 0;
    for (size_t i = 0; i < junctions->count; i++) {
        junction own = junctions->items[kept] = junctions->items[i];
        double from_end =
            wf_min(own.along, 1 - own.along) * wf_length(wf_surface_vector(surface, own.half_edge));
        kept += own.off <= mending->reach && from_end >= clear;
    }
    mending->put_off |= kept < junctions->count;
    junctions->count = kept;
}

/* Ends the half-edge at the vertex, and adds a triangle for the rest of it. The new triangle also
 * takes over the edge that came next. Returns the half-edge of the rest. */
static uint32_t split_half_edge(wf_surface *surface, uint32_t half_edge, uint32_t vertex) {
    uint32_t *corners = surface->corners.items, rest = (uint32_t)surface->corners.count;
    corners[rest] = vertex;
    corners[rest + 1] = corners[wf_next_half_edge(half_edge)];
    corners[rest + 2] = corners[wf_opposite_corner(half_edge)];
    corners[wf_next_half_edge(half_edge)] = vertex;
    surface->normals[rest / 3] = surface->normals[half_edge / 3];
    surface->face_of[rest / 3] = surface->face_of[half_edge / 3];
    surface->corners.count += 3;
    return rest;
}

static bool split_half_edges(wf_context *context, wf_mending *mending, junction_list junctions) {
    wf_surface *surface = mending->surface;
    size_t triangles = wf_surface_triangle_count(surface);
    WF_LIST(wf_normal) normals = {surface->normals, triangles, triangles};
    wf_indices faces = {surface->face_of, triangles, triangles};
    wf_indices radial = {surface->radial, 3 * triangles, 3 * triangles};
    if (!wf_begin_change(context, mending) ||
        !WF_RESERVE(context, &surface->corners, 3 * junctions.count) ||
        !WF_RESERVE(context, &radial, 3 * junctions.count) ||
        !WF_RESERVE(context, &normals, junctions.count) ||
        !WF_RESERVE(context, &faces, junctions.count))
        return false;
    surface->normals = normals.items;
    surface->face_of = faces.items;
    surface->radial = radial.items;
    uint32_t moved_from = WF_NONE, moved_to = WF_NONE;
    for (size_t i = 0; i < junctions.count;) {
        uint32_t original = junctions.items[i].half_edge;
        uint32_t half_edge = original == moved_from ? moved_to : original;
        moved_from = wf_next_half_edge(half_edge);
        mending->touched[surface->corners.items[moved_from]] = true;
        for (; i < junctions.count && junctions.items[i].half_edge == original; i++) {
            mending->touched[junctions.items[i].vertex] = true;
            half_edge = split_half_edge(surface, half_edge, junctions.items[i].vertex);
            wf_allow_for_move(surface, junctions.items[i].off);
        }
        moved_to = wf_next_half_edge(half_edge);
    }
    return true;
}

/* A sliver that was split at its apex, or at one vertex on two of its edges, leaves triangles with
 * that vertex twice. */
static bool remove_flat_splits(wf_context *context, wf_mending *mending, junction_list junctions) {
    size_t first_added = wf_surface_triangle_count(mending->surface) - junctions.count;
    wf_indices split = {WF_NEW(context, uint32_t, 2 * junctions.count), 0, 2 * junctions.count};
    if (!split.items)
        return false;
    for (size_t i = 0; i < junctions.count; i++) {
        split.items[split.count++] = junctions.items[i].half_edge / 3;
        split.items[split.count++] = (uint32_t)(first_added + i);
    }
    bool removed = wf_remove_flat(context, mending, split);
    WF_LIST_FREE(context, &split);
    return removed;
}

bool wf_split_t_junctions(wf_context *context, wf_mending *mending, wf_indices loose) {
    const wf_surface *surface = mending->surface;
    size_t mark = wf_memory_mark(context);
    finder find = {surface,
                   loose,
                   {surface->vertices, .arity = 1, .region = surface->bounds},
                   surface->precision.hairline};
    wf_indices vertices = {};
    junction_list junctions = {};
    if (!wf_ends_of_half_edges(context, surface, loose, &vertices) ||
        !wf_bvh_build(context, &find.vertices, vertices.items, vertices.count) ||
        !WF_COLLECT(context, loose.count, SLICE, find_junctions, &find, &junctions) ||
        !wf_mesh_check_size(context, 0, junctions.count, 0) ||
        (junctions.count > 0 && !drop_touches(context, surface, loose, &junctions)))
        return false;
    wf_free_since(context, mark, junctions.items);
    put_off_wide_gaps(mending, &junctions);
    if (junctions.count > 0 && !(split_half_edges(context, mending, junctions) &&
                                 remove_flat_splits(context, mending, junctions)))
        return false;
    WF_LIST_FREE(context, &junctions);
    return true;
}
