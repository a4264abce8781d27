#include "server/protocol/problem.h"

#include <cjson/cJSON.h>
#include <microhttpd.h>
#include <stdarg.h>
#include <stdio.h>

bool problem_set(problem *fault, unsigned status, const char *format, ...) {
    if (fault->status)
        return false;
    *fault = (problem){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->cause.message, sizeof fault->cause.message, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_set_from_job(problem *fault, const wf_job *job) {
    static const unsigned statuses[] = {
        [WF_OK] = 500,           [WF_ERROR_OPTION] = 400,    [WF_ERROR_MESH] = 400,
        [WF_ERROR_FORMAT] = 415, [WF_ERROR_INFLATED] = 413,  [WF_ERROR_LIMIT] = 422,
        [WF_ERROR_BUSY] = 503,   [WF_ERROR_CANCELLED] = 503,
    };
    const wf_error *error = wf_job_error(job);
    bool over_memory_limit = error->status == WF_ERROR_LIMIT && job->context->shared->heap.outgrown;
    if (!fault->status)
        *fault = (problem){statuses[error->status], over_memory_limit, *error};
    return false;
}

bool problem_set_over_budget(problem *fault, size_t max_memory) {
    return problem_set(fault, 422,
                       "the job needs more memory than the server's limit of %zu MB (max-memory)",
                       max_memory >> 20);
}

bool problem_set_out_of_memory(problem *fault) {
    if (!fault->status)
        *fault =
            (problem){503, .cause = {.status = WF_ERROR_BUSY,
                                     .message = "the server's memory budget is in use just now"}};
    return false;
}

bool problem_set_no_connections(problem *fault) {
    return problem_set(fault, 503, "the server has no room for another connection");
}

char *problem_as_json(const problem *fault) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "status", fault->status);
    cJSON_AddStringToObject(root, "title", MHD_get_reason_phrase_for(fault->status));
    cJSON_AddStringToObject(root, "detail", fault->cause.message);
    if (fault->cause.field[0])
        cJSON_AddStringToObject(root, "field", fault->cause.field);
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    return text;
}

/* The picture is as large as the default drawing, and has room for the longest message. */
enum { CANVAS = 300, MARGIN = 14, LINE_HEIGHT = 16, LINE_BYTES = 37 };

/* Breaks at the last space that fits, or else between two characters. */
static size_t first_line_size(wf_text text) {
    if (text.size <= LINE_BYTES)
        return text.size;
    const char *space = memrchr(text.data, ' ', LINE_BYTES + 1);
    if (space)
        return (size_t)(space - text.data) + 1;
    size_t size = LINE_BYTES;
    while (size > LINE_BYTES - 3 && (text.data[size] & 0xC0) == 0x80)
        size--;
    return size;
}

static void print_xml_text(FILE *out, wf_text text) {
    for (size_t length; text.size > 0; text.data += length, text.size -= length) {
        length = wf_utf8_length(text);
        if (wf_xml_character_length(text) == 0)
            fputc('?', out);
        else if (strchr("<>&", *text.data))
            fputs(*text.data == '<' ? "&lt;" : *text.data == '>' ? "&gt;" : "&amp;", out);
        else
            fwrite(text.data, 1, length, out);
        length += length == 0;
    }
}

char *problem_as_svg(const problem *fault) {
    char *svg = nullptr;
    size_t size;
    FILE *out = open_memstream(&svg, &size);
    if (!out)
        return nullptr;
    wf_text rest = wf_text_of(fault->cause.message);
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"monospace\" font-size=\"12\">\n<title>",
            CANVAS, CANVAS, CANVAS, CANVAS);
    print_xml_text(out, rest);
    int baseline = MARGIN + LINE_HEIGHT;
    fprintf(out,
            "</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff6f5\" stroke=\"#b42318\"/>\n"
            "<text x=\"%d\" y=\"%d\" font-weight=\"bold\" fill=\"#b42318\">%u %s</text>\n",
            CANVAS, CANVAS, MARGIN, baseline, fault->status,
            MHD_get_reason_phrase_for(fault->status));
    for (baseline += LINE_HEIGHT / 2; rest.size > 0;) {
        size_t line = first_line_size(rest);
        baseline += LINE_HEIGHT;
        fprintf(out, "<text x=\"%d\" y=\"%d\" fill=\"#111\">", MARGIN, baseline);
        print_xml_text(out, (wf_text){rest.data, line});
        fputs("</text>\n", out);
        rest = (wf_text){rest.data + line, rest.size - line};
    }
    fputs("</svg>\n", out);
    fclose(out);
    return svg;
}
