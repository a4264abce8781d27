/* Appends JSON to a growing buffer. A failure stays in the context, so callers check once. */
#ifndef WF_WRITE_JSON_TEXT_H
#define WF_WRITE_JSON_TEXT_H

#include "core/base/memory.h"
#include "core/base/text.h"

typedef struct {
    wf_context *context;
    wf_buffer *out;
    int decimals; /* of canvas coordinates */
} wf_json;

/* Each of these first writes `before`, which is JSON as it is: ",\"name\":", say. */

void wf_json_raw(const wf_json *json, const char *before);
/* The text is UTF-8. With null data it is null. */
void wf_json_string(const wf_json *json, const char *before, wf_text text);
/* In full precision. */
void wf_json_number(const wf_json *json, const char *before, double number);
void wf_json_vector(const wf_json *json, const char *before, wf_vec3 vector);
/* A list of canvas coordinates; null if the first is NaN. */
void wf_json_coordinates(const wf_json *json, const char *before, const double *values,
                         size_t count);

/* Ends a list whose items were each followed by a comma. */
void wf_json_end_list(const wf_json *json);

#endif
