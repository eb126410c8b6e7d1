/* What every step of one import shares. Only the thread that asked for the import changes it. */
#ifndef TRN_IMPORT_IMPORTER_H
#define TRN_IMPORT_IMPORTER_H

#include <terrain/import.h>

#include "import/import_options.h"
#include "import/import_support.h"

/* A coordinate system. An import holds each one once, however many files use it. */
typedef struct trn_coordinate_system {
    char *as_declared; /* The text that it was made from. */
    char *text;        /* For terrain_georeference: true of heights in metres, upwards. */
    char name[160];
    double unit; /* Degrees in a unit of its coordinates if it is geographic, and else metres. */
    bool geographic;
    bool local; /* It is tied to no planet. */
    bool extraterrestrial;
    double height_unit; /* Metres; NaN if it says nothing of heights. */
    bool depth;         /* Its vertical axis points down. */
    /* The same for any two systems that place a map alike. */
    const struct trn_coordinate_system *horizontal;
    struct trn_coordinate_system *next;
} trn_coordinate_system;

typedef struct trn_importer {
    terrain_import_desc desc;
    terrain_hooks hooks; /* Without the file hooks. */
    trn_import_options options;
    trn_coordinate_system *systems;

    trn_path_list inputs;    /* Every file and folder on disk that the map depends on. */
    trn_path_list unchecked; /* Files whose damage no decoder would notice. */

    terrain_import_report report;
    /* The assumptions so far, a line each, after a letter: W for a warning, and else N. */
    char journal[sizeof(((terrain_import_report *)0)->assumptions)];
    const char *formats[48]; /* Of those lines. */
    size_t format_count;
    double progress;
} trn_importer;

trn_importer *trn_importer_create(const terrain_import_desc *desc, terrain_error *error);
/* Hands the report to the caller. */
void trn_importer_destroy(trn_importer *importer);

/* Each reports an assumption once, however many files of a mosaic need it. The first also warns of
 * it; the second is for those that are nearly always right. */
#define trn_assume(importer, ...) trn_add_assumption(importer, true, __VA_ARGS__)
#define trn_assume_quietly(importer, ...) trn_add_assumption(importer, false, __VA_ARGS__)
void trn_add_assumption(trn_importer *importer, bool warn, const char *format, ...)
    IMPORT_PRINTF(3, 4);
/* Takes one line of a journal, without its newline. */
void trn_repeat_assumption(trn_importer *importer, const char *line);

/* A terrain_progress_fn. What the host sees never goes back, even if the bake starts again. */
bool trn_import_progress(void *importer, double fraction);
/* Lets the host cancel during the work that comes before the bake. */
bool trn_carry_on(trn_importer *importer, terrain_error *error);

const trn_coordinate_system *trn_known_system(const trn_importer *importer,
                                              const char *as_declared);
/* Adds a system with copies of both texts, for the caller to complete. */
trn_coordinate_system *trn_add_system(trn_importer *importer, const char *as_declared,
                                      const char *text, terrain_error *error);

/* NULL, for an unknown system, equals only NULL. */
static inline bool trn_places_alike(const trn_coordinate_system *a, const trn_coordinate_system *b)
{
    return a && b ? a->horizontal == b->horizontal : a == b;
}

#endif
