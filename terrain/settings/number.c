/* The C library does the arithmetic. It is never shown a decimal mark, nor trusted for one. */
#include "settings/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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

bool trn_read_number(trn_span *span, char point, double *value)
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

    char plain[MAX_DIGITS + 16];
    (void)snprintf(plain, sizeof plain, "%s%.*s%.*se%d", negative ? "-" : "",
                   (int)trn_length(whole), whole.start, (int)trn_length(fraction), fraction.start,
                   exponent);
    *value = strtod(plain, NULL);
    *span = rest;
    return true;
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
