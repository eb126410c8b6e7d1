/* The C library does the arithmetic. It is never shown a decimal mark, nor trusted for one. */
#include "settings/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <terrain/settings.h>

enum {
    MAX_DIGITS = 400, /* Enough for the largest double written out in full. */
    MAX_EXPONENT = 100000
};

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static trn_span take_digits(trn_span *span)
{
    const char *start = span->start;
    while (span->start < span->end && is_digit(*span->start))
        span->start++;
    return (trn_span){start, span->start};
}

/* True for a minus, which text pasted from a document may have as U+2212. */
static bool take_sign(trn_span *span)
{
    return !trn_skip(span, "+") && (trn_skip(span, "-") || trn_skip(span, "\xE2\x88\x92"));
}

static int take_exponent(trn_span *span)
{
    trn_span rest = *span;
    if (!trn_skip(&rest, "e") && !trn_skip(&rest, "E"))
        return 0;
    const bool negative = take_sign(&rest);
    const trn_span digits = take_digits(&rest);
    int exponent = 0;
    for (const char *digit = digits.start; digit < digits.end && exponent < MAX_EXPONENT; digit++)
        exponent = exponent * 10 + (*digit - '0');
    if (trn_length(digits) > 0)
        *span = rest;
    return negative ? -exponent : exponent;
}

/* Reads a number such as -1.5e3 from the start of `span`, and steps past it. `point` is the decimal
 * mark. A number too large for a double is infinite. */
static bool take_number(trn_span *span, char point, double *value)
{
    trn_span rest = *span;
    const bool negative = take_sign(&rest);
    const trn_span whole = take_digits(&rest);
    trn_span fraction = {rest.start, rest.start};
    if (trn_skip(&rest, (const char[]){point, '\0'}))
        fraction = take_digits(&rest);
    const size_t digits = trn_length(whole) + trn_length(fraction);
    if (digits == 0 || digits > MAX_DIGITS)
        return false;
    const int exponent = take_exponent(&rest) - (int)trn_length(fraction);

    /* Not by snprintf, which would take most of the time of a file of points. */
    char plain[MAX_DIGITS + 16];
    plain[0] = negative ? '-' : '+';
    memcpy(plain + 1, whole.start, trn_length(whole));
    memcpy(plain + 1 + trn_length(whole), fraction.start, trn_length(fraction));
    char *end = plain + 1 + digits;
    *end++ = 'e';
    *end++ = exponent < 0 ? '-' : '+';
    for (int place = 10 * MAX_EXPONENT; place > 0; place /= 10)
        *end++ = (char)('0' + abs(exponent) / place % 10);
    *end = '\0';
    *value = strtod(plain, NULL);
    *span = rest;
    return true;
}

/* Steps past `word`, in any letter case. */
static bool take_word(trn_span *span, const char *word)
{
    const size_t length = strlen(word);
    if (trn_length(*span) < length ||
        !trn_same_word((trn_span){span->start, span->start + length}, trn_span_of(word)))
        return false;
    span->start += length;
    return true;
}

static bool take_nan_or_infinity(trn_span *span, double *value)
{
    trn_span rest = *span;
    const bool negative = take_sign(&rest);
    if (take_word(&rest, "nan"))
        *value = NAN;
    else if (take_word(&rest, "infinity") || take_word(&rest, "inf"))
        *value = negative ? -INFINITY : INFINITY;
    else
        return false;
    *span = rest;
    return true;
}

/* Whether the text starts with a number such as 1,500 or 12.000. */
static bool may_part_thousands(trn_span text)
{
    (void)take_sign(&text);
    const trn_span whole = take_digits(&text);
    return trn_length(whole) >= 1 && trn_length(whole) <= 3 && *whole.start != '0' &&
           (trn_skip(&text, ",") || trn_skip(&text, ".")) && trn_length(take_digits(&text)) == 3;
}

static bool has_decimal_comma(trn_span text)
{
    (void)take_sign(&text);
    return trn_length(take_digits(&text)) > 0 && trn_skip(&text, ",") &&
           trn_length(take_digits(&text)) > 0;
}

static bool take_separator(trn_span *span, bool decimal_commas)
{
    const char *start = span->start;
    *span = trn_trim(*span);
    if ((!decimal_commas && trn_skip(span, ",")) || trn_skip(span, ";") || take_word(span, "x") ||
        trn_skip(span, "\xC3\x97"))
        *span = trn_trim(*span);
    return span->start > start;
}

static trn_list_result read_list(trn_span text, bool decimal_commas, double *numbers, size_t count)
{
    const bool has_point = trn_find(text, ".") < text.end;
    bool doubted = false, settled = false;
    text = trn_trim(text);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && !take_separator(&text, decimal_commas))
            return TRN_LIST_WRONG;
        const char point = decimal_commas && has_decimal_comma(text) ? ',' : '.';
        if (decimal_commas && may_part_thousands(text))
            doubted = true;
        else if (point == ',' && !has_point)
            settled = true;
        if (!take_number(&text, point, &numbers[i]) && !take_nan_or_infinity(&text, &numbers[i]))
            return TRN_LIST_WRONG;
    }
    if (text.start < text.end)
        return TRN_LIST_WRONG;
    return doubted && !settled ? TRN_LIST_AMBIGUOUS : TRN_LIST_READ;
}

trn_list_result trn_read_numbers(trn_span text, double *numbers, size_t count)
{
    if (read_list(text, false, numbers, count) == TRN_LIST_READ)
        return TRN_LIST_READ;
    return read_list(text, true, numbers, count);
}

bool terrain_parse_numbers(const char *text, double *numbers, size_t count, terrain_error *error)
{
    if (!text || !numbers)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The text or the numbers are NULL.");
    const trn_span span = trn_trim(trn_span_of(text));
    const char *comma = strchr(text, ',');
    const bool in_number = comma && comma > text && is_digit(comma[-1]) && is_digit(comma[1]);
    return trn_read_numbers(span, numbers, count) == TRN_LIST_READ ||
           TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "Expected %zu number%s, but found \"%.*s\".%s",
                    count, count == 1 ? "" : "s", TRN_SHOW(span),
                    in_number ? " Write a point for decimals, and nothing between thousands." : "");
}

void trn_add_number(trn_text *text, double value)
{
    if (!isfinite(value)) {
        trn_add(text, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return;
    }
    char local[48];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(local, sizeof local, "%.*g", digits, value);
        if (strtod(local, NULL) == value)
            break;
    }
    /* Whatever stands between the two runs of digits is the locale's decimal mark. */
    const char *mark = local + strspn(local, "-0123456789");
    const char *rest = mark + strcspn(mark, "0123456789e");
    trn_add_span(text, (trn_span){local, mark});
    trn_add(text, rest > mark ? "." : "");
    trn_add(text, rest);
}
