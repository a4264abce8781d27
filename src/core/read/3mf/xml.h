/* expat under a job's budget, with namespaces, no DTDs and bounded nesting. */
#ifndef WF_READ_3MF_XML_H
#define WF_READ_3MF_XML_H

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/read/cause.h"

enum { WF_XML_MAX_DEPTH = 100 };

typedef struct wf_xml wf_xml;

typedef struct {
    wf_text space; /* the namespace's URI; empty for none */
    const char *local;
} wf_xml_name;

/* A handler returns false after it has recorded an error. All but `open` may be null. */
typedef struct {
    /* The root has depth 0. */
    bool (*open)(wf_xml *xml, void *user, wf_xml_name name, size_t depth);
    bool (*declare)(void *user, const char *prefix, const char *uri);
    /* Gets the text between tags, perhaps in several calls. */
    void (*text)(void *user, wf_text text);
    /* expat is too slow for a million like elements. So when one of `bulk_tags`, such as
     * "<vertices>", has just been opened, `take_bulk` may shorten the `rest` of the document by
     * any whole elements, which expat then never sees. */
    const char *bulk_tags[2];
    bool (*take_bulk)(void *user, wf_text *rest);
} wf_xml_handlers;

/* `name` is for messages. */
bool wf_xml_parse(wf_context *context, wf_text name, wf_text document,
                  const wf_xml_handlers *handlers, void *user);

/* An attribute of the element being opened, or null. `space` is "" for one without a prefix. */
const char *wf_xml_attribute(const wf_xml *xml, const char *space, const char *local);

/* An attribute without a prefix, as an id or an index. WF_NONE if it is missing or is neither. */
uint32_t wf_xml_index(const wf_xml *xml, const char *local);

/* Records an error that begins with the document's name and the line. */
#define wf_xml_error(xml, ...) wf_xml_record_error(xml, wf_cause_of(__VA_ARGS__).text)
#define wf_xml_fail(xml, ...) (wf_xml_error(xml, __VA_ARGS__), false)

[[gnu::cold]] void wf_xml_record_error(const wf_xml *xml, const char *cause);

#endif
