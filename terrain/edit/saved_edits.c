#include "edit/saved_edits.h"

#include "base/reader.h"
#include "tiles/blocks.h"
#include "tiles/zstd_frame.h"

enum {
    VERSION = 1,
    WORD = 4,
    MAGIC_BYTES = 8,
    PREAMBLE_BYTES = MAGIC_BYTES + WORD,
    LEAST_RECORD_BYTES = WORD + 9 /* Its length, and an empty zstd frame. */
};

static const uint8_t MAGIC[MAGIC_BYTES] = {'T', 'R', 'N', 'E', 'D', 'I', 'T', 'S'};

typedef struct edits_writer {
    trn_writer writer;
    trn_codec *codec;
    uint64_t offset;
    terrain_error *error;
} edits_writer;

static bool append(edits_writer *s, const trn_packer *packed)
{
    s->offset += packed->used;
    return trn_writer_write(&s->writer, s->offset - packed->used, packed->bytes, packed->used,
                            s->error);
}

static bool write_record(edits_writer *s, const trn_packer *content)
{
    uint8_t bytes[WORD];
    trn_packer length = {.bytes = bytes}, frame = {.bytes = s->codec->frame};
    if (!trn_pack_frame(s->codec, content, TRN_FOR_GOOD, &frame, s->error))
        return false;
    trn_pack_number(&length, frame.used, WORD);
    return append(s, &length) && append(s, &frame);
}

/* A square may be there only for its blocks, next to an edit. */
static bool is_saved(const trn_edited_square *square)
{
    uint32_t set = 0;
    for (int32_t j = 0; square->key.level == 0 && j < TRN_SQUARE_SIDE; j++)
        set |= square->samples.sets_height[j] | square->samples.sets_hole[j];
    return set != 0;
}

static bool write_header(edits_writer *s, const trn_editor *editor)
{
    trn_packer preamble = {.bytes = s->codec->content};
    memcpy(trn_pack_space(&preamble, MAGIC_BYTES), MAGIC, MAGIC_BYTES);
    trn_pack_number(&preamble, VERSION, WORD);
    if (!append(s, &preamble))
        return false;
    uint32_t count = 0;
    for (int32_t i = 0; i < editor->edits.count; i++)
        count += is_saved(editor->edits.squares[i]);
    trn_packer header = {.bytes = s->codec->content};
    trn_pack_number(&header, (uint32_t)trn_whole_map(editor->ground).width, WORD);
    trn_pack_number(&header, (uint32_t)trn_whole_map(editor->ground).height, WORD);
    trn_pack_number(&header, count, WORD);
    return write_record(s, &header);
}

static bool write_square(edits_writer *s, const trn_edited_square *square)
{
    const trn_square_samples *samples = &square->samples;
    trn_packer content = {.bytes = s->codec->content};
    trn_pack_number(&content, (uint32_t)square->key.x, WORD);
    trn_pack_number(&content, (uint32_t)square->key.z, WORD);
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        trn_pack_number(&content, samples->sets_height[j], WORD);
        trn_pack_number(&content, samples->sets_hole[j], WORD);
        trn_pack_number(&content, samples->holes[j], WORD);
    }
    for (int32_t at = 0; at < TRN_SQUARE_SIDE * TRN_SQUARE_SIDE; at++)
        if (samples->sets_height[at / TRN_SQUARE_SIDE] >> at % TRN_SQUARE_SIDE & 1)
            trn_pack_number(&content, trn_float_bits(samples->heights[at]), WORD);
    return write_record(s, &content);
}

bool trn_save_edits(trn_editor *editor, const char *path, terrain_error *error)
{
    const trn_host *host = editor->ground->streamer.host;
    edits_writer s = {.codec = trn_codec_create(host, true, error), .error = error};
    if (!s.codec)
        return false;
    /* Held to the end, so that of two saves the one with the later edits replaces the file last. */
    trn_read_lock(&editor->editing);
    bool saved = trn_writer_open(&s.writer, host, path, error) && write_header(&s, editor);
    for (int32_t i = 0; saved && i < editor->edits.count; i++)
        saved = !is_saved(editor->edits.squares[i]) || write_square(&s, editor->edits.squares[i]);
    saved = saved && trn_writer_commit(&s.writer, error);
    trn_read_unlock(&editor->editing);
    trn_writer_close(&s.writer);
    trn_free(host, s.codec);
    return saved;
}

typedef struct edits_reader {
    trn_reader reader;
    trn_codec *codec;
    uint64_t offset;
    terrain_error *error;
} edits_reader;

static bool fail_damaged(const edits_reader *l, const char *fault)
{
    return TRN_FAIL(l->error, TERRAIN_ERROR_FORMAT, "%s is damaged: %s.", l->reader.path, fault);
}

/* Reads the next bytes into the codec's frame. */
static bool take(edits_reader *l, size_t count, trn_unpacker *bytes)
{
    *bytes = (trn_unpacker){.bytes = l->codec->frame, .left = count};
    l->offset += count;
    return trn_reader_read(&l->reader, l->offset - count, l->codec->frame, count, l->error);
}

static uint32_t next_word(trn_unpacker *bytes)
{
    return (uint32_t)trn_unpack_number(bytes, WORD);
}

static bool read_record(edits_reader *l, trn_unpacker *content)
{
    if (!take(l, WORD, content))
        return false;
    const size_t length = next_word(content);
    if (length > TRN_MAX_FRAME_BYTES)
        return fail_damaged(l, "a record is too long");
    if (!take(l, length, content))
        return false;
    *content = trn_unpack_frame(l->codec, length);
    return !content->failed || fail_damaged(l, "a record does not decode, or fails its checksum");
}

static bool check_used_up(const edits_reader *l, const trn_unpacker *content)
{
    return (!content->failed && content->left == 0) ||
           fail_damaged(l, "a record has the wrong length");
}

static bool read_preamble(edits_reader *l)
{
    trn_unpacker bytes = {0};
    if (l->reader.length >= PREAMBLE_BYTES && !take(l, PREAMBLE_BYTES, &bytes))
        return false;
    const uint8_t *magic = trn_unpack_bytes(&bytes, MAGIC_BYTES);
    if (!magic || memcmp(magic, MAGIC, MAGIC_BYTES) != 0)
        return TRN_FAIL(l->error, TERRAIN_ERROR_FORMAT, "%s is not a file of saved edits.",
                        l->reader.path);
    const uint32_t version = next_word(&bytes);
    return version == VERSION ||
           TRN_FAIL(l->error, TERRAIN_ERROR_FORMAT,
                    "%s holds edits of version %u, and this release of terrain reads version %d.",
                    l->reader.path, (unsigned)version, VERSION);
}

static bool read_header(edits_reader *l, terrain_rect map, uint32_t *count)
{
    trn_unpacker header;
    if (!read_preamble(l) || !read_record(l, &header))
        return false;
    const uint32_t width = next_word(&header), height = next_word(&header);
    *count = next_word(&header);
    if (!check_used_up(l, &header))
        return false;
    if (width != (uint32_t)map.width || height != (uint32_t)map.height)
        return TRN_FAIL(l->error, TERRAIN_ERROR_FORMAT,
                        "%s holds edits of a map of %u x %u samples, and this one has %d x %d.",
                        l->reader.path, (unsigned)width, (unsigned)height, (int)map.width,
                        (int)map.height);
    if (*count > TRN_MAX_SQUARES)
        return TRN_FAIL(l->error, TERRAIN_ERROR_LIMIT,
                        "%s claims %u edited squares; the limit is %d.", l->reader.path,
                        (unsigned)*count, TRN_MAX_SQUARES);
    return *count <= (l->reader.length - l->offset) / LEAST_RECORD_BYTES ||
           fail_damaged(l, "it is too short for the edits that it claims");
}

/* Which of a square's columns, or rows, are on the map: a bit each. */
static uint32_t on_map(int32_t samples, uint32_t square)
{
    const int64_t count = samples - (int64_t)square * TRN_SQUARE_SIDE;
    if (count <= 0)
        return 0;
    return count >= TRN_SQUARE_SIDE ? UINT32_MAX : (1U << count) - 1;
}

static bool read_square(edits_reader *l, trn_staged_edit *edit)
{
    trn_unpacker content;
    if (!read_record(l, &content))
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
    return check_used_up(l, &content) && (inside || fail_damaged(l, "an edit is off the map")) &&
           (finite || fail_damaged(l, "a height is not finite")) &&
           trn_edit_stage(edit, (int32_t)x, (int32_t)z, &samples);
}

bool trn_stage_saved_edits(trn_staged_edit *edit, const char *path)
{
    const trn_live_ground *ground = edit->editor->ground;
    const trn_host *host = ground->streamer.host;
    edits_reader l = {.error = edit->error};
    if (!trn_reader_open(&l.reader, host, path, l.error))
        return false;
    l.codec = trn_codec_create(host, false, l.error);
    uint32_t count = 0;
    bool read = l.codec && read_header(&l, trn_whole_map(ground), &count);
    for (uint32_t i = 0; read && i < count; i++)
        read = read_square(&l, edit);
    read = read && (l.offset == l.reader.length || fail_damaged(&l, "it goes on past its end"));
    trn_free(host, l.codec);
    trn_reader_close(&l.reader);
    return read;
}
