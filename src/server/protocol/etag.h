/* Entity tags, of the form "HASH-SIZE". A 304 must state the size of the body that it stands for,
 * so with the size in the tag a 304 can be sent without making that body. */
#ifndef WF_SERVER_PROTOCOL_ETAG_H
#define WF_SERVER_PROTOCOL_ETAG_H

#include "core/internal.h"

typedef struct {
    char text[sizeof "\"0123456789abcdef-0123456789abcdef\""]; /* with its quotes */
} entity_tag;

entity_tag etag_make(uint64_t hash, size_t size);

/* Whether the value of an If-None-Match lists `tag` or is "*". */
bool etag_is_listed(wf_text list, const entity_tag *tag);
/* Whether it lists a tag with that hash. If so, sets `size` to the tag's. */
bool etag_find(wf_text list, uint64_t hash, size_t *size);

#endif
