/* What the library needs of terrain_output beyond the public calls. */
#ifndef TRN_BASE_OUTPUT_H
#define TRN_BASE_OUTPUT_H

#include "base/drafts.h"
#include "base/host.h"

struct terrain_output {
    trn_host host;
    char path[TERRAIN_PATH_BYTES];   /* As the caller spelt it, for messages. */
    char target[TERRAIN_PATH_BYTES]; /* With its links followed. */
    char draft[TERRAIN_PATH_BYTES + TRN_DRAFT_SUFFIX_BYTES]; /* Empty if there is none. */
    trn_os_file file; /* Closed once the draft is another library's. */
    uint64_t length;
    bool stream, spoilt;
};

/* Fails for a pipe or a device. */
bool trn_output_has_draft(const terrain_output *output, terrain_error *error);

#endif
