#include "models/model_picture.h"

#include <png.h>
#include <stdlib.h>
#include <turbojpeg.h>

#include <terrain/plant_model.h>

#include "system/fail.h"
#include "system/platform.h"

static bool make_room(model_picture *picture, int64_t width, int64_t height, const char *name,
                      terrain_error *error)
{
    if (width < 1 || height < 1 || width > TERRAIN_PLANT_MAX_PICTURE ||
        height > TERRAIN_PLANT_MAX_PICTURE)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT,
                         "The picture %s is %lld x %lld; the limit is %d a side.", name,
                         (long long)width, (long long)height, TERRAIN_PLANT_MAX_PICTURE);
    *picture =
        (model_picture){calloc((size_t)(width * height), 4), (int32_t)width, (int32_t)height};
    return picture->rgba ||
           DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory for %s.", name);
}

static bool fail_damaged(const char *name, const char *why, terrain_error *error)
{
    return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "The picture %s is not a whole PNG or JPEG: %s.",
                     name, why);
}

static bool decode_png(model_picture *picture, model_bytes file, const char *name,
                       terrain_error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.bytes, file.length))
        return fail_damaged(name, image.message, error);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    const bool decoded = make_room(picture, image.width, image.height, name, error) &&
                         (png_image_finish_read(&image, NULL, picture->rgba, 0, NULL) ||
                          fail_damaged(name, image.message, error));
    png_image_free(&image);
    return decoded;
}

static bool decode_jpeg(model_picture *picture, model_bytes file, const char *name,
                        terrain_error *error)
{
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, sampling = 0, space = 0;
    const unsigned long length = (unsigned long)file.length;
    const bool decoded =
        (tjDecompressHeader3(decoder, file.bytes, length, &width, &height, &sampling, &space) ==
             0 ||
         fail_damaged(name, tjGetErrorStr2(decoder), error)) &&
        make_room(picture, width, height, name, error) &&
        (tjDecompress2(decoder, file.bytes, length, picture->rgba, width, 0, height, TJPF_RGBA,
                       TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) == 0 ||
         fail_damaged(name, tjGetErrorStr2(decoder), error));
    tjDestroy(decoder);
    return decoded;
}

static bool decode(model_picture *picture, model_bytes file, const char *name, terrain_error *error)
{
    return file.length > 0 && file.bytes[0] == 0xFF ? decode_jpeg(picture, file, name, error)
                                                    : decode_png(picture, file, name, error);
}

/* glTF escapes names as in a URL, and OBJ files from Windows have backslashes. */
static void add_name(char *path, const char *name, bool escaped)
{
    for (; *name; name++, path++) {
        *path = (char)(*name == '\\' ? '/' : *name);
        if (escaped && *name == '%' && strspn(name + 1, "0123456789abcdefABCDEF") >= 2) {
            *path = (char)strtol((const char[]){name[1], name[2], 0}, NULL, 16);
            name += 2;
        }
    }
    *path = 0;
}

/* Exporters leave in the paths of the artist's own machine, so a picture is also looked for
 * beside the model. No path is followed but from the model's folder. */
static bool read_named(model_bytes *file, const char *name, const char *model_path,
                       terrain_error *error)
{
    if (strstr(name, "://"))
        return model_read_file(file, name, model_path, error);
    const int folder = (int)(platform_path_name(model_path) - model_path);
    char *path = malloc((size_t)folder + strlen(name) + 3);
    if (!path)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory for %s.", name);
    char *own = path + sprintf(path, "%.*s", folder ? folder : 2, folder ? model_path : "./");
    add_name(own, name, (strrchr(model_path, '.')[1] | 32) == 'g');
    bool read = model_read_file(file, path, model_path, error);
    const char *last = strrchr(own, '/');
    if (!read && last) {
        memmove(own, last + 1, strlen(last));
        read = model_read_file(file, path, model_path, NULL);
    }
    free(path);
    return read;
}

bool model_picture_load(model_picture *picture, const struct aiScene *scene,
                        const struct aiMaterial *material, enum aiTextureType type,
                        const char *model_path, terrain_error *error)
{
    *picture = (model_picture){0};
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS)
        return true;
    /* "*2" is the third of those inside the model. */
    if (name.data[0] == '*') {
        const unsigned long index = strtoul(name.data + 1, NULL, 10);
        const struct aiTexture *held = index < scene->mNumTextures ? scene->mTextures[index] : NULL;
        return held && held->mHeight == 0 && held->pcData
                   ? decode(picture, (model_bytes){(uint8_t *)held->pcData, held->mWidth},
                            "inside the model", error)
                   : fail_damaged("inside the model", "it is missing", error);
    }
    model_bytes file = {0};
    const bool loaded =
        read_named(&file, name.data, model_path, error) && decode(picture, file, name.data, error);
    free(file.bytes);
    return loaded;
}
