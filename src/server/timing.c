#include "server/timing.h"

#include <stdint.h>
#include <string.h>

/* Every cube passes through here, and snprintf would take a tenth as long as drawing it. */
static char *print_entry(char *out, const char *name, double seconds) {
    enum { DECIMALS = 3 };
    char digits[24], *end = digits + sizeof digits, *first = end;
    for (uint64_t rest = (uint64_t)(seconds * 1e6); rest > 0 || end - first <= DECIMALS + 1;
         rest /= 10) {
        *--first = (char)('0' + rest % 10);
        if (end - first == DECIMALS)
            *--first = '.';
    }
    return mempcpy(stpcpy(stpcpy(out, name), ";dur="), first, (size_t)(end - first));
}

void timing_format(const timing *times, bool with_steps, timing_header *header) {
    static const struct {
        unsigned step;
        const char *name;
    } steps[] = {{STEP_UPLOAD, "upload"},       {STEP_QUEUE, "queue"},
                 {WF_STAGE_READ, "read"},       {WF_STAGE_WELD, "weld"},
                 {WF_STAGE_PREPARE, "prepare"}, {WF_STAGE_DRAW, "draw"},
                 {WF_STAGE_WRITE, "write"},     {STEP_GZIP, "gzip"}};
    char *out = header->text;
    for (size_t i = 0; with_steps && i < sizeof steps / sizeof *steps; i++)
        if (times->seconds[steps[i].step] > 0)
            out = stpcpy(print_entry(out, steps[i].name, times->seconds[steps[i].step]), ", ");
    *print_entry(out, "total", timing_total(times)) = '\0';
}
