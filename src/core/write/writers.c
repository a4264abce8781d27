#include "core/write/writers.h"

const wf_writer wf_writers[WF_OUTPUT_COUNT] = {
    [WF_OUTPUT_SVG] = {"svg", "image/svg+xml", true},
    [WF_OUTPUT_JSON] = {"json", "application/json", true},
    [WF_OUTPUT_PNG] = {"png", "image/png", false},
};

bool wf_find_writer(wf_text extension, wf_output *output) {
    for (wf_output each = 0; each < WF_OUTPUT_COUNT; each++) {
        if (wf_text_is(extension, wf_writers[each].extension)) {
            *output = each;
            return true;
        }
    }
    return false;
}
