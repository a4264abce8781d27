/* Connected components, by a breadth-first flood fill. */
#include "core/surface/shells.h"
#include "core/base/vector.h"

/* Returns the shell's size. Whether a neighbour is new is a coin toss, so there is no branch on it:
 * each is written to the queue, and only the count depends on it. */
static size_t flood(const uint32_t *restrict radial, uint32_t seed, uint32_t *restrict labels,
                    uint32_t *restrict queue) {
    size_t count = 1;
    queue[0] = labels[seed] = seed;
    for (size_t next = 0; next < count; next++) {
        __builtin_prefetch(&radial[3 * (size_t)queue[wf_min_size(next + 16, count - 1)]]);
        for (uint32_t i = 0, own = 3 * queue[next]; i < 3; i++, own++) {
            uint32_t other = radial[own];
            if (radial[other] != own)
                continue;
            queue[count] = other / 3;
            count += labels[other / 3] == WF_NONE;
            labels[other / 3] = seed;
        }
    }
    return count;
}

uint32_t *wf_label_shells(wf_context *context, const wf_surface *surface, size_t *shell_count) {
    size_t count = wf_surface_triangle_count(surface);
    uint32_t *labels = wf_allocate_filled(context, count, sizeof *labels, 0xFF);
    uint32_t *queue = WF_NEW(context, uint32_t, count + 1);
    if (wf_failed(context))
        return nullptr;
    *shell_count = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (labels[seed] != WF_NONE)
            continue;
        ++*shell_count;
        if (!wf_poll(context, flood(surface->radial, seed, labels, queue)))
            return nullptr;
    }
    wf_free(context, queue);
    return labels;
}
