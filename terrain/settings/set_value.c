#include "settings/set_value.h"

#include "settings/number.h"

static bool add_member(const trn_row *row, trn_span member, trn_set *set)
{
    for (int word = 0; row->words[word]; word++)
        if (trn_same_word(trn_span_of(row->words[word]), member)) {
            set->words |= 1U << word;
            return true;
        }
    double number = 0;
    if (trn_read_numbers(member, &number, 1) != TRN_LIST_READ || number < row->low ||
        number > row->high || number != floor(number))
        return false;
    set->numbers |= 1U << (int)(number - row->low);
    return true;
}

bool trn_read_set(const trn_row *row, trn_span text, trn_set *set)
{
    *set = (trn_set){0, 0};
    while (text.start < text.end) {
        const char *end = trn_find(text, ", \t");
        const trn_span member = trn_trim((trn_span){text.start, end});
        if (trn_length(member) > 0 && !add_member(row, member, set))
            return false;
        text.start = end + (end < text.end);
    }
    return set->words || set->numbers;
}

void trn_add_set(trn_text *text, const trn_row *row, trn_set set)
{
    const char *separator = "";
    for (int word = 0; row->words[word]; word++)
        if (set.words >> word & 1) {
            trn_add(text, separator);
            trn_add(text, row->words[word]);
            separator = ", ";
        }
    for (int bit = 0; bit < 32; bit++)
        if (set.numbers >> bit & 1) {
            trn_add(text, separator);
            trn_add_number(text, row->low + bit);
            separator = ", ";
        }
}
