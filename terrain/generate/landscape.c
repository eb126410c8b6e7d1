/* Main valleys wind along the zero line of a noise, and the ground rises on both sides of them.
 * Gullies are then cut down the slope, octave by octave, each following the flanks that the larger
 * ones have left, so that they branch as drainage does. Last, the valleys are filled with sediment.
 *
 * Gullies as slope-aligned stripes are Clay John's idea ("Eroded Terrain Noise", 2018). Fading each
 * octave out on the ridges and creases of the earlier ones is Rune Skovbo Johansen's ("Fast and
 * Gorgeous Erosion Filter", 2026). */
#include "generate/landscape.h"

enum {
    UPLIFT = 0, /* Where the high ranges are, and where the foothills. */
    VALLEYS = UPLIFT + 2,
    GULLIES = VALLEYS + 4,
    CRAGS = GULLIES + 8,
    LAYERS = CRAGS + 6
};

_Static_assert((int)LAYERS == TRN_LANDSCAPE_LAYERS, "Each layer has its axes.");

typedef struct layer {
    float cell;     /* Metres. No two are in a simple ratio, so their grids never line up. */
    float strength; /* For gullies, the slope of their flanks; else an amplitude. */
} layer;

// clang-format off
static const layer layers[LAYERS] = {
    [UPLIFT] = {37000, 1.0f}, {16300, 0.45f},
    [VALLEYS] = {14300, 1.0f}, {7100, 0.46f}, {3100, 0.055f}, {1370, 0.009f},
    [GULLIES] = {2530, 0.66f}, {1130, 0.52f}, {521, 0.42f}, {241, 0.35f},
    {119, 0.29f}, {61, 0.23f}, {33, 0.17f}, {18, 0.12f},
    [CRAGS] = {997, 75}, {457, 36}, {211, 14}, {89, 5.5f}, {41, 2.2f}, {17, 0.8f}};
// clang-format on

static const float stripes_per_cell = 0.8f;

/* The ground while it is being shaped. */
typedef struct ground {
    float height[TRN_LANES];
    float floor[TRN_LANES];                       /* The level of the sediment. */
    float along_x[TRN_LANES], along_z[TRN_LANES]; /* The unit vector uphill. */
    float slope[TRN_LANES];
    float ruggedness[TRN_LANES];
    float openness[TRN_LANES]; /* 1 on a flank; 0 on a ridge or in a crease, which stay unbroken. */
    float crest[TRN_LANES];    /* 1 on a ridge, -1 in a crease. */
} ground;

void trn_landscape_init(trn_landscape *landscape, uint32_t seed, int32_t centre, float spacing)
{
    landscape->spacing = spacing;
    uint32_t bits = trn_scramble(seed);
    for (int i = 0; i < 2 * LAYERS; i++) {
        trn_noise_axis *axis = i % 2 ? &landscape->z[i / 2] : &landscape->x[i / 2];
        bits = trn_scramble(bits + 0x9e3779b9u);
        axis->salt = bits;
        axis->step = (uint64_t)(0x1p32 * spacing / layers[i / 2].cell);
        axis->start = trn_scramble(bits) - axis->step * (uint64_t)centre;
    }
}

typedef struct strip {
    const trn_landscape *landscape;
    trn_noise_columns columns[LAYERS];
    int32_t row;
} strip;

/* A layer finer than the samples would only alias. */
static bool is_resolved(const strip *at, int index)
{
    return layers[index].cell >= 2.0f * at->landscape->spacing;
}

static trn_noise_field sum_noise(const strip *at, int first, int end)
{
    trn_noise_field sum = {{0}, {0}, {0}};
    for (int i = first; i < end && is_resolved(at, i); i++)
        trn_add_noise(&at->columns[i], trn_noise_locate(&at->landscape->z[i], at->row),
                      layers[i].strength, 1.0f / layers[i].cell, &sum);
    return sum;
}

static inline float ease_out(float t)
{
    const float rest = 1.0f - trn_saturate(t);
    return 1.0f - rest * rest;
}

/* The ground before gullies. `range` runs from 0 in the foothills to 1 in the high ranges, and
 * `rise` from 0 in a main valley to about 0.3 on a summit. */
static void raise_ranges(const strip *at, ground *restrict land)
{
    const trn_noise_field uplift = sum_noise(at, UPLIFT, VALLEYS);
    const trn_noise_field valleys = sum_noise(at, VALLEYS, GULLIES);
    for (int i = 0; i < TRN_LANES; i++) {
        const float lift = uplift.value[i] * 3.0f + 1.0f;
        const float range = 0.5f + 0.5f * lift / sqrtf(1.0f + lift * lift);
        const float away = sqrtf(valleys.value[i] * valleys.value[i] + 1e-4f);
        const float rise = 0.41f * away / sqrtf(away * away + 0.46f);
        const float rugged = 0.12f + 0.88f * range;
        const float steepness =
            sqrtf(valleys.dx[i] * valleys.dx[i] + valleys.dz[i] * valleys.dz[i] + 1e-16f);
        const float base = 240.0f + 420.0f * range;
        land->floor[i] = base + 1000.0f * rugged * rise;
        /* A noise's summits are domes. Its steepness comes to a point there, and makes horns. */
        const float horn = 1.0f / (1.0f + 7000.0f * steepness);
        land->height[i] = base + rugged * (rise * (4400.0f + 5600.0f * horn) - 120.0f);
        const float turn = copysignf(1.0f / steepness, valleys.value[i]);
        land->along_x[i] = valleys.dx[i] * turn;
        land->along_z[i] = valleys.dz[i] * turn;
        land->slope[i] = 0.68f;
        land->ruggedness[i] = rugged * (0.45f + 0.55f * ease_out(rise * 9.0f));
        const float bank = ease_out(fabsf(valleys.value[i]) * 22.0f);
        land->openness[i] = ease_out(steepness * 15000.0f) * bank;
        land->crest[i] = 2.0f * trn_saturate(rise * 6.0f) - 1.0f;
    }
}

/* `wander` is metres sideways, and keeps gullies from running in clean curves. */
static void cut_gullies(const strip *at, int index, const float *wander, ground *restrict land)
{
    float shift[TRN_LANES];
    for (int i = 0; i < TRN_LANES; i++)
        shift[i] = wander[i] * (1.0f / (layers[index].cell + 300.0f));
    trn_stripes stripes;
    trn_make_stripes(&at->columns[index], trn_noise_locate(&at->landscape->z[index], at->row),
                     land->along_x, land->along_z, stripes_per_cell, shift, &stripes);
    const float flank_slope = layers[index].strength;
    const float depth = flank_slope * layers[index].cell / (5.5f * stripes_per_cell);
    /* An edge sharper than the samples would look like a saw. */
    const float blunt = fminf(6.0f * at->landscape->spacing / layers[index].cell, 0.2f);
    for (int i = 0; i < TRN_LANES; i++) {
        const float open = land->openness[i];
        const float flank = sqrtf(stripes.flank[i] * stripes.flank[i] + blunt * blunt) - blunt;
        /* Straight flanks that meet in an edge, where the stripes themselves are rounded. */
        const float wedge = stripes.crest[i] * (1.05f - 0.55f * flank);
        const float crest = 0.9f * land->crest[i] * (1.0f - open) + wedge * open;
        land->height[i] += depth * land->ruggedness[i] * crest;
        land->crest[i] = crest;
        land->openness[i] = (open + 0.6f * open * (1.0f - open)) * ease_out(flank * 1.3f);

        /* The next octave runs down this one's flanks. */
        const float sideways = copysignf(flank_slope, stripes.flank[i]) * open;
        const float x = land->along_x[i] * land->slope[i] + land->along_z[i] * sideways;
        const float z = land->along_z[i] * land->slope[i] - land->along_x[i] * sideways;
        const float length = sqrtf(x * x + z * z + 1e-12f);
        land->along_x[i] = x / length;
        land->along_z[i] = z / length;
        land->slope[i] = 0.85f * length;
    }
}

/* The greater of the two, with the corner between them rounded over about `blend`. */
static inline float smooth_max(float a, float b, float blend)
{
    return 0.5f * (a + b + sqrtf((a - b) * (a - b) + blend * blend));
}

static void shape_strip(const strip *at, float *restrict heights)
{
    ground land;
    raise_ranges(at, &land);
    const trn_noise_field crags = sum_noise(at, CRAGS, LAYERS);
    float wander[TRN_LANES];
    for (int i = 0; i < TRN_LANES; i++)
        wander[i] = 4.0f * crags.value[i];
    for (int i = GULLIES; i < CRAGS && is_resolved(at, i); i++)
        cut_gullies(at, i, wander, &land);
    for (int i = 0; i < TRN_LANES; i++) {
        /* Gullies leave ridges smooth, so the high ones get their teeth from the crags. */
        const float frost = 1.0f + 1.7f * trn_saturate((land.height[i] - 1700.0f) * 0.001f);
        const float rock = land.height[i] + crags.value[i] * land.ruggedness[i] * frost;
        const float filled = smooth_max(rock, land.floor[i] + 0.12f * crags.value[i], 70.0f);
        /* The sediment bounds the ground below, and this rounds the highest summits. */
        heights[i] = -smooth_max(-filled, -TRN_LANDSCAPE_HIGHEST, 250.0f);
    }
}

void trn_landscape_read(const trn_landscape *landscape, const terrain_lattice *lattice,
                        float *heights)
{
    strip at = {.landscape = landscape};
    for (int32_t first = 0; first < lattice->column_count; first += TRN_LANES) {
        const int32_t left = lattice->column_count - first;
        const int32_t count = left < TRN_LANES ? left : TRN_LANES;
        for (int index = 0; index < LAYERS; index++) {
            for (int32_t i = 0; i < count; i++) {
                const trn_noise_row place =
                    trn_noise_locate(&landscape->x[index], lattice->columns[first + i]);
                at.columns[index].before[i] = place.before;
                at.columns[index].after[i] = place.after;
                at.columns[index].fraction[i] = place.fraction;
            }
        }
        for (int32_t j = 0; j < lattice->row_count; j++) {
            float run[TRN_LANES];
            at.row = lattice->rows[j];
            shape_strip(&at, run);
            memcpy(heights + (size_t)j * (size_t)lattice->column_count + first, run,
                   (size_t)count * sizeof run[0]);
        }
    }
}
