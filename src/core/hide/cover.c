#include "core/hide/cover.h"

#include "core/base/parallel.h"
#include "core/hide/patches.h"
#include "core/hide/sight.h"
#include "core/hide/soundness.h"
#include "core/hide/survey.h"
#include "core/hide/trim.h"

enum {
    SLICE = 1 << 12,
    FEWEST_TRIANGLES = 100,
    FEWEST_CELLS = 200,
    /* Where the test of a box is not decisive, the shape is rasterised this many levels further
     * down. Lines get the finer test, since keeping one costs more. */
    FINER_FOR_TRIANGLES = 2,
    FINER_FOR_LINES = 4,
    /* Culling costs in proportion to the triangles, and gains in proportion to the lines. */
    FULL_EFFORT_TRIANGLES_PER_LINE = 5,
    MOST_TRIANGLES_PER_LINE = 15,
    UNEVEN = 4,
};

/* Where fewer front faces than this lie over each other, they hide too little to pay for a cover.
 */
static const double FEWEST_FRONT_LAYERS = 1.5;

/* The value of a cell that nothing covers. */
static const float OPEN = -1e30F;

/* Moves each cell back by the most that the exact test forgives. The rim is off the canvas, where
 * nothing is seen. Returns how many cells are covered. */
static size_t bias_cells(const wf_scene *scene, const wf_grid *cover) {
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
            float slack =
                margin * magnification * magnification + (float)WF_FLOAT_MARGIN * fabsf(values[i]);
            values[i] = in_rim ? INFINITY : values[i] - slack;
        }
        values[0] = values[cover->cells.right] = values[cover->cells.right + 1] = INFINITY;
    }
    return covered;
}

typedef struct {
    const wf_scene *scene;
    const wf_hi_z *cover;
    const uint32_t *lines;
} cull_job;

static bool mark_covered(wf_context *, void *shared, wf_slice slice) {
    const wf_scene scene = *((cull_job *)shared)->scene;
    const wf_hi_z cover = *((cull_job *)shared)->cover;
    for (size_t i = slice.begin; i < slice.end; i++)
        scene.covered[i] =
            scene.covered[i] ||
            !wf_hi_z_reaches_closely(&cover, wf_scene_triangle(&scene, i), FINER_FOR_TRIANGLES);
    return true;
}

/* Judged from a sample. If few are covered, marking them would cost more than it saves. */
static bool covers_many_triangles(const wf_scene *scene, const wf_hi_z *cover) {
    enum { SAMPLES = FEWEST_TRIANGLES, MANY = 15 };
    size_t one_in = scene->corners.count / 3 / SAMPLES, covered = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t triangle = wf_one_of_group(i, one_in);
        covered += !(scene->covered && scene->covered[triangle]) &&
                   !wf_hi_z_reaches_closely(cover, wf_scene_triangle(scene, triangle),
                                            FINER_FOR_TRIANGLES);
    }
    return covered >= MANY;
}

/* Bars cover nothing unless the cells are narrower, but then they are very many cells long. That
 * pays in a thicket of them, where most crossings are hidden. Returns 0 for anything else. */
static double cells_per_unit_for_bars(const wf_scene *scene, wf_survey survey) {
    const double wanted_width = 2.5, least_width = 0.6; /* of a triangle, in cells */
    const double fewest_layers = scene->covered ? 1.75 : 3.5, cells_per_triangle = 32;
    double side = wf_max(scene->view->width, scene->view->height);
    double width = 2 * survey.area / survey.extent, length = survey.extent / survey.count;
    double across = wf_min(sqrt(cells_per_triangle * survey.count), WF_MAX_CELLS_ACROSS);
    double chosen = wf_min(wanted_width / width, across / side);
    /* Seen from among them, bars that are alike differ widely in size. */
    bool alike = survey.unevenness < UNEVEN || scene->reaches_behind_eye;
    bool pays = survey.area > fewest_layers * survey.spread && alike &&
                chosen * width > least_width && 2 * chosen * length > WF_LONG_IN_CELLS;
    return pays ? chosen : 0;
}

/* Finer cells rule out more, and cost more to fill. The more layers there are, the more that is
 * worth. Returns 0 if the cells would be too few to be of use. */
static double choose_cells_per_unit(const wf_scene *scene, wf_survey survey, double lines) {
    const double cells_per_triangle = 2, most_area_in_cells = 32, least_effort = 0.15;
    const double width = scene->view->width, height = scene->view->height;
    if (!(survey.area > 0 && survey.spread > 0))
        return 0;
    double effort =
        wf_clamp(FULL_EFFORT_TRIANGLES_PER_LINE * lines / survey.count, least_effort, 1);
    double most_extent_in_cells = effort * wf_clamp(2 * survey.area / survey.spread, 2, 8);
    double for_canvas = wf_min(sqrt(effort * cells_per_triangle * survey.count / (width * height)),
                               WF_USUAL_CELLS_ACROSS / wf_max(width, height));
    double for_triangles = wf_min(most_extent_in_cells * survey.count / survey.extent,
                                  sqrt(most_area_in_cells * survey.count / survey.area));
    double chosen = wf_min(for_canvas, for_triangles);
    return chosen * chosen * survey.spread < FEWEST_CELLS ? 0 : chosen;
}

/* Sets the scene's `soundness`, and its `covered` if any shell is known to hide its back faces. */
static bool cull_back_faces(wf_context *context, wf_scene *scene) {
    size_t triangles = scene->corners.count / 3;
    const wf_soundness *verdict = scene->soundness = wf_judge_shells(context, scene);
    bool *covered = WF_NEW(context, bool, triangles), any = false;
    if (!verdict || !covered)
        return false;
    const int8_t *facing = scene->facing, *back = verdict->back;
    const uint32_t *shells = verdict->shells;
    for (size_t i = 0; i < triangles; i++)
        any |= covered[i] = facing[i] * back[shells[i]] > 0;
    if (any)
        scene->covered = covered;
    else
        wf_free(context, covered);
    return true;
}

static bool find_cover(wf_context *context, wf_scene *scene, size_t lines, wf_hi_z *cover) {
    size_t triangles = scene->corners.count / 3;
    if (triangles < FEWEST_TRIANGLES)
        return true;
    if (!scene->reaches_behind_eye && !cull_back_faces(context, scene))
        return false;
    wf_scene walls = *scene; /* a section's caps are too finely cut to cover anything */
    if (!scene->reaches_behind_eye)
        walls.corners.count = 3 * wf_wall_count(scene->surface);
    wf_survey survey = wf_survey_of(&walls);
    if (scene->covered && survey.area < FEWEST_FRONT_LAYERS * survey.spread)
        return true;
    /* With few lines, it pays only if a few large triangles hide many small ones, as a housing does
     * a fine mechanism. Then the large ones alone make the patches. */
    bool few_lines = lines < triangles / MOST_TRIANGLES_PER_LINE;
    double cells_per_unit = wf_max(few_lines ? 0 : cells_per_unit_for_bars(scene, survey),
                                   choose_cells_per_unit(scene, survey, (double)lines));
    if (cells_per_unit == 0 || (few_lines && survey.unevenness < UNEVEN))
        return true;
    double least_area = few_lines ? survey.area / survey.count : 0;
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    if (!wf_hi_z_begin(context, cover, canvas, cells_per_unit, OPEN) ||
        !wf_add_patches(context, scene, least_area, cover->levels))
        return false;
    if (bias_cells(scene, cover->levels) == 0) {
        wf_hi_z_free(context, cover);
        return true;
    }
    wf_hi_z_finish(cover);
    if (!covers_many_triangles(scene, cover))
        return true;
    if (!scene->covered)
        scene->covered = WF_NEW_ZEROED(context, bool, triangles);
    return scene->covered &&
           wf_parallel(context, triangles, SLICE, mark_covered, &(cull_job){scene, .cover = cover});
}

enum { ON_COVERED = 1, ON_UNCOVERED = 2 };

static bool find_sides(wf_context *context, wf_scene *scene) {
    uint8_t *restrict sides = WF_NEW_ZEROED(context, uint8_t, scene->mesh->vertices.count + 1);
    const uint32_t *corners = scene->corners.items;
    const bool *covered = scene->covered;
    for (size_t i = 0, count = sides ? scene->corners.count / 3 : 0; i < count; i++, corners += 3) {
        uint8_t side = covered[i] ? ON_COVERED : ON_UNCOVERED;
        sides[corners[0]] |= side;
        sides[corners[1]] |= side;
        sides[corners[2]] |= side;
    }
    return (scene->sides = sides);
}

/* The sides tell nothing of a listed edge, which may leave its vertex in any direction, nor once
 * triangles have been clipped. */
bool wf_cover_find(wf_context *context, wf_scene *scene, size_t lines, wf_hi_z *cover) {
    return find_cover(context, scene, lines, cover) &&
           (!scene->covered || scene->mesh->edges.count || scene->reaches_behind_eye ||
            find_sides(context, scene));
}

/* A point that is no vertex has none. */
static inline uint8_t sides_of(const wf_scene *scene, uint32_t point) {
    return scene->sides[wf_min_size(point, scene->mesh->vertices.count)];
}

/* Whether a side of one of the mesh's faces is surely an edge of the surface too. A vertex that
 * was welded to another has no triangles. */
static inline bool is_intact(const wf_scene *scene, const uint32_t *ends) {
    const wf_surface *surface = scene->surface;
    return surface->as_given ||
           (surface->mended && sides_of(scene, ends[0]) && sides_of(scene, ends[1]) &&
            !surface->mended[ends[0]] && !surface->mended[ends[1]]);
}

/* An edge is hidden if all the triangles at one end are. Once mending has cut a face's side into
 * several edges, one end no longer speaks for all of it. */
static inline bool is_buried(const wf_scene *scene, const uint32_t *ends) {
    if (!scene->sides)
        return false;
    int buried =
        (sides_of(scene, ends[0]) == ON_COVERED) + (sides_of(scene, ends[1]) == ON_COVERED);
    return buried + is_intact(scene, ends) >= 2;
}

static bool cull_lines(wf_context *context, void *shared, wf_slice slice, void *found) {
    const cull_job job = *(cull_job *)shared;
    const wf_scene scene = *job.scene;
    const wf_vec3 *points = scene.points.items;
    wf_pieces *pieces = found;
    for (size_t i = slice.begin; i < slice.end; i++) {
        const uint32_t *ends = job.lines + 2 * i;
        wf_triangle line = {&points[ends[0]], &points[ends[1]], &points[ends[1]]};
        wf_piece piece = {{ends[0], ends[1]}, {0, 1}, .line = (uint32_t)i};
        if (!WF_RESERVE(context, pieces, slice.end - i))
            return false;
        if (!wf_hi_z_exists(job.cover)) {
            pieces->items[pieces->count] = piece;
            pieces->count += !is_buried(&scene, ends);
        } else if (is_buried(&scene, ends)) {
            continue;
        } else if (!wf_is_long(job.cover, *line.a, *line.b)) {
            pieces->items[pieces->count] = piece;
            pieces->count += wf_hi_z_reaches_closely(job.cover, line, FINER_FOR_LINES);
        } else if (!wf_trim_line(context, job.cover, points, piece, pieces)) {
            return false;
        }
    }
    return true;
}

bool wf_cover_sift_lines(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                         wf_indices lines, wf_pieces *pieces) {
    if (!wf_hi_z_exists(cover) && !scene->covered)
        return wf_pieces_of_lines(context, lines, pieces);
    cull_job job = {scene, cover, lines.items};
    return WF_COLLECT(context, lines.count / 2, SLICE, cull_lines, &job, pieces);
}
