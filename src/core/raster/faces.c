/* Lights the triangles that are left in the depth buffer, so a hidden one costs no shading. */
#include "core/raster/faces.h"

/* A triangle's smooth normal, turned to the eye. Left at any length, it is linear across the
 * picture even in perspective. */
typedef struct {
    wf_floats normal, per_x, per_y;
    float x, y; /* the pixel position that has `normal` */
    uint32_t triangle;
    bool is_flat; /* the normal points one way all over */
    const wf_colour *fill;
} gradient;

/* Pixels of a row that look alike. */
typedef struct {
    int begin, end;
    uint8_t samples, normals; /* of each one: how many lie on a face, and how many are lit */
} span;

enum { REMEMBERED = 512 }; /* gradients: enough for those of the row above */

/* The normals of one row's samples, to be lit four at a time. */
typedef struct {
    const wf_shader *shader;
    gradient *gradients; /* by the triangle's low bits */
    wf_floats *normals;
    const wf_colour **fills; /* for each normal */
    size_t count;
    span *spans, *spans_end; /* in the order of the normals */
} lighter;

static wf_viewport viewport_of(const wf_raster *raster, const wf_shading *shading) {
    const wf_view *view = shading->scene->view;
    wf_vec2 at = shading->origin;
    return (wf_viewport){
        (int)wf_clamp(at.x * raster->zoom, 0, raster->width),
        (int)wf_clamp(at.y * raster->zoom, 0, raster->height),
        (int)wf_clamp(ceil((at.x + view->width) * raster->zoom), 0, raster->width),
        (int)wf_clamp(ceil((at.y + view->height) * raster->zoom), 0, raster->height)};
}

bool wf_shading_shows(const wf_raster *raster, const wf_shading *shading) {
    wf_viewport viewport = viewport_of(raster, shading);
    return shading->scene->corners.count > 0 && viewport.left < viewport.right;
}

bool wf_shader_prepare(wf_context *context, const wf_raster *raster, const wf_shading *shading,
                       wf_shader *shader) {
    wf_viewport viewport = viewport_of(raster, shading);
    *shader = (wf_shader){shading, wf_light_from(shading->light), viewport,
                          .picture_width = raster->width};
    wf_raster columns = *raster;
    columns.width = viewport.right - viewport.left;
    wf_vec2 offset = {shading->origin.x * raster->zoom - viewport.left,
                      shading->origin.y * raster->zoom};
    return wf_depth_prepare(context, &columns, shading->scene, offset, &shader->depth) &&
           wf_smoother_prepare(context, shading->scene, shading->crease, &shader->smoother);
}

static const wf_colour *fill_of(const wf_shading *shading, uint32_t triangle) {
    const wf_scene *scene = shading->scene;
    const wf_parts *parts = &scene->mesh->parts;
    if (!shading->run_fills)
        return &shading->fill;
    uint32_t face = scene->surface->face_of[wf_scene_source(scene, triangle)];
    return &shading->run_fills[wf_run_of_face(parts, face) - parts->runs.items];
}

/* From the unclipped triangle, in homogeneous coordinates, which hold behind the eye too. */
static gradient gradient_of(const wf_shader *shader, uint32_t triangle, float x, float y) {
    const wf_scene *scene = shader->depth.scene;
    const wf_camera *camera = &scene->view->camera;
    uint32_t first = 3 * wf_scene_source(scene, triangle);
    double zoom = shader->depth.bins.raster.zoom, d = camera->d * zoom;
    wf_vec2 center = {camera->center.x * zoom + shader->depth.offset.x - x,
                      camera->center.y * zoom + shader->depth.offset.y - y};
    wf_vec3 corners[3];
    wf_floats normals[3];
    for (uint32_t i = 0; i < 3; i++) {
        wf_vec3 eye = wf_view_to_eye(scene->view, wf_surface_corner(scene->surface, first + i));
        double w = camera->orthographic ? camera->rho : camera->rho - eye.z;
        corners[i] = (wf_vec3){center.x * w + d * eye.x, center.y * w - d * eye.y, w};
        normals[i] = wf_unpack_normal(wf_corner_normal(&shader->smoother, first + i));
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
                      triangle,
                      !wf_lanes_any((to_b != 0) | (to_c != 0)),
                      fill_of(shader->shading, triangle)};
}

static inline const gradient *add_normal(lighter *row, const wf_samples *pixel, int sample,
                                         int left, int top) {
    float x = (float)left + WF_SAMPLE_X[sample], y = (float)top + WF_SAMPLE_Y[sample];
    uint32_t triangle = (uint32_t)pixel->triangles[sample];
    gradient *known = &row->gradients[triangle % REMEMBERED];
    if (known->triangle != triangle)
        *known = gradient_of(row->shader, triangle, x, y);
    row->fills[row->count] = known->fill;
    row->normals[row->count++] =
        known->normal + known->per_x * (x - known->x) + known->per_y * (y - known->y);
    return known;
}

/* Samples that lie in one plane are on one smooth surface, and the first speaks for all. But flush
 * faces may differ in colour. */
static inline bool is_uniform(const lighter *row, const wf_samples *pixel) {
    const float flat = 0.04F;
    wf_floats z = pixel->nearness;
    return !wf_lanes_any(z <= 0) && fabsf((z[0] - z[1]) - (z[2] - z[3])) < flat &&
           !(row->shader->shading->run_fills &&
             wf_lanes_any(pixel->triangles != pixel->triangles[0]));
}

static inline bool lies_within(const wf_samples *pixel, int32_t triangle) {
    return !wf_lanes_any((pixel->triangles != triangle) | (pixel->nearness <= 0));
}

/* Adds the normals of the span that begins at `x`. That is one pixel, unless its face is flat. */
static inline span add_span(lighter *row, const wf_samples *pixels, int width, int x, int y) {
    const wf_samples *pixel = &pixels[x];
    if (is_uniform(row, pixel)) {
        int end = x + 1;
        if (add_normal(row, pixel, 0, x, y)->is_flat)
            while (end < width && lies_within(&pixels[end], pixel->triangles[0]))
                end++;
        return (span){x, end, WF_FACE_SAMPLES, 1};
    }
    size_t before = row->count;
    for (int i = 0; i < WF_FACE_SAMPLES; i++)
        if (pixel->nearness[i] > 0)
            add_normal(row, pixel, i, x, y);
    uint8_t count = (uint8_t)(row->count - before);
    return (span){x, x + 1, count, count};
}

/* Replaces the normals by a list of their tones. */
static const float *light_normals(lighter *row) {
    const wf_light light = row->shader->light;
    wf_floats *n = row->normals;
    while (row->count % 4)
        n[row->count++] = wf_floats_of(0);
    for (size_t i = 0; i < row->count / 4; i++, n += 4)
        row->normals[i] = wf_light_tones(light, (wf_floats){n[0][0], n[1][0], n[2][0], n[3][0]},
                                         (wf_floats){n[0][1], n[1][1], n[2][1], n[3][1]},
                                         (wf_floats){n[0][2], n[1][2], n[2][2], n[3][2]});
    return (const float *)row->normals;
}

/* Lists the row's spans, and returns the tones of their normals. */
static const float *light_row(lighter *row, const wf_samples *pixels, int width, int y) {
    span *next = row->spans;
    row->count = 0;
    for (int x = 0; x < width;) {
        if (wf_lanes_any(pixels[x].nearness > 0))
            x = (*next++ = add_span(row, pixels, width, x, y)).end;
        else
            x++;
    }
    row->spans_end = next;
    return light_normals(row);
}

static void shade_row(lighter row, const wf_samples *pixels, int width, int y, wf_shade *shades) {
    const float *tone = light_row(&row, pixels, width, y);
    for (const span *at = row.spans; at < row.spans_end; at++) {
        const span own = *at;
        float sum = *tone++;
        for (int i = 1; i < own.normals; i++)
            sum += *tone++;
        wf_shade shade = {own.samples,
                          (uint8_t)(own.normals == 1 ? sum : sum / (float)own.normals)};
        for (int x = own.begin; x < own.end; x++)
            shades[x] = shade;
    }
}

static wf_floats tint_of(const wf_colour *fill, unsigned tone) {
    wf_vec3 lit = wf_light_colour((wf_vec3){fill->red, fill->green, fill->blue}, tone);
    return (wf_floats){(float)lit.x, (float)lit.y, (float)lit.z, 1} * ((float)fill->alpha / 255);
}

static void tint_row(lighter row, const wf_samples *pixels, int width, int y, wf_floats *tints) {
    const float *tones = light_row(&row, pixels, width, y);
    const wf_colour *fill = &row.shader->shading->fill;
    unsigned tone = 0;
    wf_floats tint = tint_of(fill, tone);
    size_t normal = 0;
    for (const span *at = row.spans; at < row.spans_end; at++) {
        const span own = *at;
        wf_floats sum = {};
        for (size_t end = normal + own.normals; normal < end; normal++) {
            if (row.fills[normal] != fill || (unsigned)tones[normal] != tone)
                tint = tint_of(fill = row.fills[normal], tone = (unsigned)tones[normal]);
            sum += tint;
        }
        sum *= (float)own.samples / (float)(WF_FACE_SAMPLES * own.normals);
        for (int x = own.begin; x < own.end; x++)
            tints[x] = sum;
    }
}

bool wf_shader_paint(wf_context *context, const wf_shader *shader, wf_band band,
                     wf_shaded_band out) {
    wf_viewport viewport = shader->viewport;
    int top = band.top > viewport.top ? band.top : viewport.top;
    int bottom = band.top + band.rows < viewport.bottom ? band.top + band.rows : viewport.bottom;
    if (top >= bottom)
        return true;
    int width = viewport.right - viewport.left;
    size_t samples = (size_t)width * WF_FACE_SAMPLES;
    wf_samples *pixels = wf_depth_scan(context, &shader->depth, band);
    lighter row = {shader, wf_allocate_filled(context, REMEMBERED, sizeof(gradient), 0xFF),
                   WF_NEW(context, wf_floats, samples), WF_NEW(context, const wf_colour *, samples),
                   .spans = WF_NEW(context, span, (size_t)width)};
    if (!pixels || !row.gradients || !row.normals || !row.fills || !row.spans)
        return false;
    for (int y = top; y < bottom; y++) {
        const wf_samples *from = pixels + (ptrdiff_t)(y - band.top) * width;
        ptrdiff_t to = (ptrdiff_t)(y - band.top) * shader->picture_width + viewport.left;
        if (out.tints)
            tint_row(row, from, width, y, out.tints + to);
        else
            shade_row(row, from, width, y, out.shades + to);
    }
    wf_free(context, row.spans);
    wf_free(context, row.fills);
    wf_free(context, row.normals);
    wf_free(context, row.gradients);
    wf_free(context, pixels);
    return true;
}
