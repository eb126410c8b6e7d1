/* Files that are still being written. The draft of NAME is NAME.PID-N.part. */
#ifndef TRN_BASE_DRAFTS_H
#define TRN_BASE_DRAFTS_H

#include "base/os_folder.h"

enum {
    TRN_DRAFT_SUFFIX_BYTES = 40
};

/* Makes an empty draft of `path`, after removing those that kills have left. `draft` gets its name,
 * and has TRN_DRAFT_SUFFIX_BYTES more room than `path` takes. A failure leaves the reason in errno.
 */
trn_os_file trn_create_draft(const char *path, char *draft);

#endif
