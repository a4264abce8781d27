#include "cli/render.h"

#include "cli/fail.h"
#include "cli/render_files.h"
#include "cli/render_help.h"
#include "core/internal.h"
#include "server/operations/clock.h"
#include "server/operations/system.h"
#include "server/routes/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    WF_LIST(const char *) inputs;
    const char *output, *type; /* Null if not given */
    bool wants_help;
} arguments;

static int report(const wf_job *job, const char *input) {
    const wf_error *error = wf_job_error(job);
    if (error->status == WF_ERROR_OPTION)
        return fail(BAD_USAGE, "%s", error->message);
    return input ? fail(FAILURE, "%s: %s", input, error->message)
                 : fail(FAILURE, "%s", error->message);
}

static int set_once(const char **place, const char *what, const char *value) {
    if (*place && strcmp(*place, value) != 0)
        return fail(BAD_USAGE, "there can be only one %s, but both '%s' and '%s' are given", what,
                    *place, value);
    *place = value;
    return SUCCESS;
}

static bool stands_alone(wf_text name, const char *next) {
    const wf_option *option = wf_option_find(name);
    return option && option->kind == WF_KIND_SWITCH && !wf_is_switch_word(next);
}

/* Takes "--name value" or "--name=value", and moves `at` to the last word that it used. */
static int take_flag(wf_job *job, arguments *given, char ***at) {
    const char *flag = **at, *start = flag + (flag[1] == '-' ? 2 : 1);
    wf_text name = {start, strcspn(start, "=")};
    if (wf_text_is(name, "h") || wf_text_is(name, "help")) {
        given->wants_help = true;
        return SUCCESS;
    }
    const char *value = start[name.size]               ? start + name.size + 1
                        : stands_alone(name, (*at)[1]) ? "true"
                                                       : *++*at;
    const char *text = value ? value : "";
    int status = SUCCESS;
    if (wf_text_is(name, "o") || wf_text_is(name, "output"))
        status = set_once(&given->output, "output", text);
    else if (wf_text_is(name, "type"))
        status = set_once(&given->type, "type", text);
    else if (!wf_options_set(job->context, &job->options, name, wf_text_of(text)))
        status = report(job, nullptr);
    return status == SUCCESS && !value ? fail(BAD_USAGE, "%s needs a value", flag) : status;
}

static int take_arguments(wf_job *job, arguments *given, char **words) {
    bool flags_ended = false;
    int status = SUCCESS;
    for (; status == SUCCESS && *words && !given->wants_help; words++) {
        if (flags_ended || (*words)[0] != '-' || !(*words)[1])
            status = WF_PUSH(job->context, &given->inputs, *words) ? SUCCESS : report(job, nullptr);
        else if (strcmp(*words, "--") == 0)
            flags_ended = true;
        else
            status = take_flag(job, given, &words);
    }
    return status;
}

static int choose_type(const arguments *given, wf_output *output) {
    const char *dot = strrchr(given->output, '.');
    const char *type = given->type ? given->type : dot && !strchr(dot, '/') ? dot + 1 : nullptr;
    if (type && !wf_find_writer(wf_text_of(type), output))
        return given->type ? fail(BAD_USAGE, "--type must be %s, not '%s'",
                                  outputs_extensions("").text, type)
                           : fail(BAD_USAGE, "cannot write .%s: end the name in %s, or give --type",
                                  type, outputs_extensions(".").text);
    if (!wf_writers[*output].is_text && strcmp(given->output, "-") == 0 && isatty(STDOUT_FILENO))
        return fail(BAD_USAGE, "a terminal cannot show a .%s file: name one with -o",
                    wf_writers[*output].extension);
    return SUCCESS;
}

typedef struct {
    double start;      /* by clock_now */
    long shown_tenths; /* of a second; 0 while there is no line */
} progress_line;

static bool show_progress(void *user, wf_stage stage) {
    enum { QUIET_TENTHS = 3 };
    static const char *const doing[WF_STAGE_COUNT] = {"reading", "welding", "finding features",
                                                      "drawing", "writing"};
    progress_line *line = user;
    long tenths = (long)((clock_now() - line->start) * 10);
    if (tenths >= QUIET_TENTHS && tenths != line->shown_tenths) {
        line->shown_tenths = tenths;
        fprintf(stderr, "\r%s, %ld.%ld s\033[K", doing[stage], tenths / 10, tenths % 10);
    }
    return true;
}

static const char *shown_name(const char *input) {
    return strcmp(input, "-") == 0 ? "standard input" : input;
}

static int check_inputs(const arguments *given) {
    for (size_t i = 0; i < given->inputs.count; i++) {
        const char *input = given->inputs.items[i];
        bool is_shape = wf_is_shape(wf_text_of(input));
        if (is_shape && given->inputs.count > 1)
            return fail(BAD_USAGE,
                        "the shape %s must be the only input; for a file of that name, write ./%s",
                        input, input);
        if (!is_shape && render_same_file(input, given->output))
            return fail(BAD_USAGE, "the output would overwrite the input, %s", given->output);
    }
    return SUCCESS;
}

/* On failure, `culprit` is the input at fault. Where there are several, the library names it. */
static wf_bytes draw_inputs(wf_job *job, const arguments *given, wf_output output,
                            const char **culprit) {
    size_t count = given->inputs.count;
    if (count == 0)
        return wf_render_options(job, output);
    *culprit = given->inputs.items[0];
    if (wf_is_shape(wf_text_of(*culprit)))
        return wf_render_shape(job, *culprit, output);
    model_files files = {};
    for (size_t i = 0; i < count; i++)
        if (!render_read_input(job, *culprit = given->inputs.items[i], &files))
            return (wf_bytes){};
    if (files.contents.count > 1)
        *culprit = nullptr;
    return wf_render_files(job, files.contents.items, files.contents.count, output);
}

static int draw(wf_job *job, const arguments *given, wf_output output, const progress_line *line) {
    const char *culprit = nullptr;
    wf_bytes drawing = draw_inputs(job, given, output, &culprit);
    if (!drawing.data && !wf_failed(job->context))
        return fail(FAILURE, "cannot read %s: %s", culprit, strerror(errno));
    wf_parallel_stop(job->context);
    if (line->shown_tenths)
        fputs("\r\033[K", stderr);
    if (!drawing.data)
        return report(job, culprit ? shown_name(culprit) : nullptr);
    if (!render_write_output(given->output, drawing))
        return fail(FAILURE, "cannot write %s: %s",
                    strcmp(given->output, "-") == 0 ? "to standard output" : given->output,
                    strerror(errno));
    return SUCCESS;
}

static int run(wf_job *job, char **words, const progress_line *line) {
    arguments given = {};
    int status = take_arguments(job, &given, words);
    if (status != SUCCESS)
        return status;
    if (given.wants_help) {
        render_print_help();
        return SUCCESS;
    }
    if (given.inputs.count == 0 && !job->options.vertices.data)
        return fail(BAD_USAGE, "name a file, - or a shape to draw; see wireframe render --help");
    if (!given.output)
        given.output = "-";
    wf_output output = WF_OUTPUT_SVG;
    status = choose_type(&given, &output);
    if (status == SUCCESS)
        status = check_inputs(&given);
    return status == SUCCESS ? draw(job, &given, output, line) : status;
}

int cli_render(char **words) {
    progress_line line = {.start = clock_now()};
    wf_settings settings = wf_settings_default();
    settings.threads = system_core_count();
    settings.progress = isatty(STDERR_FILENO) ? show_progress : nullptr;
    settings.user = &line;
    wf_job *job = wf_job_create(&settings);
    int status = job ? run(job, words, &line) : fail(FAILURE, "out of memory");
    wf_job_destroy(job);
    return status;
}
