/* The object behind terrain/http.h. One thread does all the work of the network and the cache.
 * Other threads only hand it reads, take them back, and set headers. */
#ifndef TRN_HTTP_HTTP_STATE_H
#define TRN_HTTP_HTTP_STATE_H

#include <stdatomic.h>

#include <terrain/http.h>

#include "http/disk_cache.h"
#include "http/http_system.h"
#include "http/server_headers.h"

struct terrain_http {
    /* These never change. */
    terrain_hooks hooks;           /* The host's allocator and log, and nothing else. */
    terrain_hooks hosts_hooks;     /* As they were given, */
    terrain_hooks hooks_with_urls; /* and as they are handed back. */
    double stall_seconds;
    uint32_t attempts;
    uint64_t whole_file_bytes;
    struct curl_blob authorities; /* Zeroed for the system's. */
    CURLM *multi;
    CURLSH *tls_sessions;

    /* Under the thread's lock. */
    trn_http_thread thread;
    trn_server_headers *headers;
    struct trn_range_fetch *new_fetches; /* The newest first. */
    struct trn_remote_file *closed_files;
    bool stopping;

    _Atomic uint64_t requests, retries, connections, bytes_fetched, bytes_from_cache;

    /* The thread's own. */
    struct trn_range_fetch *fetches; /* The oldest first. */
    trn_disk_cache cache;
};

#endif
