/* Separating planes, with a line in each vector lane: a line is ruled out if both its ends are
 * outside one of the triangle's edges, or neither is behind its plane. */
#include "core/hide/shortlist.h"

#include "core/base/tolerance.h"

/* A point is outside if its dot product with (x, y, z) is below `limit`. */
typedef struct {
    float x, y, z, limit;
} wall;

static inline wall wall_along(wf_vec3 from, wf_vec3 to, double turn, double error) {
    double x = from.y - to.y, y = to.x - from.x, scale = turn / (fabs(x) + fabs(y));
    x *= scale;
    y *= scale;
    return (wall){(float)x, (float)y, 0, (float)(x * from.x + y * from.y - error)};
}

/* A face that is nearly edge-on hides what is much closer to its plane: see WF_MAX_SLOPE. */
static inline wall wall_behind(const wf_line_columns *lines, wf_vec3 point, wf_vec3 normal,
                               double turn) {
    normal = wf_scale(normal, -turn / wf_length(normal));
    double gap = lines->least_gap * wf_min(-WF_MAX_SLOPE * normal.z, 1);
    return (wall){(float)normal.x, (float)normal.y, (float)normal.z,
                  (float)(wf_dot(normal, point) + gap - lines->error)};
}

typedef struct {
    wf_float_mask edges[3], plane;
} outside;

/* An end that is a corner of the triangle counts as outside the two edges that meet there. */
static inline outside judge_ends(const wf_line_columns *lines, int end, size_t first,
                                 const wall walls[4], const uint32_t *corners) {
    wf_floats x = wf_floats_at(lines->x[end] + first), y = wf_floats_at(lines->y[end] + first),
              z = wf_floats_at(lines->z[end] + first);
    wf_float_mask points, is_corner[3];
    memcpy(&points, lines->points[end] + first, sizeof points);
    for (int i = 0; i < 3; i++)
        is_corner[i] = points == (int32_t)corners[i];
    outside own = {.plane = x * walls[3].x + y * walls[3].y + z * walls[3].z < walls[3].limit};
    for (int i = 0; i < 3; i++)
        own.edges[i] = (x * walls[i].x + y * walls[i].y < walls[i].limit) | is_corner[i] |
                       is_corner[(i + 1) % 3];
    return own;
}

size_t WF_WIDE_NAME(wf_shortlist)(const wf_line_columns *restrict lines, const wf_range *ranges,
                                  size_t count, const wf_vec3 *points,
                                  const uint32_t *restrict corners, uint32_t *restrict found) {
    wf_vec3 a = points[corners[0]], b = points[corners[1]], c = points[corners[2]];
    wf_vec3 normal = wf_cross(wf_sub(b, a), wf_sub(c, a));
    if (normal.z == 0)
        return 0;
    double turn = copysign(1, normal.z);
    const wall walls[] = {wall_along(a, b, turn, lines->error), wall_along(b, c, turn, lines->error),
                          wall_along(c, a, turn, lines->error),
                          wall_behind(lines, a, normal, turn)};
    size_t listed = 0;
    for (const wf_range *range = ranges; range < ranges + count; range++) {
        for (size_t first = range->begin; first < range->end; first += WF_FLOATS) {
            outside one = judge_ends(lines, 0, first, walls, corners),
                    other = judge_ends(lines, 1, first, walls, corners);
            wf_float_mask out = (one.plane & other.plane) | (one.edges[0] & other.edges[0]) |
                                (one.edges[1] & other.edges[1]) | (one.edges[2] & other.edges[2]);
            unsigned lanes = (1U << wf_min_size(range->end - first, WF_FLOATS)) - 1;
            for (lanes &= ~wf_float_mask_bits(out); lanes; lanes &= lanes - 1)
                found[listed++] = lines->pieces[first + (size_t)__builtin_ctz(lanes)];
        }
    }
    return listed;
}
