#include "server/protocol/multipart.h"

#include "server/protocol/field.h"

#include <stdio.h>

enum { MAX_BOUNDARY = 200, MAX_PARTS = 128 };

bool multipart_is_form(wf_text content_type) {
    return wf_text_is(field_next(&content_type, ';'), "multipart/form-data");
}

/* Takes what precedes `separator`, and the separator, off `rest`. False if there is none. */
static bool cut_at(wf_text *rest, const char *separator, wf_text *before) {
    size_t size = strlen(separator);
    const char *found = memmem(rest->data, rest->size, separator, size);
    if (!found)
        return false;
    *before = (wf_text){rest->data, (size_t)(found - rest->data)};
    *rest = (wf_text){found + size, rest->size - before->size - size};
    return true;
}

/* Takes the headers off `part`, and returns its Content-Disposition. */
static wf_text take_headers(wf_text *part) {
    wf_text line, disposition = {0};
    cut_at(part, "\r\n", &line); /* the rest of the boundary's line */
    while (cut_at(part, "\r\n", &line) && line.size > 0)
        if (wf_text_skip(&line, "content-disposition:"))
            disposition = line;
    return disposition;
}

static bool is_file(wf_text disposition, wf_text name) {
    /* `curl -F 'file=<part.obj'` and a <textarea> send no file name. */
    if (wf_text_is(name, "file") || wf_text_is(name, "mesh") || wf_text_is(name, "model"))
        return true;
    return field_parameter(disposition, "filename").data ||
           field_parameter(disposition, "filename*").data;
}

static bool read_part(wf_context *context, wf_text part, wf_bytes *file, wf_options *options) {
    wf_text disposition = take_headers(&part), name = field_parameter(disposition, "name");
    if (!is_file(disposition, name))
        return name.data ? wf_options_set(context, options, name, part)
                         : wf_fail(context, WF_ERROR_MESH, "a part of the form has no name");
    if (part.size == 0) /* a file input that was left empty */
        return true;
    if (file->data)
        return wf_fail(context, WF_ERROR_MESH, "the form holds a second file, '%s'; send only one",
                       wf_excerpt(name).text);
    *file = part;
    return true;
}

bool multipart_read(wf_context *context, wf_text content_type, wf_bytes body, wf_bytes *file,
                    wf_options *options) {
    wf_text boundary = field_parameter(content_type, "boundary"), part;
    if (boundary.size == 0 || boundary.size > MAX_BOUNDARY)
        return wf_fail(context, WF_ERROR_MESH,
                       "Content-Type says multipart/form-data but names no usable boundary; let "
                       "the client set that header itself");
    char delimiter[sizeof "\r\n--" + MAX_BOUNDARY];
    snprintf(delimiter, sizeof delimiter, "\r\n--%.*s", (int)boundary.size, boundary.data);
    if (!cut_at(&body, delimiter + strlen("\r\n"), &part))
        return wf_fail(context, WF_ERROR_MESH, "the form does not hold its boundary '%s'",
                       wf_excerpt(boundary).text);
    for (int number = 1; !wf_text_skip(&body, "--"); number++) {
        if (number > MAX_PARTS)
            return wf_fail(context, WF_ERROR_MESH, "the form has more than %d parts", MAX_PARTS);
        if (!cut_at(&body, delimiter, &part))
            return wf_fail(context, WF_ERROR_MESH,
                           "the form is cut off: no boundary follows part %d", number);
        if (!read_part(context, part, file, options))
            return false;
    }
    return true;
}
