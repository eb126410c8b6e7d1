#include "http/reply.h"

#include "http/http_support.h"

/* NULL if the reply has no such header. */
static const char *find_header(CURL *request, const char *name, size_t index)
{
    struct curl_header *header = NULL;
    return curl_easy_header(request, name, index, CURLH_HEADER, -1, &header) == CURLHE_OK
               ? header->value
               : NULL;
}

static bool header_mentions(CURL *request, const char *name, const char *part)
{
    const char *value = NULL;
    for (size_t i = 0; (value = find_header(request, name, i)) != NULL; i++)
        if (trn_text_mentions(value, part))
            return true;
    return false;
}

static bool is_sent(const struct curl_slist *sent, const char *name, size_t length)
{
    while (sent && !(curl_strnequal(sent->data, name, length) && sent->data[length] == ':'))
        sent = sent->next;
    return sent != NULL;
}

/* Whether Vary says that other headers, such as another player's token, get another file. */
static bool varies_with(CURL *request, const struct curl_slist *sent)
{
    const char *name = NULL;
    for (size_t i = 0; (name = find_header(request, "Vary", i)) != NULL; i++)
        for (size_t length = 0; *name; name += length + strspn(name + length, ", \t")) {
            length = strcspn(name, ", \t");
            if (*name == '*' ||
                (!trn_text_starts_with(name, "accept-encoding") && is_sent(sent, name, length)))
                return true;
        }
    return false;
}

static uint64_t hash_header(const char *value)
{
    return value ? trn_http_hash(0, value, strlen(value)) : 0;
}

/* Steps past a number and the character after it. NULL if they are not there. */
static const char *read_number(const char *text, char after, uint64_t *number)
{
    const size_t digits = text ? strspn(text, "0123456789") : 0;
    if (digits == 0 || digits > 18 || text[digits] != after)
        return NULL;
    *number = 0;
    for (size_t i = 0; i < digits; i++)
        *number = *number * 10 + (uint64_t)(text[i] - '0');
    return text + digits + 1;
}

/* "bytes FIRST-LAST/LENGTH". */
static void read_content_range(const char *text, trn_reply *reply)
{
    uint64_t first = 0, last = 0, length = 0;
    text = text && trn_text_starts_with(text, "bytes ") ? text + strlen("bytes ") : NULL;
    if (!read_number(read_number(read_number(text, '-', &first), '/', &last), '\0', &length) ||
        first > last || last >= length)
        return;
    reply->offset = first;
    reply->count = last - first + 1;
    reply->version.length = length;
}

static void read_version(CURL *request, trn_reply *reply)
{
    /* Some servers call a tag weak only while the file is new, so the tag counts without its mark.
     */
    const char *tag = find_header(request, "ETag", 0);
    const bool weak = tag && trn_text_starts_with(tag, "w/");
    reply->version.tag = hash_header(weak ? tag + 2 : tag);
    reply->version.tag_is_strong = reply->version.tag && !weak;
    reply->version.modified = hash_header(find_header(request, "Last-Modified", 0));
    reply->just_modified = reply->version.modified &&
                           reply->version.modified == hash_header(find_header(request, "Date", 0));
}

void trn_reply_read(CURL *request, const struct curl_slist *sent, trn_reply *reply)
{
    long status = 0, protocol = 0;
    curl_off_t length = -1, retry_after = 0;
    curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(request, CURLINFO_HTTP_VERSION, &protocol);
    curl_easy_getinfo(request, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    curl_easy_getinfo(request, CURLINFO_RETRY_AFTER, &retry_after);
    *reply = (trn_reply){.status = (int)status,
                         .offset = TRN_UNKNOWN_LENGTH,
                         .count = TRN_UNKNOWN_LENGTH,
                         .version.length = TRN_UNKNOWN_LENGTH,
                         .retry_after = (double)retry_after};
    if (status == 206)
        read_content_range(find_header(request, "Content-Range", 0), reply);
    if (status == 200)
        reply->offset = 0;
    if (status == 200 && length >= 0)
        reply->count = reply->version.length = (uint64_t)length;
    read_version(request, reply);

    /* Stores also send whatever an uploader gave as the encoding, such as "aws-chunked". */
    static const char *const compressions[] = {"gzip", "br", "deflate", "zstd", "compress"};
    for (size_t i = 0; i < HTTP_COUNT(compressions); i++)
        reply->compressed |= header_mentions(request, "Content-Encoding", compressions[i]);
    reply->says_html = header_mentions(request, "Content-Type", "html");
    reply->no_store =
        header_mentions(request, "Cache-Control", "no-store") || varies_with(request, sent);
    reply->delimited = reply->count != TRN_UNKNOWN_LENGTH || protocol >= CURL_HTTP_VERSION_2_0 ||
                       header_mentions(request, "Transfer-Encoding", "chunked");
    reply->location = find_header(request, "Location", 0);
}

bool trn_reply_is_redirect(const trn_reply *reply)
{
    const int status = reply->status;
    return reply->location && ((status >= 301 && status <= 303) || status == 307 || status == 308);
}

/* Nothing of the server's own text is repeated, as it often quotes the request. */
bool trn_reply_explain(const trn_reply *reply, terrain_error *reason)
{
    const int status = reply->status;
    const bool busy = status == 408 || status == 425 || status == 429 || status == 503;
    const bool broken = status >= 500 && status != 501 && status != 505;
    const char *meaning = "it answers with a status that holds no file";
    const char *advice = "";
    if (status == 401 || status == 403) {
        meaning = "it refuses access";
        advice = " Check the token or the signature, which may have expired, and the file's name "
                 "and permissions.";
    } else if (status == 404 || status == 410) {
        meaning = "it has no such file";
        advice = " Check the URL.";
    } else if (busy || broken) {
        meaning = busy ? "it is too busy" : "it has a fault of its own";
        advice = " Try again later.";
    }
    trn_http_set_error(reason, TERRAIN_ERROR_IO, "the server says HTTP %d: %s.%s", status, meaning,
                       advice);
    return busy || broken;
}

bool trn_version_is_marked(const trn_file_version *version)
{
    return version->tag || version->modified;
}

bool trn_version_matches(const trn_file_version *opened, const trn_file_version *now)
{
    const bool have_tags = opened->tag && now->tag;
    if ((now->length != TRN_UNKNOWN_LENGTH && now->length != opened->length) ||
        (have_tags && opened->tag != now->tag))
        return false;
    /* Copies of one file on several servers share a strong tag, but often not a time. */
    if (have_tags && opened->tag_is_strong && now->tag_is_strong)
        return true;
    if (opened->modified && now->modified)
        return opened->modified == now->modified;
    return have_tags || !trn_version_is_marked(opened);
}
