#include "draw/plants/botany/crown_shapes.h"

#include "base/error.h"

typedef struct whorled_tree {
    const trn_crown_habit *habit;
    trn_card_picture picture;
    float radius;
    float phase; /* Of the stem's bends, the crown's bulges and the spiral of branches. */
} whorled_tree;

typedef struct side_branch {
    trn_xyz root, along, facing;
    float length, tone;
} side_branch;

static trn_xyz stem_at(const whorled_tree *tree, float y)
{
    const float share = y / tree->habit->height;
    const float wander = 0.07f * tree->habit->crookedness * y;
    return (trn_xyz){wander * sinf(7 * share + tree->phase), y,
                     wander * cosf(5 * share - tree->phase)};
}

static void add_stem(trn_level_builder *builder, const whorled_tree *tree, int level)
{
    static const float heights[] = {-0.03f, 0.03f, 0.12f, 0.3f, 0.5f, 0.72f, 0.97f};
    static const int sides[TRN_GENERATED_LEVELS] = {8, 4, 3};
    static const unsigned kept_rings[TRN_GENERATED_LEVELS] = {0x7f, 0x53, 0x41};
    trn_wood_ring rings[TRN_COUNT(heights)];
    int count = 0;
    for (size_t i = 0; i < TRN_COUNT(heights); ++i) {
        const float flare = i > 0 ? 1 : level == 2 ? 1.1f : 1.6f;
        if (kept_rings[level] >> i & 1)
            rings[count++] = (trn_wood_ring){stem_at(tree, heights[i] * tree->habit->height),
                                             tree->habit->trunk_radius * flare * (1 - heights[i])};
    }
    rings[count - 1].radius = 0;
    trn_level_add_wood(builder, rings, count, sides[level]);
}

/* Branches are counted from the top. */
static side_branch branch_of(const whorled_tree *tree, int index, int count, uint32_t *random)
{
    const trn_crown_habit *habit = tree->habit;
    const float down = powf(((float)index + 0.5f) / (float)count, 1.08f);
    const float bearing =
        tree->phase + TRN_GOLDEN_ANGLE * (float)index + 0.3f * trn_field_random(random);
    const float pitch = habit->pitch[1] + (habit->pitch[0] - habit->pitch[1]) * sqrtf(down) +
                        0.12f * trn_field_random(random);
    /* A cone that draws in again where the lowest branches are starved of light. */
    const float outline = (0.12f + powf(down, 0.8f)) * (1 - 0.35f * trn_ease(6 * down - 5));
    const float bulge = 1 + 0.1f * sinf(19 * down + tree->phase) + 0.08f * sinf(bearing + 9 * down);
    const float top = 0.95f * habit->height,
                bottom = habit->base - 0.7f * tree->radius * trn_lesser(habit->pitch[0], 0);
    side_branch branch = {.root = stem_at(tree, top + (bottom - top) * down),
                          .along = trn_xyz_towards(bearing, sinf(pitch))};
    branch.length = tree->radius * outline * bulge * trn_field_random_in(random, 0.8f, 1.15f) /
                    trn_greater(cosf(pitch), 0.5f);
    branch.facing = trn_xyz_square_to(trn_xyz_shake(TRN_XYZ_UP, 0.25f, random), branch.along);
    branch.tone = 0.55f * trn_field_random(random) + 0.3f - 0.6f * down;
    return branch;
}

/* A card whose stalk is `start` metres out along the branch. It is turned aside by `swing` and
 * rolled about its length by `roll`, which are tangents. */
static trn_foliage_card card_on(const side_branch *branch, float start, float length, float swing,
                                float roll)
{
    const trn_xyz aside = trn_xyz_cross(branch->along, branch->facing);
    trn_foliage_card card = {.along = trn_xyz_unit(trn_xyz_step(branch->along, aside, swing)),
                             .length = length,
                             .width = 0.9f * length,
                             .fold = 0.3f,
                             .curl = 0.05f,
                             .heart =
                                 trn_xyz_step(branch->root, TRN_XYZ_UP, -0.5f * branch->length),
                             .tone = branch->tone};
    card.along = trn_xyz_unit(trn_xyz_step(card.along, TRN_XYZ_UP, -0.55f * fabsf(swing)));
    card.facing = trn_xyz_square_to(trn_xyz_step(branch->facing, aside, roll), card.along);
    card.centre =
        trn_xyz_step(trn_xyz_step(branch->root, branch->along, start), card.along, length / 2);
    card.centre = trn_xyz_step(card.centre, card.facing, card.curl * length);
    return card;
}

/* One spray at the tip, and on a long branch more that hang from either side of it. */
static void add_sprays(trn_level_builder *builder, const whorled_tree *tree,
                       const side_branch *branch, uint32_t random)
{
    const float spray = tree->habit->spray, length = trn_lesser(branch->length, spray);
    const float bare = branch->length - length;
    const trn_foliage_card tip = card_on(branch, bare, length, 0, 0);
    trn_level_add_card(builder, &tree->picture, &tip);
    const int count = bare > 0.65f * spray ? 3 : bare > 0 ? 2 : length > 0.5f * spray;
    float side = trn_field_random(&random) < 0 ? -1 : 1;
    for (int i = 0; i < count; ++i) {
        const float start = bare * (0.85f - 0.33f * (float)i);
        const float swing = side * trn_field_random_in(&random, 0.45f, 0.85f);
        const float roll = side * trn_field_random_in(&random, 0.5f, 1.5f);
        trn_foliage_card card = card_on(branch, start, 0.9f * length, swing, roll);
        card.fold = 0.15f;
        card.tone += 0.25f * trn_field_random(&random);
        trn_level_add_card(builder, &tree->picture, &card);
        side = -side;
    }
    if (bare > 0.2f * spray) {
        const trn_wood_ring wood[2] = {
            {branch->root, 0.013f * branch->length},
            {trn_xyz_step(branch->root, branch->along, bare + 0.2f * length), 0}};
        trn_level_add_wood(builder, wood, 2, 3);
    }
}

/* The whole branch as one card. At the coarsest level it stands for several, and so hangs deeper.
 */
static void add_bough(trn_level_builder *builder, const whorled_tree *tree, side_branch branch,
                      int level)
{
    if (level == 2 && tree->habit->pitch[0] < 0) {
        const float rise = 0.35f * branch.length + 0.02f * tree->habit->height;
        const trn_xyz tip = trn_xyz_step(branch.root, branch.along, 1.1f * branch.length);

        branch.root = stem_at(tree, trn_lesser(branch.root.y + rise, tree->habit->height));
        const trn_xyz span =
            trn_xyz_step(trn_xyz_between(branch.root, tip), TRN_XYZ_UP, -0.6f * rise);
        branch.length = trn_xyz_length(span);
        branch.along = trn_xyz_unit(span);
        branch.facing = trn_xyz_square_to(branch.facing, branch.along);
    }
    trn_foliage_card card = card_on(&branch, 0, 1.1f * branch.length, 0, 0);
    card.width = card.length * (tree->habit->pitch[0] > 0 ? 1.05f : level == 2 ? 0.85f : 0.76f);
    card.fold = level == 2 ? 0.3f : 0.45f;
    card.curl = 0.07f;
    trn_level_add_card(builder, &tree->picture, &card);
}

/* Two crossed cards make the point of the crown. */
static void add_leader(trn_level_builder *builder, const whorled_tree *tree)
{
    const float length = 0.11f * tree->habit->height;
    for (int i = 0; i < 2; ++i) {
        const trn_foliage_card card = {.centre = stem_at(tree, tree->habit->height - length / 2),
                                       .along = TRN_XYZ_UP,
                                       .facing = trn_xyz_towards(TRN_FULL_TURN / 4 * (float)i, 0),
                                       .length = length,
                                       .width = 0.4f * length,
                                       .heart = stem_at(tree, tree->habit->height - 1.2f * length),
                                       .tone = 0.3f};
        trn_level_add_card(builder, &tree->picture, &card);
    }
}

void trn_grow_whorled_crown(trn_level_builder *builder, const trn_species *species, int level,
                            uint32_t seed)
{
    uint32_t random = seed;
    whorled_tree tree = {.habit = &species->crown,
                         .picture = trn_card_picture_for(&species->crown, level)};
    tree.radius = tree.habit->radius * trn_field_random_in(&random, 0.88f, 1.08f);
    tree.phase = TRN_FULL_TURN * trn_field_random(&random);
    add_leader(builder, &tree);
    const int count = level == 2 ? 30 : tree.habit->branches;
    for (int i = 0; i < count; ++i) {
        const side_branch branch = branch_of(&tree, i, count, &random);
        if (level == 0)
            add_sprays(builder, &tree, &branch, seed + 7919 * (uint32_t)(i + 1));
        else
            add_bough(builder, &tree, branch, level);
    }
    add_stem(builder, &tree, level);
}
