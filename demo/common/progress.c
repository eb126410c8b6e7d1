#include "common/progress.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

#include "system/platform.h"

enum {
    BAR_CELLS = 30
};

static const int cancelling_signals[] = {SIGINT, SIGTERM};
static atomic_bool cancelled, on_screen;

static void cancel(int number)
{
    (void)number;
    cancelled = true;
}

void progress_begin(progress_bar *bar, const char *label)
{
    const double now = platform_seconds();
    *bar = (progress_bar){.label = label,
                          .started = now,
                          .shown = now,
                          .on_terminal = platform_errors_go_to_terminal()};
    cancelled = false;
    for (size_t i = 0; i < sizeof cancelling_signals / sizeof *cancelling_signals; i++)
        bar->old_handlers[i] = signal(cancelling_signals[i], cancel);
}

bool progress_report(void *user, double fraction)
{
    progress_bar *bar = user;
    const double now = platform_seconds();
    /* A log file gets a line now and then. */
    if (fraction > 0 && fraction < 1 && now - bar->shown >= (bar->on_terminal ? 0.2 : 2)) {
        char cells[BAR_CELLS + 1] = "";
        memset(cells, '-', BAR_CELLS);
        memset(cells, '#', (size_t)(fraction * BAR_CELLS));
        const double left = ceil((now - bar->started) * (1 - fraction) / fraction);
        (void)fprintf(stderr, "%s%s [%s] %2.0f%%, %.0f:%02.0f left%s", progress_eraser(),
                      bar->label, cells, floor(fraction * 100), floor(left / 60), fmod(left, 60),
                      bar->on_terminal ? "" : "\n");
        (void)fflush(stderr);
        bar->shown = now;
        on_screen = bar->on_terminal;
    }
    return !cancelled;
}

void progress_end(progress_bar *bar)
{
    (void)fputs(progress_eraser(), stderr);
    (void)fflush(stderr);
    for (size_t i = 0; i < sizeof cancelling_signals / sizeof *cancelling_signals; i++)
        (void)signal(cancelling_signals[i], bar->old_handlers[i]);
}

const char *progress_eraser(void)
{
    return atomic_exchange(&on_screen, false) ? "\r\033[K" : "";
}
