#include "settings/text.h"

trn_span trn_span_of(const char *text)
{
    return (trn_span){text, text + strlen(text)};
}

size_t trn_length(trn_span span)
{
    return (size_t)(span.end - span.start);
}

bool trn_skip(trn_span *span, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (trn_length(*span) < length || memcmp(span->start, prefix, length) != 0)
        return false;
    span->start += length;
    return true;
}

static bool skip_last(trn_span *span, const char *suffix)
{
    const size_t length = strlen(suffix);
    if (trn_length(*span) < length || memcmp(span->end - length, suffix, length) != 0)
        return false;
    span->end -= length;
    return true;
}

trn_span trn_trim(trn_span span)
{
    static const char *const blanks[] = {" ", "\t", "\r", "\n", "\f", "\v", "\xC2\xA0"};
    for (size_t blank = 0; blank < TRN_COUNT(blanks);)
        blank = trn_skip(&span, blanks[blank]) || skip_last(&span, blanks[blank]) ? 0 : blank + 1;
    return span;
}

const char *trn_find(trn_span span, const char *bytes)
{
    while (span.start < span.end && !strchr(bytes, *span.start))
        span.start++;
    return span.start;
}

char trn_fold(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return (char)(letter - 'A' + 'a');
    if (letter == '-')
        return '_';
    return letter;
}

bool trn_same_word(trn_span a, trn_span b)
{
    if (trn_length(a) != trn_length(b))
        return false;
    for (size_t i = 0; i < trn_length(a); i++)
        if (trn_fold(a.start[i]) != trn_fold(b.start[i]))
            return false;
    return true;
}

trn_text trn_text_in(char *bytes, size_t capacity)
{
    if (bytes && capacity > 0)
        bytes[0] = '\0';
    return (trn_text){.bytes = bytes, .capacity = capacity};
}

void trn_add_span(trn_text *text, trn_span span)
{
    const size_t length = trn_length(span);
    if (text->bytes && text->length < text->capacity) {
        const size_t room = text->capacity - text->length - 1;
        const size_t copied = length < room ? length : room;
        memcpy(text->bytes + text->length, span.start, copied);
        text->bytes[text->length + copied] = '\0';
    }
    text->length += length;
}

void trn_add(trn_text *text, const char *more)
{
    trn_add_span(text, trn_span_of(more));
}
