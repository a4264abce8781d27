/* CSS colours. The text that reaches an SVG is always our own spelling, never the user's. */
#include "core/options/value.h"

#include <stdlib.h>

typedef struct {
    char name[sizeof((wf_colour *)0)->text];
    uint32_t rgb;
} named_colour;

/* In alphabetical order. */
static const named_colour named_colours[] = {
    {"aliceblue", 0xF0F8FF},
    {"antiquewhite", 0xFAEBD7},
    {"aqua", 0x00FFFF},
    {"aquamarine", 0x7FFFD4},
    {"azure", 0xF0FFFF},
    {"beige", 0xF5F5DC},
    {"bisque", 0xFFE4C4},
    {"black", 0x000000},
    {"blanchedalmond", 0xFFEBCD},
    {"blue", 0x0000FF},
    {"blueviolet", 0x8A2BE2},
    {"brown", 0xA52A2A},
    {"burlywood", 0xDEB887},
    {"cadetblue", 0x5F9EA0},
    {"chartreuse", 0x7FFF00},
    {"chocolate", 0xD2691E},
    {"coral", 0xFF7F50},
    {"cornflowerblue", 0x6495ED},
    {"cornsilk", 0xFFF8DC},
    {"crimson", 0xDC143C},
    {"cyan", 0x00FFFF},
    {"darkblue", 0x00008B},
    {"darkcyan", 0x008B8B},
    {"darkgoldenrod", 0xB8860B},
    {"darkgray", 0xA9A9A9},
    {"darkgreen", 0x006400},
    {"darkgrey", 0xA9A9A9},
    {"darkkhaki", 0xBDB76B},
    {"darkmagenta", 0x8B008B},
    {"darkolivegreen", 0x556B2F},
    {"darkorange", 0xFF8C00},
    {"darkorchid", 0x9932CC},
    {"darkred", 0x8B0000},
    {"darksalmon", 0xE9967A},
    {"darkseagreen", 0x8FBC8F},
    {"darkslateblue", 0x483D8B},
    {"darkslategray", 0x2F4F4F},
    {"darkslategrey", 0x2F4F4F},
    {"darkturquoise", 0x00CED1},
    {"darkviolet", 0x9400D3},
    {"deeppink", 0xFF1493},
    {"deepskyblue", 0x00BFFF},
    {"dimgray", 0x696969},
    {"dimgrey", 0x696969},
    {"dodgerblue", 0x1E90FF},
    {"firebrick", 0xB22222},
    {"floralwhite", 0xFFFAF0},
    {"forestgreen", 0x228B22},
    {"fuchsia", 0xFF00FF},
    {"gainsboro", 0xDCDCDC},
    {"ghostwhite", 0xF8F8FF},
    {"gold", 0xFFD700},
    {"goldenrod", 0xDAA520},
    {"gray", 0x808080},
    {"green", 0x008000},
    {"greenyellow", 0xADFF2F},
    {"grey", 0x808080},
    {"honeydew", 0xF0FFF0},
    {"hotpink", 0xFF69B4},
    {"indianred", 0xCD5C5C},
    {"indigo", 0x4B0082},
    {"ivory", 0xFFFFF0},
    {"khaki", 0xF0E68C},
    {"lavender", 0xE6E6FA},
    {"lavenderblush", 0xFFF0F5},
    {"lawngreen", 0x7CFC00},
    {"lemonchiffon", 0xFFFACD},
    {"lightblue", 0xADD8E6},
    {"lightcoral", 0xF08080},
    {"lightcyan", 0xE0FFFF},
    {"lightgoldenrodyellow", 0xFAFAD2},
    {"lightgray", 0xD3D3D3},
    {"lightgreen", 0x90EE90},
    {"lightgrey", 0xD3D3D3},
    {"lightpink", 0xFFB6C1},
    {"lightsalmon", 0xFFA07A},
    {"lightseagreen", 0x20B2AA},
    {"lightskyblue", 0x87CEFA},
    {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xB0C4DE},
    {"lightyellow", 0xFFFFE0},
    {"lime", 0x00FF00},
    {"limegreen", 0x32CD32},
    {"linen", 0xFAF0E6},
    {"magenta", 0xFF00FF},
    {"maroon", 0x800000},
    {"mediumaquamarine", 0x66CDAA},
    {"mediumblue", 0x0000CD},
    {"mediumorchid", 0xBA55D3},
    {"mediumpurple", 0x9370DB},
    {"mediumseagreen", 0x3CB371},
    {"mediumslateblue", 0x7B68EE},
    {"mediumspringgreen", 0x00FA9A},
    {"mediumturquoise", 0x48D1CC},
    {"mediumvioletred", 0xC71585},
    {"midnightblue", 0x191970},
    {"mintcream", 0xF5FFFA},
    {"mistyrose", 0xFFE4E1},
    {"moccasin", 0xFFE4B5},
    {"navajowhite", 0xFFDEAD},
    {"navy", 0x000080},
    {"oldlace", 0xFDF5E6},
    {"olive", 0x808000},
    {"olivedrab", 0x6B8E23},
    {"orange", 0xFFA500},
    {"orangered", 0xFF4500},
    {"orchid", 0xDA70D6},
    {"palegoldenrod", 0xEEE8AA},
    {"palegreen", 0x98FB98},
    {"paleturquoise", 0xAFEEEE},
    {"palevioletred", 0xDB7093},
    {"papayawhip", 0xFFEFD5},
    {"peachpuff", 0xFFDAB9},
    {"peru", 0xCD853F},
    {"pink", 0xFFC0CB},
    {"plum", 0xDDA0DD},
    {"powderblue", 0xB0E0E6},
    {"purple", 0x800080},
    {"rebeccapurple", 0x663399},
    {"red", 0xFF0000},
    {"rosybrown", 0xBC8F8F},
    {"royalblue", 0x4169E1},
    {"saddlebrown", 0x8B4513},
    {"salmon", 0xFA8072},
    {"sandybrown", 0xF4A460},
    {"seagreen", 0x2E8B57},
    {"seashell", 0xFFF5EE},
    {"sienna", 0xA0522D},
    {"silver", 0xC0C0C0},
    {"skyblue", 0x87CEEB},
    {"slateblue", 0x6A5ACD},
    {"slategray", 0x708090},
    {"slategrey", 0x708090},
    {"snow", 0xFFFAFA},
    {"springgreen", 0x00FF7F},
    {"steelblue", 0x4682B4},
    {"tan", 0xD2B48C},
    {"teal", 0x008080},
    {"thistle", 0xD8BFD8},
    {"tomato", 0xFF6347},
    {"turquoise", 0x40E0D0},
    {"violet", 0xEE82EE},
    {"wheat", 0xF5DEB3},
    {"white", 0xFFFFFF},
    {"whitesmoke", 0xF5F5F5},
    {"yellow", 0xFFFF00},
    {"yellowgreen", 0x9ACD32},
};

static wf_colour from_rgb(uint32_t rgb, uint8_t alpha) {
    wf_colour colour = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, alpha, "#"};
    for (int i = 0; i < 6; i++)
        colour.text[1 + i] = "0123456789abcdef"[rgb >> (20 - 4 * i) & 15];
    return colour;
}

static int compare_names(const void *name, const void *entry) {
    return strcmp(name, ((const named_colour *)entry)->name);
}

static bool parse_name(wf_text text, wf_colour *colour) {
    char name[sizeof colour->text] = {};
    if (text.size >= sizeof name)
        return false;
    for (size_t i = 0; i < text.size; i++)
        name[i] = wf_lower(text.data[i]);
    const named_colour *found =
        bsearch(name, named_colours, WF_COUNT_OF(named_colours), sizeof *found, compare_names);
    if (!found || strlen(name) != text.size)
        return false;
    *colour = from_rgb(found->rgb, 255);
    if (strcmp(name, "rebeccapurple") != 0) /* the one name that is newer than SVG 1.1 */
        memcpy(colour->text, name, sizeof name);
    return true;
}

/* rgb, rgba, rrggbb or rrggbbaa. */
static bool parse_hex(wf_text text, wf_colour *colour) {
    if (text.size > 0 && text.data[0] == '#')
        text = (wf_text){text.data + 1, text.size - 1};
    bool doubled = text.size == 3 || text.size == 4;
    if (!doubled && text.size != 6 && text.size != 8)
        return false;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = wf_lower(text.data[i]);
        if (!(c >= '0' && c <= '9') && !(c >= 'a' && c <= 'f'))
            return false;
        uint32_t digit = (uint32_t)(c <= '9' ? c - '0' : c - 'a' + 10);
        bits = doubled ? bits << 8 | digit * 17 : bits << 4 | digit;
    }
    *colour = text.size % 3 ? from_rgb(bits >> 8, (uint8_t)bits) : from_rgb(bits, 255);
    if (doubled) {
        char brief[] = {'#', colour->text[1], colour->text[3], colour->text[5], 0, 0, 0};
        memcpy(colour->text, brief, sizeof brief);
    }
    return true;
}

static bool take(wf_text *text, const char *word) {
    bool found = wf_text_skip(text, word);
    *text = wf_trim(*text);
    return found;
}

/* A number out of `full`, or a percentage. As in CSS, one out of range is clamped. */
static bool take_channel(wf_text *text, double full, uint32_t *channel) {
    double number;
    if (!wf_take_number(text, &number))
        return false;
    if (take(text, "%"))
        full = 100;
    *channel = (uint32_t)lround(wf_clamp(number, 0, full) * 255 / full);
    return true;
}

/* rgb(1, 2, 3), rgba(1, 2, 3, 0.5) or rgb(1 2 3 / 50%). */
static bool parse_function(wf_text text, wf_colour *colour) {
    if (!take(&text, "rgb(") && !take(&text, "rgba("))
        return false;
    uint32_t rgb = 0, alpha = 255;
    for (int i = 0; i < 3; i++) {
        uint32_t channel;
        if (i > 0)
            take(&text, ",");
        if (!take_channel(&text, 255, &channel))
            return false;
        rgb = rgb << 8 | channel;
    }
    if ((take(&text, ",") || take(&text, "/")) && !take_channel(&text, 1, &alpha))
        return false;
    *colour = from_rgb(rgb, (uint8_t)alpha);
    return take(&text, ")") && text.size == 0;
}

bool wf_parse_colour(wf_text text, wf_colour *colour) {
    if (wf_text_is(text, "none") || wf_text_is(text, "transparent"))
        *colour = (wf_colour){.text = "none"};
    else if (wf_text_is(text, "currentcolor"))
        *colour = (wf_colour){.alpha = 255, .text = "currentColor"};
    else
        return parse_hex(text, colour) || parse_function(text, colour) || parse_name(text, colour);
    return true;
}
