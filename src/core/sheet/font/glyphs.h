/* The strokes of each character, which the build makes with glyphs.awk.
 *
 * The Hershey Fonts were originally created by Dr. A. V. Hershey while working at the U. S.
 * National Bureau of Standards. The format of the font data was originally created by James Hurt,
 * Cognition, Inc., 900 Technology Park Drive, Billerica, MA 01821. */
#ifndef WF_SHEET_FONT_GLYPHS_H
#define WF_SHEET_FONT_GLYPHS_H

#include <stddef.h>
#include <stdint.h>

/* Heights, in the steps that a glyph is measured in. */
enum { WF_GLYPH_CAPITAL = 42, WF_GLYPH_SMALL = 28 };

/* From the left end of the baseline, with y up. */
typedef struct {
    int8_t x, y;
    bool starts_stroke;
} wf_glyph_point;

typedef struct {
    uint32_t code;
    uint16_t first_point;
    uint8_t point_count, width;
} wf_glyph;

extern const wf_glyph_point wf_glyph_points[];
extern const wf_glyph wf_glyphs[]; /* ASCII from the space on, and then the others in no order */
extern const size_t wf_glyph_count;

#endif
