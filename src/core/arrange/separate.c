/* Where solids touch, four or more faces meet at an edge, and mending has kept just one copy of a
 * wall that two share. The copies are put back, and the faces at each such edge are paired off. */
#include "core/arrange/separate.h"

#include "core/surface/shells.h"

#include <stdlib.h>

/* Faces at one edge are weighed against each other this many at a time. */
enum { MOST_RIVALS = 16 };

/* What the edges around a patch are like. */
enum { HAS_BORDER = 1, HAS_ODD_EDGE = 2 };

typedef struct {
    const wf_model *welded;
    size_t welded_count; /* of triangles; the restored ones follow */
    wf_surface surface;
    wf_faces faces;
    const uint32_t *patch_of; /* for each welded triangle: its shell, in the welded surface */
    uint8_t *patch_flags;
    double outward; /* -1 if the mesh as a whole is inside out, else 1 */
} separation;

static bool is_crowded(const wf_surface *surface, uint32_t half_edge) {
    return surface->radial[surface->radial[half_edge]] != half_edge;
}

static uint32_t part_of(const separation *job, uint32_t triangle) {
    return wf_run_of_face(&job->welded->mesh.parts, job->surface.face_of[triangle])->part;
}

static bool survey_patches(wf_context *context, separation *job) {
    const wf_surface *surface = &job->welded->surface;
    size_t patches;
    job->patch_of = wf_label_shells(context, surface, &patches);
    job->patch_flags = WF_NEW_ZEROED(context, uint8_t, job->welded_count);
    if (!job->patch_of || !job->patch_flags)
        return false;
    for (uint32_t leader = 0; leader < surface->corners.count; leader++) {
        if (surface->radial[leader] < leader)
            continue;
        size_t faces = 1;
        for (uint32_t at = surface->radial[leader]; at != leader; at = surface->radial[at])
            faces++;
        for (uint32_t at = leader, i = 0; faces % 2 && i < faces; at = surface->radial[at], i++)
            job->patch_flags[job->patch_of[at / 3]] |= faces == 1 ? HAS_BORDER : HAS_ODD_EDGE;
    }
    /* A sample would not do: one wall of a box can outweigh all the rest. */
    double volume = 0;
    wf_vec3 middle = wf_box_middle(surface->bounds);
    for (size_t i = 0; i < job->welded_count; i++)
        volume +=
            wf_dot(wf_sub(wf_surface_corner(surface, 3 * i), middle), wf_surface_area(surface, i));
    job->outward = volume < 0 ? -1 : 1;
    return wf_poll(context, job->welded_count);
}

/* A copy of `size` bytes, with room for `room`. Null on failure. */
static void *copy_of(wf_context *context, const void *items, size_t size, size_t room) {
    void *copy = wf_allocate_filled(context, room, 1, 0);
    return copy && size ? memcpy(copy, items, size) : copy;
}

static bool copy_surface(wf_context *context, separation *job) {
    wf_surface *own = &job->surface;
    wf_faces *faces = &job->faces;
    size_t count = job->welded_count, room = count + own->duplicates.count;
    const size_t index = sizeof(uint32_t), normal = sizeof(wf_normal);
    own->corners.items = copy_of(context, own->corners.items, 3 * count * index, 3 * room * index);
    own->corners.capacity = 3 * room;
    own->radial = copy_of(context, own->radial, 3 * count * index, 3 * room * index);
    own->normals = copy_of(context, own->normals, count * normal, room * normal);
    own->face_of = copy_of(context, own->face_of, count * index, room * index);
    if (faces->edge_kinds)
        faces->edge_kinds = copy_of(context, faces->edge_kinds, 3 * count, 3 * room);
    if (faces->primitive_of)
        faces->primitive_of = copy_of(context, faces->primitive_of, count * index, room * index);
    return !wf_failed(context);
}

/* Makes these the triangles that follow the welded ones. */
static bool link_duplicates(wf_context *context, separation *job, const wf_duplicate *duplicates,
                            size_t count, bool *touched) {
    wf_surface *surface = &job->surface;
    surface->corners.count = 3 * (job->welded_count + count);
    for (size_t i = 0, triangle = job->welded_count; i < count; i++, triangle++) {
        for (size_t corner = 0; corner < 3; corner++) {
            surface->corners.items[3 * triangle + corner] = duplicates[i].corners[corner];
            touched[duplicates[i].corners[corner]] = true;
        }
        surface->normals[triangle] = duplicates[i].normal;
        surface->face_of[triangle] = duplicates[i].face;
    }
    return wf_relink_half_edges(context, surface->corners, touched, surface->vertex_count,
                                surface->radial);
}

/* The welded triangle with the same corners, or WF_NONE. */
static uint32_t twin_of(wf_context *context, const separation *job, uint32_t triangle) {
    const uint32_t *corners = job->surface.corners.items, *radial = job->surface.radial;
    uint32_t own = 3 * triangle;
    for (uint32_t at = radial[own]; at != own && wf_poll(context, 1); at = radial[at])
        if (at / 3 < job->welded_count &&
            corners[wf_opposite_corner(at)] == corners[wf_opposite_corner(own)])
            return at / 3;
    return WF_NONE;
}

/* A copy is needed if it is another part's, or if its patch leaves a solid open without it. Any
 * other is a flaw of the file, or the back of a two-sided face. */
static bool restore_duplicates(wf_context *context, separation *job) {
    const wf_duplicate *all = job->surface.duplicates.items;
    size_t count = job->surface.duplicates.count, kept = 0;
    wf_duplicate *needed = WF_NEW(context, wf_duplicate, count);
    bool *touched = WF_NEW_ZEROED(context, bool, job->surface.vertex_count);
    if (!needed || !touched || !link_duplicates(context, job, all, count, touched))
        return false;
    for (uint32_t i = 0, triangle = (uint32_t)job->welded_count; i < count; i++, triangle++) {
        uint32_t twin = twin_of(context, job, triangle);
        if (twin == WF_NONE || (part_of(job, twin) == part_of(job, triangle) &&
                                !(job->patch_flags[job->patch_of[twin]] & HAS_ODD_EDGE)))
            continue;
        if (job->faces.primitive_of)
            job->faces.primitive_of[job->welded_count + kept] = job->faces.primitive_of[twin];
        needed[kept++] = all[i];
    }
    return !wf_failed(context) &&
           (kept == count || link_duplicates(context, job, needed, kept, touched));
}

/* A face at a crowded edge. */
typedef struct {
    uint32_t half_edge, face, part;
    uint32_t patch;       /* WF_NONE if it was restored */
    wf_vec3 normal, wing; /* the wing points from the edge into the face */
} rival;

typedef WF_LIST(rival) rival_list;

static int by_face(const void *first, const void *second) {
    const rival *a = first, *b = second;
    return a->face != b->face ? wf_compare(a->face, b->face)
                              : wf_compare(a->half_edge, b->half_edge);
}

/* The share of a turn from one face through its material to the other. Faces that lie on each other
 * have no material between them, so they are a whole turn apart. */
static double wedge(const separation *job, const rival *a, const rival *b) {
    const double shut = 0.005;
    double turn =
        atan2(-job->outward * wf_dot(a->normal, b->wing), wf_dot(a->wing, b->wing)) / (2 * WF_PI);
    return fabs(turn) < shut ? 1 : turn < 0 ? turn + 1 : turn;
}

/* How likely two faces are to belong to one solid. Each sign outweighs all that follow it. At an
 * odd edge one face is a fin or an inner wall, and the skin is what goes on straightest. */
static double affinity(const separation *job, const rival *a, const rival *b, bool odd) {
    bool welded = a->patch != WF_NONE && b->patch != WF_NONE;
    bool fin = welded && (job->patch_flags[a->patch] ^ job->patch_flags[b->patch]) & HAS_BORDER;
    double shape = odd ? wf_bend(&job->surface, a->half_edge, b->half_edge) / 4 : wedge(job, a, b);
    return 16 * (a->part == b->part) +
           8 * wf_wound_alike(&job->surface, a->half_edge, b->half_edge) +
           4 * (welded && a->patch == b->patch) + 2 * !(odd && fin) - round(shape * 200) / 200 -
           1e-4 * (double)(b - a);
}

/* For an edge that face recovery did not judge, since it had more than two faces. */
static uint8_t kind_between(const separation *job, const rival *a, const rival *b) {
    const wf_indices *known = &job->welded->mesh.brep.primitive_of;
    float bend = wf_bend(&job->surface, a->half_edge, b->half_edge);
    if (!known->count || known->items[a->face] == WF_NONE)
        return bend > wf_crease_bend(WF_PI / 6) ? WF_EDGE_SHARP : WF_EDGE_SMOOTH;
    return known->items[a->face] == known->items[b->face] ? WF_EDGE_SMOOTH
           : bend > wf_crease_bend(WF_PI / 12)            ? WF_EDGE_SHARP
                                                          : WF_EDGE_TANGENT;
}

/* The likeliest pair first. `judged` is a half-edge whose kind holds for all, or WF_NONE. */
static void pair_off(separation *job, const rival *rivals, size_t count, uint32_t judged) {
    uint32_t *radial = job->surface.radial;
    for (size_t left = count; left >= 2; left -= 2) {
        const rival *first = rivals, *second = rivals;
        double best = -INFINITY;
        for (const rival *a = rivals; a < rivals + count; a++)
            for (const rival *b = a + 1; b < rivals + count; b++) {
                if (radial[a->half_edge] != a->half_edge || radial[b->half_edge] != b->half_edge)
                    continue;
                double own = left == 2 ? 0 : affinity(job, a, b, count % 2);
                if (own > best) {
                    best = own;
                    first = a;
                    second = b;
                }
            }
        radial[first->half_edge] = second->half_edge;
        radial[second->half_edge] = first->half_edge;
        if (job->faces.edge_kinds)
            job->faces.edge_kinds[first->half_edge] = job->faces.edge_kinds[second->half_edge] =
                judged != WF_NONE ? job->welded->faces.edge_kinds[judged]
                                  : kind_between(job, first, second);
    }
}

static bool split_edge(wf_context *context, separation *job, uint32_t leader, rival_list *rivals) {
    wf_surface *surface = &job->surface;
    rivals->count = 0;
    for (uint32_t at = leader, next; surface->radial[at] != at; at = next) {
        rival own = {at, surface->face_of[at / 3], part_of(job, at / 3),
                     at / 3 < job->welded_count ? job->patch_of[at / 3] : WF_NONE,
                     .normal = wf_triangle_normal(surface, at / 3)};
        own.wing = wf_cross(own.normal, wf_unit(wf_surface_vector(surface, at)));
        if (!WF_PUSH(context, rivals, own))
            return false;
        next = surface->radial[at];
        surface->radial[at] = at;
    }
    if (rivals->count > 1)
        qsort(rivals->items, rivals->count, sizeof *rivals->items, by_face);
    bool judged = leader / 3 < job->welded_count && !is_crowded(&job->welded->surface, leader);
    for (size_t i = 0; i < rivals->count; i += MOST_RIVALS) {
        size_t count = wf_min_size(MOST_RIVALS, rivals->count - i);
        pair_off(job, rivals->items + i, count, judged ? leader : WF_NONE);
        if (!wf_poll(context, count * count))
            return false;
    }
    return true;
}

bool wf_is_entangled(const wf_surface *surface) {
    for (uint32_t edge = 0; !surface->is_closed && edge < surface->corners.count; edge++)
        if (is_crowded(surface, edge))
            return true;
    return surface->duplicates.count > 0;
}

bool wf_separate_solids(wf_context *context, wf_model *model) {
    if (!wf_is_entangled(&model->surface))
        return true;
    separation job = {model, wf_surface_triangle_count(&model->surface), model->surface,
                      .faces = model->faces};
    if (!survey_patches(context, &job) || !copy_surface(context, &job) ||
        (job.surface.duplicates.count && !restore_duplicates(context, &job)))
        return false;
    rival_list rivals = {};
    for (uint32_t half_edge = 0; half_edge < job.surface.corners.count; half_edge++)
        if (is_crowded(&job.surface, half_edge) && !split_edge(context, &job, half_edge, &rivals))
            return false;
    wf_free(context, job.patch_of);
    wf_free(context, job.patch_flags);
    job.surface.duplicates.count = 0;
    job.surface.is_closed = job.surface.as_given = false;
    job.surface.mended = nullptr;
    model->surface = job.surface;
    model->faces = job.faces;
    return true;
}
