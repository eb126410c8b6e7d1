/* Whether a place has full detail, and if not, whether it will. */
#ifndef TRN_STREAM_READINESS_H
#define TRN_STREAM_READINESS_H

#include <terrain/world.h>

#include "stream/disc_tiles.h"
#include "stream/focus_claims.h"
#include "stream/streamer.h"

/* Unless it is to `explain`, which searches every list, a place that lacks a tile is loading. */
terrain_readiness trn_readiness_of(const trn_focus_claims *claims, trn_streamer *streamer,
                                   trn_disc place, bool explain);

#endif
