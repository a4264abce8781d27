/* What a converter's C++ adapter and its C frame offer each other. By the time that the adapter
 * runs, the process is confined, and an allocation either succeeds or never returns. */
#ifndef WF_CONVERTERS_CONVERTER_H
#define WF_CONVERTERS_CONVERTER_H

#include "core/read/convert/protocol.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The adapter. It ends with converter_finish, so nothing that it made has to be taken apart. */
void convert(const wf_order *order, char *input);

/* Adds a record or an array to the answer, and pads it. Returns the room, which is zeroed. */
void *converter_extend(size_t size);
void converter_append(const void *data, size_t size);

/* Counts what the answer will hold, and ends the conversion if that is more than the job allows. */
void converter_count(uint64_t vertices, uint64_t triangles);
/* Asks for memory that will be taken in some other way than by malloc. */
void converter_reserve(size_t size);

[[noreturn]] void converter_finish();
[[noreturn, gnu::format(printf, 1, 2)]] void converter_refuse(const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
