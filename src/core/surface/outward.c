/* A flood fill winds each shell alike, and the sign of its volume then tells its outside. A shell
 * with much of a border has no volume to go by, and keeps the winding that most of it has. */
#include "core/surface/outward.h"

typedef struct {
    double volume;
    long agreeing; /* triangles wound like the first, less those that are not */
    size_t borders, size;
} shell;

/* Leaves the shell's triangles in `queue`. */
static shell flood(const wf_surface *surface, uint32_t seed, int8_t *signs, uint32_t *queue) {
    shell found = {.size = 1};
    queue[0] = seed;
    signs[seed] = 1;
    for (size_t next = 0; next < found.size; next++) {
        uint32_t triangle = queue[next];
        int8_t sign = signs[triangle];
        found.volume += sign * wf_cone_volume(surface, triangle, seed);
        found.agreeing += sign;
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            uint32_t twin = surface->radial[edge];
            if (!wf_has_two_faces(surface, edge)) {
                found.borders++;
            } else if (!signs[twin / 3]) {
                signs[twin / 3] = (int8_t)(wf_wound_alike(surface, edge, twin) ? sign : -sign);
                queue[found.size++] = twin / 3;
            }
        }
    }
    return found;
}

int8_t *wf_find_outward(wf_context *context, const wf_surface *surface, uint32_t *labels) {
    enum { TRIANGLES_FOR_A_BORDER = 100 };
    size_t count = wf_surface_triangle_count(surface);
    int8_t *signs = WF_NEW_ZEROED(context, int8_t, count);
    uint32_t *queue = WF_NEW(context, uint32_t, count);
    if (!signs || !queue)
        return nullptr;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (signs[seed])
            continue;
        shell found = flood(surface, seed, signs, queue);
        bool closed = found.borders * TRIANGLES_FOR_A_BORDER < found.size;
        if (closed ? found.volume < 0 : found.agreeing < 0)
            for (size_t i = 0; i < found.size; i++)
                signs[queue[i]] = (int8_t)-signs[queue[i]];
        for (size_t i = 0; labels && i < found.size; i++)
            labels[queue[i]] = seed;
        if (!wf_poll(context, found.size))
            return nullptr;
    }
    wf_free(context, queue);
    return signs;
}
