/* The program's manifest makes Windows' narrow calls take UTF-8. */
#include "support/process.h"

#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "support/test.h"

void process_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000 + 0.999));
}

void process_set_variable(const char *name, const char *value)
{
    assert_int_equal(_putenv_s(name, value ? value : ""), 0);
}

void process_change_folder(const char *path)
{
    assert_true(SetCurrentDirectoryA(path));
}

bool process_limit_file_size(uint64_t bytes)
{
    (void)bytes;
    return false;
}

/* Within quotes, backslashes are special only before a quote. */
static char *append_quoted(char *to, const char *word)
{
    *to++ = '"';
    for (; *word; word++) {
        const char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            *to++ = '\\';
        *to++ = *word;
    }
    *to++ = '"';
    *to++ = ' ';
    return to;
}

test_child child_start(const char *const *arguments)
{
    char line[32768] = "";
    for (char *end = line; *arguments; arguments++) {
        assert_true(2 * strlen(*arguments) + 4 < (size_t)(line + sizeof line - end));
        end = append_quoted(end, *arguments);
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    HANDLE output = NULL;
    assert_true(CreatePipe(&output, &start.hStdOutput, NULL, 0));
    assert_true(SetHandleInformation(start.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    PROCESS_INFORMATION started;
    assert_true(CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &started));
    CloseHandle(started.hThread);
    CloseHandle(start.hStdOutput);
    return (test_child){(intptr_t)started.hProcess, (intptr_t)output};
}

size_t child_read(test_child *child, void *bytes, size_t capacity)
{
    DWORD count = 0;
    assert_true(ReadFile((HANDLE)child->output, bytes, (DWORD)capacity, &count, NULL) ||
                GetLastError() == ERROR_BROKEN_PIPE);
    return count;
}

/* This fails if the child has ended already. */
void child_kill(test_child *child)
{
    TerminateProcess((HANDLE)child->process, (UINT)CHILD_KILLED);
}

int child_wait(test_child *child)
{
    DWORD status = 0;
    assert_int_equal(WaitForSingleObject((HANDLE)child->process, INFINITE), WAIT_OBJECT_0);
    assert_true(GetExitCodeProcess((HANDLE)child->process, &status));
    CloseHandle((HANDLE)child->process);
    CloseHandle((HANDLE)child->output);
    return (int)status < CHILD_KILLED ? CHILD_CRASHED : (int)status;
}
