#include "http/range_request.h"

#include <inttypes.h>
#include <stdio.h>

#include "http/http_support.h"

enum {
    /* Reading this much of a body that we do not want is cheaper than making a new connection. */
    MOST_DISCARDED_BYTES = 32768,
    PROGRESS_BYTES = 1024
};

#define CHANGED_REASON "it has changed on the server since it was opened. Open it again."

#define DECIDE(request, result, ...)                                                               \
    ((request)->outcome = (result),                                                                \
     trn_http_set_error(&(request)->reason, TERRAIN_ERROR_IO, __VA_ARGS__))

static void refuse_ranges_ignored(trn_range_request *request)
{
    /* In the middle of a visit, it may be only one of a CDN's many caches that does so. */
    DECIDE(request, request->first ? TRN_REQUEST_REFUSED : TRN_REQUEST_FAILED,
           "the server ignores requests for a range, and the file is over %.4g MiB, which is too "
           "large to fetch whole. Use a server that honours the Range header.",
           (double)request->file->http->whole_file_bytes / (1 << 20));
}

static void take_whole_file(trn_range_request *request)
{
    trn_remote_file *file = request->file;
    if (file->whole || file->fetching_whole) {
        request->outcome = TRN_REQUEST_SUPERSEDED;
        return;
    }
    const size_t length = (size_t)file->opened.version.length;
    request->whole = HTTP_NEW(&file->http->hooks, uint8_t, length, &request->reason);
    if (!request->whole) {
        request->outcome = TRN_REQUEST_FAILED;
        return;
    }
    request->wanted = (trn_wanted_bytes){.count = length, .bytes = request->whole};
    file->fetching_whole = true;
    if (!file->warned_of_ranges)
        trn_http_warn(&file->http->hooks, "The server of %s %s, so all %.1f MiB are being fetched.",
                      file->names.for_people,
                      file->needs_whole ? "sends no ETag or Last-Modified"
                                        : "ignores requests for a range",
                      (double)length / (1 << 20));
    file->warned_of_ranges = true;
}

/* It is asked only of replies whose first bytes we will not see, or cannot read. */
static bool seems_a_web_page(const trn_range_request *request)
{
    const trn_reply *reply = &request->reply;
    return reply->says_html &&
           (reply->compressed || (!request->first && reply->status == 200 &&
                                  reply->version.length != request->file->opened.version.length));
}

static void judge_other_version(trn_range_request *request)
{
    const trn_file_version *now = &request->reply.version;
    if (trn_version_is_marked(now) ||
        (now->length != TRN_UNKNOWN_LENGTH && now->length != request->file->opened.version.length))
        DECIDE(request, TRN_REQUEST_CHANGED, CHANGED_REASON);
    else
        DECIDE(request, TRN_REQUEST_FAILED,
               "the server no longer says which version of the file it sends.");
}

/* Of a 200 or a 206. */
static void judge_contents(trn_range_request *request)
{
    const trn_reply *reply = &request->reply;
    const trn_remote_file *file = request->file;
    const uint64_t length = request->first ? reply->version.length : file->opened.version.length;
    const bool is_whole = reply->status == 200;
    request->outcome = TRN_REQUEST_ANSWERED;
    if (seems_a_web_page(request))
        DECIDE(request, request->first ? TRN_REQUEST_REFUSED : TRN_REQUEST_FAILED,
               TRN_WEB_PAGE_REASON);
    else if (reply->compressed)
        DECIDE(request, TRN_REQUEST_REFUSED,
               "the server sends it compressed, so it cannot be read by ranges. Serve it with no "
               "Content-Encoding; a map is compressed already.");
    else if (!request->first && !trn_version_matches(&file->opened.version, &reply->version))
        judge_other_version(request);
    else if (reply->offset > request->wanted.offset ||
             reply->count <= request->wanted.offset - reply->offset)
        DECIDE(request, TRN_REQUEST_FAILED,
               "the server's Content-Range is not the range that was asked for, with the file's "
               "length.");
    else if (is_whole && length != TRN_UNKNOWN_LENGTH && length > file->http->whole_file_bytes)
        refuse_ranges_ignored(request);
    else if (is_whole && !request->first)
        take_whole_file(request);
    else if (request->first && length < request->wanted.count)
        request->wanted.count = (size_t)length;
}

static void judge_headers(trn_range_request *request)
{
    trn_reply *reply = &request->reply;
    trn_reply_read(request->easy, request->headers, reply);
    if (request->first && (reply->status == 416 || (reply->status == 200 && reply->count == 0)))
        DECIDE(request, TRN_REQUEST_REFUSED, "the file on the server is empty.");
    else if (reply->status == 416)
        DECIDE(request, TRN_REQUEST_CHANGED, CHANGED_REASON);
    else if (reply->status == 200 || reply->status == 206)
        judge_contents(request);
    else if (trn_reply_is_redirect(reply))
        request->outcome =
            trn_url_follow(&request->redirect, request->url, reply->location, &request->reason)
                ? TRN_REQUEST_REDIRECTED
                : TRN_REQUEST_REFUSED;
    else
        request->outcome =
            trn_reply_explain(reply, &request->reason) ? TRN_REQUEST_FAILED : TRN_REQUEST_REFUSED;
}

static bool wants_more(trn_range_request *request)
{
    const trn_reply *reply = &request->reply;
    if (request->outcome != TRN_REQUEST_ANSWERED)
        return request->body_bytes <= MOST_DISCARDED_BYTES;
    /* Only the end of such a reply tells the file's length. */
    if (reply->count == TRN_UNKNOWN_LENGTH &&
        request->body_bytes > request->file->http->whole_file_bytes) {
        refuse_ranges_ignored(request);
        return false;
    }
    return reply->count == TRN_UNKNOWN_LENGTH || request->wanted.count > 0 ||
           reply->count - request->body_bytes <= MOST_DISCARDED_BYTES;
}

static size_t receive(const char *bytes, size_t size, size_t count, void *user)
{
    trn_range_request *request = user;
    count *= size;
    if (request->outcome == TRN_REQUEST_UNDECIDED)
        judge_headers(request);
    if (request->outcome == TRN_REQUEST_ANSWERED)
        trn_take_bytes(&request->wanted, request->reply.offset + request->body_bytes,
                       (const uint8_t *)bytes, count);
    if ((request->body_bytes + count) / PROGRESS_BYTES > request->body_bytes / PROGRESS_BYTES)
        request->last_progress = request->file->last_progress = trn_http_seconds();
    request->body_bytes += count;
    request->file->http->bytes_fetched += count;
    return wants_more(request) ? count : 0;
}

static bool set_trust(CURL *easy, terrain_http *http)
{
    /* With a file of authorities alone, libcurl reads it once and not for every connection. */
    if (http->authorities.data || curl_version_info(CURLVERSION_NOW)->cainfo)
        (void)curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    /* Both of these flags are for Windows. */
    (void)curl_easy_setopt(easy, CURLOPT_SSL_OPTIONS,
                           (long)(CURLSSLOPT_REVOKE_BEST_EFFORT |
                                  (http->authorities.data ? 0 : CURLSSLOPT_NATIVE_CA)));
    return !http->authorities.data ||
           (curl_easy_setopt(easy, CURLOPT_CAINFO_BLOB, &http->authorities) == CURLE_OK &&
            curl_easy_setopt(easy, CURLOPT_CAINFO, NULL) == CURLE_OK);
}

static bool set_options(trn_range_request *request)
{
    CURL *easy = request->easy;
    terrain_http *http = request->file->http;
    char range[48], agent[48], *address = NULL;
    (void)snprintf(range, sizeof range, "%" PRIu64 "-%" PRIu64, request->wanted.offset,
                   request->wanted.offset + request->wanted.count - 1);
    (void)snprintf(agent, sizeof agent, "terrain/%s", terrain_version());
    /* libcurl follows no redirect itself, as it would send most headers on to any host. */
    const bool set =
        !curl_url_get(request->url->parts, CURLUPART_URL, &address, 0) &&
        !curl_easy_setopt(easy, CURLOPT_URL, address) &&
        !curl_easy_setopt(easy, CURLOPT_RANGE, request->file->needs_whole ? NULL : range) &&
        !curl_easy_setopt(easy, CURLOPT_USERAGENT, agent) &&
        !curl_easy_setopt(easy, CURLOPT_HTTPHEADER, request->headers) &&
        !curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L) &&
        !curl_easy_setopt(easy, CURLOPT_PIPEWAIT, (long)request->url->secure) &&
        !curl_easy_setopt(easy, CURLOPT_SHARE, http->tls_sessions) &&
        !curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, request->curl_message) &&
        !curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive) &&
        !curl_easy_setopt(easy, CURLOPT_WRITEDATA, request) &&
        (!request->url->secure || set_trust(easy, http));
    curl_free(address);
    return set;
}

bool trn_request_start(trn_range_request *request, trn_remote_file *file, const trn_url *url,
                       trn_wanted_bytes wanted, bool first)
{
    terrain_http *http = file->http;
    const double now = trn_http_seconds();
    *request = (trn_range_request){.easy = curl_easy_init(),
                                   .file = file,
                                   .first = first,
                                   .wanted = wanted,
                                   .started = now,
                                   .last_progress = now,
                                   .url = url};
    trn_http_lock(&http->thread);
    request->headers = trn_headers_for_request(http->headers, url);
    trn_http_unlock(&http->thread);
    if (request->easy && request->headers && set_options(request) &&
        curl_multi_add_handle(http->multi, request->easy) == CURLM_OK) {
        http->requests++;
        return true;
    }
    trn_request_end(request, CURLE_FAILED_INIT);
    return false;
}

/* Only for a certificate is libcurl's own message shown. Others may quote a proxy's password. */
static void explain_failure(trn_range_request *request, CURLcode result)
{
    const char *origin = request->url->origin;
    if (result == CURLE_PEER_FAILED_VERIFICATION)
        DECIDE(request, TRN_REQUEST_REFUSED,
               "the certificate of %s is not trusted (%s). If you run your own certificate "
               "authority, give its CA file.",
               origin, request->curl_message);
    else if (result == CURLE_SSL_CACERT_BADFILE)
        DECIDE(request, TRN_REQUEST_REFUSED, "the CA file has no certificate that can be read.");
    else if (result == CURLE_COULDNT_RESOLVE_HOST || result == CURLE_COULDNT_RESOLVE_PROXY ||
             result == CURLE_COULDNT_CONNECT || result == CURLE_OPERATION_TIMEDOUT)
        DECIDE(request, TRN_REQUEST_UNREACHABLE,
               "%s cannot be reached (%s). Check the URL and the network.", origin,
               curl_easy_strerror(result));
    else if (result == CURLE_OK || request->outcome == TRN_REQUEST_ANSWERED ||
             result == CURLE_PARTIAL_FILE || result == CURLE_GOT_NOTHING)
        DECIDE(request, TRN_REQUEST_FAILED, "the server's reply was cut short.");
    else
        DECIDE(request, TRN_REQUEST_FAILED, "the exchange with %s failed (%s).", origin,
               curl_easy_strerror(result));
}

static bool was_cut_short(const trn_range_request *request, CURLcode result)
{
    const trn_reply *reply = &request->reply;
    if (reply->count != TRN_UNKNOWN_LENGTH)
        return request->wanted.count > 0 && request->body_bytes < reply->count;
    return result != CURLE_OK ||
           (!request->first && !reply->delimited && request->wanted.count > 0);
}

/* Of a reply whose headers were good. */
static void judge_body(trn_range_request *request, CURLcode result)
{
    trn_reply *reply = &request->reply;
    trn_remote_file *file = request->file;
    if (was_cut_short(request, result)) {
        explain_failure(request, result);
    } else if (request->first && reply->count == TRN_UNKNOWN_LENGTH) {
        reply->version.length = request->body_bytes;
        request->wanted.count = 0;
    } else if (request->whole && (request->body_bytes != file->opened.version.length ||
                                  !trn_remote_file_keep_whole(file, request->whole))) {
        DECIDE(request, TRN_REQUEST_CHANGED, CHANGED_REASON);
    }
}

void trn_request_end(trn_range_request *request, CURLcode result)
{
    trn_remote_file *file = request->file;
    terrain_http *http = file->http;
    if (request->outcome == TRN_REQUEST_UNDECIDED && result == CURLE_OK)
        judge_headers(request);
    if (request->outcome == TRN_REQUEST_UNDECIDED)
        explain_failure(request, result);
    else if (request->outcome == TRN_REQUEST_ANSWERED)
        judge_body(request, result);
    if (request->whole) {
        file->fetching_whole = false;
        if (request->whole != file->whole)
            trn_http_free(&http->hooks, request->whole);
    }

    long connections = 0;
    if (request->easy) {
        curl_easy_getinfo(request->easy, CURLINFO_NUM_CONNECTS, &connections);
        curl_multi_remove_handle(http->multi, request->easy);
    }
    http->connections += (uint64_t)connections;
    curl_easy_cleanup(request->easy);
    curl_slist_free_all(request->headers);
    request->easy = NULL;
}

void trn_request_end_stalled(trn_range_request *request, double seconds)
{
    const bool awaited =
        request->outcome == TRN_REQUEST_UNDECIDED || request->outcome == TRN_REQUEST_ANSWERED;
    /* In HTTP/2 the connection would outlive the request, and take the next one too. */
    (void)curl_easy_setopt(request->easy, CURLOPT_FORBID_REUSE, 1L);
    trn_request_end(request, CURLE_OPERATION_TIMEDOUT);
    if (awaited && request->outcome != TRN_REQUEST_ANSWERED)
        DECIDE(request, TRN_REQUEST_STALLED,
               "the server has stalled: next to nothing came from %s in %g s.",
               request->url->origin, seconds);
}
