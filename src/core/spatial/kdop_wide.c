/* Fits a k-DOP around items, with an axis in each vector lane. */
#include "core/spatial/bvh_node.h"

#include "core/base/tolerance.h"

void WF_WIDE_NAME(wf_kdop_enclose)(const wf_bvh *shared_tree, const uint32_t *items, size_t stride,
                                   size_t count, wf_kdop *kdop) {
    const wf_bvh tree = *shared_tree;
    const double rounding = WF_KDOP_MARGIN / tree.scale;
    for (int first = 0; first < WF_KDOP_AXES; first += WF_DOUBLES) {
        wf_doubles x = wf_doubles_at(&kdop->x[first]), y = wf_doubles_at(&kdop->y[first]);
        wf_doubles z = wf_doubles_at(&kdop->z[first]);
        wf_doubles low = wf_doubles_of(INFINITY), high = -low;
        for (size_t i = 0; i < count; i++) {
            for (unsigned corner = 0; corner < 3; corner++) {
                wf_vec3 point = wf_bvh_corner(&tree, items[i * stride], corner);
                wf_doubles height = x * point.x + y * point.y + z * point.z;
                low = wf_doubles_min(low, height);
                high = wf_doubles_max(high, height);
            }
        }
        wf_doubles_put(&kdop->low[first], low - rounding);
        wf_doubles_put(&kdop->high[first], high + rounding);
    }
}
