/* Settings files as Windows saves them. */
#ifndef TRN_SETTINGS_ENCODING_H
#define TRN_SETTINGS_ENCODING_H

#include "base/host.h"
#include "settings/text.h"

#define TRN_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A copy of `bytes` with a zero after it, turned into UTF-8 if it has UTF-16's byte order mark.
 * Refuses text that holds a zero. Free it with trn_free. */
char *trn_decode_text(const trn_host *host, trn_span bytes, const char *origin,
                      terrain_error *error);

#endif
