/* Maps on a web server: an http:// or https:// URL wherever the path of a .terrain file goes. Link
 * terrain::http, which uses libcurl. docs/http.md is the guide.
 *
 * Every call here but terrain_http_destroy is safe from any thread. No message, log line or file in
 * the cache holds a header, or a URL's password or query. */
#ifndef TERRAIN_HTTP_H
#define TERRAIN_HTTP_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One thread, its connections and its cache. Any number of worlds can share it. */
typedef struct terrain_http terrain_http;

/* Everything is copied. */
typedef struct terrain_http_desc {
    size_t size;
    /* Your own hooks. They may not say `never_wait` or `no_threads`. libcurl uses malloc. */
    const terrain_hooks *hooks;
    /* Where to keep what was fetched, for later visits and for when there is no network. It is made
     * if need be, and processes may share it. Default: nothing is kept. */
    const char *cache_folder;
    /* What was used longest ago leaves the cache to keep it under this. At least 1 MiB.
     * Default: 512 MiB. */
    uint64_t cache_bytes;
    /* A PEM file of the certificate authorities to trust, in place of the system's. */
    const char *ca_file;
    /* A request is given up when it has brought less than 1 KiB for this long. Default: 8. */
    double stall_seconds;
    /* How often a read is tried before it fails, up to 100. A stall counts twice. Default: 5. */
    uint32_t attempts;
    /* The largest file that is fetched whole, into RAM, when it cannot be read by ranges.
     * Default: 64 MiB. */
    uint64_t whole_file_bytes;
} terrain_http_desc;

TERRAIN_API terrain_http *terrain_http_create(const terrain_http_desc *desc, terrain_error *error);
/* First destroy everything that was given its hooks. `http` may be NULL. */
TERRAIN_API void terrain_http_destroy(terrain_http *http);

/* Your hooks, with URLs added; other paths are read as before. Give these to terrain_world_create,
 * or to any other call that takes hooks. They last as long as `http`. */
TERRAIN_API const terrain_hooks *terrain_http_hooks(const terrain_http *http);

/* Sets the headers, such as "Authorization: Bearer ...", of later requests to one server. `server`
 * is any URL on it. They never go to another scheme, host or port, not even by a redirect. They are
 * copied, and replace that server's earlier ones, so call this again to renew a token.
 * At most 64, each of up to 16 KiB. A line break in one is refused. */
TERRAIN_API bool terrain_http_set_headers(terrain_http *http, const char *server,
                                          const char *const *headers, size_t count,
                                          terrain_error *error);

/* A number that says which file a URL means, for keeping things such as saved edits under. It stays
 * the same when the URL is signed anew for S3, CloudFront, Google Cloud or Azure. 0 if the URL is
 * not valid. */
TERRAIN_API uint64_t terrain_http_identity(const char *url);

/* Counts since the object was made. */
typedef struct terrain_http_stats {
    size_t size;
    uint64_t requests; /* Retries and redirects too. */
    uint64_t retries;
    uint64_t connections;
    uint64_t bytes_fetched; /* Of the replies' bodies. */
    uint64_t bytes_from_cache;
} terrain_http_stats;

TERRAIN_API bool terrain_http_get_stats(terrain_http *http, terrain_http_stats *stats,
                                        terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
