#include "models/model_atlas.h"

#include <assimp/GltfMaterial.h>
#include <math.h>
#include <stdlib.h>

#include "system/fail.h"

enum {
    ATLAS_SIDE = 2048,
    WIDEST_TILE = 1024,
    MOST_SAMPLES = 4 /* Along each side of a texel. */
};

/* Of a tile, at each side, so that coarse mip levels do not mix neighbours. */
static const float MARGIN = 1.0F / 32;

typedef struct tile_source {
    model_picture colour, opacity;
    float cutoff; /* Of alpha, from 0 to 1. */
    float low[2], span[2];
} tile_source;

static bool has_picture(const struct aiScene *scene, const struct aiMesh *mesh)
{
    const struct aiMaterial *material = scene->mMaterials[mesh->mMaterialIndex];
    return mesh->mTextureCoords[0] &&
           aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) +
                   aiGetMaterialTextureCount(material, aiTextureType_OPACITY) >
               0;
}

static float cutoff_of(const struct aiMaterial *material)
{
    struct aiString mode;
    float cutoff = 0.5F;
    if (aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS &&
        strcmp(mode.data, "OPAQUE") == 0)
        return 0;
    (void)aiGetMaterialFloatArray(material, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, NULL);
    return fminf(fmaxf(cutoff, 0), 1);
}

static void find_used_part(const struct aiMesh *mesh, tile_source *source)
{
    for (int axis = 0; axis < 2; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (unsigned i = 0; i < mesh->mNumVertices; i++) {
            const float value = axis ? mesh->mTextureCoords[0][i].y : mesh->mTextureCoords[0][i].x;
            low = fminf(low, value);
            high = fmaxf(high, value);
        }
        source->span[axis] = fmaxf(high - low, 1e-3F) / (1 - 2 * MARGIN);
        source->low[axis] = low - MARGIN * source->span[axis];
    }
}

static const uint8_t *texel_at(const model_picture *picture, double u, double v)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (!picture->rgba)
        return white;
    const int32_t x = (int32_t)((u - floor(u)) * picture->width) % picture->width;
    const int32_t y = (int32_t)((v - floor(v)) * picture->height) % picture->height;
    return picture->rgba + 4 * (y * picture->width + x);
}

/* Clear texels lend no colour to their neighbours. */
static void fill_texel(const tile_source *source, int samples, double step, int32_t x, int32_t y,
                       uint8_t texel[4])
{
    float sums[3] = {0}, alphas = 0, weights = 0;
    for (int row = 0; row < samples; row++)
        for (int column = 0; column < samples; column++) {
            const double u =
                source->low[0] + source->span[0] * step * (x + (column + 0.5) / samples);
            const double v = source->low[1] + source->span[1] * step * (y + (row + 0.5) / samples);
            const uint8_t *colour = texel_at(&source->colour, u, v);
            const uint8_t *mask = texel_at(&source->opacity, u, v);
            const float alpha = (float)(colour[3] * mask[3] * mask[0]) / (255 * 255 * 255);
            const float weight = source->cutoff > 0 ? alpha + 1e-3F : 1;
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += weight * (float)colour[channel];
            alphas += alpha / (float)(samples * samples);
            weights += weight;
        }
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = (uint8_t)lroundf(sums[channel] / weights);
    texel[3] = (uint8_t)(255 * fminf((alphas + 1e-3F) / (2 * source->cutoff + 1e-3F), 1));
}

static bool load_source(tile_source *source, const struct aiScene *scene, const struct aiMesh *mesh,
                        const char *model_path, terrain_error *error)
{
    const struct aiMaterial *material = scene->mMaterials[mesh->mMaterialIndex];
    if (!has_picture(scene, mesh))
        return true;
    source->cutoff = cutoff_of(material);
    find_used_part(mesh, source);
    if (!model_picture_load(&source->colour, scene, material, aiTextureType_DIFFUSE, model_path,
                            error) ||
        !model_picture_load(&source->opacity, scene, material, aiTextureType_OPACITY, model_path,
                            error))
        return false;
    /* A mask is grey, unless it has alpha: then it is often the colour picture itself. */
    const size_t count = (size_t)source->opacity.width * (size_t)source->opacity.height;
    bool has_alpha = false;
    for (size_t i = 0; i < count; i++)
        has_alpha |= source->opacity.rgba[4 * i + 3] < 255;
    struct aiString names[2] = {{0}, {0}};
    (void)aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &names[0]);
    (void)aiGetMaterialString(material, AI_MATKEY_TEXTURE_OPACITY(0), &names[1]);
    const bool same = strcmp(names[0].data, names[1].data) == 0;
    for (size_t i = 0; (has_alpha || same) && i < count; i++)
        memset(source->opacity.rgba + 4 * i, 255, same ? 4 : 3);
    return true;
}

static atlas_tile fill_tile(const model_picture *atlas, const tile_source *source, int32_t side,
                            int32_t left, int32_t top)
{
    const float texels = fmaxf(source->span[0] * (float)source->colour.width,
                               source->span[1] * (float)source->colour.height);
    const int samples = (int)fminf(texels / (float)side + 1.5F, MOST_SAMPLES);
    atlas_tile tile = {0};
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) {
            uint8_t *texel = atlas->rgba + 4 * ((top + y) * atlas->width + left + x);
            fill_texel(source, samples, 1.0 / side, x, y, texel);
            tile.cut_out |= texel[3] < 128;
        }
    for (int axis = 0; axis < 2; axis++) {
        const float whole = (float)(axis ? atlas->height : atlas->width);
        const float start = (float)(axis ? top : left) / whole, share = (float)side / whole;
        tile.scale[axis] = source->span[axis] > 0 ? share / source->span[axis] : 0;
        tile.offset[axis] = source->span[axis] > 0 ? start - source->low[axis] * tile.scale[axis]
                                                   : start + share / 2;
    }
    return tile;
}

bool model_atlas_make(model_atlas *atlas, const struct aiScene *scene, const char *model_path,
                      terrain_error *error)
{
    *atlas = (model_atlas){0};
    const int32_t count = (int32_t)scene->mNumMeshes;
    bool any = false;
    for (int32_t i = 0; i < count; i++)
        any |= has_picture(scene, scene->mMeshes[i]);
    if (!any)
        return true;
    int32_t columns = 1, rows = 1;
    while (columns * rows < count)
        *(rows < columns ? &rows : &columns) *= 2;
    const int32_t side = columns > 1 ? ATLAS_SIDE / columns : WIDEST_TILE;
    model_picture *picture = &atlas->picture;
    *picture = (model_picture){NULL, columns * side, rows * side};
    picture->rgba = calloc((size_t)picture->width * (size_t)picture->height, 4);
    bool made = picture->rgba ||
                DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory for %s.", model_path);
    for (int32_t i = 0; made && i < count; i++) {
        tile_source source = {0};
        made = load_source(&source, scene, scene->mMeshes[i], model_path, error);
        if (made)
            atlas->tiles[i] =
                fill_tile(picture, &source, side, i % columns * side, i / columns * side);
        free(source.colour.rgba);
        free(source.opacity.rgba);
    }
    return made;
}
