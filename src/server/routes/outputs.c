#include "server/routes/outputs.h"

#include <stdio.h>

static void append(wf_phrase *list, wf_output output, const char *prefix, const char *word) {
    size_t used = strlen(list->text);
    const char *joint = output == 0 ? "" : output + 1 < WF_OUTPUT_COUNT ? ", " : " or ";
    snprintf(list->text + used, sizeof list->text - used, "%s%s%s", joint, prefix, word);
}

wf_phrase outputs_extensions(const char *prefix) {
    wf_phrase list = {""};
    for (wf_output output = 0; output < WF_OUTPUT_COUNT; output++)
        append(&list, output, prefix, wf_writers[output].extension);
    return list;
}

wf_phrase outputs_media_types() {
    wf_phrase list = {""};
    for (wf_output output = 0; output < WF_OUTPUT_COUNT; output++)
        append(&list, output, "", wf_writers[output].media_type);
    return list;
}
