#include "bake/image_pyramid.h"

#include "bake/ingest.h"
#include "bake/tile_writer.h"
#include "base/srgb.h"
#include "tiles/lattice.h"

enum {
    HALF_CELLS = TRN_TILE_CELLS / 2,
    WINDOW_SIDE = TRN_IMAGE_SIDE + 2,
    /* Room in the next level for all that a stored tile writes to it. */
    HALF_MARGIN = TRN_BACKDROP_DISTANCE / 2 + TRN_TILE_CELLS,
    LIGHT_STEPS = 8191 /* Finer than the least step of sRGB. */
};

static const double ingest_share = 0.3;

typedef struct image_pass {
    trn_bake_pass pass;
    trn_layer layer;
    int32_t level;
    trn_spooled_raster from, to;
    float to_light[256];
    uint8_t from_light[LIGHT_STEPS + 1];
} image_pass;

typedef struct image_scratch {
    uint8_t read[WINDOW_SIDE * WINDOW_SIDE * 4];
    uint8_t window[WINDOW_SIDE][WINDOW_SIDE][4]; /* The tile, and a clamped border of one. */
    uint8_t half[(HALF_CELLS + 1) * (HALF_CELLS + 1) * 4];
    trn_tile tile;
} image_scratch;

static void make_tables(image_pass *self)
{
    for (int32_t i = 0; i < 256; i++)
        self->to_light[i] = (float)trn_srgb_to_linear(i / 255.0);
    for (int32_t i = 0; i <= LIGHT_STEPS; i++)
        self->from_light[i] = (uint8_t)lround(255 * trn_linear_to_srgb((double)i / LIGHT_STEPS));
}

/* `corner` is the north-west of the nine pixels. Colour is averaged as light and weighted by its
 * coverage, so that what is transparent does not tint its neighbours. */
static void filter(const image_pass *self, const uint8_t *corner, uint8_t *result)
{
    const bool colour = self->layer == TRN_LAYER_COLOUR;
    int32_t sums[4] = {0};
    float light[3] = {0};
    for (int32_t j = 0; j < 3; j++)
        for (int32_t i = 0; i < 3; i++) {
            const uint8_t *pixel = corner + (j * WINDOW_SIDE + i) * 4;
            const int32_t weight = (1 + i % 2) * (1 + j % 2);
            for (int32_t channel = 0; channel < 4; channel++)
                sums[channel] += weight * pixel[channel];
            for (int32_t channel = 0; colour && channel < 3; channel++)
                light[channel] += (float)(weight * pixel[3]) * self->to_light[pixel[channel]];
        }
    /* Ties go to the even number, or every level would be a little brighter than the last. */
    for (int32_t channel = 0; channel < 4; channel++)
        result[channel] = (uint8_t)((sums[channel] + 7 + (sums[channel] >> 4 & 1)) >> 4);
    for (int32_t channel = 0; colour && sums[3] > 0 && channel < 3; channel++)
        result[channel] = self->from_light[lrintf(light[channel] * LIGHT_STEPS / (float)sums[3])];
}

static bool read_window(const image_pass *self, trn_bake_worker *worker, terrain_rect rect,
                        image_scratch *scratch, terrain_error *error)
{
    const terrain_rect held = trn_overlap(rect, trn_spooled_bounds(&self->from));
    if (!trn_spooled_read(&self->from, worker, held, scratch->read, error))
        return false;
    for (int32_t j = 0; j < WINDOW_SIDE; j++) {
        const int32_t row = trn_lattice_point(rect.row + j, 0, self->from.z.samples);
        for (int32_t i = 0; i < WINDOW_SIDE; i++) {
            const int32_t column = trn_lattice_point(rect.column + i, 0, self->from.x.samples);
            memcpy(scratch->window[j][i], scratch->read + trn_place_in(held, column, row) * 4, 4);
        }
    }
    return true;
}

static bool write_half(const image_pass *self, trn_bake_worker *worker, int32_t x, int32_t z,
                       image_scratch *scratch, terrain_error *error)
{
    /* Only the last tile each way owns the column or row that it would share with the next. */
    const terrain_rect owned = {x * HALF_CELLS, z * HALF_CELLS,
                                HALF_CELLS + (x == self->pass.tasks.across - 1),
                                HALF_CELLS + (z == self->pass.tasks.down - 1)};
    const terrain_rect rect = trn_overlap(owned, trn_spooled_bounds(&self->to));
    const uint8_t *window = (const uint8_t *)scratch->window;
    for (int32_t j = 0; j < rect.height; j++) {
        const int32_t row = trn_lattice_point(rect.row + j, 1, self->from.z.samples) - 2 * rect.row;
        for (int32_t i = 0; i < rect.width; i++) {
            const int32_t column =
                trn_lattice_point(rect.column + i, 1, self->from.x.samples) - 2 * rect.column;
            filter(self, window + (row * WINDOW_SIDE + column) * 4,
                   scratch->half + (j * rect.width + i) * 4);
        }
    }
    return trn_spooled_write(&self->to, worker, rect, rect, scratch->half, error);
}

static bool bake_tile(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const image_pass *self = (const image_pass *)worker->pass;
    image_scratch *scratch = (image_scratch *)worker->scratch;
    const terrain_rect rect = {x * TRN_TILE_CELLS - 1, z * TRN_TILE_CELLS - 1, WINDOW_SIDE,
                               WINDOW_SIDE};
    if (!read_window(self, worker, rect, scratch, error) ||
        !write_half(self, worker, x, z, scratch, error))
        return false;
    const size_t row_bytes = (size_t)TRN_IMAGE_SIDE * 4;
    for (size_t j = 0; j < TRN_IMAGE_SIDE; j++)
        memcpy(scratch->tile.image.rgba + j * row_bytes, &scratch->window[j + 1][1], row_bytes);
    const trn_tile_key key = {self->layer, self->level, x, z};
    return trn_add_tile(worker, key, &scratch->tile, error) && trn_write_tiles(worker, error);
}

bool trn_bake_image(trn_baker *baker, trn_layer layer, trn_coverage coverage, terrain_error *error)
{
    const trn_layer_info *info = &baker->file.map.layers[layer];
    const double work = (double)info->width * info->height;
    image_pass self = {{.baker = baker,
                        .run = bake_tile,
                        .scratch_bytes = sizeof(image_scratch),
                        .batch_frames = TRN_SPOOL_BATCH_FRAMES},
                       .layer = layer};
    make_tables(&self);
    if (!trn_start_index(baker, layer, coverage, error) ||
        !trn_ingest(baker, layer, coverage, work * ingest_share, &self.to, error))
        return false;
    for (; self.level < info->levels; self.level++) {
        self.from = self.to;
        self.to = (trn_spooled_raster){.x = {self.from.x.samples / 2 + 1, HALF_CELLS},
                                       .z = {self.from.z.samples / 2 + 1, HALF_CELLS},
                                       .pixels = true};
        self.pass.work = ldexp(work * (1 - ingest_share) * 0.75, -2 * self.level);
        if (!trn_spooled_create(baker, &self.to, coverage, self.level + 1, HALF_MARGIN, error) ||
            !trn_tiles_near(baker, layer, self.level, coverage, &self.pass.tasks, error) ||
            !trn_run_bake_pass(&self.pass, error))
            return false;
    }
    return true;
}
