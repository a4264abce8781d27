/* Culls occluders by what they could hide, since outlines touch little of a large mesh. A Hi-Z
 * buffer notes the farthest line in each cell, and only triangles nearer than that go into the BVH.
 */
#include "core/hide/occluders.h"

#include "core/base/parallel.h"
#include "core/hide/survey.h"
#include "core/spatial/hi_z.h"

enum { SLICE = 1 << 13 };

typedef struct {
    const wf_scene *scene;
    wf_sampling sampling;
    wf_hi_z farthest; /* empty if it would not pay */
} occluder_filter;

static bool list_occluders(wf_context *context, void *shared, wf_slice slice, void *found) {
    const occluder_filter job = *(occluder_filter *)shared;
    const wf_scene scene = *job.scene;
    wf_indices *kept = found;
    if (!WF_RESERVE(context, kept, slice.end - slice.begin))
        return false;
    size_t count = 0;
    for (size_t i = slice.begin; i < slice.end; i++) {
        size_t triangle = job.sampling.one_in > 1 ? wf_one_of_group(i, job.sampling.one_in) : i;
        if (scene.covered && scene.covered[triangle])
            continue;
        wf_fetch_corners_ahead(scene.points.items, scene.corners.items, triangle,
                               scene.corners.count / 3);
        wf_triangle own = wf_scene_triangle(&scene, triangle);
        bool wanted = wf_flat_area(own) > job.sampling.least_area;
        kept->items[count] = (uint32_t)triangle;
        count += wanted && (!wf_hi_z_exists(&job.farthest) || wf_hi_z_reaches(&job.farthest, own));
    }
    kept->count = count;
    return true;
}

/* Cells are about as large as triangles, unless marking the lines would then outweigh the gain. */
static bool mark_lines(wf_context *context, wf_pieces pieces, wf_box bounds, double length,
                       occluder_filter *job) {
    double triangles = wf_survey_of(job->scene).count / (double)job->sampling.one_in;
    double extent = wf_max(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
    double cells_per_unit =
        wf_min(wf_min(sqrt(triangles), WF_USUAL_CELLS_ACROSS) / extent, triangles / length);
    if ((double)pieces.count >= triangles / 4)
        return true;
    if (!wf_hi_z_begin(context, &job->farthest, bounds, cells_per_unit, INFINITY))
        return false;
    const wf_grid grid = job->farthest.levels[0];
    for (const wf_piece *piece = pieces.items; piece != WF_END(&pieces); piece++) {
        wf_vec3 start = wf_piece_point(job->scene->points.items, piece, piece->span.from);
        wf_vec3 end = wf_piece_point(job->scene->points.items, piece, piece->span.to);
        wf_grid_lower(&grid, (wf_triangle){&start, &end, &end});
    }
    wf_hi_z_finish(&job->farthest);
    return true;
}

/* Frees the filter's Hi-Z buffer. */
static bool build_filtered(wf_context *context, occluder_filter *job, wf_bvh *tree) {
    wf_indices kept = {};
    size_t count = job->scene->corners.count / 3 / job->sampling.one_in;
    if (!WF_COLLECT(context, count, wf_slice_size(count, SLICE), list_occluders, job, &kept))
        return false;
    wf_hi_z_free(context, &job->farthest);
    bool built = wf_bvh_build(context, tree, kept.items, kept.count);
    WF_LIST_FREE(context, &kept);
    return built;
}

bool wf_occluders_build(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                        wf_sampling sampling, wf_bvh *tree) {
    *tree = (wf_bvh){scene->points.items, scene->corners.items, 3, .region = wf_box_empty()};
    if (!pieces.count)
        return true;
    double length = 0;
    for (const wf_piece *piece = pieces.items; piece != WF_END(&pieces); piece++) {
        wf_vec3 start = wf_piece_point(scene->points.items, piece, piece->span.from),
                end = wf_piece_point(scene->points.items, piece, piece->span.to);
        tree->region = wf_box_with(wf_box_with(tree->region, start), end);
        length += wf_flat_distance(start, end);
    }
    occluder_filter job = {scene, .sampling = sampling};
    return (length <= 0 || mark_lines(context, pieces, tree->region, length, &job)) &&
           build_filtered(context, &job, tree);
}

bool wf_occluders_at_points(wf_context *context, const wf_scene *scene, const wf_vec2 *points,
                            size_t count, wf_bvh *tree) {
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    *tree = (wf_bvh){scene->points.items, scene->corners.items, 3, .region = canvas};
    occluder_filter job = {scene, .sampling = {1, 0}};
    double across = wf_clamp(sqrt((double)scene->corners.count / 3), 1, WF_USUAL_CELLS_ACROSS);
    if (!wf_hi_z_begin(context, &job.farthest, canvas,
                       across / wf_max(canvas.high.x, canvas.high.y), INFINITY))
        return false;
    for (size_t i = 0; i < count; i++) {
        wf_vec3 far = {points[i].x, points[i].y, -WF_ENDLESS};
        wf_grid_lower(job.farthest.levels, (wf_triangle){&far, &far, &far});
    }
    wf_hi_z_finish(&job.farthest);
    return build_filtered(context, &job, tree);
}

wf_sampling wf_occluders_first_sampling(const wf_scene *scene) {
    enum { LAYERS = 8 };
    wf_survey survey = wf_survey_of(scene);
    if (!(survey.area > 0 && survey.spread > 0))
        return (wf_sampling){1, 0};
    return (wf_sampling){(size_t)(survey.area / survey.spread / LAYERS),
                         survey.area / survey.count / 4};
}
