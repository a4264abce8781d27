/* glTF's typed views of its buffers. Elements are read in place, so that a small primitive costs
 * little even if it shares a huge accessor. */
#ifndef WF_READ_GLTF_ACCESSOR_H
#define WF_READ_GLTF_ACCESSOR_H

#include "core/read/gltf/document.h"
#include "core/read/scalar.h"

typedef struct {
    const char *data; /* Null if every element is zero */
    size_t stride, count;
    wf_scalar type;
} wf_gltf_run;

typedef struct {
    wf_gltf_run dense;
    wf_gltf_run sparse_indices, sparse_values; /* the elements that replace some of `dense` */
    size_t width;                              /* components in an element */
    bool normalized;
} wf_accessor;

/* The accessor that a member of `object` refers to, or null if there is no such member. All of its
 * elements lie within their buffers and have `width` components. */
bool wf_gltf_optional_accessor(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *object,
                               const char *key, size_t width, const wf_accessor **accessor);

/* The bytes of the buffer view that `object` refers to. */
bool wf_gltf_view_bytes(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *object,
                        wf_bytes *bytes);

/* The attributes of one set of a skin's influences. Start with zeros. */
typedef struct {
    int sets;
    char joints[24], weights[24];
} wf_joint_keys;

/* Moves on to the primitive's next set. False if it has no more. */
bool wf_next_joint_keys(const cJSON *primitive, wf_joint_keys *keys);

bool wf_accessor_is_unsigned(const wf_accessor *accessor);
void wf_accessor_read(const wf_accessor *accessor, size_t element, double *components);

/* These two have the commonest layouts inline. */
static inline uint32_t wf_accessor_index(const wf_accessor *accessor, size_t element) {
    const wf_gltf_run *run = &accessor->dense;
    if (run->data && !accessor->sparse_indices.count)
        return (uint32_t)wf_load_integer(run->data + element * run->stride, run->type,
                                         WF_ENCODING_LITTLE);
    double index;
    wf_accessor_read(accessor, element, &index);
    return (uint32_t)index;
}

static inline wf_vec3 wf_accessor_point(const wf_accessor *accessor, size_t element) {
    const wf_gltf_run *run = &accessor->dense;
    if (run->data && !accessor->sparse_indices.count && run->type == WF_FLOAT32) {
        float xyz[3];
        memcpy(xyz, run->data + element * run->stride, sizeof xyz);
        return (wf_vec3){xyz[0], xyz[1], xyz[2]};
    }
    double xyz[3];
    wf_accessor_read(accessor, element, xyz);
    return (wf_vec3){xyz[0], xyz[1], xyz[2]};
}

#endif
