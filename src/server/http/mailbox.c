#include "server/http/mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool mailbox_open(mailbox *box) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *box = (mailbox){ends[0], ends[1]};
    return true;
}

void mailbox_close(mailbox *box) {
    close(box->read_end);
    close(box->write_end);
}

/* A write to a pipe that is this short is never split. */
void mailbox_post(const mailbox *box, mail_kind kind, void *subject) {
    while (write(box->write_end, &(mail){kind, subject}, sizeof(mail)) < 0 && errno == EINTR)
        ;
}

size_t mailbox_take(const mailbox *box, mail *taken, size_t most) {
    ssize_t size = read(box->read_end, taken, most * sizeof *taken);
    return size > 0 ? (size_t)size / sizeof *taken : 0;
}
