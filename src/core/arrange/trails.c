/* A trail runs through the middle of its part's box, which for a screw or a bush is on its axis.
 * The middle of a bracket is in the air, so there it starts where that line leaves the part. */
#include "core/arrange/trails.h"

/* From the middle of a part toward its place. */
typedef struct {
    wf_vec3 start, heading;
    size_t hits;
    double farthest;
} ray;

/* It starts a hair aside, so that it misses the vertex in the middle of a round face. */
static ray ray_of(const wf_part_facts *part) {
    const wf_vec3 aside = {0.71 * WF_HAIRLINE, 0.43 * WF_HAIRLINE, 0.59 * WF_HAIRLINE};
    return (ray){
        wf_add(wf_box_middle(part->bounds), wf_scale(aside, wf_box_diagonal(part->bounds))),
        .heading = wf_unit(wf_scale(part->move, -1))};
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

static bool has_trail(const wf_part_facts *part) {
    return part->drawn && wf_length(part->move) > 0;
}

bool wf_add_trails(wf_context *context, wf_arrangement *arrangement, wf_model *model) {
    const wf_part_facts *parts = arrangement->parts.items;
    const wf_mesh *mesh = &model->mesh;
    ray *rays = WF_NEW(context, ray, arrangement->parts.count);
    if (!rays)
        return false;
    for (size_t i = 0; i < arrangement->parts.count; i++)
        rays[i] = ray_of(&parts[i]);
    for (size_t i = 0; i < mesh->parts.runs.count; i++) {
        wf_run run = mesh->parts.runs.items[i];
        size_t end = has_trail(&parts[run.part]) ? wf_mesh_run_end(mesh, i).first_face : 0;
        for (size_t face = run.first_face; face < end; face++)
            cast_at_face(&rays[run.part], mesh, face);
    }
    for (uint32_t i = 0; i < arrangement->parts.count; i++) {
        wf_vec3 start = wf_add(wf_box_middle(parts[i].bounds), parts[i].offset);
        if (rays[i].hits % 2 == 0)
            start = wf_add(start, wf_scale(rays[i].heading, rays[i].farthest));
        wf_vec3 end = wf_sub(start, parts[i].move);
        if (has_trail(&parts[i]) &&
            !(wf_overlay_add(context, &model->overlay, start, end, wf_tag_for(WF_LINE_TRAIL, i)) &&
              WF_PUSH(context, &arrangement->trail_ends, end)))
            return false;
    }
    wf_free(context, rays);
    return wf_poll(context, wf_mesh_face_count(mesh));
}
