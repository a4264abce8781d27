/* The text of dimensions. */
#ifndef WF_DRAFTING_WORDING_H
#define WF_DRAFTING_WORDING_H

#include "core/base/print.h"
#include "core/sheet/font.h"

/* To two decimals at most, and the same as a whole number of hundredths. */
wf_numeral wf_figure_of(double value);
double wf_hundredths(double value);

/* To a tenth. */
double wf_degrees(double radians);

/* A size in mm below this would be written as 0. */
constexpr double WF_LEAST_SIZE = 0.005;

/* Text in the job's memory. On failure it is empty, and the context has the error. */
[[gnu::format(printf, 2, 3)]] const char *wf_printed(wf_context *context, const char *format, ...);

/* With "4× " before it, or as it is for one. */
const char *wf_counted(wf_context *context, size_t count, const char *text);

/* As much of the text as fits in `width` letters: whole words if possible, and one letter at least.
 * It is taken off `rest`. */
wf_text wf_take_line(wf_text *rest, double width);

#endif
