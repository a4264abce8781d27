/* A glTF file's JSON: its lists, and checked access to their items' members. */
#ifndef WF_READ_GLTF_DOCUMENT_H
#define WF_READ_GLTF_DOCUMENT_H

#include "core/read/cause.h"
#include "core/read/formats.h"
#include "core/read/gltf/data_uri.h"
#include "core/read/json/document.h"

typedef enum {
    WF_GLTF_SCENES,
    WF_GLTF_NODES,
    WF_GLTF_MESHES,
    WF_GLTF_SKINS,
    WF_GLTF_ACCESSORS,
    WF_GLTF_VIEWS,
    WF_GLTF_BUFFERS,
    WF_GLTF_MATERIALS,
    WF_GLTF_KINDS,
} wf_gltf_kind;

/* An item of one of the lists, or the document itself. Only what the scene draws is ever read,
 * and each item once. */
typedef struct {
    wf_context *context;
    const cJSON *json;
    const char *list; /* Null for the document */
    size_t index;
    void *parsed; /* what it was read as, or null */
} wf_gltf_item;

typedef struct {
    wf_context *context;
    const wf_gltf_input *input;
    wf_gltf_item root;
    WF_LIST(wf_gltf_item) lists[WF_GLTF_KINDS];
    wf_data_uris uris;
    WF_LIST(wf_bytes) decoded;   /* from those, and from meshopt */
    struct wf_gltf_draco *draco; /* Null if no primitive needs it */
    wf_bytes chunk;              /* a GLB's binary chunk; `data` is null if there is none */
} wf_gltf;

bool wf_gltf_index_lists(wf_gltf *gltf, const cJSON *root);
/* Frees the large blocks, so that later stages can have their memory. */
void wf_gltf_free(wf_gltf *gltf);

/* Records an error that begins with the item's place, as in "nodes[3]: ". */
#define wf_gltf_error(item, ...) wf_gltf_record_error(item, wf_cause_of(__VA_ARGS__).text)
#define wf_gltf_fail(item, ...) (wf_gltf_error(item, __VA_ARGS__), false)

[[gnu::cold]] void wf_gltf_record_error(const wf_gltf_item *item, const char *cause);

/* Null if the member is missing or null, or if `object` is null or no object. */
const cJSON *wf_gltf_member(const cJSON *object, const char *key);
const cJSON *wf_gltf_extension(const cJSON *object, const char *name);

/* The item's name, fit for a part. It may be empty. */
bool wf_gltf_name(const wf_gltf_item *item, wf_text *name);

/* In these, `object` is the item's JSON or lies within it. A missing member leaves the result as
 * it was, so that holds the default; SIZE_MAX there makes a size required. */
bool wf_gltf_size(const wf_gltf_item *item, const cJSON *object, const char *key, size_t *size);
bool wf_gltf_numbers(const wf_gltf_item *item, const char *key, size_t count, double *numbers);
/* Gives the array's first element, or null if it is empty or missing. */
bool wf_gltf_array(const wf_gltf_item *item, const cJSON *object, const char *key,
                   const cJSON **first);

/* The item that `index`, a number within `from`, refers to. Null on failure. */
wf_gltf_item *wf_gltf_follow(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *index,
                             wf_gltf_kind kind);

#endif
