/* `wireframe render --help`. */
#ifndef WF_CLI_RENDER_HELP_H
#define WF_CLI_RENDER_HELP_H

/* Prints it from the options table. */
void render_print_help();

#endif
