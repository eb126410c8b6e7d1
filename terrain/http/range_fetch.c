#include "http/range_fetch.h"

#include <math.h>

#include "http/http_support.h"

enum {
    MOST_REDIRECTS = 10,
    LEAST_PROGRESS_BYTES = 1024
};

static const double FIRST_DELAY_SECONDS = 0.25, LONGEST_DELAY_SECONDS = 8;
/* A read waits out a Retry-After of up to the first, and fails for the length of a longer one. */
static const double LONGEST_WAIT_SECONDS = 30, LONGEST_REST_SECONDS = 600;
/* How long opening waits for the server when the cache could stand in. */
static const double FALLBACK_SECONDS = 3;

trn_range_fetch *trn_fetch_create(trn_remote_file *file, terrain_read *read)
{
    trn_range_fetch *fetch = HTTP_NEW(&file->http->hooks, trn_range_fetch, 1, NULL);
    if (!fetch)
        return NULL;
    fetch->file = file;
    fetch->read = read;
    fetch->first = read->first;
    fetch->all = (trn_wanted_bytes){.offset = read->offset, .count = read->count};
    read->host_data = fetch;
    return fetch;
}

void trn_fetch_cancel(terrain_http *http, terrain_read *read)
{
    trn_http_lock(&http->thread);
    trn_range_fetch *fetch = read->host_data;
    if (fetch) {
        fetch->read = NULL;
        read->host_data = NULL;
    }
    trn_http_unlock(&http->thread);
    if (fetch)
        terrain_read_finish(read, TERRAIN_READ_CANCELLED, NULL);
}

bool trn_fetch_is_cancelled(const trn_range_fetch *fetch)
{
    trn_http_lock(&fetch->file->http->thread);
    const bool cancelled = !fetch->read;
    trn_http_unlock(&fetch->file->http->thread);
    return cancelled;
}

void trn_fetch_destroy(trn_range_fetch *fetch)
{
    const terrain_hooks *hooks = &fetch->file->http->hooks;
    if (fetch->request.easy)
        trn_request_end(&fetch->request, CURLE_ABORTED_BY_CALLBACK);
    trn_url_free(&fetch->request.redirect);
    trn_url_free(&fetch->url);
    trn_http_free(hooks, fetch->all.bytes);
    trn_http_free(hooks, fetch);
}

static void finish(trn_range_fetch *fetch, terrain_read_result result, const char *message)
{
    trn_http_thread *thread = &fetch->file->http->thread;
    fetch->done = true;
    trn_http_lock(thread);
    terrain_read *read = fetch->read;
    fetch->read = NULL;
    if (read)
        read->host_data = NULL;
    trn_http_unlock(thread);
    if (!read)
        return;
    if (result == TERRAIN_READ_DONE) {
        const uint64_t length = fetch->file->opened.version.length;
        if (fetch->first)
            read->file_length = length;
        memcpy(read->bytes, fetch->all.bytes, length < read->count ? (size_t)length : read->count);
    }
    terrain_read_finish(read, result, message);
}

static bool open_from_cache(trn_range_fetch *fetch)
{
    trn_remote_file *file = fetch->file;
    fetch->has_fallback = false;
    if (!trn_remote_file_recall(file, fetch->all))
        return false;
    file->unreachable = true;
    trn_http_warn(&file->http->hooks,
                  "Opening %s from the cache, which has only what was fetched before, because %s",
                  file->names.for_people, fetch->request.reason.message);
    finish(fetch, TERRAIN_READ_DONE, NULL);
    return true;
}

/* Doubles with each failure. It is spread at random over its upper half, so that players who lost
 * the server together do not all come back together. */
static double delay_after(const trn_range_fetch *fetch, double now)
{
    const uint64_t random = trn_http_hash(fetch->all.offset, &now, sizeof now) >> 20 & 0xFFFF;
    const double delay = ldexp(FIRST_DELAY_SECONDS, (int)fetch->failures - 1);
    return fmin(delay, LONGEST_DELAY_SECONDS) * (0.5 + (double)random / 0x20000);
}

static void retry_or_fail(trn_range_fetch *fetch, uint32_t cost)
{
    trn_remote_file *file = fetch->file;
    const trn_range_request *request = &fetch->request;
    const double now = trn_http_seconds(), asked = request->reply.retry_after;
    fetch->failures += cost + (uint32_t)(fmin(asked, LONGEST_WAIT_SECONDS) / LONGEST_DELAY_SECONDS);
    fetch->not_before = cost > 0 ? now + delay_after(fetch, now) : now;
    if (asked > LONGEST_WAIT_SECONDS)
        file->failing_until = now + fmin(asked, LONGEST_REST_SECONDS);
    else
        file->not_before = fmax(file->not_before, now + asked);
    file->last_fault = request->reason;

    const bool spent = asked > LONGEST_WAIT_SECONDS ||
                       fetch->failures >= (file->unreachable ? 1 : file->http->attempts);
    if (fetch->has_fallback &&
        (spent || request->outcome != TRN_REQUEST_FAILED ||
         fmax(fetch->not_before, file->not_before) > fetch->began + FALLBACK_SECONDS) &&
        open_from_cache(fetch))
        return;
    if (!spent) {
        file->http->retries++;
        return;
    }
    /* Reads that the cache can answer should not spend long behind ones that are sure to fail. */
    file->unreachable = true;
    file->failing_until = fmax(file->failing_until, now + (now - request->started));
    finish(fetch, TERRAIN_READ_FAILED, request->reason.message);
}

/* Times have a grain of one second, and most servers make their ETags from them. A file that was
 * written in this second could therefore change again unnoticed. */
static bool must_wait_for_clock(trn_range_fetch *fetch, size_t count)
{
    trn_reply *reply = &fetch->request.reply;
    if (!reply->just_modified ||
        (reply->version.tag && trn_file_checks_itself(fetch->all.bytes, count)))
        return false;
    if (fetch->waited_for_clock) {
        reply->version.modified = 0; /* The server always gives the present time. */
        return false;
    }
    fetch->waited_for_clock = true;
    fetch->not_before = trn_http_seconds() + 1.05;
    return true;
}

static void take_first_answer(trn_range_fetch *fetch)
{
    trn_range_request *request = &fetch->request;
    const size_t count = (size_t)request->wanted.offset;
    if (must_wait_for_clock(fetch, count))
        return;
    if (!trn_remote_file_adopt(fetch->file, &request->reply, fetch->all.bytes, count,
                               &request->reason)) {
        finish(fetch, TERRAIN_READ_REFUSED, request->reason.message);
        return;
    }
    fetch->has_fallback = false;
    fetch->missing = request->wanted;
}

static bool is_opening(const trn_range_fetch *fetch)
{
    return fetch->first && fetch->file->opened.start_count == 0;
}

/* Keeps whatever came, so that a reply that was cut short is taken up where it ended. */
static size_t keep_bytes(trn_range_fetch *fetch)
{
    const trn_range_request *request = &fetch->request;
    if (request->first || request->whole)
        return 0;
    const size_t count = fetch->missing.count - request->wanted.count;
    trn_cached_ranges_add(&fetch->file->cached, fetch->missing.offset, fetch->missing.bytes, count);
    fetch->missing = request->wanted;
    return count;
}

static void take_answer(trn_range_fetch *fetch)
{
    trn_remote_file *file = fetch->file;
    file->unreachable = false;
    file->failing_until = 0;
    if (fetch->redirects > 0) {
        trn_url_free(&file->moved_to);
        file->moved_to = fetch->url;
        fetch->url.parts = NULL;
    }
    if (fetch->request.first)
        take_first_answer(fetch);
}

static void take_failure(trn_range_fetch *fetch, bool made_progress)
{
    trn_remote_file *file = fetch->file;
    const trn_range_request *request = &fetch->request;
    /* A signed address that a redirect gave us may have expired. */
    if (fetch->took_shortcut && !made_progress) {
        fetch->avoids_shortcut = true;
        trn_url_free(&file->moved_to);
        if (request->outcome == TRN_REQUEST_REFUSED || request->outcome == TRN_REQUEST_CHANGED)
            return;
    }
    if (request->outcome == TRN_REQUEST_REFUSED)
        finish(fetch, TERRAIN_READ_REFUSED, request->reason.message);
    else if (request->outcome == TRN_REQUEST_CHANGED)
        finish(fetch, TERRAIN_READ_CHANGED, request->reason.message);
    else if (request->outcome == TRN_REQUEST_STALLED && !made_progress)
        /* While others move, it may only have been starved by them. */
        retry_or_fail(fetch, file->last_silence >= request->started ? 2 : 0);
    else
        retry_or_fail(fetch, made_progress ? 0 : 1);
}

static void take_outcome(trn_range_fetch *fetch)
{
    trn_range_request *request = &fetch->request;
    const size_t kept = keep_bytes(fetch);
    if (request->outcome == TRN_REQUEST_REDIRECTED && fetch->redirects++ < MOST_REDIRECTS) {
        trn_url_free(&fetch->url);
        fetch->url = request->redirect;
        request->redirect.parts = NULL;
        return;
    }
    if (request->outcome == TRN_REQUEST_REDIRECTED)
        finish(fetch, TERRAIN_READ_REFUSED,
               "the server redirects more than 10 times, perhaps in a circle.");
    else if (request->outcome == TRN_REQUEST_ANSWERED)
        take_answer(fetch);
    else if (request->outcome != TRN_REQUEST_SUPERSEDED)
        take_failure(fetch, kept >= LEAST_PROGRESS_BYTES);
    trn_url_free(&request->redirect);
    trn_url_free(&fetch->url);
}

void trn_fetch_request_ended(trn_range_fetch *fetch, CURLcode result)
{
    trn_request_end(&fetch->request, result);
    take_outcome(fetch);
}

static void begin(trn_range_fetch *fetch)
{
    fetch->begun = true;
    fetch->began = trn_http_seconds();
    terrain_error error;
    fetch->all.bytes = HTTP_NEW(&fetch->file->http->hooks, uint8_t, fetch->all.count, &error);
    fetch->missing = fetch->all;
    if (!fetch->all.bytes)
        finish(fetch, TERRAIN_READ_FAILED, error.message);
    else if (fetch->first)
        fetch->has_fallback = trn_remote_file_is_cached(fetch->file);
}

static void send_request(trn_range_fetch *fetch)
{
    trn_remote_file *file = fetch->file;
    if (!fetch->url.parts) {
        fetch->redirects = 0;
        fetch->took_shortcut = file->moved_to.parts && !fetch->avoids_shortcut;
        fetch->url = fetch->took_shortcut ? file->moved_to : file->url;
        fetch->url.parts = curl_url_dup(fetch->url.parts);
    }
    if (!trn_request_start(&fetch->request, file, &fetch->url, fetch->missing, is_opening(fetch)))
        take_outcome(fetch);
}

static double stall_seconds(const trn_range_fetch *fetch)
{
    return fmin(fetch->file->http->stall_seconds,
                fetch->has_fallback ? FALLBACK_SECONDS : INFINITY);
}

/* When nothing at all is coming, all the file's requests end together. That closes a dead
 * connection that they share. */
static void end_if_stalled(trn_range_fetch *fetch, double now)
{
    trn_remote_file *file = fetch->file;
    const double patience = stall_seconds(fetch);
    const bool stalled = now >= fetch->request.last_progress + patience;
    if (stalled && now >= file->last_progress + patience)
        file->last_silence = now;
    if (!stalled && file->last_silence < fetch->request.started)
        return;
    trn_request_end_stalled(&fetch->request, patience);
    take_outcome(fetch);
}

double trn_fetch_advance(trn_range_fetch *fetch)
{
    trn_remote_file *file = fetch->file;
    const double now = trn_http_seconds();
    if (!fetch->begun)
        begin(fetch);
    if (fetch->request.easy) {
        end_if_stalled(fetch, now);
        return fetch->request.easy ? fetch->request.last_progress + stall_seconds(fetch) : now;
    }
    if (fetch->done)
        return now;
    if (!is_opening(fetch))
        trn_remote_file_take(file, &fetch->missing);
    const double due = fmax(fetch->not_before, file->not_before);
    if (fetch->missing.count == 0)
        finish(fetch, TERRAIN_READ_DONE, NULL);
    else if (file->fetching_whole)
        return INFINITY;
    else if (now < file->failing_until)
        finish(fetch, TERRAIN_READ_FAILED, file->last_fault.message);
    else if (now < due)
        return due;
    else
        send_request(fetch);
    return now;
}
