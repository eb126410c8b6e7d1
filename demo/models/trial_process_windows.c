#include "models/trial_process.h"

#include <stdio.h>
#include <stdlib.h>

#include <terrain/file.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* A crash is an answer here, for no dialog or debugger to report. */
static LONG WINAPI end_quietly(EXCEPTION_POINTERS *crash)
{
    (void)crash;
    return EXCEPTION_EXECUTE_HANDLER;
}

void trial_process_begin(void)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
}

void trial_process_answer(const trial_verdict *verdict)
{
    DWORD written = 0;
    _Exit(!WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), verdict, sizeof *verdict, &written, NULL));
}

/* It limits its processes' memory, and kills them when it is closed. */
static HANDLE create_job(void)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        .ProcessMemoryLimit = (SIZE_T)TRIAL_MOST_MIB << 20};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job)
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

/* Returns when the child has ended, or false if it never began. */
static bool run_child(const char *path, HANDLE to_parent)
{
    char program[TERRAIN_PATH_BYTES], line[TERRAIN_PATH_BYTES + 32];
    STARTUPINFOA start = {
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = to_parent};
    PROCESS_INFORMATION child;
    /* No file's name has a quote in it, so these two are all the quoting that it needs. */
    if (strchr(path, '"') ||
        snprintf(line, sizeof line, "trial " TRIAL_OPTION " \"%s\"", path) >= (int)sizeof line ||
        !GetModuleFileNameA(NULL, program, sizeof program) ||
        !SetHandleInformation(to_parent, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !CreateProcessA(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED | DETACHED_PROCESS, NULL,
                        NULL, &start, &child))
        return false;
    HANDLE job = create_job();
    const bool limited = job && AssignProcessToJobObject(job, child.hProcess);
    if (limited && ResumeThread(child.hThread) != (DWORD)-1)
        WaitForSingleObject(child.hProcess, TRIAL_MOST_SECONDS * 1000);
    TerminateProcess(child.hProcess, 1);
    if (job)
        CloseHandle(job);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return limited;
}

trial_outcome trial_process_run(const char *path, trial_verdict *verdict)
{
    HANDLE from_child = NULL, to_parent = NULL;
    if (!CreatePipe(&from_child, &to_parent, NULL, 2 * sizeof *verdict))
        return TRIAL_NOT_STARTED;
    const bool started = run_child(path, to_parent);
    CloseHandle(to_parent);
    DWORD count = 0;
    const bool answered =
        ReadFile(from_child, verdict, sizeof *verdict, &count, NULL) && count == sizeof *verdict;
    CloseHandle(from_child);
    return !started ? TRIAL_NOT_STARTED : answered ? TRIAL_ANSWERED : TRIAL_DIED;
}
