/* http:// and https:// addresses. */
#ifndef TRN_HTTP_HTTP_URL_H
#define TRN_HTTP_HTTP_URL_H

#include <curl/curl.h>

#include <terrain/core.h>

enum {
    TRN_URL_MOST_BYTES = 16384,
    TRN_ORIGIN_BYTES = 320,
    TRN_URL_NAME_BYTES = 400
};

/* A copy of the struct shares `parts` with the original. */
typedef struct trn_url {
    CURLU *parts;
    char origin[TRN_ORIGIN_BYTES]; /* Scheme, host and port, spelt in one way. */
    bool secure;
} trn_url;

/* No message of these calls repeats the text, which may hold a secret. */
bool trn_url_parse(trn_url *url, const char *text, terrain_error *error);
/* Where a redirect leads, if that may be followed. The message is a reason, with no subject. */
bool trn_url_follow(trn_url *url, const trn_url *from, const char *location, terrain_error *error);
/* Harmless on a zeroed URL, which is what it and every failure leave. */
void trn_url_free(trn_url *url);

/* What is derived from a URL, and holds none of its secrets. */
typedef struct trn_url_names {
    char for_people[TRN_URL_NAME_BYTES]; /* No password, query or fragment. */
    /* Of the same, however long it is, and of the user and the query, less a signature we know. */
    uint64_t file_hash;
} trn_url_names;

bool trn_url_name(const trn_url *url, trn_url_names *names, terrain_error *error);

#endif
