#include "material/layer_pictures.h"

#include "base/srgb.h"

/* Without a normal map, the displacement's range stands for this share of a repeat. */
static const float DISPLACEMENT_DEPTH = 0.015f;

static int32_t channels_of(trn_texture_role role)
{
    return role == TRN_TEXTURE_COLOUR || role == TRN_TEXTURE_NORMAL ? 4 : 1;
}

static void free_pictures(trn_given_pictures *given, const trn_host *host)
{
    for (size_t role = 0; role < TRN_TEXTURE_ROLES; ++role)
        trn_free(host, given->of[role].pixels);
}

static bool copy_pictures(trn_given_pictures *copy, const trn_host *host,
                          const terrain_layer_textures *theirs, terrain_error *error)
{
    terrain_layer_textures textures;
    if (!TRN_TAKE(&textures, theirs, "terrain_layer_textures", error))
        return false;
    if (textures.width < 1 || textures.height < 1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The textures' size is %d x %d.",
                        textures.width, textures.height);
    if (textures.width > TRN_MAX_BITMAP_SIDE || textures.height > TRN_MAX_BITMAP_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "The textures have %d x %d pixels; the limit is %d a side.", textures.width,
                        textures.height, TRN_MAX_BITMAP_SIDE);

    const uint8_t *sources[] = {textures.colour, textures.normal, textures.roughness,
                                textures.displacement};
    for (trn_texture_role role = 0; role < TRN_TEXTURE_ROLES; ++role) {
        if (!sources[role])
            continue;
        const size_t bytes = (size_t)textures.width * (size_t)(textures.height * channels_of(role));
        uint8_t *pixels = TRN_RESERVE(host, uint8_t, bytes, error);
        if (!pixels)
            return false;
        memcpy(pixels, sources[role], bytes);
        copy->of[role] = (trn_bitmap){pixels, textures.width, textures.height, channels_of(role)};
    }
    return true;
}

bool trn_given_pictures_set(trn_given_pictures *given, const trn_host *host,
                            const terrain_layer_textures *textures, terrain_error *error)
{
    trn_given_pictures copy = {0};
    const bool copied = !textures || copy_pictures(&copy, host, textures, error);
    free_pictures(copied ? given : &copy, host);
    if (copied)
        *given = copy;
    return copied;
}

static bool has_picture(const trn_layer_values *layer, const trn_given_pictures *given,
                        trn_texture_role role)
{
    return layer->material != TRN_MATERIAL_OFF && (given->of[role].pixels || layer->paths[role][0]);
}

uint32_t trn_layer_own_pictures(const trn_layer_values *layer, const trn_given_pictures *given)
{
    uint32_t roles = 0;
    for (trn_texture_role role = 0; role < TRN_TEXTURE_ROLES; ++role)
        roles |= (uint32_t)has_picture(layer, given, role) << role;
    return roles;
}

trn_layer_makeup trn_makeup_of(trn_material material, uint32_t own_pictures)
{
    const bool generated =
        material >= TRN_MATERIAL_ROCK && !(own_pictures >> TRN_TEXTURE_COLOUR & 1);
    const bool own_heights = own_pictures >> TRN_TEXTURE_DISPLACEMENT & 1;
    return (trn_layer_makeup){.material = generated || own_pictures ? material : TRN_MATERIAL_OFF,
                              .generated = generated,
                              .displaced = generated || own_heights,
                              .ledged = generated && !own_heights && material == TRN_MATERIAL_ROCK};
}

static size_t count_texels(const trn_layer_builder *builder)
{
    return (size_t)builder->side * (size_t)builder->side;
}

bool trn_layer_builder_open(trn_layer_builder *builder, const trn_host *host, int32_t side,
                            terrain_error *error)
{
    *builder = (trn_layer_builder){.host = host, .side = side};
    const size_t bytes = 4 * count_texels(builder), generated = 4 * (size_t)TRN_FIELD_TEXELS;
    builder->scaled = TRN_RESERVE(host, uint8_t, 3 * bytes + 2 * generated, error);
    if (!builder->scaled)
        return false;
    builder->pixels = (trn_layer_pixels){builder->scaled + bytes, builder->scaled + 2 * bytes};
    builder->generated.colour = builder->scaled + 3 * bytes;
    builder->generated.surface = builder->generated.colour + generated;
    return true;
}

void trn_layer_builder_close(trn_layer_builder *builder)
{
    trn_free(builder->host, builder->scaled);
    trn_free(builder->host, builder->shop);
}

/* The crags' height goes where a layer has its displacement too. */
static void make_ruggedness(trn_layer_builder *builder, int32_t picture)
{
    const trn_layer_pixels made = builder->generated;
    (picture == TRN_CRAGS_PICTURE ? trn_make_crags : trn_make_hummocks)(builder->shop,
                                                                        made.surface);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        memset(made.colour + 4 * i, made.surface[4 * i + 2], 4);
}

static bool start_generated(trn_layer_builder *builder, int32_t picture, trn_material material,
                            terrain_error *error)
{
    if (!builder->shop)
        builder->shop = trn_workshop_create(builder->host, error);
    if (!builder->shop)
        return false;
    if (picture < TERRAIN_MAX_LAYERS)
        trn_make_material(builder->shop, material, builder->generated);
    else
        make_ruggedness(builder, picture);
    const trn_bitmap colour = {builder->generated.colour, TRN_FIELD_SIDE, TRN_FIELD_SIDE, 4};
    const trn_bitmap surface = {builder->generated.surface, TRN_FIELD_SIDE, TRN_FIELD_SIDE, 4};
    return trn_bitmap_scale(&colour, builder->host, false, builder->side, builder->pixels.colour,
                            error) &&
           trn_bitmap_scale(&surface, builder->host, false, builder->side, builder->pixels.surface,
                            error);
}

static void start_plain(trn_layer_builder *builder)
{
    static const uint8_t grey[4] = {128, 128, 128, 128}, smooth[4] = {128, 128, 230, 255};
    for (size_t i = 0; i < count_texels(builder); ++i) {
        memcpy(builder->pixels.colour + 4 * i, grey, 4);
        memcpy(builder->pixels.surface + 4 * i, smooth, 4);
    }
}

static void pack_scaled(trn_layer_builder *builder, trn_texture_role role)
{
    const uint8_t *from = builder->scaled;
    uint8_t *colour = builder->pixels.colour, *surface = builder->pixels.surface;
    for (size_t i = 0; i < count_texels(builder); ++i) {
        if (role == TRN_TEXTURE_COLOUR) {
            memcpy(colour + 4 * i, from + 4 * i, 3);
        } else if (role == TRN_TEXTURE_NORMAL) {
            surface[4 * i] = from[4 * i];
            surface[4 * i + 1] = (uint8_t)(255 - from[4 * i + 1]);
        } else if (role == TRN_TEXTURE_ROUGHNESS) {
            surface[4 * i + 2] = from[i];
        } else {
            colour[4 * i + 3] = from[i];
        }
    }
}

static bool lay_picture(trn_layer_builder *builder, trn_texture_role role, const char *path,
                        const trn_bitmap *given, terrain_error *error)
{
    trn_bitmap loaded = {0};
    const bool laid =
        (given->pixels ||
         trn_bitmap_load(&loaded, builder->host, path, channels_of(role), error)) &&
        trn_bitmap_scale(given->pixels ? given : &loaded, builder->host, role == TRN_TEXTURE_COLOUR,
                         builder->side, builder->scaled, error);
    trn_free(builder->host, loaded.pixels);
    if (laid)
        pack_scaled(builder, role);
    return laid;
}

static void derive_normals(trn_layer_builder *builder)
{
    const size_t side = (size_t)builder->side;
    const uint8_t *heights = builder->pixels.colour + 3;
    const float scale = DISPLACEMENT_DEPTH * (float)side / (2 * 255);
    for (size_t y = 0; y < side; ++y)
        for (size_t x = 0; x < side; ++x) {
            const int across = heights[4 * (y * side + (x + 1) % side)] -
                               heights[4 * (y * side + (x + side - 1) % side)];
            const int down = heights[4 * ((y + 1) % side * side + x)] -
                             heights[4 * ((y + side - 1) % side * side + x)];
            trn_pack_normal(scale * (float)across, scale * (float)down,
                            builder->pixels.surface + 4 * (y * side + x));
        }
}

trn_layer_means trn_built_means(const trn_layer_builder *builder)
{
    uint32_t counts[4][256] = {{0}};
    for (size_t i = 0; i < count_texels(builder); ++i) {
        for (size_t c = 0; c < 3; ++c)
            counts[c][builder->pixels.colour[4 * i + c]]++;
        counts[3][builder->pixels.surface[4 * i + 2]]++;
    }
    trn_layer_means means = {0};
    const float texels = (float)count_texels(builder);
    for (int code = 0; code < 256; ++code) {
        const float linear = (float)trn_srgb_to_linear(code / 255.0);
        for (size_t c = 0; c < 3; ++c)
            means.colour[c] += linear * (float)counts[c][code] / texels;
        means.roughness += (float)code / 255 * (float)counts[3][code] / texels;
    }
    return means;
}

bool trn_layer_build(trn_layer_builder *builder, int32_t picture, const trn_layer_values *layer,
                     const trn_given_pictures *given, terrain_error *error)
{
    static const char *const keys[] = {"colour", "normal", "roughness", "displacement"};
    if (picture >= TERRAIN_MAX_LAYERS)
        return start_generated(builder, picture, TRN_MATERIAL_OFF, error);
    if (!trn_makeup_of(layer->material, trn_layer_own_pictures(layer, given)).generated)
        start_plain(builder);
    else if (!start_generated(builder, picture, layer->material, error))
        return false;

    for (trn_texture_role role = 0; role < TRN_TEXTURE_ROLES; ++role) {
        terrain_error cause;
        if (has_picture(layer, given, role) &&
            !lay_picture(builder, role, layer->paths[role], &given->of[role], &cause))
            return TRN_FAIL(error, cause.code, "layer%d.%s: %s", picture + 1, keys[role],
                            cause.message);
    }
    if (has_picture(layer, given, TRN_TEXTURE_DISPLACEMENT) &&
        !has_picture(layer, given, TRN_TEXTURE_NORMAL))
        derive_normals(builder);
    /* Shading divides a picture by its mean, so no channel may be wholly black. */
    for (int32_t i = 0; i < 4 * builder->side * builder->side; i++)
        builder->pixels.colour[i] |= i % 4 < 3 && builder->pixels.colour[i] == 0;
    return true;
}
