#include "packing.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>

wf_text split(wf_text *text, char separator) {
    const char *found = memchr(text->data, separator, text->size);
    wf_text front = {text->data, found ? (size_t)(found - text->data) : text->size};
    size_t used = front.size + (found != nullptr);
    *text = (wf_text){text->data + used, text->size - used};
    return front;
}

static void put(FILE *file, uint64_t value, size_t size) {
    fwrite(&value, 1, size, file);
}

/* The fields that a zip's two headers for a stored file have in common. */
static void put_description(FILE *file, wf_text name, wf_text contents) {
    put(file, 20, 2);
    put(file, 0, 8);
    put(file, libdeflate_crc32(0, contents.data, contents.size), 4);
    put(file, contents.size, 4);
    put(file, contents.size, 4);
    put(file, (uint16_t)name.size, 4);
}

char *pack_zip(wf_text text, const char *first_name, size_t *size) {
    char *archive, *listing;
    size_t listing_size, count = 0;
    FILE *files = open_memstream(&archive, size);
    FILE *directory = open_memstream(&listing, &listing_size);
    do {
        wf_text contents = split(&text, '\f');
        wf_text name = count++ || !first_name ? split(&contents, '\n') : wf_text_of(first_name);
        fputs("PK\1\2\24\3", directory);
        put_description(directory, name, contents);
        put(directory, 0, 2);
        put(directory, 0, 8);
        put(directory, (uint64_t)ftell(files), 4);
        fwrite(name.data, 1, name.size, directory);
        fputs("PK\3\4", files);
        put_description(files, name, contents);
        fwrite(name.data, 1, name.size, files);
        fwrite(contents.data, 1, contents.size, files);
    } while (text.size);
    fclose(directory);
    uint64_t start = (uint64_t)ftell(files);
    fwrite(listing, 1, listing_size, files);
    put(files, 0x06054B50, 8);
    put(files, count << 16 | count, 4);
    put(files, start << 32 | listing_size, 8);
    put(files, 0, 2);
    fclose(files);
    free(listing);
    return archive;
}
