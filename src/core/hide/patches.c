#include "core/hide/patches.h"

#include "core/base/parallel.h"

#include <float.h>
#include <stdatomic.h>

enum {
    MIN_SLICE = 1 << 12,
    MAX_SLICES = 16,
    /* Both are far more than a well-chosen grid needs. */
    CELLS_PER_TRIANGLE = 128,
    ROWS_PER_TRIANGLE = 4,
};

/* A triangle's state. Masking with TAKEN turns WAITING into TAKEN, and leaves the others alone. */
enum { LEFT_OUT = 0, TAKEN = 1, WAITING = 3 };

/* Patches do not reach across slices, so a thread has its own to itself. */
typedef struct {
    const wf_scene *scene;
    const wf_grid *cover;
    double least_area;
    wf_slice slice;
    uint8_t *states; /* of the slice's triangles, then one LEFT_OUT for all outside it */
    wf_indices triangles, outline; /* of the patch in hand; the outline is a list of half-edges */
    wf_grid farthest;              /* a window on the cover */
    int *crossings;                /* for each of its cells, how the winding number changes */
    size_t window_room;            /* in cells */
    /* For each row, the columns from the first crossing to the last. Only those are filled and
     * read, since a slanting bar has very few of its window's cells. */
    WF_LIST(wf_cells) rows;
    size_t cells_left; /* bounds the work where the survey missed a few huge triangles */
} patcher;

/* A flood fill across the edges that have just two faces, wound alike. Branches would be
 * mispredicted here, so every half-edge is written to both lists and only the counts depend on it.
 */
static void grow_patch(patcher *work, uint32_t seed) {
    const wf_surface surface = *work->scene->surface;
    uint32_t *triangles = work->triangles.items, *outline = work->outline.items;
    uint32_t first = (uint32_t)work->slice.begin, size = (uint32_t)work->slice.end - first;
    uint8_t *states = work->states;
    size_t count = 1, half_edges = 0;
    triangles[0] = seed;
    states[seed - first] = TAKEN;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t half_edge = 3 * triangles[i], end = half_edge + 3; half_edge < end;
             half_edge++) {
            uint32_t neighbour = surface.radial[half_edge] / 3;
            bool joined = wf_is_paired(&surface, half_edge) & (neighbour - first < size);
            uint32_t place = size ^ ((size ^ (neighbour - first)) & -(uint32_t)joined);
            uint8_t state = states[place];
            outline[half_edges] = half_edge;
            half_edges += state == LEFT_OUT;
            triangles[count] = neighbour;
            count += state == WAITING;
            states[place] = state & TAKEN;
        }
    }
    work->triangles.count = count;
    work->outline.count = half_edges;
}

static inline wf_vec3 corner_of(const wf_scene *scene, size_t corner) {
    return scene->points.items[scene->corners.items[corner]];
}

/* Sets the window's cells. False if the patch is too ragged or thin to cover many, or too costly.
 */
static bool frame_patch(patcher *work) {
    wf_box box = wf_box_empty();
    double twice_area = 0, length = 0;
    for (size_t i = 0; i < work->outline.count; i++) {
        uint32_t half_edge = work->outline.items[i];
        box = wf_box_with(box, corner_of(work->scene, half_edge));
        wf_vec3 from = wf_grid_place(work->cover, corner_of(work->scene, half_edge));
        wf_vec3 to =
            wf_grid_place(work->cover, corner_of(work->scene, wf_next_half_edge(half_edge)));
        twice_area += wf_cross(from, to).z;
        length += fabs(to.x - from.x) + fabs(to.y - from.y);
    }
    const wf_triangle diagonal = {&box.low, &box.high, &box.high};
    if (!wf_within_guard_band(wf_grid_box_of(work->cover, diagonal)) ||
        fabs(twice_area) <= 2 * length)
        return false;
    wf_grid_set_cells(&work->farthest, wf_grid_cells_under(work->cover, diagonal));
    size_t cells = (size_t)(fabs(twice_area) / 2 + length);
    if (cells > work->cells_left)
        return false;
    work->cells_left -= cells;
    return true;
}

/* Adds an edge of the outline to the winding numbers at the middle of each row that it crosses. */
static void add_crossings(patcher *work, wf_vec3 from, wf_vec3 to) {
    const wf_grid *window = &work->farthest;
    const wf_cells all = window->cells;
    from = wf_grid_place(window, from);
    to = wf_grid_place(window, to);
    int first = wf_cell_within(wf_min(from.y, to.y) + 0.5, all.top, all.bottom + 1);
    int end = wf_cell_within(wf_max(from.y, to.y) + 0.5, all.top, all.bottom + 1);
    double slope = (to.x - from.x) / (to.y - from.y);
    for (int row = first; row < end; row++) {
        int column = wf_cell_within(from.x + slope * (row + 0.5 - from.y), all.left, all.right);
        work->crossings[wf_grid_at(window, column, row) - window->values] += from.y < to.y ? 1 : -1;
        wf_cells *own = &work->rows.items[row - all.top];
        own->left = column < own->left ? column : own->left;
        own->right = column > own->right ? column : own->right;
    }
}

static void raise_to(float *shared_value, float value) {
    _Atomic float *cell = (_Atomic float *)shared_value;
    float old = atomic_load_explicit(cell, memory_order_relaxed);
    while (old < value && !atomic_compare_exchange_weak(cell, &old, value))
        continue;
}

/* Leaves the crossings at 0 again. */
static void merge_window(const patcher *work) {
    const wf_grid window = work->farthest;
    for (int row = window.cells.top; row <= window.cells.bottom; row++) {
        wf_cells own = work->rows.items[row - window.cells.top];
        const float *values = wf_grid_at(&window, own.left, row);
        int *crossings = &work->crossings[values - window.values];
        float *cover = wf_grid_at(work->cover, own.left, row);
        for (int i = 0, winding = 0; i <= own.right - own.left; i++) {
            winding += crossings[i];
            crossings[i] = 0;
            if (winding != 0)
                raise_to(&cover[i], values[i]);
        }
    }
}

static bool make_window(wf_context *context, patcher *work) {
    const wf_cells all = work->farthest.cells;
    size_t size = wf_grid_size(&work->farthest), rows = (size_t)(all.bottom - all.top) + 1;
    if (size > work->window_room) {
        wf_free(context, work->farthest.values);
        wf_free(context, work->crossings);
        work->window_room = wf_min_size(size + size / 2, wf_grid_size(work->cover));
        work->farthest.values = WF_NEW_ZEROED(context, float, work->window_room);
        work->crossings = WF_NEW_ZEROED(context, int, work->window_room);
    }
    if (wf_failed(context) || !WF_RESERVE(context, &work->rows, rows))
        return false;
    for (size_t row = 0; row < rows; row++)
        work->rows.items[row] = (wf_cells){.left = all.right, .right = all.left - 1};
    return true;
}

static bool add_patch(wf_context *context, patcher *work) {
    const wf_scene *scene = work->scene;
    if (!make_window(context, work))
        return false;
    const wf_grid window = work->farthest;
    const wf_indices outline = work->outline;
    for (size_t i = 0; i < outline.count; i++)
        add_crossings(work, corner_of(scene, outline.items[i]),
                      corner_of(scene, wf_next_half_edge(outline.items[i])));
    for (int row = window.cells.top; row <= window.cells.bottom; row++) {
        wf_cells own = work->rows.items[row - window.cells.top];
        for (int column = own.left; column <= own.right; column++)
            *wf_grid_at(&window, column, row) = INFINITY;
    }
    /* The cells that the outline touches are only partly covered, so they hide nothing. */
    for (size_t i = 0; i < outline.count; i++) {
        wf_vec3 from = corner_of(scene, outline.items[i]),
                to = corner_of(scene, wf_next_half_edge(outline.items[i]));
        from.z = to.z = -(double)FLT_MAX;
        wf_grid_lower(&window, (wf_triangle){&from, &to, &to});
    }
    for (size_t i = 0; i < work->triangles.count; i++)
        wf_grid_lower(&window, wf_scene_triangle(scene, work->triangles.items[i]));
    merge_window(work);
    return wf_poll(context,
                   work->triangles.count + (size_t)(window.cells.bottom - window.cells.top));
}

static void choose_members(const patcher *work) {
    const wf_scene scene = *work->scene;
    const double least_area = work->least_area;
    uint8_t *state = work->states;
    for (size_t i = work->slice.begin, end = work->slice.end; i < end; i++) {
        bool member = scene.facing[i] == WF_FACING_EYE;
        if (least_area > 0)
            member &= wf_flat_area(wf_scene_triangle(&scene, i)) >= least_area;
        if (scene.reaches_behind_eye)
            member &= !wf_is_clipped(wf_scene_triangle(&scene, i));
        *state++ = member ? WAITING : LEFT_OUT;
    }
    *state = LEFT_OUT;
}

static bool add_patches(wf_context *context, void *shared, wf_slice slice) {
    size_t count = slice.end - slice.begin;
    patcher work = *(patcher *)shared;
    work.slice = slice;
    work.states = WF_NEW(context, uint8_t, count + 1);
    if (!work.states || !WF_RESERVE(context, &work.triangles, count + 1) ||
        !WF_RESERVE(context, &work.outline, 3 * count))
        return false;
    choose_members(&work);
    for (uint32_t seed = (uint32_t)slice.begin; seed < slice.end; seed++) {
        if (work.states[seed - slice.begin] != WAITING)
            continue;
        grow_patch(&work, seed);
        if (frame_patch(&work) && !add_patch(context, &work))
            return false;
    }
    wf_free(context, work.states);
    WF_LIST_FREE(context, &work.triangles);
    WF_LIST_FREE(context, &work.outline);
    WF_LIST_FREE(context, &work.rows);
    wf_free(context, work.farthest.values);
    wf_free(context, work.crossings);
    return true;
}

bool wf_add_patches(wf_context *context, const wf_scene *scene, double least_area,
                    const wf_grid *cover) {
    wf_scene whole = *scene; /* patches follow the surface's edges, so they need its numbers */
    whole.corners = scene->surface->corners;
    size_t triangles = whole.corners.count / 3;
    size_t slice = wf_max_size(MIN_SLICE, triangles / MAX_SLICES + 1);
    patcher work = {&whole, cover, least_area, .farthest = *cover,
                    .cells_left =
                        (CELLS_PER_TRIANGLE + ROWS_PER_TRIANGLE * (size_t)cover->stride) * slice};
    work.farthest.values = nullptr;
    return wf_parallel(context, triangles, slice, add_patches, &work);
}
