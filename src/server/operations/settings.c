#include "server/operations/settings.h"

#include "server/operations/system.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

typedef enum { TEXT, ORIGIN, COUNT, SIZE, SECONDS, LEVEL, SWITCH } setting_type;

typedef struct {
    const char *flag, *placeholder;
    size_t offset;
    setting_type type;
    double lowest, highest;
    const char *fallback; /* Null where there is none, or it depends on the machine */
    const char *help;
} setting;

#define AT(member) offsetof(server_settings, member)
static constexpr double VAST = 0x1p60;

static const setting table[] = {
    {"host", "ADDRESS", AT(host), TEXT, 0, 0, "127.0.0.1", "where to listen; 0.0.0.0 for all"},
    {"port", "N", AT(port), COUNT, 0, 65535, "8080", "0 picks a free one"},
    {"threads", "N", AT(threads), COUNT, 1, 1024, nullptr, "cores to use (all that are allowed)"},
    {"models", "DIR", AT(models), TEXT, 0, 0, nullptr, "a folder to serve under /models/"},
    {"list-models", "", AT(list_models), SWITCH, 0, 0, nullptr, "let /models/ list that folder"},
    {"cors", "ORIGIN", AT(cors), ORIGIN, 0, 0, nullptr, "the site whose scripts may read /models/"},
    {"max-body", "SIZE", AT(max_body), SIZE, 1, VAST, "128M", "of a request, also once inflated"},
    {"max-triangles", "N", AT(max_triangles), COUNT, 1, VAST, "5000000", "of a mesh"},
    {"max-pixels", "N", AT(max_pixels), COUNT, 1, VAST, "40000000", "of a PNG"},
    {"max-memory", "SIZE", AT(max_memory), SIZE, 4 << 20, VAST, nullptr,
     "for the whole process (3/4 of what is allowed)"},
    {"max-cache", "SIZE", AT(max_cache), SIZE, 1, VAST, nullptr,
     "for loaded models (1/2 of max-memory)"},
    {"max-uploads", "SIZE", AT(max_uploads), SIZE, 0, VAST, nullptr,
     "for /uploads; 0 turns them off (1/2 of max-cache)"},
    {"max-queue", "N", AT(max_queue), COUNT, 1, 1e6, "256", "jobs that may wait for a worker"},
    {"timeout", "SECONDS", AT(timeout), SECONDS, 0.001, 1e6, "30", "for one job"},
    {"drain-delay", "SECONDS", AT(drain_delay), SECONDS, 0, 3600, "0",
     "to keep accepting after SIGTERM"},
    {"log", "LEVEL", AT(log), LEVEL, 0, 0, "info", "off, error, info or all"},
};

enum { SETTING_COUNT = WF_COUNT_OF(table) };

/* Bytes in a unit such as "", "k", "MB", "Mi" or "GiB"; NAN for anything else. */
static double size_unit(const char *unit) {
    static const char prefixes[] = "kmgt";
    const char *prefix = *unit ? strchr(prefixes, wf_lower(*unit)) : nullptr;
    if (prefix)
        unit += wf_lower(unit[1]) == 'i' ? 2 : 1;
    if (*unit && strcasecmp(unit, "b") != 0)
        return NAN;
    return prefix ? pow(1024, (double)(prefix - prefixes + 1)) : 1;
}

/* NAN unless the text is a number of that type. */
static double parse_number(setting_type type, const char *text) {
    char *unit;
    double number = strtod(text, &unit);
    if (unit == text)
        return NAN;
    unit += strspn(unit, " ");
    if (type == SIZE)
        return floor(number * size_unit(unit));
    if (type == SECONDS)
        return !*unit || strcmp(unit, "s") == 0 ? number : NAN;
    return !*unit && number == floor(number) ? number : NAN;
}

static bool set_number(const setting *entry, const char *source, const char *text, void *member) {
    double number = parse_number(entry->type, text);
    if (isnan(number))
        fprintf(stderr, "wireframe: %s: '%s' is not %s\n", source, text,
                entry->type == SIZE      ? "a size such as 512M or 2G"
                : entry->type == SECONDS ? "a number of seconds"
                                         : "a whole number");
    else if (number < entry->lowest)
        fprintf(stderr, "wireframe: %s: '%s' is below the least, %.15g\n", source, text,
                entry->lowest);
    else if (number > entry->highest)
        fprintf(stderr, "wireframe: %s: '%s' is above the most, %.15g\n", source, text,
                entry->highest);
    else if (entry->type == SECONDS)
        *(double *)member = number;
    else
        *(size_t *)member = (size_t)number;
    return number >= entry->lowest && number <= entry->highest;
}

static bool set_level(const char *source, const char *text, log_level *member) {
    static const struct {
        const char *name;
        log_level level;
    } levels[] = {{"off", LOG_OFF},   {"none", LOG_OFF}, {"error", LOG_ERROR}, {"warn", LOG_ERROR},
                  {"info", LOG_INFO}, {"all", LOG_ALL},  {"debug", LOG_ALL}};
    for (size_t i = 0; i < WF_COUNT_OF(levels); i++) {
        if (strcasecmp(text, levels[i].name) == 0) {
            *member = levels[i].level;
            return true;
        }
    }
    fprintf(stderr, "wireframe: %s: '%s' is not off, error, info or all\n", source, text);
    return false;
}

static bool set_switch(const char *source, const char *text, bool *member) {
    int value = wf_switch_value(wf_text_of(text));
    if (value < 0)
        fprintf(stderr, "wireframe: %s: '%s' is not true or false\n", source, text);
    *member = value == 1;
    return value >= 0;
}

/* Browsers compare an origin letter for letter, so one with a path would never match. */
static bool check_origin(const char *source, const char *text) {
    const char *host = strstr(text, "://");
    if (strcmp(text, "*") == 0 || (host && !strpbrk(host + 3, "/,") && !strpbrk(text, " \r\n")))
        return true;
    fprintf(stderr,
            "wireframe: %s: '%s' is not * or one origin such as https://example.com, with no "
            "path or final slash\n",
            source, text);
    return false;
}

/* `source` names the flag or the variable in a message. */
static bool set(server_settings *settings, const setting *entry, const char *source,
                const char *text) {
    void *member = (char *)settings + entry->offset;
    if (!text || !*text)
        return true;
    if (entry->type == LEVEL)
        return set_level(source, text, member);
    if (entry->type == SWITCH)
        return set_switch(source, text, member);
    if (entry->type != TEXT && entry->type != ORIGIN)
        return set_number(entry, source, text, member);
    *(const char **)member = text;
    return entry->type == TEXT || check_origin(source, text);
}

static bool set_from_environment(server_settings *settings, const setting *entry) {
    char name[32];
    snprintf(name, sizeof name, "WIREFRAME_%s", entry->flag);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    const char *text = getenv(name);
    /* Kubernetes sets WIREFRAME_PORT=tcp://... in every pod beside a service named wireframe. */
    if (entry->offset == AT(port) && (!text || !*text || strstr(text, "://")))
        return set(settings, entry, "PORT", getenv("PORT"));
    return set(settings, entry, name, text);
}

static bool names_setting(const char *flag, const setting *entry) {
    const char *name = entry->flag;
    if (strncmp(flag, "--", 2) != 0)
        return false;
    for (flag += 2; *name && (*flag == '_' ? '-' : wf_lower(*flag)) == *name; flag++)
        name++;
    return !*name && (!*flag || *flag == '=');
}

/* Fills `given`, by place in the table, from "--flag value" and "--flag=value". */
static bool find_flags(char **flags, const char *given[SETTING_COUNT]) {
    for (const char *flag; (flag = *flags++);) {
        size_t index = 0;
        while (index < SETTING_COUNT && !names_setting(flag, &table[index]))
            index++;
        const char *equals = strchr(flag, '=');
        if (index == SETTING_COUNT) {
            fprintf(stderr, "wireframe: unknown flag '%.*s'; see wireframe serve --help\n",
                    (int)strcspn(flag, "="), flag);
            return false;
        }
        bool stands_alone = table[index].type == SWITCH && !wf_is_switch_word(*flags);
        given[index] = equals ? equals + 1 : stands_alone ? "true" : *flags++;
        if (!given[index]) {
            fprintf(stderr, "wireframe: %s needs a value\n", flag);
            return false;
        }
    }
    return true;
}

/* A token that came from a file often ends in a newline, which no header can carry. */
wf_text settings_token() {
    const char *token = getenv("WIREFRAME_TOKEN");
    return token && *token ? wf_trim(wf_text_of(token)) : (wf_text){};
}

/* Fills in what depends on other settings, and refuses those that contradict each other. */
static bool complete(server_settings *settings) {
    if (!settings->max_cache)
        settings->max_cache = settings->max_memory / 2;
    if (settings->max_uploads == SIZE_MAX)
        settings->max_uploads = settings->max_cache / 2;
    const char *fault =
        settings->token.data && settings->token.size == 0 ? "WIREFRAME_TOKEN holds only white space"
        : settings->list_models && !settings->models      ? "--list-models needs --models"
                                                          : nullptr;
    if (fault)
        fprintf(stderr, "wireframe: %s\n", fault);
    return !fault;
}

bool settings_read(server_settings *settings, char **flags) {
    const char *given[SETTING_COUNT] = {};
    *settings = (server_settings){.threads = system_core_count(),
                                  .max_memory = system_memory_limit() / 4 * 3,
                                  .max_uploads = SIZE_MAX,
                                  .token = settings_token()};
    if (!find_flags(flags, given))
        return false;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        char flag[32];
        snprintf(flag, sizeof flag, "--%s", table[i].flag);
        set(settings, &table[i], flag, table[i].fallback);
        if (given[i] ? !set(settings, &table[i], flag, given[i])
                     : !set_from_environment(settings, &table[i]))
            return false;
    }
    return complete(settings);
}

void settings_print_help(FILE *out) {
    for (const setting *entry = table; entry < table + SETTING_COUNT; entry++) {
        fprintf(out, "  --%s %-*s %s", entry->flag, 20 - (int)strlen(entry->flag),
                entry->placeholder, entry->help);
        if (entry->fallback)
            fprintf(out, " (%s)", entry->fallback);
        fputc('\n', out);
    }
}
