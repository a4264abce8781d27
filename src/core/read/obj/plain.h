/* Nearly all of an OBJ file is vertices and triangles, with one space before each number. These
 * take such lines from the cursor on, while their list has room, and return the start of the first
 * line that they leave to the full reader. They report no errors. */
#ifndef WF_READ_OBJ_PLAIN_H
#define WF_READ_OBJ_PLAIN_H

#include "core/read/text/lines.h"

/* The highest index so far, from 1, and somewhere on the first line that has it. */
typedef struct {
    int64_t index;
    const char *at;
} wf_highest_index;

typedef const char *wf_triangle_taker(WF_CURSOR_MEMBERS, wf_indices *corners,
                                      wf_highest_index *highest);
wf_triangle_taker wf_take_plain_triangles_baseline, wf_take_plain_triangles_avx2;

/* Only those with as many decimals as the first has, which is how most exporters write. */
typedef const char *wf_vertex_taker(WF_CURSOR_MEMBERS, wf_points *vertices, wf_fineness *fineness);
wf_vertex_taker wf_take_plain_vertices_baseline, wf_take_plain_vertices_avx2;

#endif
