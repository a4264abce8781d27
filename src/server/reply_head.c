#include "server/reply_head.h"

#include <stdio.h>
#include <sys/socket.h>
#include <time.h>

void reply_head_begin(reply_head *head) {
    enum { DATE_SIZE = sizeof "Thu, 01 Jan 1970 00:00:00 GMT" - 1 };
    static _Thread_local struct {
        time_t second;
        char text[DATE_SIZE + 1];
    } date;
    time_t now = time(NULL);
    if (now != date.second) {
        struct tm calendar;
        strftime(date.text, sizeof date.text, "%a, %d %b %Y %T GMT", gmtime_r(&now, &calendar));
        date.second = now;
    }
    memcpy(head->text, date.text, DATE_SIZE);
    head->size = DATE_SIZE;
}

/* libmicrohttpd makes three allocations for each header, which together cost as much as drawing
 * the cube. So it is given one header of the right length, and since it refuses line breaks, the
 * text is then written over its copy of the value. */
static bool add_headers(struct MHD_Response *response, const reply_head *head) {
    char filler[sizeof head->text];
    memset(filler, '-', head->size);
    filler[head->size] = '\0';
    if (MHD_add_response_header(response, "Date", filler) == MHD_NO)
        return false;
    memcpy((char *)MHD_get_response_header(response, "Date"), head->text, head->size);
    return true;
}

enum MHD_Result reply_head_queue(const reply_head *head, struct MHD_Connection *http, wf_bytes body,
                                 bool then_close) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    if (then_close)
        MHD_add_response_header(response, "Connection", "close");
    bool queued = add_headers(response, head) && MHD_queue_response(http, head->status, response);
    MHD_destroy_response(response);
    return queued ? MHD_YES : MHD_NO;
}

void reply_head_send_last(const reply_head *head, int socket, wf_bytes body, bool with_body) {
    char text[sizeof head->text + 256];
    int size = snprintf(text, sizeof text,
                        "HTTP/1.1 %u %s\r\nConnection: close\r\nDate: %.*s\r\n"
                        "Content-Length: %zu\r\n\r\n",
                        head->status, MHD_get_reason_phrase_for(head->status), (int)head->size,
                        head->text, body.size);
    struct iovec parts[] = {{text, (size_t)size}, {(void *)body.data, with_body ? body.size : 0}};
    sendmsg(socket, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2},
            MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(socket, SHUT_WR);
}
