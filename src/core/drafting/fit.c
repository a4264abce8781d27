/* Chooses a sheet's scale. Text does not shrink with the views, so each candidate is tried: its
 * dimensions are drawn, and the tiles that they make are packed. Dimensions may cost one step of
 * scale. If they would cost more, fewer are written. An assembly's cost none, and its parts list
 * comes before them. */
#include "core/drafting/dimensions.h"
#include "core/drafting/draft.h"

enum {
    MOST_FOLDS = 4,
    VARIED_VIEWS = 3, /* those whose callouts are tried on both sides */
    MOST_STEPS = 12,  /* down from the scale at which the largest view alone fills the frame */
};

/* In letters. */
static constexpr double CLEARANCE = 0.8;
/* In square letters of the frame. The parts list can then take about a third of it. */
static constexpr double AREA_FOR_A_ROW = 200.0;

/* The scales of ISO 5455 in order, with 1:1 at step 0. */
static double standard_scale(int step) {
    static const double up[] = {1, 2, 5};
    int distance = step < 0 ? -step : step;
    double ratio = up[distance % 3];
    for (int i = 0; i < distance / 3; i++)
        ratio *= 10;
    return step < 0 ? 1 / ratio : ratio;
}

static const char *scale_text(wf_context *context, double scale) {
    return wf_printed(context, scale < 1 ? "1:%s" : "%s:1",
                      wf_numeral_of(scale < 1 ? 1 / scale : scale, 4).text);
}

static void mark_panel(wf_draft *draft, wf_panel *panel, double zoom) {
    const wf_elevation *elevation = panel->elevation;
    wf_box box = wf_flat_box(0, 0, panel->size.x * zoom, panel->size.y * zoom);
    double room = wf_max(panel->balloon_room, WF_OVERSHOOT * draft->letter);
    double lengths[2] = {0, INFINITY};
    for (int above = 0; above <= (elevation && elevation->callouts.count); above++) {
        wf_markup *markup = &panel->markups[above];
        wf_markup_reset(markup, draft->context, draft->letter);
        markup->bounds = wf_box_padded(box, room, room);
        if (elevation)
            lengths[above] =
                wf_mark_dimensions(markup, elevation, zoom, above ? WF_ABOVE : WF_RIGHT);
        wf_vec2 over = {box.high.x / 2, markup->bounds.low.y - 1.7 * draft->letter};
        if (panel->caption)
            wf_mark_label(
                markup, WF_LINE_ANNOTATION,
                wf_label_around(wf_text_of(panel->caption), over, 1.2 * draft->letter, false));
    }
    panel->best_markup = lengths[1] < lengths[0];
}

/* Tries each side for the callouts of the first few views that have any. */
static bool pack_panels(wf_draft *draft) {
    for (unsigned sides = 0, varied = 0; sides < 1U << varied; sides++) {
        varied = 0;
        for (size_t i = 0; i < draft->panel_count; i++) {
            wf_panel *panel = &draft->panels[i];
            bool varies =
                panel->elevation && panel->elevation->callouts.count && varied < VARIED_VIEWS;
            panel->markup = &panel->markups[panel->best_markup ^ (varies && sides >> varied++ & 1)];
            draft->page.tiles[i] = panel->tile;
            draft->page.tiles[i].bounds = panel->markup->bounds;
        }
        if (wf_pack(&draft->page))
            return true;
    }
    return false;
}

static bool pack_with_tables(wf_draft *draft, const wf_table *tables, size_t count) {
    enum { SHORTEST_FOLD = 4 * WF_TABLE_COLUMNS };
    draft->page.count = draft->panel_count + count;
    for (size_t folds = 1; folds <= (count ? MOST_FOLDS : 1); folds++) {
        for (size_t i = 0; i < count; i++) {
            wf_markup_reset(&draft->tables[i], draft->context, draft->letter);
            wf_mark_table(&draft->tables[i], &tables[i],
                          wf_min_size(folds, 1 + tables[i].cells.count / SHORTEST_FOLD));
            draft->page.tiles[draft->panel_count + i] =
                (wf_tile){WF_TILE_TABLE, .bounds = draft->tables[i].bounds};
        }
        if (pack_panels(draft))
            return true;
    }
    return false;
}

/* Of the frame, in square letters. */
static double area_of(const wf_draft *draft) {
    wf_vec2 room = wf_box_size(draft->page.frame);
    return room.x * room.y / (draft->letter * draft->letter);
}

/* Also false on failure, which the context then has. */
static bool fits(wf_draft *draft, double scale, int level) {
    wf_context *context = draft->context;
    wf_page *page = &draft->page;
    wf_vec2 room = wf_box_size(page->frame);
    wf_detail detail = wf_detail_at(level, area_of(draft));
    double zoom = scale * draft->measures.millimetres;
    wf_markup_reset(&draft->title_block, context, draft->letter);
    if (!wf_report_progress(context) ||
        !wf_plan_dimensions(&draft->plan, draft->options, detail, draft->letter / zoom) ||
        !wf_mark_title_block(&draft->title_block, draft->options, room.x,
                             scale_text(context, scale), wf_note_of(&draft->plan)))
        return false;
    wf_vec2 size = wf_box_size(draft->title_block.bounds);
    page->title_block = wf_flat_box(page->frame.high.x - size.x, page->frame.high.y - size.y,
                                    page->frame.high.x, page->frame.high.y);
    draft->scale = scale;
    page->front = wf_times(draft->front, zoom);
    page->clearance = CLEARANCE * draft->letter;
    for (size_t i = 0; i < draft->panel_count; i++)
        mark_panel(draft, &draft->panels[i], zoom);
    wf_table tables[WF_VIEW_COUNT];
    size_t count = 0;
    if (draft->kinds.count)
        tables[count++] = wf_parts_list(context, draft->kinds, draft->listed);
    for (size_t i = 0; i < draft->plan.view_count; i++)
        if (draft->plan.views[i].table.count)
            tables[count++] = wf_hole_table(context, &draft->plan.views[i]);
    return size.y <= room.y && pack_with_tables(draft, tables, count) && !wf_failed(context);
}

/* The step of the largest scale at which each view alone fits the frame. */
static int highest_step(const wf_draft *draft) {
    enum { FARTHEST = 3 * 80 };
    wf_vec2 room = wf_box_size(draft->page.frame);
    double share = 0;
    for (const wf_panel *panel = draft->panels; panel < draft->panels + draft->panel_count; panel++)
        share = wf_max(share, wf_max(panel->size.x / room.x, panel->size.y / room.y));
    share *= draft->measures.millimetres;
    int step = 0;
    while (share > 0 && step < FARTHEST && standard_scale(step + 1) * share <= 1)
        step++;
    while (step > -FARTHEST && standard_scale(step) * share > 1)
        step--;
    return step;
}

/* With all that is owed, and as many extras as there is room for. */
static bool fits_in_full(wf_draft *draft, double scale) {
    if (!fits(draft, scale, WF_OWED))
        return false;
    for (int level = WF_FULLEST; level <= WF_OWED; level++)
        if (fits(draft, scale, level))
            return true;
    return false;
}

/* Returns the level of detail, or -1 if no scale fits. */
static int choose_scale(wf_draft *draft) {
    int step = highest_step(draft), lowest = step - MOST_STEPS;
    for (; !fits(draft, standard_scale(step), WF_BARE); step--)
        if (step == lowest || wf_failed(draft->context))
            return -1;
    for (int level = WF_OWED; level <= WF_BARE; level++)
        for (int down = 0; down <= (draft->kinds.count < 2); down++) {
            double scale = standard_scale(step - down);
            if (level == WF_OWED ? fits_in_full(draft, scale) : fits(draft, scale, level))
                return level;
        }
    return -1;
}

static bool refuse_page(const wf_draft *draft) {
    const wf_options *options = draft->options;
    bool wordy = wf_box_size(draft->title_block.bounds).y > wf_box_size(draft->page.frame).y / 2;
    const char *field = !wordy                                      ? "views"
                        : options->title.size > options->block.size ? "title"
                                                                    : "block";
    return wf_fail_option(draft->context, field,
                          "%s: the views and the title block do not fit on the page at any scale; "
                          "use a larger page, or %s",
                          field, wordy ? "a shorter title and block" : "fewer views");
}

static bool fit_given_scale(wf_draft *draft) {
    double scale = draft->options->scale;
    if (fits_in_full(draft, scale))
        return true;
    int chosen = choose_scale(draft);
    if (chosen < 0)
        return refuse_page(draft);
    double largest = draft->scale;
    for (int level = WF_OWED + 1; level <= (scale <= largest ? WF_BARE : chosen); level++)
        if (fits(draft, scale, level))
            return true;
    return wf_fail_option(draft->context, "scale",
                          "scale: the views do not fit on the page at %s; the largest standard "
                          "scale that fits is %s",
                          scale_text(draft->context, scale), scale_text(draft->context, largest));
}

bool wf_fit_draft(wf_draft *draft) {
    draft->listed = wf_min_size(draft->kinds.count, 1 + (size_t)(area_of(draft) / AREA_FOR_A_ROW));
    bool fitted = wf_option_given(draft->options, WF_OPTION_SCALE)
                      ? fit_given_scale(draft)
                      : choose_scale(draft) >= 0 || refuse_page(draft);
    if (fitted)
        wf_loosen(&draft->page);
    return fitted;
}
