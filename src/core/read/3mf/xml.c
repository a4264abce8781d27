#include "core/read/3mf/xml.h"

#include "core/base/scan.h"
#include "core/base/vector.h"

#include <expat.h>

enum {
    SEPARATOR = '\n', /* between a namespace and a local name */
    PIECE_SIZE = 64 << 10,
    LARGEST_PIECE = 1 << 28,
    LONGEST_NAMESPACE = 512, /* expat copies it for each attribute that uses it */
};

struct wf_xml {
    wf_context *context;
    XML_Parser parser;
    const wf_xml_handlers *handlers;
    void *user;
    wf_text name, document;
    const char **attributes;
    size_t depth;
    /* expat's offsets leave out the bytes that were taken in bulk. */
    size_t fed, taken;
    size_t handled;    /* the end of the last event */
    size_t opened_end; /* the end of the last start tag */
};

/* expat's allocator gets no argument that could carry the context. Set only during a parse. */
static thread_local wf_context *parsing_context;

typedef struct {
    alignas(16) size_t size;
} allocation;

static void *allocate(size_t size) {
    allocation *block = WF_NEW(parsing_context, allocation, 2 + size / sizeof *block);
    if (!block)
        return nullptr;
    block->size = size;
    return block + 1;
}

static void release(void *memory) {
    if (memory)
        wf_free(parsing_context, (allocation *)memory - 1);
}

static void *reallocate(void *memory, size_t size) {
    void *moved = allocate(size);
    if (moved && memory) {
        memcpy(moved, memory, wf_min_size(size, ((allocation *)memory)[-1].size));
        release(memory);
    }
    return moved;
}

void wf_xml_record_error(const wf_xml *xml, const char *cause) {
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    size_t offset = (index < 0 ? xml->fed : (size_t)index) + xml->taken, line = 1;
    for (size_t i = 0; i < wf_min_size(offset, xml->document.size); i++)
        line += xml->document.data[i] == '\n';
    wf_record_error(xml->context, WF_ERROR_MESH, "", "%s, line %zu: %s", wf_excerpt(xml->name).text,
                    line, cause);
}

static wf_xml_name split_name(const char *name) {
    const char *separator = strrchr(name, SEPARATOR);
    return (wf_xml_name){{name, separator ? (size_t)(separator - name) : 0},
                         separator ? separator + 1 : name};
}

const char *wf_xml_attribute(const wf_xml *xml, const char *space, const char *local) {
    size_t length = strlen(space);
    for (const char **pair = xml->attributes; *pair; pair += 2)
        if (strncmp(*pair, space, length) == 0 && (!length || pair[0][length] == SEPARATOR) &&
            strcmp(*pair + length + (length > 0), local) == 0)
            return pair[1];
    return nullptr;
}

uint32_t wf_xml_index(const wf_xml *xml, const char *local) {
    const char *given = wf_xml_attribute(xml, "", local);
    wf_text text = wf_trim(wf_text_of(given ? given : ""));
    int64_t index;
    return wf_scan_index(&text.data, text.data + text.size, &index) && (uint64_t)index < WF_NONE
               ? (uint32_t)index
               : WF_NONE;
}

static void finish_event(wf_xml *xml, bool succeeded) {
    xml->handled =
        (size_t)(XML_GetCurrentByteIndex(xml->parser) + XML_GetCurrentByteCount(xml->parser));
    if (!succeeded)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void on_open(void *user, const char *name, const char **attributes) {
    wf_xml *xml = user;
    xml->attributes = attributes;
    size_t depth = xml->depth++;
    if (depth >= WF_XML_MAX_DEPTH)
        wf_xml_error(xml, "elements are nested more than %d deep", WF_XML_MAX_DEPTH);
    finish_event(xml, !wf_failed(xml->context) &&
                          xml->handlers->open(xml, xml->user, split_name(name), depth));
    xml->opened_end = xml->handled;
}

static void on_close(void *user, const char *) {
    ((wf_xml *)user)->depth--;
}

static void on_other(void *user, const char *text, int length) {
    (void)text, (void)length;
    finish_event(user, true);
}

static void on_text(void *user, const char *text, int length) {
    wf_xml *xml = user;
    if (xml->handlers->text)
        xml->handlers->text(xml->user, (wf_text){text, (size_t)length});
    finish_event(xml, true);
}

static void on_namespace(void *user, const char *prefix, const char *uri) {
    wf_xml *xml = user;
    if (uri && strlen(uri) > LONGEST_NAMESPACE)
        wf_xml_error(xml, "a namespace is longer than %d bytes", LONGEST_NAMESPACE);
    if (wf_failed(xml->context) || (prefix && uri && xml->handlers->declare &&
                                    !xml->handlers->declare(xml->user, prefix, uri)))
        XML_StopParser(xml->parser, XML_FALSE);
}

static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    finish_event(user, wf_xml_fail(user, "a DTD (<!DOCTYPE>), with its entities, is not allowed"));
}

/* The length of `text` up to the end of its first bulk tag after `least` bytes, or else 0. */
static size_t find_bulk_tag(const wf_xml *xml, wf_text text, size_t least) {
    const char *end = text.data + text.size;
    for (const char *at = text.data + least; (at = memchr(at, '<', (size_t)(end - at))); at++)
        for (size_t i = 0; i < WF_COUNT_OF(xml->handlers->bulk_tags); i++) {
            const char *tag = xml->handlers->bulk_tags[i];
            if (tag && (size_t)(end - at) >= strlen(tag) && memcmp(at, tag, strlen(tag)) == 0)
                return (size_t)(at - text.data) + strlen(tag);
        }
    return 0;
}

static bool feed(wf_xml *xml, const char *piece, size_t size, bool last) {
    xml->fed += size;
    if (XML_Parse(xml->parser, piece, (int)size, last) != XML_STATUS_OK)
        return wf_xml_fail(xml, "broken XML: %s", XML_ErrorString(XML_GetErrorCode(xml->parser)));
    return !wf_failed(xml->context) && wf_poll(xml->context, size / 8);
}

static bool feed_document(wf_xml *xml) {
    for (wf_text rest = xml->document; rest.size;) {
        /* expat scans an unfinished token anew with each piece, so pieces grow along with it. */
        size_t unfinished = xml->fed - wf_min_size(xml->handled, xml->fed);
        size_t size = wf_min_size(wf_min_size(PIECE_SIZE + unfinished, LARGEST_PIECE), rest.size);
        size_t least = unfinished > PIECE_SIZE / 64 ? wf_min_size(unfinished, size) : 0;
        size_t to_tag = find_bulk_tag(xml, (wf_text){rest.data, size}, least);
        if (to_tag)
            size = to_tag;
        else if (size < rest.size && size > PIECE_SIZE / 2)
            size -= 32; /* not through a bulk tag */
        if (!feed(xml, rest.data, size, false))
            return false;
        rest = (wf_text){rest.data + size, rest.size - size};
        size_t left = rest.size;
        if (to_tag && xml->opened_end == xml->fed && !xml->handlers->take_bulk(xml->user, &rest))
            return false;
        xml->taken += left - rest.size;
    }
    return feed(xml, "", 0, true);
}

bool wf_xml_parse(wf_context *context, wf_text name, wf_text document,
                  const wf_xml_handlers *handlers, void *user) {
    static const XML_Memory_Handling_Suite memory = {allocate, reallocate, release};
    static const char separator[] = {SEPARATOR, '\0'};
    wf_xml xml = {
        .context = context, .handlers = handlers, .user = user, .name = name, .document = document};
    parsing_context = context;
    xml.parser = XML_ParserCreate_MM(nullptr, &memory, separator);
    if (xml.parser) {
        XML_SetUserData(xml.parser, &xml);
        XML_SetElementHandler(xml.parser, on_open, on_close);
        XML_SetCharacterDataHandler(xml.parser, on_text);
        XML_SetDefaultHandlerExpand(xml.parser, on_other);
        XML_SetStartNamespaceDeclHandler(xml.parser, on_namespace);
        XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
        feed_document(&xml);
        XML_ParserFree(xml.parser);
    }
    parsing_context = nullptr;
    return !wf_failed(context);
}
