/* What every unit test needs: cmocka, seeded random numbers, files, and comparing doubles. */
#ifndef TESTS_UNIT_SUPPORT_H
#define TESTS_UNIT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

#include "core/read/read.h"

/* Any seed will do, and gives the same numbers everywhere. Each call advances it. */
uint64_t random_bits(uint64_t *seed);
size_t random_below(uint64_t *seed, size_t limit);
double random_between(uint64_t *seed, double low, double high);

/* A number from the environment, such as EFFORT or SEED. */
size_t setting(const char *name, size_t otherwise);

/* As fopen, but a failure fails the test. */
FILE *open_file(const char *path, const char *mode);

/* The bytes in a block of just their size, so that ASan sees a read past the end. Tests run from
 * the top of the repository. Release the result with free_bytes. */
wf_bytes read_file(const char *path);
wf_bytes copy_bytes(const void *data, size_t size);
void free_bytes(wf_bytes bytes);

/* wf_read_files, for one file without a name. */
bool read_mesh(wf_context *context, wf_text input, wf_format format, wf_mesh *mesh,
               wf_options *body);

/* A group's set-up and tear-down, for a wf_context with three threads as its state. */
int make_context(void **state);
int free_context(void **state);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
