#include "edit/saved_edits.h"

#include <terrain/file.h>

#include "base/reader.h"
#include "tiles/blocks.h"
#include "tiles/zstd_frame.h"

enum {
    VERSION = 2, /* The first had no identity of the map. */
    WORD = 4,
    MAGIC_BYTES = 8,
    PREAMBLE_BYTES = MAGIC_BYTES + WORD,
    LEAST_RECORD_BYTES = WORD + 9 /* Its length, and an empty zstd frame. */
};

static const uint8_t MAGIC[MAGIC_BYTES] = {'T', 'R', 'N', 'E', 'D', 'I', 'T', 'S'};

typedef struct edits_writer {
    terrain_output *output;
    trn_codec *codec;
    terrain_error *error;
} edits_writer;

static bool append(edits_writer *writer, const trn_packer *packed)
{
    return terrain_output_write(writer->output, packed->bytes, packed->used, writer->error);
}

static bool write_record(edits_writer *writer, const trn_packer *content)
{
    uint8_t bytes[WORD];
    trn_packer length = {.bytes = bytes}, frame = {.bytes = writer->codec->frame};
    if (!trn_pack_frame(writer->codec, content, TRN_FOR_GOOD, &frame, writer->error))
        return false;
    trn_pack_number(&length, frame.used, WORD);
    return append(writer, &length) && append(writer, &frame);
}

static bool is_saved(const trn_edited_square *square, trn_square_samples *samples)
{
    return square->key.level == 0 && trn_square_difference(square, samples);
}

static bool write_header(edits_writer *writer, const trn_editor *editor)
{
    trn_packer preamble = {.bytes = writer->codec->content};
    memcpy(trn_pack_space(&preamble, MAGIC_BYTES), MAGIC, MAGIC_BYTES);
    trn_pack_number(&preamble, VERSION, WORD);
    if (!append(writer, &preamble))
        return false;
    uint32_t count = 0;
    trn_square_samples samples;
    for (int32_t i = 0; i < editor->edits.count; i++)
        count += is_saved(editor->edits.squares[i], &samples);
    trn_packer header = {.bytes = writer->codec->content};
    trn_pack_number(&header, (uint32_t)trn_whole_map(editor->ground).width, WORD);
    trn_pack_number(&header, (uint32_t)trn_whole_map(editor->ground).height, WORD);
    trn_pack_number(&header, count, WORD);
    trn_pack_identity(&header, &editor->identity);
    return write_record(writer, &header);
}

static bool write_square(edits_writer *writer, const trn_edited_square *square)
{
    trn_square_samples samples;
    if (!is_saved(square, &samples))
        return true;
    trn_packer content = {.bytes = writer->codec->content};
    trn_pack_number(&content, (uint32_t)square->key.x, WORD);
    trn_pack_number(&content, (uint32_t)square->key.z, WORD);
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        trn_pack_number(&content, samples.sets_height[j], WORD);
        trn_pack_number(&content, samples.sets_hole[j], WORD);
        trn_pack_number(&content, samples.holes[j], WORD);
    }
    for (int32_t at = 0; at < TRN_SQUARE_SIDE * TRN_SQUARE_SIDE; at++)
        if (samples.sets_height[at / TRN_SQUARE_SIDE] >> at % TRN_SQUARE_SIDE & 1)
            trn_pack_number(&content, trn_float_bits(samples.heights[at]), WORD);
    return write_record(writer, &content);
}

bool trn_save_edits(trn_editor *editor, const char *path, const char *const *inputs,
                    size_t input_count, terrain_error *error)
{
    const trn_host *host = editor->ground->streamer.host;
    const terrain_output_desc desc = {.size = sizeof desc,
                                      .path = path,
                                      .kind = TERRAIN_FILE_EDITS,
                                      .inputs = inputs,
                                      .input_count = input_count,
                                      .hooks = &host->hooks};
    edits_writer writer = {.output = terrain_output_open(&desc, error), .error = error};
    writer.codec = writer.output ? trn_codec_create(host, true, error) : NULL;
    /* Held to the end, so that of two saves the one with the later edits replaces the file last. */
    trn_read_lock(&editor->editing);
    bool saved = writer.codec && write_header(&writer, editor);
    for (int32_t i = 0; saved && i < editor->edits.count; i++)
        saved = write_square(&writer, editor->edits.squares[i]);
    saved = saved && terrain_output_commit(writer.output, error);
    trn_read_unlock(&editor->editing);
    trn_free(host, writer.codec);
    terrain_output_close(writer.output);
    return saved;
}

typedef struct edits_reader {
    trn_reader reader;
    trn_codec *codec;
    uint64_t offset;
    uint32_t version;
    terrain_error *error;
} edits_reader;

static bool fail_damaged(const edits_reader *file, const char *fault)
{
    return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT, "%s is damaged: %s.", file->reader.path,
                    fault);
}

/* Reads the next bytes into the codec's frame. */
static bool take(edits_reader *file, size_t count, trn_unpacker *bytes)
{
    *bytes = (trn_unpacker){.bytes = file->codec->frame, .left = count};
    file->offset += count;
    return trn_reader_read(&file->reader, file->offset - count, file->codec->frame, count,
                           file->error);
}

static uint32_t next_word(trn_unpacker *bytes)
{
    return (uint32_t)trn_unpack_number(bytes, WORD);
}

static bool read_record(edits_reader *file, trn_unpacker *content)
{
    if (!take(file, WORD, content))
        return false;
    const size_t length = next_word(content);
    if (length > TRN_MAX_FRAME_BYTES)
        return fail_damaged(file, "a record is too long");
    if (!take(file, length, content))
        return false;
    *content = trn_unpack_frame(file->codec, length);
    return !content->failed ||
           fail_damaged(file, "a record does not decode, or fails its checksum");
}

static bool check_used_up(const edits_reader *file, const trn_unpacker *content)
{
    return (!content->failed && content->left == 0) ||
           fail_damaged(file, "a record has the wrong length");
}

static bool read_preamble(edits_reader *file)
{
    trn_unpacker bytes = {0};
    if (file->reader.length >= PREAMBLE_BYTES && !take(file, PREAMBLE_BYTES, &bytes))
        return false;
    const uint8_t *magic = trn_unpack_bytes(&bytes, MAGIC_BYTES);
    if (!magic || memcmp(magic, MAGIC, MAGIC_BYTES) != 0)
        return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT, "%s is not a file of saved edits.",
                        file->reader.path);
    file->version = next_word(&bytes);
    return (file->version >= 1 && file->version <= VERSION) ||
           TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                    "%s holds edits of version %u, and this release of terrain reads 1 to %d.",
                    file->reader.path, (unsigned)file->version, VERSION);
}

static bool read_header(edits_reader *file, const trn_editor *editor, uint32_t *count)
{
    const terrain_rect map = trn_whole_map(editor->ground);
    trn_unpacker header;
    if (!read_preamble(file) || !read_record(file, &header))
        return false;
    const uint32_t width = next_word(&header), height = next_word(&header);
    *count = next_word(&header);
    if (!header.failed && (width != (uint32_t)map.width || height != (uint32_t)map.height))
        return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                        "%s holds edits of a map of %u x %u samples, and this one has %d x %d.",
                        file->reader.path, (unsigned)width, (unsigned)height, (int)map.width,
                        (int)map.height);
    trn_map_identity saved = editor->identity;
    if (file->version > 1)
        trn_unpack_identity(&header, editor->identity.landmark_count, &saved);
    if (!check_used_up(file, &header) ||
        !trn_check_same_place(&saved, &editor->identity, map, file->reader.path, file->error))
        return false;
    if (*count > TRN_MAX_SQUARES)
        return TRN_FAIL(file->error, TERRAIN_ERROR_LIMIT,
                        "%s claims %u edited squares; the limit is %d.", file->reader.path,
                        (unsigned)*count, TRN_MAX_SQUARES);
    return *count <= (file->reader.length - file->offset) / LEAST_RECORD_BYTES ||
           fail_damaged(file, "it is too short for the edits that it claims");
}

/* Which of a square's columns, or rows, are on the map: a bit each. */
static uint32_t on_map(int32_t samples, uint32_t square)
{
    const int64_t count = samples - (int64_t)square * TRN_SQUARE_SIDE;
    if (count <= 0)
        return 0;
    return count >= TRN_SQUARE_SIDE ? UINT32_MAX : (1U << count) - 1;
}

static bool read_square(edits_reader *file, trn_staged_edit *edit)
{
    trn_unpacker content;
    if (!read_record(file, &content))
        return false;
    const terrain_rect map = trn_whole_map(edit->editor->ground);
    const uint32_t x = next_word(&content), z = next_word(&content);
    const uint32_t columns = on_map(map.width, x), rows = on_map(map.height, z);
    trn_square_samples samples = {0};
    bool inside = columns && rows, finite = true;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        samples.sets_height[j] = next_word(&content);
        samples.sets_hole[j] = next_word(&content);
        samples.holes[j] = next_word(&content);
        const uint32_t allowed = rows >> j & 1 ? columns : 0;
        inside &= ((samples.sets_height[j] | samples.sets_hole[j]) & ~allowed) == 0;
    }
    for (int32_t at = 0; at < TRN_SQUARE_SIDE * TRN_SQUARE_SIDE; at++)
        if (samples.sets_height[at / TRN_SQUARE_SIDE] >> at % TRN_SQUARE_SIDE & 1) {
            samples.heights[at] = trn_bits_float(next_word(&content));
            finite &= fabsf(samples.heights[at]) < TRN_HEIGHT_LIMIT;
        }
    return check_used_up(file, &content) &&
           (inside || fail_damaged(file, "an edit is off the map")) &&
           (finite || fail_damaged(file, "a height is not finite")) &&
           trn_edit_stage(edit, (int32_t)x, (int32_t)z, &samples);
}

bool trn_stage_saved_edits(trn_staged_edit *edit, const char *path)
{
    const trn_host *host = edit->editor->ground->streamer.host;
    edits_reader file = {.error = edit->error};
    if (!trn_reader_open(&file.reader, host, path, file.error))
        return false;
    file.codec = trn_codec_create(host, false, file.error);
    uint32_t count = 0;
    bool read = file.codec && read_header(&file, edit->editor, &count);
    for (uint32_t i = 0; read && i < count; i++)
        read = read_square(&file, edit);
    read = read &&
           (file.offset == file.reader.length || fail_damaged(&file, "it goes on past its end"));
    trn_free(host, file.codec);
    trn_reader_close(&file.reader);
    return read;
}
