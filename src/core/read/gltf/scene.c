#include "core/read/gltf/scene.h"

#include "core/read/gltf/draco.h"
#include "core/read/gltf/mesh.h"

enum { TRANSLATION, ROTATION, SCALE, TRS_COUNT };

/* Each node is the assembly's node of the same index. */
typedef struct {
    wf_transform local;
    size_t parent; /* SIZE_MAX for none */
    bool drawn;    /* whether the scene reaches it */
    wf_gltf_mesh *mesh;
    wf_gltf_pose pose;
    size_t copies;
    const wf_accessor *instances[TRS_COUNT]; /* of EXT_mesh_gpu_instancing; any may be null */
} node;

typedef struct {
    wf_gltf *gltf;
    wf_context *context;
    node *nodes;
    wf_assembly assembly;
    wf_indices holders, meshes; /* the nodes whose meshes are drawn, and the mesh of each */
} scene;

typedef struct {
    double values[TRS_COUNT][4];
} trs;

static const trs UNMOVED = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
static const struct {
    const char *member, *attribute;
    size_t width;
} TRS_NAMES[TRS_COUNT] = {
    {"translation", "TRANSLATION", 3}, {"rotation", "ROTATION", 4}, {"scale", "SCALE", 3}};

static wf_transform transform_of(const trs *given) {
    const double *t = given->values[TRANSLATION], *q = given->values[ROTATION];
    const double *s = given->values[SCALE];
    /* Files round their quaternions, so these are normalised. */
    double x = q[0], y = q[1], z = q[2], w = q[3], norm = x * x + y * y + z * z + w * w;
    double k = norm > 0 ? 2 / norm : 0;
    wf_vec3 x_axis = {1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)};
    wf_vec3 y_axis = {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)};
    wf_vec3 z_axis = {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)};
    return (wf_transform){
        wf_scale(x_axis, s[0]), wf_scale(y_axis, s[1]), wf_scale(z_axis, s[2]), {t[0], t[1], t[2]}};
}

static bool read_transform(const wf_gltf_item *item, wf_transform *transform) {
    trs given = UNMOVED;
    double matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (size_t i = 0; i < TRS_COUNT; i++)
        if (!wf_gltf_numbers(item, TRS_NAMES[i].member, TRS_NAMES[i].width, given.values[i]))
            return false;
    if (!wf_gltf_numbers(item, "matrix", 16, matrix))
        return false;
    *transform = wf_gltf_member(item->json, "matrix") ? wf_transform_of_columns(matrix, 4)
                                                      : transform_of(&given);
    return true;
}

/* Links the nodes that the item lists under `key`. */
static bool link_nodes(scene *self, const wf_gltf_item *item, const char *key, wf_links *links) {
    const cJSON *index;
    if (!wf_gltf_array(item, item->json, key, &index))
        return false;
    for (; index; index = index->next) {
        const wf_gltf_item *child = wf_gltf_follow(self->gltf, item, index, WF_GLTF_NODES);
        if (!child || !WF_PUSH(self->context, links,
                               (wf_link){child->index, self->nodes[child->index].local, {}}))
            return false;
    }
    return true;
}

static bool read_tree(scene *self) {
    const wf_gltf_item *items = self->gltf->lists[WF_GLTF_NODES].items;
    size_t count = self->gltf->lists[WF_GLTF_NODES].count;
    wf_links *links = &self->assembly.links;
    for (size_t i = 0; i < count; i++)
        if (!read_transform(&items[i], &self->nodes[i].local) || !wf_poll(self->context, 4))
            return false;
    for (size_t i = 0; i < count; i++) {
        wf_assembly_node *branch = &self->assembly.nodes.items[i];
        branch->first_link = links->count;
        if (!link_nodes(self, &items[i], "children", links))
            return false;
        branch->link_count = links->count - branch->first_link;
        for (size_t k = branch->first_link; k < links->count; k++)
            self->nodes[links->items[k].node].parent = i;
    }
    return true;
}

/* A cycle cuts the climb short; the assembly refuses it if it is drawn. */
static bool find_world_transform(scene *self, size_t index, wf_transform *world) {
    size_t depth = 0;
    for (; index != SIZE_MAX && depth < WF_ASSEMBLY_MAX_DEPTH; depth++) {
        *world = wf_transform_join(&self->nodes[index].local, world);
        index = self->nodes[index].parent;
    }
    return wf_poll(self->context, depth);
}

static const wf_gltf_joints *read_skin(scene *self, wf_gltf_item *item) {
    if (item->parsed)
        return item->parsed;
    wf_gltf_joints *joints = WF_NEW_ZEROED(self->context, wf_gltf_joints, 1);
    const wf_accessor *inverses;
    const cJSON *index;
    if (!joints || !wf_gltf_array(item, item->json, "joints", &index) ||
        !wf_gltf_optional_accessor(self->gltf, item, item->json, "inverseBindMatrices", 16,
                                   &inverses))
        return nullptr;
    for (; index; index = index->next) {
        wf_transform joint = wf_transform_identity();
        if (inverses && joints->count < inverses->dense.count) {
            double matrix[16];
            wf_accessor_read(inverses, joints->count, matrix);
            joint = wf_transform_of_columns(matrix, 4);
        }
        const wf_gltf_item *bone = wf_gltf_follow(self->gltf, item, index, WF_GLTF_NODES);
        if (!bone || !find_world_transform(self, bone->index, &joint) ||
            !WF_PUSH(self->context, joints, joint))
            return nullptr;
    }
    return item->parsed = joints;
}

static bool read_pose(scene *self, const wf_gltf_item *item, node *holder) {
    if (!wf_gltf_array(item, item->json, "weights", &holder->pose.weights))
        return false;
    if (!holder->pose.weights)
        holder->pose.weights = holder->mesh->weights;
    const cJSON *index = wf_gltf_member(item->json, "skin");
    if (!index || !holder->mesh->has_joints)
        return true;
    wf_gltf_item *skin = wf_gltf_follow(self->gltf, item, index, WF_GLTF_SKINS);
    holder->pose.joints = skin ? read_skin(self, skin) : nullptr;
    return holder->pose.joints != nullptr;
}

static bool read_instances(scene *self, const wf_gltf_item *item, node *holder) {
    const cJSON *attributes =
        wf_gltf_member(wf_gltf_extension(item->json, "EXT_mesh_gpu_instancing"), "attributes");
    bool counted = false;
    for (size_t i = 0; i < TRS_COUNT; i++) {
        if (!wf_gltf_optional_accessor(self->gltf, item, attributes, TRS_NAMES[i].attribute,
                                       TRS_NAMES[i].width, &holder->instances[i]))
            return false;
        if (!holder->instances[i])
            continue;
        if (counted && holder->copies != holder->instances[i]->dense.count)
            return wf_gltf_fail(item, "its instances' attributes differ in count");
        holder->copies = holder->instances[i]->dense.count;
        counted = true;
    }
    return true;
}

static bool note_contents(scene *self, size_t index) {
    const wf_gltf_item *item = &self->gltf->lists[WF_GLTF_NODES].items[index];
    const cJSON *mesh_index = wf_gltf_member(item->json, "mesh");
    if (!wf_gltf_name(item, &self->assembly.nodes.items[index].name))
        return false;
    if (!mesh_index)
        return true;
    const wf_gltf_item *mesh = wf_gltf_follow(self->gltf, item, mesh_index, WF_GLTF_MESHES);
    return mesh && WF_PUSH(self->context, &self->holders, (uint32_t)index) &&
           WF_PUSH(self->context, &self->meshes, (uint32_t)mesh->index);
}

/* `item` is null in a file without nodes. */
static bool read_contents(scene *self, const wf_gltf_item *item, size_t index, size_t mesh) {
    node *holder = &self->nodes[index];
    wf_assembly_node *branch = &self->assembly.nodes.items[index];
    holder->mesh = wf_gltf_read_mesh(self->gltf, &self->gltf->lists[WF_GLTF_MESHES].items[mesh]);
    if (!holder->mesh)
        return false;
    holder->pose.weights = holder->mesh->weights;
    if (item && !(read_pose(self, item, holder) && read_instances(self, item, holder)))
        return false;
    if (!branch->name.size)
        branch->name = holder->mesh->name;
    branch->own = wf_amount_add((wf_amount){}, holder->mesh->amount, (double)holder->copies);
    return true;
}

static bool read_meshes(scene *self) {
    const wf_gltf_item *items = self->gltf->lists[WF_GLTF_NODES].items;
    if (!wf_gltf_decode_draco(self->gltf, self->meshes))
        return false;
    for (size_t i = 0; i < self->holders.count; i++) {
        size_t index = self->holders.items[i];
        if (!read_contents(self, items ? &items[index] : nullptr, index, self->meshes.items[i]))
            return false;
    }
    return true;
}

/* Finds the meshes of the nodes that the roots lead to. No others are read. */
static bool find_drawn_nodes(scene *self) {
    wf_assembly *assembly = &self->assembly;
    wf_indices pending = {};
    for (size_t i = 0; i < assembly->roots.count; i++)
        if (!WF_PUSH(self->context, &pending, (uint32_t)assembly->roots.items[i].node))
            return false;
    while (pending.count) {
        size_t index = pending.items[--pending.count];
        if (self->nodes[index].drawn)
            continue;
        self->nodes[index].drawn = true;
        const cJSON *json = self->gltf->lists[WF_GLTF_NODES].items[index].json;
        wf_assembly_node *branch = &assembly->nodes.items[index];
        if (cJSON_IsFalse(
                wf_gltf_member(wf_gltf_extension(json, "KHR_node_visibility"), "visible")))
            branch->link_count = 0;
        else if (!note_contents(self, index))
            return false;
        for (size_t i = branch->first_link; i < branch->first_link + branch->link_count; i++)
            if (!WF_PUSH(self->context, &pending, (uint32_t)assembly->links.items[i].node))
                return false;
    }
    return true;
}

static bool choose_roots(scene *self) {
    wf_gltf *gltf = self->gltf;
    wf_links *roots = &self->assembly.roots;
    if (gltf->lists[WF_GLTF_SCENES].count) {
        const cJSON *index = wf_gltf_member(gltf->root.json, "scene");
        const wf_gltf_item *chosen = index
                                         ? wf_gltf_follow(gltf, &gltf->root, index, WF_GLTF_SCENES)
                                         : gltf->lists[WF_GLTF_SCENES].items;
        return chosen && link_nodes(self, chosen, "nodes", roots) &&
               (roots->count || wf_gltf_fail(chosen, "the scene has no nodes, so no triangles"));
    }
    for (size_t i = 0; i < self->assembly.nodes.count; i++)
        if (self->nodes[i].parent == SIZE_MAX &&
            !WF_PUSH(self->context, roots, (wf_link){i, self->nodes[i].local, {}}))
            return false;
    return true;
}

static bool hold_bare_meshes(scene *self) {
    for (uint32_t i = 0; i < self->assembly.nodes.count; i++)
        if (!WF_PUSH(self->context, &self->holders, i) || !WF_PUSH(self->context, &self->meshes, i))
            return false;
    return true;
}

static bool add_node(void *reader, const wf_link *link, wf_mesh *mesh) {
    scene *self = reader;
    const node *holder = &self->nodes[link->node];
    for (size_t copy = 0; copy < holder->copies; copy++) {
        trs given = UNMOVED;
        for (size_t i = 0; i < TRS_COUNT; i++)
            if (holder->instances[i])
                wf_accessor_read(holder->instances[i], copy, given.values[i]);
        /* A skin's joints place its vertices; the node that holds it does not. */
        wf_transform placed = transform_of(&given);
        if (!holder->pose.joints)
            placed = wf_transform_join(&link->transform, &placed);
        wf_mesh before = *mesh;
        if (!wf_gltf_append_mesh(self->context, holder->mesh, holder->pose, link->name, mesh) ||
            !wf_assembly_place(self->context, &self->assembly, link->node, &placed, &before, mesh))
            return false;
    }
    return true;
}

bool wf_gltf_read_scene(wf_gltf *gltf, wf_mesh *mesh) {
    bool has_nodes = gltf->lists[WF_GLTF_NODES].count > 0;
    size_t count = gltf->lists[has_nodes ? WF_GLTF_NODES : WF_GLTF_MESHES].count;
    scene self = {
        .gltf = gltf,
        .context = gltf->context,
        .nodes = WF_NEW(gltf->context, node, count),
        .assembly = {.noun = has_nodes ? "node" : "mesh", .add_node = add_node, .reader = &self}};
    if (!self.nodes || !WF_RESERVE(self.context, &self.assembly.nodes, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        self.nodes[i] = (node){.parent = SIZE_MAX, .copies = 1};
        self.assembly.nodes.items[self.assembly.nodes.count++] = (wf_assembly_node){.number = i};
    }
    bool read = has_nodes ? read_tree(&self) && choose_roots(&self) && find_drawn_nodes(&self)
                          : hold_bare_meshes(&self);
    read = read && read_meshes(&self) && wf_assembly_expand(self.context, &self.assembly, mesh);
    wf_free(self.context, self.nodes);
    return read;
}
