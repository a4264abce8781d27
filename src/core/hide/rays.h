/* Casts a grid of rays through a scene by rasterising its triangles, as for a layered depth image.
 */
#ifndef WF_HIDE_RAYS_H
#define WF_HIDE_RAYS_H

#include "core/view/scene.h"

/* Where a ray meets a triangle. Hits compare by shell, and then from the nearest on. */
typedef uint64_t wf_hit;

static inline uint32_t wf_hit_shell(wf_hit hit) {
    return (uint32_t)(hit >> 33);
}

static inline bool wf_hit_is_clockwise(wf_hit hit) {
    return hit & 1;
}

typedef struct {
    uint32_t *shells; /* as from wf_label_shells, which is done meanwhile */
    size_t shell_count;
    size_t count;
    uint32_t *starts; /* count + 1 places in `hits` */
    wf_hit *hits;     /* each ray's are in order */
} wf_rays;

/* For a scene that does not reach behind the eye. Free the result with wf_free_since. */
bool wf_cast_rays(wf_context *context, const wf_scene *scene, wf_rays *rays);

#endif
