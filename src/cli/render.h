/* `wireframe render`: one drawing, from a file to a file. */
#ifndef WF_CLI_RENDER_H
#define WF_CLI_RENDER_H

/* argv[0] is "render". Returns the exit status: 2 for bad arguments, 1 for any other failure. */
int cli_render(int argc, char **argv);

#endif
