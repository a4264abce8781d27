/* libmicrohttpd gives all of a daemon's connections one size of buffer. It zeroes the buffer after
 * each request, so a large one slows small requests; and it reads a body half a buffer at a time,
 * so a small one slows uploads. Each loop therefore runs two daemons, its lanes, and a connection
 * joins one by the look of its first request. Either lane can serve any request. */
#ifndef WF_SERVER_LANE_H
#define WF_SERVER_LANE_H

typedef enum { LANE_NARROW, LANE_WIDE, LANE_COUNT } lane;

enum {
    NARROW_LANE_BUFFER = 20 << 10, /* just holds the longest head that is allowed */
    WIDE_LANE_BUFFER = 256 << 10,
};

/* Looks at what has arrived, and leaves it unread. */
lane lane_for(int socket);

/* Lets a large body arrive at full speed from its start. */
void lane_open_window(int socket);

#endif
