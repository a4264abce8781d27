/* Nearest-neighbour search by branch and bound, nearer child first. */
#include "core/spatial/kd_nearest.h"

#include "core/base/vector.h"

typedef struct {
    wf_vec2 from;
    double reach; /* squared: what a point must be nearer than to be worth a look */
    uint32_t point;
    size_t work;
} search;

/* Infinite for an empty box. */
static double squared_distance(wf_vec2 from, wf_kd_box to) {
    double x = wf_max(wf_max(to.low.x - from.x, from.x - to.high.x), 0);
    double y = wf_max(wf_max(to.low.y - from.y, from.y - to.high.y), 0);
    return x * x + y * y;
}

static void search_leaf(const wf_kd_tree *tree, size_t leaf, search *best) {
    /* An exact search from the middle of a circle of points would have to visit them all. */
    const double worthwhile = 0.99 * 0.99;
    size_t end = wf_min_size((leaf + 1) * WF_POINTS_IN_LEAF, tree->count);
    for (size_t i = leaf * WF_POINTS_IN_LEAF; i < end; i++) {
        const wf_kd_slot *slot = &tree->slots[i];
        double distance = squared_distance(best->from, (wf_kd_box){slot->at, slot->at});
        if (slot->present && distance < best->reach) {
            best->reach = distance * worthwhile;
            best->point = slot->point;
        }
    }
}

static void search_node(const wf_kd_tree *tree, size_t node, search *best) {
    best->work++;
    if (node >= tree->first_leaf) {
        search_leaf(tree, node - tree->first_leaf, best);
        return;
    }
    double distances[2] = {squared_distance(best->from, tree->boxes[2 * node]),
                           squared_distance(best->from, tree->boxes[2 * node + 1])};
    size_t nearer = distances[1] < distances[0];
    if (distances[nearer] < best->reach)
        search_node(tree, 2 * node + nearer, best);
    if (distances[1 - nearer] < best->reach)
        search_node(tree, 2 * node + 1 - nearer, best);
}

uint32_t wf_kd_nearest(const wf_kd_tree *tree, wf_vec2 from, size_t *work) {
    search best = {from, INFINITY, WF_NONE, 0};
    search_node(tree, 1, &best);
    *work += best.work;
    return best.point;
}
