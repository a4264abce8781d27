#include "cli/render_help.h"

#include "core/internal.h"
#include "server/routes/outputs.h"

#include <stdio.h>

enum { INDENT = 20, COLUMNS = 80 };

/* Goes on from column INDENT, and breaks lines between words. */
static void print_wrapped(const char *text) {
    int column = INDENT;
    while (*text) {
        int size = (int)strcspn(text, " ");
        if (column > INDENT && column + 1 + size >= COLUMNS)
            column = printf("\n%*s", INDENT, "") - 1;
        column += printf("%s%.*s", column > INDENT ? " " : "", size, text);
        text += size + (text[size] == ' ');
    }
    putchar('\n');
}

static void print_option(const wf_option *option) {
    char flag[WF_OPTION_NAME_SIZE], text[512];
    for (size_t i = 0; i < sizeof flag; i++)
        flag[i] = (char)(option->name[i] == '_' ? '-' : option->name[i]);
    printf("  --%-*s", INDENT - 4, flag);
    wf_option_describe(option, text, sizeof text);
    print_wrapped(text);
}

void render_print_help() {
    puts("Usage: wireframe render INPUT... [-o OUTPUT] [--OPTION VALUE]...\n\n"
         "INPUT is a JSON mesh or a model file (see --format), or - for standard input.\n"
         "Several are drawn together. Or it is one of the built-in shapes:");
    for (size_t i = 0; wf_shape_name(i); i++)
        printf("%s%s", i ? " " : "  ", wf_shape_name(i));
    printf("\n\n"
           "  wireframe render part.stl -o part.svg --view iso --hidden dash\n\n"
           "  -o, --output      The file to write. Default: -, standard output.\n"
           "  --type            %s.\n"
           "                    Default: the output's extension, else %s.\n\n",
           outputs_extensions("").text, wf_writers[0].extension);
    for (size_t id = 0; id < WF_OPTION_COUNT; id++)
        print_option(&wf_option_table[id]);
}
