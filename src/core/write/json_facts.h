/* The members of a JSON answer that are short lists of objects, such as marks and holes. */
#ifndef WF_WRITE_JSON_FACTS_H
#define WF_WRITE_JSON_FACTS_H

#include "core/sheet/report.h"
#include "core/write/json_text.h"

/* Appends those that the report's fields name, each after a comma. */
void wf_json_facts(const wf_json *json, const wf_sheet *sheet, const wf_report *report);

#endif
