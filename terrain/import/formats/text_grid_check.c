/* An ESRI text grid has no checksum, and GDAL reads a word that is no number as 0, and never counts
 * the values. One too few would shift every row after it. */
#include <inttypes.h>
#include <stdlib.h>

#include "import/formats/format_readers.h"
#include "import/source_text.h"

enum {
    CHUNK_BYTES = 32 << 10,
    CHUNKS_BETWEEN_PROGRESS = 512
};

typedef struct grid_words {
    char word[64];
    size_t length;
    bool after_key, after_size; /* The last word was one of the header's. */
    uint64_t wanted, values, line;
} grid_words;

static bool is_sample(const char *word)
{
    static const char DIGITS[] = "0123456789";
    word += *word == '-' || *word == '+';
    const char *rest = word + strspn(word, DIGITS);
    if (*rest == '.' || *rest == ',')
        rest += 1 + strspn(rest + 1, DIGITS);
    if (rest > word && (*rest == 'e' || *rest == 'E'))
        rest += 1 + strspn(rest + 1, "+-0123456789");
    /* Old Windows programs print NaN as "1.#QNAN". */
    return rest > word ? *rest == '\0' || *rest == '#' : trn_is_among(word, "nan|null|inf");
}

static bool take_word(grid_words *words, const char *path, terrain_error *error)
{
    static const char KEYS[] =
        "ncols|nrows|xllcorner|yllcorner|xllcenter|yllcenter|cellsize|dx|dy|nodata_value";
    const char *word = words->word;
    const size_t length = words->length;
    words->word[length] = '\0';
    words->length = 0;
    if (words->after_size)
        words->wanted *= strtoull(word, NULL, 10);
    const bool in_header = words->after_key;
    /* By its ending, since the first may follow a byte order mark. */
    words->after_key = words->values == 0 && trn_ending_among(word, length, KEYS);
    words->after_size = words->after_key && trn_ending_among(word, length, "ncols|nrows");
    if (words->after_key || (in_header && is_sample(word)))
        return true;
    words->values++;
    return is_sample(word) ||
           IMPORT_REFUSE(error,
                         "Line %" PRIu64 " of %s holds \"%s\", which is no number. Write a void as "
                         "the NODATA_value, and nothing between thousands.",
                         words->line, path, word);
}

bool trn_text_grid_check(trn_importer *importer, const trn_source_file *file, terrain_error *error)
{
    grid_words words = {.wanted = 1, .line = 1};
    uint8_t bytes[CHUNK_BYTES + 1];
    for (uint64_t at = 0; at <= file->length; at += CHUNK_BYTES) {
        const bool last = file->length - at < CHUNK_BYTES;
        const size_t count = last ? (size_t)(file->length - at) : CHUNK_BYTES;
        if (!trn_source_read(file, at, bytes, count, error) ||
            (at / CHUNK_BYTES % CHUNKS_BETWEEN_PROGRESS == 0 && !trn_carry_on(importer, error)))
            return false;
        bytes[count] = ' ';
        for (size_t i = 0; i < count + last; i++) {
            if (bytes[i] > ' ' && words.length + 1 < sizeof words.word)
                words.word[words.length++] = (char)bytes[i];
            if (bytes[i] <= ' ' && words.length > 0 && !take_word(&words, file->path, error))
                return false;
            words.line += bytes[i] == '\n';
        }
    }
    return words.values == words.wanted ||
           IMPORT_REFUSE(error,
                         "%s is cut short or damaged: it holds %" PRIu64 " values, but its ncols "
                         "and nrows call for %" PRIu64 ".",
                         file->path, words.values, words.wanted);
}
