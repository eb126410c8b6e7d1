#include "material/climate.h"

/* Beyond any height or slope, and still safe to compute with. */
#define FAR 1e12f

/* A summit stays free of snow unless it stands this far above the map's lowest point. */
static const float SNOW_RELIEF = 1300;

/* What a material is like in any climate. */
typedef struct character {
    float size;
    trn_vec4 traits;      /* As look_traits. */
    float hollows, shade; /* Its liking for each. */
} character;

static const character characters[TRN_MATERIAL_COUNT] = {
    [TRN_MATERIAL_OFF] = {4, {0, 0, 0, 0}, 0, 0},
    [TRN_MATERIAL_CUSTOM] = {4, {0.1f, 0, 0, 0.6f}, 0, 0},
    [TRN_MATERIAL_ROCK] = {6.4f, {1, 1, 0, 1}, 0, 0},
    [TRN_MATERIAL_SCREE] = {3, {0.25f, 0.55f, 0, 1}, 1.2f, 0},
    [TRN_MATERIAL_SOIL] = {2.5f, {0.25f, 0.35f, 0, 1.2f}, -0.3f, 0},
    [TRN_MATERIAL_GRASS] = {2, {0.25f, 0, 1, 1}, 0.8f, 0},
    [TRN_MATERIAL_SNOW] = {6, {0.16f, 0, 0, 0.08f}, 3, 2.5f},
};

/* Where a material lies in one climate, and its mean linear colour there. */
typedef struct habitat {
    float colour[3];
    float steepest;
    float cover;
} habitat;

typedef struct climate {
    habitat habitats[TRN_MATERIAL_COUNT];
    trn_vec4 strata[2], dry_grass, woods; /* As the uniforms. */
    float woodedness;
} climate;

static const climate green = {
    .habitats = {[TRN_MATERIAL_ROCK] = {{0.092f, 0.089f, 0.086f}, 90, 1},
                 [TRN_MATERIAL_SCREE] = {{0.14f, 0.135f, 0.124f}, 38, 1},
                 [TRN_MATERIAL_SOIL] = {{0.088f, 0.076f, 0.044f}, 40, 0.93f},
                 [TRN_MATERIAL_GRASS] = {{0.052f, 0.078f, 0.025f}, 42, 0.96f},
                 [TRN_MATERIAL_SNOW] = {{0.64f, 0.67f, 0.72f}, 52, 1}},
    .strata = {{0.78f, 0.82f, 0.88f, 0.09f}, {1.24f, 1.16f, 1.02f, 0}},
    .dry_grass = {1.8f, 1.2f, 1.5f, 0},
    .woods = {0.36f, 0.43f, 0.52f, 0},
    .woodedness = 0.25f};

/* Lowland woods are lighter than the mountains' conifers. */
static const trn_vec4 broadleaves = {0.55f, 0.66f, 0.56f, 0};

static const climate arid = {
    .habitats = {[TRN_MATERIAL_ROCK] = {{0.215f, 0.125f, 0.075f}, 90, 1},
                 [TRN_MATERIAL_SCREE] = {{0.19f, 0.13f, 0.082f}, 32, 1},
                 [TRN_MATERIAL_SOIL] = {{0.215f, 0.145f, 0.085f}, 17, 1},
                 [TRN_MATERIAL_GRASS] = {{0.115f, 0.105f, 0.052f}, 15, 0.65f},
                 [TRN_MATERIAL_SNOW] = {{0.8f, 0.82f, 0.86f}, 42, 0}},
    .strata = {{0.98f, 0.7f, 0.58f, 0.16f}, {1.15f, 1.33f, 1.42f, 0}},
    .dry_grass = {1.55f, 1.25f, 1.5f, 0},
    .woods = {0.33f, 0.44f, 0.45f, 0},
    .woodedness = 0.5f};

static const climate seabed = {
    .habitats = {[TRN_MATERIAL_ROCK] = {{0.12f, 0.125f, 0.12f}, 90, 1},
                 [TRN_MATERIAL_SCREE] = {{0.16f, 0.155f, 0.13f}, 24, 1},
                 [TRN_MATERIAL_SOIL] = {{0.24f, 0.205f, 0.135f}, 11, 0.97f},
                 [TRN_MATERIAL_GRASS] = {{0.085f, 0.115f, 0.06f}, 14, 0.1f},
                 [TRN_MATERIAL_SNOW] = {{0.8f, 0.82f, 0.86f}, 42, 0}},
    .strata = {{0.92f, 0.96f, 1, 0.04f}, {1.06f, 1.03f, 0.98f, 0}},
    .dry_grass = {1.4f, 1.1f, 1, 0},
    .woods = {1, 1, 1, 0},
    .woodedness = -10};

trn_climate trn_climate_of(const trn_land_survey *land)
{
    const float range = land->high - land->low;
    const float *quartiles = land->quartiles;
    if (land->high <= 0 && land->low < -1)
        return TRN_CLIMATE_SEABED;
    /* Most of a mountain map is valley; most of a canyon's is a high plateau. */
    if (range > 600 && land->low > -100 && quartiles[1] > 0.45f &&
        quartiles[2] - quartiles[0] < 0.25f)
        return TRN_CLIMATE_ARID;
    return land->high - fmaxf(land->low, 0) > SNOW_RELIEF ? TRN_CLIMATE_ALPINE
                                                          : TRN_CLIMATE_TEMPERATE;
}

/* The heights that each material keeps to, and those of the woods. */
typedef struct belts {
    float of[TRN_MATERIAL_COUNT][2];
    float woods[2];
} belts;

static belts find_belts(trn_climate kind, bool chosen, const trn_land_survey *land)
{
    belts found = {.woods = {-FAR, FAR}};
    for (int material = 0; material < TRN_MATERIAL_COUNT; ++material) {
        found.of[material][0] = material == TRN_MATERIAL_SNOW ? FAR / 2 : -FAR;
        found.of[material][1] = FAR;
    }
    const float range = land->high - land->low;
    const float median = land->low + range * land->quartiles[1];
    if (kind == TRN_CLIMATE_ARID)
        found.woods[0] = median + 0.25f * (land->high - median);
    if (kind == TRN_CLIMATE_ALPINE) {
        const float foot = land->high > 0 ? fmaxf(land->low, 0) : land->low;
        const float valleys = fmaxf(median, foot);
        float snow = valleys + 0.36f * (land->high - valleys);
        if (!chosen)
            snow = fmaxf(snow, foot + SNOW_RELIEF);
        found.of[TRN_MATERIAL_SNOW][0] = snow;
        found.of[TRN_MATERIAL_SOIL][1] = snow - 0.13f * (snow - foot);
        found.of[TRN_MATERIAL_GRASS][1] = snow - 0.15f * (snow - foot);
        found.woods[1] = snow - 0.36f * (snow - foot);
    }
    return found;
}

static float chosen_or(double setting, float automatic)
{
    return isnan(setting) ? automatic : (float)setting;
}

/* The bias at which the shader's patch noise leaves about this share covered. */
static float patch_bias(float cover)
{
    return cover <= 0 ? -FAR : cover >= 1 ? FAR : 1.1f * logf(cover / (1 - cover));
}

static void fit_rules(const trn_layer_values *layer, trn_material material, const climate *weather,
                      const belts *belt, trn_vec4 *range, trn_vec4 *habit)
{
    const habitat anywhere = {.steepest = 90, .cover = 1};
    const habitat *home = material >= TRN_MATERIAL_ROCK ? &weather->habitats[material] : &anywhere;
    const float gentlest = chosen_or(layer->slope[0], 0);
    const float steepest = chosen_or(layer->slope[1], home->steepest);
    *range = (trn_vec4){gentlest > 0 ? gentlest : -FAR, steepest < 90 ? steepest : FAR,
                        chosen_or(layer->altitude[0], belt->of[material][0]),
                        chosen_or(layer->altitude[1], belt->of[material][1])};
    /* A layer that was given an altitude is wanted, even where its climate has none of it. */
    const float cover = home->cover == 0 && !isnan(layer->altitude[0]) ? 1 : home->cover;
    *habit = (trn_vec4){patch_bias(chosen_or(layer->cover, cover)), characters[material].hollows,
                        characters[material].shade, 0};
}

static void fit_colours(const trn_layer_values *layer, const trn_layer_facts *facts,
                        const climate *weather, trn_vec4 *gain, trn_vec4 *mean)
{
    float gains[3];
    for (int c = 0; c < 3; ++c)
        gains[c] =
            (float)layer->tint[c] *
            (facts->generated ? weather->habitats[facts->material].colour[c] / facts->mean[c] : 1);
    /* The shader's pattern of shifts, 32 repeats long, must divide 8192 m. */
    const float repeats = roundf(256 / chosen_or(layer->size, characters[facts->material].size));
    *gain = (trn_vec4){gains[0], gains[1], gains[2], repeats / 256};
    *mean = (trn_vec4){gains[0] * facts->mean[0], gains[1] * facts->mean[1],
                       gains[2] * facts->mean[2], facts->roughness};
}

static trn_vec4 traits_of(const trn_layer_facts *facts, float variation)
{
    const trn_vec4 traits = characters[facts->material].traits;
    /* Strata and woods have colours of their own, which would spoil the host's. */
    const float tinted = facts->generated ? fminf(variation, 1) : 0;
    return (trn_vec4){traits.x * variation, traits.y * tinted, traits.z * tinted,
                      traits.w * variation};
}

void trn_climate_fit(const trn_look_values *values, const trn_land_survey *land,
                     const trn_layer_facts facts[TERRAIN_MAX_LAYERS], trn_look_uniforms *uniforms)
{
    const bool chosen = values->look.climate != TRN_CLIMATE_AUTO;
    const trn_climate kind = chosen ? values->look.climate : trn_climate_of(land);
    const climate *weather = kind == TRN_CLIMATE_ARID     ? &arid
                             : kind == TRN_CLIMATE_SEABED ? &seabed
                                                          : &green;
    const belts belt = find_belts(kind, chosen, land);

    int bottom = 0, stone = 0;
    float fewest_repeats = FAR;
    for (int i = TERRAIN_MAX_LAYERS - 1; i >= 0; --i) {
        const trn_layer_values *layer = &values->layers[i];
        fit_rules(layer, facts[i].material, weather, &belt, &uniforms->ranges[i],
                  &uniforms->habits[i]);
        fit_colours(layer, &facts[i], weather, &uniforms->gains[i], &uniforms->means[i]);
        uniforms->traits[i] = traits_of(&facts[i], (float)values->look.variation);
        if (facts[i].material == TRN_MATERIAL_OFF)
            continue;
        uniforms->habits[i].w = 1;
        fewest_repeats = fminf(fewest_repeats, uniforms->gains[i].w);
        if (facts[i].material == TRN_MATERIAL_ROCK || facts[stone].material != TRN_MATERIAL_ROCK)
            stone = i;
        bottom = i;
    }
    uniforms->ranges[bottom] = (trn_vec4){-FAR, FAR, -FAR, FAR};
    uniforms->habits[bottom] = (trn_vec4){FAR, 0, 0, 1};

    /* Crags begin where the map's own detail ends, and grow with its mountains. */
    const float crags = fmaxf(40 * land->cell, (land->high - land->low) / 4);
    const float crag_size = exp2f(fminf(fmaxf(roundf(log2f(crags)), 7), 11));
    const float widest = fmaxf(land->extent[0], land->extent[1]);
    const float edge = fmaxf(0.035f * (land->high - land->low), 0.05f);
    uniforms->extent =
        (trn_vec4){land->extent[0], land->extent[1], land->cell, 1 / fmaxf(widest, 83000)};
    uniforms->land = (trn_vec4){1 / crag_size, fewest_repeats, 1 / edge, (float)stone};
    uniforms->imagery = (trn_vec4){(float)values->look.imagery, land->imagery_texel, 0, 0};
    memcpy(uniforms->strata, weather->strata, sizeof uniforms->strata);
    uniforms->dry_grass = weather->dry_grass;
    uniforms->woods = kind == TRN_CLIMATE_TEMPERATE ? broadleaves : weather->woods;
    /* On a map no wider than a wood, they would only hide the ground's shape. */
    const float woodedness = weather->woodedness - fmaxf(1.5f - widest / 2000, 0);
    uniforms->woodland = (trn_vec4){belt.woods[0], belt.woods[1], woodedness, 0};
}
