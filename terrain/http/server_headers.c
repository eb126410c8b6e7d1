#include "http/server_headers.h"

#include "http/http_support.h"

enum {
    MOST_HEADERS = 64,
    MOST_HEADER_BYTES = 16384
};

/* These would change which bytes a reply holds, or where a request ends. */
static const char *const reserved[] = {"range:",          "accept-encoding:",   "if-",
                                       "content-length:", "transfer-encoding:", "upgrade:"};

/* RFC 9110, section 5. */
static const char *find_fault(const char *line)
{
    static const char name_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                       "0123456789!#$%&'*+-.^_`|~";
    if (!line)
        return "is NULL";
    if (strlen(line) > MOST_HEADER_BYTES)
        return "is longer than 16,384 bytes";
    for (const char *letter = line; *letter; letter++)
        if (((unsigned char)*letter < ' ' && *letter != '\t') || *letter == 0x7F)
            return "holds a line break or another control character";
    const char *colon = line + strspn(line, name_letters);
    if (colon == line || *colon != ':')
        return "is not of the form \"Name: value\"";
    if (colon[1 + strspn(colon + 1, " \t")] == '\0')
        return "has no value";
    for (size_t i = 0; i < HTTP_COUNT(reserved); i++)
        if (trn_text_starts_with(line, reserved[i]))
            return "would change how ranges are fetched, which terrain decides itself";
    return NULL;
}

/* A failure frees the list. */
static bool append(struct curl_slist **lines, const char *line)
{
    struct curl_slist *longer = curl_slist_append(*lines, line);
    if (!longer)
        curl_slist_free_all(*lines);
    *lines = longer;
    return longer != NULL;
}

static bool fill(trn_server_headers *headers, const char *server, const char *const *lines,
                 size_t count, terrain_error *error)
{
    if (count > MOST_HEADERS)
        return HTTP_FAIL(error, TERRAIN_ERROR_LIMIT, "There are %zu headers; the limit is %d.",
                         count, MOST_HEADERS);
    trn_url url;
    if (!trn_url_parse(&url, server, error))
        return false;
    memcpy(headers->origin, url.origin, sizeof url.origin);
    trn_url_free(&url);
    for (size_t i = 0; i < count; i++) {
        const char *fault = find_fault(lines ? lines[i] : NULL);
        if (fault)
            return HTTP_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Header number %zu %s.", i + 1, fault);
        if (!append(&headers->lines, lines[i]))
            return HTTP_OUT_OF_MEMORY(error);
    }
    return true;
}

trn_server_headers *trn_server_headers_create(const terrain_hooks *hooks, const char *server,
                                              const char *const *lines, size_t count,
                                              terrain_error *error)
{
    trn_server_headers *headers = HTTP_NEW(hooks, trn_server_headers, 1, error);
    if (headers && fill(headers, server, lines, count, error))
        return headers;
    trn_server_headers_destroy(hooks, headers);
    return NULL;
}

void trn_server_headers_destroy(const terrain_hooks *hooks, trn_server_headers *list)
{
    while (list) {
        trn_server_headers *next = list->next;
        curl_slist_free_all(list->lines);
        trn_http_free(hooks, list);
        list = next;
    }
}

trn_server_headers *trn_server_headers_replace(trn_server_headers **list,
                                               trn_server_headers *headers)
{
    while (*list && strcmp((*list)->origin, headers->origin) != 0)
        list = &(*list)->next;
    trn_server_headers *old = *list;
    *list = headers;
    if (old) {
        headers->next = old->next;
        old->next = NULL;
    }
    return old;
}

struct curl_slist *trn_headers_for_request(const trn_server_headers *list, const trn_url *url)
{
    while (list && strcmp(list->origin, url->origin) != 0)
        list = list->next;
    /* A range of a compressed reply would be a range of the compressed bytes. */
    struct curl_slist *lines = curl_slist_append(NULL, "Accept-Encoding: identity");
    for (const struct curl_slist *own = list ? list->lines : NULL; own && lines; own = own->next)
        append(&lines, own->data);
    return lines;
}
