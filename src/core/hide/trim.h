/* Trims long lines and triangles to the stretches that a cover, as cover.h makes it, leaves. */
#ifndef WF_HIDE_TRIM_H
#define WF_HIDE_TRIM_H

#include "core/spatial/bvh.h"
#include "core/spatial/hi_z.h"
#include "core/view/scene.h"

enum {
    WF_LONG_IN_CELLS = 48,
    WF_MAX_STRETCHES = 32,
};

/* Whether it is worth trimming. */
static inline bool wf_is_long(const wf_hi_z *cover, wf_vec3 start, wf_vec3 end) {
    return (fabs(end.x - start.x) + fabs(end.y - start.y)) * cover->levels->cells_per_unit >
           WF_LONG_IN_CELLS;
}

/* Both list the stretches that may be visible, in order, and return how many. */

size_t wf_trim_line(const wf_hi_z *cover, wf_vec3 start, wf_vec3 end,
                    wf_span spans[WF_MAX_STRETCHES]);

/* A surface triangle's are measured in space, along its longest half-edge. */
size_t wf_trim_triangle(const wf_scene *scene, const wf_hi_z *cover, uint32_t longest,
                        wf_span spans[WF_MAX_STRETCHES]);

#endif
