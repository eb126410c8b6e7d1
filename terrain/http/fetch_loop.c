#include "http/fetch_loop.h"

#include <math.h>

#include "http/range_fetch.h"

enum {
    /* Ending a request early costs its connection in HTTP/1.1, and a short reply is on its way
     * already. So a few cancelled requests are left to finish, for the cache. */
    MOST_LEFT_TO_FINISH = 8,
    MOST_BYTES_LEFT = 65536
};

static void drop_fetch(trn_range_fetch **link)
{
    trn_range_fetch *fetch = *link;
    *link = fetch->next;
    trn_fetch_destroy(fetch);
}

static void close_file(terrain_http *http, trn_remote_file *file)
{
    for (trn_range_fetch **link = &http->fetches; *link;)
        if ((*link)->file == file)
            drop_fetch(link);
        else
            link = &(*link)->next;
    trn_remote_file_destroy(file);
}

/* Takes what other threads have handed over. False if it is time to stop. */
static bool take_news(terrain_http *http)
{
    trn_http_lock(&http->thread);
    trn_range_fetch *fetch = http->new_fetches;
    trn_remote_file *closed = http->closed_files;
    const bool stopping = http->stopping;
    http->new_fetches = NULL;
    http->closed_files = NULL;
    trn_http_unlock(&http->thread);

    trn_range_fetch **end = &http->fetches;
    while (*end)
        end = &(*end)->next;
    while (fetch) {
        trn_range_fetch *older = fetch->next;
        fetch->next = *end;
        *end = fetch;
        fetch = older;
    }
    while (closed) {
        trn_remote_file *next = closed->next_closed;
        close_file(http, closed);
        closed = next;
    }
    return !stopping;
}

static bool is_worth_finishing(const trn_range_fetch *fetch, int *left_to_finish)
{
    const trn_range_request *request = &fetch->request;
    return request->easy && !fetch->first &&
           (request->whole ||
            (request->wanted.count <= MOST_BYTES_LEFT && ++*left_to_finish <= MOST_LEFT_TO_FINISH));
}

/* Returns when a fetch is next due. */
static double advance_fetches(terrain_http *http)
{
    double due = INFINITY;
    int left_to_finish = 0;
    for (trn_range_fetch **link = &http->fetches; *link;) {
        trn_range_fetch *fetch = *link;
        if (fetch->done ||
            (trn_fetch_is_cancelled(fetch) && !is_worth_finishing(fetch, &left_to_finish))) {
            drop_fetch(link);
        } else {
            due = fmin(due, trn_fetch_advance(fetch));
            link = &fetch->next;
        }
    }
    return due;
}

static void move_bytes(terrain_http *http)
{
    int count = 0;
    curl_multi_perform(http->multi, &count);
    for (const CURLMsg *news; (news = curl_multi_info_read(http->multi, &count)) != NULL;) {
        trn_range_fetch *fetch = http->fetches;
        while (fetch && fetch->request.easy != news->easy_handle)
            fetch = fetch->next;
        if (fetch && news->msg == CURLMSG_DONE)
            trn_fetch_request_ended(fetch, news->data.result);
    }
}

void trn_run_fetches(void *argument)
{
    terrain_http *http = argument;
    while (take_news(http)) {
        move_bytes(http);
        const double seconds = fmin(advance_fetches(http) - trn_http_seconds(), 3600);
        if (seconds > 0)
            curl_multi_poll(http->multi, NULL, 0, (int)ceil(seconds * 1000), NULL);
    }
}
