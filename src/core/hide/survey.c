#include "core/hide/survey.h"

enum { SAMPLES = 512 };

wf_survey wf_survey_of(const wf_scene *scene) {
    size_t triangles = scene->corners.count / 3, one_in = triangles / SAMPLES + 1;
    wf_survey survey = {0};
    double squares = 0;
    wf_box all = wf_box_empty();
    for (size_t group = 0; group < triangles / one_in; group++) {
        size_t triangle = wf_one_of_group(group, one_in);
        if (scene->covered && scene->covered[triangle])
            continue;
        wf_vec3 p[3];
        wf_box box = wf_box_empty();
        for (size_t i = 0; i < 3; i++) {
            wf_vec3 own = scene->points.items[scene->corners.items[3 * triangle + i]];
            p[i] = (wf_vec3){wf_clamp(own.x, 0, scene->view->width),
                             wf_clamp(own.y, 0, scene->view->height), 0};
            box = wf_box_with(box, p[i]);
        }
        all = wf_box_join(all, box);
        survey.count += (double)one_in;
        double area = wf_flat_area((wf_triangle){&p[0], &p[1], &p[2]});
        survey.area += (double)one_in * area;
        squares += (double)one_in * area * area;
        survey.extent += (double)one_in * (box.high.x - box.low.x + box.high.y - box.low.y);
        survey.spread = (all.high.x - all.low.x) * (all.high.y - all.low.y);
    }
    survey.unevenness = squares > 0 ? squares / survey.area * survey.count / survey.area : 1;
    return survey;
}
