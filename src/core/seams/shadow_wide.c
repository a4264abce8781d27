/* With a wall of the shadow in each vector lane. */
#include "core/seams/fragment.h"

/* A fragment this many slacks from a face may touch it. */
enum { TOUCHING_SLACKS = 3 };

unsigned WF_WIDE_NAME(wf_shadow_on)(const wf_shadow *shadow, const wf_fragment *fragment) {
    const unsigned all = (1U << WF_SHADOW_WALLS) - 1;
    unsigned reaches = 0, enters = 0, within = 0, returns = 0; /* a bit for each wall */
    for (size_t k = 0; k < WF_SHADOW_WALLS; k += WF_DOUBLES) {
        wf_doubles x = wf_doubles_at(&shadow->x[k]), y = wf_doubles_at(&shadow->y[k]),
                   z = wf_doubles_at(&shadow->z[k]), least = wf_doubles_of(INFINITY), most = -least;
        for (const wf_vec3 *p = fragment->corners; p < fragment->corners + fragment->count; p++) {
            wf_doubles depth = x * p->x + y * p->y + z * p->z;
            least = wf_doubles_min(least, depth);
            most = wf_doubles_max(most, depth);
        }
        wf_doubles offset = wf_doubles_at(&shadow->offset[k]),
                   slack = wf_doubles_at(&shadow->slack[k]);
        reaches |= wf_mask_bits(most + offset >= -TOUCHING_SLACKS * slack) << k;
        enters |= wf_mask_bits(most + offset > slack) << k;
        within |= wf_mask_bits(least + offset >= -slack) << k;
        returns |= wf_mask_bits(least + offset <= TOUCHING_SLACKS * slack) << k;
    }
    return (reaches == all && returns >> WF_FACE_WALL ? WF_SHADOW_TOUCHES : 0U) |
           (enters == all ? WF_SHADOW_CUTS : 0U) |
           ((enters & within) == all ? WF_SHADOW_COVERS : 0U);
}
