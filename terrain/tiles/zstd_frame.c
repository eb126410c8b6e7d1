#include "tiles/zstd_frame.h"

/* For contexts in the host's memory. The build links zstd statically, as this requires. */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

enum {
    /* Residuals have long runs or no matches at all, so a hasty search finds as much as any. What
     * shrinks them is Huffman coding, which such levels leave out unless it is asked for. */
    LEVEL = -40,
    HUFFMAN_ON = 1, /* zstd's names for these two differ between releases. */
    HUFFMAN_OFF = 2,
    WORKSPACE_ALIGNMENT = 64
};

static size_t aligned(size_t bytes)
{
    return (bytes + WORKSPACE_ALIGNMENT - 1) / WORKSPACE_ALIGNMENT * WORKSPACE_ALIGNMENT;
}

trn_codec *trn_codec_create(const trn_host *host, bool writes, terrain_error *error)
{
    const size_t own = aligned(sizeof(trn_codec)), reading = aligned(ZSTD_estimateDCtxSize());
    const size_t writing = writes ? ZSTD_estimateCStreamSize(1) : 0;
    trn_codec *codec = trn_allocate(host, 1, own + reading + writing, false, error);
    if (!codec)
        return NULL;
    uint8_t *workspace = (uint8_t *)codec + own;
    codec->decompressor = ZSTD_initStaticDCtx(workspace, reading);
    codec->compressor = writes ? ZSTD_initStaticCStream(workspace + reading, writing) : NULL;
    if (codec->decompressor && (codec->compressor || !writes))
        return codec;
    trn_free(host, codec);
    trn_set_error(error, TERRAIN_ERROR_MEMORY,
                  "zstd cannot use the allocator's memory: its "
                  "blocks must be aligned as malloc's are.");
    return NULL;
}

bool trn_pack_frame(trn_codec *codec, const trn_packer *content, trn_effort effort, trn_packer *out,
                    terrain_error *error)
{
    ZSTD_CCtx *context = codec->compressor;
    const bool lasting = effort == TRN_FOR_GOOD;
    ZSTD_CCtx_reset(context, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_literalCompressionMode,
                           lasting ? HUFFMAN_ON : HUFFMAN_OFF);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context, content->used);
    ZSTD_outBuffer output = {out->bytes + out->used, TRN_MAX_FRAME_BYTES, 0};
    ZSTD_inBuffer input = {content->bytes, 0, 0};
    size_t unflushed = 0;
    /* A flush ends a block, which gives each plane a Huffman table of its own. */
    for (int32_t cut = 0; lasting && cut < content->cut_count && unflushed == 0; cut++) {
        input.size = content->cuts[cut];
        unflushed = ZSTD_compressStream2(context, &output, &input, ZSTD_e_flush);
    }
    input.size = content->used;
    if (unflushed == 0)
        unflushed = ZSTD_compressStream2(context, &output, &input, ZSTD_e_end);
    out->used += output.pos;
    return unflushed == 0 || TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "zstd cannot compress: %s.",
                                      ZSTD_getErrorName(unflushed));
}

trn_unpacker trn_unpack_frame(trn_codec *codec, const uint8_t *frame, size_t length)
{
    const size_t size = ZSTD_decompressDCtx(codec->decompressor, codec->content,
                                            sizeof codec->content, frame, length);
    if (ZSTD_isError(size))
        return (trn_unpacker){.failed = true};
    return (trn_unpacker){.bytes = codec->content, .left = size};
}
