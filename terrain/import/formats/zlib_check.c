#include "import/formats/zlib_check.h"

#include <libdeflate.h>

enum {
    EITHER_HEADER = 32,
    CHUNK_BYTES = 32 << 10,
    BYTES_BETWEEN_PROGRESS = 16 << 20
};

static void feed(trn_zlib_check *check, uint8_t *bytes, uInt count)
{
    uint8_t discarded[CHUNK_BYTES];
    z_stream *stream = &check->stream;
    if (!stream->state && check->status == Z_OK)
        check->status = inflateInit2(stream, MAX_WBITS + EITHER_HEADER);
    stream->next_in = bytes;
    stream->avail_in = count;
    while (check->status == Z_OK && stream->avail_in > 0) {
        stream->next_out = discarded;
        stream->avail_out = sizeof discarded;
        check->status = inflate(stream, Z_NO_FLUSH);
    }
    stream->next_in = stream->next_out = NULL;
}

bool trn_check_bytes(trn_importer *importer, const trn_source_file *file, uint64_t offset,
                     uint64_t count, trn_zlib_check *check, uint32_t *crc, terrain_error *error)
{
    uint8_t bytes[CHUNK_BYTES];
    for (const uint64_t end = offset + count; offset < end; offset += sizeof bytes) {
        const uInt part = (uInt)(end - offset < sizeof bytes ? end - offset : sizeof bytes);
        if (!trn_source_read(file, offset, bytes, part, error) ||
            (importer && offset % BYTES_BETWEEN_PROGRESS + part >= BYTES_BETWEEN_PROGRESS &&
             !trn_carry_on(importer, error)))
            return false;
        if (crc)
            *crc = libdeflate_crc32(*crc, bytes, part);
        if (check)
            feed(check, bytes, part);
    }
    return true;
}

bool trn_zlib_check_finish(trn_zlib_check *check)
{
    if (check->stream.state)
        inflateEnd(&check->stream);
    return check->status == Z_STREAM_END;
}
