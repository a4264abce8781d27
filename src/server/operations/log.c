#include "server/operations/log.h"

#include "core/internal.h"
#include "server/protocol/url.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_uint_fast64_t dropped_lines;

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

/* cJSON would print each number and scan it back, while the answer waits. */
static void add_number(cJSON *line, const char *key, double number) {
    cJSON_AddRawToObject(line, key, wf_numeral_of(number, 3).text);
}

/* A reader that has stopped must not stop the event loops, so a line that does not fit in its pipe
 * is dropped. A pipe that polls writable takes PIPE_BUF bytes whole. */
static void end_line(cJSON *line) {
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
        dropped_lines++;
}

uint64_t log_dropped_lines() {
    return dropped_lines;
}

void log_event(const char *message) {
    end_line(begin_line("info", message));
}

void log_listening(const server_settings *settings, const char *url) {
    cJSON *line = begin_line("info", "listening");
    cJSON_AddStringToObject(line, "url", url);
    cJSON_AddStringToObject(line, "version", WF_VERSION);
    add_number(line, "threads", (double)settings->threads);
    add_number(line, "max_memory", (double)settings->max_memory);
    end_line(line);
}

/* Random, so that replicas' ids differ. */
void log_make_id(request_id *id) {
    uint64_t number = 0;
    if (getentropy(&number, sizeof number) != 0)
        number = (uint64_t)random();
    snprintf(id->text, sizeof id->text, "%016" PRIx64, number);
}

bool log_take_given_id(wf_text given, request_id *id) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:=+/";
    if (given.size == 0 || given.size >= sizeof id->text || strspn(given.data, safe) < given.size)
        return false;
    memcpy(id->text, given.data, given.size + 1);
    return true;
}

/* Bytes that are not plain ASCII are percent-encoded again, since cJSON passes on bad UTF-8. */
static void add_encoded(cJSON *line, const char *key, const char *text) {
    char encoded[512];
    /* A URL whose "?" was mangled has its signature in the path. */
    const char *signature = strstr(text, "&sig=");
    wf_text shown = signature ? (wf_text){text, (size_t)(signature - text)} : wf_text_of(text);
    url_escape(encoded, sizeof encoded, shown, "!\"#$&'()*+,-./:;<=>?@[\\]^_`{|}~");
    cJSON_AddStringToObject(line, key, encoded);
}

void log_request(const logged_request *entry) {
    unsigned status = entry->status;
    cJSON *line = begin_line(status >= 500 ? "error" : status >= 400 ? "warn" : "info", "request");
    cJSON_AddStringToObject(line, "request_id", entry->id);
    if (entry->path) {
        add_encoded(line, "method", entry->method);
        add_encoded(line, "path", entry->path);
    }
    cJSON_AddStringToObject(line, "route", entry->route);
    add_number(line, "status", status);
    add_number(line, "duration_ms", entry->seconds * 1e3);
    add_number(line, "bytes_in", (double)entry->bytes_in);
    add_number(line, "bytes_out", (double)entry->bytes_out);
    if (entry->detail)
        cJSON_AddStringToObject(line, "detail", entry->detail);
    end_line(line);
}
