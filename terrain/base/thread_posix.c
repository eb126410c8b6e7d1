#include "base/thread.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

/* What Windows gives. macOS and musl give less, and the host's callbacks run on these threads. */
enum {
    LEAST_STACK_BYTES = 1 << 20
};

void trn_mutex_init(trn_mutex *mutex)
{
    *mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

void trn_mutex_destroy(trn_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void trn_mutex_lock(trn_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void trn_mutex_unlock(trn_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

void trn_rwlock_init(trn_rwlock *lock)
{
#ifdef __GLIBC__
    *lock = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
#else
    *lock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
#endif
}

void trn_rwlock_destroy(trn_rwlock *lock)
{
    pthread_rwlock_destroy(lock);
}

void trn_read_lock(trn_rwlock *lock)
{
    pthread_rwlock_rdlock(lock);
}

void trn_read_unlock(trn_rwlock *lock)
{
    pthread_rwlock_unlock(lock);
}

void trn_write_lock(trn_rwlock *lock)
{
    pthread_rwlock_wrlock(lock);
}

void trn_write_unlock(trn_rwlock *lock)
{
    pthread_rwlock_unlock(lock);
}

void trn_condition_init(trn_condition *condition)
{
    *condition = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
}

void trn_condition_destroy(trn_condition *condition)
{
    pthread_cond_destroy(condition);
}

void trn_condition_wait(trn_condition *condition, trn_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void trn_condition_wait_for(trn_condition *condition, trn_mutex *mutex, double seconds)
{
    const int64_t second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * (double)second);
    until.tv_sec += (time_t)(nanoseconds / second);
    until.tv_nsec = (long)(nanoseconds % second);
    pthread_cond_timedwait(condition, mutex, &until);
}

void trn_condition_wake_one(trn_condition *condition)
{
    pthread_cond_signal(condition);
}

void trn_condition_wake_all(trn_condition *condition)
{
    pthread_cond_broadcast(condition);
}

static void *enter_thread(void *argument)
{
    const trn_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool trn_thread_start(trn_thread *thread, trn_job_fn run, void *argument, terrain_error *error)
{
    thread->run = run;
    thread->argument = argument;
    pthread_attr_t attributes;
    bool started = pthread_attr_init(&attributes) == 0;
    if (started) {
        size_t stack = 0;
        if (pthread_attr_getstacksize(&attributes, &stack) == 0 && stack < LEAST_STACK_BYTES)
            pthread_attr_setstacksize(&attributes, LEAST_STACK_BYTES);
        started = pthread_create(&thread->handle, &attributes, enter_thread, thread) == 0;
        pthread_attr_destroy(&attributes);
    }
    return started ||
           TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "The system has no room for another thread.");
}

void trn_thread_join(trn_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

int trn_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

double trn_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
