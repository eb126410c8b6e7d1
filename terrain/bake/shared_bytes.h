/* Bytes that several threads write and read at any offset, in a file or in memory. */
#ifndef TRN_BAKE_SHARED_BYTES_H
#define TRN_BAKE_SHARED_BYTES_H

#include "base/reader.h"
#include "base/thread.h"

typedef struct trn_shared_bytes trn_shared_bytes;

trn_shared_bytes *trn_bytes_in_memory(const trn_host *host, terrain_error *error);
/* In the draft of `output`, which must outlive them. */
trn_shared_bytes *trn_bytes_in_output(terrain_output *output, terrain_error *error);
/* In a file with no name in the same folder, which not even a kill leaves behind. */
trn_shared_bytes *trn_bytes_beside_output(const terrain_output *output, terrain_error *error);
/* `shared` may be NULL. */
void trn_bytes_destroy(trn_shared_bytes *shared);

/* Adds `count` bytes to the length, and returns where they start. */
uint64_t trn_bytes_reserve(trn_shared_bytes *shared, uint64_t count);
/* The same for bytes that read as zeros until they are written. */
bool trn_bytes_reserve_zeros(trn_shared_bytes *shared, uint64_t count, uint64_t *start,
                             terrain_error *error);
bool trn_bytes_write(trn_shared_bytes *shared, uint64_t offset, const uint8_t *bytes, size_t count,
                     terrain_error *error);
bool trn_bytes_read(trn_shared_bytes *shared, uint64_t offset, uint8_t *bytes, size_t count,
                    terrain_error *error);

/* Opens finished bytes as if they were a file called `name`. The reader takes them over, even if it
 * fails to open. */
bool trn_bytes_into_reader(trn_shared_bytes *shared, const char *name, trn_reader *reader,
                           terrain_error *error);

#endif
