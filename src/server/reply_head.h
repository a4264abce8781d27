/* A reply's status and headers, kept as the text that is sent, and the two ways to send them. */
#ifndef WF_SERVER_REPLY_HEAD_H
#define WF_SERVER_REPLY_HEAD_H

#include "wireframe.h"

#include <microhttpd.h>
#include <string.h>

typedef struct {
    unsigned status;
    size_t size;
    char text[3 << 10]; /* the value of Date, and then a line for each other header */
} reply_head;

void reply_head_begin(reply_head *head);

/* A NULL or empty value adds nothing. The value must hold no line break. */
static inline void reply_head_add(reply_head *head, const char *name, const char *value) {
    size_t name_size = strlen(name), value_size = value ? strlen(value) : 0;
    if (value_size == 0 || name_size + value_size + 4 >= sizeof head->text - head->size)
        return;
    char *out = mempcpy(mempcpy(head->text + head->size, "\r\n", 2), name, name_size);
    out = mempcpy(mempcpy(out, ": ", 2), value, value_size);
    head->size = (size_t)(out - head->text);
}

/* Through libmicrohttpd. The body must last until the library says that the request has ended. */
enum MHD_Result reply_head_queue(const reply_head *head, struct MHD_Connection *http, wf_bytes body,
                                 bool then_close);

/* Straight to the socket, whose sending side it then ends. The body must be short. */
void reply_head_send_last(const reply_head *head, int socket, wf_bytes body, bool with_body);

#endif
