/* The text of an option's value, to the value. These report no error but false. */
#ifndef WF_OPTIONS_VALUE_H
#define WF_OPTIONS_VALUE_H

#include "core/options/table.h"

typedef union {
    double numbers[3];
    int integer; /* also a keyword's index, and the bits of a set of keywords */
    wf_axial axial;
    wf_colour colour;
    wf_text text;
} wf_value;

/* Takes a finite number off the front of the text, and the blanks after it. */
bool wf_take_number(wf_text *text, double *number);

/* A query's + arrives as a space. This puts back that of each exponent, as in 1e+5. */
void wf_copy_with_plus_signs(char *copy, wf_text text);

/* For any kind of option but a group. Text values point into `text`. */
bool wf_parse_value(const wf_option *option, wf_text text, wf_value *value);

bool wf_parse_colour(wf_text text, wf_colour *colour);

#endif
