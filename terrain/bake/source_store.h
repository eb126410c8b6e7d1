/* A store over a program's own source. An array, and the images of any source, are baked into
 * memory and then read like a file. */
#ifndef TRN_BAKE_SOURCE_STORE_H
#define TRN_BAKE_SOURCE_STORE_H

#include "tiles/store.h"

/* `source` is the caller's own, and is checked here. `settings` may be NULL. */
trn_store *trn_store_open_source(const trn_host *host, const terrain_source *source,
                                 const terrain_settings *settings, terrain_error *error);

#endif
