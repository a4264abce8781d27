#include "caster.h"

#include <stdlib.h>

/* Of the mesh's size: how far behind a face a point may be and still lie on it, and how far in
 * front of the eye the near plane may be. */
static const double ON_FACE = 1e-7, NEAR = 1e-3;

static wf_vec3 to_eye_space(const wf_camera *camera, wf_vec3 point, double size) {
    wf_vec3 p = wf_sub(point, camera->target);
    if (camera->y_up)
        p = (wf_vec3){p.x, -p.z, p.y};
    double theta = camera->theta, phi = camera->phi;
    double outward = cos(theta) * p.x + sin(theta) * p.y;
    wf_vec3 eye = {-sin(theta) * p.x + cos(theta) * p.y, -cos(phi) * outward + sin(phi) * p.z,
                   sin(phi) * outward + cos(phi) * p.z - camera->rho};
    return wf_scale(eye, 1 / size);
}

static double divisor(const caster *rays, wf_vec3 point) {
    return rays->camera.orthographic ? rays->camera.rho / rays->size : -point.z;
}

wf_vec3 sight_line(const caster *rays, wf_vec3 point) {
    return rays->camera.orthographic ? (wf_vec3){0, 0, -1} : wf_unit(point);
}

bool is_well_in_front(const caster *rays, wf_vec3 point) {
    return rays->camera.orthographic || point.z < -NEAR;
}

bool is_behind_eye(const caster *rays, wf_vec3 point) {
    return !rays->camera.orthographic && point.z > 0;
}

wf_vec3 offset_from(const caster *rays, wf_vec3 point, wf_vec3 spot) {
    const wf_camera *camera = &rays->camera;
    double w = divisor(rays, point);
    return (wf_vec3){(camera->center.x - spot.x) * w + camera->d * point.x,
                     (camera->center.y - spot.y) * w - camera->d * point.y, w};
}

wf_vec3 on_canvas(const caster *rays, wf_vec3 point) {
    wf_vec3 offset = offset_from(rays, point, (wf_vec3){});
    return (wf_vec3){offset.x / offset.z, offset.y / offset.z, 0};
}

double doubt_on_canvas(const caster *rays, wf_vec3 point) {
    return DOUBT * rays->camera.d / divisor(rays, point);
}

shadow shadow_of(const caster *rays, const wf_vec3 *points, size_t count, double doubts) {
    wf_box box = wf_box_empty();
    double doubt = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_well_in_front(rays, points[i]))
            return (shadow){-INFINITY, INFINITY, -INFINITY, INFINITY};
        box = wf_box_with(box, on_canvas(rays, points[i]));
        doubt = wf_max(doubt, doubts * doubt_on_canvas(rays, points[i]));
    }
    return (shadow){box.low.x - doubt, box.high.x + doubt, box.low.y - doubt, box.high.y + doubt};
}

caster make_caster(const specimen *mesh, wf_camera camera) {
    caster rays = {.camera = camera, .size = specimen_size(mesh)};
    for (size_t i = 0; i < mesh->vertices.count; i++)
        PUSH(rays.points, to_eye_space(&camera, mesh->vertices.items[i], rays.size));
    for (size_t i = 0; i < mesh->triangles.count && rays.points.items; i++) {
        const size_t *corner = mesh->triangles.items[i].corner;
        wf_vec3 a = rays.points.items[corner[0]], b = rays.points.items[corner[1]],
                c = rays.points.items[corner[2]];
        wf_vec3 normal = wf_unit(wf_cross(wf_sub(b, a), wf_sub(c, a)));
        facet face = {{a, b, c},
                      wf_scale(normal, wf_dot(normal, sight_line(&rays, a)) > 0 ? -1 : 1)};
        PUSH(rays.facets, face);
        PUSH(rays.shadows, shadow_of(&rays, face.corner, 3, 1));
    }
    return rays;
}

void free_caster(caster *rays) {
    free(rays->points.items);
    free(rays->facets.items);
    free(rays->shadows.items);
}

/* Neighbours weigh their common side with the same products, so no ray slips between them. */
static bool hit_facet(const caster *rays, const facet *face, wf_vec3 spot, wf_vec3 *hit) {
    wf_vec3 a = offset_from(rays, face->corner[0], spot),
            b = offset_from(rays, face->corner[1], spot),
            c = offset_from(rays, face->corner[2], spot);
    double u = wf_cross(b, c).z, v = wf_cross(c, a).z, w = wf_cross(a, b).z, sum = u + v + w;
    if (wf_min(u, wf_min(v, w)) < 0 && wf_max(u, wf_max(v, w)) > 0)
        return false;
    if (fabs(sum) <= 1e-14 * rays->camera.d * rays->camera.d) /* edge-on, or of no area */
        return false;
    *hit = wf_add(wf_scale(face->corner[0], u / sum),
                  wf_add(wf_scale(face->corner[1], v / sum), wf_scale(face->corner[2], w / sum)));
    return !is_behind_eye(rays, *hit);
}

verdict judge_point(const caster *rays, wf_vec3 point) {
    /* The ray through the point and four beside it, at an angle that no lattice shares. */
    static const wf_vec3 SHIFTS[] = {
        {0, 0, 0}, {0.93, 0.37, 0}, {-0.37, 0.93, 0}, {-0.93, -0.37, 0}, {0.37, -0.93, 0}};
    if (!is_well_in_front(rays, point))
        return DOUBTFUL;
    wf_vec3 spot = on_canvas(rays, point), hit;
    double reach = doubt_on_canvas(rays, point);
    unsigned blocked = 0, all = (1U << WF_COUNT_OF(SHIFTS)) - 1;
    bool touched = false;
    for (size_t i = 0; i < rays->facets.count && blocked != all; i++) {
        if (!may_cover(&rays->shadows.items[i], spot, reach))
            continue;
        const facet *face = &rays->facets.items[i];
        double behind = wf_dot(face->normal, wf_sub(face->corner[0], point));
        for (size_t k = 0; k < WF_COUNT_OF(SHIFTS) && behind > ON_FACE; k++) {
            if (!hit_facet(rays, face, wf_add(spot, wf_scale(SHIFTS[k], reach)), &hit))
                continue;
            touched = true;
            if (behind > DOUBT && hit.z > point.z && is_well_in_front(rays, hit))
                blocked |= 1U << k;
        }
    }
    return blocked == all ? UNSEEN : touched ? DOUBTFUL : SEEN;
}

bool cast_ray(const caster *rays, wf_vec3 spot, wf_vec3 *nearest) {
    bool found = false;
    for (size_t i = 0; i < rays->facets.count; i++) {
        wf_vec3 hit;
        if (may_cover(&rays->shadows.items[i], spot, 0) &&
            hit_facet(rays, &rays->facets.items[i], spot, &hit) && (!found || hit.z > nearest->z)) {
            *nearest = hit;
            found = true;
        }
    }
    return found;
}
