/* What every part of terrain shares: errors, and the hooks through which it uses the host.
 *
 * Coordinates are metres: x east, y up, z south. Sample (column, row) of a map lies at
 * x = column * spacing_x, z = row * spacing_z. Text and paths are UTF-8.
 *
 * Start a struct that begins with `size` with TERRAIN_DECLARE or TERRAIN_INIT, which give every
 * field its default: zero. Enums can gain values; those named _32_BITS only fix the type's size. */
#ifndef TERRAIN_CORE_H
#define TERRAIN_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TERRAIN_VERSION_MAJOR 1
#define TERRAIN_VERSION_MINOR 1
#define TERRAIN_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define TERRAIN_API __attribute__((visibility("default")))
#else
#define TERRAIN_API
#endif

/* Gives its defaults to a struct that is a member or on the heap: TERRAIN_INIT(&game->camera); */
#define TERRAIN_INIT(pointer) trn_init_sized(&(pointer)->size, sizeof *(pointer))
static inline void trn_init_sized(size_t *start, size_t size)
{
    memset(start, 0, size);
    *start = size;
}

/* Declares a variable with its defaults, in C and C++: TERRAIN_DECLARE(terrain_pass, pass); */
#define TERRAIN_DECLARE(type, name)                                                                \
    type name;                                                                                     \
    TERRAIN_INIT(&(name))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum terrain_code {
    TERRAIN_OK = 0,
    TERRAIN_ERROR_ARGUMENT = 1,  /* The call itself is wrong. */
    TERRAIN_ERROR_MEMORY = 2,    /* An allocation failed, in RAM or on the GPU. */
    TERRAIN_ERROR_IO = 3,        /* A file could not be opened, read or written. */
    TERRAIN_ERROR_FORMAT = 4,    /* A file is damaged, ambiguous or of an unknown kind. */
    TERRAIN_ERROR_LIMIT = 5,     /* The input is beyond a documented limit. */
    TERRAIN_ERROR_SETTING = 6,   /* An unknown setting, or a value that it cannot take. */
    TERRAIN_ERROR_GRAPHICS = 7,  /* The GPU lacks a feature or is lost, or a shader fails. */
    TERRAIN_ERROR_CANCELLED = 8, /* A progress callback, or the host, said to stop. */
    /* Data has yet to come, and the hooks say never_wait. Try again. */
    TERRAIN_ERROR_WOULD_WAIT = 9,
    TERRAIN_CODE_32_BITS = 0x7FFFFFFF
} terrain_code;

/* A call that can fail returns false or NULL and fills its last argument, which may be NULL.
 * On success the error is left alone. */
typedef struct terrain_error {
    terrain_code code;
    char message[1020]; /* A sentence that a person can act on. */
} terrain_error;

typedef enum terrain_log_level {
    TERRAIN_LOG_INFO = 0,
    TERRAIN_LOG_WARNING = 1,
    TERRAIN_LOG_ERROR = 2,
    TERRAIN_LOG_32_BITS = 0x7FFFFFFF
} terrain_log_level;

/* A read that finishes later. It is terrain's, and stays in place until it is finished. */
typedef struct terrain_read {
    uint64_t offset;
    size_t count; /* Never 0. */
    void *bytes;  /* The host fills these. */
    /* A file's first read starts at 0, and is alone until it is finished. For it, the host sets
     * `file_length`, and fills only as many bytes as the file has. No later read passes the end. */
    bool first;
    uint64_t file_length;
    void *host_data; /* For the host's own use. It starts as NULL. */
} terrain_read;

typedef enum terrain_read_result {
    TERRAIN_READ_DONE = 0,
    TERRAIN_READ_FAILED = 1,  /* It may work soon. A tile is waited for through 1.5 s of tries. */
    TERRAIN_READ_REFUSED = 2, /* It will not, as with a 403. Nobody waits, and tries are rare. */
    TERRAIN_READ_CHANGED = 3, /* The file is not the one that was opened. No more of it is read. */
    TERRAIN_READ_CANCELLED = 4,
    TERRAIN_READ_32_BITS = 0x7FFFFFFF
} terrain_read_result;

/* Call it exactly once for each read, from any thread, even from inside begin_read or cancel_read.
 * It may call any hook, so hold no lock that those take. `message` is a sentence that says why the
 * read failed, or NULL. It is copied, and shown after "Cannot read PATH: ". */
TERRAIN_API void terrain_read_finish(terrain_read *read, terrain_read_result result,
                                     const char *message);

/* The host's services. Each group is optional, is given whole or not at all, and has its own user
 * pointer. Hooks may be called from several threads at once, and must not call back into terrain,
 * but for terrain_read_finish. The struct is copied. */
typedef struct terrain_hooks {
    size_t size;

    /* Default: malloc and free. Blocks are aligned as malloc's are; NULL means failure. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block);
    void *allocator_user;

    /* Default: silence. */
    void (*log)(void *user, terrain_log_level level, const char *message);
    void *log_user;

    /* Reads of .terrain files, saved edits, settings and textures. Default: the file system.
     * `open_file` returns a handle and the length, or NULL. `read_file` returns true only if it
     * read every byte. */
    void *(*open_file)(void *user, const char *path, uint64_t *length);
    bool (*read_file)(void *user, void *file, uint64_t offset, void *bytes, size_t count);
    void (*close_file)(void *user, void *file);
    void *file_user;

    /* Default: threads of terrain's own. `submit_job` has job(argument) run once, on any thread;
     * a job may wait for storage. `finish_jobs`, which may be NULL, is called before terrain waits
     * for its jobs, so that a host without idle workers can run them there. */
    void (*submit_job)(void *user, void (*job)(void *argument), void *argument);
    void (*finish_jobs)(void *user);
    void *job_user;

    /* Reads that finish later, as from a network. None of these four should wait for storage.
     * `open_async` is offered every file that terrain reads, and returns a handle. It returns NULL
     * to leave the file to the hooks above, or NULL with `error` filled to refuse it. `path` lasts
     * only for that call. `begin_read` starts a read, and must see that it is finished in the end:
     * time-outs are the host's. `cancel_read` asks for that to be soon, with any result. It comes
     * after begin_read has returned, but may cross with the finish: then the read is still in
     * place, and there is nothing to do. `close_async` comes when every read of the file is
     * finished. */
    void *(*open_async)(void *user, const char *path, terrain_error *error);
    void (*begin_read)(void *user, void *file, terrain_read *read);
    void (*cancel_read)(void *user, void *file, terrain_read *read);
    void (*close_async)(void *user, void *file);
    void *async_user;

    /* Set it if those reads cannot finish while a call waits, as in a browser. Such a call then
     * asks for its data, and fails with TERRAIN_ERROR_WOULD_WAIT or answers TERRAIN_NOT_LOADED.
     * `cancel_read` must then finish the read before it returns. */
    bool never_wait;
    /* Start no threads. Without `submit_job`, background work is then done in slices inside your
     * calls; see streaming.work_ms. The same happens wherever no thread can be started. */
    bool no_threads;
} terrain_hooks;

/* Reports work done, from 0 to 1, on the thread that asked for the work. Return false to cancel. */
typedef bool (*terrain_progress_fn)(void *user, double fraction);

/* A rectangle of samples. */
typedef struct terrain_rect {
    int32_t column, row, width, height;
} terrain_rect;

/* The linked library's version, such as "1.1.0". */
TERRAIN_API const char *terrain_version(void);

#ifdef __cplusplus
}
#endif
#endif
