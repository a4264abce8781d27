#ifndef WF_CLI_RENDER_HELP_H
#define WF_CLI_RENDER_HELP_H

/* Prints `wireframe render --help` from the options table. */
void render_print_help(void);

#endif
