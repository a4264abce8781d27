/* The body of a PLY or an OFF file: runs of records, whose fields the header describes. */
#ifndef WF_READ_PLY_ELEMENTS_H
#define WF_READ_PLY_ELEMENTS_H

#include "core/read/scalar.h"
#include "core/read/text/lines.h"

typedef enum {
    WF_ROLE_X,
    WF_ROLE_Y,
    WF_ROLE_Z,
    WF_ROLE_W,       /* divides the other three */
    WF_ROLE_END,     /* one of an edge's two vertices */
    WF_ROLE_POLYGON, /* a list; of two vertices it is an edge, and of fewer, nothing */
    WF_ROLE_STRIPS,  /* a list of triangle strips, separated by -1 */
    WF_ROLE_NONE,
} wf_role;

typedef struct {
    wf_role role;
    wf_scalar type;
    bool is_list;
    wf_scalar count_type;
} wf_property;

typedef struct {
    wf_text name;
    size_t count;
    bool is_vertex;
    WF_LIST(wf_property) properties; /* at least one */
} wf_element;

typedef struct {
    wf_encoding encoding;
    WF_LIST(wf_element) elements;
} wf_schema;

/* What follows the header's last line, which the cursor is on. */
wf_cursor wf_binary_body(wf_text file, wf_cursor cursor);

/* As text, each record is a line; more words may follow its fields. */
bool wf_read_elements(wf_context *context, const wf_schema *schema, wf_cursor body, wf_mesh *mesh);

#endif
