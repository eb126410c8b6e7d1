#include "draw/pass_timer.h"

void trn_timer_destroy(trn_pass_timer *timer, terrain_device *device)
{
    for (int frame = 0; frame < TRN_TIMED_FRAMES; frame++)
        for (int i = 0; i < 2 * TRN_TIMED_PASSES; i++)
            device->call->release(device, TERRAIN_RESOURCE_TIMESTAMP, timer->stamps[frame][i]);
}

void trn_timer_next_frame(trn_pass_timer *timer)
{
    if (timer->counts[timer->frame] == 0)
        return;
    timer->frame = (timer->frame + 1) % TRN_TIMED_FRAMES;
    timer->counts[timer->frame] = 0;
}

void trn_timer_stamp(trn_pass_timer *timer, terrain_device *device)
{
    int32_t *count = &timer->counts[timer->frame];
    if (device->has_timestamps && *count < 2 * TRN_TIMED_PASSES)
        device->call->write_timestamp(device, &timer->stamps[timer->frame][(*count)++]);
}

static bool read_timed_frame(trn_pass_timer *timer, terrain_device *device, int32_t frame)
{
    const terrain_handle *stamps = timer->stamps[frame];
    double milliseconds = 0;
    for (int32_t i = timer->counts[frame] - 1; i > 0; i -= 2) {
        uint64_t start, end;
        if (!device->call->read_timestamp(device, stamps[i], &end) ||
            !device->call->read_timestamp(device, stamps[i - 1], &start))
            return false;
        milliseconds += end > start ? (double)(end - start) / 1e6 : 0;
    }
    if (timer->counts[frame] > 0)
        timer->milliseconds = milliseconds;
    return timer->counts[frame] > 0;
}

double trn_timer_milliseconds(trn_pass_timer *timer, terrain_device *device)
{
    for (int32_t age = 0; age < TRN_TIMED_FRAMES; age++)
        if (read_timed_frame(timer, device,
                             (timer->frame + TRN_TIMED_FRAMES - age) % TRN_TIMED_FRAMES))
            break;
    return timer->milliseconds;
}
