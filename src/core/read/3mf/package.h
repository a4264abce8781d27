/* What a 3MF package holds, before its references are followed. The specification's "parts" are
 * called files here, since a part is something else (model/part.h). */
#ifndef WF_READ_3MF_PACKAGE_H
#define WF_READ_3MF_PACKAGE_H

#include "core/base/scan.h"
#include "core/read/assembly.h"
#include "core/read/files/zip.h"

/* Ids are unique only within a model file. Every resource begins with its key. */
typedef struct {
    const wf_zip_entry *file;
    uint32_t id;
} wf_3mf_key;

/* Base materials, or a colour group: a range of the package's colours. */
typedef struct {
    wf_3mf_key key;
    size_t first, count;
} wf_3mf_palette;

/* A palette's id and an index into it. Either is WF_NONE if it is left to the object. */
typedef struct {
    uint32_t palette, index;
} wf_3mf_property;

/* The property of the triangles from this one on. */
typedef struct {
    uint32_t first_triangle;
    wf_3mf_property property;
} wf_3mf_paint;

typedef struct {
    wf_points vertices;
    wf_indices corners, beams;
    WF_LIST(wf_3mf_paint) paints;
} wf_3mf_shape;

/* What a slicer does with a volume. */
typedef enum {
    WF_3MF_SOLID,
    WF_3MF_NEGATIVE, /* cuts it out of the solids */
    WF_3MF_SETTING,  /* only marks where other settings, or supports, apply */
} wf_3mf_role;

typedef enum { WF_3MF_KEEP_ALL, WF_3MF_KEEP_INSIDE, WF_3MF_KEEP_OUTSIDE } wf_3mf_clipping;

typedef struct {
    double least_length;
    wf_3mf_clipping clipping;
    uint32_t clipping_mesh; /* an object's id */
} wf_3mf_lattice;

typedef struct {
    wf_3mf_key key;
    wf_text name;
    wf_3mf_role role;
    wf_3mf_lattice lattice;
    wf_3mf_property property;
    wf_3mf_shape shape, ghost; /* `ghost` has its negative volumes */
    size_t first_component, components;
    uint32_t first_part; /* the first that was made of it, or WF_NONE */
} wf_3mf_object;

/* A component, or an item of the build. */
typedef struct {
    wf_3mf_key key;
    wf_transform transform;
    wf_text name; /* as a slicer gives it, like the role */
    wf_3mf_role role;
} wf_3mf_reference;

typedef WF_LIST(wf_3mf_reference) wf_3mf_references;

typedef struct {
    wf_zip *zip;
    const wf_zip_entry *root; /* the file whose build and unit count */
    double millimetres;
    wf_fineness fineness;
    WF_LIST(wf_3mf_object) objects;   /* sorted by key, once all files are read */
    WF_LIST(wf_3mf_palette) palettes; /* likewise */
    WF_LIST(wf_rgba) colours;
    wf_3mf_references components, build;
} wf_3mf_package;

/* Fills a zeroed package from the root model file and those that it refers to. */
bool wf_3mf_read_package(wf_context *context, wf_zip *zip, wf_3mf_package *package);
void wf_3mf_free_package(wf_context *context, wf_3mf_package *package);

void wf_3mf_free_shape(wf_context *context, wf_3mf_shape *shape);

/* Null if there is none. */
wf_3mf_object *wf_3mf_find_object(const wf_3mf_package *package, wf_3mf_key key);
/* Fails with WF_ERROR_MESH and a message that names the object. */
bool wf_3mf_refuse_object(wf_context *context, wf_3mf_key key, const char *cause);

/* No colour for a texture, or for a property that does not exist. */
wf_rgba wf_3mf_colour(const wf_3mf_package *package, const wf_3mf_object *object,
                      wf_3mf_property property);

/* Gives the property to a triangle and those after it. */
static inline bool wf_3mf_paint_from(wf_context *context, wf_3mf_shape *shape, size_t triangle,
                                     wf_3mf_property property) {
    wf_3mf_property last = shape->paints.count
                               ? shape->paints.items[shape->paints.count - 1].property
                               : (wf_3mf_property){WF_NONE, WF_NONE};
    return (last.palette == property.palette && last.index == property.index) ||
           WF_PUSH(context, &shape->paints, (wf_3mf_paint){(uint32_t)triangle, property});
}

#endif
