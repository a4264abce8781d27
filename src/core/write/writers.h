/* The types of answer. The pipeline, routes, flags, `Accept` and OpenAPI all read one table. */
#ifndef WF_WRITE_WRITERS_H
#define WF_WRITE_WRITERS_H

#include "core/options/options.h"
#include "core/write/write.h"

/* When a writer needs dashes as strokes of their own. Plotters ignore a dash pattern. */
typedef enum { WF_DASHES_KEPT, WF_DASHES_CUT_IN_MM, WF_DASHES_CUT } wf_dash_need;

typedef struct {
    const char *extension, *media_type;
    /* Null for JSON, which is no picture: it has a report to write as well. */
    bool (*write)(wf_context *context, const wf_sheet *sheet, wf_buffer *out);
    /* Optional: refuses a sheet that the type cannot hold. It is asked while the sheet is blank, so
     * that nothing is drawn in vain. */
    bool (*check)(wf_context *context, const wf_sheet *sheet);
    wf_dash_need dashes;
    wf_medium medium;
    bool is_text;   /* and so worth compressing */
    bool is_raster; /* it lights faces in place of regions */
    bool has_arcs;  /* it uses the sheet's circles */
} wf_writer;

/* By wf_output. The first is the default. */
extern const wf_writer wf_writers[WF_OUTPUT_COUNT];

/* Ignores letter case. False if no writer has that extension. */
bool wf_find_writer(wf_text extension, wf_output *output);

/* Readies the sheet's paths as the writer needs them, and fills an empty buffer. */
bool wf_write(wf_context *context, const wf_writer *writer, wf_sheet *sheet,
              const struct wf_report *report, wf_buffer *out);

#endif
