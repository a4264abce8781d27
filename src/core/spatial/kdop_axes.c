/* Three slabs follow the items' sides, as seen along z. The fourth follows their common plane, so
 * that a flat face is passed over whole by searches that lie on it. */
#include "core/spatial/bvh_group.h"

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

/* The outermost sides of a fan. Between these two slabs lies a wedge, which a search along any
 * other side of the fan leaves at once. It would stay long within slabs that were parallel. */
static void follow_fan(const wf_bvh *tree, wf_bvh_group all, wf_vec3 hub, wf_vec3 *one,
                       wf_vec3 *other) {
    for (size_t i = 0; i < all.count; i++) {
        for (unsigned corner = 0; corner < 3; corner++) {
            wf_vec3 side = wf_sub(corner_of(tree, &all.records[i], corner), hub);
            if (wf_cross(*one, side).z > 0)
                *one = side;
            if (wf_cross(*other, side).z < 0)
                *other = side;
        }
    }
}

void wf_choose_kdop_axes(const wf_bvh *tree, wf_bvh_group all, wf_kdop *slabs) {
    const wf_record *longest = longest_of(all);
    wf_vec3 sides[3];
    for (unsigned i = 0; i < 3; i++)
        sides[i] = wf_sub(corner_of(tree, longest, (i + 1) % 3), corner_of(tree, longest, i));
    for (unsigned i = 0; i < 3 && all.count > WF_BRANCHES; i++) {
        wf_vec3 hub = corner_of(tree, longest, i);
        if (has_corner(tree, &all.records[0], hub) &&
            has_corner(tree, &all.records[all.count / 2], hub) &&
            has_corner(tree, &all.records[all.count - 1], hub)) {
            sides[(i + 2) % 3] = sides[i];
            follow_fan(tree, all, hub, &sides[i], &sides[(i + 2) % 3]);
            break;
        }
    }
    for (int k = 0; k < WF_KDOP_AXES; k++) {
        wf_vec3 normal = k == 0 ? wf_common_normal(tree, all)
                                : wf_unit((wf_vec3){-sides[k - 1].y, sides[k - 1].x, 0});
        slabs->x[k] = normal.x;
        slabs->y[k] = normal.y;
        slabs->z[k] = normal.z;
    }
}
