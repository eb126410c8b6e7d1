#include "http/http_system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void *enter_thread(void *argument)
{
    const trn_http_thread *thread = argument;
    /* Writing to a connection that the server has closed must not end the host's process, and nor
     * must a cache entry that passes a limit on file size. */
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    thread->run(thread->argument);
    return NULL;
}

bool trn_http_thread_start(trn_http_thread *thread, void (*run)(void *), void *argument)
{
    thread->run = run;
    thread->argument = argument;
    pthread_mutex_init(&thread->lock, NULL);
    if (pthread_create(&thread->handle, NULL, enter_thread, thread) == 0)
        return true;
    pthread_mutex_destroy(&thread->lock);
    return false;
}

void trn_http_thread_join(trn_http_thread *thread)
{
    pthread_join(thread->handle, NULL);
    pthread_mutex_destroy(&thread->lock);
}

void trn_http_lock(trn_http_thread *thread)
{
    pthread_mutex_lock(&thread->lock);
}

void trn_http_unlock(trn_http_thread *thread)
{
    pthread_mutex_unlock(&thread->lock);
}

double trn_http_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

size_t trn_http_copy_authorities(char *text, size_t capacity)
{
    memset(text, 0, capacity);
    return 0;
}

bool trn_http_create_file(const char *path, const uint8_t *bytes, size_t count)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno == EEXIST;
    const bool written = write(file, bytes, count) == (ssize_t)count;
    return close(file) == 0 && written;
}

void trn_http_touch_file(const char *path)
{
    (void)utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW);
}
