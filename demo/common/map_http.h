/* A MAP that is a URL, and the options that go with one. */
#ifndef DEMO_COMMON_MAP_HTTP_H
#define DEMO_COMMON_MAP_HTTP_H

#include <terrain/core.h>

/* Zeroed, it asks for the defaults. */
typedef struct map_http_options {
    const char *headers_file, *ca_file, *cache_mb; /* As the command line gives them. */
    /* Filled by map_http_prepare. The headers are for `server` alone, as the viewer may go on to
     * open a map on another. */
    const char *server;
    char *headers[64];
    size_t header_count;
    bool no_cache;
    uint64_t cache_bytes;
} map_http_options;

/* For a list of command_option. */
// clang-format off
#define MAP_HTTP_OPTIONS(options)                                                                  \
    {"http-headers", .value = &(options)->headers_file, .once = true},                             \
    {"http-ca", .value = &(options)->ca_file, .once = true},                                       \
    {"http-cache-mb", .value = &(options)->cache_mb}
// clang-format on

/* Checks the options, and reads the headers. `map` is the command line's, or NULL. A mistake in the
 * command line itself is a TERRAIN_ERROR_ARGUMENT. Always call map_http_free afterwards. */
bool map_http_prepare(map_http_options *options, const char *map, terrain_error *error);
void map_http_free(map_http_options *options);

/* Only the calls below depend on whether the programs are built with terrain::http. */
struct terrain_http;

/* `options` may be NULL. `hooks` gets those that read URLs. */
struct terrain_http *map_connect(const map_http_options *options, const terrain_hooks **hooks,
                                 terrain_error *error);
/* `http` may be NULL. */
void map_disconnect(struct terrain_http *http);
/* As terrain_http_identity. */
uint64_t map_url_identity(const char *url);

#endif
