/* Outlines touch little of a large mesh. A grid notes the farthest line near each cell, and only
 * triangles that are nearer than that go into the tree. */
#include "core/draw/occluders.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 13, MAX_CELLS_ACROSS = 1024, MAX_LOOKUPS = 64 };

/* An entry covers its own cell and the next in x and y, so a small triangle needs one look-up. */
typedef struct {
    const wf_scene *scene;
    wf_box bounds; /* of the lines */
    double cells_per_unit;
    int columns, rows;
    float *farthest;
    wf_sampling sampling;
} line_grid;

typedef struct {
    int left, top, right, bottom;
} cell_range;

static inline int cell_along(const line_grid *grid, double offset, int count) {
    return (int)wf_clamp(offset * grid->cells_per_unit, 0, count - 1);
}

static inline cell_range cells_of(const line_grid *grid, wf_box box) {
    wf_vec3 low = wf_sub(box.low, grid->bounds.low), high = wf_sub(box.high, grid->bounds.low);
    return (cell_range){cell_along(grid, low.x, grid->columns), cell_along(grid, low.y, grid->rows),
                        cell_along(grid, high.x, grid->columns),
                        cell_along(grid, high.y, grid->rows)};
}

/* Rounding keeps the order of two values, or makes them equal. */
static inline float nearness(const line_grid *grid, double z) {
    return (float)wf_clamp((z - grid->bounds.low.z) * grid->cells_per_unit, -1e30, 1e30);
}

static void mark_line(const line_grid *grid, wf_vec3 start, wf_vec3 end) {
    int steps = 1 + (int)(wf_flat_distance(start, end) * grid->cells_per_unit);
    wf_vec3 from = start;
    for (int step = 1; step <= steps; step++) {
        wf_vec3 to = step == steps ? end : wf_lerp(start, end, (double)step / steps);
        wf_box box = wf_box_with((wf_box){from, from}, to);
        cell_range cells = cells_of(grid, box);
        float z = nearness(grid, box.low.z);
        for (int row = cells.top - (cells.top > 0); row <= cells.bottom; row++) {
            float *entries = &grid->farthest[(size_t)row * (size_t)grid->columns];
            for (int column = cells.left - (cells.left > 0); column <= cells.right; column++)
                entries[column] = z < entries[column] ? z : entries[column];
        }
        from = to;
    }
}

static inline bool may_hide(const line_grid *grid, wf_box box) {
    bool beside = (box.high.x < grid->bounds.low.x) | (box.low.x > grid->bounds.high.x) |
                  (box.high.y < grid->bounds.low.y) | (box.low.y > grid->bounds.high.y);
    cell_range cells = cells_of(grid, box);
    int width = cells.right - cells.left, height = cells.bottom - cells.top;
    float z = nearness(grid, box.high.z);
    if ((width | height) < 4) { /* the same four look-ups, with no loop to mispredict */
        const float *top = &grid->farthest[cells.top * grid->columns + cells.left];
        const float *bottom = top + (ptrdiff_t)(height - (height > 0)) * grid->columns;
        int right = width - (width > 0);
        bool found = (top[0] <= z) | (top[right] <= z) | (bottom[0] <= z) | (bottom[right] <= z);
        return found && !beside;
    }
    bool found = (width + 2) * (height + 2) > 4 * MAX_LOOKUPS;
    for (int row = cells.top; !found && row <= cells.bottom; row += 2)
        for (int column = cells.left; column <= cells.right; column += 2)
            found |= grid->farthest[row * grid->columns + column] <= z;
    return found && !beside;
}

/* A scattered choice: parts repeat, and a fixed step would take the same face of each. */
static inline size_t one_of_group(size_t group, size_t size) {
    uint64_t random = (group + 1) * 0x9E3779B97F4A7C15U;
    return group * size +
           (size_t)(((random ^ random >> 29) * 0xD6E8FEB86659FD93U >> 32) * size >> 32);
}

static inline double flat_area(wf_vec3 a, wf_vec3 b, wf_vec3 c) {
    return fabs(wf_cross(wf_sub(b, a), wf_sub(c, a)).z) / 2;
}

static bool list_occluders(wf_context *context, void *shared, wf_slice slice, void *found) {
    const line_grid grid = *(line_grid *)shared;
    const wf_vec3 *points = grid.scene->points.items;
    wf_indices *kept = found;
    if (!WF_RESERVE(context, kept, slice.end - slice.begin))
        return false;
    size_t count = 0;
    for (size_t i = slice.begin; i < slice.end; i++) {
        size_t triangle = one_of_group(i, grid.sampling.one_in);
        const uint32_t *corners = &grid.scene->corners.items[3 * triangle];
        wf_vec3 a = points[corners[0]], b = points[corners[1]], c = points[corners[2]];
        kept->items[count] = (uint32_t)triangle;
        bool large = flat_area(a, b, c) > grid.sampling.least_area;
        count += large & may_hide(&grid, wf_box_with(wf_box_with((wf_box){a, a}, b), c));
    }
    kept->count = count;
    return true;
}

static wf_vec3 point_of(const wf_scene *scene, const wf_piece *piece, double place) {
    const wf_vec3 *points = scene->points.items;
    return place == 1 ? points[piece->ends[1]]
                      : wf_lerp(points[piece->ends[0]], points[piece->ends[1]], place);
}

/* Cells are about as large as triangles, unless marking the lines would then outweigh the gain. */
static bool make_grid(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                      wf_sampling sampling, line_grid *grid) {
    double length = 0, triangles = (double)scene->corners.count / 3 / (double)sampling.one_in;
    *grid = (line_grid){.scene = scene, .bounds = wf_box_empty(), .sampling = sampling};
    for (const wf_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        wf_vec3 start = point_of(scene, piece, piece->span.from),
                end = point_of(scene, piece, piece->span.to);
        grid->bounds = wf_box_with(wf_box_with(grid->bounds, start), end);
        length += wf_flat_distance(start, end);
    }
    wf_vec3 size = wf_sub(grid->bounds.high, grid->bounds.low);
    double side = wf_max(size.x, size.y), across = wf_min(sqrt(triangles), MAX_CELLS_ACROSS);
    bool worthwhile = length > 0 && (double)pieces.count < triangles / 3;
    grid->cells_per_unit = worthwhile ? wf_min(across / side, triangles / length) : 0;
    grid->columns = 1 + (int)(size.x * grid->cells_per_unit);
    grid->rows = 1 + (int)(size.y * grid->cells_per_unit);
    size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    grid->farthest = WF_NEW(context, float, cells);
    if (!grid->farthest)
        return false;
    for (size_t i = 0; i < cells; i++)
        grid->farthest[i] = worthwhile ? INFINITY : -INFINITY;
    for (const wf_piece *piece = pieces.items; worthwhile && piece < pieces.items + pieces.count;
         piece++)
        mark_line(grid, point_of(scene, piece, piece->span.from),
                  point_of(scene, piece, piece->span.to));
    return true;
}

bool wf_occluders_build(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                        wf_sampling sampling, wf_tree *tree) {
    *tree = (wf_tree){scene->points.items, scene->corners.items, .arity = 3};
    if (!pieces.count)
        return true;
    line_grid grid;
    wf_indices kept = {0};
    if (!make_grid(context, scene, pieces, sampling, &grid) ||
        !WF_COLLECT(context, scene->corners.count / 3 / sampling.one_in, SLICE, list_occluders,
                    &grid, &kept))
        return false;
    wf_free(context, grid.farthest);
    tree->region = grid.bounds;
    bool built = wf_tree_build(context, tree, kept.items, kept.count);
    WF_LIST_FREE(context, &kept);
    return built;
}

wf_sampling wf_occluders_first_sampling(const wf_scene *scene) {
    enum { SAMPLES = 512, LAYERS = 8 };
    size_t triangles = scene->corners.count / 3, one_in = triangles / SAMPLES + 1;
    wf_box covered = wf_box_empty();
    double area = 0;
    for (size_t group = 0; group < triangles / one_in; group++) {
        wf_vec3 p[3];
        for (size_t i = 0; i < 3; i++) {
            wf_vec3 own =
                scene->points.items[scene->corners.items[3 * one_of_group(group, one_in) + i]];
            p[i] = (wf_vec3){wf_clamp(own.x, 0, scene->view->width),
                             wf_clamp(own.y, 0, scene->view->height), 0};
            covered = wf_box_with(covered, p[i]);
        }
        area += flat_area(p[0], p[1], p[2]);
    }
    wf_vec3 size = wf_sub(covered.high, covered.low);
    if (!(area > 0 && size.x * size.y > 0))
        return (wf_sampling){1, 0};
    area *= (double)one_in;
    return (wf_sampling){(size_t)(area / (size.x * size.y) / LAYERS), area / (double)triangles / 4};
}
