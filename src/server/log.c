#include "server/log.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <unistd.h>

static cJSON *begin_line(const char *level, const char *message) {
    struct timespec now;
    struct tm calendar;
    char stamp[48];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&now.tv_sec, &calendar));
    snprintf(stamp + size, sizeof stamp - size, ".%03ldZ", now.tv_nsec / 1000000);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "time", stamp);
    cJSON_AddStringToObject(line, "level", level);
    cJSON_AddStringToObject(line, "message", message);
    return line;
}

/* A reader that has stopped must not stop the event loops, so a line that does not fit in its pipe
 * is dropped. A pipe that polls writable takes PIPE_BUF bytes whole. */
static void end_line(service *server, cJSON *line) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char text[PIPE_BUF];
    bool written = line && cJSON_PrintPreallocated(line, text, sizeof text, false);
    cJSON_Delete(line);
    if (written) {
        size_t size = strlen(text);
        text[size++] = '\n';
        pthread_mutex_lock(&lock);
        written = poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0 &&
                  write(STDERR_FILENO, text, size) > 0;
        pthread_mutex_unlock(&lock);
    }
    if (!written)
        server->dropped_log_lines++;
}

void log_event(service *server, const char *message, const char *url) {
    cJSON *line = begin_line("info", message);
    if (url) {
        cJSON_AddStringToObject(line, "url", url);
        cJSON_AddStringToObject(line, "version", WF_VERSION);
        cJSON_AddNumberToObject(line, "threads", (double)server->settings.threads);
        cJSON_AddNumberToObject(line, "max_memory", (double)server->settings.max_memory);
    }
    end_line(server, line);
}

static log_level level_of(const request *call, unsigned status) {
    if (status >= 400)
        return LOG_ERROR;
    return request_is_mesh_job(call) ? LOG_INFO : LOG_ALL;
}

/* A balancer's id is kept, so that its log and this one can be joined. */
static bool take_given_id(wf_text given, request_id *id) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:=+/";
    if (given.size == 0 || given.size >= sizeof id->text || strspn(given.data, safe) < given.size)
        return false;
    memcpy(id->text, given.data, given.size + 1);
    return true;
}

/* Bytes that are not plain ASCII are percent-encoded again, since cJSON passes on bad UTF-8. */
static void add_encoded(cJSON *line, const char *key, const char *text) {
    char encoded[512], *out = encoded;
    for (; *text && out < encoded + sizeof encoded - sizeof "%FF"; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte > ' ' && byte < 0x7F && byte != '%')
            *out++ = *text;
        else
            out += snprintf(out, sizeof "%FF", "%%%02X", byte);
    }
    *out = '\0';
    cJSON_AddStringToObject(line, key, encoded);
}

bool log_request(const request *call, unsigned status, request_id *id) {
    bool has_id = take_given_id(call->headers.request_id, id);
    if (level_of(call, status) > call->server->settings.log)
        return has_id;
    if (!has_id)
        snprintf(id->text, sizeof id->text, "%016" PRIx64, call->server->next_request_id++);
    cJSON *line = begin_line(status >= 500 ? "error" : status >= 400 ? "warn" : "info", "request");
    cJSON_AddStringToObject(line, "request_id", id->text);
    if (call->path) { /* the query stays out: it can hold a user's mesh, or a misplaced token */
        add_encoded(line, "method", call->method_name);
        add_encoded(line, "path", call->path);
    }
    cJSON_AddStringToObject(line, "route", rules_of_route[call->target.kind].label);
    cJSON_AddNumberToObject(line, "status", status);
    cJSON_AddNumberToObject(line, "duration_ms", round(timing_total(&call->times) * 1e6) / 1e3);
    cJSON_AddNumberToObject(line, "bytes_in", (double)call->received);
    cJSON_AddNumberToObject(line, "bytes_out", status == 304 ? 0 : (double)call->result.body.size);
    if (call->fault.status)
        cJSON_AddStringToObject(line, "detail", call->fault.cause.message);
    end_line(call->server, line);
    return true;
}
