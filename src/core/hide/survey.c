#include "core/hide/survey.h"

#include "core/base/wide.h"

enum { SAMPLES = 512 };

/* A corner's x and y, brought onto the canvas. */
static inline wf_doubles on_canvas(const wf_vec3 *point, wf_doubles size) {
    return wf_doubles_clamp(wf_doubles_at(&point->x), wf_doubles_of(0), size);
}

wf_survey wf_survey_of(const wf_scene *scene) {
    size_t triangles = scene->corners.count / 3, one_in = triangles / SAMPLES + 1;
    const wf_doubles size = {scene->view->width, scene->view->height};
    wf_doubles all_low = size, all_high = {}, extents = {};
    double count = 0, areas = 0, squares = 0;
    for (size_t group = 0; group < triangles / one_in; group++) {
        size_t triangle = wf_one_of_group(group, one_in);
        if (scene->covered && scene->covered[triangle])
            continue;
        wf_triangle own = wf_scene_triangle(scene, triangle);
        wf_doubles a = on_canvas(own.a, size), b = on_canvas(own.b, size),
                   c = on_canvas(own.c, size);
        wf_doubles low = wf_doubles_min(a, wf_doubles_min(b, c)),
                   high = wf_doubles_max(a, wf_doubles_max(b, c));
        wf_doubles ab = b - a, ac = c - a;
        double area = fabs(ab[0] * ac[1] - ab[1] * ac[0]) / 2;
        all_low = wf_doubles_min(low, all_low);
        all_high = wf_doubles_max(high, all_high);
        extents += high - low;
        count++;
        areas += area;
        squares += area * area;
    }
    wf_doubles spread = wf_doubles_max(all_high - all_low, wf_doubles_of(0));
    double weight = (double)one_in;
    return (wf_survey){weight * count, weight * areas, weight * (extents[0] + extents[1]),
                       spread[0] * spread[1], squares > 0 ? squares / areas * count / areas : 1};
}
