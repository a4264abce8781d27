/* A libFuzzer target. The program's name says which: one of the folders in seeds/. */
#include "../unit/drive.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    drive_plan plan = fuzzing_plan(program_invocation_short_name, size);
    drive_result result = drive(plan, (wf_bytes){(const char *)data, size});
    if (result.fault) {
        fprintf(stderr, "%s (%s)\n", result.fault, result.error.message);
        abort();
    }
    return 0;
}
