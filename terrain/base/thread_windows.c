#include "base/thread.h"

#include <process.h>

#include "base/common_windows.h"

_Static_assert(sizeof(trn_mutex) == sizeof(SRWLOCK) &&
                   sizeof(trn_condition) == sizeof(CONDITION_VARIABLE),
               "thread.h keeps each as a pointer");

void trn_mutex_init(trn_mutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

void trn_mutex_destroy(trn_mutex *mutex)
{
    (void)mutex;
}

void trn_mutex_lock(trn_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void trn_mutex_unlock(trn_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void trn_rwlock_init(trn_rwlock *lock)
{
    InitializeSRWLock((SRWLOCK *)lock);
}

void trn_rwlock_destroy(trn_rwlock *lock)
{
    (void)lock;
}

void trn_read_lock(trn_rwlock *lock)
{
    AcquireSRWLockShared((SRWLOCK *)lock);
}

void trn_read_unlock(trn_rwlock *lock)
{
    ReleaseSRWLockShared((SRWLOCK *)lock);
}

void trn_write_lock(trn_rwlock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void trn_write_unlock(trn_rwlock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void trn_condition_init(trn_condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void trn_condition_destroy(trn_condition *condition)
{
    (void)condition;
}

void trn_condition_wait(trn_condition *condition, trn_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void trn_condition_wait_for(trn_condition *condition, trn_mutex *mutex, double seconds)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex,
                              (DWORD)(seconds * 1000) + 1, 0);
}

void trn_condition_wake_one(trn_condition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void trn_condition_wake_all(trn_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall enter_thread(void *argument)
{
    const trn_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool trn_thread_start(trn_thread *thread, trn_job_fn run, void *argument, terrain_error *error)
{
    thread->run = run;
    thread->argument = argument;
    thread->handle = (trn_thread_handle)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle ||
           TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "The system has no room for another thread.");
}

void trn_thread_join(trn_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

int trn_core_count(void)
{
    DWORD_PTR allowed = 0, present = 0;
    int count = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present))
        for (; allowed; allowed &= allowed - 1)
            count++;
    if (count > 0)
        return count;
    /* The masks are empty when the process spans several groups of processors. */
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

double trn_seconds(void)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
