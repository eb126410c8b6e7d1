/* Places round which the game wants full detail kept. */
#ifndef TRN_STREAM_FOCUS_POINTS_H
#define TRN_STREAM_FOCUS_POINTS_H

#include "stream/disc_tiles.h"
#include "stream/focus_claims.h"
#include "stream/streamer.h"

typedef struct trn_focus_point trn_focus_point;

/* Zeroed, there are none. The caller makes one change at a time. */
typedef struct trn_focus_points {
    trn_focus_point **points;
    int32_t count, capacity;
    trn_tile_index positions; /* In `points`, by id plus 1. */
    trn_focus_claims claims;  /* Under the streamer's mutex. */
    size_t room;              /* For as many claims as all the points could make. */
    trn_claim *draft;         /* A point's claims are listed here, where no view waits for it. */
    int32_t draft_capacity;
} trn_focus_points;

/* If it sets `*changed`, or after clearing, the caller has to wake the streamer. */
bool trn_set_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id, trn_disc place,
                   bool *changed, terrain_error *error);
void trn_clear_focus(trn_focus_points *points, trn_streamer *streamer, uint32_t id);
/* After the streamer has stopped. */
void trn_focus_points_free(trn_focus_points *points, const trn_host *host);

#endif
