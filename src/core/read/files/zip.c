#include "core/read/files/zip.h"

#include "core/base/vector.h"
#include "core/read/files/path.h"

#include <libdeflate.h>
#include <minizip/unzip.h>
#include <stdlib.h>

enum {
    STORED = 0,
    ENCRYPTED_FLAG = 1,
    BEST_DEFLATE_RATIO = 1032,
    LIBRARY_MEMORY = 64 << 10, /* minizip's buffers and libdeflate's tables */
};

static void *open_archive(void *zip, const void *name, int mode) {
    (void)name, (void)mode;
    return zip;
}

static uLong read_archive(void *opaque, void *, void *buffer, uLong size) {
    wf_zip *zip = opaque;
    size = wf_min_size(size, zip->archive.size - zip->position);
    memcpy(buffer, zip->archive.data + zip->position, size);
    zip->position += size;
    return size;
}

static ZPOS64_T tell_archive(void *zip, void *) {
    return ((wf_zip *)zip)->position;
}

static long seek_archive(void *opaque, void *, ZPOS64_T offset, int origin) {
    wf_zip *zip = opaque;
    size_t base = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                  : origin == ZLIB_FILEFUNC_SEEK_CUR ? zip->position
                                                     : zip->archive.size;
    if (offset > zip->archive.size - base)
        return -1;
    zip->position = base + offset;
    return 0;
}

static int no_error(void *zip, void *stream) {
    (void)zip, (void)stream;
    return 0;
}

static int compare_names(const void *left, const void *right) {
    return wf_text_compare(((const wf_zip_entry *)left)->name, ((const wf_zip_entry *)right)->name);
}

static bool broken_directory(const wf_zip *zip) {
    return wf_fail(zip->context, WF_ERROR_MESH,
                   "the zip archive is cut off or damaged: its directory cannot be read");
}

static bool list_entries(wf_zip *zip) {
    int status = unzGoToFirstFile(zip->handle);
    for (; status == UNZ_OK; status = unzGoToNextFile(zip->handle)) {
        char name[WF_LONGEST_PATH + 1] = "";
        unz64_file_pos place;
        if (unzGetCurrentFileInfo64(zip->handle, nullptr, name, WF_LONGEST_PATH, nullptr, 0,
                                    nullptr, 0) ||
            unzGetFilePos64(zip->handle, &place))
            return broken_directory(zip);
        size_t size = strlen(name);
        char *copies = WF_NEW(zip->context, char, 2 * size + 1);
        if (!copies || !wf_poll(zip->context, 32))
            return false;
        wf_text path = {memcpy(copies, name, size + 1), size};
        wf_zip_entry entry = {wf_path_key((wf_text){}, path, copies + size + 1), path,
                              place.pos_in_zip_directory, place.num_of_file};
        if (!WF_PUSH(zip->context, &zip->entries, entry))
            return false;
    }
    unz_global_info64 directory;
    unzGetGlobalInfo64(zip->handle, &directory);
    if (zip->entries.count < directory.number_entry)
        return broken_directory(zip);
    if (zip->entries.count)
        qsort(zip->entries.items, zip->entries.count, sizeof(wf_zip_entry), compare_names);
    return true;
}

bool wf_zip_open(wf_context *context, wf_bytes archive, size_t *inflated, wf_zip *zip) {
    *zip = (wf_zip){.context = context, .archive = archive};
    zip->inflated = inflated;
    if (!wf_charge(context, LIBRARY_MEMORY))
        return false;
    zlib_filefunc64_def functions = {open_archive, read_archive, nullptr,  tell_archive,
                                     seek_archive, no_error,     no_error, zip};
    zip->handle = unzOpen2_64("", &functions);
    bool empty =
        archive.size >= 4 && memcmp(archive.data, "PK\5\6", 4) == 0; /* minizip refuses it */
    if (empty || (zip->handle ? list_entries(zip) : broken_directory(zip)))
        return true;
    wf_zip_close(zip);
    return false;
}

void wf_zip_close(wf_zip *zip) {
    if (zip->handle)
        unzClose(zip->handle);
    wf_refund(zip->context, LIBRARY_MEMORY);
}

const wf_zip_entry *wf_zip_find(const wf_zip *zip, wf_text name) {
    char key[WF_LONGEST_PATH];
    wf_zip_entry wanted = {.name = wf_path_key((wf_text){}, name, key)};
    return zip->entries.count ? bsearch(&wanted, zip->entries.items, zip->entries.count,
                                        sizeof wanted, compare_names)
                              : nullptr;
}

static bool refuse(const wf_zip *zip, const wf_zip_entry *entry, const char *cause) {
    return wf_fail(zip->context, WF_ERROR_MESH, "'%s' in the zip archive %s",
                   wf_excerpt(entry->name).text, cause);
}

/* A little-endian number; bytes past the archive's end count as 0. */
static uint64_t number_at(const wf_zip *zip, uint64_t offset, size_t size) {
    uint64_t number = 0;
    if (offset < zip->archive.size)
        memcpy(&number, zip->archive.data + offset, wf_min_size(size, zip->archive.size - offset));
    return number;
}

/* Sets the sizes in `about`, and returns the offset of the file's own header. On 64-bit systems
 * minizip 1.1 overlooks the zip64 field, where some writers put these even for a small file. */
static uint64_t read_zip64(const wf_zip *zip, uint64_t record, unz_file_info64 *about) {
    enum {
        RECORD_PACKED_SIZE = 20,
        RECORD_FULL_SIZE = 24,
        RECORD_HEADER_OFFSET = 42,
        RECORD_SIZE = 46,
        ZIP64_FIELD = 1
    };
    static const size_t places[] = {RECORD_FULL_SIZE, RECORD_PACKED_SIZE, RECORD_HEADER_OFFSET};
    ZPOS64_T header = number_at(zip, record + RECORD_HEADER_OFFSET, 4);
    ZPOS64_T *values[] = {&about->uncompressed_size, &about->compressed_size, &header};
    uint64_t field = record + RECORD_SIZE + about->size_filename;
    uint64_t end = field + about->size_file_extra;
    while (field < end && number_at(zip, field, 2) != ZIP64_FIELD)
        field += 4 + number_at(zip, field + 2, 2);
    for (size_t i = 0, taken = 0; field < end && i < WF_COUNT_OF(values); i++)
        if (number_at(zip, record + places[i], 4) == UINT32_MAX)
            *values[i] = number_at(zip, field + 4 + 8 * taken++, 8);
    return header;
}

static bool find_packed(wf_zip *zip, const wf_zip_entry *entry, unz_file_info64 *about,
                        wf_bytes *packed) {
    enum {
        HEADER_SIGNATURE = 0x04034B50,
        HEADER_NAME_SIZE = 26,
        HEADER_EXTRA_SIZE = 28,
        HEADER_SIZE = 30
    };
    unz64_file_pos place = {entry->directory_offset, entry->directory_index};
    if (unzGoToFilePos64(zip->handle, &place) ||
        unzGetCurrentFileInfo64(zip->handle, about, nullptr, 0, nullptr, 0, nullptr, 0))
        return broken_directory(zip);
    if (about->flag & ENCRYPTED_FLAG)
        return refuse(zip, entry, "is encrypted");
    if (about->compression_method != STORED && about->compression_method != Z_DEFLATED)
        return refuse(zip, entry, "is compressed by a method other than deflate");
    uint64_t header = read_zip64(zip, entry->directory_offset, about);
    if (number_at(zip, header, 4) != HEADER_SIGNATURE)
        return refuse(zip, entry, "has a damaged header");
    size_t start = header + HEADER_SIZE + number_at(zip, header + HEADER_NAME_SIZE, 2) +
                   number_at(zip, header + HEADER_EXTRA_SIZE, 2);
    if (start > zip->archive.size || about->compressed_size > zip->archive.size - start)
        return refuse(zip, entry, "is cut off");
    *packed = (wf_bytes){zip->archive.data + start, about->compressed_size};
    return true;
}

/* Sets `intact` to whether the packed bytes make just `size` bytes. */
static bool inflate_all(wf_context *context, wf_bytes packed, char *bytes, size_t size,
                        bool *intact) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return wf_fail(context, WF_ERROR_BUSY, "there is not enough free memory just now");
    *intact = libdeflate_deflate_decompress(inflater, packed.data, packed.size, bytes, size,
                                            nullptr) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return wf_poll(context, 256 + packed.size / 16);
}

bool wf_count_inflated(wf_context *context, size_t *inflated, size_t size, const char *what) {
    size_t limit = context->settings.max_inflated_bytes;
    if (size > limit - *inflated)
        return wf_fail(context, WF_ERROR_INFLATED, "%s inflates to more than %zu bytes (max-body)",
                       what, limit);
    *inflated += size;
    return true;
}

bool wf_zip_extract(wf_zip *zip, const wf_zip_entry *entry, wf_bytes *contents) {
    unz_file_info64 about;
    wf_bytes packed = {};
    if (!find_packed(zip, entry, &about, &packed))
        return false;
    size_t size = about.uncompressed_size;
    if (!wf_count_inflated(zip->context, zip->inflated, size, "the zip archive"))
        return false;
    bool stored = about.compression_method == STORED, intact = true;
    if (stored ? size != packed.size : size / BEST_DEFLATE_RATIO > packed.size)
        return refuse(zip, entry, "is damaged: its sizes disagree");
    char *bytes = WF_NEW(zip->context, char, size);
    if (!bytes || (!stored && !inflate_all(zip->context, packed, bytes, size, &intact)))
        return false;
    if (stored)
        memcpy(bytes, packed.data, size);
    if (!intact || libdeflate_crc32(0, bytes, size) != about.crc)
        return refuse(zip, entry, "is damaged: it does not match its size or checksum");
    *contents = (wf_bytes){bytes, size};
    return true;
}
