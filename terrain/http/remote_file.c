#include "http/remote_file.h"

#include "http/http_support.h"

trn_remote_file *trn_remote_file_create(terrain_http *http, const char *url, terrain_error *error)
{
    trn_remote_file *file = HTTP_NEW(&http->hooks, trn_remote_file, 1, error);
    if (!file)
        return NULL;
    file->http = http;
    if (trn_url_parse(&file->url, url, error) && trn_url_name(&file->url, &file->names, error))
        return file;
    trn_remote_file_destroy(file);
    return NULL;
}

void trn_remote_file_destroy(trn_remote_file *file)
{
    trn_cached_ranges_close(&file->cached);
    trn_url_free(&file->url);
    trn_url_free(&file->moved_to);
    trn_http_free(&file->http->hooks, file->whole);
    trn_http_free(&file->http->hooks, file);
}

/* See the preamble in docs/file-format.md. */
bool trn_file_checks_itself(const uint8_t *start, size_t count)
{
    return count >= 12 && memcmp(start, "\x89TERRAIN", 8) == 0 && start[8] >= 2;
}

static bool is_web_page(const uint8_t *start, size_t count, bool says_html)
{
    char text[256] = "";
    memcpy(text, start, count < sizeof text ? count : sizeof text - 1);
    const char *first = text + strspn(text, "\xEF\xBB\xBF \t\r\n");
    return *first == '<' && (says_html || trn_text_mentions(first, "html"));
}

/* The entry that says which version of the file was seen last. */
static trn_cache_entry record_of(const trn_remote_file *file)
{
    return (trn_cache_entry){.owner = file->names.file_hash, .count = sizeof file->opened};
}

/* The query counts, since ?id=1 and ?id=2 may agree in length, time, ETag and first bytes. */
static void open_cached_ranges(trn_remote_file *file)
{
    trn_opened_version key = file->opened;
    if (key.version.tag_is_strong)
        key.version.modified = 0;
    trn_cached_ranges_open(&file->cached, &file->http->cache,
                           trn_http_hash(file->names.file_hash, &key, sizeof key), record_of(file));
}

static void use_cache(trn_remote_file *file, bool may_keep, const uint8_t *start, size_t count)
{
    trn_disk_cache *cache = &file->http->cache;
    const uint8_t *known = trn_disk_cache_load(cache, record_of(file));
    if (!may_keep || !known || memcmp(known, &file->opened, sizeof file->opened) != 0) {
        trn_disk_cache_remove(cache, record_of(file));
        if (!may_keep)
            return;
        trn_disk_cache_store(cache, record_of(file), &file->opened);
    }
    open_cached_ranges(file);
    /* The entry is made anew, or else damage to it would show only once the network was gone. */
    trn_disk_cache_remove(cache, (trn_cache_entry){.owner = file->cached.owner, .count = count});
    trn_cached_ranges_add(&file->cached, 0, start, count);
}

bool trn_remote_file_adopt(trn_remote_file *file, const trn_reply *reply, const uint8_t *start,
                           size_t count, terrain_error *reason)
{
    if (is_web_page(start, count, reply->says_html))
        return HTTP_FAIL(reason, TERRAIN_ERROR_FORMAT, TRN_WEB_PAGE_REASON);
    const bool marked = trn_version_is_marked(&reply->version);
    file->needs_whole = !marked && !trn_file_checks_itself(start, count);
    if (file->needs_whole && reply->version.length > file->http->whole_file_bytes)
        return HTTP_FAIL(reason, TERRAIN_ERROR_LIMIT,
                         "the server sends no ETag or Last-Modified, so a change to the file would "
                         "go unnoticed, and it is too large to fetch whole. Have the server send "
                         "one, or bake the map again with this release.");
    file->opened = (trn_opened_version){reply->version, count, trn_http_hash(0, start, count)};
    if (file->http->cache.folder[0])
        use_cache(file, marked && reply->delimited && !reply->no_store, start, count);
    return true;
}

bool trn_remote_file_is_cached(const trn_remote_file *file)
{
    return file->http->cache.folder[0] && trn_disk_cache_load(&file->http->cache, record_of(file));
}

bool trn_remote_file_recall(trn_remote_file *file, trn_wanted_bytes start)
{
    const uint8_t *known = trn_disk_cache_load(&file->http->cache, record_of(file));
    if (!known)
        return false;
    memcpy(&file->opened, known, sizeof file->opened);
    open_cached_ranges(file);
    if (start.count > file->opened.version.length)
        start.count = (size_t)file->opened.version.length;
    trn_remote_file_take(file, &start);
    if (start.count == 0)
        return true;
    trn_cached_ranges_close(&file->cached);
    file->opened = (trn_opened_version){.start_count = 0};
    return false;
}

bool trn_remote_file_keep_whole(trn_remote_file *file, uint8_t *bytes)
{
    const trn_opened_version *opened = &file->opened;
    if (trn_http_hash(0, bytes, (size_t)opened->start_count) != opened->start_hash)
        return false;
    file->whole = bytes;
    if (opened->version.length <= file->http->cache.limit / 2)
        trn_cached_ranges_add(&file->cached, 0, bytes, (size_t)opened->version.length);
    return true;
}

void trn_remote_file_take(trn_remote_file *file, trn_wanted_bytes *wanted)
{
    if (file->whole)
        trn_take_bytes(wanted, 0, file->whole, (size_t)file->opened.version.length);
    const size_t missing = wanted->count;
    trn_cached_ranges_take(&file->cached, wanted);
    file->http->bytes_from_cache += missing - wanted->count;
}
