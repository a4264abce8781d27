/* Puts what the options ask for on a sheet: one view, a turning one, or a drawing of several. */
#ifndef WF_COMPOSE_H
#define WF_COMPOSE_H

#include "core/sheet/report.h"
#include "core/write/writers.h"

/* The options and the model must outlast the sheet, whose later frames are drawn from them. */
bool wf_compose_answer(wf_context *context, const wf_options *options, const wf_writer *writer,
                       wf_model *model, wf_sheet *sheet, wf_report *report);

#endif
