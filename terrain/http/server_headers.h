/* The host's own request headers, each set for one server. */
#ifndef TRN_HTTP_SERVER_HEADERS_H
#define TRN_HTTP_SERVER_HEADERS_H

#include "http/http_url.h"

/* A list. NULL is the empty one. */
typedef struct trn_server_headers {
    struct trn_server_headers *next;
    char origin[TRN_ORIGIN_BYTES];
    struct curl_slist *lines;
} trn_server_headers;

/* Checks and copies the lines. A message gives a line's number, and none of its text. */
trn_server_headers *trn_server_headers_create(const terrain_hooks *hooks, const char *server,
                                              const char *const *lines, size_t count,
                                              terrain_error *error);
/* Frees the whole list. */
void trn_server_headers_destroy(const terrain_hooks *hooks, trn_server_headers *list);
/* Puts `headers` in the list. Returns those that they replace, or NULL. */
trn_server_headers *trn_server_headers_replace(trn_server_headers **list,
                                               trn_server_headers *headers);

/* Every header of a request to `url` but its range. NULL if there is no memory. */
struct curl_slist *trn_headers_for_request(const trn_server_headers *list, const trn_url *url);

#endif
