#include "core/mesh/parts.h"

#include "core/base/parallel.h"

#include <stdatomic.h>

enum { SLICE = 1 << 13, MAX_CELLS_ACROSS = 200, CELLS_PER_TRIANGLE = 8 };

/* Threads share these arrays without locks. What they end up saying does not depend on timing. */
static inline uint32_t peek(const atomic_uint *value) {
    return atomic_load_explicit(value, memory_order_relaxed);
}

static inline void poke(atomic_uint *value, uint32_t new_value) {
    atomic_store_explicit(value, new_value, memory_order_relaxed);
}

/* A union-find forest in which every triangle points at a lower one, or at none. */
typedef struct {
    const wf_surface *surface;
    atomic_uint *parents;
} forest;

static inline uint32_t root_of(atomic_uint *parents, uint32_t triangle) {
    for (uint32_t parent; (parent = peek(&parents[triangle])) != WF_NONE; triangle = parent) {
        uint32_t grandparent = peek(&parents[parent]);
        if (grandparent == WF_NONE)
            return parent;
        poke(&parents[triangle], grandparent);
        parent = grandparent;
    }
    return triangle;
}

static inline void unite(atomic_uint *parents, uint32_t a, uint32_t b) {
    while ((a = root_of(parents, a)) != (b = root_of(parents, b))) {
        uint32_t none = WF_NONE;
        if (atomic_compare_exchange_weak(&parents[a > b ? a : b], &none, a > b ? b : a))
            return;
    }
}

static bool unite_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const forest *trees = shared;
    const uint32_t *ring = trees->surface->ring;
    for (uint32_t side = 3 * (uint32_t)slice.begin; side < 3 * slice.end; side++)
        if ((ring[side] < side) & (ring[ring[side]] == side))
            unite(trees->parents, side / 3, ring[side] / 3);
    return true;
}

static uint32_t *label_parts(wf_context *context, const wf_surface *surface, size_t *part_count) {
    size_t count = wf_surface_triangle_count(surface);
    forest trees = {surface, wf_allocate_filled(context, count, sizeof(atomic_uint), 0xFF)};
    if (!trees.parents || !wf_parallel(context, count, SLICE, unite_slice, &trees))
        return NULL;
    uint32_t *labels = (uint32_t *)trees.parents;
    *part_count = 0;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        *part_count += labels[triangle] == WF_NONE;
        labels[triangle] = labels[triangle] == WF_NONE ? triangle : labels[labels[triangle]];
    }
    return labels;
}

/* A coarse grid that notes which part's triangles reach into each cell. */
typedef struct {
    const wf_surface *surface;
    const uint32_t *parts;
    const bool *skipped;
    size_t across;
    wf_vec3 cells_per_unit;
    atomic_uint *cells; /* a part, WF_NONE or SEVERAL */
} part_grid;

static const uint32_t SEVERAL = WF_NONE - 1;

typedef struct {
    size_t low[3], high[3];
} cell_range;

static inline bool is_skipped(const part_grid *grid, size_t triangle) {
    return grid->skipped && grid->skipped[triangle];
}

static inline size_t cell_along(const part_grid *grid, double offset, double cells_per_unit) {
    return (size_t)(int)wf_clamp(offset * cells_per_unit, 0, (double)(int)grid->across - 1);
}

static inline cell_range cells_of(const part_grid *grid, size_t triangle) {
    const wf_surface *surface = grid->surface;
    wf_vec3 first = wf_surface_corner(surface, 3 * triangle), per_unit = grid->cells_per_unit;
    wf_box box = wf_box_with((wf_box){first, first}, wf_surface_corner(surface, 3 * triangle + 1));
    box = wf_box_with(box, wf_surface_corner(surface, 3 * triangle + 2));
    wf_box slack = wf_reach_around(surface->tolerance);
    wf_vec3 low = wf_sub(wf_add(box.low, slack.low), surface->bounds.low);
    wf_vec3 high = wf_sub(wf_add(box.high, slack.high), surface->bounds.low);
    return (cell_range){{cell_along(grid, low.x, per_unit.x), cell_along(grid, low.y, per_unit.y),
                         cell_along(grid, low.z, per_unit.z)},
                        {cell_along(grid, high.x, per_unit.x), cell_along(grid, high.y, per_unit.y),
                         cell_along(grid, high.z, per_unit.z)}};
}

static inline atomic_uint *cell_at(const part_grid *grid, size_t x, size_t y, size_t z) {
    return &grid->cells[(z * grid->across + y) * grid->across + x];
}

/* The finest grid that a sample of the triangles says can be filled in linear time. */
static void choose_cells(part_grid *grid) {
    size_t count = wf_surface_triangle_count(grid->surface), stride = count / 1000 + 1;
    wf_vec3 size = wf_sub(grid->surface->bounds.high, grid->surface->bounds.low);
    for (grid->across = MAX_CELLS_ACROSS; grid->across > 1; grid->across = grid->across * 3 / 4) {
        double across = (double)grid->across, least = grid->surface->tolerance;
        size_t work = grid->across * grid->across * grid->across;
        work /= 4;
        if (work > 4 * count)
            continue;
        grid->cells_per_unit = (wf_vec3){across / (size.x + least), across / (size.y + least),
                                         across / (size.z + least)};
        for (size_t triangle = 0; triangle < count; triangle += stride) {
            cell_range range = cells_of(grid, triangle);
            work += stride * (range.high[0] - range.low[0] + 1) *
                    (range.high[1] - range.low[1] + 1) * (range.high[2] - range.low[2] + 1);
        }
        if (work <= CELLS_PER_TRIANGLE * count)
            return;
    }
}

static inline void enter_cell(atomic_uint *cell, uint32_t part) {
    uint32_t owner = peek(cell);
    if (owner == WF_NONE && atomic_compare_exchange_strong(cell, &owner, part))
        return;
    if (owner != part && owner != SEVERAL)
        poke(cell, SEVERAL);
}

static bool fill_cells(wf_context *context, void *shared, wf_slice slice) {
    const part_grid grid = *(part_grid *)shared;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        if (is_skipped(&grid, triangle))
            continue;
        cell_range range = cells_of(&grid, triangle);
        for (size_t z = range.low[2]; z <= range.high[2]; z++)
            for (size_t y = range.low[1]; y <= range.high[1]; y++)
                for (size_t x = range.low[0]; x <= range.high[0]; x++)
                    enter_cell(cell_at(&grid, x, y, z), grid.parts[triangle]);
        if (!wf_poll(context, (range.high[2] - range.low[2]) * (range.high[1] - range.low[1])))
            return false;
    }
    return true;
}

static bool meets_another_part(const part_grid *grid, size_t triangle) {
    cell_range range = cells_of(grid, triangle);
    for (size_t z = range.low[2]; z <= range.high[2]; z++)
        for (size_t y = range.low[1]; y <= range.high[1]; y++)
            for (size_t x = range.low[0]; x <= range.high[0]; x++)
                if (peek(cell_at(grid, x, y, z)) == SEVERAL)
                    return true;
    return false;
}

static bool list_meeting(wf_context *context, void *shared, wf_slice slice, void *meeting) {
    const part_grid grid = *(part_grid *)shared;
    for (uint32_t triangle = (uint32_t)slice.begin; triangle < slice.end; triangle++)
        if (!is_skipped(&grid, triangle) && meets_another_part(&grid, triangle) &&
            !WF_PUSH(context, (wf_indices *)meeting, triangle))
            return false;
    return true;
}

bool wf_parts_find(wf_context *context, const wf_surface *surface, const bool *skipped,
                   wf_parts *parts) {
    size_t count = wf_surface_triangle_count(surface), part_count = 0;
    *parts = (wf_parts){.of_triangle = label_parts(context, surface, &part_count)};
    if (!parts->of_triangle || part_count < 2)
        return parts->of_triangle != NULL;
    part_grid grid = {.surface = surface, .parts = parts->of_triangle, .skipped = skipped};
    choose_cells(&grid);
    size_t cells = grid.across * grid.across * grid.across;
    grid.cells = wf_allocate_filled(context, cells, sizeof *grid.cells, 0xFF);
    return grid.cells && wf_parallel(context, count, SLICE, fill_cells, &grid) &&
           WF_COLLECT(context, count, SLICE, list_meeting, &grid, &parts->meeting);
}
