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
        const float *bottom = top + (height - (height > 0)) * grid->columns;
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

static bool list_occluders(wf_context *context, void *shared, wf_slice slice, void *found) {
    const line_grid grid = *(line_grid *)shared;
    const wf_vec3 *points = grid.scene->points.items;
    wf_indices *kept = found;
    if (!WF_RESERVE(context, kept, slice.end - slice.begin))
        return false;
    size_t count = 0;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        const uint32_t *corners = &grid.scene->corners.items[3 * triangle];
        wf_box box = {points[corners[0]], points[corners[0]]};
        kept->items[count] = (uint32_t)triangle;
        count +=
            may_hide(&grid, wf_box_with(wf_box_with(box, points[corners[1]]), points[corners[2]]));
    }
    kept->count = count;
    return true;
}

/* Cells are about as large as triangles, unless marking the lines would then outweigh the gain. */
static bool make_grid(wf_context *context, const wf_scene *scene, wf_indices lines,
                      line_grid *grid) {
    const wf_vec3 *points = scene->points.items;
    double length = 0, triangles = (double)scene->corners.count / 3;
    *grid = (line_grid){.scene = scene, .bounds = wf_box_empty()};
    for (size_t i = 0; i < lines.count; i += 2) {
        wf_vec3 start = points[lines.items[i]], end = points[lines.items[i + 1]];
        grid->bounds = wf_box_with(wf_box_with(grid->bounds, start), end);
        length += wf_flat_distance(start, end);
    }
    wf_vec3 size = wf_sub(grid->bounds.high, grid->bounds.low);
    double side = wf_max(size.x, size.y), across = wf_min(sqrt(triangles / 2), MAX_CELLS_ACROSS);
    bool worthwhile = length > 0 && (double)lines.count < triangles;
    grid->cells_per_unit = worthwhile ? wf_min(across / side, triangles / length) : 0;
    grid->columns = 1 + (int)(size.x * grid->cells_per_unit);
    grid->rows = 1 + (int)(size.y * grid->cells_per_unit);
    size_t cells = (size_t)grid->columns * (size_t)grid->rows;
    grid->farthest = WF_NEW(context, float, cells);
    if (!grid->farthest)
        return false;
    for (size_t i = 0; i < cells; i++)
        grid->farthest[i] = worthwhile ? INFINITY : -INFINITY;
    for (size_t i = 0; worthwhile && i < lines.count; i += 2)
        mark_line(grid, points[lines.items[i]], points[lines.items[i + 1]]);
    return true;
}

bool wf_occluders_build(wf_context *context, const wf_scene *scene, const wf_indices *lines,
                        wf_tree *tree) {
    size_t triangles = scene->corners.count / 3;
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    *tree = (wf_tree){scene->points.items, scene->corners.items, 3, .region = canvas};
    if (!lines)
        return wf_tree_build(context, tree, NULL, triangles);
    if (!lines->count)
        return true;
    line_grid grid;
    wf_indices kept = {0};
    if (!make_grid(context, scene, *lines, &grid))
        return false;
    tree->region = grid.bounds;
    if (!WF_COLLECT(context, triangles, SLICE, list_occluders, &grid, &kept))
        return false;
    wf_free(context, grid.farthest);
    bool built = wf_tree_build(context, tree, kept.items, kept.count);
    WF_LIST_FREE(context, &kept);
    return built;
}
