/* Trims long lines and triangles to the stretches that a cover, as cover.h makes it, leaves. */
#ifndef WF_HIDE_TRIM_H
#define WF_HIDE_TRIM_H

#include "core/hide/piece.h"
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

/* Adds the pieces of a whole line that may be visible, in order. */
bool wf_trim_line(wf_context *context, const wf_hi_z *cover, const wf_vec3 *points, wf_piece line,
                  wf_pieces *pieces);

/* Lists the stretches of a surface triangle that may be, in order, and returns how many. They are
 * measured in space, along its longest half-edge. */
size_t wf_trim_triangle(const wf_scene *scene, const wf_hi_z *cover, uint32_t longest,
                        wf_span spans[WF_MAX_STRETCHES]);

#endif
