/* Checksummed zstd frames, made and read in memory that was set aside beforehand. */
#ifndef TRN_TILES_ZSTD_FRAME_H
#define TRN_TILES_ZSTD_FRAME_H

#include "base/host.h"
#include "tiles/bytes.h"
#include "tiles/residuals.h"

enum {
    TRN_MAX_CONTENT_BYTES = 96 * 1024,
    TRN_MAX_FRAME_BYTES = 97 * 1024
};

/* The state and buffers of one thread. */
typedef struct trn_codec {
    struct ZSTD_CCtx_s *compressor; /* NULL in a codec that only reads. */
    struct ZSTD_DCtx_s *decompressor;
    trn_raster_work work;
    uint8_t content[TRN_MAX_CONTENT_BYTES];
    uint8_t frame[TRN_MAX_FRAME_BYTES];
} trn_codec;

/* Free it with trn_free. */
trn_codec *trn_codec_create(const trn_host *host, bool writes, terrain_error *error);

typedef enum trn_effort {
    TRN_FOR_NOW, /* Quick, for temporary files. */
    TRN_FOR_GOOD
} trn_effort;

/* Appends `content` to `out` as one frame of at most TRN_MAX_FRAME_BYTES. */
bool trn_pack_frame(trn_codec *codec, const trn_packer *content, trn_effort effort, trn_packer *out,
                    terrain_error *error);
/* Decodes a frame into codec->content. The result has failed if the frame is damaged. */
trn_unpacker trn_unpack_frame(trn_codec *codec, const uint8_t *frame, size_t length);

#endif
