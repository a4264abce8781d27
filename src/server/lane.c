#include "server/lane.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

lane lane_for(int socket) {
    enum { LARGE_BODY = 512 << 10 };
    char head[6 << 10];
    ssize_t size = recv(socket, head, sizeof head - 1, MSG_PEEK);
    if (size <= 0)
        return LANE_NARROW;
    head[size] = '\0';
    /* A head that overflows the buffer would get the library's own refusal, which explains less. */
    if (size == sizeof head - 1 && !strstr(head, "\r\n\r\n"))
        return LANE_WIDE;
    if (strncmp(head, "POST ", strlen("POST ")) != 0)
        return LANE_NARROW;
    const char *length = strcasestr(head, "\ncontent-length:");
    return length && strtoull(strchr(length, ':') + 1, NULL, 10) < LARGE_BODY ? LANE_NARROW
                                                                              : LANE_WIDE;
}

/* Linux grows the receive buffer to fit a low-water mark, and leaves it so. SO_RCVBUF would stop it
 * from growing further, and is often capped far lower. */
void lane_open_window(int socket) {
    enum { WINDOW = 1 << 20 };
    setsockopt(socket, SOL_SOCKET, SO_RCVLOWAT, &(int){WINDOW}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_RCVLOWAT, &(int){1}, sizeof(int));
}
