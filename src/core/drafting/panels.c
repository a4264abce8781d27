/* Which views a sheet has, and what each looks at. */
#include "core/arrange/balloons.h"
#include "core/drafting/draft.h"
#include "core/options/table.h"

/* In the order in which they are offered dimensions, with their places in third angle. */
static const struct {
    wf_named_view view;
    int column, row;
} aligned_views[] = {{WF_VIEW_FRONT, 0, 0}, {WF_VIEW_TOP, 0, -1},   {WF_VIEW_RIGHT, 1, 0},
                     {WF_VIEW_LEFT, -1, 0}, {WF_VIEW_BOTTOM, 0, 1}, {WF_VIEW_BACK, 2, 0}};

static wf_panel *add_panel(wf_draft *draft, wf_named_view named, wf_tile tile) {
    wf_panel *panel = &draft->panels[draft->panel_count++];
    *panel = (wf_panel){wf_option_table[WF_OPTION_VIEW].words[named], *draft->options, .tile = tile,
                        .model = draft->model};
    wf_options *options = &panel->options;
    options->theta = wf_view_angles(named).x;
    options->phi = wf_view_angles(named).y;
    options->projection = WF_ORTHOGRAPHIC;
    options->d = options->rho;
    options->given &= ~WF_OPTION_BIT(WF_OPTION_SCALE);
    options->target = wf_box_middle(draft->measures.overall.bounds);
    if (!wf_option_given(options, WF_OPTION_HIDDEN) && draft->model->mesh.corners.count)
        options->hidden = tile.role == WF_TILE_ALIGNED ? WF_HIDDEN_DASH : WF_HIDDEN_REMOVE;
    if (!wf_view_choose(draft->context, options, &draft->model->mesh, &panel->view))
        return nullptr;
    panel->size = wf_elevation_of(&panel->view, draft->measures.overall.bounds).size;
    return panel;
}

static wf_elevation *add_elevation(wf_draft *draft, wf_panel *panel) {
    wf_elevation *view = &draft->plan.views[draft->plan.view_count++];
    *view = wf_elevation_of(&panel->view, draft->measures.overall.bounds);
    view->name = panel->name;
    panel->elevation = view;
    return view;
}

static bool add_aligned_views(wf_draft *draft, unsigned views) {
    int mirror = draft->options->layout == WF_FIRST_ANGLE ? -1 : 1;
    for (size_t i = 0; i < WF_COUNT_OF(aligned_views); i++) {
        if (!(views & 1U << aligned_views[i].view))
            continue;
        int column = aligned_views[i].column;
        wf_tile tile = {WF_TILE_ALIGNED, .column = column == 2 ? column : mirror * column,
                        .row = mirror * aligned_views[i].row};
        wf_panel *panel = add_panel(draft, aligned_views[i].view, tile);
        if (!panel)
            return false;
        wf_elevation *view = add_elevation(draft, panel);
        wf_set_lines(view, &panel->options);
        draft->front.x = tile.row ? view->size.x : draft->front.x;
        draft->front.y = tile.column ? view->size.y : draft->front.y;
    }
    return true;
}

static bool add_picture(wf_draft *draft) {
    wf_panel *panel = add_panel(draft, WF_VIEW_ISO, (wf_tile){.role = WF_TILE_PICTURE});
    if (!panel)
        return false;
    panel->model = draft->picture;
    const wf_mesh *mesh = &draft->picture->mesh;
    wf_view *view = &panel->view;
    wf_box seen = wf_box_empty();
    for (size_t i = 0; i < mesh->vertices.count; i++)
        if (!mesh->used || mesh->used[i])
            seen = wf_box_with(seen, wf_view_to_eye(view, mesh->vertices.items[i]));
    wf_points trails = draft->picture->arrangement->trail_ends;
    for (size_t i = 0; i < trails.count; i++)
        seen = wf_box_with(seen, wf_view_to_eye(view, trails.items[i]));
    wf_vec3 middle = wf_box_middle(seen);
    view->camera.target = wf_add(
        view->camera.target, wf_add(wf_scale(view->right, middle.x), wf_scale(view->up, middle.y)));
    panel->size = wf_box_size(seen);
    return wf_poll(draft->context, mesh->vertices.count);
}

/* Takes off the width that is cut away. It keeps its height, so that it can stand level with the
 * other views. */
static void trim_section(wf_panel *panel, wf_elevation *view, wf_box whole, wf_box rest) {
    double low = wf_dot(wf_sub(rest.low, whole.low), view->right);
    double high = wf_dot(wf_sub(rest.high, whole.high), view->right);
    wf_vec3 *target = &panel->view.camera.target;
    *target = wf_add(*target, wf_scale(view->right, (low + high) / 2));
    view->corner = wf_add(view->corner, wf_scale(view->right, wf_max(low, high)));
    panel->size.x = view->size.x -= fabs(high - low);
}

/* For a section whose plane no view can show. */
static const char *caption_without_line(const wf_draft *draft, const wf_elevation *view,
                                        wf_named_view like) {
    wf_box all = draft->measures.overall.bounds;
    double depth = wf_max(wf_dot(wf_sub(all.low, view->plane), view->toward),
                          wf_dot(wf_sub(all.high, view->plane), view->toward));
    return wf_printed(draft->context, "SECTION %s FROM %s", wf_in_mm(&draft->measures, depth).text,
                      like == WF_VIEW_FRONT ? "FRONT"
                      : like == WF_VIEW_TOP ? "TOP"
                                            : "RIGHT");
}

static bool check_plane(const wf_draft *draft, wf_plane plane) {
    const wf_measures *measures = &draft->measures;
    double low = wf_coordinate(measures->overall.bounds.low, plane.axis) + 0.0; /* never -0 */
    double high = wf_coordinate(measures->overall.bounds.high, plane.axis);
    return (plane.at >= low - measures->tolerance && plane.at <= high + measures->tolerance) ||
           wf_fail_option(draft->context, "section",
                          "section misses the model, which reaches from %g to %g in %c, so views "
                          "cannot show it",
                          low, high, 'x' + plane.axis);
}

static bool add_section(wf_draft *draft, wf_axial wish) {
    static const wf_named_view like[] = {WF_VIEW_RIGHT, WF_VIEW_FRONT, WF_VIEW_TOP};
    int upright = 0;
    while (upright < 2 && wf_main_axis(wf_mesh_direction(draft->options->up,
                                                         wf_axis_direction(upright))) != wish.axis)
        upright++;
    int top_row = draft->options->layout == WF_FIRST_ANGLE ? 1 : -1;
    wf_tile tile = {WF_TILE_SECTION, .row = like[upright] == WF_VIEW_TOP ? top_row : 0};
    wf_panel *panel = add_panel(draft, like[upright], tile);
    if (!panel)
        return false;
    panel->name = "section";
    wf_plane plane = wf_plane_facing(draft->options, draft->model, wish, panel->view.toward);
    if (!check_plane(draft, plane))
        return false;
    draft->cut = *draft->model;
    panel->model = &draft->cut;
    if (!wf_cut_model(draft->context, draft->options, plane, &draft->cut))
        return false;
    wf_elevation *view = add_elevation(draft, panel);
    /* A needle that is too thin to count for the model's bounds may count for the cut's. */
    wf_box whole = draft->model->mesh.bounds, rest = draft->cut.mesh.bounds;
    rest = (wf_box){wf_box_nearest(whole, rest.low), wf_box_nearest(whole, rest.high)};
    wf_make_section(view, wf_scale(wf_axis_direction(plane.axis), plane.at), whole, rest);
    trim_section(panel, view, whole, rest);
    panel->caption = wf_plan_cutting_line(&draft->plan, view->plane, view->toward)
                         ? "SECTION A-A"
                         : caption_without_line(draft, view, like[upright]);
    return true;
}

bool wf_add_panels(wf_draft *draft) {
    const wf_options *options = draft->options;
    unsigned views = options->views;
    if (views & WF_VIEWS_AUTO)
        views |= 1 << WF_VIEW_FRONT | 1 << WF_VIEW_TOP | 1 << WF_VIEW_RIGHT | 1 << WF_VIEW_ISO;
    if (!add_aligned_views(draft, views) || (views & 1 << WF_VIEW_ISO && !add_picture(draft)))
        return false;
    if (options->balloons) {
        draft->panels[views & 1 << WF_VIEW_ISO ? draft->panel_count - 1 : 0].balloon_room =
            wf_balloon_room(options);
        if (!wf_list_kinds(draft->context, draft->model->arrangement, &draft->kinds))
            return false;
    }
    wf_axial wish = options->section;
    bool cuts = wf_option_given(options, WF_OPTION_SECTION) ||
                (views & WF_VIEWS_AUTO && options->lines != WF_LINES_OUTLINE &&
                 wf_choose_section(&draft->plan, options->up, &wish));
    return !cuts || add_section(draft, wish);
}
