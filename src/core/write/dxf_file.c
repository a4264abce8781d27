/* AutoCAD 2007's ASCII DXF, the first version whose text is UTF-8. Each item is a group code on one
 * line and its value on the next. Most of what follows is the least that AutoCAD opens: a file must
 * have every table, the two spaces, and a plot style for its layers to point at. */
#include "core/write/dxf_file.h"

#include "core/base/vector.h"

enum { DECIMALS = 6, LINE_TYPE_HANDLES = 0x40, LAYER_HANDLES = 0x60 };

#define SECTION(name) "0\nSECTION\n2\n" name "\n"
#define END_SECTION "0\nENDSEC\n"
#define TABLE(name, handle, count)                                                                 \
    "0\nTABLE\n2\n" name "\n5\n" handle "\n330\n0\n100\nAcDbSymbolTable\n70\n" count "\n"
#define END_TABLE "0\nENDTAB\n"
#define RECORD_BODY(table, class, name)                                                            \
    "330\n" table "\n100\nAcDbSymbolTableRecord\n100\nAcDb" class "TableRecord\n2\n" name "\n"
#define RECORD(type, handle, table, class, name)                                                   \
    "0\n" type "\n5\n" handle "\n" RECORD_BODY(table, class, name)
#define SOLID_LINE_TYPE(handle, name)                                                              \
    RECORD("LTYPE", handle, "2", "Linetype", name) "70\n0\n3\n\n72\n65\n73\n0\n40\n0\n"
#define STYLE(handle, name)                                                                        \
    RECORD("STYLE", handle, "4", "TextStyle", name)                                                \
    "70\n0\n40\n0\n41\n1\n50\n0\n71\n0\n42\n2.5\n3\narial.ttf\n4\n\n"
#define BLOCK(start, end, record, name)                                                            \
    "0\nBLOCK\n5\n" start "\n330\n" record                                                         \
    "\n100\nAcDbEntity\n8\n0\n100\nAcDbBlockBegin\n2\n" name                                       \
    "\n70\n0\n10\n0\n20\n0\n30\n0\n3\n" name "\n1\n\n"                                             \
    "0\nENDBLK\n5\n" end "\n330\n" record "\n100\nAcDbEntity\n8\n0\n100\nAcDbBlockEnd\n"

// clang-format off
/* $INSUNITS 4 is millimetres. The view that the file opens with shows the whole sheet. */
#define HEAD_FORMAT                                                                                \
    SECTION("HEADER")                                                                              \
    "9\n$ACADVER\n1\nAC1021\n9\n$DWGCODEPAGE\n3\nANSI_1252\n9\n$HANDSEED\n5\n%zX\n"                \
    "9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1\n9\n$LWDISPLAY\n290\n1\n"                         \
    "9\n$EXTMIN\n10\n0\n20\n0\n30\n0\n9\n$EXTMAX\n10\n%s\n20\n%s\n30\n0\n"                         \
    "9\n$LIMMIN\n10\n0\n20\n0\n9\n$LIMMAX\n10\n%s\n20\n%s\n"                                       \
    END_SECTION SECTION("CLASSES") END_SECTION SECTION("TABLES")                                   \
    TABLE("VPORT", "1", "1") RECORD("VPORT", "10", "1", "Viewport", "*Active")                     \
    "70\n0\n10\n0\n20\n0\n11\n1\n21\n1\n12\n%s\n22\n%s\n16\n0\n26\n0\n36\n1\n40\n%s\n41\n%s\n"     \
    END_TABLE

static const char solid_line_types[] =
    TABLE("LTYPE", "2", "16")
    SOLID_LINE_TYPE("11", "ByBlock")
    SOLID_LINE_TYPE("12", "ByLayer")
    SOLID_LINE_TYPE("13", "Continuous");

static const char after_layers[] =
    END_TABLE
    TABLE("STYLE", "4", "2") STYLE("14", "Standard") STYLE("17", WF_DXF_TEXT_STYLE) END_TABLE
    TABLE("VIEW", "5", "0") END_TABLE
    TABLE("UCS", "6", "0") END_TABLE
    TABLE("APPID", "7", "1") RECORD("APPID", "15", "7", "RegApp", "ACAD") "70\n0\n" END_TABLE
    TABLE("DIMSTYLE", "8", "1") "100\nAcDbDimStyleTable\n"
    "0\nDIMSTYLE\n105\n16\n" RECORD_BODY("8", "DimStyle", "Standard") "70\n0\n" END_TABLE
    TABLE("BLOCK_RECORD", "9", "2")
    RECORD("BLOCK_RECORD", WF_DXF_MODEL_SPACE, "9", "Block", "*Model_Space")
    RECORD("BLOCK_RECORD", "23", "9", "Block", "*Paper_Space") END_TABLE
    END_SECTION SECTION("BLOCKS")
    BLOCK("21", "22", WF_DXF_MODEL_SPACE, "*Model_Space")
    BLOCK("24", "25", "23", "*Paper_Space")
    END_SECTION SECTION("ENTITIES");

static const char tail[] =
    END_SECTION SECTION("OBJECTS")
    "0\nDICTIONARY\n5\nC\n330\n0\n100\nAcDbDictionary\n281\n1\n"
    "3\nACAD_GROUP\n350\nD\n3\nACAD_PLOTSTYLENAME\n350\nE\n"
    "0\nDICTIONARY\n5\nD\n330\nC\n100\nAcDbDictionary\n281\n1\n"
    "0\nACDBDICTIONARYWDFLT\n5\nE\n330\nC\n100\nAcDbDictionary\n281\n1\n3\nNormal\n350\nF\n"
    "100\nAcDbDictionaryWithDefault\n340\nF\n"
    "0\nACDBPLACEHOLDER\n5\nF\n330\nE\n"
    END_SECTION "0\nEOF\n";
// clang-format on

/* DXF allows only these, in hundredths of a millimetre. */
static int line_weight(double width) {
    static const uint8_t weights[] = {5,  9,  13, 15, 18,  20,  25,  30,  35,  40,  50, 53,
                                      60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211};
    int nearest = 0;
    for (size_t i = 0; i < WF_COUNT_OF(weights); i++)
        if (fabs(weights[i] - 100 * width) < fabs(nearest - 100 * width))
            nearest = weights[i];
    return nearest;
}

static int true_colour(wf_colour colour) {
    return colour.red << 16 | colour.green << 8 | colour.blue;
}

bool wf_dxf_add_colour(wf_context *context, wf_colour colour, wf_buffer *out) {
    enum { BY_VALUE = 0x02000000 };
    return wf_add_format(context, out, "420\n%d\n", true_colour(colour)) &&
           (colour.alpha == 255 ||
            wf_add_format(context, out, "440\n%d\n", BY_VALUE | colour.alpha));
}

/* A dashed kind's line type is its name in capitals, as CAD programs call theirs HIDDEN. */
static wf_quote line_type_of(const wf_layer *layer) {
    wf_quote name = {"Continuous"};
    if (layer->style.dashes.dash > 0) {
        name = wf_excerpt(wf_text_of(wf_line_kind_name(layer->kind)));
        for (char *c = name.text; *c; c++)
            *c -= 'a' - 'A';
    }
    return name;
}

static bool add_line_type(wf_context *context, const wf_layer *layer, wf_buffer *out) {
    wf_dashes dashes = layer->style.dashes;
    return wf_add_format(context, out,
                         RECORD("LTYPE", "%X", "2", "Linetype",
                                "%s") "70\n0\n3\n__ __ __\n72\n65\n"
                                      "73\n2\n40\n%s\n49\n%s\n74\n0\n49\n-%s\n74\n0\n",
                         LINE_TYPE_HANDLES + layer->kind, line_type_of(layer).text,
                         wf_numeral_of(dashes.dash + dashes.gap, DECIMALS).text,
                         wf_numeral_of(dashes.dash, DECIMALS).text,
                         wf_numeral_of(dashes.gap, DECIMALS).text);
}

/* Colour 7 is black on paper and white on a dark screen, where true black would be lost. */
static bool add_layer(wf_context *context, const char *name, size_t number, wf_colour ink,
                      const wf_layer *layer, wf_buffer *out) {
    enum { NEARLY_BLACK = 0x20 };
    bool black = (ink.red | ink.green | ink.blue) < NEARLY_BLACK;
    return wf_add_format(context, out, RECORD("LAYER", "%zX", "3", "Layer", "%s") "70\n0\n62\n7\n",
                         LAYER_HANDLES + number, name) &&
           (black || wf_add_format(context, out, "420\n%d\n", true_colour(ink))) &&
           wf_add_format(context, out, "6\n%s\n370\n%d\n390\nF\n", line_type_of(layer).text,
                         line_weight(layer->style.width));
}

static bool add_layers(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    const wf_layer *layers = sheet->layers.items, plain = {.style = sheet->styles[WF_LINE_EDGE]};
    bool added = wf_add_string(context, out, solid_line_types);
    for (size_t i = 0; added && i < sheet->layers.count; i++)
        added = layers[i].style.dashes.dash == 0 || add_line_type(context, &layers[i], out);
    added = added && wf_add_string(context, out, END_TABLE TABLE("LAYER", "3", "16")) &&
            add_layer(context, "0", 0, sheet->ink, &plain, out) &&
            (!sheet->regions.count ||
             add_layer(context, WF_DXF_FILL_LAYER, 1, sheet->ink, &plain, out));
    for (size_t i = 0; added && i < sheet->layers.count; i++)
        added = add_layer(context, wf_line_kind_name(layers[i].kind), 2 + i, sheet->ink, &layers[i],
                          out);
    return added;
}

bool wf_dxf_start(wf_context *context, const wf_sheet *sheet, size_t handle_limit, wf_buffer *out) {
    wf_numeral width = wf_numeral_of(sheet->width, DECIMALS);
    wf_numeral height = wf_numeral_of(sheet->height, DECIMALS);
    return wf_add_format(context, out, HEAD_FORMAT, handle_limit, width.text, height.text,
                         width.text, height.text, wf_numeral_of(sheet->width / 2, DECIMALS).text,
                         wf_numeral_of(sheet->height / 2, DECIMALS).text, height.text,
                         wf_numeral_of(sheet->width / sheet->height, WF_MAX_DECIMALS).text) &&
           add_layers(context, sheet, out) && wf_add_string(context, out, after_layers);
}

bool wf_dxf_finish(wf_context *context, wf_buffer *out) {
    if (!wf_add_string(context, out, tail))
        return false;
    wf_finish_text(context, out, out->items + out->count);
    return true;
}
