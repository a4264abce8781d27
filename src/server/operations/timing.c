#include "server/operations/timing.h"

#include "core/internal.h"

static char *print_entry(char *out, const char *name, double seconds) {
    return wf_print_fixed(stpcpy(stpcpy(out, name), ";dur="), seconds * 1e3, 3);
}

void timing_format(const timing *times, timing_header *header) {
    static const struct {
        unsigned step;
        const char *name;
    } steps[] = {{STEP_UPLOAD, "upload"},       {STEP_QUEUE, "queue"},
                 {WF_STAGE_READ, "read"},       {WF_STAGE_WELD, "weld"},
                 {WF_STAGE_PREPARE, "prepare"}, {WF_STAGE_DRAW, "draw"},
                 {WF_STAGE_WRITE, "write"},     {STEP_GZIP, "gzip"}};
    char *out = header->text;
    for (size_t i = 0; i < STEP_COUNT; i++) {
        double seconds = times->seconds[steps[i].step];
        if (seconds > 0)
            out = print_entry(out > header->text ? stpcpy(out, ", ") : out, steps[i].name, seconds);
    }
    *out = '\0';
}
