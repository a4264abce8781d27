/* Sutherland-Hodgman clipping, of the mesh's polygons and of the surface's triangles alike. */
#include "core/arrange/clip.h"

#include "core/surface/weld.h"

static wf_vec3 onto_plane(wf_plane plane, wf_vec3 point) {
    return (wf_vec3){plane.axis == 0 ? plane.at : point.x, plane.axis == 1 ? plane.at : point.y,
                     plane.axis == 2 ? plane.at : point.z};
}

bool wf_knife_for(wf_context *context, const wf_model *model, wf_plane plane, wf_knife *knife) {
    const wf_mesh *mesh = &model->mesh;
    *knife = (wf_knife){plane, mesh->vertices.items, WF_NEW(context, int8_t, mesh->vertices.count)};
    double rounding = model->surface.precision.rounding;
    for (size_t i = 0; knife->sides && i < mesh->vertices.count; i++) {
        double height = plane.side * (wf_coordinate(knife->vertices[i], plane.axis) - plane.at);
        knife->sides[i] = (int8_t)((height > rounding) - (height < -rounding));
    }
    return knife->sides;
}

wf_vec3 wf_knife_crossing(const wf_knife *knife, uint32_t staying, uint32_t other) {
    wf_vec3 a = knife->vertices[staying], b = knife->vertices[other];
    double from = wf_coordinate(a, knife->plane.axis), to = wf_coordinate(b, knife->plane.axis);
    return onto_plane(knife->plane, knife->sides[other] == 0
                                        ? b
                                        : wf_lerp(a, b, (knife->plane.at - from) / (to - from)));
}

typedef struct {
    const wf_knife *knife;
    wf_rebuild *built;
    uint32_t *new_vertex;
    size_t first_crossing; /* among the new vertices */
} clipper;

/* A mesh that was given as lists keeps its vertices' numbers. */
static bool copy_vertices(wf_context *context, clipper *job) {
    const wf_mesh *old = &job->built->source->mesh;
    wf_points *points = &job->built->mesh.vertices;
    if (!(job->new_vertex = WF_NEW(context, uint32_t, old->vertices.count)))
        return false;
    for (size_t i = 0; i < old->vertices.count; i++) {
        wf_vec3 point = old->vertices.items[i];
        job->new_vertex[i] = (uint32_t)points->count;
        if (job->knife->sides[i] <= 0 || old->source != WF_SOURCE_FILE)
            points->items[points->count++] =
                job->knife->sides[i] ? point : onto_plane(job->knife->plane, point);
    }
    job->first_crossing = points->count;
    return true;
}

/* For an edge with an end on either side. */
static bool add_crossing(wf_context *context, const clipper *job, uint32_t a, uint32_t b,
                         uint32_t *vertex) {
    wf_points *points = &job->built->mesh.vertices;
    bool leaves = job->knife->sides[a] < 0;
    *vertex = (uint32_t)points->count;
    return WF_PUSH(context, points, wf_knife_crossing(job->knife, leaves ? a : b, leaves ? b : a));
}

/* Writes up to two corners for each given one. If `along` is not null, it gets the given side that
 * each new side lies along, or WF_NONE. Returns their number, or 0 on failure. */
static size_t clip_polygon(wf_context *context, const clipper *job, const uint32_t *corners,
                           size_t size, uint32_t *clipped, uint32_t *along) {
    const int8_t *sides = job->knife->sides;
    size_t count = 0;
    for (uint32_t i = 0; i < size; i++) {
        uint32_t from = corners[i], to = corners[i + 1 < size ? i + 1 : 0];
        if (sides[from] <= 0) {
            if (along)
                along[count] = sides[from] == 0 && sides[to] > 0 ? WF_NONE : i;
            clipped[count++] = job->new_vertex[from];
        }
        if (sides[from] * sides[to] < 0) {
            if (along)
                along[count] = sides[to] > 0 ? WF_NONE : i;
            if (!add_crossing(context, job, from, to, &clipped[count++]))
                return 0;
        }
    }
    return count;
}

static inline bool any_stays(const clipper *job, const uint32_t *corners, size_t size) {
    int signs = 0;
    for (size_t i = 0; i < size; i++)
        signs |= job->knife->sides[corners[i]];
    return signs < 0;
}

static bool clip_edge(wf_context *context, const clipper *job, const uint32_t ends[2]) {
    uint32_t clipped[2] = {job->new_vertex[ends[0]], job->new_vertex[ends[1]]};
    for (size_t i = 0; i < 2; i++)
        if (job->knife->sides[ends[i]] > 0 &&
            !add_crossing(context, job, ends[0], ends[1], &clipped[i]))
            return false;
    return WF_APPEND(context, &job->built->mesh.edges, clipped, 2);
}

static bool clip_run(wf_context *context, const clipper *job, wf_run run, wf_run end) {
    const wf_mesh *old = &job->built->source->mesh;
    wf_mesh *mesh = &job->built->mesh;
    uint32_t next = (uint32_t)wf_mesh_face_count(mesh);
    if (!wf_rebuild_run(context, job->built, run))
        return false;
    for (size_t face = run.first_face; face < end.first_face; face++) {
        size_t start = wf_mesh_face_start(old, face),
               size = wf_mesh_face_start(old, face + 1) - start;
        if (!any_stays(job, &old->corners.items[start], size))
            continue;
        if (!WF_RESERVE(context, &mesh->corners, 2 * size))
            return false;
        size = clip_polygon(context, job, &old->corners.items[start], size,
                            &mesh->corners.items[mesh->corners.count], nullptr);
        mesh->corners.count += size;
        job->built->new_face[face] = next++;
        if (size == 0 || !wf_mesh_end_face(context, mesh, size))
            return false;
    }
    for (size_t edge = run.first_edge; edge < end.first_edge; edge++)
        if (any_stays(job, &old->edges.items[2 * edge], 2) &&
            !clip_edge(context, job, &old->edges.items[2 * edge]))
            return false;
    return wf_poll(context, 1 + (end.first_face - run.first_face) / 4);
}

/* What is left is a triangle, or a quadrilateral that makes two. */
static bool clip_triangle(wf_context *context, const clipper *job, uint32_t triangle) {
    wf_rebuild *built = job->built;
    const wf_surface *old = &built->source->surface;
    uint32_t corners[6], along[6], face = built->new_face[old->face_of[triangle]];
    size_t count =
        clip_polygon(context, job, &old->corners.items[3 * (size_t)triangle], 3, corners, along);
    if (count < 3)
        return false;
    uint32_t first = wf_rebuild_triangle(built, corners, old->normals[triangle], face);
    if (count == 4) {
        wf_rebuild_triangle(built, (uint32_t[]){corners[2], corners[3], corners[0]},
                            old->normals[triangle], face);
        built->surface.radial[first + 2] = first + 5;
        built->surface.radial[first + 5] = first + 2;
    }
    for (uint32_t i = 0; i < count; i++)
        if (along[i] != WF_NONE)
            built->new_half_edge[3 * triangle + along[i]] = first + i + (count == 4 && i >= 2);
    return true;
}

static bool clip_triangles(wf_context *context, const clipper *job) {
    const wf_surface *old = &job->built->source->surface;
    const int8_t *sides = job->knife->sides;
    const uint32_t *own = old->corners.items, *renumbered = job->new_vertex;
    for (uint32_t triangle = 0; triangle < wf_surface_triangle_count(old); triangle++, own += 3) {
        if (!any_stays(job, own, 3))
            continue;
        if (sides[own[0]] <= 0 && sides[own[1]] <= 0 && sides[own[2]] <= 0)
            wf_rebuild_copy(
                job->built, triangle,
                (uint32_t[]){renumbered[own[0]], renumbered[own[1]], renumbered[own[2]]});
        else if (!clip_triangle(context, job, triangle))
            return false;
    }
    return true;
}

/* Each face at an edge has made its own crossing, all with the same arithmetic. */
static bool weld_crossings(wf_context *context, const clipper *job) {
    wf_mesh *mesh = &job->built->mesh;
    uint32_t first = (uint32_t)job->first_crossing;
    const wf_vec3 *points = mesh->vertices.items + first;
    size_t count = mesh->vertices.count - first, distinct;
    if (count == 0)
        return true;
    uint32_t *map = wf_weld_exact(context, points, count, &distinct);
    if (!map)
        return false;
    mesh->vertices.count = first;
    for (uint32_t i = 0; i < count; i++) {
        if (map[i] == i)
            mesh->vertices.items[mesh->vertices.count++] = points[i];
        map[i] = map[i] == i ? (uint32_t)mesh->vertices.count - 1 : map[map[i]];
    }
    const wf_indices lists[] = {mesh->corners, mesh->edges, job->built->surface.corners};
    for (const wf_indices *list = lists; list < lists + WF_COUNT_OF(lists); list++)
        for (size_t i = 0; i < list->count; i++)
            if (list->items[i] >= first)
                list->items[i] = map[list->items[i] - first];
    wf_free(context, map);
    return true;
}

bool wf_clip_model(wf_context *context, const wf_knife *knife, wf_rebuild *job) {
    const wf_mesh *old = &job->source->mesh;
    clipper own = {knife, .built = job};
    if (!copy_vertices(context, &own))
        return false;
    for (size_t i = 0; i < old->parts.runs.count; i++)
        if (!clip_run(context, &own, old->parts.runs.items[i], wf_mesh_run_end(old, i)))
            return false;
    bool clipped = clip_triangles(context, &own) && weld_crossings(context, &own);
    wf_free(context, own.new_vertex);
    return clipped;
}
