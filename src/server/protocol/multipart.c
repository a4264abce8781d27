#include "server/protocol/multipart.h"

#include "server/protocol/field.h"

#include <microhttpd.h>
#include <stdio.h>

enum { MAX_BOUNDARY = 200, MAX_ENTRIES = 1024 };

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

/* Takes the headers off `entry`, and returns its Content-Disposition. */
static wf_text take_headers(wf_text *entry) {
    wf_text line, disposition = {};
    cut_at(entry, "\r\n", &line); /* the rest of the boundary's line */
    while (cut_at(entry, "\r\n", &line) && line.size > 0)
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

/* Only `filename*`, which some libraries send, has percent escapes. A file with no name of its own
 * goes by its field's. */
static const char *copy_file_name(wf_context *context, wf_text disposition, wf_text field_name) {
    wf_text name = field_parameter(disposition, "filename*");
    bool escaped = wf_text_skip(&name, "utf-8''");
    if (!escaped)
        name = field_parameter(disposition, "filename");
    if (name.size == 0)
        name = field_name;
    char *copy = WF_NEW_ZEROED(context, char, name.size + 1);
    if (copy && name.size > 0)
        memcpy(copy, name.data, name.size);
    if (copy && escaped)
        MHD_http_unescape(copy);
    return copy;
}

static bool read_entry(wf_context *context, wf_text entry, file_list *files, wf_options *options) {
    wf_text disposition = take_headers(&entry), name = field_parameter(disposition, "name");
    if (!is_file(disposition, name))
        return name.data ? wf_options_set(context, options, name, entry)
                         : wf_fail(context, WF_ERROR_MESH, "a field of the form has no name");
    if (entry.size == 0) /* a file input that was left empty */
        return true;
    const char *file_name = copy_file_name(context, disposition, name);
    return file_name && WF_PUSH(context, files, (wf_file){file_name, entry.data, entry.size});
}

bool multipart_read(wf_context *context, wf_text content_type, wf_bytes body, file_list *files,
                    wf_options *options) {
    wf_text boundary = field_parameter(content_type, "boundary"), entry;
    if (boundary.size == 0 || boundary.size > MAX_BOUNDARY)
        return wf_fail(context, WF_ERROR_MESH,
                       "Content-Type says multipart/form-data but names no usable boundary; let "
                       "the client set that header itself");
    char delimiter[sizeof "\r\n--" + MAX_BOUNDARY];
    snprintf(delimiter, sizeof delimiter, "\r\n--%.*s", (int)boundary.size, boundary.data);
    if (!cut_at(&body, delimiter + strlen("\r\n"), &entry))
        return wf_fail(context, WF_ERROR_MESH, "the form does not hold its boundary '%s'",
                       wf_excerpt(boundary).text);
    for (int number = 1; !wf_text_skip(&body, "--"); number++) {
        if (number > MAX_ENTRIES)
            return wf_fail(context, WF_ERROR_MESH, "the form has more than %d fields", MAX_ENTRIES);
        if (!cut_at(&body, delimiter, &entry))
            return wf_fail(context, WF_ERROR_MESH,
                           "the form is cut off: no boundary follows field %d", number);
        if (!read_entry(context, entry, files, options))
            return false;
    }
    return true;
}
