#include "import/text.h"

#include <math.h>

#include "base/path.h"
#include "settings/number.h"

const char *trn_extension(const char *path)
{
    const char *stop = strrchr(trn_path_name(path), '.');
    return stop ? stop : path + strlen(path);
}

bool trn_is_one_of(const char *word, const char *list)
{
    trn_span rest = trn_span_of(list);
    do {
        const trn_span listed = {rest.start, trn_find(rest, "|")};
        if (trn_same_word(trn_span_of(word), listed))
            return true;
        rest.start = listed.end;
    } while (trn_skip(&rest, "|"));
    return false;
}

bool trn_read_decimal(const char *text, double *number)
{
    trn_span rest = trn_trim(trn_span_of(text));
    *number = NAN;
    /* Old Windows programs print infinity and NaN as "1.#INF" and "1.#QNAN". */
    return trn_is_one_of(text + (*text == '-'), "nan|inf|infinity") || strstr(text, "1.#") ||
           (trn_read_number(&rest, strchr(text, ',') ? ',' : '.', number) && trn_length(rest) == 0);
}

trn_decimal trn_show_decimal(double number)
{
    trn_decimal shown;
    trn_text text = trn_text_in(shown.text, sizeof shown.text);
    trn_add_number(&text, number);
    return shown;
}

void trn_add_argument(trn_text *command, const char *path)
{
    /* A name that starts with a dash would be taken for an option. */
    trn_add(command, path[0] == '-' ? " './" : " '");
    for (; *path; path++)
        trn_add(command, *path == '\'' ? "'\\''" : (const char[]){*path, '\0'});
    trn_add(command, "'");
}

trn_argument trn_path_argument(const char *path)
{
    trn_argument argument;
    trn_text text = trn_text_in(argument.text, sizeof argument.text);
    trn_add_argument(&text, path);
    return text.length < text.capacity ? argument : (trn_argument){" FILE"};
}
