/* Studio light that moves with the eye, and falls on whichever side of a face is seen. */
#include "core/raster/light.h"

/* `normal` is in eye space. The key light stands above and to the left, which gives each of a
 * box's three faces its own tone in an isometric view. It wraps round, so no side is left flat. */
static unsigned tone_of(wf_vec3 normal) {
    const wf_vec3 key = {-0.42, 0.62, 0.66}, half_way = {-0.23, 0.34, 0.912};
    double wrapped = 0.5 + 0.5 * wf_dot(normal, key);
    double gloss = wf_max(wf_dot(normal, half_way), 0);
    for (int i = 0; i < 5; i++)
        gloss *= gloss;
    return (unsigned)wf_clamp(165 * wrapped * wrapped + 52 * normal.z + 38 * gloss + 10, 0, 255);
}

/* The corners' normals, mixed as at the place where a ray meets the triangle. */
static wf_vec3 mix_normals(const wf_surface *surface, uint32_t triangle, const uint32_t packed[3],
                           wf_vec3 origin, wf_vec3 ray) {
    const uint32_t *corners = surface->corners.items + 3 * (size_t)triangle;
    wf_vec3 first = surface->vertices[corners[0]], from_first = wf_sub(origin, first);
    wf_vec3 a = wf_sub(surface->vertices[corners[1]], first);
    wf_vec3 b = wf_sub(surface->vertices[corners[2]], first);
    wf_vec3 across = wf_cross(from_first, ray);
    double scale = 1 / wf_dot(wf_cross(a, b), ray);
    double u = wf_clamp(-wf_dot(b, across) * scale, 0, 1);
    double v = wf_clamp(wf_dot(a, across) * scale, 0, 1 - u);
    return wf_add(
        wf_scale(wf_unpack_normal(packed[0]), 1 - u - v),
        wf_add(wf_scale(wf_unpack_normal(packed[1]), u), wf_scale(wf_unpack_normal(packed[2]), v)));
}

unsigned wf_light_tone(const wf_view *view, const wf_smoother *smoother, uint32_t triangle,
                       wf_vec2 point) {
    const wf_camera *camera = &view->camera;
    double per_d = 1 / camera->d;
    wf_vec3 aside = wf_add(wf_scale(view->right, (point.x - camera->center.x) * per_d),
                           wf_scale(view->up, (camera->center.y - point.y) * per_d));
    wf_vec3 to_eye = camera->orthographic ? view->toward : wf_sub(view->toward, aside);

    uint32_t packed[3];
    for (uint32_t i = 0; i < 3; i++)
        packed[i] = wf_corner_normal(smoother, 3 * triangle + i);
    wf_vec3 normal =
        packed[0] == packed[1] && packed[0] == packed[2]
            ? wf_unpack_normal(packed[0])
            : mix_normals(smoother->surface, triangle, packed,
                          wf_add(camera->target, wf_scale(aside, camera->rho)), to_eye);

    wf_normal face = smoother->surface->normals[triangle];
    double side = wf_dot((wf_vec3){face.x, face.y, face.z}, to_eye);
    normal = wf_scale(normal, copysign(1 / wf_max(wf_length(normal), 1), side));
    return tone_of((wf_vec3){wf_dot(normal, view->right), wf_dot(normal, view->up),
                             wf_dot(normal, view->toward)});
}

wf_vec3 wf_light_colour(wf_vec3 fill, unsigned tone) {
    /* A face that looks at the eye has about the fill colour itself. Lighter tones tend to white,
     * which also shows the form of a black part. */
    const double plain = 172, deepest_shadow = 0.42, brightest_gloss = 0.42;
    if (tone <= plain)
        return wf_scale(fill, deepest_shadow + (1 - deepest_shadow) / plain * tone);
    return wf_lerp(fill, (wf_vec3){255, 255, 255},
                   brightest_gloss / (255 - plain) * (tone - plain));
}
