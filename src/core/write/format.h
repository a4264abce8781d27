/* printf into a buffer, for the structure of a document. Bulk data goes through base/print.h. */
#ifndef WF_WRITE_FORMAT_H
#define WF_WRITE_FORMAT_H

#include "core/write/items.h"

/* Never with %f, which follows the locale: pass wf_numeral_of(...).text to %s. */
__attribute__((format(printf, 3, 4))) bool wf_add_format(wf_context *context, wf_buffer *out,
                                                         const char *format, ...);

typedef struct {
    char text[WF_PRINT_ROOM];
} wf_numeral;

wf_numeral wf_numeral_of(double value, int decimals);

#endif
