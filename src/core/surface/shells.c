/* Connected components, by a lock-free union-find with path halving. */
#include "core/surface/shells.h"

#include "core/base/parallel.h"

#include <stdatomic.h>

enum { SLICE = 1 << 13 };

/* Threads share the forest without locks. A root always joins a lower one, so the final
 * roots do not depend on timing. */
static inline uint32_t load(const atomic_uint *value) {
    return atomic_load_explicit(value, memory_order_relaxed);
}

static inline void store(atomic_uint *value, uint32_t new_value) {
    atomic_store_explicit(value, new_value, memory_order_relaxed);
}

/* A union-find forest in which every triangle points at a lower one, or at none. */
typedef struct {
    const wf_surface *surface;
    atomic_uint *parents;
} forest;

static inline uint32_t root_of(atomic_uint *parents, uint32_t triangle) {
    for (uint32_t parent; (parent = load(&parents[triangle])) != WF_NONE; triangle = parent) {
        uint32_t grandparent = load(&parents[parent]);
        if (grandparent == WF_NONE)
            return parent;
        store(&parents[triangle], grandparent);
        parent = grandparent;
    }
    return triangle;
}

static inline void unite(atomic_uint *parents, uint32_t a, uint32_t b) {
    while ((a = root_of(parents, a)) != (b = root_of(parents, b))) {
        uint32_t none = WF_NONE;
        if (atomic_compare_exchange_weak(&parents[a > b ? a : b], &none, a > b ? b : a))
            return;
    }
}

static bool unite_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const forest *trees = shared;
    const uint32_t *radial = trees->surface->radial;
    for (uint32_t half_edge = 3 * (uint32_t)slice.begin; half_edge < 3 * slice.end; half_edge++)
        if ((radial[half_edge] < half_edge) & (radial[radial[half_edge]] == half_edge))
            unite(trees->parents, half_edge / 3, radial[half_edge] / 3);
    return true;
}

uint32_t *wf_label_shells(wf_context *context, const wf_surface *surface, size_t *shell_count) {
    size_t count = wf_surface_triangle_count(surface);
    forest trees = {surface, wf_allocate_filled(context, count, sizeof(atomic_uint), 0xFF)};
    if (!trees.parents || !wf_parallel(context, count, SLICE, unite_slice, &trees))
        return NULL;
    uint32_t *labels = (uint32_t *)trees.parents;
    size_t roots = 0;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        roots += labels[triangle] == WF_NONE;
        labels[triangle] = labels[triangle] == WF_NONE ? triangle : labels[labels[triangle]];
    }
    *shell_count = roots;
    return labels;
}
