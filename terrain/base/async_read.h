/* One read through the hooks that finish later. */
#ifndef TRN_BASE_ASYNC_READ_H
#define TRN_BASE_ASYNC_READ_H

#include "base/thread.h"

typedef struct trn_async_file {
    const terrain_hooks *hooks;
    void *handle;
    const char *path;
} trn_async_file;

typedef struct trn_async_read {
    terrain_read request; /* First, so that the host's pointer leads back to the rest. */
    void (*finished)(void *user);
    void *user;
    trn_async_file file;
    terrain_read_result result;
    terrain_error error; /* Unless it is done. */
} trn_async_read;

/* Fill in the first three fields. `finished` may run before either call returns, so hold no lock.
 */
void trn_async_read_begin(trn_async_read *read, trn_async_file file);
void trn_async_read_cancel(trn_async_read *read);

bool trn_fail_would_wait(terrain_error *error, const char *path);

/* A read that one thread begins, and later waits for. It must stay in place until it is ended. */
typedef struct trn_awaited_read {
    trn_async_read async;
    trn_mutex mutex;
    trn_condition changed;
    bool finished;
} trn_awaited_read;

void trn_awaited_read_begin(trn_awaited_read *read, trn_async_file file, terrain_read request);
bool trn_awaited_read_is_finished(trn_awaited_read *read);
/* Waits for the read, and says whether it is done. If the host may not wait, cancels it instead. */
bool trn_awaited_read_end(trn_awaited_read *read, bool cancel, terrain_error *error);

#endif
