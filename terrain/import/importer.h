/* What every step of one import shares. It belongs to the thread that asked for the import. */
#ifndef TRN_IMPORT_IMPORTER_H
#define TRN_IMPORT_IMPORTER_H

#include <proj.h>

#include <terrain/import.h>

#include "base/host.h"
#include "settings/import_values.h"

typedef struct trn_importer {
    terrain_import_desc desc;
    trn_host host; /* Without the file hooks. */
    trn_import_values values;
    PJ_CONTEXT *proj;

    const char *warned[32]; /* The formats of the warnings so far. */
    size_t warning_count;
    char warnings[8192]; /* Their text, a line each. */
} trn_importer;

trn_importer *trn_importer_create(const terrain_import_desc *desc, terrain_error *error);
void trn_importer_destroy(trn_importer *importer);

/* A context that neither prints nor uses the network. */
PJ_CONTEXT *trn_quiet_proj(terrain_error *error);

/* Each warning is given once, however many files of a mosaic deserve it. */
void trn_warn(trn_importer *importer, const char *format, ...) TRN_PRINTF(2, 3);

/* Lets the host cancel during the work that comes before the bake. */
bool trn_carry_on(const trn_importer *importer, terrain_error *error);

#endif
