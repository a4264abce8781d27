#include "support.h"

#include "core/base/context.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* SplitMix64. */
uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

size_t random_below(uint64_t *seed, size_t limit) {
    return random_bits(seed) % limit;
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * ((double)(random_bits(seed) >> 11) * 0x1p-53);
}

size_t setting(const char *name, size_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoul(text, nullptr, 10) : otherwise;
}

static char *allocate(size_t size) {
    char *data = malloc(size ? size : 1);
    if (!data)
        abort();
    return data;
}

FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        fail_msg("cannot open %s", path);
        abort(); /* not reached, which the linter cannot tell */
    }
    return file;
}

wf_bytes read_file(const char *path) {
    struct stat status = {};
    FILE *file = open_file(path, "rb");
    assert_int_equal(fstat(fileno(file), &status), 0);
    size_t size = (size_t)status.st_size;
    char *data = allocate(size);
    assert_int_equal(fread(data, 1, size, file), size);
    fclose(file);
    return (wf_bytes){data, size};
}

wf_bytes copy_bytes(const void *data, size_t size) {
    return (wf_bytes){memcpy(allocate(size), data, size), size};
}

void free_bytes(wf_bytes bytes) {
    free((void *)bytes.data);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

int make_context(void **state) {
    wf_settings settings = wf_settings_default();
    settings.threads = 3;
    *state = wf_context_create(&settings);
    return *state == nullptr;
}

int free_context(void **state) {
    wf_context_destroy(*state);
    return 0;
}

bool read_mesh(wf_context *context, wf_text input, wf_format format, wf_mesh *mesh,
               wf_options *body) {
    return wf_read_files(context, &(wf_file){nullptr, input.data, input.size}, 1, format, mesh,
                         body);
}
