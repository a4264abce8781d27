/* openapi.json holds the fixed parts. The options and the drawing routes are added to it here. */
#include "server/routes/openapi.h"

#include "core/internal.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

static const char openapi_skeleton[] = {
#embed "openapi.json" suffix(, '\0')
};

/* cJSON's functions pass a null on, so one flag at the end tells whether all went well. */
typedef struct {
    cJSON *root;
    bool failed;
} document;

/* Adds to an object, or with no name to an array. Returns the item, or null. */
static cJSON *add(document *api, cJSON *parent, const char *name, cJSON *item) {
    if (name ? cJSON_AddItemToObject(parent, name, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    api->failed = true;
    return nullptr;
}

[[gnu::format(printf, 4, 5)]] static void add_text(document *api, cJSON *parent, const char *name,
                                                   const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(api, parent, name, cJSON_CreateString(text));
}

static void add_reference(document *api, cJSON *parent, const char *name, const char *section,
                          const char *target) {
    add_text(api, add(api, parent, name, cJSON_CreateObject()), "$ref", "#/components/%s/%s",
             section, target);
}

static cJSON *component(const document *api, const char *section, const char *name) {
    cJSON *all = cJSON_GetObjectItem(cJSON_GetObjectItem(api->root, "components"), section);
    return name ? cJSON_GetObjectItem(all, name) : all;
}

/* In a query, a compound value is its text. */
static const char *schema_type(const wf_option *option, bool in_body) {
    switch (option->kind) {
    case WF_KIND_NUMBER:
        return "\"number\"";
    case WF_KIND_INTEGER:
        return "\"integer\"";
    case WF_KIND_SWITCH:
        return "\"boolean\"";
    case WF_KIND_ANGLE:
    case WF_KIND_DISTANCE:
    case WF_KIND_RATIO:
        return "[\"number\", \"string\"]";
    case WF_KIND_SLICES:
        return "[\"integer\", \"string\"]";
    case WF_KIND_POINT:
    case WF_KIND_ANGLES:
    case WF_KIND_GROUP:
        return in_body ? "[\"array\", \"object\", \"string\"]" : "\"string\"";
    case WF_KIND_KEYWORDS:
    case WF_KIND_NAMES:
        return in_body ? "[\"array\", \"string\"]" : "\"string\"";
    case WF_KIND_KEYWORD:
    case WF_KIND_SECTION:
    case WF_KIND_COLOUR:
    case WF_KIND_TEXT:
    case WF_KIND_LIST:
        break;
    }
    return "\"string\"";
}

static cJSON *add_schema(document *api, cJSON *parent, const char *name, const wf_option *option,
                         bool in_body) {
    cJSON *schema = add(api, parent, name, cJSON_CreateObject());
    add(api, schema, "type", cJSON_Parse(schema_type(option, in_body)));
    if (option->kind == WF_KIND_NUMBER || option->kind == WF_KIND_INTEGER) {
        add(api, schema, "minimum", cJSON_CreateNumber(option->low));
        add(api, schema, "maximum", cJSON_CreateNumber(option->high));
    } else if (option->kind == WF_KIND_KEYWORD) {
        cJSON *words = add(api, schema, "enum", cJSON_CreateArray());
        for (const char *const *word = option->words; *word; word++)
            add_text(api, words, nullptr, "%s", *word);
    }
    return schema;
}

static void add_description(document *api, cJSON *parent, const wf_option *option) {
    char text[1024];
    wf_option_describe(option, text, sizeof text);
    add(api, parent, "description", cJSON_CreateString(text));
}

static void add_option(document *api, const wf_option *option) {
    cJSON *parameter =
        add(api, component(api, "parameters", nullptr), option->name, cJSON_CreateObject());
    add_text(api, parameter, "name", "%s", option->name);
    add_text(api, parameter, "in", "query");
    add_description(api, parameter, option);
    /* In the schema, not the parameter: consoles would fill in every example at once. */
    cJSON *examples = add(api, add_schema(api, parameter, "schema", option, false), "examples",
                          cJSON_CreateArray());
    bool unquoted = option->kind == WF_KIND_NUMBER || option->kind == WF_KIND_INTEGER ||
                    option->kind == WF_KIND_SWITCH;
    add(api, examples, nullptr,
        unquoted ? cJSON_Parse(option->example) : cJSON_CreateString(option->example));
    if (option->kind != WF_KIND_LIST) {
        cJSON *properties = cJSON_GetObjectItem(component(api, "schemas", "Mesh"), "properties");
        add_description(api, add_schema(api, properties, option->name, option, true), option);
    }
}

typedef enum { FROM_SHAPE, FROM_QUERY, FROM_BODY, FROM_FOLDER, FROM_UPLOAD } mesh_origin;

static const struct {
    const char *path, *path_parameter, *operation, *summary;
} routes[] = {
    [FROM_SHAPE] = {"/{shape}", "shape", "drawShape", "Draw a built-in shape"},
    [FROM_QUERY] = {"/render", nullptr, "drawQuery", "Draw a mesh given in the query"},
    [FROM_BODY] = {"/render", nullptr, "drawBody", "Draw a JSON mesh or a model file"},
    [FROM_FOLDER] = {"/models/{path}", "path", "drawModel", "Draw a file of the models folder"},
    [FROM_UPLOAD] = {"/uploads/{id}", "id", "drawUpload", "Draw an uploaded model"},
};

static bool applies(wf_option_id id, mesh_origin origin) {
    if (wf_option_table[id].kind == WF_KIND_LIST)
        return origin == FROM_QUERY;
    return id != WF_OPTION_FORMAT || origin == FROM_BODY || origin == FROM_FOLDER;
}

static void add_content(document *api, const char *response, const wf_writer *writer) {
    cJSON *content = cJSON_GetObjectItem(component(api, "responses", response), "content");
    cJSON *media = add(api, content, writer->media_type, cJSON_CreateObject());
    if (writer == &wf_writers[WF_OUTPUT_JSON])
        add_reference(api, media, "schema", "schemas", "Drawing");
    else
        add_reference(api, media, "schema", "schemas", "Bytes");
}

static void add_response(document *api, const wf_writer *writer) {
    cJSON *response =
        add(api, component(api, "responses", nullptr), writer->extension, cJSON_CreateObject());
    add_text(api, response, "description", "The drawing as a .%s file", writer->extension);
    add(api, response, "content", cJSON_CreateObject());
    add_content(api, writer->extension, writer);
    add_content(api, "accepted", writer);
}

/* With no writer, the path has no extension and Accept chooses. */
static void add_operation(document *api, mesh_origin origin, const wf_writer *writer) {
    char path[32], suffix[16] = "";
    snprintf(path, sizeof path, "%s%s%s", routes[origin].path, writer ? "." : "",
             writer ? writer->extension : "");
    if (writer)
        snprintf(suffix, sizeof suffix, "As%c%s", toupper(writer->extension[0]),
                 writer->extension + 1);
    cJSON *paths = cJSON_GetObjectItem(api->root, "paths"),
          *item = cJSON_GetObjectItem(paths, path);
    cJSON *operation = add(api, item ? item : add(api, paths, path, cJSON_CreateObject()),
                           origin == FROM_BODY ? "post" : "get", cJSON_CreateObject());
    add_text(api, operation, "operationId", "%s%s", routes[origin].operation, suffix);
    add_text(api, operation, "summary", "%s", routes[origin].summary);

    cJSON *parameters = add(api, operation, "parameters", cJSON_CreateArray());
    if (routes[origin].path_parameter)
        add_reference(api, parameters, nullptr, "parameters", routes[origin].path_parameter);
    for (wf_option_id id = 0; id < WF_OPTION_COUNT; id++)
        if (applies(id, origin))
            add_reference(api, parameters, nullptr, "parameters", wf_option_table[id].name);

    cJSON *responses = add(api, operation, "responses", cJSON_CreateObject());
    add_reference(api, responses, "200", "responses", writer ? writer->extension : "accepted");
    /* Generators type a body by one of its media types, JSON if it is listed. So the paths with an
     * extension put files first, and the one without puts the JSON mesh first. */
    if (origin == FROM_BODY)
        add_reference(api, operation, "requestBody", "requestBodies",
                      writer ? "fileBody" : "meshBody");
    else
        add_reference(api, responses, "304", "responses", "unchanged");
    add_reference(api, responses, "400", "responses", "problem");
    add_reference(api, responses, "503", "responses", "busy");
    add_reference(api, responses, "default", "responses", "problem");
}

char *openapi_document() {
    document api = {cJSON_Parse(openapi_skeleton), false};
    add_text(&api, cJSON_GetObjectItem(api.root, "info"), "version", WF_VERSION);
    cJSON *shape_schema = cJSON_GetObjectItem(component(&api, "parameters", "shape"), "schema");
    for (size_t i = 0; wf_shape_name(i); i++)
        add_text(&api, cJSON_GetObjectItem(shape_schema, "enum"), nullptr, "%s", wf_shape_name(i));
    for (size_t id = 0; id < WF_OPTION_COUNT; id++)
        add_option(&api, &wf_option_table[id]);
    for (const wf_writer *writer = wf_writers; writer < wf_writers + WF_OUTPUT_COUNT; writer++) {
        add_response(&api, writer);
        for (size_t origin = 0; origin < WF_COUNT_OF(routes); origin++)
            add_operation(&api, (mesh_origin)origin, writer);
    }
    add_operation(&api, FROM_QUERY, nullptr);
    add_operation(&api, FROM_BODY, nullptr);
    char *text = api.failed ? nullptr : cJSON_PrintUnformatted(api.root);
    cJSON_Delete(api.root);
    return text;
}
