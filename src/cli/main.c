#include "cli/fail.h"
#include "cli/health.h"
#include "cli/render.h"
#include "cli/sign.h"
#include "server/server.h"
#include "wireframe.h"

#include <errno.h>
#include <string.h>

static void print_help(FILE *out) {
    fputs("wireframe turns a 3D mesh into a line drawing, or into its coordinates.\n"
          "\n"
          "Usage:\n"
          "  wireframe serve [--FLAG VALUE]...      run the HTTP service\n"
          "  wireframe render INPUT... [-o OUTPUT] [--OPTION VALUE]...\n"
          "                                         draw a model; see wireframe render --help\n"
          "  wireframe sign URL [--expires-in SECONDS]\n"
          "                                         print a URL that needs no token (3600)\n"
          "  wireframe health [--FLAG VALUE]...     exit 0 if the local server is well\n"
          "  wireframe --help | --version\n"
          "\n"
          "Flags of serve and health, with their defaults:\n",
          out);
    settings_print_help(out);
    fputs("\n"
          "Each flag is also an environment variable, such as WIREFRAME_MAX_BODY; PORT works too.\n"
          "With WIREFRAME_TOKEN set, requests must carry that bearer token, or be signed.\n",
          out);
}

static bool asks_for_help(char **arguments) {
    for (; *arguments; arguments++)
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0)
            return true;
    return false;
}

static int run_with_settings(bool (*command)(const server_settings *), char **flags) {
    server_settings settings;
    if (!settings_read(&settings, flags))
        return BAD_USAGE;
    return command(&settings) ? SUCCESS : FAILURE;
}

static int run(char **words) {
    const char *command = words[0];
    if (!command) {
        print_help(stderr);
        return BAD_USAGE;
    }
    if (strcmp(command, "render") == 0)
        return cli_render(words + 1);
    if (strcmp(command, "help") == 0 || asks_for_help(words)) {
        print_help(stdout);
        return SUCCESS;
    }
    if (strcmp(command, "--version") == 0) {
        puts("wireframe " WF_VERSION);
        return SUCCESS;
    }
    if (strcmp(command, "serve") == 0)
        return run_with_settings(server_run, words + 1);
    if (strcmp(command, "sign") == 0)
        return cli_sign(words + 1);
    if (strcmp(command, "health") == 0)
        return run_with_settings(health_check, words + 1);
    return fail(BAD_USAGE, "unknown command '%s'; see wireframe --help", command);
}

int main(int argc, char **argv) {
    int status = run(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(FAILURE, "cannot write to standard output: %s", strerror(errno));
    return status;
}
