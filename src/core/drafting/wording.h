/* The text of dimensions. */
#ifndef WF_DRAFTING_WORDING_H
#define WF_DRAFTING_WORDING_H

#include "core/base/print.h"
#include "core/sheet/font.h"

/* Use it in place: wf_printed(context, "R%s", wf_figure_of(radius).text). */
typedef struct {
    char text[WF_PRINT_ROOM];
} wf_figure;

/* To two decimals at most, and the same as a whole number of hundredths. */
wf_figure wf_figure_of(double value);
double wf_hundredths(double value);

/* A size in mm below this would be written as 0. */
#define WF_LEAST_SIZE 0.005

/* Text in the job's memory. On failure it is empty, and the context has the error. */
__attribute__((format(printf, 2, 3))) const char *wf_printed(wf_context *context,
                                                             const char *format, ...);

/* With "4× " before it, or as it is for one. */
const char *wf_counted(wf_context *context, size_t count, const char *text);

#endif
