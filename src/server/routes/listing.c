/* A page is the first paths after the last one of the page before. The walk keeps only those, so a
 * folder of any size takes little memory, and files may come and go between pages. */
#include "server/routes/listing.h"

#include "server/jobs/folder.h"
#include "server/protocol/url.h"

#include <cjson/cJSON.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { LARGEST_PAGE = 1000, MAX_DEPTH = 16 /* each level holds a descriptor */ };

typedef struct {
    char *path;
    size_t bytes;
} listed_model;

typedef struct {
    wf_context *context;
    const char *folder, *after;
    size_t limit, count;
    listed_model *found; /* sorted; one more than `limit` shows that there is a next page */
    char path[PATH_MAX];
} listing;

/* The server goes by a file's content, but a list cannot read every file. */
static bool has_model_extension(const char *name) {
    static const char *const short_forms[] = {"stp", "igs", nullptr};
    const char *dot = strrchr(name, '.');
    return dot && (wf_find_word(wf_option_table[WF_OPTION_FORMAT].words, wf_text_of(dot + 1)) >
                       WF_FORMAT_DETECT ||
                   wf_find_word(short_forms, wf_text_of(dot + 1)) >= 0);
}

static bool is_utf8(wf_text text) {
    for (size_t length; text.size > 0 && (length = wf_utf8_length(text)) > 0;)
        text = (wf_text){text.data + length, text.size - length};
    return text.size == 0;
}

static bool is_past_the_page(const listing *list) {
    return list->count > list->limit && strcmp(list->path, list->found[list->limit].path) > 0;
}

static bool add_file(listing *list) {
    if (!has_model_extension(list->path) || strcmp(list->path, list->after) <= 0 ||
        is_past_the_page(list))
        return true;
    struct stat status;
    int file = folder_open(list->folder, wf_text_of(list->path), &status);
    if (file < 0)
        return true;
    close(file);
    char *path = WF_NEW(list->context, char, strlen(list->path) + 1);
    if (!path)
        return false;
    stpcpy(path, list->path);
    if (list->count > list->limit)
        wf_free(list->context, list->found[--list->count].path);
    size_t place = list->count++;
    for (; place > 0 && strcmp(list->found[place - 1].path, path) > 0; place--)
        list->found[place] = list->found[place - 1];
    list->found[place] = (listed_model){path, (size_t)status.st_size};
    return true;
}

/* `list->path` is the directory's, with its final slash. Links to directories are not followed:
 * they could go round in a circle, and what they may lead to is listed under its own path. */
static bool walk(listing *list, int parent, const char *name, int depth) {
    size_t prefix = strlen(list->path);
    if (depth > MAX_DEPTH || strncmp(list->path, list->after, prefix) < 0 || is_past_the_page(list))
        return true;
    int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | (depth ? O_NOFOLLOW : 0));
    DIR *directory = file >= 0 ? fdopendir(file) : nullptr;
    if (!directory) {
        int cause = errno;
        if (file >= 0)
            close(file);
        return (depth > 0 && cause != EMFILE && cause != ENFILE && cause != ENOMEM) ||
               wf_fail(list->context, WF_ERROR_BUSY, "the models folder cannot be read: %s",
                       strerrordesc_np(cause));
    }
    bool going = true;
    for (const struct dirent *entry; going && (entry = readdir(directory));) {
        wf_text child = wf_text_of(entry->d_name);
        going = wf_report_progress(list->context);
        if (child.data[0] == '.' || prefix + child.size + 2 > PATH_MAX || !is_utf8(child))
            continue;
        char *end = stpcpy(list->path + prefix, child.data);
        going = going && (entry->d_type == DT_DIR || add_file(list));
        stpcpy(end, "/");
        if (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN)
            going = going && walk(list, file, child.data, depth + 1);
    }
    closedir(directory);
    return going;
}

static cJSON *add_next(cJSON *page, const listing *list) {
    if (list->count <= list->limit)
        return cJSON_AddNullToObject(page, "next");
    char url[3 * PATH_MAX + 64];
    size_t used = (size_t)snprintf(url, sizeof url, "/models/?limit=%zu&after=", list->limit);
    url_escape(url + used, sizeof url - used, wf_text_of(list->found[list->limit - 1].path),
               "-._~/");
    return cJSON_AddStringToObject(page, "next", url);
}

static char *print_page(const listing *list) {
    cJSON *page = cJSON_CreateObject(), *models = cJSON_AddArrayToObject(page, "models");
    bool whole = models && add_next(page, list);
    for (size_t i = 0; whole && i < wf_min_size(list->count, list->limit); i++) {
        cJSON *model = cJSON_CreateObject();
        whole = cJSON_AddItemToArray(models, model) &&
                cJSON_AddStringToObject(model, "path", list->found[i].path) &&
                cJSON_AddNumberToObject(model, "bytes", (double)list->found[i].bytes);
    }
    char *text = whole ? cJSON_PrintUnformatted(page) : nullptr;
    cJSON_Delete(page);
    return text;
}

bool listing_make(request *call) {
    const char *after = MHD_lookup_connection_value(call->http, MHD_GET_ARGUMENT_KIND, "after");
    const char *limit = MHD_lookup_connection_value(call->http, MHD_GET_ARGUMENT_KIND, "limit");
    listing list = {call->result.job->context, call->server->settings.models, after ? after : "",
                    .limit = LARGEST_PAGE};
    if (limit && *limit) {
        char *end;
        list.limit = strtoul(limit, &end, 10);
        if (*end || list.limit < 1 || list.limit > LARGEST_PAGE)
            return wf_fail_option(list.context, "limit",
                                  "limit must be a whole number from 1 to %d, not '%s'",
                                  LARGEST_PAGE, wf_excerpt(wf_text_of(limit)).text);
    }
    list.found = WF_NEW(list.context, listed_model, list.limit + 1);
    if (!list.found || !walk(&list, AT_FDCWD, list.folder, 0))
        return false;
    if (!(call->result.own_text = print_page(&list)))
        return problem_set_out_of_memory(&call->fault);
    call->result.body = wf_text_of(call->result.own_text);
    return true;
}
