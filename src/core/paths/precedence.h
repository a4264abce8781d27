/* Which of two lines is drawn where they lie on each other. The order is that of ISO 128. */
#ifndef WF_PATHS_PRECEDENCE_H
#define WF_PATHS_PRECEDENCE_H

#include "core/hide/piece.h"
#include "core/lines/line.h"

enum { WF_PRECEDENCE_BITS = 3 };

/* The higher wins. */
static inline uint32_t wf_precedence(wf_line_kind kind) {
    static const uint8_t order[WF_LINE_KIND_COUNT] = {
        [WF_LINE_OUTLINE] = 7, [WF_LINE_EDGE] = 6,  [WF_LINE_TANGENT] = 5, [WF_LINE_SLICE] = 4,
        [WF_LINE_HIDDEN] = 3,  [WF_LINE_TRAIL] = 2, [WF_LINE_HATCH] = 1,
    };
    return order[kind];
}

/* That of the piece's line, unless it is hidden. */
static inline wf_tag wf_piece_tag(const wf_lines *lines, const wf_piece *piece) {
    wf_tag tag = wf_line_tag(lines, piece->line);
    return piece->hidden ? wf_tag_for(WF_LINE_HIDDEN, wf_tag_part(tag)) : tag;
}

static inline uint32_t wf_piece_precedence(const wf_lines *lines, const wf_piece *piece) {
    return wf_precedence(wf_tag_kind(wf_piece_tag(lines, piece)));
}

#endif
