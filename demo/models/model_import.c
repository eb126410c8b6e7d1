#include "models/model_import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <terrain/file.h>
#include <terrain/plant_model.h>

#include "system/fail.h"
#include "system/platform.h"

enum {
    MOST_NESTING = 64
};

static bool is_share(const char *path)
{
    return strspn(path, "/\\") >= 2;
}

bool model_read_file(model_bytes *file, const char *path, const char *model_path,
                     terrain_error *error)
{
    *file = (model_bytes){0};
    size_t folder = strlen(model_path);
    while (folder > 0 && !strchr("/\\", model_path[folder - 1]))
        folder--;
    if (strstr(path, "://") ||
        (is_share(path) && !(is_share(model_path) && strncmp(path, model_path, folder) == 0)))
        return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT,
                         "%s is on a network, and only files are read.", path);
    terrain_file_status status;
    if (!terrain_file_get_status(path, &status, error))
        return false;
    if (status.folder || status.stream)
        return DEMO_FAIL(error, TERRAIN_ERROR_IO, "%s is not a plain file.", path);
    if (status.length > MODEL_MAX_FILE_BYTES)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT, "%s is larger than the limit of %d MiB.", path,
                         MODEL_MAX_FILE_BYTES >> 20);
    const size_t length = (size_t)status.length;
    uint8_t *bytes = malloc(length + 1);
    FILE *stream = bytes ? fopen(path, "rb") : NULL;
    const bool read = stream && fread(bytes, 1, length, stream) == length;
    if (stream)
        (void)fclose(stream);
    if (!read) {
        free(bytes);
        return DEMO_FAIL(error, TERRAIN_ERROR_IO, "Cannot read %s: %s.", path, strerror(errno));
    }
    *file = (model_bytes){bytes, length};
    return true;
}

/* assimp reads through these, so that every file is checked first. */
typedef struct checked_files {
    struct aiFileIO hooks;
    const char *model_path;
    terrain_error refusal; /* The first. */
    bool refused;
} checked_files;

typedef struct open_file {
    struct aiFile hooks;
    model_bytes whole;
    size_t place;
} open_file;

static size_t read_items(struct aiFile *hooks, char *to, size_t size, size_t count)
{
    open_file *file = (open_file *)hooks;
    const size_t left = size ? (file->whole.length - file->place) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(to, file->whole.bytes + file->place, size * count);
    file->place += size * count;
    return count;
}

static size_t place_in(struct aiFile *hooks)
{
    return ((open_file *)hooks)->place;
}

static size_t length_of(struct aiFile *hooks)
{
    return ((open_file *)hooks)->whole.length;
}

static enum aiReturn seek(struct aiFile *hooks, size_t offset, enum aiOrigin origin)
{
    const size_t from = origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? place_in(hooks)
                                                 : length_of(hooks);
    if (from + offset > length_of(hooks))
        return aiReturn_FAILURE;
    ((open_file *)hooks)->place = from + offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_checked(struct aiFileIO *hooks, const char *path, const char *mode)
{
    checked_files *files = (checked_files *)hooks;
    open_file *file = mode[0] == 'r' ? calloc(1, sizeof *file) : NULL;
    if (!file || !model_read_file(&file->whole, path, files->model_path,
                                  files->refused ? NULL : &files->refusal)) {
        files->refused |= file != NULL;
        free(file);
        return NULL;
    }
    /* assimp would pass over the line that has a byte order mark. */
    model_bytes *whole = &file->whole;
    if ((platform_path_has_extension(path, ".obj") || platform_path_has_extension(path, ".mtl") ||
         platform_path_has_extension(path, ".gltf")) &&
        whole->length >= 3 && memcmp(whole->bytes, "\xEF\xBB\xBF", 3) == 0) {
        whole->length -= 3;
        memmove(whole->bytes, whole->bytes + 3, whole->length);
    }
    file->hooks = (struct aiFile){
        .ReadProc = read_items, .TellProc = place_in, .FileSizeProc = length_of, .SeekProc = seek};
    return &file->hooks;
}

static void close_checked(struct aiFileIO *hooks, struct aiFile *file)
{
    (void)hooks;
    if (file)
        free(((open_file *)file)->whole.bytes);
    free(file);
}

/* Each use of a mesh counts. */
static double count_triangles(const struct aiScene *scene, const struct aiNode *node, int depth)
{
    double count = depth > MOST_NESTING ? INFINITY : 0;
    for (unsigned i = 0; i < node->mNumMeshes && count <= TERRAIN_PLANT_MAX_TRIANGLES; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        for (unsigned face = 0; face < mesh->mNumFaces; face++)
            count += fmax(mesh->mFaces[face].mNumIndices - 2.0, 1);
    }
    for (unsigned i = 0; i < node->mNumChildren && count <= TERRAIN_PLANT_MAX_TRIANGLES; i++)
        count += count_triangles(scene, node->mChildren[i], depth + 1);
    return count;
}

const struct aiScene *model_import(const char *path, terrain_error *error)
{
    if (!platform_path_has_extension(path, ".gltf") && !platform_path_has_extension(path, ".glb") &&
        !platform_path_has_extension(path, ".obj")) {
        (void)DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "%s is not a .gltf, .glb or .obj file.", path);
        return NULL;
    }
    checked_files files = {{open_checked, close_checked, NULL}, .model_path = path};
    const struct aiScene *scene =
        aiImportFileEx(path, aiProcess_ValidateDataStructure, &files.hooks);
    if (scene && count_triangles(scene, scene->mRootNode, 0) > TERRAIN_PLANT_MAX_TRIANGLES) {
        aiReleaseImport(scene);
        (void)DEMO_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%s is beyond the limit of %d triangles, or of %d nested nodes.", path,
                        TERRAIN_PLANT_MAX_TRIANGLES, MOST_NESTING);
        return NULL;
    }
    if (scene)
        scene =
            aiApplyPostProcessing(scene, aiProcess_Triangulate | aiProcess_PreTransformVertices |
                                             aiProcess_GenSmoothNormals | aiProcess_FlipUVs |
                                             aiProcess_JoinIdenticalVertices);
    if (!scene && files.refused)
        (void)DEMO_FAIL(error, files.refusal.code, "%s", files.refusal.message);
    else if (!scene)
        (void)DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "%s is damaged: %s", path, aiGetErrorString());
    return scene;
}
