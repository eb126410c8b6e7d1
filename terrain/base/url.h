/* Paths that are URLs. */
#ifndef TRN_BASE_URL_H
#define TRN_BASE_URL_H

#include "base/host.h"

bool trn_is_url(const char *path);
/* A copy of a path that is fit for messages. A URL loses its user, password, query and fragment,
 * which may hold a signature. */
char *trn_copy_without_secrets(const trn_host *host, const char *path, terrain_error *error);

#endif
