#include "core/drafting/tables.h"

/* In letters. */
static constexpr double ROW_HEIGHT = 2.0;
static constexpr double BASELINE =
    1.44; /* from the top of a row; descenders must clear the rule below */
static constexpr double CELL_PADDING = 0.7;
static constexpr double FOLD_GAP = 0.5;
static constexpr double LONGEST_NAME = 22.0;

static void mark_row(wf_markup *markup, const wf_table *table, const char *const *cells,
                     const double *edges, wf_vec2 corner) {
    const double letter = markup->letter, padding = CELL_PADDING * letter;
    for (int i = 0; i < WF_TABLE_COLUMNS; i++) {
        wf_text text = wf_text_of(cells[i]);
        double x = table->flush_right[i] ? edges[i + 1] - padding - wf_text_width(text, letter)
                                         : edges[i] + padding;
        wf_vec2 start = {corner.x + x, corner.y + BASELINE * letter};
        wf_mark_label(markup, WF_LINE_ANNOTATION, (wf_label){text, start, letter, false});
    }
}

static void mark_fold(wf_markup *markup, const wf_table *table, const double *edges, double left,
                      size_t first, size_t rows) {
    double pitch = ROW_HEIGHT * markup->letter, right = left + edges[WF_TABLE_COLUMNS];
    double bottom = (double)(rows + 1) * pitch;
    wf_mark_box(markup, WF_LINE_ANNOTATION, wf_flat_box(left, 0, right, bottom));
    for (int i = 1; i < WF_TABLE_COLUMNS; i++)
        wf_mark_line(markup, WF_LINE_ANNOTATION, (wf_vec2){left + edges[i], 0},
                     (wf_vec2){left + edges[i], bottom});
    mark_row(markup, table, table->headings, edges, (wf_vec2){left, 0});
    for (size_t row = 0; row < rows; row++) {
        wf_vec2 corner = {left, (double)(row + 1) * pitch};
        wf_mark_line(markup, WF_LINE_ANNOTATION, corner, (wf_vec2){right, corner.y});
        mark_row(markup, table, table->cells.items + WF_TABLE_COLUMNS * (first + row), edges,
                 corner);
    }
}

void wf_mark_table(wf_markup *markup, const wf_table *table, size_t folds) {
    const double letter = markup->letter;
    double edges[WF_TABLE_COLUMNS + 1] = {};
    for (size_t column = 0; column < WF_TABLE_COLUMNS; column++) {
        double width = wf_max(3, wf_text_width(wf_text_of(table->headings[column]), 1));
        for (size_t i = column; i < table->cells.count; i += WF_TABLE_COLUMNS)
            width = wf_max(width, wf_text_width(wf_text_of(table->cells.items[i]), 1));
        edges[column + 1] = edges[column] + (width + 2 * CELL_PADDING) * letter;
    }
    size_t rows = table->cells.count / WF_TABLE_COLUMNS, each = (rows + folds - 1) / folds;
    double left = 0;
    for (size_t first = 0; first < rows; first += each) {
        mark_fold(markup, table, edges, left, first, wf_min_size(each, rows - first));
        left += edges[WF_TABLE_COLUMNS] + FOLD_GAP * letter;
    }
    if (table->caption)
        wf_mark_label(markup, WF_LINE_ANNOTATION,
                      (wf_label){wf_text_of(table->caption), {0, -0.7 * letter}, letter, false});
}

wf_table wf_hole_table(wf_context *context, const wf_elevation *view) {
    return (wf_table){view->name ? wf_printed(context, "Holes in %s view", view->name) : nullptr,
                      {"HOLE", "X", "Y"},
                      {false, true, true},
                      view->table};
}

wf_table wf_parts_list(wf_context *context, wf_kind_rows kinds, size_t rows) {
    wf_table table = {nullptr, {"ITEM", "QTY", "NAME"}, {true, true, false}, {}};
    for (size_t i = 0; i < rows; i++) {
        wf_kind_row row = kinds.items[i];
        wf_text name = wf_take_line(&row.name, LONGEST_NAME);
        const char *cells[] = {
            wf_printed(context, "%u", row.number), wf_printed(context, "%u", row.count),
            wf_printed(context, "%.*s%s", (int)name.size, name.data, row.name.size ? "…" : "")};
        (void)WF_APPEND(context, &table.cells, cells, WF_TABLE_COLUMNS);
    }
    if (rows < kinds.count)
        table.caption = wf_printed(context, "%zu more not listed", kinds.count - rows);
    return table;
}

const char *wf_note_of(const wf_plan *plan) {
    if (!plan->left_out)
        return plan->note;
    return wf_printed(plan->context, "%s%s%zu DIMENSION%s LEFT OUT", plan->note ? plan->note : "",
                      plan->note ? ". " : "", plan->left_out, plan->left_out > 1 ? "S" : "");
}
