/* Lines between points, each of which knows its kind and its part. */
#ifndef WF_LINES_LINE_H
#define WF_LINES_LINE_H

#include "core/base/memory.h"

typedef enum {
    WF_LINE_EDGE,    /* a crease, a seam or a listed edge; also an outline, unless asked apart */
    WF_LINE_OUTLINE, /* where the surface ends or turns away from the eye */
    WF_LINE_TANGENT, /* where two faces meet smoothly */
    WF_LINE_SLICE,
    WF_LINE_HATCH,
    WF_LINE_TRAIL, /* from a moved part back to its place */
    WF_LINE_HIDDEN,
    WF_LINE_CENTER,
    WF_LINE_DIMENSION,
    WF_LINE_ANNOTATION,
    WF_LINE_FRAME,
    WF_LINE_KIND_COUNT,
    WF_LINE_UNDRAWN = WF_LINE_KIND_COUNT /* only bounds a filled region */
} wf_line_kind;

/* The visible lines of the model itself, as against hidden ones and what is written around it. */
static inline bool wf_is_model_line(wf_line_kind kind) {
    return kind < WF_LINE_HIDDEN;
}

/* A kind and a part in one word. The part is 0 unless the answer tells parts apart. */
typedef uint32_t wf_tag;

static inline wf_tag wf_tag_for(wf_line_kind kind, uint32_t part) {
    return part << 4 | kind;
}

static inline wf_line_kind wf_tag_kind(wf_tag tag) {
    return (wf_line_kind)(tag & 15);
}

static inline uint32_t wf_tag_part(wf_tag tag) {
    return tag >> 4;
}

/* The tags stand apart, and may stop short: those left out are 0, a plain edge. So a wireframe of
 * millions of lines pays nothing for them. */
typedef struct {
    wf_indices ends; /* two points a line */
    wf_indices tags;
} wf_lines;

static inline size_t wf_line_count(const wf_lines *lines) {
    return lines->ends.count / 2;
}

static inline wf_tag wf_line_tag(const wf_lines *lines, size_t line) {
    return line < lines->tags.count ? lines->tags.items[line] : 0;
}

/* Gives the next line to be added a tag that is not 0. */
bool wf_tag_next_line(wf_context *context, wf_lines *lines, wf_tag tag);

static inline bool wf_add_line(wf_context *context, wf_lines *lines, uint32_t from, uint32_t to,
                               wf_tag tag) {
    return (!tag || wf_tag_next_line(context, lines, tag)) &&
           WF_PUSH(context, &lines->ends, from) && WF_PUSH(context, &lines->ends, to);
}

/* Gives all lines from `first` on the same tag. */
bool wf_retag_lines(wf_context *context, wf_lines *lines, size_t first, wf_tag tag);

void wf_lines_free(wf_context *context, wf_lines *lines);

/* Lines with points of their own, in the mesh's axes, to be drawn and hidden with the model. */
typedef struct {
    wf_points points;
    wf_lines lines;
} wf_overlay;

static inline bool wf_overlay_add(wf_context *context, wf_overlay *overlay, wf_vec3 from,
                                  wf_vec3 to, wf_tag tag) {
    uint32_t first = (uint32_t)overlay->points.count;
    return WF_PUSH(context, &overlay->points, from) && WF_PUSH(context, &overlay->points, to) &&
           wf_add_line(context, &overlay->lines, first, first + 1, tag);
}

#endif
