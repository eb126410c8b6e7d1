#include "base/async_read.h"

void trn_async_read_begin(trn_async_read *read, trn_async_file file)
{
    read->file = file;
    file.hooks->begin_read(file.hooks->async_user, file.handle, &read->request);
}

void trn_async_read_cancel(trn_async_read *read)
{
    const terrain_hooks *hooks = read->file.hooks;
    hooks->cancel_read(hooks->async_user, read->file.handle, &read->request);
}

static const char *usual_reason(terrain_read_result result)
{
    switch (result) {
    case TERRAIN_READ_CHANGED:
        return "it has changed since it was opened. Open it again.";
    case TERRAIN_READ_CANCELLED:
        return "the read was cancelled.";
    default:
        return "the read hook failed.";
    }
}

void terrain_read_finish(terrain_read *read, terrain_read_result result, const char *message)
{
    trn_async_read *own = (trn_async_read *)read;
    if (!own)
        return;
    own->result = result;
    if (result != TERRAIN_READ_DONE)
        trn_set_error(&own->error, TERRAIN_ERROR_IO, "Cannot read %s: %s", own->file.path,
                      message && message[0] != '\0' ? message : usual_reason(result));
    own->finished(own->user);
}

bool trn_fail_would_wait(terrain_error *error, const char *path)
{
    return TRN_FAIL(error, TERRAIN_ERROR_WOULD_WAIT,
                    "This call would have to wait for %s, and the hooks say never_wait. Open a map "
                    "with terrain_opening_begin, give other files from memory, and try an edit or "
                    "an update again later.",
                    path);
}

static void note_finished(void *user)
{
    trn_awaited_read *read = user;
    trn_mutex_lock(&read->mutex);
    read->finished = true;
    trn_condition_wake_all(&read->changed);
    trn_mutex_unlock(&read->mutex);
}

void trn_awaited_read_begin(trn_awaited_read *read, trn_async_file file, terrain_read request)
{
    *read =
        (trn_awaited_read){.async = {.request = request, .finished = note_finished, .user = read}};
    trn_mutex_init(&read->mutex);
    trn_condition_init(&read->changed);
    trn_async_read_begin(&read->async, file);
}

bool trn_awaited_read_is_finished(trn_awaited_read *read)
{
    trn_mutex_lock(&read->mutex);
    const bool finished = read->finished;
    trn_mutex_unlock(&read->mutex);
    return finished;
}

bool trn_awaited_read_end(trn_awaited_read *read, bool cancel, terrain_error *error)
{
    const bool may_wait = !read->async.file.hooks->never_wait;
    const bool abandoned = (cancel || !may_wait) && !trn_awaited_read_is_finished(read);
    if (abandoned)
        trn_async_read_cancel(&read->async);
    trn_mutex_lock(&read->mutex);
    while (may_wait && !read->finished)
        trn_condition_wait(&read->changed, &read->mutex);
    trn_mutex_unlock(&read->mutex);
    trn_condition_destroy(&read->changed);
    trn_mutex_destroy(&read->mutex);
    if (abandoned)
        return trn_fail_would_wait(error, read->async.file.path);
    if (read->async.result != TERRAIN_READ_DONE && error)
        *error = read->async.error;
    return read->async.result == TERRAIN_READ_DONE;
}
