#include "core/write/json_facts.h"

#include "core/sheet/font.h"

#include <stdio.h>

static void put_part(const wf_json *json, const wf_part_facts *part, wf_anchor anchor) {
    char colour[8];
    snprintf(colour, sizeof colour, "#%02x%02x%02x", part->colour.red, part->colour.green,
             part->colour.blue);
    wf_json_string(json, "{\"name\":", part->name);
    wf_json_number(json, ",\"triangles\":", (double)part->triangles);
    wf_json_vector(json, ",\"bounds\":[", part->bounds.low);
    wf_json_vector(json, ",", part->bounds.high);
    wf_json_string(json, "],\"color\":", part->colour.alpha ? wf_text_of(colour) : (wf_text){});
    wf_json_number(json, ",\"number\":", part->number);
    wf_json_coordinates(json, ",\"anchor\":",
                        (double[]){anchor.clearance > 0 ? anchor.point.x : NAN, anchor.point.y}, 2);
    wf_json_raw(json, "},");
}

static void put_parts(const wf_json *json, const wf_report *report) {
    wf_json_raw(json, ",\"parts\":[");
    for (size_t i = 0; i < report->arrangement->parts.count; i++)
        if (report->arrangement->parts.items[i].drawn)
            put_part(json, &report->arrangement->parts.items[i], report->anchors[i]);
    wf_json_end_list(json);
}

static void put_section(const wf_json *json, const wf_section *section) {
    if (!section) {
        wf_json_raw(json, ",\"section\":null");
        return;
    }
    wf_json_string(json, ",\"section\":{\"axis\":", (wf_text){&"xyz"[section->plane.axis], 1});
    wf_json_number(json, ",\"at\":", section->plane.at);
    wf_json_number(json, ",\"area\":", section->area);
    wf_json_raw(json, "}");
}

static void put_marks(const wf_json *json, wf_marks marks) {
    wf_json_raw(json, ",\"marks\":[");
    for (size_t i = 0; i < marks.count; i++) {
        const wf_mark *mark = &marks.items[i];
        wf_json_string(json, "{\"text\":", mark->text);
        wf_json_coordinates(json, ",\"point\":", (double[]){mark->point.x, mark->point.y}, 2);
        wf_json_raw(json, mark->visible ? ",\"visible\":true}," : ",\"visible\":false},");
    }
    wf_json_end_list(json);
}

static void put_holes(const wf_json *json, wf_holes holes) {
    wf_json_raw(json, ",\"holes\":[");
    for (size_t i = 0; i < holes.count; i++) {
        const wf_hole *hole = &holes.items[i];
        wf_json_number(json, "{\"diameter\":", hole->diameter);
        wf_json_vector(json, ",\"point\":", hole->point);
        wf_json_vector(json, ",\"axis\":", hole->axis);
        wf_json_number(json, ",\"depth\":", hole->depth);
        wf_json_raw(json, hole->through ? ",\"through\":true}," : ",\"through\":false},");
    }
    wf_json_end_list(json);
}

static void put_views(const wf_json *json, wf_placed_views views) {
    wf_json_raw(json, ",\"views\":[");
    for (size_t i = 0; i < views.count; i++) {
        const wf_placed_view *view = &views.items[i];
        wf_json_string(json, "{\"name\":", view->name ? wf_text_of(view->name) : (wf_text){});
        wf_json_number(json, ",\"scale\":", view->scale);
        wf_json_coordinates(
            json, ",\"box\":", (double[]){view->left, view->top, view->right, view->bottom}, 4);
        wf_json_raw(json, "},");
    }
    wf_json_end_list(json);
}

static void put_texts(const wf_json *json, wf_layers layers) {
    wf_json_raw(json, ",\"texts\":[");
    for (size_t layer = 0; layer < layers.count; layer++) {
        for (size_t i = 0; i < layers.items[layer].labels.count; i++) {
            const wf_label *label = &layers.items[layer].labels.items[i];
            wf_box box = wf_label_box(label);
            wf_json_string(json, "{\"text\":", label->text);
            wf_json_coordinates(
                json, ",\"box\":", (double[]){box.low.x, box.low.y, box.high.x, box.high.y}, 4);
            wf_json_raw(json, "},");
        }
    }
    wf_json_end_list(json);
}

void wf_json_facts(const wf_json *json, const wf_sheet *sheet, const wf_report *report) {
    if (report->fields & WF_FIELD_PARTS)
        put_parts(json, report);
    if (report->fields & WF_FIELD_SECTION)
        put_section(json, report->arrangement ? report->arrangement->section : nullptr);
    if (report->fields & WF_FIELD_MARKS)
        put_marks(json, report->marks);
    if (report->fields & WF_FIELD_HOLES)
        put_holes(json, report->holes);
    if (report->fields & WF_FIELD_VIEWS)
        put_views(json, report->views);
    if (report->fields & WF_FIELD_TEXTS)
        put_texts(json, sheet->layers);
}
