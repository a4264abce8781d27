#include "core/read/stl/binary.h"

#include "core/read/stl/corners.h"

enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, FACET_SIZE = 50, NORMAL_SIZE = 12, POINT_SIZE = 12 };

static size_t declared_facets(wf_text input) {
    uint32_t count;
    memcpy(&count, input.data + COUNT_OFFSET, sizeof count);
    return count;
}

static size_t whole_facets(wf_text input) {
    return (input.size - HEADER_SIZE) / FACET_SIZE;
}

WF_INLINE wf_vec3 corner_of(const char *facet, size_t corner) {
    float xyz[3];
    memcpy(xyz, facet + NORMAL_SIZE + POINT_SIZE * corner, sizeof xyz);
    return (wf_vec3){xyz[0], xyz[1], xyz[2]};
}

static bool is_likely(double coordinate) {
    return coordinate == 0 || (fabs(coordinate) > 1e-24 && fabs(coordinate) < 1e12);
}

static bool has_likely_corners(const char *facet) {
    for (size_t corner = 0; corner < 3; corner++) {
        wf_vec3 point = corner_of(facet, corner);
        if (!is_likely(point.x) || !is_likely(point.y) || !is_likely(point.z))
            return false;
    }
    return true;
}

/* Whether the first facets hold numbers of a size that models have, and not only zeros. */
static bool starts_with_facets(wf_text input) {
    static const char zeros[3 * POINT_SIZE];
    bool only_zeros = true;
    for (size_t i = 0; i < wf_min_size(whole_facets(input), 8); i++) {
        const char *facet = input.data + HEADER_SIZE + FACET_SIZE * i;
        if (!has_likely_corners(facet))
            return false;
        only_zeros &= memcmp(facet + NORMAL_SIZE, zeros, sizeof zeros) == 0;
    }
    return !only_zeros;
}

/* Four bytes of text would count 150 million facets or more. */
bool wf_holds_counted_facets(wf_text input) {
    return input.size >= HEADER_SIZE && declared_facets(input) > 0 &&
           declared_facets(input) <= whole_facets(input);
}

bool wf_is_binary_stl(wf_text input) {
    return input.size >= HEADER_SIZE &&
           (input.size == HEADER_SIZE + FACET_SIZE * declared_facets(input) ||
            (wf_holds_counted_facets(input) && starts_with_facets(input)));
}

bool wf_has_early_nul(wf_text input) {
    return memchr(input.data, 0, wf_min_size(input.size, 512));
}

bool wf_may_be_binary_stl(wf_text input) {
    if (input.size < HEADER_SIZE || !wf_has_early_nul(input))
        return false;
    if (whole_facets(input) == 0)
        return declared_facets(input) > 0 && declared_facets(input) < 1 << 24;
    return wf_holds_counted_facets(input) || starts_with_facets(input);
}

static const char *cut_at_record(const char *start, wf_cursor cursor) {
    return start + wf_min_size(((size_t)(cursor.at - start) / FACET_SIZE + 1) * FACET_SIZE,
                               (size_t)(cursor.end - start));
}

static bool read_binary_chunk(wf_context *context, void *, wf_chunk *chunk) {
    wf_cursor cursor = chunk->input.cursor;
    size_t corners = 3 * (wf_cursor_rest(cursor).size / FACET_SIZE);
    if (!WF_RESERVE(context, &chunk->mesh.vertices, corners) ||
        !WF_RESERVE(context, &chunk->mesh.corners, corners))
        return false;
    uint32_t recent[WF_STL_RECENT_COUNT] = {};
    wf_mesh mesh = chunk->mesh; /* a copy, so that its counts stay in registers */
    for (; cursor.at < cursor.end; cursor.at += FACET_SIZE) {
        for (size_t corner = 0; corner < 3; corner++) {
            wf_vec3 point = corner_of(cursor.at, corner);
            size_t byte = (size_t)(cursor.at - cursor.origin);
            if (!wf_is_coordinate(point.x + point.y + point.z)) /* floats cannot add up so far */
                return wf_fail(context, WF_ERROR_MESH,
                               "triangle %zu, at byte %zu: a coordinate is not a finite number",
                               (byte - HEADER_SIZE) / FACET_SIZE, byte);
            wf_stl_add_corner(&mesh, recent, point);
        }
    }
    chunk->mesh = mesh;
    return true;
}

/* Whether the bytes are a facet, and not padding or a trailer of text. */
static bool is_facet(const char *record) {
    const char *corners = record + NORMAL_SIZE;
    size_t letters = 0;
    for (size_t i = 0; i < FACET_SIZE; i++)
        letters += (record[i] >= ' ' && record[i] <= '~') || wf_is_space(record[i]);
    return letters < FACET_SIZE && has_likely_corners(record) &&
           memcmp(corners, corners + POINT_SIZE, 2 * (size_t)POINT_SIZE) != 0;
}

/* A count is too low if it was never filled in, wrapped at 16 bits, or was not updated when facets
 * were added. Then most of the records that follow it are facets too. */
static size_t count_facets(wf_text input) {
    enum { SAMPLE = 16 };
    const char *records = input.data + HEADER_SIZE;
    size_t declared = declared_facets(input), count = whole_facets(input), found = 0;
    while (count > declared && !is_facet(records + FACET_SIZE * (count - 1)))
        count--;
    size_t tried = count > declared ? wf_min_size(count - declared, SAMPLE) : 0;
    for (size_t i = 0; i < tried; i++)
        found += is_facet(records + FACET_SIZE * (declared + (count - declared) * i / tried));
    return 2 * found > tried ? count : declared;
}

/* The standard has each facet end with a count of the attribute bytes that follow it. */
static size_t record_size(const char *facet) {
    uint16_t attribute_bytes;
    memcpy(&attribute_bytes, facet + FACET_SIZE - sizeof attribute_bytes, sizeof attribute_bytes);
    return FACET_SIZE + (size_t)attribute_bytes;
}

/* Floats that are read a few places off still look like corners, but seldom like a normal too. */
static int likeness(const char *record) {
    float n[3];
    memcpy(n, record, sizeof n);
    float square = n[0] * n[0] + n[1] * n[1] + n[2] * n[2];
    return is_facet(record) ? 1 + (fabsf(square - 1) < 0.01F) : 0;
}

/* Nearly every program writes 0 or a colour in place of that count, and no such bytes. They are
 * believed if skipping them finds better facets, or as good ones that account for more of the file.
 * `count` gets the number of whole records then. */
static bool has_attribute_bytes(wf_text input, size_t *count) {
    size_t at = HEADER_SIZE;
    ptrdiff_t gained = 0;
    if (input.size == HEADER_SIZE + FACET_SIZE * declared_facets(input))
        return false;
    for (*count = 0; at + FACET_SIZE <= input.size; at += record_size(input.data + at), ++*count) {
        size_t plain = HEADER_SIZE + FACET_SIZE * *count;
        if (at != plain)
            gained += likeness(input.data + at) - likeness(input.data + plain);
    }
    bool fits = at <= input.size && *count == declared_facets(input) &&
                at > HEADER_SIZE + FACET_SIZE * *count;
    return gained > 0 || (gained == 0 && fits && count_facets(input) == *count);
}

/* Replaces the input by a copy without them, which the caller frees. */
static bool strip_attribute_bytes(wf_context *context, size_t count, wf_text *input) {
    char *copy = WF_NEW(context, char, HEADER_SIZE + FACET_SIZE * count);
    if (!copy)
        return false;
    memcpy(copy, input->data, HEADER_SIZE);
    for (size_t i = 0, at = HEADER_SIZE; i < count; i++, at += record_size(input->data + at))
        memcpy(copy + HEADER_SIZE + FACET_SIZE * i, input->data + at, FACET_SIZE);
    *input = (wf_text){copy, HEADER_SIZE + FACET_SIZE * count};
    return wf_poll(context, count);
}

bool wf_read_binary_stl(wf_context *context, wf_text input, wf_mesh *mesh) {
    if (input.size < HEADER_SIZE)
        return wf_fail(context, WF_ERROR_MESH,
                       "the binary STL is cut off at byte %zu, inside its header", input.size);
    size_t size = input.size, count;
    bool stripped = has_attribute_bytes(input, &count);
    if (stripped && !strip_attribute_bytes(context, count, &input))
        return false;
    count = count_facets(input);
    if (count > whole_facets(input))
        return wf_fail(context, WF_ERROR_MESH,
                       "the binary STL is cut off at byte %zu: its header counts %zu triangles, "
                       "but there are %zu",
                       size, count, whole_facets(input));
    const char *facets = input.data + HEADER_SIZE;
    wf_chunk_inputs inputs = {};
    bool read = wf_mesh_check_size(context, 0, count, 0) &&
                wf_cut_text(context, (wf_cursor){facets, facets + FACET_SIZE * count, input.data},
                            cut_at_record, &inputs) &&
                wf_read_chunks(context, &inputs, read_binary_chunk, nullptr, mesh, nullptr);
    if (stripped)
        wf_free(context, input.data);
    return read;
}
