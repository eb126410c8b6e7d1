/* Advice to the system about memory. */
#ifndef TRN_BASE_LARGE_PAGES_H
#define TRN_BASE_LARGE_PAGES_H

#include <stddef.h>
#include <stdint.h>

/* For a large block that is read at random: asks for large pages, where the system gives them to
 * any process. They cost memory only when touched, 2 MiB at a time. */
void trn_prefer_large_pages(uint8_t *bytes, size_t count);

#endif
