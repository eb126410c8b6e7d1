/* The calls of terrain/http.h, and the hooks that it hands out. */
#include "http/fetch_loop.h"
#include "http/http_support.h"
#include "http/range_fetch.h"

enum {
    MOST_ATTEMPTS = 100,
    MOST_IDLE_CONNECTIONS = 64,
    MOST_CA_FILE_BYTES = 16 << 20
};

static void *open_file(void *user, const char *path, terrain_error *error)
{
    terrain_http *http = user;
    const terrain_hooks *hosts = &http->hosts_hooks;
    if (terrain_path_is_url(path))
        return trn_remote_file_create(http, path, error);
    void *opened = hosts->open_async ? hosts->open_async(hosts->async_user, path, error) : NULL;
    trn_remote_file *file = opened ? HTTP_NEW(&http->hooks, trn_remote_file, 1, error) : NULL;
    if (file)
        file->hosts_file = opened;
    else if (opened)
        hosts->close_async(hosts->async_user, opened);
    return file;
}

static void begin_read(void *user, void *handle, terrain_read *read)
{
    terrain_http *http = user;
    trn_remote_file *file = handle;
    if (file->hosts_file) {
        http->hosts_hooks.begin_read(http->hosts_hooks.async_user, file->hosts_file, read);
        return;
    }
    trn_range_fetch *fetch = trn_fetch_create(file, read);
    if (!fetch) {
        terrain_read_finish(read, TERRAIN_READ_FAILED, "Out of memory: no room for a request.");
        return;
    }
    trn_http_lock(&http->thread);
    fetch->next = http->new_fetches;
    http->new_fetches = fetch;
    trn_http_unlock(&http->thread);
    curl_multi_wakeup(http->multi);
}

static void cancel_read(void *user, void *handle, terrain_read *read)
{
    terrain_http *http = user;
    const trn_remote_file *file = handle;
    if (file->hosts_file) {
        http->hosts_hooks.cancel_read(http->hosts_hooks.async_user, file->hosts_file, read);
        return;
    }
    trn_fetch_cancel(http, read);
    curl_multi_wakeup(http->multi);
}

static void close_file(void *user, void *handle)
{
    terrain_http *http = user;
    trn_remote_file *file = handle;
    if (file->hosts_file) {
        http->hosts_hooks.close_async(http->hosts_hooks.async_user, file->hosts_file);
        trn_http_free(&http->hooks, file);
        return;
    }
    trn_http_lock(&http->thread);
    file->next_closed = http->closed_files;
    http->closed_files = file;
    trn_http_unlock(&http->thread);
    curl_multi_wakeup(http->multi);
}

static const char *find_fault_in_hooks(const terrain_hooks *hooks)
{
    if (hooks->size != sizeof *hooks)
        return "has hooks that were not declared with TERRAIN_DECLARE";
    if (!hooks->allocate != !hooks->release)
        return "has only one of the hooks allocate and release";
    if (hooks->open_async && !(hooks->begin_read && hooks->cancel_read && hooks->close_async))
        return "has the hook open_async without begin_read, cancel_read and close_async";
    if (hooks->never_wait || hooks->no_threads)
        return "has hooks that say never_wait or no_threads, but terrain::http needs a thread";
    return NULL;
}

static const char *find_fault(const terrain_http_desc *desc)
{
    if (!desc || desc->size != sizeof *desc)
        return "is NULL, or was not declared with TERRAIN_DECLARE";
    if (desc->cache_bytes > 0 && desc->cache_bytes < TRN_CACHE_LEAST_BYTES)
        return "has a cache_bytes under 1 MiB";
    if (!(desc->stall_seconds >= 0))
        return "has a stall_seconds that is negative or not a number";
    if (desc->attempts > MOST_ATTEMPTS)
        return "has more than 100 attempts";
    if (desc->whole_file_bytes > PTRDIFF_MAX)
        return "has a whole_file_bytes that no memory could hold";
    return desc->hooks ? find_fault_in_hooks(desc->hooks) : NULL;
}

/* It is read through the host's hooks, as a game may ship it in an archive. */
static bool read_authorities(terrain_http *http, const char *path, terrain_error *error)
{
    uint64_t length = 0;
    terrain_file *file = terrain_file_open(path, &http->hosts_hooks, &length, error);
    if (!file)
        return false;
    const size_t count = length <= MOST_CA_FILE_BYTES ? (size_t)length : 0;
    char *text = HTTP_NEW(&http->hooks, char, count + 1, error);
    const bool read = text && terrain_file_read(file, 0, text, count, error);
    terrain_file_close(file);
    http->authorities = (struct curl_blob){.data = text, .len = count, .flags = CURL_BLOB_NOCOPY};
    return read && (strstr(text, "-----BEGIN CERTIFICATE-----") ||
                    HTTP_FAIL(error, TERRAIN_ERROR_FORMAT,
                              "%s is not a CA file: one has certificates in the PEM format, as "
                              "ASCII text of at most 16 MiB.",
                              path));
}

static bool take_systems_authorities(terrain_http *http, terrain_error *error)
{
    char none[1];
    const size_t bytes = trn_http_copy_authorities(none, sizeof none);
    char *text = bytes > 0 ? HTTP_NEW(&http->hooks, char, bytes + 1, error) : NULL;
    if (!text)
        return bytes == 0;
    trn_http_copy_authorities(text, bytes);
    /* With its closing zero, so that an empty list trusts nobody. */
    http->authorities =
        (struct curl_blob){.data = text, .len = strlen(text) + 1, .flags = CURL_BLOB_NOCOPY};
    return true;
}

static void take_desc(terrain_http *http, const terrain_http_desc *desc, const terrain_hooks *hooks)
{
    http->hooks = (terrain_hooks){.size = sizeof *hooks,
                                  .allocate = hooks->allocate,
                                  .release = hooks->release,
                                  .allocator_user = hooks->allocator_user,
                                  .log = hooks->log,
                                  .log_user = hooks->log_user};
    http->hosts_hooks = http->hooks_with_urls = *hooks;
    http->hooks_with_urls.open_async = open_file;
    http->hooks_with_urls.begin_read = begin_read;
    http->hooks_with_urls.cancel_read = cancel_read;
    http->hooks_with_urls.close_async = close_file;
    http->hooks_with_urls.async_user = http;
    http->stall_seconds = desc->stall_seconds > 0 ? desc->stall_seconds : 8;
    http->attempts = desc->attempts > 0 ? desc->attempts : 5;
    http->whole_file_bytes = desc->whole_file_bytes > 0 ? desc->whole_file_bytes : 64 << 20;
    if (desc->cache_folder && *desc->cache_folder)
        trn_disk_cache_open(&http->cache, &http->hooks, desc->cache_folder,
                            desc->cache_bytes > 0 ? desc->cache_bytes : 512 << 20);
}

static bool start(terrain_http *http, terrain_error *error)
{
    http->multi = curl_multi_init();
    http->tls_sessions = curl_share_init();
    if (!http->multi || !http->tls_sessions)
        return HTTP_OUT_OF_MEMORY(error);
    curl_multi_setopt(http->multi, CURLMOPT_MAXCONNECTS, (long)MOST_IDLE_CONNECTIONS);
    curl_share_setopt(http->tls_sessions, CURLSHOPT_SHARE, CURL_LOCK_DATA_SSL_SESSION);
    return trn_http_thread_start(&http->thread, trn_run_fetches, http) ||
           HTTP_FAIL(error, TERRAIN_ERROR_MEMORY, "The system has no room for another thread.");
}

static void release(terrain_http *http)
{
    curl_multi_cleanup(http->multi);
    curl_share_cleanup(http->tls_sessions);
    trn_server_headers_destroy(&http->hooks, http->headers);
    trn_http_free(&http->hooks, http->authorities.data);
    trn_http_free(&http->hooks, http);
    curl_global_cleanup();
}

terrain_http *terrain_http_create(const terrain_http_desc *desc, terrain_error *error)
{
    const char *fault = find_fault(desc);
    if (fault) {
        trn_http_set_error(error, TERRAIN_ERROR_ARGUMENT, "The terrain_http_desc %s.", fault);
        return NULL;
    }
    const terrain_hooks hooks = desc->hooks ? *desc->hooks : (terrain_hooks){.size = sizeof hooks};
    terrain_http *http = HTTP_NEW(&hooks, terrain_http, 1, error);
    if (!http)
        return NULL;
    const CURLcode code = curl_global_init(CURL_GLOBAL_DEFAULT);
    if (code != CURLE_OK) {
        trn_http_set_error(error, TERRAIN_ERROR_IO, "libcurl cannot start: %s.",
                           curl_easy_strerror(code));
        trn_http_free(&hooks, http);
        return NULL;
    }
    take_desc(http, desc, &hooks);
    if ((desc->ca_file ? read_authorities(http, desc->ca_file, error)
                       : take_systems_authorities(http, error)) &&
        start(http, error))
        return http;
    release(http);
    return NULL;
}

void terrain_http_destroy(terrain_http *http)
{
    if (!http)
        return;
    trn_http_lock(&http->thread);
    http->stopping = true;
    trn_http_unlock(&http->thread);
    curl_multi_wakeup(http->multi);
    trn_http_thread_join(&http->thread);
    release(http);
}

const terrain_hooks *terrain_http_hooks(const terrain_http *http)
{
    return http ? &http->hooks_with_urls : NULL;
}

bool terrain_http_set_headers(terrain_http *http, const char *server, const char *const *headers,
                              size_t count, terrain_error *error)
{
    if (!http || !server)
        return HTTP_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The terrain_http or the server is NULL.");
    trn_server_headers *made =
        trn_server_headers_create(&http->hooks, server, headers, count, error);
    if (!made)
        return false;
    trn_http_lock(&http->thread);
    trn_server_headers *old = trn_server_headers_replace(&http->headers, made);
    trn_http_unlock(&http->thread);
    trn_server_headers_destroy(&http->hooks, old);
    return true;
}

uint64_t terrain_http_identity(const char *url)
{
    trn_url parsed;
    trn_url_names names;
    if (!url || !trn_url_parse(&parsed, url, NULL))
        return 0;
    const bool named = trn_url_name(&parsed, &names, NULL);
    trn_url_free(&parsed);
    return named ? names.file_hash : 0;
}

bool terrain_http_get_stats(terrain_http *http, terrain_http_stats *stats, terrain_error *error)
{
    if (!http || !stats || stats->size != sizeof *stats)
        return HTTP_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                         "The terrain_http is NULL, or the terrain_http_stats were not declared "
                         "with TERRAIN_DECLARE.");
    *stats = (terrain_http_stats){.size = sizeof *stats,
                                  .requests = http->requests,
                                  .retries = http->retries,
                                  .connections = http->connections,
                                  .bytes_fetched = http->bytes_fetched,
                                  .bytes_from_cache = http->bytes_from_cache};
    return true;
}
