#include "http/http_url.h"

#include <stdio.h>

#include "http/http_support.h"

/* Ways of signing a URL in which the path alone says which file is meant. A query that has the
 * `mark` may have the `parameters` too. In those, a name that ends in a dash is a prefix. */
static const struct {
    const char *mark, *parameters[20];
} signatures[] = {
    {"x-amz-signature=", {"x-amz-"}},
    {"x-goog-signature=", {"x-goog-"}},
    /* CloudFront, Cloud CDN, and the older signatures of S3 and Cloud Storage. */
    {"signature=",
     {"signature=", "expires=", "policy=", "key-pair-id=", "keyname=", "urlprefix=",
      "awsaccesskeyid=", "googleaccessid=", "x-amz-security-token="}},
    /* Azure. */
    {"sig=",
     {"sig=", "sv=", "se=", "st=", "sp=", "sr=", "spr=", "sip=", "si=", "ss=", "srt=", "skoid=",
      "sktid=", "skt=", "ske=", "sks=", "skv="}},
};

void trn_url_free(trn_url *url)
{
    curl_url_cleanup(url->parts);
    *url = (trn_url){.parts = NULL};
}

/* As browsers do, encodes spaces and all that is not ASCII, except in the host's name. */
static bool encode(const char *text, char encoded[TRN_URL_MOST_BYTES])
{
    const char *slash = strchr(text, '/');
    const bool has_host = slash && slash[1] == '/' && (slash == text || slash[-1] == ':');
    const char *path = has_host ? slash + 2 + strcspn(slash + 2, "/?#") : text;
    size_t used = 0;
    for (; *text && used + 4 <= TRN_URL_MOST_BYTES; text++) {
        const unsigned char letter = (unsigned char)*text;
        if (text >= path && (letter == ' ' || letter >= 0x80))
            used += (size_t)snprintf(encoded + used, 4, "%%%02X", letter);
        else
            encoded[used++] = *text;
    }
    encoded[used] = '\0';
    return *text == '\0';
}

static CURLUcode find_origin(trn_url *url)
{
    char *scheme = NULL, *host = NULL, *port = NULL;
    CURLUcode code = curl_url_get(url->parts, CURLUPART_SCHEME, &scheme, 0);
    if (!code && strcmp(scheme, "http") != 0 && strcmp(scheme, "https") != 0)
        code = CURLUE_UNSUPPORTED_SCHEME;
    if (!code)
        code = curl_url_get(url->parts, CURLUPART_HOST, &host, 0);
    if (!code)
        (void)curl_url_get(url->parts, CURLUPART_PORT, &port, CURLU_NO_DEFAULT_PORT);
    if (!code && snprintf(url->origin, sizeof url->origin, "%s://%s%s%s", scheme, host,
                          port ? ":" : "", port ? port : "") >= (int)sizeof url->origin)
        code = CURLUE_BAD_HOSTNAME;
    for (char *letter = url->origin; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter = (char)(*letter - 'A' + 'a');
    url->secure = trn_text_starts_with(url->origin, "https:");
    curl_free(scheme);
    curl_free(host);
    curl_free(port);
    return code;
}

/* Takes `base` over. Returns why the text is no URL, or NULL. */
static const char *resolve(trn_url *url, CURLU *base, const char *text)
{
    *url = (trn_url){.parts = base};
    char encoded[TRN_URL_MOST_BYTES];
    const bool fits = encode(text, encoded);
    CURLUcode code = base ? curl_url_set(base, CURLUPART_URL, encoded, 0) : CURLUE_OUT_OF_MEMORY;
    if (!code)
        code = find_origin(url);
    if (fits && !code)
        return NULL;
    trn_url_free(url);
    return !fits                               ? "It is longer than 16,380 bytes"
           : code == CURLUE_UNSUPPORTED_SCHEME ? "It is neither http:// nor https://"
                                               : curl_url_strerror(code);
}

bool trn_url_parse(trn_url *url, const char *text, terrain_error *error)
{
    const char *fault = resolve(url, curl_url(), text);
    return !fault || HTTP_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The URL is not valid. %s.", fault);
}

bool trn_url_follow(trn_url *url, const trn_url *from, const char *location, terrain_error *error)
{
    const char *fault = resolve(url, curl_url_dup(from->parts), location);
    if (fault)
        return HTTP_FAIL(error, TERRAIN_ERROR_IO,
                         "the server redirects to an address that cannot be followed. %s.", fault);
    if (from->secure && !url->secure) {
        trn_http_set_error(error, TERRAIN_ERROR_IO,
                           "the server redirects to %s, which is not encrypted.", url->origin);
        trn_url_free(url);
        return false;
    }
    if (strcmp(url->origin, from->origin) != 0) {
        (void)curl_url_set(url->parts, CURLUPART_USER, NULL, 0);
        (void)curl_url_set(url->parts, CURLUPART_PASSWORD, NULL, 0);
    }
    return true;
}

static const char *next_parameter(const char *parameter)
{
    parameter += strcspn(parameter, "&");
    return *parameter ? parameter + 1 : parameter;
}

static bool is_part_of_signature(const char *query, const char *parameter)
{
    for (size_t i = 0; i < HTTP_COUNT(signatures); i++) {
        const char *const *name = signatures[i].parameters;
        while (*name && !trn_text_starts_with(parameter, *name))
            name++;
        for (const char *other = query; *name && *other; other = next_parameter(other))
            if (trn_text_starts_with(other, signatures[i].mark))
                return true;
    }
    return false;
}

bool trn_url_name(const trn_url *url, trn_url_names *names, terrain_error *error)
{
    char *path = NULL, *query = NULL, *user = NULL;
    if (curl_url_get(url->parts, CURLUPART_PATH, &path, 0) ||
        curl_url_get(url->parts, CURLUPART_QUERY, &query, 0) == CURLUE_OUT_OF_MEMORY ||
        curl_url_get(url->parts, CURLUPART_USER, &user, 0) == CURLUE_OUT_OF_MEMORY) {
        curl_free(path);
        curl_free(query);
        return HTTP_OUT_OF_MEMORY(error);
    }
    (void)snprintf(names->for_people, sizeof names->for_people, "%s%s", url->origin, path);
    names->file_hash =
        trn_http_hash(trn_http_hash(0, url->origin, strlen(url->origin)), path, strlen(path));
    if (user)
        names->file_hash =
            trn_http_hash(trn_http_hash(names->file_hash, "#", 1), user, strlen(user));
    for (const char *parameter = query; parameter && *parameter;
         parameter = next_parameter(parameter))
        if (!is_part_of_signature(query, parameter))
            names->file_hash = trn_http_hash(trn_http_hash(names->file_hash, "?", 1), parameter,
                                             strcspn(parameter, "&"));
    curl_free(path);
    curl_free(query);
    curl_free(user);
    return true;
}
