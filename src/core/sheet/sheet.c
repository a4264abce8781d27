#include "core/sheet/sheet.h"

const char *wf_line_kind_name(wf_line_kind kind) {
    static const char *const names[WF_LINE_KIND_COUNT] = {
        [WF_LINE_EDGE] = "edge",           [WF_LINE_OUTLINE] = "outline",
        [WF_LINE_TANGENT] = "tangent",     [WF_LINE_SLICE] = "slice",
        [WF_LINE_HATCH] = "hatch",         [WF_LINE_TRAIL] = "trail",
        [WF_LINE_HIDDEN] = "hidden",       [WF_LINE_CENTER] = "center",
        [WF_LINE_DIMENSION] = "dimension", [WF_LINE_ANNOTATION] = "annotation",
        [WF_LINE_FRAME] = "frame",
    };
    return names[kind];
}

static bool comes_before(const wf_layer *layer, wf_line_kind kind, uint32_t part) {
    return layer->kind < kind || (layer->kind == kind && layer->part < part);
}

wf_layer *wf_sheet_layer(wf_context *context, wf_sheet *sheet, wf_line_kind kind, uint32_t part) {
    wf_layers *layers = &sheet->layers;
    size_t place = 0;
    for (size_t end = layers->count; place < end;) {
        size_t middle = (place + end) / 2;
        if (comes_before(&layers->items[middle], kind, part))
            place = middle + 1;
        else
            end = middle;
    }
    if (place < layers->count && layers->items[place].kind == kind &&
        layers->items[place].part == part)
        return &layers->items[place];
    if (!WF_RESERVE(context, layers, 1))
        return nullptr;
    wf_layer *layer = &layers->items[place];
    memmove(layer + 1, layer, (layers->count++ - place) * sizeof *layer);
    *layer = (wf_layer){kind, part, .style = sheet->styles[kind]};
    return layer;
}

const wf_layer *wf_sheet_find(const wf_sheet *sheet, wf_line_kind kind) {
    for (size_t i = 0; i < sheet->layers.count; i++)
        if (sheet->layers.items[i].kind == kind)
            return &sheet->layers.items[i];
    return nullptr;
}

/* A view that has the sheet to itself needs no copy. */
static bool place_paths(wf_context *context, wf_paths *paths, const wf_paths *placed,
                        wf_vec2 origin) {
    if (paths->steps.count > 0 || origin.x != 0 || origin.y != 0)
        return wf_paths_append(context, paths, placed, origin);
    *paths = *placed;
    return true;
}

bool wf_sheet_place(wf_context *context, wf_sheet *sheet, wf_layers layers, wf_regions regions,
                    wf_vec2 origin) {
    for (size_t i = 0; i < layers.count; i++) {
        const wf_layer *placed = &layers.items[i];
        wf_layer *layer = wf_sheet_layer(context, sheet, placed->kind, placed->part);
        if (!layer || !place_paths(context, &layer->paths, &placed->paths, origin))
            return false;
        for (size_t j = 0; j < placed->labels.count; j++) {
            wf_label label = placed->labels.items[j];
            label.start = (wf_vec2){label.start.x + origin.x, label.start.y + origin.y};
            if (!WF_PUSH(context, &layer->labels, label))
                return false;
        }
    }
    for (size_t i = 0; i < regions.count; i++) {
        wf_region region = {regions.items[i].part, .colour = regions.items[i].colour};
        if (!place_paths(context, &region.loops, &regions.items[i].loops, origin) ||
            !WF_PUSH(context, &sheet->regions, region))
            return false;
    }
    return true;
}
