/* glibc's allocator, made to ask the parent for more memory when it meets the limit. The parent
 * raises the limit or kills us. So the libraries never see an allocation fail, which matters:
 * Open CASCADE would catch the exception, leave a face out, and go on. */
#include "converters/converter.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

static struct {
    void *(*malloc)(size_t size);
    void *(*realloc)(void *memory, size_t size);
    void *(*aligned_alloc)(size_t alignment, size_t size);
} glibc;

/* Other libraries allocate before our constructors run, and so before there is a second thread. */
static void find_glibc() {
    if (glibc.malloc)
        return;
    *(void **)&glibc.malloc = dlsym(RTLD_NEXT, "malloc");
    *(void **)&glibc.realloc = dlsym(RTLD_NEXT, "realloc");
    *(void **)&glibc.aligned_alloc = dlsym(RTLD_NEXT, "aligned_alloc");
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size) {
    find_glibc();
    void *memory;
    while (!(memory = glibc.malloc(size)))
        converter_reserve(size);
    return memory;
}

/* Open CASCADE makes every object this way. Unlike glibc's own, this uses the thread's cache. */
void *calloc(size_t count, size_t item_size) {
    size_t size;
    if (ckd_mul(&size, count, item_size))
        size = SIZE_MAX;
    return memset(malloc(size), 0, size);
}

void *realloc(void *memory, size_t size) {
    find_glibc();
    void *moved;
    while (!(moved = glibc.realloc(memory, size)) && size > 0)
        converter_reserve(size - malloc_usable_size(memory));
    return moved;
}

void *aligned_alloc(size_t alignment, size_t size) {
    find_glibc();
    void *memory;
    while (!(memory = glibc.aligned_alloc(alignment, size)) && errno == ENOMEM)
        converter_reserve(size);
    return memory;
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = aligned_alloc(alignment, size);
    return *memory ? 0 : EINVAL;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
