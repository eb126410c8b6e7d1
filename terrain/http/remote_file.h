/* One open file on a server: which version it is, what we hold of it, and how its server fares. */
#ifndef TRN_HTTP_REMOTE_FILE_H
#define TRN_HTTP_REMOTE_FILE_H

#include "http/cached_ranges.h"
#include "http/http_state.h"
#include "http/reply.h"

#define TRN_WEB_PAGE_REASON                                                                        \
    "the server sends a web page in place of the file. Check that the URL is of the file itself, " \
    "and that neither the site nor the network wants you to sign in."

/* What the first read found. The cache keeps this too, to open the file with no network. */
typedef struct trn_opened_version {
    trn_file_version version;
    uint64_t start_count, start_hash; /* Of the file's first bytes. */
} trn_opened_version;

typedef struct trn_remote_file {
    struct trn_remote_file *next_closed;
    terrain_http *http;
    void *hosts_file; /* If set, the host's own hooks opened this, and the rest is unused. */
    trn_url url;
    trn_url_names names;

    /* From here on it is the thread's own. */
    trn_url moved_to; /* Where redirects last led, which later requests go straight to. */
    trn_opened_version opened;
    trn_cached_ranges cached;
    bool needs_whole;    /* A change would not show, so it must come in a single reply. */
    bool fetching_whole; /* A request is bringing all of it, and the others wait for that. */
    bool warned_of_ranges;
    uint8_t *whole;

    double last_progress;     /* Of any request. */
    double last_silence;      /* When all requests were last found to have stalled. */
    double not_before;        /* The server has asked us to wait. */
    bool unreachable;         /* The last read failed, so the next gets only one attempt. */
    double failing_until;     /* Before this, a read that needs the server fails at once, */
    terrain_error last_fault; /* with this. */
} trn_remote_file;

trn_remote_file *trn_remote_file_create(terrain_http *http, const char *url, terrain_error *error);
void trn_remote_file_destroy(trn_remote_file *file);

/* Whether a file that starts so is a map whose own checksums tie all its parts together. */
bool trn_file_checks_itself(const uint8_t *start, size_t count);

/* Takes the reply to the first read as the version to stay with. A failure gives a reason. */
bool trn_remote_file_adopt(trn_remote_file *file, const trn_reply *reply, const uint8_t *start,
                           size_t count, terrain_error *reason);
/* Whether the cache has a version of the file. */
bool trn_remote_file_is_cached(const trn_remote_file *file);
/* In place of trn_remote_file_adopt: takes that version, and fills in the first read. */
bool trn_remote_file_recall(trn_remote_file *file, trn_wanted_bytes start);

/* Takes `bytes` over, unless they are not the version that was opened. */
bool trn_remote_file_keep_whole(trn_remote_file *file, uint8_t *bytes);
/* Fills in what needs no request, and leaves `wanted` as the rest. */
void trn_remote_file_take(trn_remote_file *file, trn_wanted_bytes *wanted);

#endif
