#include "web/fetched_reads.h"

#include <emscripten.h>

#include "system/fail.h"

/* Offsets cross as doubles, which JavaScript's numbers are. Those are exact up to 8 PiB. */
EM_JS(void, script_begin_read, (terrain_read * read, double offset, size_t count, void *bytes),
      { Module.beginRead(read, offset, count, bytes); })
EM_JS(void, script_forget_read, (terrain_read * read), { Module.forgetRead(read); })

EMSCRIPTEN_KEEPALIVE void page_finish_read(terrain_read *read, terrain_read_result result,
                                           double file_length, const char *message)
{
    if (read->first)
        read->file_length = (uint64_t)file_length;
    terrain_read_finish(read, result, message);
}

static void *open_map(void *map_name, const char *path, terrain_error *error)
{
    if (strcmp(path, map_name) == 0)
        return map_name;
    demo_set_error(error, TERRAIN_ERROR_IO, "This page reads only the map, and not \"%s\".", path);
    return NULL;
}

static void begin_read(void *user, void *file, terrain_read *read)
{
    (void)user, (void)file;
    script_begin_read(read, (double)read->offset, read->count, read->bytes);
}

static void cancel_read(void *user, void *file, terrain_read *read)
{
    (void)user, (void)file;
    script_forget_read(read);
    terrain_read_finish(read, TERRAIN_READ_CANCELLED, NULL);
}

static void close_map(void *user, void *file)
{
    (void)user, (void)file;
}

terrain_hooks fetched_reads_hooks(char *map_name)
{
    return (terrain_hooks){.size = sizeof(terrain_hooks),
                           .open_async = open_map,
                           .begin_read = begin_read,
                           .cancel_read = cancel_read,
                           .close_async = close_map,
                           .async_user = map_name};
}
