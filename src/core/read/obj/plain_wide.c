/* A batch of lines is split first, and the eight bytes before the end of each run of digits are
 * copied out. Those are then checked and converted with a number in each vector lane. */
#include "core/read/obj/plain.h"

#include "core/base/wide.h"

enum {
    LINES = 64,
    NUMBERS = 3 * LINES, /* a multiple of any vector's lanes */
    WORD = 8,
    LOOK_BACK = 2 * WORD, /* the most that is read before a vertex's line */
    WINDOW = 64,
    ROOM = 2 * WINDOW,
    MOST_IN_WINDOW = 6,
};

typedef wf_byte_lanes bytes;
typedef uint16_t shorts __attribute__((vector_size(sizeof(wf_doubles))));
typedef uint32_t halves __attribute__((vector_size(sizeof(wf_doubles))));
typedef uint64_t words __attribute__((vector_size(sizeof(wf_doubles))));
typedef int32_t values __attribute__((vector_size(sizeof(wf_doubles) / 2)));

/* ---- Splitting ---- */

/* A bit for each of the first `size` bytes that is from `low` to `high`. */
WF_INLINE uint64_t bits_within(const char *text, size_t size, uint8_t low, uint8_t high) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i += sizeof(bytes)) {
        bytes block;
        memcpy(&block, text + i, sizeof block);
        bits |= (uint64_t)wf_byte_mask_bits(low == high ? block == low
                                                        : block - low <= (uint8_t)(high - low))
                << i;
    }
    return bits;
}

/* Where each line starts, and the one after. With these known, the processor can work on several
 * lines at once. */
typedef struct {
    const char *starts[LINES + MOST_IN_WINDOW];
    size_t count;
} line_list;

/* Each of the lines has a window's room in the text. Where a window has more than `in_window`, the
 * rest are run together, and so are not plain. */
WF_INLINE void find_lines(const char *at, const char *end, size_t most, int in_window,
                          line_list *lines) {
    size_t count = 0;
    lines->starts[0] = at;
    most = wf_min_size(most, LINES);
    for (int left = 2 * LINES; left > 0 && count < most && end - at >= ROOM; left--) {
        uint64_t feeds = bits_within(at, WINDOW, '\n', '\n');
#pragma GCC unroll 8
        for (int i = 0; i < in_window; i++, feeds &= feeds - 1) {
            lines->starts[count + 1] = at + 1 + (unsigned)__builtin_ctzll(feeds | 1ULL << 63);
            count += feeds != 0;
        }
        at += WINDOW;
    }
    lines->count = wf_min_size(count, most);
}

WF_INLINE bool ends_line(const char *at, const char *next) {
    return at + 1 == next || (at + 2 == next && *at == '\r');
}

/* Finds the ends of the three words after a line's letter, if they hold only bytes from `low` to
 * '9' and all lie within `size`. */
WF_INLINE bool split(const char *line, const char *next, size_t size, uint8_t low,
                     const char *ends[3]) {
    uint64_t first = ~bits_within(line, size, low, '9') & UINT64_MAX >> (64 - size) & ~3ULL;
    uint64_t second = first & (first - 1), third = second & (second - 1);
    if (!third)
        return false;
    ends[0] = line + (unsigned)__builtin_ctzll(first);
    ends[1] = line + (unsigned)__builtin_ctzll(second);
    ends[2] = line + (unsigned)__builtin_ctzll(third);
    return *ends[0] == ' ' && *ends[1] == ' ' && ends_line(ends[2], next);
}

/* For corners such as 1/2/3, where it is the first number's end that is wanted. */
WF_INLINE bool split_slashed(const char *line, const char *next, const char *ends[3]) {
    wf_cursor cursor = {line + 1, next + WINDOW / 2, nullptr};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        if (*cursor.at++ != ' ')
            return false;
        wf_cursor digits = cursor;
        wf_skip_range(&digits, '0', '9');
        ends[i] = digits.at;
        wf_skip_range(&cursor, '/', '9');
    }
    return ends_line(cursor.at, next);
}

/* ---- Converting ---- */

/* Lanes past the last number repeat the first. */
static inline void pad(uint64_t *texts, size_t count) {
    for (; count % WF_DOUBLES; count++)
        texts[count] = texts[0];
}

static inline bytes text_at(const uint64_t *texts) {
    bytes text;
    memcpy(&text, texts, sizeof text);
    return text;
}

/* All ones in the bytes that come before the digits at a lane's end. */
static inline words before_digits(bytes text) {
    words mask = (words)(text - '0' > 9);
    mask |= mask >> 8;
    mask |= mask >> 16;
    return mask | mask >> 32;
}

/* As wf_join_digits, without the bytes in `dropped`. */
static inline values join_digits(bytes text, words dropped) {
    shorts pairs = (shorts)((words)(text - '0') & ~dropped) * (10 << 8 | 1) >> 8;
    halves fours = (halves)pairs * (100 << 16 | 1) >> 16;
    return __builtin_convertvector((words)(fours * 10000) + ((words)fours >> 32), values);
}

/* A bit for each lane that is all zeros. */
static inline unsigned zero_bits(words lanes) {
    return wf_mask_bits((wf_mask)(lanes == 0));
}

/* Gives the indices from 0. Returns how many come before one that is 0, missing or too long. */
static inline size_t convert_indices(uint64_t *texts, size_t count, int32_t *indices) {
    pad(texts, count);
    for (size_t i = 0; i < count; i += WF_DOUBLES) {
        bytes text = text_at(texts + i);
        words before = before_digits(text);
        values own = join_digits(text, before) - 1;
        memcpy(indices + i, &own, sizeof own);
        unsigned faults = zero_bits((words)(text - '0') & ~before & (words)(before != 0));
        if (faults)
            return i + (unsigned)__builtin_ctz(faults);
    }
    return count;
}

typedef struct {
    uint64_t wholes[NUMBERS], fractions[NUMBERS];
    double coordinates[NUMBERS];
    double most_digits; /* as wf_fineness has them */
} vertex_batch;

/* Returns how many numbers come before one that is not a space, perhaps a minus, and digits. Those
 * are fifteen at most, so the quotient is rounded once. */
static inline size_t convert_coordinates(vertex_batch *batch, size_t count, size_t decimals) {
    const words before_point = (words){} + (UINT64_MAX >> 8 >> 8 * (decimals - 1));
    const double unit = wf_exact_powers_of_ten[decimals];
    wf_doubles most = {};
    pad(batch->wholes, count);
    pad(batch->fractions, count);
    for (size_t i = 0; i < count; i += WF_DOUBLES) {
        bytes whole = text_at(batch->wholes + i), fraction = text_at(batch->fractions + i);
        words before = before_digits(whole), last = before & ~(before >> 8);
        words spaces = (words)(whole == ' '), minus = last & (words)(whole == '-') & spaces << 8;
        words strays = (words)(fraction - '0' > 9) & ~before_point;
        unsigned faults = zero_bits(((last & spaces) | minus) & (words)(strays == 0));
        if (faults)
            return i + (unsigned)__builtin_ctz(faults);
        wf_doubles digits =
            __builtin_convertvector(join_digits(whole, before), wf_doubles) * unit +
            __builtin_convertvector(join_digits(fraction, before_point), wf_doubles);
        most = wf_doubles_max(digits, most);
        wf_doubles_put(batch->coordinates + i,
                       (wf_doubles)((words)(digits / unit) | (words)(minus != 0) << 63));
    }
    batch->most_digits = wf_doubles_greatest(most)[0];
    return count;
}

/* ---- Batches ---- */

/* Returns how many of the first lines are plain. */
static inline size_t split_triangles(const line_list *lines, uint64_t *texts) {
    for (size_t count = 0; count < lines->count; count++) {
        const char *line = lines->starts[count], *next = lines->starts[count + 1], *ends[3];
        if (memcmp(line, "f ", 2) != 0 ||
            !(split(line, next, WINDOW / 2, '0', ends) || split_slashed(line, next, ends)))
            return count;
        for (size_t i = 0; i < 3; i++)
            memcpy(&texts[3 * count + i], ends[i] - WORD, WORD);
    }
    return lines->count;
}

static inline void note_highest(const int32_t *indices, size_t count, const char *const *starts,
                                wf_highest_index *highest) {
    int32_t most = -1;
    for (size_t i = 0; i < count; i++)
        most = indices[i] > most ? indices[i] : most;
    for (size_t i = 0; most >= highest->index; i++)
        if (indices[i] == most)
            *highest = (wf_highest_index){most + 1, starts[i / 3]};
}

const char *WF_WIDE_NAME(wf_take_plain_triangles)(WF_CURSOR_MEMBERS, wf_indices *corners,
                                                  wf_highest_index *highest) {
    for (size_t count = LINES; count == LINES && at - origin >= WORD;) {
        line_list lines;
        uint64_t texts[NUMBERS];
        int32_t indices[NUMBERS];
        find_lines(at, end, (corners->capacity - corners->count) / 3, MOST_IN_WINDOW, &lines);
        count = convert_indices(texts, 3 * split_triangles(&lines, texts), indices) / 3;
        if (count == 0)
            break;
        note_highest(indices, 3 * count, lines.starts, highest);
        memcpy(corners->items + corners->count, indices, 3 * count * sizeof *indices);
        corners->count += 3 * count;
        at = lines.starts[count];
    }
    return at;
}

static inline size_t split_vertices(const line_list *lines, size_t decimals, vertex_batch *batch) {
    for (size_t count = 0; count < lines->count; count++) {
        const char *line = lines->starts[count], *ends[3];
        if (memcmp(line, "v ", 2) != 0 || !split(line, lines->starts[count + 1], WINDOW, '-', ends))
            return count;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            const char *point = ends[i] - decimals - 1;
            if (*point != '.')
                return count;
            memcpy(&batch->wholes[3 * count + i], point - WORD, WORD);
            memcpy(&batch->fractions[3 * count + i], ends[i] - WORD, WORD);
        }
    }
    return lines->count;
}

/* Those of a vertex's first number, or 0 if they do not fit a word. */
static size_t count_decimals(const char *line, const char *end) {
    wf_cursor cursor = {line + 2, end, nullptr};
    wf_take(&cursor, '-');
    wf_skip_range(&cursor, '0', '9');
    if (!wf_take(&cursor, '.'))
        return 0;
    const char *first = cursor.at;
    wf_skip_range(&cursor, '0', '9');
    return cursor.at - first <= WORD ? (size_t)(cursor.at - first) : 0;
}

const char *WF_WIDE_NAME(wf_take_plain_vertices)(WF_CURSOR_MEMBERS, wf_points *vertices,
                                                 wf_fineness *fineness) {
    size_t decimals = at - origin >= LOOK_BACK ? count_decimals(at, end) : 0;
    for (size_t count = LINES; count == LINES && decimals > 0;) {
        line_list lines;
        vertex_batch batch;
        find_lines(at, end, vertices->capacity - vertices->count, MOST_IN_WINDOW / 2, &lines);
        count = split_vertices(&lines, decimals, &batch);
        for (size_t sound; (sound = convert_coordinates(&batch, 3 * count, decimals) / 3) < count;)
            count = sound; /* and again, for the most digits of just those */
        if (count == 0)
            break;
        wf_refine(fineness, (wf_fineness){(uint64_t)batch.most_digits, (int64_t)decimals});
        memcpy(vertices->items + vertices->count, batch.coordinates, count * sizeof(wf_vec3));
        vertices->count += count;
        at = lines.starts[count];
    }
    return at;
}
