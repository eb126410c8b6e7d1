#include "common/map_http.h"

#include <terrain/file.h>
#include <terrain/http.h>

#include "common/console.h"
#include "system/fail.h"
#include "system/platform.h"

static bool set_headers(terrain_http *http, const map_http_options *options, terrain_error *error)
{
    terrain_error fault;
    return terrain_http_set_headers(http, options->server, (const char *const *)options->headers,
                                    options->header_count, &fault) ||
           DEMO_FAIL(error, fault.code, "Cannot use the headers in %s. %s", options->headers_file,
                     fault.message);
}

terrain_http *map_connect(const map_http_options *options, const terrain_hooks **hooks,
                          terrain_error *error)
{
    static const map_http_options defaults = {0};
    options = options ? options : &defaults;
    char folder[TERRAIN_PATH_BYTES];
    TERRAIN_DECLARE(terrain_http_desc, desc);
    desc.hooks = console_hooks();
    if (!options->no_cache && platform_cache_folder("/http", folder, sizeof folder))
        desc.cache_folder = folder;
    desc.cache_bytes = options->cache_bytes;
    desc.ca_file = options->ca_file;
    terrain_http *http = terrain_http_create(&desc, error);
    if (http && options->server && !set_headers(http, options, error)) {
        terrain_http_destroy(http);
        return NULL;
    }
    *hooks = terrain_http_hooks(http);
    return http;
}

void map_disconnect(terrain_http *http)
{
    terrain_http_destroy(http);
}

uint64_t map_url_identity(const char *url)
{
    return terrain_http_identity(url);
}
