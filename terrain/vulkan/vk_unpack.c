/* Unpacks the library's own SPIR-V. */
/* For a context in the host's memory. The build links zstd statically, as this requires. */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include "vk_device.h"
#include "vk_modules.h"

static bool decompress(const trn_vk_device *self, void *words, size_t bytes, terrain_error *error)
{
    const trn_vk_packed_spirv *packed = &trn_vk_built_in_spirv;
    const size_t room = ZSTD_estimateDCtxSize();
    void *workspace = trn_vk_new(self, room, error);
    if (!workspace)
        return false;
    ZSTD_DCtx *context = ZSTD_initStaticDCtx(workspace, room);
    /* CMake may pad the frame with zeros. */
    const size_t length = ZSTD_findFrameCompressedSize(packed->bytes, packed->byte_count);
    const bool whole = context && !ZSTD_isError(length) &&
                       ZSTD_decompressDCtx(context, words, bytes, packed->bytes, length) == bytes;
    trn_vk_free(self, workspace);
    return whole ||
           TRN_VK_FAIL(
               error, TERRAIN_ERROR_FORMAT,
               "The SPIR-V that was built into terrain::vulkan is damaged. Build it again.");
}

bool trn_vk_unpack_modules(trn_vk_device *self, terrain_error *error)
{
    const size_t count = trn_vk_built_in_spirv.module_count;
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += trn_vk_built_in_spirv.modules[i].word_count * sizeof(uint32_t);
    terrain_spirv_module *modules = trn_vk_new(self, count * sizeof *modules + bytes, error);
    if (!modules)
        return false;
    self->unpacked = modules;
    self->built_in = (terrain_spirv){"terrain::vulkan", NULL, modules, count};
    const uint32_t *words = (const void *)(modules + count);
    for (size_t i = 0; i < count; i++) {
        modules[i] = trn_vk_built_in_spirv.modules[i];
        modules[i].words = words;
        words += modules[i].word_count;
    }
    return decompress(self, modules + count, bytes, error);
}
