/* OpenEXR, which tinyexr decodes whole. */
#include <limits.h>

#include <tinyexr.h>

#include "import/formats/format_readers.h"
#include "import/source_text.h"

typedef struct exr_file {
    const char *path;
    uint8_t *bytes;
    size_t length;
    EXRHeader header;
    int channels[4]; /* The file's channel for each of our bands. */
    int32_t bands;
} exr_file;

static bool check_exr(const exr_file *exr, int status, const char *complaint, terrain_error *error)
{
    if (status != TINYEXR_SUCCESS)
        trn_import_set_error(error, TERRAIN_ERROR_FORMAT,
                             "%s is damaged, or is not one flat image with ZIP, PIZ, RLE or no "
                             "compression. tinyexr says: %.200s",
                             exr->path, complaint ? complaint : "nothing more.");
    if (complaint)
        FreeEXRErrorMessage(complaint);
    return status == TINYEXR_SUCCESS;
}

/* The first channel with one of these names, in any layer; -1 if there is none. */
static int find_channel(const EXRHeader *header, const char *names)
{
    for (int i = 0; i < header->num_channels; i++) {
        const char *layer_end = strrchr(header->channels[i].name, '.');
        if (trn_is_among(layer_end ? layer_end + 1 : header->channels[i].name, names))
            return i;
    }
    return -1;
}

static bool choose_channels(exr_file *exr, terrain_error *error)
{
    const EXRHeader *header = &exr->header;
    const int colours[3] = {find_channel(header, "r"), find_channel(header, "g"),
                            find_channel(header, "b")};
    const int alpha = header->num_channels > 1 ? find_channel(header, "a") : -1;
    int grey = find_channel(header, "y|r|v|z|height|elevation");
    if (header->num_channels == 1 + (alpha >= 0))
        grey = alpha == 0;
    if (colours[0] >= 0 && colours[1] >= 0 && colours[2] >= 0)
        for (; exr->bands < 3; exr->bands++)
            exr->channels[exr->bands] = colours[exr->bands];
    else if (grey >= 0)
        exr->channels[exr->bands++] = grey;
    else
        return IMPORT_REFUSE(
            error, "%s has several channels, and none is called R, Y, Z or height.", exr->path);
    if (alpha >= 0)
        exr->channels[exr->bands++] = alpha;
    return true;
}

/* Close it even if this fails. */
static bool open_exr(exr_file *exr, const terrain_hooks *hooks, const char *path,
                     terrain_error *error)
{
    *exr = (exr_file){.path = path};
    InitEXRHeader(&exr->header);
    exr->bytes = trn_source_read_whole(hooks, path, INT_MAX, &exr->length, error);
    if (!exr->bytes)
        return false;
    EXRVersion version;
    const char *complaint = NULL;
    int status = ParseEXRVersionFromMemory(&version, exr->bytes, exr->length);
    if (status == TINYEXR_SUCCESS && (version.multipart || version.non_image))
        status = TINYEXR_ERROR_UNSUPPORTED_FEATURE;
    if (status == TINYEXR_SUCCESS)
        status =
            ParseEXRHeaderFromMemory(&exr->header, &version, exr->bytes, exr->length, &complaint);
    return check_exr(exr, status, complaint, error) && choose_channels(exr, error);
}

static void close_exr(exr_file *exr, const terrain_hooks *hooks)
{
    FreeEXRHeader(&exr->header);
    trn_import_free(hooks, exr->bytes);
}

bool trn_exr_describe(const terrain_hooks *hooks, trn_source_raster *raster, terrain_error *error)
{
    exr_file exr;
    bool described = open_exr(&exr, hooks, raster->path, error);
    const EXRBox2i *window = &exr.header.data_window;
    const int64_t width = (int64_t)window->max_x - window->min_x + 1;
    const int64_t height = (int64_t)window->max_y - window->min_y + 1;
    described =
        described && trn_check_sides(raster->path, (uint64_t)width, (uint64_t)height, error);
    if (described) {
        const bool whole = exr.header.pixel_types[exr.channels[0]] == TINYEXR_PIXELTYPE_UINT;
        raster->layout =
            (trn_sample_layout){.width = (int32_t)width,
                                .height = (int32_t)height,
                                .bands = exr.header.num_channels,
                                .alpha_band = exr.bands % 2 == 0 ? exr.bands - 1 : 0,
                                .kind = whole ? TRN_UNSIGNED_SAMPLES : TRN_FLOAT_SAMPLES,
                                .bits = 32};
        raster->library = TRN_DECODED_BY_TINYEXR;
        raster->colour = exr.bands >= 3;
        /* tinyexr decodes every channel, so all count towards the limit. */
        described = trn_decode_at_once(raster, error);
        raster->layout.bands = exr.bands;
    }
    close_exr(&exr, hooks);
    return described;
}

/* `stride` is the samples from one row of `planes` to the next. */
static void interleave(const exr_file *exr, unsigned char *const *planes, terrain_rect rect,
                       size_t stride, trn_decoded_block *block)
{
    const size_t bands = (size_t)exr->bands;
    const size_t width = (size_t)block->layout.width;
    rect = trn_rect_common(rect, trn_block_rect(block));
    for (size_t row = 0; row < (size_t)rect.height; row++)
        for (size_t column = 0; column < (size_t)rect.width; column++) {
            const size_t at = ((size_t)rect.row + row) * width + (size_t)rect.column + column;
            for (size_t band = 0; band < bands; band++)
                memcpy(block->bytes + 4 * (at * bands + band),
                       planes[exr->channels[band]] + 4 * (row * stride + column), 4);
        }
}

bool trn_exr_load(const trn_block_decoder *decoder, trn_decoded_block *block, terrain_error *error)
{
    exr_file exr;
    EXRImage image;
    InitEXRImage(&image);
    EXRHeader *header = &exr.header;
    bool loaded = open_exr(&exr, decoder->hooks, decoder->raster->path, error);
    if (loaded) {
        for (int i = 0; i < header->num_channels; i++)
            if (header->pixel_types[i] == TINYEXR_PIXELTYPE_HALF)
                header->requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
        /* The order in which rows are stored says nothing of where they lie, but tinyexr would
         * turn the image upside down. */
        header->line_order = 0;
        /* Without this, tinyexr leaks the channels of a damaged file. */
        image.num_channels = header->num_channels;
        const char *complaint = NULL;
        int status = LoadEXRImageFromMemory(&image, header, exr.bytes, exr.length, &complaint);
        if (status == TINYEXR_SUCCESS && exr.bands != block->layout.bands)
            status = TINYEXR_ERROR_INVALID_DATA;
        loaded = check_exr(&exr, status, complaint, error);
    }
    if (loaded && image.images)
        interleave(&exr, image.images, (terrain_rect){0, 0, image.width, image.height},
                   (size_t)image.width, block);
    for (int i = 0; loaded && image.tiles && i < image.num_tiles; i++) {
        const EXRTile *tile = &image.tiles[i];
        interleave(&exr, tile->images,
                   (terrain_rect){tile->offset_x * header->tile_size_x,
                                  tile->offset_y * header->tile_size_y, tile->width, tile->height},
                   (size_t)header->tile_size_x, block);
    }
    if (loaded)
        FreeEXRImage(&image);
    close_exr(&exr, decoder->hooks);
    return loaded;
}
