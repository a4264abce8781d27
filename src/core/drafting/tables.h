/* Hole tables, parts lists and the title block. Each is drawn from (0, 0) into an empty markup. */
#ifndef WF_DRAFTING_TABLES_H
#define WF_DRAFTING_TABLES_H

#include "core/arrange/facts.h"
#include "core/drafting/plan.h"

typedef struct {
    const char *caption; /* or null */
    const char *headings[WF_TABLE_COLUMNS];
    bool flush_right[WF_TABLE_COLUMNS];
    wf_table_cells cells; /* row by row */
} wf_table;

/* A long table is cut into `folds` pieces that stand side by side. */
void wf_mark_table(wf_markup *markup, const wf_table *table, size_t folds);

wf_table wf_hole_table(wf_context *context, const wf_elevation *view);

/* Of the first `rows` kinds. Its caption counts the rest. */
wf_table wf_parts_list(wf_context *context, wf_kind_rows kinds, size_t rows);

/* What the plan could not point at or fit in, or null. */
const char *wf_note_of(const wf_plan *plan);

/* `note` may be null. False if the options' `block` is not well formed. */
bool wf_mark_title_block(wf_markup *markup, const wf_options *options, double most_width,
                         const char *scale, const char *note);

#endif
