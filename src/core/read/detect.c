#include "core/read/detect.h"

#include "core/read/json/request.h"
#include "core/read/ply/off.h"
#include "core/read/stl/binary.h"

#include <stdio.h>

#define EXPORT ", which is not read; export it as " WF_READ_FORMATS
#define IMAGE " image, not a 3D model"
#define UNPACK "; unpack it and send the model"

/* ---- Formats that are not read ---- */

typedef struct {
    const char *bytes;
    size_t size;
    size_t first, last; /* the offsets that the bytes may be at */
    const char *verdict;
} signature;

#define AT(offset, bytes) bytes, sizeof(bytes) - 1, offset, offset
#define NEAR_START(bytes) bytes, sizeof(bytes) - 1, 0, 512

/* These are sure even beside a line that looks like OBJ. */
static const signature exact_signatures[] = {
    {AT(0, "Kaydara FBX Binary"), "an FBX file" EXPORT},
    {AT(0, "; FBX"), "an FBX file" EXPORT},
    {AT(0, "BLENDER"), "a Blender .blend file" EXPORT},
    {AT(0, "#usda"), "a USD file" EXPORT},
    {AT(0, "PXR-USDC"), "a USD file" EXPORT},
    {AT(0, "#VRML"), "a VRML file" EXPORT},
    {AT(0, "#X3D"), "an X3D file" EXPORT},
    {AT(0, "# vtk DataFile"), "a VTK file" EXPORT},
    {AT(0, "# .PCD"), "a PCD point cloud" EXPORT},
    {AT(0, "LASF"), "a LAS point cloud" EXPORT},
    {AT(0, "DRACO"), "a Draco file" EXPORT},
    {AT(0, "3D Geometry File Format"), "a Rhino 3DM file" EXPORT},
    {AT(0, "AutoCAD Binary DXF"), "a DXF file" EXPORT},
    {AT(0, "AC10"), "a DWG file" EXPORT},
    {AT(0, "\xFF\xFE\xFF\x0ES\0k\0e\0t\0c\0h"), "a SketchUp file" EXPORT},
    {AT(0, "\xFF\xFE\0\0"), "UTF-32 text; save it as UTF-8"},
    {AT(0, "\0\0\xFE\xFF"), "UTF-32 text; save it as UTF-8"},
    {AT(0, "\xD0\xCF\x11\xE0"), "a SolidWorks, Inventor, 3ds Max or Office document" EXPORT},
    {AT(0, "version https://git-lfs"), "a Git LFS pointer, not the model; run git lfs pull"},
    {AT(0, "\x89PNG"), "a PNG" IMAGE},
    {AT(0, "\xFF\xD8\xFF"), "a JPEG" IMAGE},
    {AT(0, "GIF8"), "a GIF" IMAGE},
    {AT(0, "II*\0"), "a TIFF" IMAGE},
    {AT(0, "MM\0*"), "a TIFF" IMAGE},
    {AT(8, "WEBPVP8"), "a WebP" IMAGE},
    {AT(0, "%PDF-"), "a PDF document, not a 3D model"},
    {AT(0, "\x1F\x8B"), "compressed with gzip; unpack it, or send Content-Encoding: gzip"},
    {AT(0, "\x28\xB5\x2F\xFD"), "compressed with Zstandard, as a .blend file may be" UNPACK},
    {AT(0, "\xFD\x37zXZ"), "compressed with xz" UNPACK},
    {AT(4, "1AY&SY"), "compressed with bzip2" UNPACK},
    {AT(0, "7z\xBC\xAF"), "a 7z archive" UNPACK},
    {AT(0, "Rar!"), "a RAR archive" UNPACK},
    {AT(257, "ustar\0"), "a tar archive" UNPACK},
    {AT(257, "ustar  \0"), "a tar archive" UNPACK},
};

/* These could be in a comment or a name, so they count only when no format that is read fits. */
static const signature loose_signatures[] = {
    {NEAR_START("FBXHeaderExtension"), "an FBX file" EXPORT},
    {NEAR_START("0\nSECTION"), "a DXF file" EXPORT},
    {NEAR_START("0\r\nSECTION"), "a DXF file" EXPORT},
    {NEAR_START("<COLLADA"), "a COLLADA file" EXPORT},
    {NEAR_START("<X3D"), "an X3D file" EXPORT},
    {NEAR_START("<amf"), "an AMF file" EXPORT},
    {NEAR_START("<svg"), "an SVG" IMAGE},
    {NEAR_START("<html"), "an HTML page, not a 3D model"},
    {NEAR_START("<!DOCTYPE html"), "an HTML page, not a 3D model"},
    {NEAR_START("3dmanufacturing"), "the XML from inside a 3MF file; send the whole .3mf"},
    {NEAR_START("vertices="), "a query string; put it in the URL, or send the mesh as JSON"},
    {NEAR_START("newmtl "), "an MTL material library; send the OBJ file"},
    {AT(6, "\x02\0\x0A\0\0\0"), "a 3DS file" EXPORT},
    {AT(6, "=="), "a 3DS file" EXPORT},
};

static bool holds(wf_text input, const signature *entry) {
    size_t end = wf_min_size(entry->last + entry->size, input.size);
    return end > entry->first &&
           memmem(input.data + entry->first, end - entry->first, entry->bytes, entry->size);
}

static const char *find_verdict(wf_text input, const signature *signatures, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (holds(input, &signatures[i]))
            return signatures[i].verdict;
    return nullptr;
}

static bool starts_with(wf_text input, const char *prefix) {
    return input.size >= strlen(prefix) && memcmp(input.data, prefix, strlen(prefix)) == 0;
}

/* SketchUp's signature and UTF-32's mark begin the same way. */
bool wf_is_utf16(wf_text input) {
    return (starts_with(input, "\xFF\xFE") || starts_with(input, "\xFE\xFF")) &&
           !holds(input, &(signature){AT(2, "\0\0"), nullptr}) && !wf_is_binary_stl(input) &&
           !find_verdict(input, exact_signatures, WF_COUNT_OF(exact_signatures));
}

/* By the NUL beside each of its first letters. */
static bool is_unmarked_utf16(wf_text input) {
    enum { SAMPLE = 16 };
    size_t pairs = 0;
    for (size_t i = 0; input.size >= SAMPLE && i < SAMPLE; i += 2)
        pairs += !input.data[i] != !input.data[i + 1];
    return pairs == SAMPLE / 2;
}

static const char *exact_verdict(wf_text input) {
    const char *verdict = find_verdict(input, exact_signatures, WF_COUNT_OF(exact_signatures));
    if (!verdict && is_unmarked_utf16(input))
        return "UTF-16 text without a byte order mark; save it as UTF-8";
    bool usd_first =
        input.size > 30 && starts_with(input, "PK\3\4") &&
        memmem(input.data + 30, wf_min_size(input.size - 30, (uint8_t)input.data[26]), ".usd", 4);
    return usd_first ? "a USDZ file" EXPORT : verdict;
}

/* ---- Formats that are read ---- */

/* A bracket alone starts one binary file in 128. */
static bool at_json(wf_cursor cursor) {
    enum { SAMPLE = 16 };
    for (size_t i = 0; i < wf_min_size(wf_cursor_rest(cursor).size, SAMPLE); i++)
        if ((uint8_t)cursor.at[i] < ' ' && !wf_is_space(cursor.at[i]))
            return false;
    return wf_peek(&cursor) == '{' || wf_peek(&cursor) == '[';
}

/* By its first statement, or by a vertex near the start. */
static bool is_obj(wf_cursor cursor) {
    enum { LINES_TRIED = 1000 };
    static const char *const keywords[] = {"v", "vt", "vn",     "f",      "l",
                                           "o", "g",  "mtllib", "usemtl", nullptr};
    wf_cursor first = cursor;
    if (wf_find_word(keywords, wf_take_word(&first)) >= 0)
        return true;
    for (int i = 0; i < LINES_TRIED && wf_find_content(&cursor); i++, wf_skip_line(&cursor)) {
        double ignored;
        if (!wf_text_is(wf_take_word(&cursor), "v"))
            continue;
        wf_skip_blanks(&cursor);
        if (wf_scan_double(&cursor.at, cursor.end, &ignored))
            return true;
    }
    return false;
}

/* Comments may come before its keyword. */
static bool is_step(wf_cursor cursor) {
    for (wf_skip_space(&cursor); starts_with(wf_cursor_rest(cursor), "/*");
         wf_skip_space(&cursor)) {
        const char *close = memmem(cursor.at, wf_cursor_rest(cursor).size, "*/", 2);
        cursor.at = close ? close + 2 : cursor.end;
    }
    wf_text rest = wf_cursor_rest(cursor);
    return wf_text_skip(&rest, "iso-10303-21");
}

/* Its lines are cards of 80 columns. The first is number 1 of the start or the global section. */
static bool is_iges(wf_cursor cursor) {
    enum { SECTION = 72, CARD = 80 };
    if (wf_cursor_rest(cursor).size < CARD || memchr(cursor.at, '\n', CARD))
        return false;
    const char *field = cursor.at + SECTION;
    return (*field == 'S' || *field == 'G') &&
           (memcmp(field + 1, "      1", 7) == 0 || memcmp(field + 1, "0000001", 7) == 0);
}

wf_format wf_recognise(wf_text input) {
    if (starts_with(input, "glTF"))
        return WF_FORMAT_GLB;
    if (starts_with(input, "PK\3\4") || starts_with(input, "PK\5\6"))
        return WF_FORMAT_ZIP;
    wf_cursor cursor = wf_cursor_over(input);
    if (is_iges(cursor))
        return WF_FORMAT_IGES;
    if (is_step(cursor))
        return WF_FORMAT_STEP;
    wf_skip_space(&cursor);
    if (at_json(cursor))
        return wf_json_is_gltf(input) ? WF_FORMAT_GLTF : WF_FORMAT_JSON;
    if (!wf_find_content(&cursor)) /* an empty OBJ file, or one that lost its line ends */
        return WF_FORMAT_OBJ;
    if (wf_at_off_keyword(cursor))
        return WF_FORMAT_OFF;
    wf_cursor word = cursor;
    if (wf_take_letters(&word, "ply") &&
        (wf_at_word_end(&word) || wf_take_letters(&word, "format")))
        return WF_FORMAT_PLY;
    if (wf_take_letters(&cursor, "solid") || wf_take_letters(&cursor, "facet"))
        return WF_FORMAT_STL;
    if (is_obj(cursor))
        return WF_FORMAT_OBJ;
    /* A request behind a comment or a stray quote: its reader says what is wrong, and where. */
    return holds(input, &(signature){NEAR_START("\"vertices\""), nullptr}) ? WF_FORMAT_JSON
                                                                           : WF_FORMAT_DETECT;
}

void wf_suggest_data_binary(wf_error *error, wf_text input) {
    if (memchr(input.data, '\n', input.size) || memchr(input.data, '\r', input.size) ||
        memchr(input.data, '\0', input.size))
        return;
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length,
             ". It has no line breaks: if it was sent with curl -d, use --data-binary @FILE");
}

bool wf_detect_format(wf_context *context, wf_text input, wf_format *format) {
    bool binary_stl = wf_is_binary_stl(input);
    const char *verdict = binary_stl ? nullptr : exact_verdict(input);
    if (!verdict && *format == WF_FORMAT_DETECT) {
        *format = binary_stl ? WF_FORMAT_STL : wf_recognise(input);
        if (*format == WF_FORMAT_DETECT)
            verdict = find_verdict(input, loose_signatures, WF_COUNT_OF(loose_signatures));
    }
    if (verdict)
        return wf_fail(context, WF_ERROR_FORMAT, "the input is %s", verdict);
    if (*format == WF_FORMAT_DETECT && wf_may_be_binary_stl(input))
        *format = WF_FORMAT_STL;
    if (*format != WF_FORMAT_DETECT)
        return true;
    wf_record_error(context, WF_ERROR_FORMAT, "",
                    "the input is in no known format (JSON, " WF_READ_FORMATS
                    "): it starts with '%s'",
                    wf_excerpt(input).text);
    wf_suggest_data_binary(&context->error, input);
    return false;
}
