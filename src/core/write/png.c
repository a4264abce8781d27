/* Paints a drawing band by band, straight into the rows that the PNG file compresses. */
#include "core/raster/colours.h"
#include "core/raster/strokes.h"
#include "core/sheet/font.h"
#include "core/write/png_file.h"
#include "core/write/write.h"

#include <string.h>

/* The longest side that libpng reads, and the most pixels whose data always fits one chunk. */
enum { MAX_SIDE = 1000000, MAX_PIXELS = 400000000 };

typedef struct {
    wf_raster raster;
    wf_strokes *strokes; /* for the lines and the letters of each layer, from the bottom up */
    size_t stroke_count, hidden_count;
    bool shaded;
    wf_shader *shaders;
    size_t shader_count;
    wf_colours colours;
    uint8_t palette[WF_PNG_PALETTE_SIZE];
    wf_png_image image;
} picture;

static double zoom_of(const wf_sheet *sheet) {
    return sheet->in_mm ? WF_PIXELS_PER_MM : 1;
}

/* Rounded up, as SVG converters do, unless it is whole but for rounding. */
static double pixels_in(const wf_sheet *sheet, double length) {
    return wf_max(ceil(length * zoom_of(sheet) - 1e-6), 1);
}

bool wf_png_check_size(wf_context *context, const wf_sheet *sheet) {
    double width = pixels_in(sheet, sheet->width), height = pixels_in(sheet, sheet->height);
    size_t limit = wf_min_size(context->settings.max_pixels, MAX_PIXELS);
    if (!(width * height <= (double)limit))
        return wf_fail(context, WF_ERROR_LIMIT,
                       "a PNG of %.0f by %.0f pixels is past the limit of %zu pixels (max-pixels)",
                       width, height, limit);
    size_t frames = sheet->animation.frame_count;
    if (width * height * (double)frames > (double)limit)
        return wf_fail(context, WF_ERROR_LIMIT,
                       "spin: %zu frames of %.0f by %.0f pixels are past the limit of %zu pixels "
                       "(max-pixels)",
                       frames, width, height, limit);
    if (wf_max(width, height) > MAX_SIDE)
        return wf_fail(context, WF_ERROR_LIMIT, "a side of a PNG can be at most %d pixels",
                       MAX_SIDE);
    return true;
}

static wf_raster raster_of(const wf_sheet *sheet) {
    enum { TALLEST_BAND_SHIFT = 4, BAND_PIXELS = 1 << 15 };
    wf_raster raster = {(int)pixels_in(sheet, sheet->width), (int)pixels_in(sheet, sheet->height),
                        zoom_of(sheet), TALLEST_BAND_SHIFT};
    while (raster.band_shift > 0 && raster.width << raster.band_shift > BAND_PIXELS)
        raster.band_shift--;
    return raster;
}

static void describe_image(const wf_sheet *sheet, picture *all) {
    wf_png_image *image = &all->image;
    image->width = (size_t)all->raster.width;
    image->height = (size_t)all->raster.height;
    image->channels = all->colours.channels;
    image->animation = sheet->animation;
    if (sheet->in_mm)
        image->pixels_per_metre = (uint32_t)lround(1000 * WF_PIXELS_PER_MM);
    /* Bare lines have a colour for each amount of ink, which leaves a third as much to compress. */
    if (!all->shaded && image->channels == 3) {
        for (size_t ink = 0; ink < WF_COUNT_OF(all->colours.by_ink); ink++)
            memcpy(all->palette + 3 * ink, all->colours.by_ink[ink].channels, 3);
        image->palette = all->palette;
        image->channels = 1;
    }
}

/* Differences suit the gradients of shaded faces. Bare lines compress best as they are. */
static void store_row(const picture *all, const uint8_t *restrict pixels, uint8_t *restrict row) {
    size_t size = wf_png_row_size(&all->image) - 1;
    size_t unchanged = all->shaded ? all->image.channels : size;
    *row++ = all->shaded ? WF_PNG_MINUS_LEFT : WF_PNG_UNFILTERED;
    memcpy(row, pixels, unchanged);
    for (size_t i = unchanged; i < size; i++)
        row[i] = (uint8_t)(pixels[i] - pixels[i - unchanged]);
}

static bool paint_band(wf_context *context, void *shared, wf_slice rows) {
    const picture *all = shared;
    wf_band band = {rows.index, (int)rows.begin, (int)(rows.end - rows.begin)};
    size_t width = all->image.width, count = width * (size_t)band.rows;
    uint8_t *ink = WF_NEW_ZEROED(context, uint8_t, count);
    bool tinted = all->shaded && all->colours.has_several_fills;
    wf_shaded_band faces = {tinted || !all->shaded ? nullptr
                                                   : WF_NEW_ZEROED(context, wf_shade, count),
                            tinted ? WF_NEW_ZEROED(context, wf_floats, count) : nullptr};
    uint8_t *pixels = wf_allocate(context, width + 1, sizeof(wf_pixel));
    if (!ink || !pixels || (all->shaded && !faces.shades && !faces.tints))
        return false;
    for (size_t i = 0; i < all->shader_count; i++)
        if (!wf_shader_paint(context, &all->shaders[i], band, faces))
            return false;
    size_t hidden = all->hidden_count;
    if (!wf_strokes_paint(context, all->strokes, hidden, band, ink) ||
        !wf_strokes_paint(context, all->strokes + hidden, all->stroke_count - hidden, band, ink))
        return false;
    for (size_t y = 0; y < (size_t)band.rows; y++) {
        if (tinted)
            wf_colours_mix_tints(&all->colours, ink + y * width, faces.tints + y * width, width,
                                 pixels);
        else if (!all->image.palette)
            wf_colours_mix_row(&all->colours, ink + y * width,
                               all->shaded ? faces.shades + y * width : nullptr, width, pixels);
        store_row(all, all->image.palette ? ink + y * width : pixels,
                  all->image.rows + (rows.begin + y) * wf_png_row_size(&all->image));
    }
    wf_free(context, pixels);
    wf_free(context, faces.tints);
    wf_free(context, faces.shades);
    wf_free(context, ink);
    return true;
}

static bool add_strokes(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                        const wf_paths *paths, picture *all) {
    return !paths->steps.count ||
           wf_strokes_prepare(context, &all->raster, paths, layer->style.width, sheet->ink.alpha,
                              &all->strokes[all->stroke_count++]);
}

static bool add_layer(wf_context *context, const wf_sheet *sheet, const wf_layer *layer,
                      picture *all) {
    wf_paths *letters = WF_NEW_ZEROED(context, wf_paths, 1);
    if (!letters)
        return false;
    for (size_t i = 0; i < layer->labels.count; i++) {
        const wf_label *label = &layer->labels.items[i];
        if (!wf_check_lettering(context, label->text, "PNG") ||
            !wf_label_strokes(context, label, letters))
            return false;
    }
    return add_strokes(context, sheet, layer, &layer->paths, all) &&
           add_strokes(context, sheet, layer, letters, all);
}

/* Hidden lines go first. */
static bool prepare_strokes(wf_context *context, const wf_sheet *sheet, picture *all) {
    const wf_layer *hidden = wf_sheet_find(sheet, WF_LINE_HIDDEN);
    if (!(all->strokes = WF_NEW(context, wf_strokes, 2 * sheet->layers.count)) ||
        (hidden && !add_layer(context, sheet, hidden, all)))
        return false;
    all->hidden_count = all->stroke_count;
    for (size_t i = 0; i < sheet->layers.count; i++) {
        const wf_layer *layer = &sheet->layers.items[i];
        if (layer != hidden && !add_layer(context, sheet, layer, all))
            return false;
    }
    return true;
}

static bool prepare_shaders(wf_context *context, const wf_sheet *sheet, picture *all) {
    if (!(all->shaders = WF_NEW(context, wf_shader, sheet->shadings.count)))
        return false;
    for (size_t i = 0; i < sheet->shadings.count; i++) {
        const wf_shading *shading = &sheet->shadings.items[i];
        if (wf_shading_shows(&all->raster, shading) &&
            !wf_shader_prepare(context, &all->raster, shading, &all->shaders[all->shader_count++]))
            return false;
    }
    /* Every frame must have the same form, even one in which no face shows. */
    all->shaded = (sheet->animation.frame_count ? sheet->shadings.count : all->shader_count) > 0;
    return true;
}

bool wf_write_png(wf_context *context, const wf_sheet *sheet, wf_buffer *out) {
    size_t mark = wf_memory_mark(context);
    picture all = {.raster = raster_of(sheet)};
    if (!prepare_shaders(context, sheet, &all))
        return false;
    wf_colours_prepare(sheet, &all.colours);
    describe_image(sheet, &all);
    all.image.rows = wf_allocate(context, all.image.height, wf_png_row_size(&all.image));
    if (!all.image.rows || !prepare_strokes(context, sheet, &all) ||
        !wf_parallel(context, all.image.height, (size_t)1 << all.raster.band_shift, paint_band,
                     &all))
        return false;
    wf_free_since(context, mark, all.image.rows);
    bool encoded = wf_png_encode(context, &all.image, out);
    wf_free(context, all.image.rows);
    return encoded;
}
