/* A trail runs through the middle of its part's box, which for a screw or a bush is on its axis.
 * The middle of a bracket is in the air, so there it starts where that line leaves the part. */
#include "core/arrange/trails.h"

#include "core/surface/weld.h"

#include <stdlib.h>

/* From the middle of a part toward its place. */
typedef struct {
    wf_vec3 start, heading;
    size_t hits;
    double farthest;
} ray;

/* It starts a hair aside, so that it misses the vertex in the middle of a round face. */
static ray ray_of(const wf_part_facts *part, wf_vec3 step) {
    const wf_vec3 aside = {0.71 * WF_HAIRLINE, 0.43 * WF_HAIRLINE, 0.59 * WF_HAIRLINE};
    return (ray){
        wf_add(wf_box_middle(part->bounds), wf_scale(aside, wf_box_diagonal(part->bounds))),
        .heading = wf_unit(wf_scale(step, -1))};
}

/* A fan covers what is outside a concave polygon an even number of times. */
static void cast_at_face(ray *own, const wf_mesh *mesh, size_t face) {
    const uint32_t *corners = mesh->corners.items;
    size_t first = wf_mesh_face_start(mesh, face), end = wf_mesh_face_start(mesh, face + 1);
    wf_vec3 a = wf_sub(mesh->vertices.items[corners[first]], own->start);
    for (size_t i = first + 2; i < end; i++) {
        wf_vec3 b = wf_sub(mesh->vertices.items[corners[i - 1]], own->start),
                c = wf_sub(mesh->vertices.items[corners[i]], own->start);
        double u = wf_dot(own->heading, wf_cross(b, c)), v = wf_dot(own->heading, wf_cross(c, a));
        if ((u > 0) != (v > 0))
            continue;
        double w = wf_dot(own->heading, wf_cross(a, b));
        double distance = wf_dot(a, wf_cross(b, c)) / (u + v + w);
        if ((u > 0) == (w > 0) && distance > 0 && distance < INFINITY) {
            own->hits++;
            own->farthest = wf_max(own->farthest, distance);
        }
    }
}

typedef struct {
    const wf_part_facts *part;
    double size;
} moved_part;

static int largest_first(const void *first, const void *second) {
    const moved_part *a = first, *b = second;
    return a->size != b->size ? wf_compare(b->size, a->size)
                              : (a->part > b->part) - (a->part < b->part);
}

/* Whether it moves with a larger part of another kind, and reaches into that one's box. */
static bool rides_on(const wf_part_facts *part, const wf_part_facts *larger) {
    return part->number != larger->number && wf_same_point(part->offset, larger->offset) &&
           wf_box_overlap(part->bounds, larger->bounds) >
               WF_HAIRLINE * wf_box_diagonal(larger->bounds);
}

/* For each part, whether it has a trail. A motor has one, and not one for each of its screws. */
static bool *choose_trails(wf_context *context, const wf_arrangement *arrangement,
                           const bool *is_moved) {
    enum { MOST_CARRIERS = 256 }; /* keeps the time linear */
    const wf_part_facts *parts = arrangement->parts.items;
    bool *chosen = WF_NEW_ZEROED(context, bool, arrangement->parts.count);
    moved_part *moved = WF_NEW(context, moved_part, arrangement->parts.count);
    if (!chosen || !moved)
        return nullptr;
    size_t count = 0;
    for (size_t i = 0; i < arrangement->parts.count; i++)
        if (parts[i].drawn && is_moved[i])
            moved[count++] = (moved_part){&parts[i], wf_box_diagonal(parts[i].bounds)};
    qsort(moved, count, sizeof *moved, largest_first);
    for (size_t i = 0; i < count; i++) {
        bool rides = false;
        for (size_t j = 0; j < wf_min_size(i, MOST_CARRIERS) && !rides; j++)
            rides = rides_on(moved[i].part, moved[j].part);
        chosen[moved[i].part - parts] = !rides;
        if (!wf_poll(context, MOST_CARRIERS / 16))
            return nullptr;
    }
    wf_free(context, moved);
    return chosen;
}

bool wf_add_trails(wf_context *context, const bool *moved, wf_vec3 step,
                   wf_arrangement *arrangement, wf_model *model) {
    if (wf_length(step) == 0)
        return true;
    const wf_part_facts *parts = arrangement->parts.items;
    const wf_mesh *mesh = &model->mesh;
    ray *rays = WF_NEW(context, ray, arrangement->parts.count);
    const bool *chosen = choose_trails(context, arrangement, moved);
    if (!rays || !chosen)
        return false;
    for (size_t i = 0; i < arrangement->parts.count; i++)
        rays[i] = ray_of(&parts[i], step);
    for (size_t i = 0; i < mesh->parts.runs.count; i++) {
        wf_run run = mesh->parts.runs.items[i];
        size_t end = chosen[run.part] ? wf_mesh_run_end(mesh, i).first_face : 0;
        for (size_t face = run.first_face; face < end; face++)
            cast_at_face(&rays[run.part], mesh, face);
    }
    for (uint32_t i = 0; i < arrangement->parts.count; i++) {
        wf_vec3 start = wf_add(wf_box_middle(parts[i].bounds), parts[i].offset);
        if (rays[i].hits % 2 == 0)
            start = wf_add(start, wf_scale(rays[i].heading, rays[i].farthest));
        wf_vec3 end = wf_sub(start, step);
        if (chosen[i] &&
            !(wf_overlay_add(context, &model->overlay, start, end, wf_tag_for(WF_LINE_TRAIL, i)) &&
              WF_PUSH(context, &arrangement->trail_ends, end)))
            return false;
    }
    wf_free(context, rays);
    wf_free(context, chosen);
    return wf_poll(context, wf_mesh_face_count(mesh));
}
