#include "core/hide/rays.h"

#include "core/base/parallel.h"
#include "core/base/wide.h"
#include "core/hide/ray_runs.h"
#include "core/hide/survey.h"
#include "core/surface/shells.h"

#include <stdlib.h>

enum { SLICE = 1 << 13 };

typedef struct {
    const wf_scene *scene;
    wf_vec3 origin;
    double rays_per_unit;
    wf_ray_point *points;
    wf_ray_grid grid;
    size_t slice_size; /* of the triangles */
    wf_rays *rays;
} caster;

/* Finer for a larger mesh, but with only a few rows and hits for each triangle. */
static void choose_grid(caster *job) {
    const double rows_per_triangle = 4, hits_per_triangle = 2, offset = 0.4142;
    const wf_scene *scene = job->scene;
    wf_scene whole = *scene;
    whole.covered = nullptr;
    wf_survey survey = wf_survey_of(&whole);
    wf_doubles low = wf_doubles_of(INFINITY), high = -low;
    for (size_t i = 0; i < scene->points.count; i++) {
        low = wf_doubles_min(wf_doubles_at(&scene->points.items[i].x), low);
        high = wf_doubles_max(wf_doubles_at(&scene->points.items[i].x), high);
    }
    double left = wf_max(low[0], 0), width = wf_min(high[0], scene->view->width) - left;
    double top = wf_max(low[1], 0), height = wf_min(high[1], scene->view->height) - top;
    if (!(width > 0 && height > 0))
        return;
    double triangles = (double)scene->corners.count / 3;
    double density = 7 * sqrt(sqrt(triangles)) / wf_max(width, height);
    density = wf_min(2 * rows_per_triangle * survey.count / survey.extent, density);
    density = wf_min(sqrt(hits_per_triangle * survey.count / survey.area), density);
    job->rays_per_unit = density;
    job->origin = (wf_vec3){left + offset / density, top + offset * offset / density, 0};
    job->grid.columns = (int)(width * density) + 1;
    job->grid.rows = (int)(height * density) + 1;
}

static bool place_points(wf_context *, void *shared, wf_slice slice) {
    const caster job = *(caster *)shared;
    const wf_vec3 *points = job.scene->points.items;
    const float far = 1e15F; /* its square is still a float */
    const wf_floats counts = {(float)job.grid.columns, (float)job.grid.rows};
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 p = wf_scale(wf_sub(points[i], job.origin), job.rays_per_unit);
        wf_floats own = wf_floats_clamp((wf_floats){(float)p.x, (float)p.y, (float)p.z}, -far, far);
        wf_ints after = __builtin_convertvector(
            wf_floats_min(wf_floats_max(own + 1, wf_floats_of(0)), counts), wf_ints);
        job.points[i] =
            (wf_ray_point){own[0], own[1], own[2], (uint32_t)after[1] << 16 | (uint32_t)after[0]};
    }
    return true;
}

/* Most triangles of a fine mesh lie between two rows or two columns. */
static bool find_runs(wf_context *context, const caster *job, size_t begin, size_t end,
                      wf_ray_runs *runs) {
    const wf_ray_point *points = job->points;
    /* The survey may have missed a few huge triangles. Leaving hits out only raises suspicion. */
    size_t most_hits = 16 * (SLICE + job->rays->count), hits = 0;
    if (!WF_RESERVE(context, runs, end - begin))
        return false;
    for (size_t first = begin; first < end && hits < most_hits; first += WF_RAY_BATCH) {
        uint32_t listed[WF_RAY_BATCH];
        size_t count = 0, run = runs->count;
        for (size_t i = first; i < wf_min_size(first + WF_RAY_BATCH, end); i++) {
            const uint32_t *corners = &job->grid.corners[3 * i];
            uint32_t cell = points[corners[0]].cell;
            uint32_t differ = (cell ^ points[corners[1]].cell) | (cell ^ points[corners[2]].cell);
            listed[count] = (uint32_t)i;
            count += (differ >> 16 != 0) & ((differ & 0xFFFF) != 0);
        }
        if (!WF_WIDEST(wf_find_ray_runs)(context, &job->grid, listed, count, runs))
            return false;
        for (; run < runs->count && hits < most_hits; run++)
            hits += runs->items[run].count;
        runs->count = run;
    }
    return true;
}

/* Labelling the shells takes one thread, so it is the first of these jobs. */
static bool label_or_find_runs(wf_context *context, void *shared, wf_slice slice, void *runs) {
    const caster *job = shared;
    wf_rays *rays = job->rays;
    if (slice.index == 0)
        return (rays->shells = wf_label_shells(context, job->scene->surface, &rays->shell_count)) !=
               nullptr;
    size_t end = wf_min_size(slice.index * job->slice_size, job->scene->corners.count / 3);
    return find_runs(context, job, (slice.index - 1) * job->slice_size, end, runs);
}

/* The bits of a float, changed so that a nearer one is a lower number. */
static inline uint32_t depth_key(float z) {
    uint32_t bits;
    memcpy(&bits, &z, sizeof bits);
    return bits ^ ((bits >> 31) - 1) >> 1;
}

/* A counting sort. Where runs start and end is counted, and summed twice. */
static bool deal_hits(wf_context *context, const wf_scene *scene, wf_ray_runs runs, wf_rays *rays) {
    uint32_t *starts = rays->starts = WF_NEW_ZEROED(context, uint32_t, rays->count + 1);
    if (!starts)
        return false;
    for (const wf_ray_run *run = runs.items; run != WF_END(&runs); run++) {
        starts[run->first_ray]++;
        starts[run->first_ray + run->count]--;
    }
    for (uint32_t ray = 0, layers = 0, total = 0; ray <= rays->count; ray++)
        starts[ray] = total += layers += starts[ray];
    wf_hit *hits = rays->hits = WF_NEW(context, wf_hit, starts[rays->count]);
    for (const wf_ray_run *run = runs.items; hits && run != WF_END(&runs); run++) {
        wf_hit rest =
            (wf_hit)rays->shells[run->triangle] << 33 | (scene->facing[run->triangle] > 0);
        for (uint32_t i = 0; i < run->count; i++)
            hits[--starts[run->first_ray + i]] =
                rest | (wf_hit)depth_key(run->z + (float)i * run->step) << 1;
    }
    return hits;
}

/* An insertion sort with no branch on the hits, unless the ray has very many. */
static void sort_hits(wf_hit *hits, size_t count) {
    enum { FEW = 24 };
    if (count > FEW)
        qsort(hits, count, sizeof *hits, wf_rising_words);
    for (size_t i = 1; i < count && count <= FEW; i++) {
        wf_hit carried = hits[i];
        for (size_t j = 0; j < i; j++) {
            wf_hit own = hits[j];
            hits[j] = own < carried ? own : carried;
            carried = own < carried ? carried : own;
        }
        hits[i] = carried;
    }
}

static bool sort_rays(wf_context *, void *shared, wf_slice slice) {
    const wf_rays rays = *(wf_rays *)shared;
    for (size_t ray = slice.begin; ray < slice.end; ray++)
        sort_hits(rays.hits + rays.starts[ray], rays.starts[ray + 1] - rays.starts[ray]);
    return true;
}

bool wf_cast_rays(wf_context *context, const wf_scene *scene, wf_rays *rays) {
    size_t triangles = scene->corners.count / 3;
    caster job = {scene, .points = WF_NEW(context, wf_ray_point, scene->points.count),
                  .slice_size = wf_slice_size(triangles, SLICE), .rays = rays};
    job.grid = (wf_ray_grid){job.points, .corners = scene->corners.items};
    choose_grid(&job);
    *rays = (wf_rays){.count = (size_t)job.grid.columns * (size_t)job.grid.rows};
    wf_ray_runs runs = {};
    return job.points && wf_parallel(context, scene->points.count, SLICE, place_points, &job) &&
           WF_COLLECT(context, 1 + wf_slice_count(triangles, job.slice_size), 1, label_or_find_runs,
                      &job, &runs) &&
           deal_hits(context, scene, runs, rays) &&
           wf_parallel(context, rays->count, SLICE / 8, sort_rays, rays);
}
