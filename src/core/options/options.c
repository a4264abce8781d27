/* Sets options from text and from JSON. JSON values are turned into text, so that both take one
 * path and give the same errors. */
#include "core/options/options.h"

#include "core/base/print.h"
#include "core/options/value.h"

#include <cjson/cJSON.h>

/* Bytes of a list or an object, as JSON or as text. An answer's camera takes under 400. */
enum { MAX_COMPOUND_SIZE = 1024 };

static bool set_json(wf_context *context, wf_options *options, const wf_option *option,
                     const cJSON *value);

static const wf_option *find(wf_context *context, wf_text name) {
    const wf_option *option = wf_option_find(name);
    if (option)
        return option;
    const wf_option *meant = wf_option_nearest(name);
    wf_record_error(context, WF_ERROR_OPTION, wf_excerpt(name).text, "unknown option '%s'%s%s%s",
                    wf_excerpt(name).text, meant ? "; did you mean '" : "",
                    meant ? meant->name : "", meant ? "'?" : "");
    return nullptr;
}

static bool refuse(wf_context *context, const wf_option *option, wf_text text) {
    return wf_fail_option(context, option->name, "%s must be %s, not '%s'", option->name,
                          wf_option_values(option).text, wf_excerpt(text).text);
}

static bool refuse_json(wf_context *context, const wf_option *option) {
    return wf_fail_option(context, option->name, "%s must be %s", option->name,
                          wf_option_values(option).text);
}

static bool keeps_text(const wf_option *option) {
    return option->kind == WF_KIND_TEXT || option->kind == WF_KIND_NAMES ||
           option->kind == WF_KIND_LIST;
}

static bool is_same(const wf_option *option, const void *kept, const wf_value *value) {
    if (option->kind == WF_KIND_COLOUR)
        return wf_same_colour(kept, &value->colour) &&
               wf_is_model_fill(kept) == wf_is_model_fill(&value->colour);
    if (!keeps_text(option))
        return memcmp(kept, value, option->size) == 0;
    return wf_text_compare(*(const wf_text *)kept, value->text) == 0;
}

static bool store(wf_context *context, wf_options *options, const wf_option *option,
                  wf_value *value) {
    wf_option_id id = (wf_option_id)(option - wf_option_table);
    void *place = (char *)options + option->offset;
    if (wf_option_given(options, id))
        return is_same(option, place, value) ||
               wf_fail_option(context, option->name, "%s is given twice, with different values%s",
                              option->name, id < WF_OPTION_EYE ? " (eye sets it too)" : "");
    if (keeps_text(option)) {
        char *copy = WF_NEW(context, char, value->text.size);
        if (!copy)
            return false;
        value->text.data = memcpy(copy, value->text.data, value->text.size);
    }
    memcpy(place, value, option->size);
    options->given |= WF_OPTION_BIT(id);
    return true;
}

static const wf_option *member_of(const wf_option *group, size_t index) {
    return wf_option_find(wf_text_of(group->words[index]));
}

/* The eye, as "rho,theta,phi". */
static bool set_group(wf_context *context, wf_options *options, const wf_option *group,
                      wf_text text) {
    wf_text rest = text;
    for (size_t i = 0; group->words[i]; i++) {
        wf_value value;
        const wf_option *member = member_of(group, i);
        wf_text item = wf_next_item(&rest, ',');
        if (member->kind == WF_KIND_GROUP || item.size == 0)
            return refuse(context, group, text);
        if (!wf_parse_value(member, item, &value))
            return wf_fail_option(context, group->name, "%s: %s must be %s, not '%s'", group->name,
                                  member->name, wf_option_values(member).text,
                                  wf_excerpt(item).text);
        if (!store(context, options, member, &value))
            return false;
    }
    return !rest.data || refuse(context, group, text);
}

static bool set_plain(wf_context *context, wf_options *options, const wf_option *option,
                      wf_text text) {
    wf_value value;
    if (option->kind == WF_KIND_GROUP)
        return set_group(context, options, option, text);
    return wf_parse_value(option, text, &value) ? store(context, options, option, &value)
                                                : refuse(context, option, text);
}

static bool is_point(const wf_option *option) {
    return option->kind == WF_KIND_POINT || option->kind == WF_KIND_ANGLES;
}

static bool is_compound(const wf_option *option) {
    return is_point(option) || option->kind == WF_KIND_GROUP || option->kind == WF_KIND_KEYWORDS;
}

static bool set_json_text(wf_context *context, wf_options *options, const wf_option *option,
                          wf_text text) {
    const char *end = nullptr;
    cJSON *value = text.size <= MAX_COMPOUND_SIZE
                       ? cJSON_ParseWithLengthOpts(text.data, text.size, &end, false)
                       : nullptr;
    bool set = value && end == text.data + text.size && !memchr(text.data, '\0', text.size)
                   ? set_json(context, options, option, value)
                   : refuse(context, option, text);
    cJSON_Delete(value);
    return set;
}

static bool set_text(wf_context *context, wf_options *options, const wf_option *option,
                     wf_text text) {
    wf_text trimmed = wf_trim(text);
    if (trimmed.size == 0)
        return true;
    if (is_compound(option) && (trimmed.data[0] == '[' || trimmed.data[0] == '{'))
        return set_json_text(context, options, option, trimmed);
    return set_plain(context, options, option, option->kind == WF_KIND_TEXT ? text : trimmed);
}

bool wf_options_set(wf_context *context, wf_options *options, wf_text name, wf_text value) {
    const wf_option *option = find(context, name);
    return option && set_text(context, options, option, value);
}

/* The text of a string, a number or a Boolean; null data for anything else. */
static wf_text scalar_text(const cJSON *value, char digits[WF_PRINT_ROOM]) {
    if (cJSON_IsString(value))
        return wf_text_of(value->valuestring);
    if (cJSON_IsBool(value))
        return wf_text_of(cJSON_IsTrue(value) ? "true" : "false");
    if (!cJSON_IsNumber(value))
        return (wf_text){};
    if (!isfinite(value->valuedouble))
        return wf_text_of("infinity");
    return (wf_text){digits, (size_t)(wf_print_exact(digits, value->valuedouble) - digits)};
}

typedef struct {
    char text[MAX_COMPOUND_SIZE];
    size_t size;
} joined;

/* Adds the value and a comma. */
static bool join(joined *list, const cJSON *value) {
    char digits[WF_PRINT_ROOM];
    wf_text text = scalar_text(value, digits);
    if (!text.data || text.size >= sizeof list->text - list->size)
        return false;
    memcpy(list->text + list->size, text.data, text.size);
    list->size += text.size;
    list->text[list->size++] = ',';
    return true;
}

/* An array's items, or a point's coordinates by name. */
static bool join_items(joined *list, const wf_option *option, const cJSON *value) {
    const cJSON *item = value->child;
    if (cJSON_IsArray(value)) {
        while (item && join(list, item))
            item = item->next;
        return !item;
    }
    if (!is_point(option))
        return false;
    int count = 0;
    for (; option->words[count]; count++)
        if (!join(list, cJSON_GetObjectItem(value, option->words[count])))
            return false;
    return cJSON_GetArraySize(value) == count;
}

static bool set_members(wf_context *context, wf_options *options, const wf_option *group,
                        const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next) {
        wf_text name = wf_text_of(member->string);
        int index = wf_find_word(group->words, name);
        if (index < 0)
            return wf_fail_option(context, group->name, "%s has no member '%s'; it is %s",
                                  group->name, wf_excerpt(name).text, wf_option_values(group).text);
        if (!set_json(context, options, member_of(group, (size_t)index), member))
            return false;
    }
    return true;
}

static bool set_json(wf_context *context, wf_options *options, const wf_option *option,
                     const cJSON *value) {
    char digits[WF_PRINT_ROOM];
    wf_text text = scalar_text(value, digits);
    if (cJSON_IsBool(value) && option->kind != WF_KIND_SWITCH)
        return refuse_json(context, option);
    if (text.data)
        return set_text(context, options, option, text);
    if (cJSON_IsNull(value))
        return true;
    if (option->kind == WF_KIND_GROUP && cJSON_IsObject(value))
        return set_members(context, options, option, value);
    joined list = {.size = 0};
    if (!(is_compound(option) || option->kind == WF_KIND_NAMES) ||
        !join_items(&list, option, value))
        return refuse_json(context, option);
    return list.size == 0 ||
           set_plain(context, options, option, (wf_text){list.text, list.size - 1});
}

bool wf_options_set_json(wf_context *context, wf_options *options, const struct cJSON *member) {
    const wf_option *option = find(context, wf_text_of(member->string));
    return option && set_json(context, options, option, member);
}
