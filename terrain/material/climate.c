#include "material/climate.h"

#include "base/numbers.h"
#include "base/portable_maths.h"

/* Beyond any height or slope, and still safe to compute with. */
#define FAR 1e12f

/* A summit stays free of snow unless it stands this far above the map's lowest point. */
static const float SNOW_RELIEF = 1300;

/* What a material is like in any climate. */
typedef struct material_character {
    trn_vec4 traits;      /* As the uniforms. */
    float hollows, shade; /* Its liking for each. */
} material_character;

static const material_character characters[TRN_MATERIAL_COUNT] = {
    [TRN_MATERIAL_CUSTOM] = {{0.1f, 0, 0, 0.6f}, 0, 0},
    [TRN_MATERIAL_ROCK] = {{1, 1, 0, 1}, 0, 0},
    [TRN_MATERIAL_SCREE] = {{0.3f, 0.55f, 0, 1}, 1.2f, 0},
    [TRN_MATERIAL_SOIL] = {{0.25f, 0.35f, 0, 1.2f}, -0.3f, 0},
    [TRN_MATERIAL_GRASS] = {{0.25f, 0, 1, 1}, 0.8f, 0},
    [TRN_MATERIAL_SNOW] = {{0.25f, 0, 0, 0.08f}, 3, 2.5f},
    [TRN_MATERIAL_GRAVEL] = {{0.1f, 0.2f, 0, 0.8f}, 1.5f, 0},
    [TRN_MATERIAL_MUD] = {{0, 0.1f, 0, 0.8f}, 1.5f, 0},
};

/* Generated rock has ledges this many times as deep as its own picture. */
static const float LEDGE_DEPTH = 7;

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
                 [TRN_MATERIAL_SNOW] = {{0.64f, 0.67f, 0.72f}, 52, 1},
                 [TRN_MATERIAL_GRAVEL] = {{0.17f, 0.16f, 0.145f}, 90, 0},
                 [TRN_MATERIAL_MUD] = {{0.17f, 0.13f, 0.09f}, 90, 0}},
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
                 [TRN_MATERIAL_SNOW] = {{0.8f, 0.82f, 0.86f}, 42, 0},
                 [TRN_MATERIAL_GRAVEL] = {{0.22f, 0.175f, 0.135f}, 90, 0},
                 [TRN_MATERIAL_MUD] = {{0.29f, 0.2f, 0.125f}, 90, 0}},
    .strata = {{0.98f, 0.7f, 0.58f, 0.16f}, {1.15f, 1.33f, 1.42f, 0}},
    .dry_grass = {1.55f, 1.25f, 1.5f, 0},
    .woods = {0.33f, 0.44f, 0.45f, 0},
    .woodedness = 0.5f};

static const climate seabed = {
    .habitats = {[TRN_MATERIAL_ROCK] = {{0.12f, 0.125f, 0.12f}, 90, 1},
                 [TRN_MATERIAL_SCREE] = {{0.16f, 0.155f, 0.13f}, 24, 1},
                 [TRN_MATERIAL_SOIL] = {{0.24f, 0.205f, 0.135f}, 11, 0.97f},
                 [TRN_MATERIAL_GRASS] = {{0.085f, 0.115f, 0.06f}, 14, 0.1f},
                 [TRN_MATERIAL_SNOW] = {{0.8f, 0.82f, 0.86f}, 42, 0},
                 [TRN_MATERIAL_GRAVEL] = {{0.16f, 0.155f, 0.14f}, 90, 0},
                 [TRN_MATERIAL_MUD] = {{0.17f, 0.15f, 0.11f}, 90, 0}},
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
    if (cover <= 0 || cover >= 1)
        return cover <= 0 ? -FAR : FAR;
    return (float)(round(4096 * 1.1 * TRN_LN_2 * trn_log2(cover / (1.0 - cover))) / 4096);
}

/* `repeated` says that a lower layer has the same material, and so has taken its habitat. */
static void fit_rules(const trn_layer_values *layer, trn_material material, bool repeated,
                      const climate *weather, const belts *belt, trn_vec4 *range, trn_vec4 *habit)
{
    const habitat nowhere = {.steepest = 90};
    const habitat *home = material >= TRN_MATERIAL_ROCK ? &weather->habitats[material] : &nowhere;
    const float gentlest = chosen_or(layer->slope[0], 0);
    const float steepest = chosen_or(layer->slope[1], home->steepest);
    *range = (trn_vec4){gentlest > 0 ? gentlest : -FAR, steepest < 90 ? steepest : FAR,
                        chosen_or(layer->altitude[0], belt->of[material][0]),
                        chosen_or(layer->altitude[1], belt->of[material][1])};
    /* A layer that was given a rule is wanted, even where its climate has none of it. One with
     * neither a rule nor a habitat is there to be painted. */
    const bool ruled = !isnan(layer->altitude[0]) || !isnan(layer->slope[0]);
    const float cover = ruled && home->cover == 0 ? 1 : !ruled && repeated ? 0 : home->cover;
    *habit = (trn_vec4){patch_bias(chosen_or(layer->cover, cover)), characters[material].hollows,
                        characters[material].shade, (float)(material != TRN_MATERIAL_OFF)};
}

static trn_vec4 scales_of(const trn_layer_values *layer, trn_layer_makeup makeup, float relief,
                          float cell)
{
    const trn_material_scale usual = trn_scale_of_material(makeup.material);
    const float size = chosen_or(layer->size, usual.size);
    /* Rock keeps its ledges under the host's picture, until that is given a height or a grid. */
    const bool ledged =
        makeup.ledged || (makeup.material == TRN_MATERIAL_ROCK && isnan(layer->relief) &&
                          layer->tiling != TRN_TILING_REGULAR);
    const float depths = ledged ? 1 + LEDGE_DEPTH : 1;
    const float depth =
        makeup.displaced ? relief * chosen_or(layer->relief, usual.relief * depths) / depths : 0;
    /* A fine map has its real ledges already. */
    const float ledges = (depths - 1) * depth * trn_minf(0.35f + cell / 16, 1);
    /* A cell of the bands' noise is 1,638 m >> shift, and should span about three repeats. */
    int shift = 0;
    while ((float)(2 << shift) * size < 800)
        shift++;
    /* Positions repeat every 8,192 m, so the pictures must too. */
    return (trn_vec4){roundf(8192 / size) / 8192, depth,
                      layer->tiling == TRN_TILING_REGULAR ? -1 : (float)shift, ledges};
}

static trn_vec4 traits_of(const trn_layer_values *layer, trn_layer_makeup makeup, float variation)
{
    const trn_vec4 traits = characters[makeup.material].traits;
    variation = layer->tiling == TRN_TILING_REGULAR ? 0 : variation;
    /* Strata and woods have colours of their own, which would spoil the host's. */
    const float tinted = makeup.generated ? fminf(variation, 1) : 0;
    return (trn_vec4){traits.x * variation, traits.y * tinted, traits.z * tinted,
                      traits.w * variation};
}

/* The map styles show only what was surveyed. */
static float relief_scale(const trn_values *values)
{
    const trn_style style = values->look.look.style;
    return style == TRN_STYLE_NATURAL || style == TRN_STYLE_PLAIN
               ? chosen_or(values->surface.relief, 0)
               : 0;
}

static void fit_layers(const trn_values *values, const trn_land_survey *land,
                       const climate *weather, const belts *belt, const trn_layer_makeup makeup[],
                       trn_material_uniforms *uniforms)
{
    int32_t bottom = -1, stone = -1;
    uint32_t materials = 0;
    uniforms->land.y = FAR;
    for (int32_t i = 0; i < TERRAIN_MAX_LAYERS; ++i) {
        const trn_layer_values *layer = &values->look.layers[i];
        const trn_material material = makeup[i].material;
        const float *colour = weather->habitats[material].colour;
        fit_rules(layer, material, materials >> material & 1, weather, belt, &uniforms->ranges[i],
                  &uniforms->habits[i]);
        uniforms->scales[i] = scales_of(layer, makeup[i], relief_scale(values), land->cell);
        uniforms->traits[i] = traits_of(layer, makeup[i], (float)values->look.look.variation);
        uniforms->gains[i] =
            (trn_vec4){(float)layer->tint[0], (float)layer->tint[1], (float)layer->tint[2], 0};
        uniforms->means[i] =
            makeup[i].generated ? (trn_vec4){colour[0], colour[1], colour[2], 0} : (trn_vec4){0};
        if (material == TRN_MATERIAL_OFF)
            continue;
        materials |= 1U << material;
        uniforms->counts.x = i + 1;
        uniforms->land.y = fminf(uniforms->land.y, uniforms->scales[i].x);
        bottom = bottom < 0 ? i : bottom;
        stone = stone < 0 && material == TRN_MATERIAL_ROCK ? i : stone;
    }
    bottom = trn_most(bottom, 0);
    uniforms->ranges[bottom] = (trn_vec4){-FAR, FAR, -FAR, FAR};
    uniforms->habits[bottom] = (trn_vec4){FAR, 0, 0, 1};
    uniforms->counts.x = trn_most(uniforms->counts.x, 1);
    uniforms->counts.w = stone < 0 ? bottom : stone;
}

void trn_climate_fit(const trn_values *values, const trn_map *map, const trn_land_survey *land,
                     const trn_layer_makeup makeup[TERRAIN_MAX_LAYERS], int32_t picture_side,
                     trn_material_uniforms *uniforms)
{
    const trn_style_values *look = &values->look.look;
    const bool chosen = look->climate != TRN_CLIMATE_AUTO;
    const trn_climate kind = chosen ? look->climate : trn_climate_of(land);
    const climate *weather = kind == TRN_CLIMATE_ARID     ? &arid
                             : kind == TRN_CLIMATE_SEABED ? &seabed
                                                          : &green;
    const belts belt = find_belts(kind, chosen, land);
    *uniforms = (trn_material_uniforms){.counts.y = picture_side};
    while (picture_side >> uniforms->counts.z > 1)
        uniforms->counts.z++;
    fit_layers(values, land, weather, &belt, makeup, uniforms);

    /* Crags begin where the map's own detail ends, and grow with its mountains. */
    const float crags = fmaxf(40 * land->cell, (land->high - land->low) / 4);
    const double crag_octave = trn_fclamp(round(trn_log2(crags)), 7, 11);
    uniforms->land.x = (float)trn_exp2(-crag_octave);
    uniforms->land.z = 1 / fmaxf(0.035f * (land->high - land->low), 0.05f);
    uniforms->land.w = (float)round(16 * trn_fclamp(trn_log2(land->cell / 8), 0, 5)) / 16;
    const trn_layer_info *maps = map->layers;
    uniforms->imagery = (trn_vec4){
        maps[TRN_LAYER_COLOUR].levels ? (float)look->imagery : 0, land->imagery_texel,
        (float)(look->splat && (maps[TRN_LAYER_SPLAT_0].levels || maps[TRN_LAYER_SPLAT_1].levels)),
        0};
    uniforms->variation = (trn_vec4){(float)look->variation, 1, 0, (float)-crag_octave};
    memcpy(uniforms->strata, weather->strata, sizeof uniforms->strata);
    uniforms->dry_grass = weather->dry_grass;
    uniforms->woods = kind == TRN_CLIMATE_TEMPERATE ? broadleaves : weather->woods;
    /* On a map no wider than a wood, they would only hide the ground's shape. */
    const float widest = fmaxf(land->extent[0], land->extent[1]);
    const float woodedness = weather->woodedness - fmaxf(1.5f - widest / 2000, 0);
    uniforms->woodland = (trn_vec4){belt.woods[0], belt.woods[1], woodedness, 0};
}

void trn_fit_colours(trn_material_uniforms *uniforms, int32_t layer, const trn_layer_means *means,
                     int32_t slice)
{
    const trn_vec4 tint = uniforms->gains[layer], wanted = uniforms->means[layer];
    const float own[3] = {fmaxf(means->colour[0], 1e-5f), fmaxf(means->colour[1], 1e-5f),
                          fmaxf(means->colour[2], 1e-5f)};
    const trn_vec4 plain = wanted.x > 0 ? wanted : (trn_vec4){own[0], own[1], own[2], 0};
    const trn_vec4 mean = {tint.x * plain.x, tint.y * plain.y, tint.z * plain.z, 0};
    const float repeats = uniforms->scales[layer].x;
    uniforms->means[layer] = mean;
    uniforms->gains[layer] =
        (trn_vec4){1 / own[0], 1 / own[1], 1 / own[2], fminf(uniforms->traits[layer].x, 1)};
    uniforms->readings[layer] =
        (trn_vec4){repeats, (float)slice, (float)trn_log2(repeats), means->roughness};
    uniforms->variation.y =
        fmaxf(uniforms->variation.y, 1.3f * fmaxf(mean.x, fmaxf(mean.y, mean.z)));
}

float trn_relief_range(const trn_material_uniforms *uniforms, float ledge_share)
{
    /* A picture's mean may lie anywhere in its range; that of the crags lies near the middle. */
    float depth = 0, ledges = 0;
    for (int32_t i = 0; i < uniforms->counts.x; ++i) {
        depth = fmaxf(depth, uniforms->scales[i].y);
        ledges = fmaxf(ledges, uniforms->scales[i].w);
    }
    return depth + 0.65f * ledge_share * ledges;
}
