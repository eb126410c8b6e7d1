#include "models/model_file.h"

#include <assimp/cimport.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>

#include "models/model_atlas.h"
#include "models/model_trial.h"
#include "system/fail.h"

static const float LARGEST_NUMBER = 1e6F;

static bool is_usable(struct aiVector3D vector)
{
    return fabsf(vector.x) <= LARGEST_NUMBER && fabsf(vector.y) <= LARGEST_NUMBER &&
           fabsf(vector.z) <= LARGEST_NUMBER;
}

/* Counts what the first level will hold, and finds how high it reaches. */
static bool check_scene(const struct aiScene *scene, const char *path, terrain_plant_level *level,
                        float *top, terrain_error *error)
{
    if (scene->mNumMeshes > MODEL_MAX_MATERIALS)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT, "%s has %u materials; the limit is %d.", path,
                         scene->mNumMeshes, MODEL_MAX_MATERIALS);
    for (unsigned part = 0; part < scene->mNumMeshes; part++) {
        const struct aiMesh *mesh = scene->mMeshes[part];
        level->vertex_count += mesh->mNumVertices;
        for (unsigned i = 0; i < mesh->mNumFaces; i++)
            level->triangle_count += mesh->mFaces[i].mNumIndices == 3;
        for (unsigned i = 0; i < mesh->mNumVertices; i++) {
            if (!is_usable(mesh->mVertices[i]) ||
                (mesh->mTextureCoords[0] && !is_usable(mesh->mTextureCoords[0][i])))
                return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT,
                                 "%s is damaged: a number is not finite, or is beyond a million.",
                                 path);
            *top = fmaxf(*top, mesh->mVertices[i].y);
        }
    }
    if (level->vertex_count > TERRAIN_PLANT_MAX_VERTICES)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT, "%s has %zu vertices; the limit is %d.", path,
                         level->vertex_count, TERRAIN_PLANT_MAX_VERTICES);
    return level->triangle_count > 0 ||
           DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "%s has no triangles.", path);
}

static uint8_t to_byte(float share)
{
    return (uint8_t)lroundf(255 * fminf(fmaxf(share, 0), 1));
}

static uint8_t to_srgb(float linear)
{
    return to_byte(linear <= 0.0031308F ? 12.92F * linear
                                        : 1.055F * powf(linear, 1 / 2.4F) - 0.055F);
}

/* An OBJ material with a picture has no use for its colour, which is often left grey. */
static struct aiColor4D colour_of(const struct aiMaterial *material, const struct aiMesh *mesh)
{
    struct aiColor4D colour = {1, 1, 1, 1};
    if (aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &colour) != aiReturn_SUCCESS &&
        aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) == 0 && !mesh->mColors[0])
        (void)aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    return colour;
}

/* `top` is infinite for what does not sway. */
static terrain_plant_vertex vertex_of(const struct aiMesh *mesh, unsigned index,
                                      struct aiColor4D colour, const atlas_tile *tile, float top)
{
    const struct aiVector3D place = mesh->mVertices[index], none = {0, 0, 0};
    const struct aiVector3D uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : none;
    const struct aiColor4D own =
        mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    struct aiVector3D normal = mesh->mNormals ? mesh->mNormals[index] : none;
    if (!is_usable(normal) || fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z) < 1e-6F)
        normal = (struct aiVector3D){0, 1, 0};
    const float height = fmaxf(place.y, 0) / top;
    return (terrain_plant_vertex){
        {place.x, place.y, place.z},
        {normal.x, normal.y, normal.z},
        {tile->offset[0] + tile->scale[0] * uv.x, tile->offset[1] + tile->scale[1] * uv.y},
        {to_srgb(colour.r * own.r), to_srgb(colour.g * own.g), to_srgb(colour.b * own.b)},
        .openness = 255,
        .sway = to_byte(height * height),
        .leaf = tile->cut_out && isfinite(top) ? 255 : 0};
}

static void fill_first_level(const loaded_model *model, const struct aiScene *scene,
                             const model_atlas *atlas, float top)
{
    uint32_t first = 0, *indices = model->indices[0];
    for (unsigned part = 0; part < scene->mNumMeshes; part++) {
        const struct aiMesh *mesh = scene->mMeshes[part];
        const struct aiColor4D colour = colour_of(scene->mMaterials[mesh->mMaterialIndex], mesh);
        for (unsigned i = 0; i < mesh->mNumVertices; i++)
            model->vertices[0][first + i] = vertex_of(mesh, i, colour, &atlas->tiles[part], top);
        for (unsigned i = 0; i < mesh->mNumFaces; i++)
            for (int corner = 0; corner < 3 && mesh->mFaces[i].mNumIndices == 3; corner++)
                *indices++ = first + mesh->mFaces[i].mIndices[corner];
        first += mesh->mNumVertices;
    }
}

/* Room for as much as the first level has. */
static bool reserve_level(loaded_model *model, int32_t level, terrain_error *error)
{
    const terrain_plant_level *first = &model->desc.levels[0];
    model->vertices[level] = calloc(first->vertex_count, sizeof(terrain_plant_vertex));
    model->indices[level] = calloc(3 * first->triangle_count, sizeof(uint32_t));
    model->desc.levels[level].vertices = model->vertices[level];
    model->desc.levels[level].indices = model->indices[level];
    return (model->vertices[level] && model->indices[level]) ||
           DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory for the model.");
}

static bool add_coarser_levels(loaded_model *model, terrain_error *error)
{
    const terrain_plant_level *first = &model->desc.levels[0];
    const size_t stride = sizeof(terrain_plant_vertex);
    for (int32_t level = 1; level < TERRAIN_PLANT_MAX_LEVELS; level++) {
        if (!reserve_level(model, level, error))
            return false;
        const size_t before = model->desc.levels[level - 1].triangle_count;
        const float tolerance = ldexpf(0.005F, level); /* Of the model's size. */
        const size_t count =
            meshopt_simplify(model->indices[level], first->indices, 3 * first->triangle_count,
                             first->vertices->position, first->vertex_count, stride, before / 4 * 3,
                             tolerance, 0, NULL);
        if (count == 0 || count / 3 > 2 * before / 3)
            break;
        model->desc.levels[level].triangle_count = count / 3;
        model->desc.levels[level].vertex_count =
            meshopt_optimizeVertexFetch(model->vertices[level], model->indices[level], count,
                                        first->vertices, first->vertex_count, stride);
        model->desc.level_count++;
    }
    return true;
}

bool model_load(loaded_model *model, const char *path, bool sways, terrain_error *error)
{
    *model = (loaded_model){.desc = {sizeof model->desc, .level_count = 1}};
    const struct aiScene *scene = model_try_import(path, error) ? model_import(path, error) : NULL;
    if (!scene)
        return false;
    model_atlas atlas = {0};
    float top = 1e-6F;
    const bool read = check_scene(scene, path, &model->desc.levels[0], &top, error) &&
                      model_atlas_make(&atlas, scene, path, error) &&
                      reserve_level(model, 0, error);
    model->desc.picture = model->picture = atlas.picture.rgba;
    model->desc.picture_width = atlas.picture.width;
    model->desc.picture_height = atlas.picture.height;
    if (read)
        fill_first_level(model, scene, &atlas, sways ? top : INFINITY);
    aiReleaseImport(scene);
    return read && add_coarser_levels(model, error);
}

void model_free(loaded_model *model)
{
    for (int level = 0; level < TERRAIN_PLANT_MAX_LEVELS; level++) {
        free(model->vertices[level]);
        free(model->indices[level]);
    }
    free(model->picture);
    *model = (loaded_model){0};
}
