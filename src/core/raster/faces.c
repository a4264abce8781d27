/* Lights the triangles that are left in the depth buffer, so a hidden one costs no shading. */
#include "core/raster/faces.h"

#include "core/raster/light.h"

/* A triangle's smooth normal, turned to the eye. Left at any length, it is linear across the
 * picture even in perspective. */
typedef struct {
    wf_floats normal, per_x, per_y;
    float x, y; /* the pixel position that has `normal` */
    uint32_t triangle;
} gradient;

enum { REMEMBERED = 512 }; /* gradients: enough for those of the row above */

/* The normals of one row's samples, to be lit four at a time. */
typedef struct {
    const wf_shader *faces;
    gradient *gradients; /* by the triangle's low bits */
    wf_floats *normals;
    size_t count;
} lighter;

bool wf_shader_prepare(wf_context *context, const wf_raster *raster, const wf_scene *scene,
                       double crease_angle, wf_shader *faces) {
    return wf_depth_prepare(context, raster, scene, &faces->depth) &&
           wf_smoother_prepare(context, scene, crease_angle, &faces->smoother);
}

/* It works from the unclipped triangle in homogeneous coordinates, which hold behind the eye too.
 */
static gradient gradient_of(const wf_shader *faces, uint32_t triangle, float x, float y) {
    const wf_scene *scene = faces->depth.scene;
    const wf_camera *camera = &scene->view->camera;
    uint32_t first = 3 * (scene->sources.count ? scene->sources.items[triangle] : triangle);
    double zoom = faces->depth.bins.raster.zoom, d = camera->d * zoom;
    wf_vec2 center = {camera->center.x * zoom - x, camera->center.y * zoom - y};
    wf_vec3 corners[3];
    wf_floats normals[3];
    for (uint32_t i = 0; i < 3; i++) {
        wf_vec3 eye = wf_view_to_eye(scene->view, wf_surface_corner(scene->surface, first + i));
        double w = camera->orthographic ? camera->rho : camera->rho - eye.z;
        corners[i] = (wf_vec3){center.x * w + d * eye.x, center.y * w - d * eye.y, w};
        normals[i] = wf_unpack_normal(wf_corner_normal(&faces->smoother, first + i));
    }
    /* Each corner's weight at (x + i, y + j) is the dot product of these with (i, j, 1). */
    wf_vec3 b = wf_cross(corners[2], corners[0]), c = wf_cross(corners[0], corners[1]);
    wf_vec3 all = wf_add(wf_cross(corners[1], corners[2]), wf_add(b, c));
    /* The sum is negative for a triangle that faces the eye, since y runs down. */
    double scale = -1 / wf_max(fabs(all.z), 1e-300);
    all = wf_scale(all, scale), b = wf_scale(b, scale), c = wf_scale(c, scale);
    wf_floats to_b = normals[1] - normals[0], to_c = normals[2] - normals[0];
    return (gradient){normals[0] * (float)all.z + to_b * (float)b.z + to_c * (float)c.z,
                      normals[0] * (float)all.x + to_b * (float)b.x + to_c * (float)c.x,
                      normals[0] * (float)all.y + to_b * (float)b.y + to_c * (float)c.y,
                      x,
                      y,
                      triangle};
}

static inline void add_normal(lighter *row, uint32_t triangle, float x, float y) {
    gradient *known = &row->gradients[triangle % REMEMBERED];
    if (known->triangle != triangle)
        *known = gradient_of(row->faces, triangle, x, y);
    row->normals[row->count++] =
        known->normal + known->per_x * (x - known->x) + known->per_y * (y - known->y);
}

/* Returns how many normals it added. */
static inline uint8_t add_pixel(lighter *row, const wf_samples *pixel, int x, int y) {
    /* Samples that lie in one plane are on one smooth surface, and the first speaks for all. */
    const float flat = 0.04F;
    wf_floats z = pixel->nearness;
    if (!wf_lanes_any(z <= 0) && fabsf((z[0] - z[1]) - (z[2] - z[3])) < flat) {
        add_normal(row, (uint32_t)pixel->triangles[0], (float)x + WF_SAMPLE_X[0],
                   (float)y + WF_SAMPLE_Y[0]);
        return 1;
    }
    size_t before = row->count;
    for (int i = 0; i < WF_FACE_SAMPLES; i++)
        if (z[i] > 0)
            add_normal(row, (uint32_t)pixel->triangles[i], (float)x + WF_SAMPLE_X[i],
                       (float)y + WF_SAMPLE_Y[i]);
    return (uint8_t)(row->count - before);
}

/* Replaces the normals by a list of their tones. */
static const float *light_normals(lighter *row) {
    wf_floats *n = row->normals;
    while (row->count % 4)
        n[row->count++] = wf_floats_of(0);
    for (size_t i = 0; i < row->count / 4; i++, n += 4)
        row->normals[i] = wf_light_tones((wf_floats){n[0][0], n[1][0], n[2][0], n[3][0]},
                                         (wf_floats){n[0][1], n[1][1], n[2][1], n[3][1]},
                                         (wf_floats){n[0][2], n[1][2], n[2][2], n[3][2]});
    return (const float *)row->normals;
}

/* Until the normals are lit, a shade's `tone` holds how many of them it has. */
static void shade_row(lighter row, const wf_samples *pixels, int width, int y, wf_shade *shades) {
    for (int x = 0; x < width; x++) {
        wf_ints covered = pixels[x].nearness > 0;
        if (wf_lanes_any(covered))
            shades[x] = (wf_shade){(uint8_t) - (covered[0] + covered[1] + covered[2] + covered[3]),
                                   add_pixel(&row, &pixels[x], x, y)};
    }
    const float *tone = light_normals(&row);
    for (int x = 0; x < width; x++) {
        int count = shades[x].tone;
        if (!count)
            continue;
        float sum = *tone++;
        for (int i = 1; i < count; i++)
            sum += *tone++;
        shades[x].tone = (uint8_t)(count == 1 ? sum : sum / (float)count);
    }
}

bool wf_shader_paint(wf_context *context, const wf_shader *faces, wf_band band, wf_shade *shades) {
    int width = faces->depth.bins.raster.width;
    wf_samples *pixels = wf_depth_scan(context, &faces->depth, band);
    lighter row = {faces, wf_allocate_filled(context, REMEMBERED, sizeof(gradient), 0xFF),
                   WF_NEW(context, wf_floats, (size_t)width * WF_FACE_SAMPLES), 0};
    if (!pixels || !row.gradients || !row.normals)
        return false;
    for (ptrdiff_t y = 0; y < band.rows; y++)
        shade_row(row, pixels + y * width, width, band.top + (int)y, shades + y * width);
    wf_free(context, row.normals);
    wf_free(context, row.gradients);
    wf_free(context, pixels);
    return true;
}
