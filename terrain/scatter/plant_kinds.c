#include "scatter/plant_kinds.h"

#include "base/numbers.h"
#include "material/climate.h"

/* Beyond any height or slope, and still safe to compute with. */
#define UNLIMITED 1e12f

/* Sets of materials, as the words of plantN.layers have them. */
enum {
    ON_ALL = 1 << TRN_LAYERS_ALL,
    ON_GRASS = 1 << TRN_MATERIAL_GRASS,
    ON_EARTH = ON_GRASS | 1 << TRN_MATERIAL_SOIL,
    ON_LOOSE = ON_EARTH | 1 << TRN_MATERIAL_SCREE | 1 << TRN_MATERIAL_GRAVEL,
    ON_ALL_BUT_SNOW = ON_LOOSE | 1 << TRN_MATERIAL_ROCK | 1 << TRN_MATERIAL_MUD
};

/* What `auto` stands for. */
typedef struct way_of_life {
    float density;
    uint32_t materials;
    float steepest;
    trn_woods_habit woods;
    float clumping;
    float room; /* The spacing, as a share of the mean distance. */
    float size[2], lean;
} way_of_life;

static way_of_life way_of(terrain_plant_form form, trn_climate climate)
{
    static const way_of_life green[] = {
        [TERRAIN_PLANT_CUSTOM] =
            {0.004f, ON_ALL, 35, TRN_WOODS_ANYWHERE, 0.3f, 0.3f, {0.8f, 1.2f}, 0},
        [TERRAIN_PLANT_GRASS] = {8, ON_GRASS, 50, TRN_WOODS_OUTSIDE, 0.3f, 0, {0.25f, 0.6f}, 0.4f},
        [TERRAIN_PLANT_CONIFER] =
            {0.018f, ON_EARTH, 44, TRN_WOODS_INSIDE, 0.25f, 0.42f, {11, 25}, 0.03f},
        [TERRAIN_PLANT_BROADLEAF] =
            {0.018f, ON_EARTH, 44, TRN_WOODS_INSIDE, 0.25f, 0.42f, {9, 20}, 0.06f},
        [TERRAIN_PLANT_BUSH] =
            {0.016f, ON_EARTH, 42, TRN_WOODS_EDGE, 0.9f, 0.2f, {0.7f, 2.4f}, 0.3f},
        [TERRAIN_PLANT_STONE] = {
            0.005f, ON_ALL_BUT_SNOW, 36, TRN_WOODS_ANYWHERE, 1, 0.15f, {0.3f, 2.6f}, 0.9f}};
    static const way_of_life arid[] = {
        [TERRAIN_PLANT_GRASS] =
            {1.2f, ON_EARTH, 30, TRN_WOODS_ANYWHERE, 0.9f, 0.3f, {0.2f, 0.5f}, 0.4f},
        [TERRAIN_PLANT_CONIFER] =
            {0.012f, ON_GRASS, 30, TRN_WOODS_INSIDE, 0.5f, 0.4f, {3, 7.5f}, 0.1f},
        [TERRAIN_PLANT_BROADLEAF] = {0, ON_EARTH, 20, TRN_WOODS_INSIDE, 0.5f, 0.4f, {4, 9}, 0.06f},
        [TERRAIN_PLANT_BUSH] =
            {0.022f, ON_LOOSE, 34, TRN_WOODS_ANYWHERE, 0.6f, 0.3f, {0.45f, 1.5f}, 0.3f},
        [TERRAIN_PLANT_STONE] = {
            0.012f, ON_ALL_BUT_SNOW, 36, TRN_WOODS_ANYWHERE, 1, 0.2f, {0.25f, 2.4f}, 0.9f}};
    if (form == TERRAIN_PLANT_CUSTOM)
        return green[form];
    way_of_life way = climate == TRN_CLIMATE_ARID ? arid[form] : green[form];
    if (climate == TRN_CLIMATE_SEABED && form != TERRAIN_PLANT_STONE)
        way.density = 0;
    if (climate == TRN_CLIMATE_TEMPERATE && form == TERRAIN_PLANT_STONE)
        way.density /= 3;
    return way;
}

static float given_or(double setting, float automatic)
{
    return isnan(setting) ? automatic : (float)setting;
}

static uint32_t layers_of(trn_set chosen, uint32_t usual, const trn_layer_values layers[])
{
    const uint32_t materials =
        (chosen.words & ~1U << TRN_LAYERS_AUTO) | (chosen.words >> TRN_LAYERS_AUTO & 1 ? usual : 0);
    uint32_t found = materials & ON_ALL ? UINT32_MAX : chosen.numbers;
    for (int32_t i = 0; i < TERRAIN_MAX_LAYERS; i++)
        found |= (materials >> layers[i].material & 1) << i;
    return found;
}

static void fit_kind(const trn_values *values, const trn_land_survey *land, trn_climate climate,
                     int32_t index, trn_bitmap picture, trn_plant_kind *kind)
{
    const trn_kind_values *given = &values->plant_kinds[index];
    const way_of_life way = way_of(given->form, climate);
    const bool unused = given->form == TERRAIN_PLANT_CUSTOM && !given->model[0];
    const float density = given_or(given->density, unused ? 0 : way.density);
    if (density < 1e-9f)
        return;
    const float gentlest = given_or(given->slope[0], 0);
    const float steepest = given_or(given->slope[1], way.steepest);
    const float sizes[2] = {given_or(given->size[0], way.size[0]),
                            given_or(given->size[1], way.size[1])};
    *kind = (trn_plant_kind){
        .form = given->form,
        .density = density,
        .size = {trn_minf(sizes[0], sizes[1]), trn_maxf(sizes[0], sizes[1])},
        .lean = given_or(given->lean, way.lean),
        .layers = layers_of(given->layers, way.materials, values->look.layers),
        .slope = {gentlest > 0 ? gentlest : -UNLIMITED, steepest < 90 ? steepest : UNLIMITED},
        .altitude = {given_or(given->altitude[0], -UNLIMITED),
                     given_or(given->altitude[1], UNLIMITED)},
        .sea_level = given_or(values->plants.sea_level, -UNLIMITED),
        .woods = given->woods != TRN_WOODS_AUTO ? given->woods
                 : picture.pixels               ? TRN_WOODS_ANYWHERE
                                                : way.woods,
        .clumping = given_or(given->clumping, way.clumping),
        .abundance = (float)values->plants.abundance,
        .over_imagery = values->plants.over_imagery,
        .density_picture = picture};
    kind->altitude_edge =
        trn_minf(0.02f * (land->high - land->low), 0.1f * (kind->altitude[1] - kind->altitude[0]));
    /* A clump holds some dozens. */
    for (float width = 4096; width * width * density > 12 && kind->clump_shift < 14; width /= 2)
        kind->clump_shift++;
    const uint64_t seed = ((uint64_t)values->plants.seed << 32 | (uint32_t)given->seed) *
                              (2 * TERRAIN_MAX_PLANT_KINDS + 1) +
                          (uint64_t)index;
    trn_make_pattern(&kind->pattern, seed, density,
                     given_or(given->spacing, way.room / sqrtf(density)));
}

/* The first kind of a form, if it is left to stand where the climate would have it. */
static trn_plant_kind *find_wild_kind(const trn_values *values, terrain_plant_form form,
                                      trn_plant_kinds *kinds)
{
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        const trn_kind_values *given = &values->plant_kinds[i];
        if (kinds->of[i].form == form)
            return isnan(given->density) && isnan(given->spacing) && given->seed == 0 &&
                           !kinds->of[i].density_picture.pixels
                       ? &kinds->of[i]
                       : NULL;
    }
    return NULL;
}

static void mix_trees(const trn_values *values, const trn_land_survey *land, trn_plant_kinds *kinds)
{
    trn_plant_kind *trees[2] = {find_wild_kind(values, TERRAIN_PLANT_CONIFER, kinds),
                                find_wild_kind(values, TERRAIN_PLANT_BROADLEAF, kinds)};
    if (!trees[0] || !trees[1])
        return;
    const bool alpine = kinds->climate == TRN_CLIMATE_ALPINE;
    const float foot = land->high > 0 ? trn_maxf(land->low, 0) : land->low;
    trees[1]->pattern = trees[0]->pattern;
    for (int i = 0; i < 2; i++) {
        trees[i]->mixed = true;
        trees[i]->conifer_share = alpine ? 0.75f : 0.15f;
        trees[i]->conifer_line = foot + (alpine ? 0.05f : 0.5f) * (land->high - foot);
    }
}

void trn_fit_plant_kinds(const trn_values *values, const trn_land_survey *land,
                         const trn_bitmap density_pictures[TERRAIN_MAX_PLANT_KINDS],
                         trn_plant_kinds *kinds)
{
    const trn_climate chosen = values->look.look.climate;
    memset(kinds, 0, sizeof *kinds);
    kinds->climate = chosen != TRN_CLIMATE_AUTO ? chosen : trn_climate_of(land);
    if (!values->plants.grow || values->plants.abundance == 0)
        return;
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        if (values->plant_kinds[i].form != TERRAIN_PLANT_OFF)
            fit_kind(values, land, kinds->climate, i, density_pictures[i], &kinds->of[i]);
        kinds->in_use |= (uint32_t)(kinds->of[i].form != TERRAIN_PLANT_OFF) << i;
    }
    mix_trees(values, land, kinds);
}
