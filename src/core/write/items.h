/* Prints long lists in parallel, straight into the answer.
 *
 * A writer reserves room for its whole document once, from each list's bound. Every slice prints at
 * the place where it would start if all before it were as long as they can be, and the gaps are
 * then closed. Coordinates are mostly as long as the canvas allows, so the bounds are close. */
#ifndef WF_WRITE_ITEMS_H
#define WF_WRITE_ITEMS_H

#include "core/base/parallel.h"
#include "core/sheet/sheet.h"
#include "core/write/format.h"

/* Beyond its items, a slice may write up to WF_SLICE_EXTRA bytes, scribbles included. */
enum { WF_SLICE_ITEMS = 1 << 13, WF_SLICE_EXTRA = 160 };

typedef struct {
    char *(*print)(char *out, const void *source, wf_slice slice);
    const void *source;
    size_t count;
    size_t item_size; /* the most that one item takes */
} wf_items;

static inline size_t wf_items_bound(const wf_items *items) {
    return items->count * items->item_size +
           wf_slice_count(items->count, WF_SLICE_ITEMS) * WF_SLICE_EXTRA;
}

/* `out` has room for the bound. Returns the end of the text, or null on failure. */
char *wf_print_items(wf_context *context, char *out, const wf_items *items);

/* How a format spells paths. */
typedef struct {
    char joints[2][8]; /* before a point that goes on with a path, and one that starts a path */
    uint8_t joint_sizes[2];
    char comma; /* between x and y */
} wf_path_syntax;

typedef struct {
    const wf_paths *paths;
    const wf_path_syntax *syntax;
    int decimals;
    size_t step_size; /* the most that a step takes on this canvas */
    /* The text of each point, if most are used several times; else null. A spelling's last byte is
     * the size of its text. */
    char *spellings;
    size_t spelling_size;
} wf_path_printer;

/* The most that a step takes on this sheet. */
static inline size_t wf_step_size(const wf_sheet *sheet, const wf_path_syntax *syntax) {
    return syntax->joint_sizes[1] + wf_fixed_size(sheet->width, sheet->precision) + 1 +
           wf_fixed_size(sheet->height, sheet->precision);
}

bool wf_path_printer_init(wf_context *context, wf_path_printer *printer, const wf_sheet *sheet,
                          const wf_paths *paths, const wf_path_syntax *syntax);

/* A step's point alone. */
char *wf_print_point(char *out, const wf_path_printer *printer, size_t step);

/* Steps, each with its joint. */
char *wf_print_steps(char *out, const wf_path_printer *printer, size_t begin, size_t end);

/* The canvas's size is never rounded so far that the scale would suffer. */
static inline char *wf_print_side(char *out, double side, int decimals) {
    return wf_print_fixed(out, side, decimals > 3 ? decimals : 3);
}

#endif
