/* Where one triangle's side runs along several of its neighbours', none of them are linked, and a
 * flat face would show a false border. Splitting the long side at their vertices joins them. */
#include "core/mesh/mend.h"

#include "core/base/parallel.h"
#include "core/mesh/prune.h"
#include "core/tree/tree.h"

#include <stdlib.h>

enum { SLICE = 1 << 10 };

typedef struct {
    uint32_t side, vertex;
    double along, off; /* how far along the side the vertex is, and how far off it */
} junction;

typedef WF_LIST(junction) junction_list;

typedef struct {
    const wf_surface *surface;
    wf_indices loose;
    wf_tree vertices;
    double reach;
} finder;

typedef struct {
    wf_search search;
    wf_context *context;
    const wf_surface *surface;
    uint32_t side;
    junction_list *found;
} side_search;

static double place_along(wf_vec3 offset, wf_vec3 side) {
    return wf_dot(offset, side) / wf_dot(side, side);
}

static double distance_from(wf_vec3 offset, wf_vec3 side, double along) {
    return wf_length(wf_sub(offset, wf_scale(side, along)));
}

static bool check_vertex(const side_search *own, uint32_t vertex) {
    const wf_search *search = &own->search;
    const uint32_t *corners = &own->surface->corners.items[own->side - own->side % 3];
    if (vertex == corners[0] || vertex == corners[1] || vertex == corners[2])
        return true;
    wf_vec3 side = wf_sub(search->end, search->start);
    wf_vec3 offset = wf_sub(own->surface->vertices[vertex], search->start);
    double along = place_along(offset, side), off = distance_from(offset, side, along);
    if (along > 0 && along < 1 && off <= search->reach.high.x)
        return WF_PUSH(own->context, own->found, (junction){own->side, vertex, along, off});
    return true;
}

static bool visit_vertices(wf_search *search, const uint32_t *vertices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!check_vertex((side_search *)search, vertices[i]))
            return false;
    return true;
}

static int by_place(const void *first, const void *second) {
    const junction *a = first, *b = second;
    if (a->side != b->side)
        return a->side < b->side ? -1 : 1;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static bool find_junctions(wf_context *context, void *shared, wf_slice slice, void *found) {
    const finder *find = shared;
    junction_list *junctions = found;
    side_search searches[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t side = find->loose.items[i];
        side_search *own = &searches[packet.count];
        *own = (side_search){
            .context = context, .surface = find->surface, .side = side, .found = junctions};
        own->search = (wf_search){.start = wf_surface_corner(find->surface, side),
                                  .end = wf_surface_corner(find->surface, wf_next_side(side)),
                                  .span = {0, 1},
                                  .reach = wf_reach_around(find->reach),
                                  .visit = visit_vertices};
        wf_packet_add(&packet, &own->search);
        if ((packet.count == WF_PACKET || i + 1 == slice.end) &&
            !(wf_tree_find(context, &find->vertices, &packet) &&
              wf_mesh_check_size(context, 0, junctions->count, 0)))
            return false;
    }
    if (junctions->count > 1)
        qsort(junctions->items, junctions->count, sizeof(junction), by_place);
    return true;
}

/* Whether the edge from the junction to `far` stays by its side until one of them ends. */
static bool runs_along(const wf_surface *surface, junction at, uint32_t far) {
    wf_vec3 start = wf_surface_corner(surface, at.side), side = wf_surface_side(surface, at.side);
    wf_vec3 from = wf_sub(surface->vertices[at.vertex], start),
            to = wf_sub(surface->vertices[far], start);
    double along = place_along(to, side), within = wf_clamp(along, 0, 1);
    if (within != along)
        to = wf_lerp(from, to, (within - at.along) / (along - at.along));
    return distance_from(to, side, within) <= 2 * surface->precision.hairline;
}

/* A corner that only touches a side has nothing to be joined to. Splitting there would make new
 * edges, which could swallow the borders of a face that lies on this one. */
static bool drop_touches(wf_context *context, const wf_surface *surface, wf_indices loose,
                         junction_list *junctions) {
    enum { MOST_TRIED = 32 }; /* a hub gets the benefit of the doubt */
    uint32_t *first = wf_allocate_filled(context, surface->vertex_count, sizeof *first, 0xFF);
    uint32_t *next = WF_NEW(context, uint32_t, 2 * loose.count);
    if (wf_failed(context))
        return false;
    for (uint32_t end = 0; end < 2 * loose.count; end++) {
        uint32_t vertex = wf_end_of_sides(surface, loose, end);
        next[end] = first[vertex];
        first[vertex] = end;
    }
    size_t kept = 0;
    for (size_t i = 0; i < junctions->count; i++) {
        junction own = junctions->items[i];
        uint32_t end = first[own.vertex];
        for (int tried = 0; end != WF_NONE && tried < MOST_TRIED; end = next[end], tried++)
            if (runs_along(surface, own, wf_end_of_sides(surface, loose, end ^ 1)))
                break;
        junctions->items[kept] = own;
        kept += end != WF_NONE;
        if (!wf_poll(context, 1))
            return false;
    }
    junctions->count = kept;
    return true;
}

/* Ends the side at the vertex, and adds a triangle for the rest of it, which takes over the next
 * side too. Returns the rest. */
static uint32_t split_side(wf_surface *surface, uint32_t side, uint32_t vertex) {
    uint32_t *corners = surface->corners.items, rest = (uint32_t)surface->corners.count;
    corners[rest] = vertex;
    corners[rest + 1] = corners[wf_next_side(side)];
    corners[rest + 2] = corners[wf_opposite_corner(side)];
    corners[wf_next_side(side)] = vertex;
    surface->normals[rest / 3] = surface->normals[side / 3];
    surface->corners.count += 3;
    return rest;
}

static bool split_sides(wf_context *context, wf_mending *mending, junction_list junctions) {
    wf_surface *surface = mending->surface;
    size_t triangles = wf_surface_triangle_count(surface);
    WF_LIST(wf_normal) normals = {surface->normals, triangles, triangles};
    wf_indices ring = {surface->ring, 3 * triangles, 3 * triangles};
    if (!wf_begin_change(context, mending) ||
        !WF_RESERVE(context, &surface->corners, 3 * junctions.count) ||
        !WF_RESERVE(context, &ring, 3 * junctions.count) ||
        !WF_RESERVE(context, &normals, junctions.count))
        return false;
    surface->normals = normals.items;
    surface->ring = ring.items;
    uint32_t moved_from = WF_NONE, moved_to = WF_NONE;
    for (size_t i = 0; i < junctions.count;) {
        uint32_t original = junctions.items[i].side;
        uint32_t side = original == moved_from ? moved_to : original;
        moved_from = wf_next_side(side);
        mending->touched[surface->corners.items[moved_from]] = true;
        for (; i < junctions.count && junctions.items[i].side == original; i++) {
            mending->touched[junctions.items[i].vertex] = true;
            side = split_side(surface, side, junctions.items[i].vertex);
            wf_allow_for_move(surface, junctions.items[i].off);
        }
        moved_to = wf_next_side(side);
    }
    return true;
}

/* A sliver that was split at one vertex on two sides now has parts with that vertex twice. */
static bool remove_flat_parts(wf_context *context, wf_mending *mending, junction_list junctions) {
    size_t first_added = wf_surface_triangle_count(mending->surface) - junctions.count;
    wf_indices parts = {WF_NEW(context, uint32_t, 2 * junctions.count), 0, 2 * junctions.count};
    if (!parts.items)
        return false;
    for (size_t i = 0; i < junctions.count; i++) {
        parts.items[parts.count++] = junctions.items[i].side / 3;
        parts.items[parts.count++] = (uint32_t)(first_added + i);
    }
    bool removed = wf_remove_flat(context, mending, parts);
    WF_LIST_FREE(context, &parts);
    return removed;
}

bool wf_split_t_junctions(wf_context *context, wf_mending *mending, wf_indices loose) {
    const wf_surface *surface = mending->surface;
    size_t mark = wf_memory_mark(context);
    finder find = {surface,
                   loose,
                   {surface->vertices, .arity = 1, .region = surface->bounds},
                   surface->precision.hairline};
    wf_indices vertices = {0};
    junction_list junctions = {0};
    if (!wf_ends_of_sides(context, surface, loose, &vertices) ||
        !wf_tree_build(context, &find.vertices, vertices.items, vertices.count) ||
        !WF_COLLECT(context, loose.count, SLICE, find_junctions, &find, &junctions) ||
        !wf_mesh_check_size(context, 0, junctions.count, 0) ||
        (junctions.count > 0 && !drop_touches(context, surface, loose, &junctions)))
        return false;
    wf_free_since(context, mark, junctions.items);
    if (junctions.count > 0 && !(split_sides(context, mending, junctions) &&
                                 remove_flat_parts(context, mending, junctions)))
        return false;
    WF_LIST_FREE(context, &junctions);
    return true;
}
