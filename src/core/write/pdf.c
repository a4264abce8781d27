/* One vector page at true size. It has no date or identifier, so its bytes never vary. */
#include "core/write/pdf_text.h"
#include "core/write/write.h"

static constexpr double POINTS_PER_MM = 72 / 25.4;

enum { FINE_DECIMALS = 9 };

typedef struct {
    const wf_sheet *sheet;
    wf_buffer content;
    wf_pdf_fonts fonts;
    uint8_t alpha;        /* of what is painted now */
    bool uses_alpha[256]; /* the page knows each as /An */
} page;

/* Acrobat shows a page of at most 14,400 units to a side, so a larger one has larger units. */
static double user_unit(const wf_sheet *sheet) {
    return ceil(wf_max(sheet->width, sheet->height) * POINTS_PER_MM / 14400);
}

static wf_numeral on_page(const wf_sheet *sheet, double length) {
    return wf_numeral_of(length * POINTS_PER_MM / user_unit(sheet), FINE_DECIMALS);
}

/* For both filling and stroking. */
static bool set_colour(wf_context *context, page *drawn, wf_colour colour) {
    wf_numeral red = wf_numeral_of(colour.red / 255.0, 4);
    wf_numeral green = wf_numeral_of(colour.green / 255.0, 4);
    wf_numeral blue = wf_numeral_of(colour.blue / 255.0, 4);
    if (colour.alpha != drawn->alpha) {
        drawn->uses_alpha[drawn->alpha = colour.alpha] = true;
        if (!wf_add_format(context, &drawn->content, "/A%d gs\n", colour.alpha))
            return false;
    }
    return wf_add_format(context, &drawn->content, "%s %s %s rg %s %s %s RG\n", red.text,
                         green.text, blue.text, red.text, green.text, blue.text);
}

static bool draw_fills(wf_context *context, page *drawn) {
    const wf_sheet *sheet = drawn->sheet;
    wf_buffer *out = &drawn->content;
    if (sheet->background.alpha &&
        !(set_colour(context, drawn, sheet->background) &&
          wf_add_format(context, out, "0 0 %s %s re f\n",
                        wf_numeral_of(sheet->width, FINE_DECIMALS).text,
                        wf_numeral_of(sheet->height, FINE_DECIMALS).text)))
        return false;
    for (size_t i = 0; i < sheet->regions.count; i++) {
        const wf_region *region = &sheet->regions.items[i];
        /* A width of 0 is one pixel of the viewer, which is just the rim that is needed. */
        if (wf_region_shows(region) &&
            !(set_colour(context, drawn, region->colour) && wf_add_string(context, out, "0 w\n") &&
              wf_pdf_add_paths(context, &region->loops, sheet->precision, "", out) &&
              wf_add_string(context, out, wf_region_needs_rim(sheet, region) ? "B\n" : "f\n")))
            return false;
    }
    return true;
}

/* Viewers are quicker with paths stroked one by one, but translucent ones would then darken where
 * they cross. */
static bool draw_layer(wf_context *context, page *drawn, const wf_layer *layer) {
    const wf_sheet *sheet = drawn->sheet;
    wf_buffer *out = &drawn->content;
    bool opaque = sheet->ink.alpha == 255;
    if (layer->paths.steps.count > 0 && layer->style.width > 0 &&
        !(wf_add_format(context, out, "%s w\n",
                        wf_numeral_of(layer->style.width, FINE_DECIMALS).text) &&
          wf_pdf_add_paths(context, &layer->paths, sheet->precision, opaque ? "S\n" : "", out) &&
          wf_add_string(context, out, opaque ? "" : "S\n")))
        return false;
    for (size_t i = 0; i < layer->labels.count; i++)
        if (!wf_pdf_add_label(context, &layer->labels.items[i], layer->style.width,
                              sheet->precision, &drawn->fonts, out))
            return false;
    return true;
}

/* In the canvas's own coordinates. All lines have one ink, so their order does not show. */
static bool draw_page(wf_context *context, page *drawn) {
    const wf_sheet *sheet = drawn->sheet;
    wf_numeral unit = on_page(sheet, 1);
    if (!wf_add_format(context, &drawn->content, "%s 0 0 -%s 0 %s cm 1 J 1 j\n", unit.text,
                       unit.text, on_page(sheet, sheet->height).text) ||
        !draw_fills(context, drawn) || !set_colour(context, drawn, sheet->ink))
        return false;
    for (size_t i = 0; i < sheet->layers.count; i++)
        if (!draw_layer(context, drawn, &sheet->layers.items[i]))
            return false;
    return true;
}

static bool add_resources(wf_context *context, const page *drawn, wf_buffer *out) {
    bool added = wf_add_string(context, out, "/Resources<</Font<<");
    for (size_t i = 0; added && i < drawn->fonts.count; i++)
        added = wf_add_format(context, out, "/F%zu %zu 0 R", i, drawn->fonts.items[i].object);
    added = added && wf_add_string(context, out, ">>/ExtGState<<");
    for (int alpha = 0; added && alpha < 256; alpha++) {
        if (!drawn->uses_alpha[alpha])
            continue;
        wf_numeral share = wf_numeral_of(alpha / 255.0, 3);
        added = wf_add_format(context, out, "/A%d<</CA %s/ca %s>>", alpha, share.text, share.text);
    }
    return added && wf_add_string(context, out, ">>>>");
}

/* The page, the list of pages, the catalog and the information, in that order. A drawing that is
 * shrunk to fit the paper has the wrong scale, so the catalog asks viewers not to. */
static bool finish_document(wf_context *context, wf_pdf *pdf, const page *drawn, size_t content) {
    const wf_sheet *sheet = drawn->sheet;
    wf_buffer *out = pdf->out;
    size_t first = pdf->offsets.count + 1;
    return wf_pdf_open_object(context, pdf) &&
           wf_add_format(context, out,
                         "<</Type/Page/Parent %zu 0 R/MediaBox[0 0 %s %s]/Contents %zu 0 R",
                         first + 1, on_page(sheet, sheet->width).text,
                         on_page(sheet, sheet->height).text, content) &&
           (user_unit(sheet) == 1 ||
            wf_add_format(context, out, "/UserUnit %ld", lround(user_unit(sheet)))) &&
           add_resources(context, drawn, out) && wf_add_string(context, out, ">>") &&
           wf_pdf_close_object(context, pdf) && wf_pdf_open_object(context, pdf) &&
           wf_add_format(context, out, "<</Type/Pages/Kids[%zu 0 R]/Count 1>>", first) &&
           wf_pdf_close_object(context, pdf) && wf_pdf_open_object(context, pdf) &&
           wf_add_format(context, out,
                         "<</Type/Catalog/Pages %zu 0 R/ViewerPreferences<</PrintScaling/None>>>>",
                         first + 1) &&
           wf_pdf_close_object(context, pdf) && wf_pdf_open_object(context, pdf) &&
           wf_add_string(context, out, "<</Producer(wireframe)") &&
           (sheet->title.size == 0 ||
            (wf_add_string(context, out, "/Title<FEFF") &&
             wf_pdf_add_utf16(context, sheet->title, out) && wf_add_string(context, out, ">"))) &&
           wf_add_string(context, out, ">>") && wf_pdf_close_object(context, pdf) &&
           wf_pdf_finish(context, pdf, first + 2, first + 3);
}

bool wf_write_pdf(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    page drawn = {sheet, .alpha = 255};
    wf_pdf pdf = {.out = out};
    if (!draw_page(context, &drawn) || !wf_pdf_start(context, &pdf))
        return false;
    for (size_t i = 0; i < drawn.fonts.count; i++)
        if (!wf_pdf_add_font(context, &pdf, &drawn.fonts.items[i]))
            return false;
    if (!wf_pdf_add_stream(context, &pdf, &drawn.content))
        return false;
    WF_LIST_FREE(context, &drawn.content);
    return finish_document(context, &pdf, &drawn, pdf.offsets.count);
}
