/* How other threads hand pointers to an event loop: a pipe, which the loop can poll. */
#ifndef WF_SERVER_HTTP_MAILBOX_H
#define WF_SERVER_HTTP_MAILBOX_H

#include <stddef.h>

typedef enum {
    MAIL_NEW_CONNECTION,
    MAIL_JOB_DONE,
    MAIL_MAKE_ROOM, /* close an idle connection, and then post the semaphore */
    MAIL_STOP,
} mail_kind;

typedef struct {
    mail_kind kind;
    void *subject;
} mail;

typedef struct {
    int read_end, write_end;
} mailbox;

bool mailbox_open(mailbox *box);
void mailbox_close(mailbox *box);
/* From any thread. */
void mailbox_post(const mailbox *box, mail_kind kind, void *subject);
/* Returns how many it took. Call it only when `read_end` polls readable, or it waits. */
size_t mailbox_take(const mailbox *box, mail *taken, size_t most);

#endif
