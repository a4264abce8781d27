#include "core/read/assembly.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 16 };

/* A node with all that it contains. */
typedef struct {
    wf_amount amount;
    double copies; /* of nodes, empty ones included */
    unsigned height;
    enum { UNSEEN, OPEN, COUNTED } state;
} total;

typedef struct {
    wf_context *context;
    const wf_assembly *assembly;
    total *totals;
} census;

static bool count_node(const census *walk, size_t index, unsigned depth);

static bool count_links(const census *walk, const wf_link *links, size_t first, size_t count,
                        unsigned depth, total *sum) {
    for (size_t i = first; i < first + count; i++) {
        if (!count_node(walk, links[i].node, depth + 1))
            return false;
        const total *inner = &walk->totals[links[i].node];
        sum->amount = wf_amount_add(sum->amount, inner->amount, 1);
        sum->copies += inner->copies;
        if (sum->height <= inner->height)
            sum->height = inner->height + 1;
    }
    return true;
}

static bool count_node(const census *walk, size_t index, unsigned depth) {
    const wf_assembly *assembly = walk->assembly;
    const wf_assembly_node *node = &assembly->nodes.items[index];
    total *sum = &walk->totals[index];
    if (sum->state == OPEN)
        return wf_fail(walk->context, WF_ERROR_MESH, "%s %zu contains itself, in a cycle",
                       assembly->noun, node->number);
    if (depth + sum->height > WF_ASSEMBLY_MAX_DEPTH)
        return wf_fail(walk->context, WF_ERROR_MESH, "%s %zu is nested more than %d levels deep",
                       assembly->noun, node->number, WF_ASSEMBLY_MAX_DEPTH);
    if (sum->state == UNSEEN) {
        *sum = (total){node->own, 1, 0, OPEN};
        if (!count_links(walk, assembly->links.items, node->first_link, node->link_count, depth,
                         sum))
            return false;
        sum->state = COUNTED;
    }
    return wf_poll(walk->context, 1);
}

static bool find_roots(const census *walk, wf_links *roots) {
    const wf_assembly *assembly = walk->assembly;
    bool *contained = WF_NEW_ZEROED(walk->context, bool, assembly->nodes.count);
    if (!contained)
        return false;
    for (size_t i = 0; i < assembly->links.count; i++)
        contained[assembly->links.items[i].node] = true;
    /* Every node is counted, or a cycle that no root leads to would pass for an empty file. */
    for (size_t i = 0; i < assembly->nodes.count; i++)
        if (!count_node(walk, i, 1) ||
            (!contained[i] && !WF_PUSH(walk->context, roots,
                                       (wf_link){.node = i, .transform = wf_transform_identity()})))
            return false;
    return true;
}

static size_t saturated(double count) {
    return count < (double)(SIZE_MAX / 2) ? (size_t)count : SIZE_MAX / 2;
}

static bool make_room(wf_context *context, const wf_assembly *assembly, const total *whole,
                      wf_mesh *mesh) {
    size_t vertices = saturated(whole->amount.vertices), edges = saturated(whole->amount.edges);
    size_t triangles = saturated(whole->amount.triangles);
    if (!wf_mesh_check_size(context, vertices, triangles, edges))
        return false;
    size_t most_copies = 3 * context->settings.max_triangles;
    if (saturated(whole->copies) > most_copies + assembly->links.count + assembly->roots.count)
        return wf_fail(context, WF_ERROR_LIMIT,
                       "the file has more than %zu instances (three times max-triangles)",
                       most_copies);
    return WF_RESERVE(context, &mesh->vertices, vertices) &&
           WF_RESERVE(context, &mesh->corners, 3 * triangles) &&
           WF_RESERVE(context, &mesh->edges, 2 * edges);
}

static bool expand_link(const census *walk, const wf_link *link, const wf_link *outer,
                        wf_mesh *mesh) {
    const wf_assembly *assembly = walk->assembly;
    const wf_assembly_node *node = &assembly->nodes.items[link->node];
    if (walk->totals[link->node].amount.vertices == 0)
        return wf_poll(walk->context, 1);
    wf_link placed = {link->node, wf_transform_join(&outer->transform, &link->transform),
                      link->name.size   ? link->name
                      : node->name.size ? node->name
                                        : outer->name};
    size_t first_face = wf_mesh_face_count(mesh);
    if (node->own.vertices > 0 && !assembly->add_node(assembly->reader, &placed, mesh))
        return false;
    for (size_t i = 0; i < node->link_count; i++)
        if (!expand_link(walk, &assembly->links.items[node->first_link + i], &placed, mesh))
            return false;
    wf_text own_name = link->name.size ? link->name : node->name;
    return wf_poll(walk->context, 1) &&
           (!node->link_count || wf_parts_add_subassembly(walk->context, &mesh->parts, own_name,
                                                          first_face, wf_mesh_face_count(mesh)));
}

bool wf_assembly_expand(wf_context *context, wf_assembly *assembly, wf_mesh *mesh) {
    census walk = {context, assembly, WF_NEW_ZEROED(context, total, assembly->nodes.count)};
    wf_links *roots = &assembly->roots;
    total whole = {};
    if (!walk.totals || (!roots->count && !find_roots(&walk, roots)) ||
        !count_links(&walk, roots->items, 0, roots->count, 0, &whole) ||
        !make_room(context, assembly, &whole, mesh))
        return false;
    wf_link top = {.transform = wf_transform_identity()};
    for (size_t i = 0; i < roots->count; i++)
        if (!expand_link(&walk, &roots->items[i], &top, mesh))
            return false;
    wf_free(context, walk.totals);
    WF_LIST_FREE(context, roots);
    WF_LIST_FREE(context, &assembly->links);
    WF_LIST_FREE(context, &assembly->nodes);
    return true;
}

typedef struct {
    const wf_transform *transform;
    wf_vec3 *vertices;
    const char *noun;
    size_t number;
} placing;

static bool place_slice(wf_context *context, void *shared, wf_slice slice) {
    const placing *work = shared;
    wf_transform transform = *work->transform;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 point = work->vertices[i] = wf_transform_point(&transform, work->vertices[i]);
        if (!wf_is_point(point))
            return wf_fail(context, WF_ERROR_MESH,
                           "%s %zu has a vertex whose coordinates are infinite, NaN or too large",
                           work->noun, work->number);
    }
    return true;
}

static void shift(wf_indices *indices, size_t first, uint32_t offset) {
    for (size_t i = first; offset && i < indices->count; i++)
        indices->items[i] += offset;
}

bool wf_assembly_place(wf_context *context, const wf_assembly *assembly, size_t node,
                       const wf_transform *transform, const wf_mesh *before, wf_mesh *mesh) {
    size_t first = before->vertices.count, count = mesh->vertices.count - first;
    shift(&mesh->corners, before->corners.count, (uint32_t)first);
    shift(&mesh->edges, before->edges.count, (uint32_t)first);
    if (wf_transform_mirrors(transform))
        for (size_t i = before->corners.count; i < mesh->corners.count; i += 3) {
            uint32_t second = mesh->corners.items[i + 1];
            mesh->corners.items[i + 1] = mesh->corners.items[i + 2];
            mesh->corners.items[i + 2] = second;
        }
    placing work = {transform, mesh->vertices.items + first, assembly->noun,
                    assembly->nodes.items[node].number};
    return wf_parallel(context, count, SLICE, place_slice, &work) &&
           wf_poll(context, count + (mesh->corners.count - before->corners.count) / 3);
}
