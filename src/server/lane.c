#include "server/lane.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

lane lane_for(int socket) {
    enum { LARGE_BODY = 512 << 10 };
    char head[2048] = {0};
    if (recv(socket, head, sizeof head - 1, MSG_PEEK) <= 0 || strncmp(head, "POST ", 5) != 0)
        return LANE_NARROW;
    const char *length = strcasestr(head, "\ncontent-length:");
    return length && strtoull(strchr(length, ':') + 1, NULL, 10) < LARGE_BODY ? LANE_NARROW
                                                                              : LANE_WIDE;
}
