/* The things that a model file names, and which faces are theirs. */
#ifndef WF_MODEL_PART_H
#define WF_MODEL_PART_H

#include "core/base/memory.h"
#include "core/base/text.h"

/* In sRGB. An alpha of 0 means that the file gives no colour. */
typedef struct {
    uint8_t red, green, blue, alpha;
} wf_rgba;

/* A glTF node with a mesh, a 3MF object, an OBJ object or group, an STL solid, a STEP product, or
 * a file among several. Each instance of one is a part of its own. */
typedef struct {
    wf_text name;      /* not empty; UTF-8 without control characters; need not be unique */
    uint32_t original; /* the first part that is an instance of the same thing: often itself */
} wf_part;

/* Faces and listed edges that follow each other in the mesh, and have one part and one colour.
 * A run ends where the next begins. */
typedef struct {
    uint32_t first_face, first_edge;
    uint32_t part;
    wf_rgba colour;
} wf_run;

/* A sub-assembly, a node above others, or a file among several: the faces of its parts. */
typedef struct {
    wf_text name;
    uint32_t first_face, end_face;
} wf_subassembly;

/* The lists are empty, or the first run starts at 0 and every part has a face or an edge. */
typedef struct {
    WF_LIST(wf_part) list;
    WF_LIST(wf_run) runs;
    WF_LIST(wf_subassembly) subassemblies;
} wf_parts;

enum { WF_LONGEST_PART_NAME = 200 }; /* bytes, before any number is added */

/* Makes a name of any bytes: a trimmed and shortened copy, with _ for what cannot be printed.
 * It may come out empty, which is allowed until wf_mesh_finish_parts. */
bool wf_part_name(wf_context *context, wf_text given, wf_text *name);

/* STEM.NUMBER, for a stem that comes from wf_part_name. */
bool wf_numbered_name(wf_context *context, wf_text stem, size_t number, wf_text *name);

/* `name` comes from wf_part_name. `original` is WF_NONE if the part is the first of its kind. */
bool wf_parts_add(wf_context *context, wf_parts *parts, wf_text name, uint32_t original);

/* Runs are added in order. One that proves empty goes, and one that changes nothing is left out. */
bool wf_parts_add_run(wf_context *context, wf_parts *parts, wf_run run);

/* One without a name or faces is left out. */
bool wf_parts_add_subassembly(wf_context *context, wf_parts *parts, wf_text name, size_t first_face,
                              size_t end_face);

/* The run that holds a face of the mesh. There must be runs. */
static inline const wf_run *wf_run_of_face(const wf_parts *parts, uint32_t face) {
    const wf_run *run = parts->runs.items;
    for (size_t count = parts->runs.count; count > 1; count -= count / 2)
        run += run[count / 2].first_face <= face ? count / 2 : 0;
    return run;
}

/* The run that holds a listed edge. There must be runs. */
static inline const wf_run *wf_run_of_edge(const wf_parts *parts, uint32_t edge) {
    const wf_run *run = parts->runs.items;
    for (size_t count = parts->runs.count; count > 1; count -= count / 2)
        run += run[count / 2].first_edge <= edge ? count / 2 : 0;
    return run;
}

#endif
