/* An OBJ's plain lines are read many at a time. A tab after each letter keeps a copy from that. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

enum { FILES = 3000, MOST_VERTICES = 200, LONGEST_LINE = 160 };

typedef struct {
    char text[2 * MOST_VERTICES * LONGEST_LINE];
    size_t size, count;
    double coordinates[3 * MOST_VERTICES];
    uint32_t corners[3 * MOST_VERTICES];
} sample;

static void write_vertices(uint64_t *seed, const char *line_end, sample *file) {
    int decimals = (int)random_below(seed, 11);
    double largest = pow(10, (double)random_below(seed, 10) - 1);
    for (size_t i = 0; i < 3 * file->count; i++) {
        char number[40];
        sprintf(number, "%.*f", decimals, random_between(seed, -largest, largest));
        file->coordinates[i] = strtod(number, nullptr);
        file->size += (size_t)sprintf(file->text + file->size, "%s %s%s", i % 3 ? "" : "v", number,
                                      i % 3 == 2 ? line_end : "");
    }
}

static void write_faces(uint64_t *seed, const char *line_end, sample *file) {
    static const char *const tails[] = {"", "", "/7", "//12", "/1234567/1234567890123456", "/-1"};
    const char *tail = tails[random_below(seed, WF_COUNT_OF(tails))];
    int width = random_below(seed, 4) ? 1 : (int)random_below(seed, 11);
    for (size_t i = 0; i < 3 * file->count; i++) {
        file->corners[i] = (uint32_t)random_below(seed, file->count);
        file->size +=
            (size_t)sprintf(file->text + file->size, "%s %0*u%s%s", i % 3 ? "" : "f", width,
                            file->corners[i] + 1, tail, i % 3 == 2 ? line_end : "");
    }
}

static void write_sample(uint64_t seed, sample *file) {
    const char *line_end = random_below(&seed, 3) ? "\n" : "\r\n";
    file->size = 0;
    file->count = 1 + random_below(&seed, MOST_VERTICES);
    write_vertices(&seed, line_end, file);
    write_faces(&seed, line_end, file);
}

static wf_context *read_sample(const sample *file, wf_mesh *mesh) {
    wf_context *context = wf_context_create(nullptr);
    wf_bytes input = copy_bytes(file->text, file->size);
    wf_options body = {};
    *mesh = (wf_mesh){};
    read_mesh(context, input, WF_FORMAT_OBJ, mesh, &body);
    free_bytes(input);
    return context;
}

#define assert_same_items(list, expected, expected_count)                                          \
    do {                                                                                           \
        assert_int_equal((list).count, expected_count);                                            \
        assert_memory_equal((list).items, expected, (list).count * sizeof *(list).items);          \
    } while (0)

static void reads_what_was_written(void **) {
    static sample file;
    for (uint64_t seed = 0; seed < FILES; seed++) {
        wf_mesh mesh;
        write_sample(seed, &file);
        wf_context *context = read_sample(&file, &mesh);
        assert_string_equal(context->error.message, "");
        assert_same_items(mesh.vertices, file.coordinates, file.count);
        assert_same_items(mesh.corners, file.corners, 3 * file.count);
        wf_context_destroy(context);
    }
}

static void expect_same_with_tabs(sample *file) {
    wf_mesh plain, tabbed;
    wf_context *first = read_sample(file, &plain);
    for (size_t i = 1; i < file->size; i++)
        if (file->text[i] == ' ' && (file->text[i - 1] == 'v' || file->text[i - 1] == 'f'))
            file->text[i] = '\t';
    wf_context *second = read_sample(file, &tabbed);
    assert_string_equal(first->error.message, second->error.message);
    if (!wf_failed(first)) {
        assert_same_items(plain.vertices, tabbed.vertices.items, tabbed.vertices.count);
        assert_same_items(plain.corners, tabbed.corners.items, tabbed.corners.count);
        assert_int_equal(plain.digits, tabbed.digits);
        assert_int_equal(plain.decimals, tabbed.decimals);
    }
    wf_context_destroy(first);
    wf_context_destroy(second);
}

static void reads_damaged_lines_like_any_others(void **) {
    static sample file;
    static const char damage[] = "0099 -+.,/e#\\\r\n:";
    for (uint64_t number = 0; number < 4 * (uint64_t)FILES; number++) {
        uint64_t seed = ~number;
        write_sample(number, &file);
        for (size_t left = random_below(&seed, 3); left > 0; left--)
            file.text[random_below(&seed, file.size)] =
                damage[random_below(&seed, sizeof damage - 1)];
        expect_same_with_tabs(&file);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_was_written),
        cmocka_unit_test(reads_damaged_lines_like_any_others),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
