#include "offscreen.h"

#include "gl/loader.h"
#include "support/test.h"

#include <SDL.h>
#include <stdlib.h>

#ifdef _WIN32
#include <SDL_syswm.h>
#include <shlobj.h>
#endif

static int gl_complaints;

static void note_complaint(void *user, const char *message)
{
    (void)user;
    print_error("%s\n", message);
    gl_complaints++;
}

void offscreen_finish_opening(viewer *self)
{
    do
        assert_ok(viewer_step(self), self->failure);
    while (self->busy || self->waiting);
    assert_int_equal(gl_complaints, 0);
}

void offscreen_start(viewer *self, const test_scratch *scratch, const command_line *line,
                     bool config_is_default)
{
#ifdef _WIN32
    SDL_setenv("LOCALAPPDATA", scratch->folder, 1);
#else
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    SDL_setenv("XDG_CACHE_HOME", scratch->folder, 1);
    SDL_setenv("XDG_DATA_HOME", scratch->folder, 1);
#endif
    const viewer_desc desc = {
        .line = line, .config_is_default = config_is_default, .size = {96, 64}};
    terrain_error error;
    assert_ok(viewer_start(self, &desc, &error), error);
    static const gl_debug_listener listener = {note_complaint, NULL};
    assert_true(gl_listen(&listener));
    offscreen_finish_opening(self);
}

void offscreen_press(viewer *self, SDL_Scancode key)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    offscreen_finish_opening(self);
}

#ifdef _WIN32
/* As Explorer does it, with the names in UTF-16. */
void offscreen_push_drop(const char *first, const char *second)
{
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    assert_true(SDL_GetWindowWMInfo(SDL_GL_GetCurrentWindow(), &system));
    DROPFILES *drop = GlobalAlloc(GPTR, sizeof *drop + 3 * sizeof(wchar_t[SCRATCH_PATH_BYTES]));
    assert_non_null(drop);
    *drop = (DROPFILES){.pFiles = sizeof *drop, .fWide = TRUE};
    wchar_t *names = (wchar_t *)(drop + 1);
    names += MultiByteToWideChar(CP_UTF8, 0, first, -1, names, SCRATCH_PATH_BYTES);
    if (second)
        MultiByteToWideChar(CP_UTF8, 0, second, -1, names, SCRATCH_PATH_BYTES);
    SendMessageW(system.info.win.window, WM_DROPFILES, (WPARAM)drop, 0);
}
#else
static void push(SDL_EventType type, const char *path)
{
    SDL_Event event = {.type = type};
    event.drop.file = path ? SDL_strdup(path) : NULL;
    if (SDL_PushEvent(&event) != 1)
        fail_msg("%s", SDL_GetError());
}

void offscreen_push_drop(const char *first, const char *second)
{
    push(SDL_DROPBEGIN, NULL);
    push(SDL_DROPFILE, first);
    if (second)
        push(SDL_DROPFILE, second);
    push(SDL_DROPCOMPLETE, NULL);
}
#endif

void offscreen_drop(viewer *self, const char *first, const char *second)
{
    offscreen_push_drop(first, second);
    offscreen_finish_opening(self);
}

const char *offscreen_write_map(test_scratch *scratch, const char *name, size_t side)
{
    uint8_t *bytes = malloc(2 * side * side);
    assert_non_null(bytes);
    memset(bytes, 1, 2 * side * side);
    const char *path = scratch_write(scratch, name, bytes, 2 * side * side);
    free(bytes);
    return path;
}
