/* Chooses a k-DOP's axes. Three are normal to the longest item's edges, as seen along z. The fourth
 * is as a rule the items' common normal, so that searches which lie on a flat face skip all of it.
 */
#include "core/spatial/bvh_group.h"

#include "core/base/tolerance.h"

static inline wf_vec3 corner_of(const wf_bvh *tree, const wf_record *own, unsigned corner) {
    return wf_bvh_corner(tree, own->words[WF_ITEM_WORD], corner);
}

static const wf_record *longest_of(wf_bvh_group all) {
    const wf_record *longest = all.records;
    for (size_t i = 0, stride = wf_sample_stride(all); i < all.count; i += stride)
        longest = wf_squared_length(&all.records[i]) > wf_squared_length(longest) ? &all.records[i]
                                                                                  : longest;
    return longest;
}

static bool has_corner(const wf_bvh *tree, const wf_record *own, wf_vec3 point) {
    bool found = false;
    for (unsigned i = 0; i < 3; i++)
        found |= corner_of(tree, own, i).x == point.x && corner_of(tree, own, i).y == point.y;
    return found;
}

/* Finds the two outermost spokes of a fan. Planes along them bound a wedge, which a search along
 * any other spoke leaves at once. Between parallel planes it would stay for long. */
static void follow_fan(const wf_bvh *tree, wf_bvh_group all, wf_vec3 hub, wf_vec3 *one,
                       wf_vec3 *other) {
    for (size_t i = 0; i < all.count; i++) {
        for (unsigned corner = 0; corner < 3; corner++) {
            wf_vec3 spoke = wf_sub(corner_of(tree, &all.records[i], corner), hub);
            if (wf_cross(*one, spoke).z > 0)
                *one = spoke;
            if (wf_cross(*other, spoke).z < 0)
                *other = spoke;
        }
    }
}

static wf_vec3 front_normal(const wf_bvh *tree, const wf_record *own) {
    wf_vec3 a = corner_of(tree, own, 0);
    wf_vec3 normal =
        wf_cross(wf_sub(corner_of(tree, own, 1), a), wf_sub(corner_of(tree, own, 2), a));
    return wf_scale(normal, copysign(1, normal.z));
}

/* Sheets that fan out from one line all touch any slab around them. They lie behind the plane of
 * the foremost, though, and a search along any sheet in front of that leaves it at once. */
static wf_vec3 foremost_normal(const wf_bvh *tree, wf_bvh_group all, wf_vec3 hub) {
    wf_vec3 normal = {0, 0, 0};
    for (size_t i = 0; i < all.count; i++) {
        wf_vec3 a = corner_of(tree, &all.records[i], 0), b = corner_of(tree, &all.records[i], 1),
                c = corner_of(tree, &all.records[i], 2);
        if (wf_dot(normal, wf_sub(wf_add(a, wf_add(b, c)), wf_scale(hub, 3))) >= 0)
            normal = front_normal(tree, &all.records[i]);
    }
    return wf_unit(normal);
}

/* Whether none of a sample is in front of the plane, and a good share lies in it. */
static bool is_lid(const wf_bvh *tree, wf_bvh_group all, wf_vec3 point, wf_vec3 normal) {
    enum { ONE_IN = 12 };
    double rounding = WF_FLOAT_MARGIN / tree->scale;
    size_t stride = wf_sample_stride(all), within = 0;
    for (size_t i = 0; i < all.count; i += stride) {
        double lowest = 0;
        for (unsigned corner = 0; corner < 3; corner++) {
            double height = wf_dot(normal, wf_sub(corner_of(tree, &all.records[i], corner), point));
            if (height > rounding)
                return false;
            lowest = wf_min(lowest, height);
        }
        within += lowest >= -rounding;
    }
    return normal.z > 0 && ONE_IN * within * stride >= all.count;
}

/* Walls that hang from a flat face tilt the common normal, and searches on that face then meet all
 * of the group. So a large one takes the normal of such a lid, if it has one. */
static wf_vec3 normal_across(const wf_bvh *tree, wf_bvh_group all) {
    enum { LARGE = 256 };
    bool may_have_lid = tree->arity == 3 && all.count >= LARGE;
    for (size_t i = 0; may_have_lid && i < all.count; i += wf_sample_stride(all)) {
        wf_vec3 normal = wf_unit(front_normal(tree, &all.records[i]));
        if (is_lid(tree, all, corner_of(tree, &all.records[i], 0), normal))
            return normal;
    }
    return wf_common_normal(tree, all);
}

static bool is_plump(const wf_vec3 edges[3]) {
    const double most_slender = 16;
    return most_slender * wf_length(wf_cross(edges[0], edges[1])) >
           wf_dot(edges[0], edges[0]) + wf_dot(edges[1], edges[1]) + wf_dot(edges[2], edges[2]);
}

void wf_choose_kdop_axes(const wf_bvh *tree, wf_bvh_group all, wf_kdop *kdop) {
    const wf_record *longest = longest_of(all);
    wf_vec3 edges[3];
    for (unsigned i = 0; i < 3; i++)
        edges[i] = wf_sub(corner_of(tree, longest, (i + 1) % 3), corner_of(tree, longest, i));
    int first = 0;
    for (int i = 1; i < 3; i++)
        first = wf_dot(edges[i], edges[i]) > wf_dot(edges[first], edges[first]) ? i : first;
    /* Sheets on one edge have two hubs. Each edge of the longest item then gives way to the
     * outermost spoke on its own side. */
    bool clockwise = wf_cross(edges[0], edges[1]).z < 0, plump = is_plump(edges);
    wf_vec3 across = normal_across(tree, all);
    for (unsigned i = 0; i < 3 && all.count > WF_BRANCHES; i++) {
        wf_vec3 hub = corner_of(tree, longest, i), spokes[2];
        if (!has_corner(tree, &all.records[0], hub) ||
            !has_corner(tree, &all.records[all.count / 2], hub) ||
            !has_corner(tree, &all.records[all.count - 1], hub))
            continue;
        spokes[0] = spokes[1] = wf_sub(corner_of(tree, longest, (i + 1) % 3), hub);
        follow_fan(tree, all, hub, &spokes[0], &spokes[1]);
        edges[i] = spokes[!clockwise];
        edges[(i + 2) % 3] = spokes[clockwise];
        across = plump ? foremost_normal(tree, all, hub) : across;
    }
    for (int k = 0; k < WF_KDOP_AXES; k++) {
        wf_vec3 edge = edges[(first + k + 3 - WF_SLAB_AXIS) % 3];
        wf_vec3 normal = k == 0 ? across : wf_unit((wf_vec3){-edge.y, edge.x, 0});
        kdop->x[k] = normal.x;
        kdop->y[k] = normal.y;
        kdop->z[k] = normal.z;
    }
}
