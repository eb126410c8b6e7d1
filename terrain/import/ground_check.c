#include "import/ground_check.h"

#include <stdio.h>

#include "import/cell_size.h"
#include "import/source_text.h"

enum {
    SURVEY_SAMPLES = 1 << 20,
    STEEPEST_MAP = 10 /* Its relief over its width. */
};

/* Beyond the deepest trench and the highest peak. */
static const double EARTHLY_METRES = 12000;
/* For a file with no size, which may as well hold codes. */
static const double UNSCALED_METRES = 200000;

/* Dry land lies between these. */
static const double LAND_METRES[2] = {-450, 9000};
/* A step that no ground makes without one sample on the way. */
static const double SHEER_METRES = 500;

static bool is_customary_fill(double sample)
{
    static const double SIZES[] = {99,      99.9,     99.99,      999,        999.9,     999.99,
                                   8888,    9998,     9999,       9999.9,     9999.99,   32766,
                                   32767,   32768,    65535,      99999,      99999.9,   999999,
                                   9999999, 99999999, 2147483647, 2147483648, 4294967295};
    for (size_t i = 0; i < IMPORT_COUNT(SIZES); i++)
        if (fabs(fabs(sample) - SIZES[i]) <= 1e-7 * SIZES[i])
            return sample < 0 || SIZES[i] >= 9999;
    return false;
}

/* Such as -500 or -10000: people choose a whole number that is the height of no land. */
static bool is_chosen_fill(const trn_height_rule *rule, double sample, double gap)
{
    const double metres = trn_sample_in_metres(rule, sample);
    return sample == round(sample) && (metres < LAND_METRES[0] || metres > LAND_METRES[1]) &&
           gap > SHEER_METRES;
}

static bool may_be_fill(const trn_height_rule *rule, const double outermost[2])
{
    return isfinite(outermost[0]) &&
           (is_customary_fill(outermost[0]) ||
            is_chosen_fill(rule, outermost[0], fabs((outermost[1] - outermost[0]) * rule->scale)));
}

/* Every code of an image is a height. */
static bool may_hold_fill(const trn_importer *importer, const trn_mosaic_piece *piece)
{
    const bool real = piece->raster->layout.kind == TRN_FLOAT_SAMPLES;
    return !importer->options.no_nodata && !piece->raster->exported && !piece->rule.unranged &&
           (real || !piece->rule.ranged);
}

static bool are_no_fractions(const trn_mosaic_piece *piece, const trn_extremes *samples)
{
    const trn_height_rule *rule = &piece->rule;
    return rule->ranged && piece->raster->layout.kind == TRN_FLOAT_SAMPLES &&
           !(rule->scale == rule->unit && rule->offset == 0) &&
           (samples->low[0] < -1.5 || samples->high[0] > 2.5);
}

static double map_width(const trn_mosaic *mosaic)
{
    return fmax(mosaic->width * mosaic->spacing[0], mosaic->height * mosaic->spacing[1]);
}

bool trn_samples_are_doubtful(const trn_importer *importer, const trn_mosaic_piece *piece,
                              const trn_extremes *samples)
{
    return are_no_fractions(piece, samples) ||
           (may_hold_fill(importer, piece) &&
            (may_be_fill(&piece->rule, samples->low) || may_be_fill(&piece->rule, samples->high)));
}

bool trn_heights_are_doubtful(const trn_mosaic *mosaic, double low, double high)
{
    return low < -EARTHLY_METRES || high > EARTHLY_METRES ||
           high - low > STEEPEST_MAP * map_width(mosaic);
}

typedef struct ground_survey {
    trn_importer *importer;
    trn_mosaic *mosaic;
    trn_extremes *samples; /* Of each piece. */
    float *band;
    trn_extremes metres; /* Of all. */
} ground_survey;

static bool survey_piece(ground_survey *survey, size_t index, terrain_error *error)
{
    const trn_mosaic_piece *piece = &survey->mosaic->pieces[index];
    const trn_source_raster *raster = piece->raster;
    trn_block_decoder decoder = {.hooks = &survey->importer->hooks, .raster = raster};
    trn_sample_findings findings = {.samples = TRN_NO_EXTREMES};
    /* Whole blocks where they fit, in the file's own order. */
    const int32_t blocks = trn_greater(
        SURVEY_SAMPLES / 4 / raster->layout.block_height / raster->layout.block_width, 1);
    const int32_t across = trn_lesser(blocks * raster->layout.block_width, SURVEY_SAMPLES);
    const int32_t down = trn_lesser(raster->layout.block_height, SURVEY_SAMPLES / across);
    bool read = true;
    for (size_t i = 0; i < raster->area_count || i == 0; i++) {
        const terrain_rect area =
            raster->area_count > 0 ? raster->areas[i] : trn_raster_rect(raster);
        for (int32_t row = area.row; read && row < area.row + area.height; row += down)
            for (int32_t column = area.column; read && column < area.column + area.width;
                 column += across) {
                const trn_sample_window window = {
                    trn_piece_to_grid(piece, (terrain_rect){column, row, across, down}), 1,
                    survey->band, (size_t)across};
                read = trn_carry_on(survey->importer, error) &&
                       trn_piece_read(survey->mosaic, piece, &decoder, &window, &findings, error);
            }
    }
    trn_decoder_close(&decoder);
    survey->samples[index] = findings.samples;
    return read;
}

static void total_metres(ground_survey *survey)
{
    survey->metres = TRN_NO_EXTREMES;
    for (size_t i = 0; i < 2 * survey->mosaic->count; i++) {
        const trn_height_rule *rule = &survey->mosaic->pieces[i / 2].rule;
        trn_extremes_include(&survey->metres,
                             trn_sample_in_metres(rule, survey->samples[i / 2].low[i % 2]));
        trn_extremes_include(&survey->metres,
                             trn_sample_in_metres(rule, survey->samples[i / 2].high[i % 2]));
    }
}

/* Ground is continuous, so fill is a lowest or highest value that stands apart from all others. One
 * that programs are known to write needs less of a gap than any other. */
static bool is_fill(const ground_survey *survey, const trn_mosaic_piece *piece, double sample)
{
    const trn_extremes *all = &survey->metres;
    const double metres = trn_sample_in_metres(&piece->rule, sample);
    const bool lowest = metres == all->low[0];
    if (!may_hold_fill(survey->importer, piece) || !(lowest || metres == all->high[0]))
        return false;
    const double next = lowest ? all->low[1] : all->high[1];
    const double gap = fabs(metres - next);
    const double rest = fabs((lowest ? all->high[1] : all->low[1]) - next);
    if (is_customary_fill(sample))
        return !(gap <= fmax(rest / 10, 3 * survey->mosaic->spacing[0])) ||
               (fabs(metres) > EARTHLY_METRES &&
                is_customary_fill((next - piece->rule.offset) / piece->rule.scale));
    if (is_chosen_fill(&piece->rule, sample, gap) && all->low[1] < all->high[1] &&
        fabs(next) <= EARTHLY_METRES && gap > fmax(rest / 4, 10 * survey->mosaic->spacing[0]))
        return true;
    return fabs(metres) > EARTHLY_METRES && fabs(next) <= EARTHLY_METRES && gap > 2 * rest &&
           gap > EARTHLY_METRES / 2 && gap > 3 * survey->mosaic->spacing[0];
}

static bool remove_fill(ground_survey *survey, terrain_error *error)
{
    for (bool found = true; found;) {
        found = false;
        total_metres(survey);
        for (size_t i = 0; i < 2 * survey->mosaic->count; i++) {
            trn_mosaic_piece *piece = &survey->mosaic->pieces[i / 2];
            const trn_extremes *samples = &survey->samples[i / 2];
            const double sample = i % 2 ? samples->high[0] : samples->low[0];
            if (!isfinite(sample) || !is_fill(survey, piece, sample) ||
                !trn_height_rule_add_void(&piece->rule, &piece->raster->layout, sample, true))
                continue;
            found = true;
            if (!survey_piece(survey, i / 2, error))
                return false;
        }
    }
    return true;
}

/* Codes that stand for no known heights get a relief of a tenth of the map's width. */
static void invent_range(ground_survey *survey)
{
    trn_mosaic *mosaic = survey->mosaic;
    const double relief = trn_greater(mosaic->width - 1, 1) * mosaic->spacing[0] / 10;
    const double low = survey->metres.low[0];
    const double scale = relief / fmax(survey->metres.high[0] - low, 1);
    for (size_t i = 0; i < mosaic->count; i++) {
        mosaic->pieces[i].rule.scale = scale;
        mosaic->pieces[i].rule.offset = -low * scale;
    }
    trn_assume(survey->importer,
               "%s does not say what heights its codes stand for, so its relief is made %s m, a "
               "tenth of its width. Give the heights of its lowest and highest possible codes as "
               "import.height_range, or set import.height_unit if the codes are heights.",
               mosaic->pieces->raster->path, trn_show_decimal(relief, 6).text);
}

/* The piece that reaches furthest from sea level. */
static const trn_mosaic_piece *find_culprit(const ground_survey *survey)
{
    const double worst = fmax(-survey->metres.low[0], survey->metres.high[0]);
    const trn_mosaic_piece *piece = survey->mosaic->pieces;
    for (size_t i = 0; i + 1 < survey->mosaic->count; i++, piece++)
        if (fabs(trn_sample_in_metres(&piece->rule, survey->samples[i].low[0])) == worst ||
            fabs(trn_sample_in_metres(&piece->rule, survey->samples[i].high[0])) == worst)
            break;
    return piece;
}

static bool refuse_heights(const ground_survey *survey, const char *fault, terrain_error *error)
{
    const trn_mosaic_piece *piece = find_culprit(survey);
    const char *cause =
        "If its samples are codes, give the heights of the lowest and highest possible code as "
        "import.height_range. If they are in another unit, set import.height_unit to feet, dm, cm "
        "or mm. If one value marks voids, set import.nodata.";
    /* The first byte of an earthly height is 0 to 3 in Terrain-RGB, and near 128 in Terrarium. */
    const trn_extremes *samples = &survey->samples[piece - survey->mosaic->pieces];
    if (piece->rule.encoding == TRN_TERRAIN_RGB && samples->low[0] > 0x500000 &&
        samples->high[0] < 0xb00000)
        cause = "Its colours are probably packed the other way: set import.encoding=terrarium.";
    else if (piece->rule.encoding == TRN_TERRARIUM && samples->high[0] < 0x040000)
        cause = "Its colours are probably packed the other way: set import.encoding=terrain-rgb.";
    else if (piece->rule.encoding != TRN_NOT_ENCODED)
        cause = "Its colours fit neither import.encoding: it is a picture, or has been resized or "
                "retouched.";
    else if (piece->raster->library == TRN_NOT_CODED &&
             piece->raster->layout.kind == TRN_FLOAT_SAMPLES)
        cause = "Check import.raw_type, and import.nodata.";
    return IMPORT_REFUSE(error,
                         "The heights of %s run from %s to %s m, %s. %s If they are right as they "
                         "are, as on Mars, set import.height_unit=metres.",
                         piece->raster->path, trn_show_decimal(survey->metres.low[0], 7).text,
                         trn_show_decimal(survey->metres.high[0], 7).text, fault, cause);
}

static bool refuse_cells(const ground_survey *survey, terrain_error *error)
{
    const trn_mosaic *mosaic = survey->mosaic;
    double cell[2];
    char advice[200] = "Give their size in metres as import.cell_size. If that is right, the "
                       "heights are in another unit: set import.height_unit to dm, cm or mm.";
    if (trn_measure_cell_in_degrees(survey->importer, mosaic, cell))
        (void)snprintf(advice, sizeof advice,
                       "Its coordinates look like degrees; if so, set import.cell_size=%sx%s.",
                       trn_show_decimal(cell[0], 7).text, trn_show_decimal(cell[1], 7).text);
    return IMPORT_REFUSE(
        error,
        "%s would be a tower, %s m high and %s m wide, so its cells may not be the %s "
        "m that they seem. %s If it is a tower, set import.cell_size to the size that they seem.",
        mosaic->pieces->raster->path,
        trn_show_decimal(survey->metres.high[0] - survey->metres.low[0], 4).text,
        trn_show_decimal(map_width(mosaic), 4).text, trn_show_decimal(mosaic->spacing[0], 4).text,
        advice);
}

/* What a setting says outright is believed. */
static bool judge_heights(const ground_survey *survey, terrain_error *error)
{
    const trn_mosaic *mosaic = survey->mosaic;
    const trn_import_options *options = &survey->importer->options;
    for (size_t i = 0; i < mosaic->count; i++)
        if (are_no_fractions(&mosaic->pieces[i], &survey->samples[i]))
            return IMPORT_REFUSE(
                error,
                "import.height_range gives the heights of 0 and 1, but the samples of %s run from "
                "%s to %s. If they are heights already, set import.height_range=auto.",
                mosaic->pieces[i].raster->path, trn_show_decimal(survey->samples[i].low[0], 7).text,
                trn_show_decimal(survey->samples[i].high[0], 7).text);

    const trn_mosaic_piece *piece = find_culprit(survey);
    const trn_coordinate_system *system = piece->raster->system;
    const bool heights_given =
        !isnan(options->height_unit) || piece->rule.ranged || piece->raster->exported;
    const bool cells_given = !isnan(options->cell_size[0]);
    const bool unscaled = !mosaic->placed && !cells_given;
    const double bound =
        unscaled && piece->rule.encoding == TRN_NOT_ENCODED ? UNSCALED_METRES : EARTHLY_METRES;
    const double low = survey->metres.low[0];
    const double high = survey->metres.high[0];
    if (fmax(-low, high) > bound && !heights_given && !options->no_nodata &&
        !(system && system->extraterrestrial))
        return refuse_heights(survey, "which no ground on Earth does", error);
    const trn_extremes *samples = &survey->samples[piece - mosaic->pieces];
    const bool fill_kept =
        options->no_nodata && (fmax(-low, high) > bound || is_customary_fill(samples->low[0]) ||
                               is_customary_fill(samples->high[0]));
    if (high - low <= STEEPEST_MAP * map_width(mosaic) || unscaled || fill_kept ||
        piece->raster->exported)
        return true;
    if (mosaic->placed)
        return cells_given || (heights_given && fmax(-low, high) > bound) ||
               refuse_cells(survey, error);
    return heights_given ||
           refuse_heights(survey, "which is over ten times the map's width", error);
}

bool trn_check_ground(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error)
{
    const terrain_hooks *hooks = &importer->hooks;
    ground_survey survey = {.importer = importer,
                            .mosaic = mosaic,
                            .samples = IMPORT_NEW(hooks, trn_extremes, mosaic->count, error)};
    survey.band = survey.samples ? IMPORT_NEW(hooks, float, SURVEY_SAMPLES, error) : NULL;
    bool sound = survey.band != NULL;
    for (size_t i = 0; sound && i < mosaic->count; i++)
        sound = survey_piece(&survey, i, error);
    sound = sound && remove_fill(&survey, error);
    /* The baker refuses a map of voids. */
    if (sound && survey.metres.low[0] <= survey.metres.high[0]) {
        if (mosaic->pieces->rule.unranged)
            invent_range(&survey);
        else
            sound = judge_heights(&survey, error);
    }
    trn_import_free(hooks, survey.samples);
    trn_import_free(hooks, survey.band);
    return sound;
}
