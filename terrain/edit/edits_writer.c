#include <stdlib.h>

#include <terrain/file.h>

#include "edit/saved_edits.h"
#include "tiles/zstd_frame.h"

enum {
    WORD = 4
};

typedef struct edits_writer {
    const trn_editor *editor;
    terrain_error *error;
    trn_codec *codec;
    terrain_output *output; /* If there is none, it writes to `memory`. */
    terrain_bytes memory;
    size_t capacity;
} edits_writer;

static bool append(edits_writer *writer, const trn_packer *packed)
{
    if (writer->output)
        return terrain_output_write(writer->output, packed->bytes, packed->used, writer->error);
    terrain_bytes *memory = &writer->memory;
    if (!memory->data || packed->used > writer->capacity - memory->length) {
        const size_t capacity = 2 * writer->capacity + packed->used + 1024;
        uint8_t *data = TRN_RESERVE(writer->editor->host, uint8_t, capacity, writer->error);
        if (!data)
            return false;
        if (memory->data)
            memcpy(data, memory->data, memory->length);
        trn_free(writer->editor->host, memory->data);
        memory->data = data;
        writer->capacity = capacity;
    }
    memcpy(memory->data + memory->length, packed->bytes, packed->used);
    memory->length += packed->used;
    return true;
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

static bool write_header(edits_writer *writer, int32_t count, const uint64_t *since)
{
    const trn_editor *editor = writer->editor;
    trn_packer preamble = {.bytes = writer->codec->content};
    memcpy(trn_pack_space(&preamble, TRN_EDITS_MAGIC_BYTES), TRN_EDITS_MAGIC,
           TRN_EDITS_MAGIC_BYTES);
    trn_pack_number(&preamble, TRN_EDITS_VERSION, WORD);
    if (!append(writer, &preamble))
        return false;
    trn_packer header = {.bytes = writer->codec->content};
    trn_pack_number(&header, (uint32_t)trn_whole_map(editor->ground).width, WORD);
    trn_pack_number(&header, (uint32_t)trn_whole_map(editor->ground).height, WORD);
    trn_pack_number(&header, (uint32_t)count, WORD);
    trn_pack_identity(&header, &editor->identity);
    trn_pack_number(&header, (uint32_t)editor->ground->fine.lattice.shift, WORD);
    trn_pack_number(&header, since ? *since : 0, sizeof *since);
    trn_pack_number(&header, since ? editor->edit_count + 1 : 0, sizeof *since);
    return write_record(writer, &header);
}

static bool write_item(edits_writer *writer, uint64_t key)
{
    const trn_item_value *value = trn_items_value(&writer->editor->items, key);
    const int32_t count = value ? value->count : 0;
    const int32_t back = trn_item_prediction(key);
    trn_packer content = {.bytes = writer->codec->content};
    trn_pack_number(&content, (uint32_t)trn_item_kind(key), WORD);
    trn_pack_number(&content, (uint32_t)trn_item_x(key), WORD);
    trn_pack_number(&content, (uint32_t)trn_item_z(key), WORD);
    for (int plane = 0; plane < WORD; plane++) {
        uint8_t *bytes = trn_pack_space(&content, (size_t)count);
        for (int32_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)((value->words[i] - (i >= back ? value->words[i - back] : 0)) >>
                                 8 * plane);
        if (count >= TRN_FINE_PAGE_WORDS / 4 && plane < WORD - 1)
            trn_pack_cut(&content);
    }
    return write_record(writer, &content);
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Gives the keys to write, if `keys` is not NULL, and returns how many there are. */
static int32_t list_keys(const trn_item_table *table, uint64_t since, uint64_t *keys)
{
    int32_t count = 0;
    for (int32_t at = table->newest; at != 0 && table->items[at - 1].changed_at >= since;
         at = table->items[at - 1].older)
        if (table->items[at - 1].value || since != 0) {
            if (keys)
                keys[count] = table->items[at - 1].key;
            count++;
        }
    return count;
}

/* In the order of their keys, so that the same edits make the same bytes, however they came. */
static bool write_edits(edits_writer *writer, const uint64_t *since)
{
    const trn_editor *editor = writer->editor;
    const int32_t count = list_keys(&editor->items, since ? *since : 0, NULL);
    uint64_t *keys = TRN_RESERVE(editor->host, uint64_t, (size_t)count + 1, writer->error);
    writer->codec = keys ? trn_codec_create(editor->host, true, writer->error) : NULL;
    bool written = writer->codec && write_header(writer, count, since);
    if (written) {
        list_keys(&editor->items, since ? *since : 0, keys);
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    }
    for (int32_t i = 0; written && i < count; i++)
        written = write_item(writer, keys[i]);
    trn_free(editor->host, writer->codec);
    trn_free(editor->host, keys);
    return written;
}

bool trn_save_edits(trn_editor *editor, const char *path, const char *const *inputs,
                    size_t input_count, terrain_error *error)
{
    const terrain_output_desc desc = {.size = sizeof desc,
                                      .path = path,
                                      .kind = TERRAIN_FILE_EDITS,
                                      .inputs = inputs,
                                      .input_count = input_count,
                                      .hooks = &editor->host->hooks};
    edits_writer writer = {editor, error, .output = terrain_output_open(&desc, error)};
    /* Held to the end, so that of two saves the one with the later edits replaces the file last. */
    trn_read_lock(&editor->editing);
    const bool saved =
        writer.output && write_edits(&writer, NULL) && terrain_output_commit(writer.output, error);
    trn_read_unlock(&editor->editing);
    terrain_output_close(writer.output);
    return saved;
}

bool trn_save_edits_to_memory(trn_editor *editor, uint64_t *revision, terrain_bytes *bytes,
                              terrain_error *error)
{
    edits_writer writer = {.editor = editor, .error = error};
    trn_read_lock(&editor->editing);
    const uint64_t now = editor->edit_count + 1;
    bool saved = !revision || *revision <= now ||
                 TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                          "That revision is not one that this world gave. Start from 0.");
    saved = saved && ((revision && *revision == now) || write_edits(&writer, revision));
    trn_read_unlock(&editor->editing);
    if (!saved) {
        trn_free(editor->host, writer.memory.data);
        return false;
    }
    *bytes = writer.memory;
    if (revision)
        *revision = now;
    return true;
}
