#include "server/operations/address.h"

#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

typedef bool socket_setup(int socket, const struct addrinfo *address, int argument);

static void complain(const server_settings *settings, const char *verb, const char *reason) {
    fprintf(stderr, "wireframe: cannot %s %s port %zu: %s\n", verb, settings->host, settings->port,
            reason);
}

/* Tries the host's addresses in turn. */
static int open_socket(const server_settings *settings, const char *verb, int flags,
                       socket_setup *set_up, int argument) {
    char port[8];
    snprintf(port, sizeof port, "%zu", settings->port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM}, *addresses;
    int status = getaddrinfo(settings->host, port, &hints, &addresses), found = -1, error = 0;
    if (status != 0) {
        complain(settings, verb, gai_strerror(status));
        return -1;
    }
    /* A port in use ends the search: a second server must not settle on the other address. */
    for (struct addrinfo *at = addresses; at && found < 0 && error != EADDRINUSE;
         at = at->ai_next) {
        int candidate = socket(at->ai_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
        if (candidate >= 0 && set_up(candidate, at, argument))
            found = candidate;
        error = errno;
        if (candidate >= 0 && found < 0)
            close(candidate);
    }
    freeaddrinfo(addresses);
    if (found < 0)
        complain(settings, verb,
                 error == EADDRINUSE ? "the address is already in use; choose another with --port"
                                     : strerror(error));
    return found;
}

/* Not SO_REUSEPORT, which would let a second server silently take half of the clients. */
static bool start_listening(int socket, const struct addrinfo *address, int backlog) {
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){}, sizeof(int));
    return bind(socket, address->ai_addr, address->ai_addrlen) == 0 && listen(socket, backlog) == 0;
}

int address_listen(const server_settings *settings, server_url *url) {
    int listener = open_socket(settings, "listen on", SOCK_NONBLOCK, start_listening, INT_MAX);
    if (listener < 0)
        return -1;
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[96] = "", port[8] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(url->text, sizeof url->text, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s",
             host, port);
    return listener;
}

/* Linux takes a connection to 0.0.0.0 or :: for one to this machine. */
static bool start_talking(int socket, const struct addrinfo *address, int seconds) {
    struct timeval patience = {.tv_sec = seconds};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connect(socket, address->ai_addr, address->ai_addrlen) == 0;
}

int address_connect(const server_settings *settings, int seconds) {
    return open_socket(settings, "reach a server on", 0, start_talking, seconds);
}
