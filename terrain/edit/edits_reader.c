#include "base/reader.h"
#include "edit/loaded_items.h"
#include "edit/saved_edits.h"
#include "edit/staged_samples.h"
#include "tiles/zstd_frame.h"

enum {
    WORD = 4,
    PREAMBLE_BYTES = TRN_EDITS_MAGIC_BYTES + WORD,
    WINDOW_BYTES = 1024 * 1024,   /* Of a file, so that slow storage is asked only a few times. */
    LEAST_RECORD_BYTES = WORD + 9 /* Its length, and an empty zstd frame. */
};

typedef struct edits_reader {
    trn_staged_edit *edit;
    trn_edits_source *source;
    const char *name;
    trn_reader reader;
    trn_codec *codec;
    uint64_t offset, length;
    uint8_t *window;
    uint64_t window_start, window_end;
    bool has_header; /* Until that is found sound, nothing is read ahead. */
    terrain_error *error;

    uint32_t version, count;
    uint32_t fine_shift;
    uint64_t since; /* Of a message. */
} edits_reader;

static bool fail_damaged(const edits_reader *file, const char *fault)
{
    return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT, "%s is damaged: %s.", file->name, fault);
}

static size_t window_bytes(const edits_reader *file, uint64_t start)
{
    return file->length - start < WINDOW_BYTES ? (size_t)(file->length - start) : WINDOW_BYTES;
}

/* Gives the next bytes, until the next call. */
static bool take(edits_reader *file, size_t count, trn_unpacker *bytes)
{
    const uint64_t offset = file->offset;
    *bytes = (trn_unpacker){.left = count};
    if (count > file->length - offset)
        return fail_damaged(file, "it is cut short");
    file->offset += count;
    if (file->window && file->offset > file->window_end) {
        const size_t size = file->has_header ? window_bytes(file, offset) : count;
        file->window_start = offset;
        file->window_end = offset + size;
        if (!trn_reader_read(&file->reader, offset, file->window, size, file->error))
            return false;
    }
    bytes->bytes =
        (file->window ? file->window : file->source->bytes) + (offset - file->window_start);
    return true;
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
    *content = trn_unpack_frame(file->codec, content->bytes, length);
    return !content->failed ||
           fail_damaged(file, "a record does not decode, or fails its checksum");
}

static bool read_preamble(edits_reader *file)
{
    trn_unpacker bytes = {0};
    if (file->length >= PREAMBLE_BYTES && !take(file, PREAMBLE_BYTES, &bytes))
        return false;
    const uint8_t *magic = trn_unpack_bytes(&bytes, TRN_EDITS_MAGIC_BYTES);
    if (!magic || memcmp(magic, TRN_EDITS_MAGIC, TRN_EDITS_MAGIC_BYTES) != 0)
        return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT, "%s is not a file of saved edits.",
                        file->name);
    file->version = next_word(&bytes);
    return (file->version >= 1 && file->version <= TRN_EDITS_VERSION) ||
           TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                    "%s holds edits of version %u, and this release of terrain reads 1 to %d.",
                    file->name, (unsigned)file->version, TRN_EDITS_VERSION);
}

static bool check_turn(const edits_reader *file)
{
    const uint64_t followed = file->edit->editor->followed, until = file->source->revision;
    if (file->source->manner != TRN_LOAD_MESSAGE)
        return file->since == 0 ||
               TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                        "%s holds only some changes. Give it to terrain_apply_changes.",
                        file->name);
    if (until == 0)
        return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                        "%s holds saved edits, and not changes. Load or restore it.", file->name);
    return file->since == 0 || (file->since <= followed && followed <= until) ||
           TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                    "%s leads from revision %llu to %llu, and this world is at %llu: a message was "
                    "lost or is out of order. Ask for the changes since revision 0.",
                    file->name, (unsigned long long)file->since, (unsigned long long)until,
                    (unsigned long long)followed);
}

static bool read_header(edits_reader *file)
{
    const trn_editor *editor = file->edit->editor;
    const terrain_rect map = trn_whole_map(editor->ground);
    trn_unpacker header;
    if (!read_preamble(file) || !read_record(file, &header))
        return false;
    const uint32_t width = next_word(&header), height = next_word(&header);
    file->count = next_word(&header);
    if (!header.failed && (width != (uint32_t)map.width || height != (uint32_t)map.height))
        return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                        "%s holds edits of a map of %u x %u samples, and this one has %d x %d.",
                        file->name, (unsigned)width, (unsigned)height, (int)map.width,
                        (int)map.height);
    trn_map_identity saved = editor->identity;
    if (file->version > 1)
        trn_unpack_identity(&header, editor->identity.landmark_count, &saved);
    if (file->version > 2) {
        file->fine_shift = next_word(&header);
        file->since = trn_unpack_number(&header, sizeof file->since);
        file->source->revision = trn_unpack_number(&header, sizeof file->since);
    }
    if (header.failed || header.left != 0)
        return fail_damaged(file, "a record has the wrong length");
    if (!trn_check_same_place(&saved, &editor->identity, map, file->name, file->error) ||
        !check_turn(file))
        return false;
    const int32_t limit = file->version > 2 ? TRN_MAX_ITEMS : TRN_MAX_SQUARES;
    if (file->count > (uint32_t)limit)
        return TRN_FAIL(file->error, TERRAIN_ERROR_LIMIT, "%s claims %u records; the limit is %d.",
                        file->name, (unsigned)file->count, (int)limit);
    return file->count <= (file->length - file->offset) / LEAST_RECORD_BYTES ||
           fail_damaged(file, "it is too short for the edits that it claims");
}

static void decode_words(const edits_reader *file, int32_t kind, trn_unpacker *content,
                         trn_item_value *value)
{
    const int32_t count = value->count, back = trn_item_prediction(trn_item_key(kind, 0, 0));
    const uint8_t *bytes = content->bytes;
    for (int32_t i = 0; i < count; i++)
        value->words[i] = file->version < 3 ? next_word(content)
                                            : (bytes[i] | (uint32_t)bytes[count + i] << 8 |
                                               (uint32_t)bytes[2 * count + i] << 16 |
                                               (uint32_t)bytes[3 * count + i] << 24) +
                                                  (i >= back ? value->words[i - back] : 0);
}

static bool read_item(edits_reader *file)
{
    trn_staged_edit *edit = file->edit;
    const trn_fine_lattice *lattice = &edit->editor->ground->fine.lattice;
    trn_unpacker content;
    if (!read_record(file, &content))
        return false;
    const uint32_t kind = file->version > 2 ? next_word(&content) : TRN_ITEM_SAMPLES;
    const uint32_t x = next_word(&content), z = next_word(&content);
    if (content.failed || content.left % WORD != 0 || (content.left == 0 && file->since == 0))
        return fail_damaged(file, "a record has the wrong length");
    if ((kind < TRN_CHANNEL_COUNT || kind == TRN_ITEM_PLANTS) &&
        file->fine_shift != (uint32_t)lattice->shift)
        return TRN_FAIL(file->error, TERRAIN_ERROR_FORMAT,
                        "%s was brushed on a map whose cells are of another size.", file->name);
    trn_item_value *value = NULL;
    if (content.left > 0) {
        value = trn_value_create(edit->editor->host, (int32_t)(content.left / WORD), file->error);
        if (!value)
            return false;
        decode_words(file, (int32_t)(kind % TRN_ITEM_KINDS), &content, value);
    }
    const char *fault = trn_item_fault(lattice, kind, x, z, value);
    if (fault) {
        trn_value_release(edit->editor->host, value);
        return fail_damaged(file, fault);
    }
    const uint64_t key = trn_item_key((int32_t)kind, (int32_t)x, (int32_t)z);
    return file->source->manner == TRN_LOAD_MESSAGE ? trn_edit_put(edit, key, value)
                                                    : trn_edit_lay_over(edit, key, value);
}

bool trn_stage_saved_edits(trn_staged_edit *edit, trn_edits_source *source)
{
    const trn_host *host = edit->editor->host;
    edits_reader file = {
        .edit = edit, .source = source, .length = source->length, .error = edit->error};
    file.name = source->manner == TRN_LOAD_MESSAGE ? "The message" : "The data";
    if (source->path) {
        if (!trn_reader_open(&file.reader, host, source->path, file.error))
            return false;
        file.name = file.reader.path;
        file.length = file.reader.length;
        file.window = TRN_RESERVE(host, uint8_t, window_bytes(&file, 0), file.error);
    }
    if (file.window || !source->path)
        file.codec = trn_codec_create(host, false, file.error);
    bool read = file.has_header = file.codec && read_header(&file);
    if (read && source->manner != TRN_LOAD_ON_TOP && file.since == 0)
        read = trn_edit_revert(edit, NULL);
    for (uint32_t i = 0; read && i < file.count; i++)
        read = read_item(&file);
    read = read && (file.offset == file.length || fail_damaged(&file, "it goes on past its end"));
    trn_free(host, file.codec);
    trn_free(host, file.window);
    trn_reader_close(&file.reader);
    return read;
}
