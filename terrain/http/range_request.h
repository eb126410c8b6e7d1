/* One HTTP request for part of a file. No byte of a reply is taken until its headers have shown
 * that it is the right part of the right version. */
#ifndef TRN_HTTP_RANGE_REQUEST_H
#define TRN_HTTP_RANGE_REQUEST_H

#include "http/remote_file.h"

typedef enum trn_request_outcome {
    TRN_REQUEST_UNDECIDED,
    TRN_REQUEST_ANSWERED, /* With some or all of the bytes, or with the whole file. */
    TRN_REQUEST_REDIRECTED,
    TRN_REQUEST_SUPERSEDED,  /* Another request is bringing the whole file. */
    TRN_REQUEST_FAILED,      /* It may work if tried again, */
    TRN_REQUEST_UNREACHABLE, /* as may these two. */
    TRN_REQUEST_STALLED,
    TRN_REQUEST_REFUSED,
    TRN_REQUEST_CHANGED
} trn_request_outcome;

/* Must stay in place. */
typedef struct trn_range_request {
    CURL *easy; /* NULL unless it is under way. */
    struct curl_slist *headers;
    trn_remote_file *file;
    bool first;              /* The version is not yet known. */
    trn_wanted_bytes wanted; /* What has yet to come. */
    uint8_t *whole;          /* Where all of the file is going, if it is. */
    double started, last_progress;
    uint64_t body_bytes;

    trn_request_outcome outcome;
    trn_reply reply;
    trn_url redirect;     /* Valid if it was redirected. */
    const trn_url *url;   /* Must outlive the request. */
    terrain_error reason; /* Why it failed, to follow "Cannot read PATH: ". */
    char curl_message[CURL_ERROR_SIZE];
} trn_range_request;

/* If this fails, the request has ended and has its outcome. */
bool trn_request_start(trn_range_request *request, trn_remote_file *file, const trn_url *url,
                       trn_wanted_bytes wanted, bool first);
/* Ends it, with libcurl's result or early. It then has its outcome. */
void trn_request_end(trn_range_request *request, CURLcode result);
/* Ends it as one that has stalled, and gives up its connection. */
void trn_request_end_stalled(trn_range_request *request, double seconds);

#endif
