#include "draw/look/layer_textures.h"

#include "base/numbers.h"
#include "draw/shader_source.h"
#include "material/displacement_picture.h"

/* Marks a slice that stands in for a picture that failed, so that it is tried again. */
static const uint64_t stand_in = UINT64_MAX;

typedef struct texture_update {
    terrain_device *device;
    terrain_world *world;
    const uint64_t *revisions;
    trn_layer_builder builder;
    terrain_error first_failure;
} texture_update;

static void upload_levels(terrain_device *device, const terrain_texture *texture, int32_t slice,
                          uint8_t *pixels, int32_t curved)
{
    for (int32_t level = 0; texture->width >> level; level++) {
        trn_texture_fill(device, texture, level, slice, pixels);
        trn_halve_pixels(pixels, pixels, texture->width >> level, 4, curved);
    }
}

static int32_t find_free_slice(const trn_layer_textures *textures, int32_t picture)
{
    if (picture >= TERRAIN_MAX_LAYERS)
        return picture == TRN_CRAGS_PICTURE ? TRN_CRAGS_SLICE : TRN_HUMMOCKS_SLICE;
    uint64_t taken = 1U << TRN_CRAGS_SLICE | 1U << TRN_HUMMOCKS_SLICE;
    for (int32_t other = 0; other < TERRAIN_MAX_LAYERS; other++)
        taken |= (uint64_t)(textures->revisions[other] != 0) << textures->slices[other];
    int32_t slice = 0;
    while (taken >> slice & 1)
        slice++;
    return slice;
}

/* False only if the picture is left with no slice. */
static bool update_picture(trn_layer_textures *textures, texture_update *update, int32_t picture)
{
    terrain_error why;
    uint64_t revision = update->revisions[picture];
    if (!trn_world_build_picture(update->world, &update->builder, picture, false, &why)) {
        if (update->first_failure.code == TERRAIN_OK)
            update->first_failure = why;
        if (textures->revisions[picture])
            return true;
        if (!trn_world_build_picture(update->world, &update->builder, picture, true, NULL))
            return false;
        revision = stand_in;
    }
    if (!textures->revisions[picture])
        textures->slices[picture] = find_free_slice(textures, picture);
    textures->revisions[picture] = revision;
    textures->means[picture] = trn_built_means(&update->builder);
    const trn_layer_pixels pixels = update->builder.pixels;
    upload_levels(update->device, &textures->colours, textures->slices[picture], pixels.colour, 3);
    upload_levels(update->device, &textures->surfaces, textures->slices[picture], pixels.surface,
                  0);
    return true;
}

static bool update_pictures(trn_layer_textures *textures, texture_update *update)
{
    for (int32_t picture = 0; picture < TRN_PICTURE_COUNT; picture++)
        if (!update->revisions[picture])
            textures->revisions[picture] = 0;
    bool whole = true;
    for (int32_t picture = 0; picture < TRN_PICTURE_COUNT && whole; picture++)
        whole = textures->revisions[picture] == update->revisions[picture] ||
                update_picture(textures, update, picture);
    return whole;
}

/* The old arrays stay in use unless the new ones are whole and good, or there are no old ones. */
static void replace_arrays(trn_layer_textures *textures, texture_update *update, int32_t slices)
{
    static const char what[] = "the layers (see look.texture_size)";
    terrain_device *device = update->device;
    const int32_t side = update->builder.side;
    trn_layer_textures fresh = {
        .colours = {TERRAIN_TEXEL_SRGB8_ALPHA8, side, side, slices, .mipmapped = true},
        .surfaces = {TERRAIN_TEXEL_RGBA8, side, side, slices, .mipmapped = true}};
    const bool usable =
        device->call->make_texture(device, &fresh.colours, what, &update->first_failure) &&
        device->call->make_texture(device, &fresh.surfaces, what, &update->first_failure) &&
        update_pictures(&fresh, update) &&
        (update->first_failure.code == TERRAIN_OK || !textures->colours.handle);
    trn_layer_textures_destroy(usable ? textures : &fresh, device);
    if (usable)
        *textures = fresh;
}

bool trn_layer_textures_update(trn_layer_textures *textures, terrain_device *device,
                               terrain_world *world, const uint64_t revisions[TRN_PICTURE_COUNT],
                               int32_t side, terrain_error *error)
{
    int32_t slices = 0;
    for (int32_t picture = 0; picture < TRN_PICTURE_COUNT; picture++)
        slices += revisions[picture] != 0;
    texture_update update = {.device = device, .world = world, .revisions = revisions};
    if (trn_layer_builder_open(&update.builder, trn_world_host(world), side,
                               &update.first_failure)) {
        /* One slice is spare, so that adding a layer need not make the others again. */
        if (side != textures->colours.width || slices > textures->colours.slices)
            replace_arrays(textures, &update, trn_least(slices + 1, TRN_PICTURE_COUNT));
        else
            update_pictures(textures, &update);
    }
    trn_layer_builder_close(&update.builder);
    return update.first_failure.code == TERRAIN_OK ||
           TRN_FAIL(error, update.first_failure.code, "%s", update.first_failure.message);
}

void trn_layer_textures_destroy(trn_layer_textures *textures, terrain_device *device)
{
    trn_texture_free(device, &textures->colours);
    trn_texture_free(device, &textures->surfaces);
    *textures = (trn_layer_textures){0};
}
