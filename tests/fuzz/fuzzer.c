/* A libFuzzer target. The program's name says which: one of the folders in seeds/. */
#include "../unit/drive.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-use-internal-linkage): libFuzzer calls them
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
// NOLINTEND(misc-use-internal-linkage)
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    drive_plan plan = fuzzing_plan(program_invocation_short_name, size);
    drive_result result = drive(plan, (wf_bytes){(const char *)data, size});
    if (result.fault) {
        fprintf(stderr, "%s (%s)\n", result.fault, result.error.message);
        abort();
    }
    return 0;
}

static bool in_number(uint8_t byte) {
    return byte && strchr("0123456789.-", byte);
}

/* Blind changes mostly break a file's syntax. Every other change swaps a number for another, which
 * gets through the reader and makes the flush, flat and far-flung geometry that tests the rest. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char *const numbers[] = {
        "0",     "1",      "2",      "3",        "4",
        "5",     "6",      "7",      "-1",       "-2",
        "0.5",   "1.5",    "1e-7",   "1.000001", "1.999999999999999",
        "1e-30", "1e-160", "1e-310", "1e7",      "1e15",
        "1e60",  "-1e60"};
    size_t start = size && rand_r(&seed) % 2 ? (size_t)rand_r(&seed) % size : size;
    while (start < size && !in_number(data[start]))
        start++;
    size_t end = start;
    while (end < size && in_number(data[end]))
        end++;
    const char *number = numbers[(size_t)rand_r(&seed) % (sizeof numbers / sizeof *numbers)];
    size_t length = strlen(number);
    if (start == size || start + length + size - end > room)
        return LLVMFuzzerMutate(data, size, room);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, number, length); // NOLINT(bugprone-not-null-terminated-result)
    return start + length + size - end;
}
