/* The title block is a flow of cells, each with a caption over its value. A row takes as many as
 * fit, and they are stretched to fill it. Text that is too long for a row is wrapped. */
#include "core/drafting/tables.h"

/* In letters. */
static constexpr double BLOCK_WIDTH = 52.0;
static constexpr double PADDING = 0.6;
static constexpr double CAPTION = 0.72;
static constexpr double TITLE = 1.4;
static constexpr double PITCH = 1.6; /* in the line's own letters */
static constexpr double SYMBOL_WIDTH = 8.0;

typedef struct {
    wf_text caption, value;
    double height; /* of the value's letters; 0 for the symbol of the layout */
    double width;
} cell;

typedef WF_LIST(cell) cells;

static cell cell_of(wf_text caption, wf_text value, double height) {
    double width = wf_max(wf_text_width(caption, CAPTION), wf_text_width(value, height));
    return (cell){caption, value, height,
                  wf_max(width, height > 0 ? 4 : SYMBOL_WIDTH) + 3 * PADDING};
}

/* Returns the y of the bottom. Lengths are in letters. */
static double mark_lines(wf_markup *markup, wf_text text, wf_vec2 corner, double width,
                         double height) {
    do {
        wf_text line = wf_take_line(&text, width / height);
        wf_vec2 start = {corner.x, corner.y + (PITCH + 1.1) / 2 * height};
        wf_mark_label(
            markup, height > 1 ? WF_LINE_FRAME : WF_LINE_ANNOTATION,
            (wf_label){line, wf_times(start, markup->letter), height * markup->letter, false});
        corner.y += (PITCH + (text.size ? 0.2 : 0.1)) * height;
    } while (text.size);
    return corner.y;
}

/* ISO 5456-2: a frustum and the view of its small end. In third angle that view stands beside the
 * small end, and in first angle beside the large one. */
static void mark_symbol(wf_markup *markup, wf_vec2 middle, wf_sheet_layout layout) {
    const double letter = markup->letter, radius = 1.1 * letter;
    double side = layout == WF_THIRD_ANGLE ? -1 : 1;
    wf_vec2 centre = {middle.x + side * 1.5 * radius, middle.y};
    double small = middle.x - side * 1.5 * radius - radius, large = small + 2 * radius;
    const wf_vec2 corners[] = {{small, middle.y - radius / 2},
                               {large, middle.y - radius},
                               {large, middle.y + radius},
                               {small, middle.y + radius / 2}};
    for (int i = 0; i < 4; i++)
        wf_mark_line(markup, WF_LINE_FRAME, corners[i], corners[(i + 1) % 4]);
    wf_mark_circle(markup, WF_LINE_FRAME, centre, radius);
    wf_mark_circle(markup, WF_LINE_FRAME, centre, radius / 2);
    wf_mark_line(markup, WF_LINE_ANNOTATION, (wf_vec2){middle.x - 2.9 * radius, middle.y},
                 (wf_vec2){middle.x + 2.9 * radius, middle.y});
    wf_mark_line(markup, WF_LINE_ANNOTATION, (wf_vec2){centre.x, centre.y - 1.25 * radius},
                 (wf_vec2){centre.x, centre.y + 1.25 * radius});
}

/* Returns the y of its bottom. */
static double mark_row(wf_markup *markup, const cell *row, size_t count, double top, double stretch,
                       wf_sheet_layout layout) {
    const double letter = markup->letter;
    double left = 0, bottom = top + 3.4;
    for (const cell *own = row; own < row + count; left += own++->width * stretch) {
        double width = own->width * stretch - 2 * PADDING;
        if (own->height == 0)
            continue;
        double y =
            mark_lines(markup, own->caption, (wf_vec2){left + PADDING, top + 0.2}, width, CAPTION);
        y = mark_lines(markup, own->value, (wf_vec2){left + PADDING, y}, width, own->height);
        bottom = wf_max(bottom, y + 0.3);
    }
    left = 0;
    for (const cell *own = row; own < row + count; left += own++->width * stretch) {
        wf_vec2 middle = {left + own->width * stretch / 2, (top + bottom) / 2};
        if (own->height == 0)
            mark_symbol(markup, wf_times(middle, letter), layout);
        if (own > row)
            wf_mark_line(markup, WF_LINE_ANNOTATION, (wf_vec2){left * letter, top * letter},
                         (wf_vec2){left * letter, bottom * letter});
    }
    wf_mark_line(markup, top > 0 ? WF_LINE_ANNOTATION : WF_LINE_FRAME, (wf_vec2){0, top * letter},
                 (wf_vec2){left * letter, top * letter});
    return bottom;
}

static bool add_users_cells(wf_context *context, wf_text block, cells *list) {
    for (wf_text rest = block; rest.data;) {
        wf_text item = wf_next_item(&rest, ';'), value = item;
        wf_text caption = wf_next_item(&value, ':');
        if (item.size && !value.data)
            return wf_fail_option(context, "block",
                                  "block: '%s' needs a name and a colon, as in Material:PETG;Rev:B",
                                  wf_excerpt(item).text);
        if (item.size && !WF_PUSH(context, list, cell_of(caption, wf_trim(value), 1)))
            return false;
    }
    return true;
}

static double mark_flow(wf_markup *markup, const cell *list, size_t count, double top, double width,
                        wf_sheet_layout layout) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        double used = list[end++].width;
        while (end < count && used + list[end].width <= width)
            used += list[end++].width;
        top = mark_row(markup, list + first, end - first, top, width / used, layout);
    }
    return top;
}

bool wf_mark_title_block(wf_markup *markup, const wf_options *options, double most_width,
                         const char *scale, const char *note) {
    wf_context *context = markup->context;
    double width = wf_min(BLOCK_WIDTH, most_width / markup->letter);
    cells upper = {};
    if ((note && !WF_PUSH(context, &upper, cell_of(wf_text_of("NOTE"), wf_text_of(note), 1))) ||
        !add_users_cells(context, options->block, &upper))
        return false;
    wf_text title = options->title.data ? wf_trim(options->title) : wf_text_of("");
    cell lower[] = {cell_of(wf_text_of("TITLE"), title, TITLE),
                    cell_of(wf_text_of("SCALE"), wf_text_of(scale), 1),
                    cell_of(wf_text_of("UNIT"), wf_text_of("mm"), 1),
                    cell_of(wf_text_of(""), wf_text_of(""), 0)};
    /* The title takes the rest of the last row, or else a row of its own. */
    double rest = width - lower[1].width - lower[2].width - lower[3].width - 1e-9;
    lower[0].width = lower[0].width <= rest ? rest : width;
    double bottom = mark_flow(markup, upper.items, upper.count, 0, width, options->layout);
    bottom = mark_flow(markup, lower, WF_COUNT_OF(lower), bottom, width, options->layout);
    /* The sheet's frame is its other two sides. */
    wf_mark_line(markup, WF_LINE_FRAME, (wf_vec2){0, 0}, (wf_vec2){0, bottom * markup->letter});
    WF_LIST_FREE(context, &upper);
    return !wf_failed(context);
}
