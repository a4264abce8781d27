/* What the model parts of a 3MF package hold, before their references are followed. */
#ifndef WF_READ_3MF_MODEL_H
#define WF_READ_3MF_MODEL_H

#include "core/read/assembly.h"
#include "core/read/zip.h"

/* Ids are unique only within a model part. */
typedef struct {
    const wf_zip_entry *part;
    uint32_t id;
} wf_3mf_key;

typedef struct {
    wf_3mf_key key;
    /* Its ranges in the package's lists. */
    size_t first_vertex, first_corner, first_end, first_component;
    size_t vertices, corners, ends, components;
} wf_3mf_object;

typedef struct {
    wf_3mf_key key;
    wf_transform transform;
} wf_3mf_reference;

typedef WF_LIST(wf_3mf_reference) wf_3mf_references;

typedef struct {
    wf_zip zip;
    const wf_zip_entry *root; /* the part whose build and unit count */
    WF_LIST(wf_3mf_object) objects;
    wf_3mf_references components, build;
    wf_mesh shapes; /* every object's; indices count from the object's first vertex */
} wf_3mf_package;

/* Adds a model part to the package's lists. */
bool wf_3mf_read_model(wf_context *context, wf_3mf_package *package, const wf_zip_entry *part);

#endif
