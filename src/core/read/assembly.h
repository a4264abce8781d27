/* Nodes that contain other nodes, as glTF's nodes and 3MF's objects do, made into one mesh.
 * A few lines of a file can ask for 2^60 copies, so everything is counted before it is made. */
#ifndef WF_READ_ASSEMBLY_H
#define WF_READ_ASSEMBLY_H

#include "core/model/mesh.h"
#include "core/read/transform.h"

enum { WF_ASSEMBLY_MAX_DEPTH = 1000 };

/* In doubles, which do not wrap. */
typedef struct {
    double vertices, triangles, edges;
} wf_amount;

static inline wf_amount wf_amount_add(wf_amount sum, wf_amount each, double times) {
    return (wf_amount){sum.vertices + each.vertices * times, sum.triangles + each.triangles * times,
                       sum.edges + each.edges * times};
}

typedef struct {
    wf_amount own; /* without that of the nodes it contains */
    size_t first_link, link_count;
    size_t number; /* what messages call it */
    wf_text name;  /* from wf_part_name; if it is empty, the container's serves */
} wf_assembly_node;

typedef struct {
    size_t node;
    wf_transform transform; /* from that node's axes to its container's */
    wf_text name;           /* if not empty, what the node is called here */
} wf_link;

typedef WF_LIST(wf_link) wf_links;

typedef struct {
    WF_LIST(wf_assembly_node) nodes;
    wf_links links;
    wf_links roots;   /* what is drawn; if empty, every node that no other contains */
    const char *noun; /* what messages call a node */
    /* Appends just `own` of one node to the mesh, which has room, as one or more parts, and calls
     * wf_assembly_place. `placed` has the node's name, and leads to the axes of the whole. */
    bool (*add_node)(void *reader, const wf_link *placed, wf_mesh *mesh);
    void *reader;
} wf_assembly;

/* Fills a mesh that has no geometry yet, and frees the assembly's lists. Refuses cycles, deep
 * nesting and too much geometry. */
bool wf_assembly_expand(wf_context *context, wf_assembly *assembly, wf_mesh *mesh);

/* Moves what was appended to the mesh since it was `before`, keeps its triangles facing outwards,
 * and checks its coordinates. Its indices count from its own first vertex until this call. */
bool wf_assembly_place(wf_context *context, const wf_assembly *assembly, size_t node,
                       const wf_transform *transform, const wf_mesh *before, wf_mesh *mesh);

#endif
