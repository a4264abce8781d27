/* Zip archives from plain text, which tests can spell out and which has no checksum to stop a
 * fuzzer. */
#ifndef TESTS_UNIT_PACKING_H
#define TESTS_UNIT_PACKING_H

#include "core/base/text.h"

/* Removes and returns what comes before the separator. */
wf_text split(wf_text *text, char separator);

/* The files lie between form feeds. Each begins with a line that is its name, except the first if
 * `first_name` is not null. Free the result. */
char *pack_zip(wf_text text, const char *first_name, size_t *size);

#endif
