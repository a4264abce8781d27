#include "core/read/3mf/bulk.h"

#include "core/base/scan.h"

typedef struct {
    const char *at, *end;
} cursor;

WF_INLINE bool take(cursor *text, const char *literal) {
    size_t length = strlen(literal);
    if ((size_t)(text->end - text->at) < length || memcmp(text->at, literal, length) != 0)
        return false;
    text->at += length;
    return true;
}

WF_INLINE void skip_blanks(cursor *text) {
    while (text->at < text->end &&
           (*text->at == ' ' || *text->at == '\n' || *text->at == '\t' || *text->at == '\r'))
        text->at++;
}

/* Such as p2="3" or slic3rpe:mmu_segmentation="4". */
static bool skip_attribute(cursor *text) {
    const char *at = text->at;
    while (at < text->end && (wf_is_digit(*at) || *at == '_' || *at == ':' ||
                              (wf_lower(*at) >= 'a' && wf_lower(*at) <= 'z')))
        at++;
    bool named = at > text->at;
    text->at = at;
    if (!named || !take(text, "=\""))
        return false;
    while (text->at < text->end && *text->at != '"' && *text->at != '<')
        text->at++;
    return take(text, "\"");
}

WF_INLINE bool take_coordinate(cursor *text, const char *before, double *value,
                               wf_fineness *fineness) {
    return take(text, before) && wf_scan_coordinate(&text->at, text->end, value, fineness) &&
           wf_is_coordinate(*value);
}

WF_INLINE bool take_index(cursor *text, const char *before, size_t count, uint32_t *index) {
    int64_t value;
    if (!take(text, before) || !wf_scan_integer(&text->at, text->end, &value))
        return false;
    *index = (uint32_t)value;
    return (uint64_t)value < count;
}

/* `property` gets a triangle's pid and p1. */
WF_INLINE bool finish_element(cursor *text, wf_3mf_property *property) {
    for (;;) {
        skip_blanks(text);
        if (take(text, "/>"))
            return true;
        uint32_t *index = take(text, "p1=\"")    ? &property->index
                          : take(text, "pid=\"") ? &property->palette
                                                 : nullptr;
        if (index ? !take_index(text, "", WF_NONE, index) || !take(text, "\"")
                  : !skip_attribute(text))
            return false;
    }
}

bool wf_3mf_take_vertices(wf_context *context, wf_text *rest, wf_points *vertices,
                          wf_fineness *fineness) {
    for (cursor text = {rest->data, rest->data + rest->size};;) {
        wf_vec3 point;
        skip_blanks(&text);
        *rest = (wf_text){text.at, (size_t)(text.end - text.at)};
        if (!take_coordinate(&text, "<vertex x=\"", &point.x, fineness) ||
            !take_coordinate(&text, "\" y=\"", &point.y, fineness) ||
            !take_coordinate(&text, "\" z=\"", &point.z, fineness) || !take(&text, "\"") ||
            !finish_element(&text, &(wf_3mf_property){}))
            return true;
        if (!WF_PUSH(context, vertices, point) || !wf_poll(context, 1))
            return false;
    }
}

bool wf_3mf_take_triangles(wf_context *context, wf_text *rest, wf_3mf_shape *shape) {
    wf_indices *corners = &shape->corners;
    size_t vertex_count = shape->vertices.count;
    for (cursor text = {rest->data, rest->data + rest->size};; corners->count += 3) {
        if (!WF_RESERVE(context, corners, 3) || !wf_poll(context, 1))
            return false;
        wf_3mf_property property = {WF_NONE, WF_NONE};
        uint32_t *triangle = corners->items + corners->count;
        skip_blanks(&text);
        *rest = (wf_text){text.at, (size_t)(text.end - text.at)};
        if (!take_index(&text, "<triangle v1=\"", vertex_count, &triangle[0]) ||
            !take_index(&text, "\" v2=\"", vertex_count, &triangle[1]) ||
            !take_index(&text, "\" v3=\"", vertex_count, &triangle[2]) || !take(&text, "\"") ||
            !finish_element(&text, &property))
            return true;
        if (!wf_3mf_paint_from(context, shape, corners->count / 3, property))
            return false;
    }
}
