#include "core/arrange/arrange.h"

#include "core/arrange/facts.h"
#include "core/arrange/ghosts.h"
#include "core/arrange/pattern.h"
#include "core/arrange/place.h"
#include "core/arrange/solids.h"
#include "core/arrange/split.h"
#include "core/arrange/trails.h"
#include "core/base/print.h"
#include "core/options/value.h"
#include "core/surface/weld.h"

#include <stdio.h>

typedef struct {
    const wf_options *options;
    wf_model *model;
    wf_arrangement *arrangement;
} job;

/* ---- Choosing ---- */

static bool choose_parts(wf_context *context, const job *work) {
    const wf_options *options = work->options;
    const wf_parts *names = &work->model->mesh.parts;
    const bool *only = nullptr, *omit = nullptr, *marked = nullptr;
    if ((options->only.data && !(only = wf_match_parts(context, "only", options->only, names))) ||
        (options->omit.data && !(omit = wf_match_parts(context, "omit", options->omit, names))) ||
        (options->highlight.data &&
         !(marked = wf_match_parts(context, "highlight", options->highlight, names))))
        return false;
    bool any = !omit;
    for (size_t i = 0; i < names->list.count; i++) {
        wf_part_facts *part = &work->arrangement->parts.items[i];
        part->drawn = (!only || only[i]) && !(omit && omit[i]);
        part->highlighted = marked && marked[i];
        any |= part->drawn;
    }
    return any || wf_fail_option(context, "omit", "omit leaves out every part%s: nothing is left",
                                 only ? " that only names" : "");
}

/* ---- Moving ---- */

/* A part's name may have a colon in it, so the last one counts. */
static bool add_move(wf_context *context, const job *work, wf_text item) {
    size_t after = item.size;
    while (after > 0 && item.data[after - 1] != ':')
        after--;
    wf_value value;
    if (after == 0 ||
        !wf_parse_value(&wf_option_table[WF_OPTION_TARGET],
                        wf_trim((wf_text){item.data + after, item.size - after}), &value))
        return wf_fail_option(context, "move", "move must be PATTERN:x,y,z, not '%s'",
                              wf_excerpt(item).text);
    const bool *moved =
        wf_match_parts(context, "move", (wf_text){item.data, after - 1}, &work->model->mesh.parts);
    const wf_vec3 step = {value.numbers[0], value.numbers[1], value.numbers[2]};
    for (size_t i = 0; moved && i < work->arrangement->parts.count; i++) {
        wf_vec3 *offset = &work->arrangement->parts.items[i].offset;
        *offset = moved[i] ? wf_add(*offset, step) : *offset;
        if (!wf_is_coordinate(wf_length(*offset)))
            return wf_fail_option(context, "move", "move takes a part too far to compute");
    }
    bool added = moved && wf_add_trails(context, moved, step, work->arrangement, work->model);
    wf_free(context, moved);
    return added;
}

/* The centre is that of the whole model, so that a part keeps its place from step to step. */
static bool move_parts(wf_context *context, const job *work) {
    const wf_options *options = work->options;
    wf_vec3 centre = wf_box_middle(work->model->mesh.bounds);
    for (size_t i = 0; i < work->arrangement->parts.count; i++) {
        wf_part_facts *part = &work->arrangement->parts.items[i];
        part->offset = wf_scale(wf_sub(wf_box_middle(part->bounds), centre), options->explode);
        if (!wf_is_coordinate(wf_length(part->offset)))
            return wf_fail_option(context, "explode", "explode takes a part too far to compute");
    }
    for (wf_text rest = options->move; rest.data;) {
        wf_text item = wf_next_item(&rest, ';');
        if (item.size && !add_move(context, work, item))
            return false;
    }
    return true;
}

static bool moves_any(const wf_arrangement *arrangement) {
    for (size_t i = 0; i < arrangement->parts.count; i++)
        if (!wf_same_point(arrangement->parts.items[i].offset, (wf_vec3){0, 0, 0}))
            return true;
    return false;
}

static bool place_parts(wf_context *context, wf_model *model) {
    const wf_arrangement *arrangement = model->arrangement;
    bool disturbed = moves_any(arrangement);
    for (size_t i = 0; i < arrangement->parts.count; i++)
        disturbed |= !arrangement->parts.items[i].drawn;
    return !disturbed ||
           (wf_place_parts(context, arrangement->parts.items, model) &&
            (!model->mesh.ghosts || wf_place_ghosts(context, arrangement, &model->mesh)));
}

/* ---- Colouring ---- */

/* Faces hide what is behind them, so glass is filled like anything else. */
static wf_colour fill_of(const wf_options *options, const wf_part_facts *part, wf_rgba own) {
    if (part->highlighted)
        return options->highlight_fill;
    if (!wf_is_model_fill(&options->fill))
        return options->fill;
    wf_colour fill = own.alpha ? (wf_colour){own.red, own.green, own.blue, 255, ""} : options->fill;
    snprintf(fill.text, sizeof fill.text, "#%02x%02x%02x", fill.red, fill.green, fill.blue);
    return fill;
}

static bool fill_runs(wf_context *context, const wf_options *options, wf_model *model) {
    const wf_parts *parts = &model->mesh.parts;
    wf_colour *fills = WF_NEW(context, wf_colour, parts->runs.count);
    for (size_t i = 0; fills && i < parts->runs.count; i++) {
        wf_run run = parts->runs.items[i];
        fills[i] = fill_of(options, &model->arrangement->parts.items[run.part], run.colour);
        if (!wf_poll(context, 1))
            return false;
    }
    model->run_fills = fills;
    return fills;
}

/* ---- All of it ---- */

/* A sheet measures the parts where they belong. */
static bool keep_assembled(wf_context *context, const job *work, bool fills) {
    wf_model *model = WF_NEW(context, wf_model, 1);
    wf_arrangement *own = WF_NEW_ZEROED(context, wf_arrangement, 1);
    if (!model || !own ||
        !WF_APPEND(context, &own->parts, work->arrangement->parts.items,
                   work->arrangement->parts.count))
        return false;
    own->kind_count = work->arrangement->kind_count;
    for (size_t i = 0; i < own->parts.count; i++)
        own->parts.items[i].offset = (wf_vec3){0, 0, 0};
    *model = *work->model;
    model->arrangement = own;
    model->overlay = (wf_overlay){};
    work->arrangement->assembled = model;
    return place_parts(context, model) && (!fills || fill_runs(context, work->options, model));
}

static bool reshapes(const wf_options *options) {
    return options->only.data || options->omit.data || options->move.data || options->explode > 0 ||
           options->views || wf_option_given(options, WF_OPTION_SECTION);
}

/* True edges are recovered from the model as it came, since its pieces would give others. */
static bool needs_true_faces(const wf_options *options, unsigned fields, bool circles) {
    return (options->crease == WF_CREASE_AUTO && options->lines == WF_LINES_FEATURE) || circles ||
           options->views || options->dimensions != WF_DIMENSIONS_NONE || fields & WF_FIELD_HOLES;
}

static bool check_has_parts(wf_context *context, const wf_options *options, const wf_mesh *mesh) {
    static const wf_option_id needy[] = {WF_OPTION_ONLY, WF_OPTION_OMIT, WF_OPTION_HIGHLIGHT,
                                         WF_OPTION_MOVE, WF_OPTION_SECTION};
    for (size_t i = 0; !mesh->parts.list.count && i < WF_COUNT_OF(needy); i++) {
        const char *name = wf_option_table[needy[i]].name;
        if (wf_option_given(options, needy[i]))
            return wf_fail_option(context, name,
                                  "%s needs faces or edges, and the mesh has points alone", name);
    }
    return true;
}

bool wf_arrange(wf_context *context, const wf_options *options, unsigned fields, bool circles,
                wf_model *model) {
    wf_mesh *mesh = &model->mesh;
    bool by_part = options->highlight.data || options->balloons || fields & WF_FIELD_PARTS;
    bool fills = by_part || wf_is_model_fill(&options->fill);
    bool names =
        by_part || reshapes(options) || (fields & WF_FIELD_LAYERS && mesh->parts.list.count);
    if (!fills && !names)
        return true;
    bool splits = names && mesh->parts.list.count <= 1;
    job work = {options, model, WF_NEW_ZEROED(context, wf_arrangement, 1)};
    if (!work.arrangement ||
        (!mesh->parts.runs.count && !wf_mesh_finish_parts(context, mesh, (wf_text){})) ||
        !check_has_parts(context, options, mesh))
        return false;
    if (mesh->corners.count && (splits || reshapes(options)) &&
        ((needs_true_faces(options, fields, circles) &&
          !(splits ? wf_find_faces_and_solids(context, model) : wf_need_faces(context, model))) ||
         (splits && !wf_split_into_solids(context, model))))
        return false;
    model->arrangement = work.arrangement;
    return wf_list_parts(context, mesh, work.arrangement) && choose_parts(context, &work) &&
           move_parts(context, &work) &&
           (!options->views || !moves_any(work.arrangement) ||
            keep_assembled(context, &work, fills)) &&
           place_parts(context, model) && (!fills || fill_runs(context, options, model));
}

wf_plane wf_plane_facing(const wf_options *options, const wf_model *model, wf_axial wish,
                         wf_vec3 toward) {
    wf_plane plane = {wish.axis, wish.number, 1};
    if (!wish.has_number)
        plane.at = wf_coordinate(wf_box_middle(model->mesh.bounds), wish.axis);
    double eye = wf_coordinate(toward, wish.axis);
    if (options->projection == WF_PERSPECTIVE && !options->views)
        eye += (wf_coordinate(options->target, wish.axis) - plane.at) / options->rho;
    plane.side = eye < -WF_LEAST_ROUNDING ? -1 : 1;
    return plane;
}

static bool fail_for_nothing_left(wf_context *context, wf_plane plane, wf_box bounds) {
    char low[WF_PRINT_ROOM], high[WF_PRINT_ROOM];
    *wf_print_exact(low, wf_coordinate(bounds.low, plane.axis)) = '\0';
    *wf_print_exact(high, wf_coordinate(bounds.high, plane.axis)) = '\0';
    return wf_fail_option(context, "section",
                          "section cuts all of the model away: it reaches from %s to %s in %c", low,
                          high, 'x' + plane.axis);
}

bool wf_cut_model(wf_context *context, const wf_options *options, wf_plane plane, wf_model *model) {
    wf_arrangement *arrangement = WF_NEW(context, wf_arrangement, 1);
    wf_section *section = WF_NEW_ZEROED(context, wf_section, 1);
    if (!arrangement || !section)
        return false;
    *arrangement = *model->arrangement;
    arrangement->section = section;
    model->arrangement = arrangement;
    section->plane = plane;
    wf_box whole = model->mesh.bounds;
    if (!wf_take_section(context, model, section) ||
        (model->mesh.ghosts && !wf_cut_ghosts(context, plane, &model->mesh)))
        return false;
    if (!model->mesh.corners.count && !model->mesh.edges.count)
        return fail_for_nothing_left(context, plane, whole);
    return !model->run_fills || fill_runs(context, options, model);
}
