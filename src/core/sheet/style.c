#include "core/sheet/style.h"

/* In stroke widths. Round caps lengthen a dash by its own width. */
static const struct {
    double width, dash, gap;
} proportions[WF_LINE_KIND_COUNT] = {
    [WF_LINE_EDGE] = {1, 0, 0},        [WF_LINE_OUTLINE] = {1, 0, 0},
    [WF_LINE_TANGENT] = {0.5, 0, 0},   [WF_LINE_SLICE] = {0.6, 0, 0},
    [WF_LINE_HATCH] = {0.5, 0, 0},     [WF_LINE_TRAIL] = {0.5, 8, 4},
    [WF_LINE_HIDDEN] = {0.6, 4, 4},    [WF_LINE_CENTER] = {0.5, 0, 0},
    [WF_LINE_DIMENSION] = {0.5, 0, 0}, [WF_LINE_ANNOTATION] = {0.7, 0, 0},
    [WF_LINE_FRAME] = {1, 0, 0},
};

wf_sheet wf_blank_sheet(const wf_options *options, double width, double height) {
    wf_sheet sheet = {.width = width,
                      .height = height,
                      .in_mm = options->unit == WF_UNIT_MM,
                      .precision = options->precision,
                      .title = options->title,
                      .background = options->background,
                      .ink = options->stroke};
    double stroke = options->stroke_width;
    for (size_t kind = 0; kind < WF_LINE_KIND_COUNT; kind++)
        sheet.styles[kind] = (wf_style){stroke * proportions[kind].width,
                                        {stroke * proportions[kind].dash,
                                         stroke * proportions[kind].gap, options->fitted_dashes}};
    if (wf_option_given(options, WF_OPTION_OUTLINE_WIDTH))
        sheet.styles[WF_LINE_OUTLINE].width = options->outline_width;
    return sheet;
}
