#include "core/spatial/kd_tree.h"

#include "core/base/vector.h"

enum { LEAF_SIZE = WF_POINTS_IN_LEAF };

static const wf_kd_box EMPTY = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static wf_kd_box join(wf_kd_box a, wf_kd_box b) {
    return (wf_kd_box){{wf_min(a.low.x, b.low.x), wf_min(a.low.y, b.low.y)},
                       {wf_max(a.high.x, b.high.x), wf_max(a.high.y, b.high.y)}};
}

static double coordinate(const wf_kd_slot *slot, bool along_x) {
    return along_x ? slot->at.x : slot->at.y;
}

/* Quickselect: moves the `split` lowest slots to the front. */
static void partition(wf_kd_slot *slots, size_t count, size_t split, bool along_x) {
    uint64_t random = count;
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1;
    while (low < high) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        ptrdiff_t chosen = low + (ptrdiff_t)((random >> 32) * (uint64_t)(high - low + 1) >> 32);
        double pivot = coordinate(&slots[chosen], along_x);
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (coordinate(&slots[i], along_x) < pivot)
                i++;
            while (coordinate(&slots[j], along_x) > pivot)
                j--;
            if (i <= j) {
                wf_kd_slot moved = slots[i];
                slots[i++] = slots[j];
                slots[j--] = moved;
            }
        }
        if (j < (ptrdiff_t)split)
            low = i;
        if (i > (ptrdiff_t)split)
            high = j;
    }
}

/* Orders the slots of a node that has room for `room`. */
static bool arrange(wf_context *context, wf_kd_slot *slots, size_t count, size_t room) {
    if (count <= LEAF_SIZE)
        return true;
    size_t half = room / 2;
    if (count <= half)
        return arrange(context, slots, count, half);
    wf_kd_box box = EMPTY;
    for (size_t i = 0; i < count; i++)
        box = join(box, (wf_kd_box){slots[i].at, slots[i].at});
    partition(slots, count, half, box.high.x - box.low.x > box.high.y - box.low.y);
    return wf_poll(context, count / 4) && arrange(context, slots, half, half) &&
           arrange(context, slots + half, count - half, half);
}

bool wf_kd_tree_build(wf_context *context, wf_kd_tree *tree, const wf_vec2 *points, size_t count) {
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < count)
        leaves *= 2;
    *tree = (wf_kd_tree){.count = count, .first_leaf = leaves};
    tree->boxes = WF_NEW(context, wf_kd_box, 2 * leaves);
    tree->slots = WF_NEW(context, wf_kd_slot, count);
    tree->slot_of = WF_NEW(context, uint32_t, count);
    if (!tree->boxes || !tree->slots || !tree->slot_of)
        return false;
    for (size_t node = 1; node < 2 * leaves; node++)
        tree->boxes[node] = EMPTY;
    for (uint32_t i = 0; i < count; i++)
        tree->slots[i] = (wf_kd_slot){points[i], i, false};
    if (!arrange(context, tree->slots, count, leaves * LEAF_SIZE))
        return false;
    for (uint32_t i = 0; i < count; i++)
        tree->slot_of[tree->slots[i].point] = i;
    return true;
}

void wf_kd_tree_free(wf_context *context, wf_kd_tree *tree) {
    wf_free(context, tree->slot_of);
    wf_free(context, tree->slots);
    wf_free(context, tree->boxes);
}

static bool same_box(wf_kd_box a, wf_kd_box b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

void wf_kd_tree_set(wf_kd_tree *tree, uint32_t point, bool present) {
    size_t slot = tree->slot_of[point], leaf = slot / LEAF_SIZE;
    if (tree->slots[slot].present == present)
        return;
    tree->slots[slot].present = present;
    wf_kd_box box = EMPTY;
    for (size_t i = leaf * LEAF_SIZE; i < wf_min_size((leaf + 1) * LEAF_SIZE, tree->count); i++)
        if (tree->slots[i].present)
            box = join(box, (wf_kd_box){tree->slots[i].at, tree->slots[i].at});
    for (size_t node = tree->first_leaf + leaf; !same_box(tree->boxes[node], box); node /= 2) {
        tree->boxes[node] = box;
        if (node == 1)
            break;
        box = join(box, tree->boxes[node ^ 1]);
    }
}

static bool overlap(const wf_kd_box *a, const wf_kd_box *b) {
    return a->low.x <= b->high.x && a->high.x >= b->low.x && a->low.y <= b->high.y &&
           a->high.y >= b->low.y;
}

/* Without this test a long, slanting sliver would visit every node in its bounding box. */
static bool outside_an_edge(const wf_kd_box *box, const wf_kd_search *search) {
    wf_vec2 from = search->corners[2];
    for (size_t i = 0; i < 3; from = search->corners[i++]) {
        double dx = search->corners[i].x - from.x, dy = search->corners[i].y - from.y;
        double x = dy > 0 ? box->low.x : box->high.x, y = dx > 0 ? box->high.y : box->low.y;
        if (dx * (y - from.y) - dy * (x - from.x) < -search->margin * (fabs(dx) + fabs(dy)))
            return true;
    }
    return false;
}

static bool is_only(const wf_kd_box *box, wf_vec2 point) {
    return same_box(*box, (wf_kd_box){point, point});
}

static bool find_in_leaf(const wf_kd_tree *tree, size_t leaf, const wf_kd_box *reach,
                         const wf_kd_search *search) {
    for (size_t i = leaf * LEAF_SIZE; i < wf_min_size((leaf + 1) * LEAF_SIZE, tree->count); i++) {
        const wf_kd_slot *slot = &tree->slots[i];
        if (slot->present && overlap(&(wf_kd_box){slot->at, slot->at}, reach) &&
            search->accepts(search->user, slot->point))
            return true;
    }
    return false;
}

bool wf_kd_tree_find(const wf_kd_tree *tree, wf_kd_search *search) {
    wf_kd_box reach = EMPTY;
    for (size_t i = 0; i < 3; i++) {
        wf_vec2 at = search->corners[i];
        reach = join(reach, (wf_kd_box){{at.x - search->margin, at.y - search->margin},
                                        {at.x + search->margin, at.y + search->margin}});
    }
    for (size_t node = 1;;) {
        const wf_kd_box *box = &tree->boxes[node];
        search->work++;
        if (overlap(box, &reach) && !outside_an_edge(box, search) &&
            !is_only(box, search->corners[0]) && !is_only(box, search->corners[2])) {
            if (node < tree->first_leaf) {
                node *= 2;
                continue;
            }
            if (find_in_leaf(tree, node - tree->first_leaf, &reach, search))
                return true;
        }
        /* On to the next sibling of this node or of its nearest ancestor that has one. */
        node++;
        node >>= __builtin_ctzll(node);
        if (node == 1)
            return false;
    }
}
