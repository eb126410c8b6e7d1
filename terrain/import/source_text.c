#include "import/source_text.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>

const char *trn_source_name(const char *path)
{
#ifdef _WIN32
    static const char SEPARATORS[] = "/\\:";
#else
    static const char SEPARATORS[] = "/";
#endif
    for (const char *separator; (separator = strpbrk(path, SEPARATORS));)
        path = separator + 1;
    return path;
}

const char *trn_source_extension(const char *path)
{
    const char *stop = strrchr(trn_source_name(path), '.');
    return stop ? stop : path + strlen(path);
}

size_t trn_ending_among(const char *text, size_t length, const char *list)
{
    size_t longest = 0;
    while (*list) {
        const size_t count = strcspn(list, "|");
        size_t same = 0;
        for (; count <= length && same < count; same++) {
            const char letter = text[length - count + same];
            if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != list[same])
                break;
        }
        if (same == count && count > longest)
            longest = count;
        list += count + (list[count] == '|');
    }
    return longest;
}

bool trn_is_among(const char *word, const char *list)
{
    return *word && trn_ending_among(word, strlen(word), list) == strlen(word);
}

bool trn_is_named(const char *path, const char *endings)
{
    const size_t length = strlen(path);
    return trn_ending_among(path, length - trn_ending_among(path, length, ".gz"), endings) > 0;
}

bool trn_format_path(char path[TERRAIN_PATH_BYTES], terrain_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, TERRAIN_PATH_BYTES, format, arguments);
    va_end(arguments);
    return length < TERRAIN_PATH_BYTES ||
           IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT,
                       "The path %.200s... is beyond the limit of %d bytes.", path,
                       TERRAIN_PATH_BYTES - 1);
}

trn_shown_decimal trn_show_decimal(double number, int digits)
{
    trn_shown_decimal shown;
    (void)snprintf(shown.text, sizeof shown.text, "%.*g", digits, number);
    const char *mark = localeconv()->decimal_point;
    char *found = strstr(shown.text, mark);
    if (found) {
        *found = '.';
        memmove(found + 1, found + strlen(mark), strlen(found + strlen(mark)) + 1);
    }
    return shown;
}

#ifdef _WIN32
/* cmd knows only double quotes, and both it and PowerShell expand some things inside them. */
trn_shell_argument trn_quote_path(const char *path)
{
    trn_shell_argument argument;
    const int length =
        snprintf(argument.text, sizeof argument.text, "\"%s%s\"", path[0] == '-' ? "./" : "", path);
    /* PowerShell also ends a string at a curly quote. */
    const bool plain = !strpbrk(path, "\"%!$`") && !strstr(path, "\xE2\x80");
    return plain && (size_t)length < sizeof argument.text ? argument : (trn_shell_argument){"FILE"};
}
#else
trn_shell_argument trn_quote_path(const char *path)
{
    /* A name that starts with a dash would be taken for an option. */
    trn_shell_argument argument = {"'./"};
    size_t used = path[0] == '-' ? 3 : 1;
    for (; *path && used + 6 < sizeof argument.text; path++) {
        const size_t count = *path == '\'' ? 4 : 1;
        memcpy(argument.text + used, count == 4 ? "'\\''" : path, count);
        used += count;
    }
    memcpy(argument.text + used, "'", 2);
    return *path ? (trn_shell_argument){"FILE"} : argument;
}
#endif
