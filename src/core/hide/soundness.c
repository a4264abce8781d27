/* A test of winding numbers along a grid of rays, as in layered depth images.
 *
 * Along any ray, the faces of a sound shell take turns: one toward the eye, one away. Where a shell
 * passes through itself, two in a row face the same way, or a stretch is inside out. The rays are
 * cast by rasterising the triangles, which costs a small share of an exact search. */
#include "core/hide/soundness.h"

#include "core/base/parallel.h"
#include "core/base/wide.h"
#include "core/hide/survey.h"
#include "core/surface/shells.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLICE = 1 << 13,
    SAMPLES = 250,
    /* Up to these numbers of triangles, a mesh is spared the rays and gets the exact search. */
    MOST_OF_ANY = 1000,
    MOST_EVENLY_CUT = 20000,
    MOST_WITH_SHEETS = 50000,
    MANY_SHELLS = 8,
    FEWEST_RAYS = 4, /* through a shell, to tell its outside by */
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

/* What the rays have found of one shell. */
typedef struct {
    uint32_t entries[2]; /* rays that met it first one way round, and the other */
    uint32_t strays;     /* rays that hit it an odd number of times, and so prove nothing */
    bool repeats;
    bool was_open;         /* before a section cut it; set only in a section */
    uint32_t front_strays; /* those that meet its front first, and so not through a section */
} evidence;

static void judge_ray(const hit *hits, size_t count, evidence *shells) {
    for (size_t first = 0, end; first < count; first = end) {
        evidence *own = &shells[hits[first].shell];
        bool repeats = false;
        for (end = first + 1; end < count && hits[end].shell == hits[first].shell; end++)
            repeats |= hits[end].clockwise == hits[end - 1].clockwise;
        if ((end - first) % 2) {
            own->strays++;
            own->front_strays += !hits[first].clockwise;
        } else {
            own->entries[hits[first].clockwise]++;
            own->repeats |= repeats;
        }
    }
}

/* A counting sort brings each ray's hits together. */
static bool judge_rays(wf_context *context, const ray_grid *grid, hit_list hits, evidence *found) {
    size_t rays = (size_t)grid->columns * (size_t)grid->rows;
    uint32_t *starts = WF_NEW_ZEROED(context, uint32_t, rays + 1);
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
        judge_ray(sorted + starts[ray], starts[ray + 1] - starts[ray], found);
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
        wf_vec3 base =
            wf_surface_vector(surface, wf_longest_half_edge(surface, (uint32_t)triangle));
        double area = wf_length(wf_surface_area(surface, triangle));
        areas += area;
        squared_areas += area * area;
        squared_lengths += wf_dot(base, base);
    }
    return (double)samples * squared_areas < UNEVEN * areas * areas &&
           squared_lengths < SLENDER * areas;
}

/* A section is to cost no more than the whole. */
static size_t whole_count(const wf_surface *surface) {
    return wf_max_size(wf_surface_triangle_count(surface), surface->uncut_count);
}

/* Rays cannot judge a sheet, which has no inside. A few strays are only cracks, or a scan's holes.
 */
static bool is_sheet(const wf_surface *surface, evidence own) {
    size_t strays = surface->uncut_count ? own.front_strays : own.strays;
    return whole_count(surface) <= MOST_WITH_SHEETS && (own.was_open || !surface->uncut_count) &&
           4 * strays > own.entries[0] + own.entries[1];
}

static void find_borders_off_the_cut(const wf_surface *surface, const uint32_t *shells,
                                     evidence *found) {
    const uint32_t *corners = surface->corners.items;
    for (uint32_t own = 0; own < surface->corners.count; own++)
        if (surface->radial[own] == own &&
            !wf_lies_in_cut(surface, corners[own], corners[wf_next_half_edge(own)]))
            found[shells[own / 3]].was_open = true;
}

static bool judge_by_rays(wf_context *context, const wf_scene *scene, wf_soundness *verdict) {
    size_t mark = wf_memory_mark(context), count = wf_surface_triangle_count(scene->surface);
    const uint32_t *shells = verdict->shells;
    ray_grid grid = {scene, shells, .cells = WF_NEW(context, uint32_t, scene->points.count)};
    evidence *found = WF_NEW(context, evidence, count); /* but only a shell's own is ever touched */
    choose_grid(&grid);
    hit_list hits = {0};
    if (wf_failed(context))
        return false;
    for (uint32_t shell = 0; shell < count; shell++)
        if (shells[shell] == shell)
            found[shell] = (evidence){0};
    if (scene->surface->uncut_count)
        find_borders_off_the_cut(scene->surface, shells, found);
    if (!wf_parallel(context, scene->points.count, SLICE, place_points, &grid) ||
        !WF_COLLECT(context, scene->corners.count / 3, wf_slice_size(count, SLICE), cast_rays,
                    &grid, &hits) ||
        !judge_rays(context, &grid, hits, found))
        return false;
    for (uint32_t shell = 0; shell < count; shell++) {
        if (shells[shell] != shell)
            continue;
        evidence own = found[shell];
        /* A ray may come in by a section and leave by a hole, and meet the back first. */
        bool both_ways = own.entries[0] && own.entries[1] && !own.was_open;
        verdict->suspect[shell] = own.repeats || both_ways || is_sheet(scene->surface, own);
        if (!verdict->suspect[shell] && !own.strays &&
            own.entries[0] + own.entries[1] >= FEWEST_RAYS)
            verdict->back[shell] = own.entries[0] ? 1 : -1;
    }
    wf_free_since(context, mark, NULL);
    return true;
}

typedef struct {
    const wf_surface *surface;
    const uint32_t *shells;
} rim_search;

/* Lists the shells whose back may show through a hole, or where their winding changes. */
static bool list_open_shells(wf_context *context, void *shared, wf_slice slice, void *found) {
    const rim_search job = *(rim_search *)shared;
    const uint32_t *radial = job.surface->radial, *corners = job.surface->corners.items;
    wf_indices *open = found;
    for (uint32_t own = 3 * (uint32_t)slice.begin; own < 3 * slice.end; own++) {
        uint32_t other = radial[own];
        if (radial[other] == own && corners[other] != corners[own])
            continue;
        uint32_t shell = job.shells[own / 3];
        if ((open->count == 0 || open->items[open->count - 1] != shell) &&
            !WF_PUSH(context, open, shell))
            return false;
    }
    return true;
}

/* A closed shell that bends just one way at all its edges hides its back for certain. That settles
 * bars and boxes, which are often too slender for the rays. */
static bool find_convex_shells(wf_context *context, const wf_surface *surface,
                               wf_soundness *verdict) {
    enum { BENDS_IN = 1, BENDS_OUT = 2 };
    size_t count = wf_surface_triangle_count(surface);
    uint8_t *bends = WF_NEW_ZEROED(context, uint8_t, count);
    if (!bends)
        return false;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        uint32_t shell = verdict->shells[triangle];
        if (verdict->back[shell] || bends[shell] == (BENDS_IN | BENDS_OUT))
            continue;
        wf_vec3 normal = wf_unit(wf_surface_area(surface, triangle));
        for (uint32_t own = 3 * triangle; own < 3 * triangle + 3; own++) {
            wf_vec3 beyond = wf_surface_corner(surface, wf_opposite_corner(surface->radial[own]));
            double height = wf_dot(normal, wf_sub(beyond, wf_surface_corner(surface, own)));
            if (fabs(height) > surface->tolerance)
                bends[shell] |= height < 0 ? BENDS_IN : BENDS_OUT;
        }
    }
    for (size_t shell = 0; shell < count; shell++)
        if (bends[shell] == BENDS_IN || bends[shell] == BENDS_OUT)
            verdict->back[shell] = bends[shell] == BENDS_IN ? -WF_FACING_EYE : WF_FACING_EYE;
    wf_free(context, bends);
    return true;
}

static bool forget_open_shells(wf_context *context, const wf_surface *surface,
                               wf_soundness *verdict) {
    wf_indices open = {0};
    size_t count = wf_surface_triangle_count(surface);
    if (!WF_COLLECT(context, count, wf_slice_size(count, SLICE), list_open_shells,
                    (&(rim_search){surface, verdict->shells}), &open))
        return false;
    for (size_t i = 0; i < open.count; i++)
        verdict->back[open.items[i]] = 0;
    WF_LIST_FREE(context, &open);
    return true;
}

static bool is_spared_the_rays(const wf_surface *surface) {
    size_t count = wf_surface_triangle_count(surface);
    return count <= MOST_OF_ANY ||
           (whole_count(surface) <= MOST_EVENLY_CUT && is_evenly_cut(surface, count / SAMPLES) &&
            is_evenly_cut(surface, 1));
}

const wf_soundness *wf_judge_shells(wf_context *context, const wf_scene *scene) {
    if (scene->soundness)
        return scene->soundness;
    const wf_surface *surface = scene->surface;
    if (surface->soundness && !scene->reaches_behind_eye)
        return surface->soundness;
    size_t count = wf_surface_triangle_count(surface), shell_count;
    wf_soundness *verdict = WF_NEW(context, wf_soundness, 1);
    if (!verdict)
        return NULL;
    *verdict =
        (wf_soundness){wf_label_shells(context, surface, &shell_count),
                       WF_NEW_ZEROED(context, bool, count), WF_NEW_ZEROED(context, int8_t, count)};
    if (wf_failed(context))
        return NULL;
    /* An eye among the faces may be inside a shell. */
    if (scene->reaches_behind_eye || is_spared_the_rays(surface))
        memset(verdict->suspect, true, count);
    else if (!judge_by_rays(context, scene, verdict))
        return NULL;
    bool judged = scene->reaches_behind_eye ||
                  ((shell_count < MANY_SHELLS || find_convex_shells(context, surface, verdict)) &&
                   forget_open_shells(context, surface, verdict));
    return judged ? verdict : NULL;
}
