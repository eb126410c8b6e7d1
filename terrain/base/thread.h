/* Threads, locks and the clock. */
#ifndef TRN_BASE_THREAD_H
#define TRN_BASE_THREAD_H

#include "base/host.h"

#ifdef _WIN32
/* SRWLOCK, CONDITION_VARIABLE and HANDLE are each one pointer; this keeps windows.h out. */
typedef struct trn_win32_object *trn_mutex, *trn_rwlock, *trn_condition, *trn_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t trn_mutex;
typedef pthread_rwlock_t trn_rwlock;
typedef pthread_cond_t trn_condition;
typedef pthread_t trn_thread_handle;
#endif

void trn_mutex_init(trn_mutex *mutex);
void trn_mutex_destroy(trn_mutex *mutex);
void trn_mutex_lock(trn_mutex *mutex);
void trn_mutex_unlock(trn_mutex *mutex);

/* Readers cannot starve a writer, so a thread must not take the read lock twice. */
void trn_rwlock_init(trn_rwlock *lock);
void trn_rwlock_destroy(trn_rwlock *lock);
void trn_read_lock(trn_rwlock *lock);
void trn_read_unlock(trn_rwlock *lock);
void trn_write_lock(trn_rwlock *lock);
void trn_write_unlock(trn_rwlock *lock);

void trn_condition_init(trn_condition *condition);
void trn_condition_destroy(trn_condition *condition);
void trn_condition_wait(trn_condition *condition, trn_mutex *mutex);
/* The same, for at most about so long. */
void trn_condition_wait_for(trn_condition *condition, trn_mutex *mutex, double seconds);
void trn_condition_wake_one(trn_condition *condition);
void trn_condition_wake_all(trn_condition *condition);

typedef void (*trn_job_fn)(void *argument);

/* Must stay in place until it is joined. */
typedef struct trn_thread {
    trn_thread_handle handle;
    trn_job_fn run;
    void *argument;
} trn_thread;

bool trn_thread_start(trn_thread *thread, trn_job_fn run, void *argument, terrain_error *error);
void trn_thread_join(trn_thread *thread);

/* The cores that this process may use; at least 1. */
int trn_core_count(void);
/* Monotonic. */
double trn_seconds(void);

#endif
