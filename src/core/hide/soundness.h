/* Tells the sound shells from those that may pass through themselves. A sound one has no seams of
 * its own, and if it is closed, it hides its own back faces. */
#ifndef WF_HIDE_SOUNDNESS_H
#define WF_HIDE_SOUNDNESS_H

#include "core/view/scene.h"

/* A shell may be suspected wrongly. One is taken for sound wrongly only if all that it overlaps of
 * itself falls between the rays of a grid. */
typedef struct wf_soundness {
    const uint32_t *shells; /* each triangle's, as wf_label_shells numbers them */
    size_t shell_count;
    bool *suspect; /* for each shell */
    int8_t *back;  /* for each, the facing of the triangles that it hides; 0 if unknown */
} wf_soundness;

/* The scene's or its surface's own, if there is one. Null on failure. */
const wf_soundness *wf_judge_shells(wf_context *context, const wf_scene *scene);

#endif
