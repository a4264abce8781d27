/* Labels as real text in a PDF, in Type 3 fonts whose glyphs are our own strokes. */
#ifndef WF_WRITE_PDF_TEXT_H
#define WF_WRITE_PDF_TEXT_H

#include "core/sheet/font.h"
#include "core/write/pdf_file.h"

/* The most that one block of a ToUnicode map holds. More letters go to another font. */
enum { WF_PDF_FONT_LETTERS = 100 };

/* A glyph has one thickness, so there is a font for each ratio of pen to height. */
typedef struct {
    double pen;    /* in thousandths of an em */
    size_t object; /* its number, once it is written */
    size_t count;
    wf_letter letters[WF_PDF_FONT_LETTERS]; /* by their codes */
} wf_pdf_font;

/* The page knows the nth as /Fn. */
typedef WF_LIST(wf_pdf_font) wf_pdf_fonts;

/* Appends the operators that show the label, and adds its letters to the fonts. */
bool wf_pdf_add_label(wf_context *context, const wf_label *label, double pen, int decimals,
                      wf_pdf_fonts *fonts, wf_buffer *out);

bool wf_pdf_add_font(wf_context *context, wf_pdf *pdf, wf_pdf_font *font);

#endif
