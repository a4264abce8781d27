/* Lettering, in a single-stroke font. A label takes the same room in every type of answer. */
#ifndef WF_SHEET_FONT_H
#define WF_SHEET_FONT_H

#include "core/base/vector.h"
#include "core/sheet/sheet.h"

/* Signs for the text of a drawing. */
#define WF_SIGN_DIAMETER "Ø"
#define WF_SIGN_DEPTH "↧"
#define WF_SIGN_COUNTERBORE "⌴"
#define WF_SIGN_COUNTERSINK "⌵"

/* Of UTF-8 text whose capitals are `height` high. A tab or a line break counts as a space. */
double wf_text_width(wf_text text, double height);

/* In x and y. It reaches from the baseline to the capitals' height at least, and takes in accents
 * and descenders, but not the thickness of the pen. */
wf_box wf_label_box(const wf_label *label);

/* A label whose box has its middle at that point. */
wf_label wf_label_around(wf_text text, wf_vec2 middle, double height, bool turned);

/* Adds it to the layer of that kind, with a copy of its text. An empty one is left out. */
bool wf_sheet_add_label(wf_context *context, wf_sheet *sheet, wf_line_kind kind, wf_label label);

/* Fails, naming the character, if the font lacks one. `type` is what cannot show it, as "PNG". */
bool wf_check_lettering(wf_context *context, wf_text text, const char *type);

/* Adds the label's strokes. They may leave the canvas. */
bool wf_label_strokes(wf_context *context, const wf_label *label, wf_paths *paths);

/* A character with the accents that follow it, composed as far as Unicode allows. */
typedef struct {
    uint32_t codes[4]; /* those not used are 0 */
} wf_letter;

/* Takes the first letter off a text. False if it is empty. */
bool wf_next_letter(wf_text *text, wf_letter *letter);

/* In heights of a capital. */
double wf_letter_width(wf_letter letter);

enum { WF_LETTER_BYTES = sizeof(wf_letter) };

/* As UTF-8. Returns the end. */
char *wf_print_letter(char *out, wf_letter letter);

#endif
