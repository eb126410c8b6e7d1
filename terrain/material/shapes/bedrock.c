/* Rock and crags: columns between master joints, parted into level beds, broken into blocks. */
#include "material/shapes/material_shapes.h"

#include <math.h>

#include "material/shapes/fracture.h"
#include "material/shapes/stone_heaps.h"

enum {
    SIDE = TRN_FIELD_SIDE,
    MAX_BEDS = 24,
    MAX_WAITING_BLOCKS = 16
};

typedef struct rock_structure {
    int32_t columns, rows; /* Of the masses between master joints. */
    int32_t beds;
    float mass_step, bed_step; /* How far each stands out or back. */
    float mass_tilt;
    float massive;     /* The share of the partings between beds that are missing. */
    float block_width; /* Blocks break until they are about this wide. */
    float flatness;    /* Their usual width over their height. */
    float crack_depth, crack_stain;
    float chips; /* How deeply flakes have broken from the faces. */
} rock_structure;

typedef struct rock_bed {
    float bottom, hardness, tone;
} rock_bed;

static void lay_beds(rock_bed *beds, int32_t count, uint32_t *random)
{
    float bottom = 0;
    for (int32_t i = 0; i < count; ++i) {
        const float thickness = trn_field_random_in(random, 0.45f, 1);
        bottom += thickness * thickness;
        beds[i].bottom = bottom;
        /* Hard and soft beds take turns, which makes ledges. */
        beds[i].hardness = (i % 2 ? -0.5f : 0.5f) + 0.6f * trn_field_random(random);
        beds[i].tone = trn_field_random(random);
    }
    for (int32_t i = 0; i < count; ++i)
        beds[i].bottom *= SIDE / bottom;
}

/* Breaks across the bedding if the block is long, and along it if it is tall. */
static trn_crack choose_crack(const trn_shard_bounds *bounds, const rock_structure *rock,
                              uint32_t *random)
{
    const float width = bounds->high.x - bounds->low.x, height = bounds->high.y - bounds->low.y;
    const bool across = width > rock->flatness * height * trn_field_random_in(random, 0.5f, 1.5f);
    const trn_field_vector shift = trn_field_random_vector(random, 0.25f * width, 0.25f * height);
    const float lean = trn_field_random(random);
    return trn_crack_through(
        (trn_field_vector){bounds->middle.x + shift.x, bounds->middle.y + shift.y},
        trn_field_direction(across ? 0.09f * lean : 0.25f + 0.03f * lean),
        trn_field_random_in(random, 0.6f, 3.6f));
}

static void break_bed(trn_canvas *canvas, const rock_structure *rock, const trn_shard *bed)
{
    trn_shard waiting[MAX_WAITING_BLOCKS] = {*bed};
    uint32_t *random = &canvas->random;
    for (int32_t count = 1; count > 0;) {
        trn_shard *block = &waiting[count - 1];
        const trn_shard_bounds bounds = trn_bounds_of_shard(block);
        const float size =
            sqrtf((bounds.high.x - bounds.low.x) * (bounds.high.y - bounds.low.y) * rock->flatness);
        const float luck = trn_field_random_in(random, 0.6f, 1.7f);
        if (!block->count || count == MAX_WAITING_BLOCKS ||
            size < rock->block_width * luck * luck) {
            trn_shard_draw(block, &canvas->height, &canvas->tone, &canvas->filler);
            --count;
            continue;
        }
        waiting[count++] = trn_shard_split(block, choose_crack(&bounds, rock, random));
        for (int side = 0; side < 2; ++side) {
            trn_shard_jostle(block + side, random, 0.028f * size, 0.11f);
            block[side].tone += 0.16f * trn_field_random(random);
        }
    }
}

static void part_mass(trn_canvas *canvas, const rock_structure *rock, const rock_bed *beds,
                      trn_shard mass)
{
    uint32_t *random = &canvas->random;
    trn_shard_jostle(&mass, random, rock->mass_step, rock->mass_tilt);
    mass.tone = 0.15f * trn_field_random(random);
    const float fault = 3 * trn_field_random(random);
    const trn_field_vector middle = trn_bounds_of_shard(&mass).middle;
    /* A mass may reach past the top of the picture, or its bottom. */
    for (int32_t i = 0; mass.count; ++i) {
        const rock_bed *bed = &beds[i % rock->beds];
        const int32_t repeat = i / rock->beds - 1;
        const trn_field_vector parting = {middle.x, bed->bottom + (float)(repeat * SIDE) + fault};
        if (trn_field_random_in(random, 0, 1) < rock->massive)
            continue;
        const trn_field_vector down =
            trn_field_direction(0.25f + 0.008f * trn_field_random(random));
        trn_shard layer = mass;
        mass = trn_shard_split(&layer,
                               trn_crack_through(parting, down, trn_field_random_in(random, 0, 2)));
        layer.height += rock->bed_step * bed->hardness;
        layer.tone += 0.25f * bed->tone;
        trn_shard_jostle(&layer, random, 0.5f * rock->bed_step, 0.08f);
        break_bed(canvas, rock, &layer);
    }
}

/* Leaves a fine noise in `fine`. */
static void shape_bedrock(trn_canvas *canvas, const rock_structure *rock)
{
    rock_bed beds[MAX_BEDS];
    lay_beds(beds, rock->beds, &canvas->random);
    const trn_cell_grid masses = {rock->columns, rock->rows, 1.5f, canvas->random};
    for (int32_t i = 0; i < masses.columns * masses.rows; ++i)
        part_mass(canvas, rock, beds, trn_shard_of_cell(&masses, i));

    /* `filler` holds the distance from a crack. They open and close along their length. */
    trn_canvas_noise(canvas, &canvas->fine, 16, 128, 0.6f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        const float crack =
            trn_saturate(0.9f - 0.27f * canvas->filler.at[i] + 0.17f * canvas->fine.at[i]);
        canvas->height.at[i] -= rock->crack_depth * crack * crack;
        canvas->tone.at[i] -= rock->crack_stain * crack * crack;
    }
    /* Broad blots would show the repeats. */
    trn_field_level(&canvas->height, &canvas->scratch, 72, 0.9f);
    trn_field_level(&canvas->tone, &canvas->scratch, 64, 0.8f);
    trn_field_soften(&canvas->height, &canvas->scratch, 0.25f);
    trn_field_bevel(&canvas->height, 2.2f);

    /* Flat flakes roughen the faces, and bend the cracks at angles where noise would wave them. */
    trn_tiling_field *flakes = &canvas->spare, *flake_tones = &canvas->tint;
    trn_field_fill(flakes, 0);
    trn_field_fill(flake_tones, 0);
    trn_drop_stones(flakes, flake_tones, &canvas->random,
                    (trn_stones){620, 27, 14, .thickness = 0.3f, .tilt = 0.25f, .bedded = true});
    trn_field_normalise(flakes);
    trn_tiling_field *along = &canvas->filler, *down = &canvas->broad;
    trn_canvas_noise(canvas, down, 4, 32, 0.5f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        along->at[i] = 2.2f * flakes->at[i] + 0.6f * canvas->fine.at[i];
        down->at[i] = 4 * down->at[i] + 1.1f * flakes->at[trn_field_opposite(i)];
    }
    trn_field_warp(&canvas->height, &canvas->scratch, along, down);
    trn_field_warp(&canvas->tone, &canvas->scratch, along, down);
    trn_field_add(&canvas->height, flakes, rock->chips);
    trn_field_add(&canvas->tone, flake_tones, 0.12f);
}

void trn_shape_rock(trn_canvas *canvas)
{
    canvas->random = 1;
    shape_bedrock(canvas, &(rock_structure){.columns = 4,
                                            .rows = 2,
                                            .beds = 12,
                                            .mass_step = 3,
                                            .bed_step = 6,
                                            .mass_tilt = 0.03f,
                                            .massive = 0.2f,
                                            .block_width = 46,
                                            .flatness = 2.4f,
                                            .crack_depth = 9,
                                            .crack_stain = 0.7f,
                                            .chips = 0.85f});
    trn_canvas_noise(canvas, &canvas->broad, 8, 256, 0.8f);
    trn_canvas_noise(canvas, &canvas->spare, 64, 256, 1.1f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        const float stain = canvas->broad.at[i], grain = canvas->spare.at[i];
        canvas->height.at[i] += 0.3f * grain;
        canvas->tint.at[i] = trn_saturate(0.4f + 0.16f * stain + 0.5f * canvas->tone.at[i]);
        canvas->tone.at[i] += 0.16f * grain + 0.1f * canvas->fine.at[i];
        /* Lichen. */
        canvas->filler.at[i] = 0.45f * trn_ease(1.3f * (0.7f * grain - 0.55f * stain - 1.2f));
    }
    trn_field_temper(&canvas->height, 3);
}

void trn_shape_crags(trn_canvas *canvas)
{
    canvas->random = 2;
    shape_bedrock(canvas, &(rock_structure){.columns = 7,
                                            .rows = 2,
                                            .beds = 12,
                                            .mass_step = 7,
                                            .bed_step = 6.5f,
                                            .mass_tilt = 0.05f,
                                            .massive = 0.2f,
                                            .block_width = 40,
                                            .flatness = 1.2f,
                                            .crack_depth = 4,
                                            .crack_stain = 1.1f,
                                            .chips = 1.4f});
    trn_field_add(&canvas->height, &canvas->fine, 0.45f);
    trn_field_temper(&canvas->height, 3);
    trn_field_add(&canvas->tone, &canvas->fine, 0.1f);
}
