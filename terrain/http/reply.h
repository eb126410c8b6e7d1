/* What a server's reply says, apart from its body. */
#ifndef TRN_HTTP_REPLY_H
#define TRN_HTTP_REPLY_H

#include <curl/curl.h>

#include <terrain/core.h>

#define TRN_UNKNOWN_LENGTH UINT64_MAX

/* What tells one version of a file from the next. It has no padding, as it is hashed and stored. */
typedef struct trn_file_version {
    uint64_t length;
    uint64_t tag,
        modified; /* Hashes of ETag and Last-Modified, or 0 for a header that is absent. */
    uint64_t tag_is_strong;
} trn_file_version;

typedef struct trn_reply {
    int status;
    /* Of a 200 or a 206: where the body lies in the file. Either may be TRN_UNKNOWN_LENGTH. */
    uint64_t offset, count;
    trn_file_version version;
    bool just_modified; /* In this very second, so another change might not show in `version`. */
    bool compressed, says_html, no_store;
    bool delimited;       /* It would show if the body was cut short. */
    double retry_after;   /* Seconds. */
    const char *location; /* NULL if absent. It lasts as long as the request. */
} trn_reply;

/* Once all the headers have come. */
void trn_reply_read(CURL *request, const struct curl_slist *sent, trn_reply *reply);

bool trn_reply_is_redirect(const trn_reply *reply);
/* For a status that is a failure. Gives the reason, and returns whether to try again. */
bool trn_reply_explain(const trn_reply *reply, terrain_error *reason);

/* Whether the server says anything but its length by which a change would show. */
bool trn_version_is_marked(const trn_file_version *version);
/* Whether a reply that says `now` is surely of the version that was opened. */
bool trn_version_matches(const trn_file_version *opened, const trn_file_version *now);

#endif
