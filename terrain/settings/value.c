#include "settings/value.h"

#include "base/path.h"
#include "settings/number.h"
#include "settings/set_value.h"

enum {
    MAX_NUMBERS = 3,
    NO_WORD = -1
};

static const char *const switch_words[] = {"off|false|no|0", "on|true|yes|1", NULL};

static const char *const *words_of(const trn_row *row)
{
    static const char *const none[] = {NULL};
    if (row->kind == TRN_SWITCH)
        return switch_words;
    return row->words ? row->words : none;
}

static int count_words(const trn_row *row)
{
    int count = 0;
    while (words_of(row)[count])
        count++;
    return count;
}

static trn_span first_spelling(const char *spellings)
{
    return (trn_span){spellings, spellings + strcspn(spellings, "|")};
}

static int find_word(const trn_row *row, trn_span text)
{
    for (int word = 0; words_of(row)[word]; word++)
        for (trn_span rest = trn_span_of(words_of(row)[word]); rest.start < rest.end;) {
            const trn_span spelling = first_spelling(rest.start);
            if (trn_same_word(spelling, text))
                return word;
            rest.start = spelling.end;
            trn_skip(&rest, "|");
        }
    return NO_WORD;
}

static size_t count_numbers(const trn_row *row)
{
    if (row->kind == TRN_NUMBER)
        return row->size / sizeof(double);
    if (row->kind == TRN_INTEGER)
        return row->size / sizeof(int32_t);
    return row->kind == TRN_WORD_OR_NUMBER;
}

static size_t number_offset(const trn_row *row, size_t index)
{
    if (row->kind == TRN_WORD_OR_NUMBER)
        return row->number_offset;
    return row->offset + index * (row->kind == TRN_INTEGER ? sizeof(int32_t) : sizeof(double));
}

static double get_number(const trn_row *row, const unsigned char *values, size_t index)
{
    int32_t integer = 0;
    double number = 0;
    if (row->kind == TRN_INTEGER) {
        memcpy(&integer, values + number_offset(row, index), sizeof integer);
        return integer;
    }
    memcpy(&number, values + number_offset(row, index), sizeof number);
    return number;
}

static void put_number(const trn_row *row, unsigned char *values, size_t index, double number)
{
    if (row->kind == TRN_INTEGER) {
        const int32_t integer = (int32_t)number;
        memcpy(values + number_offset(row, index), &integer, sizeof integer);
    } else {
        memcpy(values + number_offset(row, index), &number, sizeof number);
    }
}

/* The index of the word that the value stands for; count_words if it is not a word. */
static int get_word(const trn_row *row, const unsigned char *values)
{
    if (row->kind == TRN_SWITCH)
        return values[row->offset];
    if (row->kind == TRN_NUMBER || row->kind == TRN_INTEGER) {
        const double number = get_number(row, values, 0);
        return number == row->word_value || isnan(number) ? 0 : count_words(row);
    }
    int word = 0;
    memcpy(&word, values + row->offset, sizeof word);
    return word;
}

static void put_word(const trn_row *row, unsigned char *values, int word)
{
    if (row->kind == TRN_SWITCH)
        values[row->offset] = (unsigned char)word;
    else if (row->kind == TRN_WORD || row->kind == TRN_WORD_OR_NUMBER)
        memcpy(values + row->offset, &word, sizeof word);
    for (size_t i = 0; i < count_numbers(row); i++)
        put_number(row, values, i, row->word_value);
}

static bool refuse(const trn_row *row, trn_span text, trn_text *reason)
{
    trn_add(reason, "must be ");
    trn_add_allowed(reason, row);
    if (count_numbers(row) == 1 && trn_find(text, ",") < text.end)
        trn_add(reason, "; write a point for decimals, and nothing between thousands");
    return false;
}

static bool parse_numbers(const trn_row *row, trn_span text, unsigned char *values,
                          trn_text *reason)
{
    const size_t wanted = count_numbers(row);
    double numbers[MAX_NUMBERS] = {0};
    bool valid = wanted > 0 && trn_read_numbers(text, numbers, wanted) == TRN_LIST_READ;
    double single = 0;
    const trn_list_result as_one =
        row->one_fills_all ? trn_read_numbers(text, &single, 1) : TRN_LIST_WRONG;
    if (valid && as_one != TRN_LIST_WRONG && row->kind == TRN_NUMBER && numbers[0] != numbers[1]) {
        trn_add(reason, "is ambiguous: for one number write a decimal point, and for two put a "
                        "space after the comma");
        return false;
    }
    if (!valid && as_one == TRN_LIST_READ) {
        valid = true;
        for (size_t i = 0; i < wanted; i++)
            numbers[i] = single;
    }

    valid = valid && !(row->ascending && numbers[0] >= numbers[1]);
    for (size_t i = 0; valid && i < wanted; i++)
        valid = numbers[i] >= row->low && numbers[i] <= row->high &&
                (row->kind != TRN_INTEGER || numbers[i] == floor(numbers[i]));
    if (!valid)
        return refuse(row, text, reason);
    put_word(row, values, count_words(row));
    for (size_t i = 0; i < wanted; i++)
        put_number(row, values, i, numbers[i]);
    return true;
}

static bool parse_path(const trn_row *row, trn_span text, unsigned char *values, trn_text *reason)
{
    const int word = find_word(row, text);
    if (word != NO_WORD)
        text = first_spelling(words_of(row)[word]);
    if (trn_length(text) >= row->size || trn_find(text, "\r\n") < text.end) {
        trn_add(reason, "must be a path on one line, of fewer bytes than ");
        trn_add_number(reason, (double)row->size);
        return false;
    }
    memset(values + row->offset, 0, row->size);
    memcpy(values + row->offset, text.start, trn_length(text));
    /* So that a file which is saved on Windows opens elsewhere. */
    trn_path_use_slashes((char *)values + row->offset);
    return true;
}

bool trn_value_parse(const trn_row *row, trn_span text, unsigned char *values, trn_text *reason)
{
    if (row->kind == TRN_PATH)
        return parse_path(row, text, values, reason);
    text = trn_trim(text);
    if (row->kind == TRN_SET) {
        trn_set set;
        if (!trn_read_set(row, text, &set))
            return refuse(row, text, reason);
        memcpy(values + row->offset, &set, sizeof set);
        return true;
    }
    const int word = find_word(row, text);
    if (word == NO_WORD)
        return parse_numbers(row, text, values, reason);
    put_word(row, values, word);
    return true;
}

void trn_add_value(trn_text *text, const trn_row *row, const unsigned char *values)
{
    if (row->kind == TRN_PATH) {
        trn_add(text, (const char *)values + row->offset);
        return;
    }
    if (row->kind == TRN_SET) {
        trn_set set;
        memcpy(&set, values + row->offset, sizeof set);
        trn_add_set(text, row, set);
        return;
    }
    const char *spellings = words_of(row)[get_word(row, values)];
    if (spellings) {
        trn_add_span(text, first_spelling(spellings));
        return;
    }
    bool one_will_do = row->one_fills_all;
    for (size_t i = 1; i < count_numbers(row); i++)
        one_will_do = one_will_do && get_number(row, values, i) == get_number(row, values, 0);
    for (size_t i = 0; i < (one_will_do ? 1 : count_numbers(row)); i++) {
        trn_add(text, i > 0 ? ", " : "");
        trn_add_number(text, get_number(row, values, i));
    }
}

/* Spares the reader from counting zeros. */
static void add_limit(trn_text *text, double limit)
{
    const double exponent = fabs(limit) >= 1e9 ? floor(log10(fabs(limit))) : 0;
    trn_add_number(text, limit / pow(10, exponent));
    if (exponent > 0) {
        trn_add(text, "e");
        trn_add_number(text, exponent);
    }
}

static void add_allowed_numbers(trn_text *text, const trn_row *row)
{
    const size_t count = row->kind == TRN_SET ? 1 : count_numbers(row);
    trn_add(text, row->one_fills_all ? "one or " : "");
    trn_add(text, count == 1 ? "a " : count == 2 ? "two " : "three ");
    trn_add(text, row->ascending ? "rising " : "");
    trn_add(text, row->kind == TRN_INTEGER || row->kind == TRN_SET ? "whole number" : "number");
    trn_add(text, count > 1 ? "s" : "");
    if (row->high < DBL_MAX) {
        trn_add(text, " from ");
        add_limit(text, row->low);
        trn_add(text, " to ");
        add_limit(text, row->high);
    } else if (row->low > -DBL_MAX) {
        trn_add(text, " of at least ");
        add_limit(text, row->low);
    }
}

void trn_add_allowed(trn_text *text, const trn_row *row)
{
    if (row->kind == TRN_SWITCH) {
        trn_add(text, "on or off");
        return;
    }
    for (const char *const *word = words_of(row); *word; word++) {
        trn_add_span(text, first_spelling(*word));
        /* The last choice is a word only if nothing else is allowed. */
        if (row->kind != TRN_WORD)
            trn_add(text, word[1] ? ", " : " or ");
        else if (word[1])
            trn_add(text, word[2] ? ", " : " or ");
    }
    if (row->kind == TRN_PATH)
        trn_add(text, "a path");
    else if (row->kind != TRN_WORD)
        add_allowed_numbers(text, row);
    if (row->kind == TRN_SET)
        trn_add(text, ", or a list of those");
}

void trn_describe_row(const trn_row *row, terrain_setting_info *info)
{
    trn_text allowed = trn_text_in(info->allowed, sizeof info->allowed);
    trn_add_allowed(&allowed, row);
    info->help = row->help;
    info->words = words_of(row);
    info->words_only = row->kind == TRN_SWITCH || row->kind == TRN_WORD;
    info->numbers = (int32_t)count_numbers(row);
    info->whole = row->kind == TRN_INTEGER;
    info->low = row->low;
    info->high = row->high;
}

bool trn_is_relative_path(const trn_row *row, trn_span text)
{
    return row->kind == TRN_PATH && trn_length(text) > 0 && find_word(row, text) == NO_WORD &&
           !trn_path_is_absolute(text.start, trn_length(text));
}
