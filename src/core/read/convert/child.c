#include "core/read/convert/child.h"

#include "core/model/mesh.h"
#include "core/read/convert/locate.h"
#include "core/read/convert/process.h"
#include "core/read/convert/protocol.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

/* The child's memory is charged as it grows, so that small jobs can run side by side. */
enum { FIRST_MEMORY = 4 << 20, SPARE_MEMORY = 1 << 20 };
/* The status with which the dynamic linker gives up. */
enum { EXIT_CANNOT_LOAD = 127 };

typedef struct {
    wf_context *context;
    const wf_converter *converter;
    wf_process process;
    size_t memory; /* charged for the child */
} conversation;

static bool send_order(const conversation *talk, uint64_t version, size_t input_size) {
    const wf_settings *settings = &talk->context->settings;
    if (version != WF_PROTOCOL_VERSION)
        return wf_fail(talk->context, WF_ERROR_FORMAT,
                       "%s is from another release of wireframe; %s", talk->converter->program,
                       talk->converter->remedy);
    wf_order order = {input_size, settings->max_triangles, settings->threads};
    return wf_process_limit_memory(&talk->process, talk->memory) &&
           wf_process_send(talk->context, &talk->process, &order, sizeof order);
}

static bool grant_memory(conversation *talk, uint64_t wanted) {
    size_t more = wf_min_size(wanted, SIZE_MAX / 2) + SPARE_MEMORY + talk->memory / 16;
    if (!wf_charge(talk->context, more))
        return false;
    talk->memory += more;
    return wf_process_limit_memory(&talk->process, talk->memory) &&
           wf_process_send(talk->context, &talk->process, "", 1);
}

/* Replies to the child's questions. Gives the first message that is none. */
static bool serve(conversation *talk, wf_bytes input, wf_message *message) {
    bool going = true;
    while (going && wf_process_receive(talk->context, &talk->process, message, sizeof *message)) {
        if (message->kind == WF_ASK_ORDER)
            going = send_order(talk, message->size, input.size);
        else if (message->kind == WF_ASK_INPUT)
            going = wf_process_send(talk->context, &talk->process, input.data, input.size);
        else if (message->kind == WF_ASK_MEMORY)
            going = grant_memory(talk, message->size);
        else
            return true;
    }
    return false;
}

static bool pass_on_refusal(const conversation *talk, uint64_t size) {
    char text[sizeof talk->context->error.message];
    size = wf_min_size(size, sizeof text - 1);
    if (!wf_process_receive(talk->context, &talk->process, text, size))
        return false;
    for (size_t at = 0; at < size;) { /* it quotes the file, and must be one line of UTF-8 */
        size_t length = wf_xml_character_length((wf_text){text + at, size - at});
        if (length == 0 || (unsigned char)text[at] < ' ' || text[at] == '\x7f')
            text[at++] = '?';
        else
            at += length;
    }
    return wf_fail(talk->context, WF_ERROR_MESH, "%.*s", (int)size, text);
}

static bool take_outcome(const conversation *talk, wf_message message, wf_bytes *answer) {
    wf_context *context = talk->context;
    switch (message.kind) {
    case WF_SAY_ANSWER: {
        if (message.size > talk->memory) /* more than the child can hold */
            return wf_fail_garbled(context, talk->converter->format);
        char *data = WF_NEW(context, char, message.size);
        *answer = (wf_bytes){data, message.size};
        return data && wf_process_receive(context, &talk->process, data, message.size);
    }
    case WF_SAY_REFUSAL:
        return pass_on_refusal(talk, message.size);
    case WF_SAY_TOO_LARGE:
        return wf_mesh_check_size(context, 0, message.size, 0) &&
               wf_fail_garbled(context, talk->converter->format);
    case WF_SAY_UNCONFINED:
        return wf_fail(context, WF_ERROR_FORMAT,
                       "%s is read only under a seccomp filter, and this system allows none",
                       talk->converter->format);
    default:
        return wf_fail_garbled(context, talk->converter->format);
    }
}

/* For a child that went without a word. It does nothing if the job has an error already. */
static bool fail_ended(const conversation *talk, int status) {
    const wf_converter *converter = talk->converter;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_CANNOT_LOAD)
        return wf_fail(talk->context, WF_ERROR_FORMAT, "%s lacks a library that it needs; %s",
                       converter->program, converter->remedy);
    if (!WIFSIGNALED(status))
        return wf_fail(talk->context, WF_ERROR_MESH, "the %s reader stopped before it had answered",
                       converter->format);
    if (WTERMSIG(status) == SIGKILL)
        return wf_fail(
            talk->context, WF_ERROR_LIMIT,
            "the %s reader was killed before it had answered, perhaps for want of memory",
            converter->format);
    return wf_fail(talk->context, WF_ERROR_MESH,
                   "the %s reader crashed on this file (signal %d); it may be damaged",
                   converter->format, WTERMSIG(status));
}

static bool start(conversation *talk, const char *path) {
    int error = wf_process_start(&talk->process, path);
    bool may_pass = error == EAGAIN || error == ENOMEM || error == EMFILE || error == ENFILE;
    return !error ||
           wf_fail(talk->context, may_pass ? WF_ERROR_BUSY : WF_ERROR_FORMAT,
                   "%s cannot be started: %s", talk->converter->program, strerrordesc_np(error));
}

wf_bytes wf_convert(wf_context *context, const wf_converter *converter, wf_bytes input) {
    char path[PATH_MAX];
    if (!wf_locate_converter(context->settings.converters, converter->program, path)) {
        wf_record_error(context, WF_ERROR_FORMAT, "", "%s needs %s, which is not installed; %s",
                        converter->format, converter->program, converter->remedy);
        return (wf_bytes){};
    }
    if (!wf_charge(context, FIRST_MEMORY))
        return (wf_bytes){};
    conversation talk = {.context = context, .converter = converter, .memory = FIRST_MEMORY};
    wf_bytes answer = {};
    if (start(&talk, path)) {
        wf_message outcome;
        bool answered = serve(&talk, input, &outcome) && take_outcome(&talk, outcome, &answer);
        int status = wf_process_end(&talk.process);
        if (!answered && !fail_ended(&talk, status))
            answer = (wf_bytes){};
    }
    wf_refund(context, talk.memory);
    return answer;
}
