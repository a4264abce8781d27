#include "cli/health.h"
#include "cli/render.h"
#include "server/server.h"
#include "wireframe.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static void print_help(FILE *out) {
    fputs("wireframe turns a 3D mesh into a line drawing, or into its coordinates.\n"
          "\n"
          "Usage:\n"
          "  wireframe serve [--FLAG VALUE]...      run the HTTP service\n"
          "  wireframe render INPUT [-o OUTPUT] [--OPTION VALUE]...\n"
          "                                         draw one mesh; see wireframe render --help\n"
          "  wireframe health [--FLAG VALUE]...     exit 0 if the local server is well\n"
          "  wireframe --help | --version\n"
          "\n"
          "Flags of serve and health, with their defaults:\n",
          out);
    settings_print_help(out);
    fputs("\n"
          "Each flag is also an environment variable, such as WIREFRAME_MAX_BODY; PORT works too.\n"
          "With WIREFRAME_TOKEN set, requests must carry that bearer token.\n",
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
        return EXIT_USAGE;
    return command(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const char *command = argv[1];
    if (strcmp(command, "render") == 0)
        return cli_render(argc - 1, argv + 1);
    if (strcmp(command, "help") == 0 || asks_for_help(argv + 1)) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(command, "--version") == 0) {
        puts("wireframe " WF_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(command, "serve") == 0)
        return run_with_settings(server_run, argv + 2);
    if (strcmp(command, "health") == 0)
        return run_with_settings(health_check, argv + 2);
    fprintf(stderr, "wireframe: unknown command '%s'; see wireframe --help\n", command);
    return EXIT_USAGE;
}
