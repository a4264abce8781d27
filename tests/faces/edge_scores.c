/* Prints the scores of the model files on its command line, and their means. See scoring.h. */
#include "scoring.h"

#include <stdio.h>

static void print_score(score part, const char *name) {
    printf("%.1f\t%.1f\t%.1f\t%zu\t%s\n", part.sharp, part.tangent, part.right, part.bores_missed,
           name);
}

int main(int count, char **words) {
    score_sheet sheet = {};
    puts("sharp\ttangent\ttrue\tbores missed");
    for (int i = 1; i < count; i++) {
        score part = score_file(words[i]);
        print_score(part, words[i]);
        add_score(&sheet, part);
    }
    print_score(mean_score(&sheet), "mean");
    return count < 2;
}
