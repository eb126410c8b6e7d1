/* Files, with UTF-8 paths on every system. Everything that terrain writes goes through
 * terrain_output, and a program can use it for its own files. */
#ifndef TERRAIN_FILE_H
#define TERRAIN_FILE_H

#include "core.h"

/* Room for the longest path that terrain handles, with its closing zero. */
#define TERRAIN_PATH_BYTES 4096

#ifdef __cplusplus
extern "C" {
#endif

typedef enum terrain_file_kind {
    TERRAIN_FILE_TEXT = 0, /* Any text that is none of the kinds below. */
    TERRAIN_FILE_MAP = 1,  /* A .terrain file. */
    TERRAIN_FILE_EDITS = 2,
    TERRAIN_FILE_SETTINGS = 3,
    TERRAIN_FILE_TIFF = 4,
    TERRAIN_FILE_PNG = 5,
    TERRAIN_FILE_PLY = 6,
    TERRAIN_FILE_JSON = 7,
    TERRAIN_FILE_32_BITS = 0x7FFFFFFF
} terrain_file_kind;

typedef struct terrain_output_desc {
    size_t size;
    const char *path;
    terrain_file_kind kind; /* What is going to be written. */
    /* The files that the map was made from. A folder among them stands for a mosaic, and takes no
     * new TIFF, which would become one of its tiles. */
    const char *const *inputs;
    size_t input_count;
    const terrain_hooks *hooks; /* Only the allocator is used. */
} terrain_output_desc;

/* A file being written. The bytes go to a draft, which takes the place of `path` in one step when
 * it is committed, so a failure or a crash leaves the old file whole. A symbolic link is written
 * through, and the new file has the permissions of the old. Use it from one thread at a time. */
typedef struct terrain_output terrain_output;

/* Fails with TERRAIN_ERROR_IO if `path` is one of the inputs, under any name or link; if it is
 * recognisably a file of another kind; or if it is write-protected. */
TERRAIN_API terrain_output *terrain_output_open(const terrain_output_desc *desc,
                                                terrain_error *error);
/* Appends. After a failure the output cannot be committed. A pipe or device gets the bytes at once.
 */
TERRAIN_API bool terrain_output_write(terrain_output *output, const void *bytes, size_t count,
                                      terrain_error *error);
/* In place of terrain_output_write: the path of the empty draft, for a library that opens files
 * itself. That library must close it before the commit. Fails for a pipe or a device. */
TERRAIN_API const char *terrain_output_draft(terrain_output *output, terrain_error *error);
TERRAIN_API bool terrain_output_commit(terrain_output *output, terrain_error *error);
/* Always call this last. It removes a draft that was not committed. `output` may be NULL. */
TERRAIN_API void terrain_output_close(terrain_output *output);

/* A file open for reading, through the file hooks if `hooks` has them. */
typedef struct terrain_file terrain_file;

TERRAIN_API terrain_file *terrain_file_open(const char *path, const terrain_hooks *hooks,
                                            uint64_t *length, terrain_error *error);
/* Reads every byte or fails. Safe from several threads. */
TERRAIN_API bool terrain_file_read(terrain_file *file, uint64_t offset, void *bytes, size_t count,
                                   terrain_error *error);
/* The whole file as read-only memory, until it is closed. Fails for a file opened by hooks. */
TERRAIN_API const uint8_t *terrain_file_map(terrain_file *file, terrain_error *error);
/* Gives back the RAM that reading that memory has taken. The bytes stay readable. */
TERRAIN_API void terrain_file_trim(terrain_file *file);
/* `file` may be NULL. */
TERRAIN_API void terrain_file_close(terrain_file *file);

/* Whether a path starts with http:// or https://. terrain/http.h has the hooks that read those. */
TERRAIN_API bool terrain_path_is_url(const char *path);
/* The path as messages and logs give it. A URL of any scheme loses its user, password, query and
 * fragment, which may be secrets. */
TERRAIN_API void terrain_path_for_display(const char *path, char shown[TERRAIN_PATH_BYTES]);

typedef struct terrain_file_status {
    bool folder;
    bool stream; /* A pipe or a device. */
    uint64_t length;
    uint64_t modified;    /* Nanoseconds since 1970. Programs can set this time, as `cp -p` does. */
    uint64_t changed;     /* The same, but kept by the system: any change to the file moves it. */
    uint64_t identity[2]; /* Equal for two paths only if they lead to the same file. */
} terrain_file_status;

/* The calls below go to the operating system, never to the hooks, and follow symbolic links. */
TERRAIN_API bool terrain_file_get_status(const char *path, terrain_file_status *status,
                                         terrain_error *error);
/* The full path of a file or folder that exists. */
TERRAIN_API bool terrain_file_resolve(const char *path, char resolved[TERRAIN_PATH_BYTES],
                                      terrain_error *error);
/* Of a link, removes the link. A file that is not there is a success. */
TERRAIN_API bool terrain_file_remove(const char *path, terrain_error *error);

/* Gives `visit` each name in the folder but "." and "..", in any order, until it returns false. */
TERRAIN_API bool terrain_folder_list(const char *path, bool (*visit)(void *user, const char *name),
                                     void *user, terrain_error *error);
/* Makes the folder and any parents that are missing, for this user alone. */
TERRAIN_API bool terrain_folder_create(const char *path, terrain_error *error);
TERRAIN_API bool terrain_folder_for_temporaries(char path[TERRAIN_PATH_BYTES],
                                                terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
