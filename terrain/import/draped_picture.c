#include "import/draped_picture.h"

#include "import/mosaic_layout.h"

enum {
    BAND_BYTES = 32 << 20,
    LEAST_BAND_ROWS = 128,
    CHUNK_PIXELS = 1 << 18
};

typedef struct picture_levels {
    float brightest, least_fourth;
} picture_levels;

static uint8_t to_byte(float fraction)
{
    return fraction > 0 ? (uint8_t)(fraction < 1 ? fraction * 255 + 0.5F : 255) : 0;
}

static void take_chunk(trn_draped_picture *picture, terrain_rect rect, picture_levels *levels)
{
    const float *pixel = picture->chunk;
    for (int32_t row = rect.row; row < rect.row + rect.height; row++) {
        uint8_t *bytes =
            picture->band +
            4 * ((ptrdiff_t)(row - picture->band_first) * picture->mosaic.width + rect.column);
        for (int32_t i = 0; i < rect.width; i++, pixel += 4, bytes += 4) {
            for (int channel = 0; channel < 4; channel++)
                bytes[channel] = to_byte(pixel[channel] * picture->gains[channel]);
            if (!levels)
                continue;
            levels->brightest =
                fmaxf(fmaxf(levels->brightest, pixel[0]), fmaxf(pixel[1], pixel[2]));
            levels->least_fourth = fminf(levels->least_fourth, pixel[3]);
        }
    }
}

/* `levels` may be NULL. */
static bool read_band(trn_draped_picture *picture, int32_t first_row, picture_levels *levels,
                      terrain_error *error)
{
    const terrain_rect band =
        trn_rect_common((terrain_rect){0, first_row, picture->mosaic.width, picture->band_rows},
                        trn_mosaic_rect(&picture->mosaic));
    picture->band_first = picture->band_end = first_row;
    for (int32_t column = 0; column < band.width; column += picture->chunk_width)
        for (int32_t row = first_row; row < first_row + band.height; row += picture->chunk_rows) {
            const terrain_rect rect = trn_rect_common(
                band, (terrain_rect){column, row, picture->chunk_width, picture->chunk_rows});
            if (!trn_mosaic_read(picture->reader, NULL, rect, picture->chunk, error))
                return false;
            take_chunk(picture, rect, levels);
        }
    picture->band_end = first_row + band.height;
    return true;
}

static bool read_rows(void *user, int32_t first_row, int32_t count, uint8_t *rgba,
                      terrain_error *error)
{
    trn_draped_picture *picture = user;
    const size_t row_bytes = 4 * (size_t)picture->mosaic.width;
    for (int32_t row = first_row; row < first_row + count; row++, rgba += row_bytes) {
        if ((row < picture->band_first || row >= picture->band_end) &&
            !read_band(picture, row, NULL, error))
            return false;
        memcpy(rgba, picture->band + row_bytes * (size_t)(row - picture->band_first), row_bytes);
    }
    return true;
}

/* Settles what the header leaves open: how bright white is, and whether alpha is a weight. */
static bool calibrate(trn_importer *importer, trn_draped_picture *picture, terrain_error *error)
{
    const trn_source_raster *raster = picture->mosaic.pieces->raster;
    const bool weights = picture->mosaic.content == TRN_MOSAIC_OF_WEIGHTS;
    const bool deep = !weights && !raster->codes && raster->layout.bits > 8;
    const bool fourth = weights && raster->layout.bands - raster->layout.masked >= 4;
    picture_levels levels = {0, INFINITY};
    for (int32_t row = 0; (deep || fourth) && row < picture->mosaic.height;
         row += picture->band_rows)
        if (!trn_carry_on(importer, error) || !read_band(picture, row, &levels, error))
            return false;
    picture->band_end = 0;
    if (levels.brightest == 0)
        return true;
    if (fourth && levels.least_fourth > 0.999F) {
        picture->gains[3] = 0;
        trn_assume(importer,
                   "The alpha channel of %s is opaque everywhere, so it is not taken as a weight.",
                   raster->path);
    }
    /* Satellites fill a small part of their 16 bits, and floats need not stop at 1. */
    if (deep && (raster->layout.kind == TRN_FLOAT_SAMPLES ? levels.brightest > 1
                                                          : levels.brightest < 0.25F)) {
        picture->gains[0] = picture->gains[1] = picture->gains[2] = 1 / levels.brightest;
        trn_assume(importer,
                   "%s does not use the range of its sample type, so its brightest value is shown "
                   "as white. For other tones, convert it with gdal_translate -ot Byte -scale.",
                   raster->path);
    }
    return true;
}

static void find_placement(const trn_mosaic *picture, const trn_mosaic *map, double placement[6])
{
    const double *t = picture->samples.transform;
    double linear[6];
    memcpy(linear, map->samples.transform, sizeof linear);
    for (int term = 0; term < 3; term++) {
        const trn_plane_point on_map =
            trn_affine_undo(linear, (trn_plane_point){t[term], t[3 + term]});
        placement[term] = on_map.x;
        placement[3 + term] = on_map.y;
        linear[0] = linear[3] = 0; /* The other two terms are steps, not places. */
    }
}

bool trn_drape_open(trn_importer *importer, trn_source_list *list, terrain_image_role role,
                    const trn_mosaic *map, trn_draped_picture *picture, terrain_error *error)
{
    const terrain_hooks *hooks = &importer->hooks;
    trn_mosaic *mosaic = &picture->mosaic;
    if (!trn_mosaic_lay_out(importer, list,
                            role == TERRAIN_IMAGE_COLOUR ? TRN_MOSAIC_OF_COLOURS
                                                         : TRN_MOSAIC_OF_WEIGHTS,
                            map, mosaic, error) ||
        !(picture->reader = trn_mosaic_reader_create(hooks, mosaic, error)))
        return false;
    picture->image = (terrain_image){.size = sizeof picture->image,
                                     .role = role,
                                     .width = mosaic->width,
                                     .height = mosaic->height,
                                     .read = read_rows,
                                     .user = picture};
    picture->areas = IMPORT_NEW(hooks, terrain_rect, mosaic->count, error);
    if (!picture->areas)
        return false;
    picture->image.areas = picture->areas;
    for (size_t i = 0; i < mosaic->count; i++)
        if (mosaic->pieces[i].footprint.width > 0)
            picture->areas[picture->image.area_count++] = mosaic->pieces[i].footprint;
    if (mosaic->placed && map->placed)
        find_placement(mosaic, map, picture->image.placement);
    else if (mosaic->placed)
        trn_assume(importer, "The map has no georeferencing, so %s is stretched over all of it.",
                   list->rasters->path);

    trn_mosaic_reader *reader = picture->reader;
    const int32_t block_width = reader->sequential ? mosaic->width : reader->block_width;
    const int32_t rows =
        trn_lesser(trn_greater(reader->block_height, LEAST_BAND_ROWS), mosaic->height);
    picture->band_rows = trn_lesser(rows, trn_greater(BAND_BYTES / 4 / mosaic->width, 1));
    picture->chunk_width = trn_lesser(trn_block_end(1023, block_width), mosaic->width);
    picture->chunk_rows =
        trn_lesser(trn_greater(CHUNK_PIXELS / picture->chunk_width, 1), picture->band_rows);
    reader->sequential = true; /* So that each file is closed after its last row. */
    for (int channel = 0; channel < 4; channel++)
        picture->gains[channel] = 1;
    picture->band =
        IMPORT_NEW(hooks, uint8_t, 4 * (size_t)mosaic->width * (size_t)picture->band_rows, error);
    if (picture->band)
        picture->chunk = IMPORT_NEW(
            hooks, float, 4 * (size_t)picture->chunk_width * (size_t)picture->chunk_rows, error);
    return picture->chunk && calibrate(importer, picture, error);
}

void trn_drape_close(const terrain_hooks *hooks, trn_draped_picture *picture)
{
    trn_mosaic_reader_destroy(picture->reader);
    trn_mosaic_free(hooks, &picture->mosaic);
    trn_import_free(hooks, picture->areas);
    trn_import_free(hooks, picture->band);
    trn_import_free(hooks, picture->chunk);
}
