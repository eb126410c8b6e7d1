/* One read of terrain's, through the cache and as many requests as it takes. */
#ifndef TRN_HTTP_RANGE_FETCH_H
#define TRN_HTTP_RANGE_FETCH_H

#include "http/range_request.h"

typedef struct trn_range_fetch {
    struct trn_range_fetch *next;
    trn_remote_file *file;
    /* Under the lock, as is its host_data, which points back here. Whoever clears them finishes the
     * read. The bytes come into a buffer of our own, so that a cancel never has to wait. */
    terrain_read *read;
    bool first;
    trn_wanted_bytes all, missing;

    /* From here on it is the thread's own. */
    bool begun, done;
    bool has_fallback; /* It is a first read, and the cache has a version of the file. */
    bool waited_for_clock;
    bool took_shortcut, avoids_shortcut; /* The shortcut is the file's `moved_to`. */
    uint32_t failures, redirects;
    double began, not_before;
    trn_url url; /* Of the request, or where it was redirected to. Zeroed between attempts. */
    trn_range_request request;
} trn_range_fetch;

/* These two are for any thread. */
trn_range_fetch *trn_fetch_create(trn_remote_file *file, terrain_read *read);
/* Finishes the read now, unless the thread is doing so. */
void trn_fetch_cancel(terrain_http *http, terrain_read *read);

bool trn_fetch_is_cancelled(const trn_range_fetch *fetch);
/* Does whatever is due. Returns when to call it again, if no request has ended by then. */
double trn_fetch_advance(trn_range_fetch *fetch);
void trn_fetch_request_ended(trn_range_fetch *fetch, CURLcode result);
/* Its read must have been finished. */
void trn_fetch_destroy(trn_range_fetch *fetch);

#endif
