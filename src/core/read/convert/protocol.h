/* What the library and a converter say to each other over the converter's standard input, a
 * socket. C and C++ both include this. Numbers are in the machine's own byte order.
 *
 * The converter speaks first, with one wf_message at a time, and waits for the reply. Its last
 * message is the outcome. */
#ifndef WF_READ_CONVERT_PROTOCOL_H
#define WF_READ_CONVERT_PROTOCOL_H

#include <stdint.h>

/* The CAD add-on is installed apart, so it may be of another release. Raise this at any change. */
enum { WF_PROTOCOL_VERSION = 1 };

enum {
    WF_ASK_ORDER = 1, /* `size` is the protocol's version; the reply is a wf_order */
    WF_ASK_INPUT,     /* the reply is the input */
    WF_ASK_MEMORY,    /* for `size` more bytes; the reply is one byte, once the limit is raised */
    WF_SAY_ANSWER,    /* `size` bytes follow, laid out as below */
    WF_SAY_REFUSAL,   /* `size` bytes of text follow: what is wrong with the input */
    WF_SAY_TOO_LARGE, /* the model has at least `size` triangles, or three times as many vertices */
    WF_SAY_UNCONFINED /* the system does not let the converter give up its rights */
};

typedef struct {
    uint64_t kind, size;
} wf_message;

typedef struct {
    uint64_t input_size, max_triangles, threads;
} wf_order;

/* In an input or answer below, each record and each array is padded to a multiple of this. */
enum { WF_PROTOCOL_ALIGNMENT = 8 };

/* ---- Draco ----
 *
 * Input, for each primitive:   wf_wire_compressed, its wf_wire_attributes, its bytes
 * Answer, for each primitive:  wf_wire_decoded, uint32 corners, the values of each attribute */

typedef struct {
    uint64_t size, attribute_count, mesh;
} wf_wire_compressed;

typedef struct {
    uint32_t id, width;
    uint32_t size, kind; /* of a component: its bytes, and 'i', 'u' or 'f' */
} wf_wire_attribute;

typedef struct {
    uint32_t vertex_count, triangle_count;
} wf_wire_decoded;

/* ---- STEP and IGES ----
 *
 * Input:   the file
 * Answer:  wf_wire_model
 *          for each body: wf_wire_body, its vertices as three doubles in millimetres, its
 *              wf_wire_faces, then uint32 corners and uint32 pairs for each kind of edge
 *          for each instance: wf_wire_instance, its name in UTF-8
 *          for each sub-assembly: wf_wire_subassembly, its name in UTF-8 */

typedef struct {
    uint32_t body_count, instance_count;
    uint64_t subassembly_count;
} wf_wire_model;

/* Loose edges are curves that bound no face. */
enum { WF_WIRE_SHARP, WF_WIRE_TANGENT, WF_WIRE_LOOSE, WF_WIRE_EDGE_KINDS };

typedef struct {
    uint32_t vertex_count, face_count, triangle_count, edge_counts[WF_WIRE_EDGE_KINDS];
} wf_wire_body;

/* As wf_rgba. */
typedef struct {
    uint8_t red, green, blue, alpha;
} wf_wire_colour;

/* As wf_geometry. */
enum {
    WF_WIRE_FREE_FORM,
    WF_WIRE_PLANE,
    WF_WIRE_CYLINDER,
    WF_WIRE_CONE,
    WF_WIRE_SPHERE,
    WF_WIRE_TORUS
};

/* The faces' triangles follow each other. The surface is as in wf_primitive. */
typedef struct {
    double origin[3], axis[3], radius, slope, tube;
    uint64_t geometry;
    uint32_t triangle_count;
    wf_wire_colour colour;
} wf_wire_face;

typedef struct {
    double columns[12]; /* where the three axes and the origin go; it keeps angles */
    uint64_t name_size;
    uint32_t body;
    wf_wire_colour colour; /* if there is one, it replaces those of the faces */
} wf_wire_instance;

typedef struct {
    uint32_t first_instance, end_instance;
    uint64_t name_size;
} wf_wire_subassembly;

#endif
