/* Places round which the game wants full detail kept, and whether a place has it. */
#ifndef TRN_STREAM_FOCUS_POINTS_H
#define TRN_STREAM_FOCUS_POINTS_H

#include <terrain/world.h>

#include "stream/streamer.h"

/* In metres. */
typedef struct trn_disc {
    double x, z, radius;
} trn_disc;

typedef struct trn_focus_point trn_focus_point;

/* Zeroed, there are none. The caller makes one change at a time, and then wakes the streamer. */
typedef struct trn_focus_points {
    trn_focus_point *first;
    trn_wanted *draft; /* A list is sorted here, where no view waits for it. */
    int32_t draft_capacity;
} trn_focus_points;

bool trn_set_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id, trn_disc place,
                   terrain_error *error);
void trn_clear_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id);
/* After the streamer has stopped. */
void trn_focus_points_free(trn_focus_points *points, const trn_host *host);

/* Unless it is to `explain`, which searches every list, a place that lacks a tile is loading. */
terrain_readiness trn_readiness_of(trn_streamer *streamer, trn_disc place, bool explain);

#endif
