#ifndef WF_BASE_INLINE_H
#define WF_BASE_INLINE_H

/* For a function that is fast only as part of its caller, as when an argument is a constant. */
#define WF_INLINE [[gnu::always_inline]] static inline

#endif
