#include "common/map_http.h"

#include <errno.h>
#include <stdlib.h>

#include <terrain/file.h>

#include "common/command_line.h"
#include "common/number_lines.h"
#include "system/fail.h"

enum {
    MAX_HEADER_BYTES = 16384,
    MAX_CACHE_MB = 1 << 24
};

static bool add_header(map_http_options *options, char *line, terrain_error *error)
{
    /* No-break spaces, as in a token that was copied from a web page. */
    for (char *at = strstr(line, "\xC2\xA0"); at; at = strstr(at, "\xC2\xA0")) {
        memmove(at, at + 1, strlen(at));
        *at = ' ';
    }
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t", line[length - 1]))
        length--;
    if (length == 0 || line[0] == '#')
        return true;
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)line[i] >= 0x80)
            return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT,
                             "%s: header number %zu has a character that is not ASCII.",
                             options->headers_file, options->header_count + 1);
    if (options->header_count == sizeof options->headers / sizeof *options->headers)
        return DEMO_FAIL(error, TERRAIN_ERROR_LIMIT, "%s has more than the limit of 64 headers.",
                         options->headers_file);
    char *header = calloc(length + 1, 1);
    if (!header)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory.");
    (void)snprintf(header, length + 1, "%s", line);
    options->headers[options->header_count++] = header;
    return true;
}

static bool read_headers(map_http_options *options, terrain_error *error)
{
    line_reader reader = {.file = fopen(options->headers_file, "rb"),
                          .name = options->headers_file,
                          .takes_utf16 = true};
    /* The name is not repeated, as it may be a header that was given in the file's place. */
    if (!reader.file)
        return DEMO_FAIL(error, TERRAIN_ERROR_IO,
                         "Cannot open the file of --http-headers: %s. It takes the name of a file "
                         "that has a \"Name: value\" on each line.",
                         strerror(errno));
    char line[MAX_HEADER_BYTES + 1];
    line_result result = LINE_READ;
    while ((result = lines_next_text(&reader, line, MAX_HEADER_BYTES, error)) == LINE_READ &&
           add_header(options, line, error))
        continue;
    (void)fclose(reader.file);
    return result == LINE_END &&
           (options->header_count > 0 ||
            DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "%s has no headers.", options->headers_file));
}

bool map_http_prepare(map_http_options *options, const char *map, terrain_error *error)
{
    double megabytes = 0;
    if (options->cache_mb && !(command_line_numbers(options->cache_mb, &megabytes, 1) &&
                               command_line_is_whole(megabytes, 0, MAX_CACHE_MB)))
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                         "--http-cache-mb takes a whole number from 0 to %d, not \"%s\".",
                         MAX_CACHE_MB, options->cache_mb);
    options->no_cache = options->cache_mb && megabytes == 0;
    options->cache_bytes = (uint64_t)megabytes << 20;
    if (!options->headers_file)
        return true;
    if (!terrain_path_is_url(map))
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                         "--http-headers is for the server of a MAP that is a URL.");
    options->server = map;
    return read_headers(options, error);
}

void map_http_free(map_http_options *options)
{
    while (options->header_count > 0)
        free(options->headers[--options->header_count]);
}
