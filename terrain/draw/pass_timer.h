/* Times a view's passes on the GPU, and never waits for the answer. Timestamps leave the host free
 * to run time queries of its own. */
#ifndef TRN_DRAW_PASS_TIMER_H
#define TRN_DRAW_PASS_TIMER_H

#include "draw/device_calls.h"

enum {
    TRN_TIMED_FRAMES = 9, /* More than can be in flight. */
    TRN_TIMED_PASSES = 16
};

/* It starts zeroed. */
typedef struct trn_pass_timer {
    terrain_handle stamps[TRN_TIMED_FRAMES][2 * TRN_TIMED_PASSES];
    int32_t counts[TRN_TIMED_FRAMES];
    int32_t frame;
    double milliseconds;
} trn_pass_timer;

void trn_timer_destroy(trn_pass_timer *timer, terrain_device *device);

void trn_timer_next_frame(trn_pass_timer *timer);
/* Once before each pass, and once after it. */
void trn_timer_stamp(trn_pass_timer *timer, terrain_device *device);
/* Of the latest frame whose passes have all finished. */
double trn_timer_milliseconds(trn_pass_timer *timer, terrain_device *device);

#endif
