#include "draw/look/layer_textures.h"

enum {
    SIDE_FOR_PICTURES = 1024
};

bool trn_look_textures_agree(const trn_look_values *a, const trn_look_values *b)
{
    bool same = a->look.texture_size == b->look.texture_size;
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; ++i) {
        same = same && a->layers[i].material == b->layers[i].material;
        for (size_t role = 0; role < TRN_TEXTURE_ROLES; ++role)
            same = same && strcmp(a->layers[i].paths[role], b->layers[i].paths[role]) == 0;
    }
    return same;
}

static bool make_array(trn_device *device, trn_texture *texture, trn_texel_format format,
                       int32_t side, int32_t slices, terrain_error *error)
{
    *texture = (trn_texture){format, side, side, slices, .mipmapped = true};
    return device->call->make_texture(device, texture, "the layers (see look.texture_size)", error);
}

static void upload(trn_device *device, const trn_texture *texture, int32_t slice,
                   const uint8_t *rgba)
{
    trn_texture_fill(device, texture, 0, slice, rgba);
    if (slice == texture->slices - 1)
        device->call->make_mipmaps(device, texture);
}

static bool fill(trn_look_textures *textures, trn_device *device, trn_layer_builder *builder,
                 const trn_look_values *values, const trn_given_pictures given[],
                 terrain_error *error)
{
    const int32_t side = builder->side, count = textures->count;
    if (!make_array(device, &textures->colours, TRN_SRGB8_ALPHA8, side, count, error) ||
        !make_array(device, &textures->surfaces, TRN_RGBA8, side, count, error) ||
        !make_array(device, &textures->noises, TRN_RGBA8, TRN_FIELD_SIDE, 3, error))
        return false;
    for (int32_t i = 0; i < count; ++i) {
        if (!trn_layer_build(builder, i + 1, &values->layers[i], &given[i], &textures->facts[i],
                             error))
            return false;
        upload(device, &textures->colours, i, builder->pixels.colour);
        upload(device, &textures->surfaces, i, builder->pixels.surface);
    }
    uint8_t *noise = builder->generated.colour;
    trn_make_variation(builder->shop, noise);
    upload(device, &textures->noises, 0, noise);
    trn_make_crags(builder->shop, noise);
    upload(device, &textures->noises, 1, noise);
    trn_make_hummocks(builder->shop, noise);
    upload(device, &textures->noises, 2, noise);
    return true;
}

bool trn_look_textures_make(trn_look_textures *textures, trn_device *device, const trn_host *host,
                            const trn_look_values *values,
                            const trn_given_pictures given[TERRAIN_MAX_LAYERS],
                            terrain_error *error)
{
    trn_look_textures fresh = {.count = 1};
    int32_t side = TRN_FIELD_SIDE;
    for (int32_t i = 0; i < TERRAIN_MAX_LAYERS; ++i) {
        if (trn_layer_is_used(&values->layers[i], &given[i]))
            fresh.count = i + 1;
        if (trn_layer_has_pictures(&values->layers[i], &given[i]))
            side = SIDE_FOR_PICTURES;
    }
    if (values->look.texture_size > 0)
        side = values->look.texture_size;

    trn_layer_builder builder;
    const bool made = trn_layer_builder_open(&builder, host, side, error) &&
                      fill(&fresh, device, &builder, values, given, error);
    trn_layer_builder_close(&builder);
    trn_look_textures_destroy(made ? textures : &fresh, device);
    if (made)
        *textures = fresh;
    return made;
}

void trn_look_textures_make_generated(trn_look_textures *textures, trn_device *device,
                                      const trn_host *host, const trn_look_values *values)
{
    static const trn_given_pictures none[TERRAIN_MAX_LAYERS];
    trn_look_values generated = {0};
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; ++i)
        generated.layers[i].material = values->layers[i].material;
    trn_look_textures_make(textures, device, host, &generated, none, NULL);
}

void trn_look_textures_destroy(trn_look_textures *textures, trn_device *device)
{
    trn_texture_free(device, &textures->colours);
    trn_texture_free(device, &textures->surfaces);
    trn_texture_free(device, &textures->noises);
    *textures = (trn_look_textures){0};
}
