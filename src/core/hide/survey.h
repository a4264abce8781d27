/* What a scene's triangles are like on the canvas, judged from a sample of them. */
#ifndef WF_HIDE_SURVEY_H
#define WF_HIDE_SURVEY_H

#include "core/view/scene.h"

/* Estimates for the triangles that are not covered. */
typedef struct {
    double count, area, extent; /* sums; a triangle's extent is its box's width plus its height */
    double spread;              /* the area of the box around them */
    double unevenness; /* the mean squared area over the squared mean: 1 if all are alike */
} wf_survey;

wf_survey wf_survey_of(const wf_scene *scene);

/* Stratified sampling: picks one of the `group`th run of `size` items. The pick is jittered, since
 * shapes repeat in a mesh, and a fixed stride would take the same face of each. */
static inline size_t wf_one_of_group(size_t group, size_t size) {
    uint64_t random = (group + 1) * 0x9E3779B97F4A7C15U;
    return group * size +
           (size_t)(((random ^ random >> 29) * 0xD6E8FEB86659FD93U >> 32) * size >> 32);
}

#endif
