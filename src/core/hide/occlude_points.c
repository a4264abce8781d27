/* Whether each of some points is visible: a point query with the same exact test as for lines. */
#include "core/hide/occlude.h"

#include "core/base/flat.h"
#include "core/base/parallel.h"
#include "core/hide/occluders.h"

enum { SLICE = 256 };

typedef struct {
    wf_tolerances tolerances;
    wf_bvh triangles;
    double stride; /* a point is tested as the start of a level line this long */
    uint8_t *visible;
    const wf_vec3 *points;
} point_occlusion;

static bool occlude_slice(wf_context *context, void *shared, wf_slice slice) {
    const point_occlusion *job = shared;
    for (size_t first = slice.begin; first < slice.end; first += WF_PACKET) {
        size_t count = wf_min_size(WF_PACKET, slice.end - first);
        wf_sight sights[WF_PACKET];
        wf_point_test tests[WF_PACKET];
        wf_packet packet = {.count = 0};
        for (size_t i = 0; i < count; i++) {
            wf_vec3 point = job->points[first + i];
            tests[i].hidden = wf_behind_eye(point);
            if (tests[i].hidden)
                continue;
            double stride = job->stride + fabs(point.x) + fabs(point.y);
            wf_vec3 end = {point.x + 0.83 * stride, point.y + 0.56 * stride, point.z};
            sights[i] = wf_sight_along(point, end, &job->tolerances);
            tests[i] = wf_point_test_at(&sights[i], &job->triangles, end, 0);
            wf_packet_add(&packet, &tests[i].search);
        }
        if (!wf_bvh_find(context, &job->triangles, &packet))
            return false;
        for (size_t i = 0; i < count; i++)
            job->visible[first + i] = !tests[i].hidden;
    }
    return true;
}

/* A few points, such as marks, need only the triangles over them. That filter ends at the canvas.
 */
static bool build_tree(wf_context *context, const wf_scene *scene, const wf_vec3 *points,
                       size_t count, wf_bvh *tree) {
    enum { FEW = 256 };
    wf_vec2 places[FEW];
    size_t few = 0, triangles = count ? scene->corners.count / 3 : 0;
    for (; few < wf_min_size(count, FEW) && wf_on_canvas(scene->view, points[few]); few++)
        places[few] = wf_xy(points[few]);
    if (few == count && triangles > FEW)
        return wf_occluders_at_points(context, scene, places, count, tree);
    wf_box canvas = {{0, 0, 0}, {scene->view->width, scene->view->height, 0}};
    *tree = (wf_bvh){scene->points.items, scene->corners.items, 3, .region = canvas};
    return wf_bvh_build(context, tree, nullptr, triangles);
}

uint8_t *wf_occlude_points(wf_context *context, const wf_scene *scene, const wf_vec3 *points,
                           size_t count) {
    size_t mark = wf_memory_mark(context);
    point_occlusion job = {wf_tolerances_of(scene), .stride = scene->view->width,
                           .visible = WF_NEW(context, uint8_t, count), .points = points};
    if (!job.visible || !build_tree(context, scene, points, count, &job.triangles) ||
        !wf_parallel(context, count, SLICE, occlude_slice, &job))
        return nullptr;
    wf_free_since(context, mark, job.visible);
    return job.visible;
}
