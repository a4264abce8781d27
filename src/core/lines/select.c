#include "core/lines/select.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 13 };

typedef struct {
    wf_surface surface;
    float crease_bend;
    const int8_t *facing;
} selector;

static selector selector_for(const wf_scene *scene, double crease) {
    return (selector){*scene->surface, wf_crease_bend(crease), scene->facing};
}

/* Which side of the edge a face lies on, as seen, relative to the leader's direction. */
static inline int wing_of(const selector *select, uint32_t leader, uint32_t half_edge) {
    int facing = (int)select->facing[half_edge / 3];
    return wf_wound_alike(&select->surface, leader, half_edge) ? -facing : facing;
}

/* An edge is a silhouette unless it has faces on both sides, or all are edge-on. It is a crease
 * unless the leader's face goes on smoothly, and every other face doubles one of those two. */
static bool is_feature(const selector *select, uint32_t leader) {
    const wf_surface *surface = &select->surface;
    int own = wing_of(select, leader, leader);
    bool left = own > 0, right = own < 0, goes_on = false, branches = false;
    for (uint32_t half_edge = surface->radial[leader]; half_edge != leader;
         half_edge = surface->radial[half_edge]) {
        float bend = wf_bend(surface, leader, half_edge);
        left |= wing_of(select, leader, half_edge) > 0;
        right |= wing_of(select, leader, half_edge) < 0;
        goes_on |= bend <= select->crease_bend;
        branches |= bend > select->crease_bend && 4 - bend > select->crease_bend;
    }
    return left != right || !goes_on || branches;
}

/* Nearly every edge has two faces and is no feature. This settles those without a branch. */
static inline bool is_plain(const selector *select, uint32_t half_edge) {
    uint32_t other = select->surface.radial[half_edge];
    bool paired = (other != half_edge) & (select->surface.radial[other] == half_edge);
    bool unfolded = select->facing[half_edge / 3] == -wing_of(select, half_edge, other);
    bool smooth = wf_bend(&select->surface, half_edge, other) <= select->crease_bend;
    return paired & unfolded & smooth;
}

static bool list_features(wf_context *context, void *shared, wf_slice slice, void *lines) {
    const selector select = *(selector *)shared;
    const uint32_t *corners = select.surface.corners.items;
    enum { BATCH = 768 };
    for (uint32_t first = 3 * (uint32_t)slice.begin; first < 3 * slice.end; first += BATCH) {
        uint32_t leaders[BATCH] = {0}, count = 0,
                 end = (uint32_t)wf_min_size(first + BATCH, 3 * slice.end);
        for (uint32_t half_edge = first; half_edge < end; half_edge++) {
            leaders[count] = half_edge;
            count += select.surface.radial[half_edge] >= half_edge;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (is_plain(&select, leaders[i]) || !is_feature(&select, leaders[i]))
                continue;
            const uint32_t line[] = {corners[leaders[i]], corners[wf_next_half_edge(leaders[i])]};
            if (!WF_APPEND(context, (wf_indices *)lines, line, 2))
                return false;
        }
    }
    return true;
}

static bool list_sides_in_sight(wf_context *context, void *shared, wf_slice slice, void *found) {
    const selector select = *(selector *)shared;
    const uint32_t *corners = select.surface.corners.items, *radial = select.surface.radial;
    wf_indices *lines = found;
    if (!WF_RESERVE(context, lines, 6 * (slice.end - slice.begin)))
        return false;
    for (uint32_t half_edge = 3 * (uint32_t)slice.begin; half_edge < 3 * slice.end; half_edge++) {
        uint32_t other = radial[half_edge];
        bool inner = (other != half_edge) & (radial[other] == half_edge) &
                     !(select.facing[half_edge / 3] | select.facing[other / 3]);
        lines->items[lines->count] = corners[half_edge];
        lines->items[lines->count + 1] = corners[wf_next_half_edge(half_edge)];
        lines->count += other >= half_edge && !inner ? 2 : 0;
    }
    return true;
}

static bool add_half_edges(wf_context *context, selector select, wf_collect_task *list,
                           wf_indices *lines) {
    return WF_COLLECT(context, wf_surface_triangle_count(&select.surface), SLICE, list, &select,
                      lines);
}

bool wf_select_contours(wf_context *context, const wf_scene *scene, wf_indices *lines) {
    return add_half_edges(context, selector_for(scene, WF_PI), list_features, lines);
}

bool wf_select_edges_in_sight(wf_context *context, const wf_scene *scene, wf_indices *lines) {
    return add_half_edges(context, selector_for(scene, 0), list_sides_in_sight, lines);
}

bool wf_is_feature_edge(const wf_scene *scene, double crease, uint32_t half_edge) {
    selector select = selector_for(scene, crease);
    return is_feature(&select, half_edge);
}

/* The listed edges and then `more`, which is freed, with each edge once. */
static bool add_to_listed(wf_context *context, const wf_mesh *mesh, wf_indices more,
                          wf_indices *lines) {
    wf_indices all = {0};
    if (!WF_RESERVE(context, &all, mesh->edges.count + more.count) ||
        !WF_APPEND(context, &all, mesh->edges.items, mesh->edges.count) ||
        !WF_APPEND(context, &all, more.items, more.count))
        return false;
    wf_free(context, more.items);
    bool added = wf_unique_edges(context, all, WF_PAIRS, mesh->vertices.count, lines);
    wf_free(context, all.items);
    return added;
}

static bool select_features(wf_context *context, const wf_scene *scene, double crease,
                            wf_indices *lines) {
    wf_indices features = {0};
    if (!scene->mesh->edges.count)
        return add_half_edges(context, selector_for(scene, crease), list_features, lines);
    return add_half_edges(context, selector_for(scene, crease), list_features, &features) &&
           add_to_listed(context, scene->mesh, features, lines);
}

static bool select_all(wf_context *context, const wf_mesh *mesh, wf_indices *lines) {
    if (!mesh->edges.count && !mesh->face_ends.count)
        return wf_unique_edges(context, mesh->corners, WF_TRIANGLES, mesh->vertices.count, lines);
    wf_indices half_edges = {WF_NEW(context, uint32_t, 2 * mesh->corners.count), 0,
                             2 * mesh->corners.count};
    if (!half_edges.items)
        return false;
    for (size_t face = 0; face < wf_mesh_face_count(mesh); face++) {
        size_t first = wf_mesh_face_start(mesh, face), end = wf_mesh_face_start(mesh, face + 1);
        for (size_t corner = first; corner < end; corner++) {
            half_edges.items[half_edges.count++] = mesh->corners.items[corner];
            half_edges.items[half_edges.count++] =
                mesh->corners.items[corner + 1 < end ? corner + 1 : first];
        }
    }
    return add_to_listed(context, mesh, half_edges, lines);
}

static bool select_listed(wf_context *context, const wf_mesh *mesh, wf_indices *lines) {
    if (mesh->source == WF_SOURCE_SHAPE) /* lists each edge once */
        return WF_APPEND(context, lines, mesh->edges.items, mesh->edges.count);
    return wf_unique_edges(context, mesh->edges, WF_PAIRS, mesh->vertices.count, lines);
}

bool wf_select_edges(wf_context *context, const wf_options *options, const wf_scene *scene,
                     wf_indices *lines) {
    if (wf_draws_features(options, scene))
        return select_features(context, scene, options->crease, lines);
    return options->lines == WF_LINES_LISTED ? select_listed(context, scene->mesh, lines)
                                             : select_all(context, scene->mesh, lines);
}
