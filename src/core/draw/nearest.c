/* A k-d tree, split by count so that it stays shallow however the sites cluster. Each node keeps
 * the box of the sites left under it, so a search never enters a region that has been emptied. */
#include "core/draw/nearest.h"

#include <math.h>

enum { LEAF_SIZE = 8, ROOT = 1 };

typedef struct {
    float low[2], high[2];
} box;

/* Node n has children 2n and 2n + 1, and the leaves are the nodes from `leaf_count` on. */
struct wf_nearest {
    wf_site *sites; /* a removed one has the id WF_NONE */
    size_t site_count, leaf_count;
    box *boxes;
    uint32_t *leaf_of; /* by id */
};

typedef struct {
    float at[2];
    float reach; /* squared: what a site must be nearer than to be worth a look */
    uint32_t id;
} search;

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

static box join(box a, box b) {
    return (box){{least(a.low[0], b.low[0]), least(a.low[1], b.low[1])},
                 {most(a.high[0], b.high[0]), most(a.high[1], b.high[1])}};
}

static box site_box(wf_site site) {
    return (box){{site.at[0], site.at[1]}, {site.at[0], site.at[1]}};
}

static wf_site *leaf_start(const wf_nearest *tree, size_t leaf) {
    return tree->sites + (uint64_t)leaf * tree->site_count / tree->leaf_count;
}

static box box_of(const wf_site *site, const wf_site *end) {
    box all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (; site < end; site++)
        if (site->id != WF_NONE)
            all = join(all, site_box(*site));
    return all;
}

/* Hoare's selection, which also halves a run of equal values. Pivots are scattered, so that no
 * regular order of sites is a bad one. */
static void select_nth(wf_site *sites, ptrdiff_t count, ptrdiff_t nth, int axis) {
    uint64_t scatter = (uint64_t)count;
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        scatter = scatter * 6364136223846793005U + 1442695040888963407U;
        float pivot = sites[low + (ptrdiff_t)(scatter >> 33) % (high - low + 1)].at[axis];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (sites[i].at[axis] < pivot)
                i++;
            while (sites[j].at[axis] > pivot)
                j--;
            if (i <= j) {
                wf_site swapped = sites[i];
                sites[i++] = sites[j];
                sites[j--] = swapped;
            }
        }
        if (j < nth)
            low = i;
        if (nth < i)
            high = j;
    }
}

static bool build_node(wf_context *context, wf_nearest *tree, size_t node, size_t leaves) {
    size_t first_leaf = node * leaves - tree->leaf_count;
    wf_site *begin = leaf_start(tree, first_leaf), *end = leaf_start(tree, first_leaf + leaves);
    box all = tree->boxes[node] = box_of(begin, end);
    if (leaves == 1) {
        for (const wf_site *site = begin; site < end; site++)
            tree->leaf_of[site->id] = (uint32_t)first_leaf;
        return true;
    }
    select_nth(begin, end - begin, leaf_start(tree, first_leaf + leaves / 2) - begin,
               all.high[1] - all.low[1] > all.high[0] - all.low[0]);
    return wf_poll(context, (size_t)(end - begin)) &&
           build_node(context, tree, 2 * node, leaves / 2) &&
           build_node(context, tree, 2 * node + 1, leaves / 2);
}

wf_nearest *wf_nearest_build(wf_context *context, wf_sites sites, size_t id_limit) {
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < sites.count)
        leaves *= 2;
    wf_nearest *tree = WF_NEW(context, wf_nearest, 1);
    if (!tree)
        return NULL;
    *tree = (wf_nearest){sites.items, sites.count, leaves, WF_NEW(context, box, 2 * leaves),
                         WF_NEW(context, uint32_t, id_limit)};
    return tree->boxes && tree->leaf_of && build_node(context, tree, ROOT, leaves) ? tree : NULL;
}

/* Infinite for an empty box. */
static float squared_distance(const search *from, box to) {
    float x = most(most(to.low[0] - from->at[0], from->at[0] - to.high[0]), 0);
    float y = most(most(to.low[1] - from->at[1], from->at[1] - to.high[1]), 0);
    return x * x + y * y;
}

static void search_node(const wf_nearest *tree, size_t node, search *best) {
    /* An exact search from the middle of a ring of sites would have to visit them all. */
    const float worthwhile = 0.99F * 0.99F;
    if (node >= tree->leaf_count) {
        const wf_site *end = leaf_start(tree, node - tree->leaf_count + 1);
        for (const wf_site *site = leaf_start(tree, node - tree->leaf_count); site < end; site++) {
            float distance = squared_distance(best, site_box(*site));
            if (site->id != WF_NONE && distance < best->reach) {
                best->reach = distance * worthwhile;
                best->id = site->id;
            }
        }
        return;
    }
    float distances[2] = {squared_distance(best, tree->boxes[2 * node]),
                          squared_distance(best, tree->boxes[2 * node + 1])};
    size_t nearer = distances[1] < distances[0];
    if (distances[nearer] < best->reach)
        search_node(tree, 2 * node + nearer, best);
    if (distances[1 - nearer] < best->reach)
        search_node(tree, 2 * node + 1 - nearer, best);
}

uint32_t wf_nearest_find(const wf_nearest *tree, wf_vec3 point) {
    search best = {{(float)point.x, (float)point.y}, INFINITY, WF_NONE};
    search_node(tree, ROOT, &best);
    return best.id;
}

void wf_nearest_remove(wf_nearest *tree, uint32_t id) {
    size_t leaf = tree->leaf_of[id], node = tree->leaf_count + leaf;
    wf_site *begin = leaf_start(tree, leaf), *site = begin;
    while (site->id != id)
        site++;
    site->id = WF_NONE;
    tree->boxes[node] = box_of(begin, leaf_start(tree, leaf + 1));
    for (node /= 2; node >= ROOT; node /= 2)
        tree->boxes[node] = join(tree->boxes[2 * node], tree->boxes[2 * node + 1]);
}
