/* The rule by which a raster's samples become metres and voids. */
#ifndef TRN_IMPORT_HEIGHT_RULE_H
#define TRN_IMPORT_HEIGHT_RULE_H

#include "import/formats/block_decoder.h"

/* A sample value that marks a void, with the slack that rounding needs. */
typedef struct trn_void_marker {
    double value, slack;
    bool guessed;
} trn_void_marker;

typedef struct trn_height_rule {
    int32_t band; /* From 0. */
    trn_colour_encoding encoding;
    bool grey;     /* The height is the shade of a colour or palette entry, which must be grey. */
    bool unranged; /* The samples are codes, and nothing says what heights they stand for. */
    bool ranged;   /* import.height_range says so. */
    bool unit_declared; /* By the file or by a setting. */
    double unit;        /* Metres upwards, so negative for depths. Part of `scale` and `offset`. */
    double scale, offset;

    trn_void_marker markers[12];
    int32_t marker_count;
    double plain_low, plain_high; /* No marker lies between these. */
} trn_height_rule;

/* The two lowest and the two highest distinct values, the outermost first. Infinite while there
 * are too few. */
typedef struct trn_extremes {
    double low[2], high[2];
} trn_extremes;

#define TRN_NO_EXTREMES ((trn_extremes){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
void trn_extremes_include(trn_extremes *extremes, double value);

/* What reading has found. */
typedef struct trn_sample_findings {
    trn_extremes samples;               /* Of those that are not void, before they become metres. */
    const trn_void_marker *guess_found; /* One that a sample matched, or NULL. */
} trn_sample_findings;

bool trn_height_rule_choose(trn_importer *importer, const trn_source_raster *raster,
                            trn_height_rule *rule, terrain_error *error);
/* False if the rule has no room for more. */
bool trn_height_rule_add_void(trn_height_rule *rule, const trn_sample_layout *layout, double value,
                              bool guessed);

/* Writes a run's heights to every `step`th float from `heights`, and skips its voids. */
bool trn_heights_read(trn_block_decoder *decoder, const trn_height_rule *rule, trn_sample_run run,
                      float *heights, ptrdiff_t step, trn_sample_findings *findings,
                      terrain_error *error);

static inline double trn_sample_in_metres(const trn_height_rule *rule, double sample)
{
    return sample * rule->scale + rule->offset;
}

#endif
