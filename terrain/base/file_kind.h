/* Tells kinds of file apart, so that no writer replaces a file of another kind than its own. */
#ifndef TRN_BASE_FILE_KIND_H
#define TRN_BASE_FILE_KIND_H

#include <terrain/file.h>

enum {
    TRN_KIND_SAMPLE_BYTES = 1024
};

/* Such as "a PNG picture". NULL for a value that is not in the enum. */
const char *trn_file_kind_name(terrain_file_kind kind);

/* What the file at `path`, which starts with `start`, is if it is recognisably not of `kind`.
 * NULL if it is of that kind, or might be a damaged one. */
const char *trn_other_file_kind(terrain_file_kind kind, const char *path, const uint8_t *start,
                                size_t count);

#endif
