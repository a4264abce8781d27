/* What is inside an SVG's groups: paths and text. */
#ifndef WF_WRITE_SVG_ELEMENTS_H
#define WF_WRITE_SVG_ELEMENTS_H

#include "core/write/items.h"

/* Any one element's tags fit in WF_SVG_TAG_SIZE, but for their text and path data. */
enum { WF_SVG_TAG_SIZE = 512, WF_SVG_LONGEST_ESCAPE = sizeof "&quot;" - 1 };

extern const wf_path_syntax wf_svg_path_data;

/* As in ` stroke="#f00" stroke-opacity="0.5"`. */
char *wf_svg_print_paint(char *out, const char *property, const wf_colour *colour);

char *wf_svg_print_title(char *out, wf_text title);

/* Goes on from the opening quote of a path's data. Long data is spread over several plain elements,
 * unless it must stay in one, as the loops of a region must. */
bool wf_svg_add_path_data(wf_context *context, const wf_sheet *sheet, const wf_paths *paths,
                          bool one_element, wf_buffer *out);

/* Text for a screen, and strokes for a plotter. */
bool wf_svg_add_labels(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                       wf_buffer *out);

#endif
