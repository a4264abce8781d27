#include "cli/health.h"

#include "server/operations/address.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 3 };

bool health_check(const server_settings *settings) {
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    int socket = address_connect(settings, PATIENCE_SECONDS);
    if (socket < 0)
        return false;
    char answer[2048] = {};
    if (send(socket, request, strlen(request), MSG_NOSIGNAL) > 0)
        recv(socket, answer, sizeof answer - 1, MSG_WAITALL);
    close(socket);
    if (strncmp(answer, "HTTP/1.1 200 ", strlen("HTTP/1.1 200 ")) == 0)
        return true;
    answer[strcspn(answer, "\r\n")] = '\0';
    fprintf(stderr, "wireframe: the server on %s port %zu is not well: %s\n", settings->host,
            settings->port, *answer ? answer : "it does not answer");
    return false;
}
