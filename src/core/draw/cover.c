#include "core/draw/cover.h"

#include "core/base/parallel.h"
#include "core/draw/patches.h"
#include "core/draw/sight.h"
#include "core/draw/survey.h"

enum {
    SLICE = 1 << 12,
    FEWEST_TRIANGLES = 100,
    FEWEST_CELLS = 200,
    /* How closely to follow those that their boxes do not settle. A line costs more to keep. */
    FINER_FOR_TRIANGLES = 2,
    FINER_FOR_LINES = 4,
    /* The cost follows the triangles, and the gain the lines. */
    FULL_EFFORT_TRIANGLES_PER_LINE = 5,
    MOST_TRIANGLES_PER_LINE = 15,
};

/* The value of a cell that nothing covers. */
static const float OPEN = -1e30F;

/* Moves each cell back by the most that the exact test forgives. The rim is off the canvas, where
 * nothing is seen. Returns how many cells are covered. */
static size_t settle_cells(const wf_scene *scene, const wf_grid *cover) {
    const float rounding = 1e-6F;
    wf_tolerances tolerances = wf_tolerances_of(scene);
    float margin = wf_grid_value(WF_MAX_SLOPE * tolerances.on_face);
    float growth = wf_grid_value(tolerances.inverse_d);
    size_t covered = 0;
    for (int row = 0; row <= cover->cells.bottom; row++) {
        float *values = wf_grid_at(cover, 0, row);
        bool in_rim = row == 0 || row == cover->cells.bottom;
        for (int i = 0; i <= cover->cells.right; i++) {
            float magnification = 1 + values[i] * growth;
            covered += values[i] > OPEN;
            float slack = margin * magnification * magnification + rounding * fabsf(values[i]);
            values[i] = in_rim ? INFINITY : values[i] - slack;
        }
        values[0] = values[cover->cells.right] = values[cover->cells.right + 1] = INFINITY;
    }
    return covered;
}

typedef struct {
    const wf_scene *scene;
    const wf_pyramid *cover;
    const uint32_t *lines;
} sifter;

static bool mark_covered(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const wf_scene scene = *((sifter *)shared)->scene;
    const wf_pyramid cover = *((sifter *)shared)->cover;
    for (size_t i = slice.begin; i < slice.end; i++)
        scene.covered[i] = !wf_pyramid_reaches_closely(
            &cover, wf_triangle_at(scene.points.items, &scene.corners.items[3 * i]),
            FINER_FOR_TRIANGLES);
    return true;
}

/* Finer cells rule out more, and cost more to fill. The more layers there are, the more that is
 * worth. Returns 0 if the cells would be too few to be of use. */
static double choose_cells_per_unit(const wf_scene *scene, double lines) {
    const double cells_per_triangle = 2, most_area_in_cells = 32;
    const double width = scene->view->width, height = scene->view->height;
    wf_survey survey = wf_survey_of(scene);
    if (!(survey.area > 0 && survey.spread > 0))
        return 0;
    double effort = wf_min(FULL_EFFORT_TRIANGLES_PER_LINE * lines / survey.count, 1);
    double most_extent_in_cells = effort * wf_clamp(2 * survey.area / survey.spread, 2, 8);
    double for_canvas = wf_min(sqrt(effort * cells_per_triangle * survey.count / (width * height)),
                               WF_MAX_CELLS_ACROSS / wf_max(width, height));
    double for_triangles = wf_min(most_extent_in_cells * survey.count / survey.extent,
                                  sqrt(most_area_in_cells * survey.count / survey.area));
    double chosen = wf_min(for_canvas, for_triangles);
    return chosen * chosen * survey.spread < FEWEST_CELLS ? 0 : chosen;
}

bool wf_cover_find(wf_context *context, wf_scene *scene, size_t lines, wf_pyramid *cover) {
    size_t triangles = scene->corners.count / 3;
    if (scene->reaches_behind_eye || triangles < FEWEST_TRIANGLES ||
        lines < triangles / MOST_TRIANGLES_PER_LINE)
        return true;
    double cells_per_unit = choose_cells_per_unit(scene, (double)lines);
    if (cells_per_unit == 0)
        return true;
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    if (!wf_pyramid_begin(context, cover, canvas, cells_per_unit, OPEN) ||
        !wf_add_patches(context, scene, cover->levels))
        return false;
    if (settle_cells(scene, cover->levels) == 0) {
        wf_pyramid_free(context, cover);
        return true;
    }
    wf_pyramid_finish(cover);
    scene->covered = WF_NEW(context, bool, triangles);
    return scene->covered &&
           wf_parallel(context, triangles, SLICE, mark_covered, &(sifter){scene, cover, NULL});
}

static bool sift_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    const sifter job = *(sifter *)shared;
    const wf_vec3 *points = job.scene->points.items;
    wf_pieces *pieces = found;
    if (!WF_RESERVE(context, pieces, slice.end - slice.begin))
        return false;
    for (const uint32_t *ends = job.lines + 2 * slice.begin; ends < job.lines + 2 * slice.end;
         ends += 2) {
        wf_triangle line = {&points[ends[0]], &points[ends[1]], &points[ends[1]]};
        pieces->items[pieces->count] = (wf_piece){{ends[0], ends[1]}, .span = {0, 1}};
        pieces->count += wf_pyramid_reaches_closely(job.cover, line, FINER_FOR_LINES);
    }
    return true;
}

bool wf_cover_sift_lines(wf_context *context, const wf_scene *scene, const wf_pyramid *cover,
                         wf_indices lines, wf_pieces *pieces) {
    if (!wf_pyramid_exists(cover))
        return wf_pieces_of_lines(context, lines, pieces);
    sifter job = {scene, cover, lines.items};
    return WF_COLLECT(context, lines.count / 2, SLICE, sift_slice, &job, pieces);
}
