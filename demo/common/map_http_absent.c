/* For programs that are built without terrain::http. */
#include "common/map_http.h"

#include "system/fail.h"

struct terrain_http *map_connect(const map_http_options *options, const terrain_hooks **hooks,
                                 terrain_error *error)
{
    (void)options;
    *hooks = NULL;
    demo_set_error(
        error, TERRAIN_ERROR_ARGUMENT,
        "This program was built without terrain::http, so it cannot open a URL. Download "
        "the map, or build with libcurl and -DTERRAIN_HTTP=ON.");
    return NULL;
}

void map_disconnect(struct terrain_http *http)
{
    (void)http;
}

uint64_t map_url_identity(const char *url)
{
    (void)url;
    return 0;
}
