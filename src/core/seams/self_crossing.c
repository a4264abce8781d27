/* A test of winding numbers along a grid of rays, as in layered depth images.
 *
 * Along any ray, the faces of a sound shell take turns: one toward the eye, one away. Where a shell
 * passes through itself, two in a row face the same way, or a stretch is inside out. The rays are
 * cast by rasterising the triangles, which costs a small share of an exact search. */
#include "core/seams/self_crossing.h"

#include "core/base/parallel.h"
#include "core/base/wide.h"
#include "core/hide/survey.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLICE = 1 << 13,
    SAMPLES = 250,
    /* Up to these numbers of triangles, a mesh is spared the rays and gets the exact search. */
    MOST_OF_ANY = 1000,
    MOST_EVENLY_CUT = 20000,
    MOST_WITH_BORDERS = 50000,
};

typedef struct {
    double z;
    uint32_t shell, ray;
    bool clockwise;
} hit;

typedef WF_LIST(hit) hit_list;

/* The rays go through the whole-numbered points of the grid's space. */
typedef struct {
    const wf_scene *scene;
    const uint32_t *shells;
    wf_vec3 origin;
    double rays_per_unit;
    int columns, rows;
    uint32_t *cells; /* for each point, the first row and column at or after it, 16 bits each */
} ray_grid;

static inline wf_vec3 to_grid(const ray_grid *grid, wf_vec3 point) {
    return (wf_vec3){(point.x - grid->origin.x) * grid->rays_per_unit,
                     (point.y - grid->origin.y) * grid->rays_per_unit, point.z};
}

/* A NaN, which only points behind the eye have, gives 0. */
static inline int ray_after(double place, int count) {
    return (int)wf_clamp(place + 1, 0, count);
}

static bool place_points(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const ray_grid grid = *(ray_grid *)shared;
    const wf_vec3 *points = grid.scene->points.items;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 p = to_grid(&grid, points[i]);
        grid.cells[i] = (uint32_t)(ray_after(p.y, grid.rows) << 16 | ray_after(p.x, grid.columns));
    }
    return true;
}

/* Both triangles at an edge get the same result, so each ray hits just one of them. */
static inline wf_vec3 at_row(wf_vec3 upper, wf_vec3 lower, int row) {
    return wf_lerp(upper, lower, (row - upper.y) / (lower.y - upper.y));
}

static inline void order_by_y(wf_vec3 *upper, wf_vec3 *lower) {
    if (upper->y > lower->y) {
        wf_vec3 moved = *upper;
        *upper = *lower;
        *lower = moved;
    }
}

static bool rasterise(wf_context *context, const ray_grid *grid, size_t triangle, hit_list *hits) {
    const wf_scene *scene = grid->scene;
    size_t source = scene->sources.count ? scene->sources.items[triangle] : triangle;
    wf_triangle corners = wf_scene_triangle(scene, triangle);
    wf_vec3 a = to_grid(grid, *corners.a), b = to_grid(grid, *corners.b),
            c = to_grid(grid, *corners.c);
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);
    int middle = ray_after(b.y, grid->rows), end = ray_after(c.y, grid->rows);
    for (int row = ray_after(a.y, grid->rows); row < end; row++) {
        wf_vec3 from = at_row(a, c, row), to = row < middle ? at_row(a, b, row) : at_row(b, c, row);
        int last = ray_after(wf_max(from.x, to.x), grid->columns);
        for (int column = ray_after(wf_min(from.x, to.x), grid->columns); column < last; column++) {
            hit own = {from.z + (to.z - from.z) * (column - from.x) / (to.x - from.x),
                       grid->shells[source], (uint32_t)(row * grid->columns + column),
                       scene->facing[source] > 0};
            if (!WF_PUSH(context, hits, own))
                return false;
        }
    }
    return wf_poll(context, 1);
}

/* Most triangles of a fine mesh lie between two rows or two columns. */
static bool cast_rays(wf_context *context, void *shared, wf_slice slice, void *hits) {
    const ray_grid grid = *(ray_grid *)shared;
    const uint32_t *corners = grid.scene->corners.items + 3 * slice.begin;
    /* The survey may have missed a few huge triangles. Leaving hits out only raises suspicion. */
    size_t most_hits = 16 * (SLICE + (size_t)grid.columns * (size_t)grid.rows);
    for (size_t i = slice.begin; i < slice.end; i++, corners += 3) {
        uint32_t first = grid.cells[corners[0]];
        uint32_t differ = (first ^ grid.cells[corners[1]]) | (first ^ grid.cells[corners[2]]);
        if ((differ >> 16 != 0) & ((differ & 0xFFFF) != 0) &&
            ((hit_list *)hits)->count < most_hits && !rasterise(context, &grid, i, hits))
            return false;
    }
    return true;
}

/* Finer for a larger mesh, but with only a few rows and hits for each triangle. */
static void choose_grid(ray_grid *grid) {
    const double rows_per_triangle = 4, hits_per_triangle = 2, offset = 0.4142;
    const wf_scene *scene = grid->scene;
    wf_scene whole = *scene;
    whole.covered = NULL;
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
    grid->rays_per_unit = density;
    grid->origin = (wf_vec3){left + offset / density, top + offset * offset / density, 0};
    grid->columns = (int)(width * density) + 1;
    grid->rows = (int)(height * density) + 1;
}

static int by_shell_and_depth(const void *first, const void *second) {
    const hit *a = first, *b = second;
    if (a->shell != b->shell)
        return a->shell < b->shell ? -1 : 1;
    return a->z != b->z ? (a->z < b->z) - (a->z > b->z) : a->clockwise - b->clockwise;
}

/* An insertion sort, unless the ray has very many hits. */
static void sort_hits(hit *hits, size_t count) {
    enum { FEW = 16 };
    if (count > FEW)
        qsort(hits, count, sizeof *hits, by_shell_and_depth);
    for (size_t i = 1; i < count && count <= FEW; i++) {
        hit own = hits[i];
        size_t place = i;
        for (; place > 0 && by_shell_and_depth(&hits[place - 1], &own) > 0; place--)
            hits[place] = hits[place - 1];
        hits[place] = own;
    }
}

/* `entries` gets a bit for each way round that a ray has met a shell first. A ray that hits a shell
 * an odd number of times went through a hole, as scans have, and proves nothing. */
static void judge_ray(const hit *hits, size_t count, uint8_t *entries, bool *suspect) {
    for (size_t first = 0, end; first < count; first = end) {
        uint32_t shell = hits[first].shell;
        bool repeats = false;
        for (end = first + 1; end < count && hits[end].shell == shell; end++)
            repeats |= hits[end].clockwise == hits[end - 1].clockwise;
        if ((end - first) % 2 == 0) {
            entries[shell] |= 1 << hits[first].clockwise;
            suspect[shell] |= repeats || entries[shell] == 3;
        }
    }
}

/* A counting sort brings each ray's hits together. */
static bool judge_rays(wf_context *context, const ray_grid *grid, hit_list hits, bool *suspect) {
    size_t rays = (size_t)grid->columns * (size_t)grid->rows;
    uint32_t *starts = WF_NEW_ZEROED(context, uint32_t, rays + 1);
    uint8_t *entries =
        WF_NEW_ZEROED(context, uint8_t, wf_surface_triangle_count(grid->scene->surface));
    hit *sorted = WF_NEW(context, hit, hits.count);
    if (wf_failed(context))
        return false;
    for (size_t i = 0; i < hits.count; i++)
        starts[hits.items[i].ray]++;
    for (size_t ray = 0; ray < rays; ray++)
        starts[ray + 1] += starts[ray];
    for (size_t i = 0; i < hits.count; i++)
        sorted[--starts[hits.items[i].ray]] = hits.items[i];
    for (size_t ray = 0; ray < rays; ray++) {
        sort_hits(sorted + starts[ray], starts[ray + 1] - starts[ray]);
        judge_ray(sorted + starts[ray], starts[ray + 1] - starts[ray], entries, suspect);
        if (!wf_poll(context, starts[ray + 1] - starts[ray]))
            return false;
    }
    return true;
}

/* Sweeps and sculptures have even, plump triangles. They often graze themselves between two rays,
 * and are quick to search. Neither holds for what a CAD kernel exports. Judges by one
 * triangle in so many. */
static bool is_evenly_cut(const wf_surface *surface, size_t one_in) {
    enum { UNEVEN = 4, SLENDER = 60 };
    size_t samples = wf_surface_triangle_count(surface) / one_in;
    double areas = 0, squared_areas = 0, squared_lengths = 0;
    for (size_t i = 0; i < samples; i++) {
        size_t triangle = wf_one_of_group(i, one_in);
        wf_vec3 base = wf_surface_vector(surface, wf_longest_half_edge(surface, (uint32_t)triangle));
        double area = wf_length(wf_surface_area(surface, triangle));
        areas += area;
        squared_areas += area * area;
        squared_lengths += wf_dot(base, base);
    }
    return (double)samples * squared_areas < UNEVEN * areas * areas && squared_lengths < SLENDER * areas;
}

bool wf_suspect_shells(wf_context *context, const wf_scene *scene, const uint32_t *shells,
                       bool *suspect) {
    const wf_surface *surface = scene->surface;
    size_t count = wf_surface_triangle_count(surface);
    size_t whole = wf_max_size(count, surface->uncut_count); /* a section is to cost no more */
    /* Rays from an eye among the faces start inside some shells, and cannot judge those. */
    if (count <= MOST_OF_ANY || scene->reaches_behind_eye ||
        (count <= MOST_EVENLY_CUT && is_evenly_cut(surface, count / SAMPLES) && is_evenly_cut(surface, 1))) {
        memset(suspect, true, count);
        return true;
    }
    /* Nor can they judge a sheet, which has no inside. */
    const uint32_t *corners = surface->corners.items;
    for (uint32_t half_edge = 0; whole <= MOST_WITH_BORDERS && half_edge < 3 * count; half_edge++)
        if (surface->radial[half_edge] == half_edge &&
            !wf_lies_in_cut(surface, corners[half_edge], corners[wf_next_half_edge(half_edge)]))
            suspect[shells[half_edge / 3]] = true;
    size_t mark = wf_memory_mark(context);
    ray_grid grid = {scene, shells, .cells = WF_NEW(context, uint32_t, scene->points.count)};
    choose_grid(&grid);
    hit_list hits = {0};
    if (!grid.cells || !wf_parallel(context, scene->points.count, SLICE, place_points, &grid) ||
        !WF_COLLECT(context, scene->corners.count / 3, SLICE, cast_rays, &grid, &hits) ||
        !judge_rays(context, &grid, hits, suspect))
        return false;
    wf_free_since(context, mark, NULL);
    return true;
}
