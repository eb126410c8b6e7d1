/* The operating system's decoder of UTF-16. */
#ifndef TRN_BASE_OS_TEXT_H
#define TRN_BASE_OS_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Returns the length of `text`, which gets no ending zero; SIZE_MAX if the bytes are not UTF-16 or
 * do not fit. */
size_t trn_os_utf16_to_utf8(const char *bytes, size_t count, bool big_endian, char *text,
                            size_t capacity);

#endif
