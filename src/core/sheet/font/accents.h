/* Unicode's canonical composition, for the accents that the font has. */
#ifndef WF_SHEET_FONT_ACCENTS_H
#define WF_SHEET_FONT_ACCENTS_H

#include <stdint.h>

static inline bool wf_is_accent(uint32_t code) {
    return code >= 0x300 && code < 0x370;
}

/* The one character for a letter with that accent, or 0 if there is none. */
uint32_t wf_compose(uint32_t letter, uint32_t accent);

/* Takes the last accent off a letter, and returns it; or 0 if it has none. */
uint32_t wf_decompose(uint32_t *letter);

#endif
