/* What terrain::http needs of the operating system, beyond terrain/file.h. Paths are UTF-8. */
#ifndef TRN_HTTP_HTTP_SYSTEM_H
#define TRN_HTTP_HTTP_SYSTEM_H

#include <terrain/file.h>

#ifndef _WIN32
#include <pthread.h>
#endif

/* A thread, and the lock that guards what other threads share with it. Must stay in place. */
typedef struct trn_http_thread {
#ifdef _WIN32
    void *handle, *lock; /* HANDLE and SRWLOCK are each one pointer; this keeps windows.h out. */
#else
    pthread_t handle;
    pthread_mutex_t lock;
#endif
    void (*run)(void *argument);
    void *argument;
} trn_http_thread;

bool trn_http_thread_start(trn_http_thread *thread, void (*run)(void *), void *argument);
/* The lock ends with the thread. */
void trn_http_thread_join(trn_http_thread *thread);
void trn_http_lock(trn_http_thread *thread);
void trn_http_unlock(trn_http_thread *thread);

/* Monotonic. */
double trn_http_seconds(void);

/* 0 where libcurl can leave the checking of certificates to the system. Elsewhere, the bytes that
 * the system's authorities take as PEM text. As many as fit are written to `text`. */
size_t trn_http_copy_authorities(char *text, size_t capacity);

/* Makes a file for this user alone, and does not wait for the disk. If the name is taken, that file
 * stays and the call succeeds. */
bool trn_http_create_file(const char *path, const uint8_t *bytes, size_t count);
/* Sets the time at which a file was modified to now. */
void trn_http_touch_file(const char *path);

#endif
