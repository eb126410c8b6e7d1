/* The lobes are placed first, so that the outline is under control. A limb then grows to each from
 * the wood that is already there, and is as thick as the lobes that it feeds require (the pipe
 * model of Shinozaki and others, 1964). */
#include "draw/plants/botany/crown_shapes.h"

#include <assert.h>

enum {
    MOST_LOBES = 16,
    TRUNK_NODES = 7,
    LIMB_NODES = 3,
    /* A plant with no more lobes than this is a bush: all of its limbs rise from the ground. */
    BUSH_LOBES = 8
};

typedef struct wood_node {
    trn_xyz position;
    int parent;
    float path; /* From the root, along the wood. */
    float lobes_fed;
} wood_node;

typedef struct crown_lobe {
    trn_xyz centre, outwards;
    float radius, tone;
    int tip; /* The last of its limb's nodes. */
} crown_lobe;

typedef struct crown_skeleton {
    const trn_crown_habit *habit;
    crown_lobe lobes[MOST_LOBES];
    wood_node nodes[TRUNK_NODES + MOST_LOBES * LIMB_NODES];
    int node_count;
} crown_skeleton;

static bool is_bush(const trn_crown_habit *habit)
{
    return habit->lobes <= BUSH_LOBES;
}

/* In a spiral over an ellipsoid, from the top down. */
static void place_lobes(crown_skeleton *tree, uint32_t *random)
{
    const trn_crown_habit *habit = tree->habit;
    const float lowest = is_bush(habit) ? -0.1f : -0.45f;
    const float top = habit->height - habit->lobe_radius;
    const float bottom = habit->base + 0.55f * habit->lobe_radius;
    const float first_bearing = TRN_FULL_TURN * trn_field_random(random);
    const trn_xyz lean =
        trn_xyz_shake((trn_xyz){0}, 0.16f * habit->crookedness * habit->radius, random);
    for (int i = 0; i < habit->lobes; ++i) {
        crown_lobe *lobe = &tree->lobes[i];
        const float up = 1 - (float)i / (float)(habit->lobes - 1);
        const float bearing =
            first_bearing + TRN_GOLDEN_ANGLE * (float)i + 0.35f * trn_field_random(random);
        const float reach =
            (habit->radius - 0.8f * habit->lobe_radius) * trn_field_random_in(random, 0.7f, 1.12f);
        lobe->outwards = trn_xyz_towards(bearing, lowest + (0.99f - lowest) * up);
        lobe->centre = trn_xyz_step(trn_xyz_scale(lobe->outwards, reach), lean, up);
        lobe->centre.y = bottom + (top - bottom) * up;
        lobe->radius = habit->lobe_radius * trn_field_random_in(random, 0.82f, 1.15f);
        lobe->tone = 0.55f * trn_field_random(random);
    }
}

static int add_node(crown_skeleton *tree, int parent, trn_xyz position)
{
    const wood_node *from = &tree->nodes[parent];
    const float path = from->path + trn_xyz_length(trn_xyz_between(from->position, position));
    tree->nodes[tree->node_count] = (wood_node){position, parent, path, 0};
    return tree->node_count++;
}

/* From under the ground to the top lobe. */
static void grow_trunk(crown_skeleton *tree, uint32_t *random)
{
    static const float heights[TRUNK_NODES] = {0, 0.045f, 0.2f, 0.36f, 0.55f, 0.77f, 1};
    const trn_crown_habit *habit = tree->habit;
    const trn_xyz top = tree->lobes[0].centre;
    tree->nodes[0] = (wood_node){.position = {0, -0.04f * habit->height, 0}};
    tree->node_count = 1;
    for (int i = 1; i < TRUNK_NODES; ++i) {
        const float wander = 0.1f * habit->crookedness * top.y * trn_lesser(heights[i], 0.5f);
        trn_xyz position =
            trn_xyz_shake(trn_xyz_scale(top, heights[i] * heights[i]), wander, random);
        position.y = top.y * heights[i];
        tree->lobes[0].tip = add_node(tree, i - 1, position);
    }
}

/* A limb should be short, but also lead on from the root, or it would leave at a right angle. */
static int best_fork(const crown_skeleton *tree, trn_xyz target)
{
    int best = 1;
    float least = INFINITY;
    for (int i = 2; i < tree->node_count; ++i) {
        const wood_node *node = &tree->nodes[i];
        const float cost =
            trn_xyz_length(trn_xyz_between(node->position, target)) + 0.68f * node->path;
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void grow_limbs(crown_skeleton *tree, uint32_t *random)
{
    const trn_crown_habit *habit = tree->habit;
    for (int i = 1; i < habit->lobes; ++i) {
        crown_lobe *lobe = &tree->lobes[i];
        const bool from_ground = is_bush(habit) || lobe->centre.y < tree->nodes[2].position.y;
        lobe->tip = from_ground ? 1 : best_fork(tree, lobe->centre);
        const trn_xyz fork = tree->nodes[lobe->tip].position;
        const float length = trn_xyz_length(trn_xyz_between(fork, lobe->centre));
        for (int node = 1; node <= LIMB_NODES; ++node) {
            const float share = (float)node / LIMB_NODES, arch = 4 * share * (1 - share);
            trn_xyz position = trn_xyz_mix(fork, lobe->centre, share);
            position.y -= 0.1f * length * arch * lobe->outwards.y;
            position = trn_xyz_shake(position, 0.11f * habit->crookedness * length * arch, random);
            lobe->tip = add_node(tree, lobe->tip, position);
        }
    }
    for (int i = 0; i < habit->lobes; ++i)
        tree->nodes[tree->lobes[i].tip].lobes_fed = 1;
    for (int i = tree->node_count - 1; i > 0; --i)
        tree->nodes[tree->nodes[i].parent].lobes_fed += tree->nodes[i].lobes_fed;
}

static trn_wood_ring ring_at(const crown_skeleton *tree, int index)
{
    const trn_crown_habit *habit = tree->habit;
    const wood_node *node = &tree->nodes[index];
    const float taper = 1.1f - 0.55f * trn_saturate(node->path / habit->height);
    const float flare = index == 0 ? 1.75f : 1;
    const float share = powf(node->lobes_fed / (float)habit->lobes, 0.45f);
    return (trn_wood_ring){node->position, habit->trunk_radius * share * taper * flare};
}

static void add_trunk(trn_level_builder *builder, const crown_skeleton *tree, int level)
{
    static const int sides[TRN_GENERATED_LEVELS] = {9, 4, 3};
    static const unsigned kept_nodes[TRN_GENERATED_LEVELS] = {0x7f, 0x5f, 0x45};
    const bool bush = is_bush(tree->habit);
    if (bush && level > 0)
        return;
    trn_wood_ring rings[TRUNK_NODES];
    int count = 0;
    for (int i = 0; i < TRUNK_NODES; ++i)
        if (kept_nodes[bush ? 2 : level] >> i & 1)
            rings[count++] = ring_at(tree, i);
    rings[count - 1].radius = 0;
    trn_level_add_wood(builder, rings, count, bush ? 3 : sides[level]);
}

static void add_limb(trn_level_builder *builder, const crown_skeleton *tree, const crown_lobe *lobe,
                     int level)
{
    const bool bush = is_bush(tree->habit);
    if (level > (bush ? 0 : 1))
        return;
    const int first = lobe->tip - LIMB_NODES + 1;
    const float thickest = 1.15f * ring_at(tree, first).radius;
    trn_wood_ring rings[LIMB_NODES + 1] = {
        {tree->nodes[tree->nodes[first].parent].position, thickest}};
    int count = 1;
    for (int i = level > 0 || bush; i < LIMB_NODES; ++i)
        rings[count++] = ring_at(tree, first + i);
    rings[count - 1].radius = 0;
    trn_level_add_wood(builder, rings, count, level > 0 || bush ? 3 : 5);
}

/* One of the finest level's sprays, on the side of the lobe that faces `out`. */
static trn_foliage_card place_spray(const trn_crown_habit *habit, const crown_lobe *lobe,
                                    trn_xyz out, uint32_t *random)
{
    const float depth = trn_field_random_in(random, 0.55f, 0.95f) * (1 - 0.25f * habit->bristling);
    trn_foliage_card card = {.centre = trn_xyz_step(lobe->centre, out, depth * lobe->radius),
                             .length = habit->spray * trn_field_random_in(random, 0.85f, 1.15f),
                             .fold = 0.15f,
                             .curl = 0.11f * (1 - habit->bristling)};
    card.tone = lobe->tone + 0.45f * trn_field_random(random);
    const trn_xyz tile =
        trn_xyz_unit(trn_xyz_step(trn_xyz_shake(out, 0.75f, random), TRN_XYZ_UP, 0.35f));
    const trn_xyz growth = trn_xyz_shake(trn_xyz_step(out, lobe->outwards, 0.5f), 0.3f, random);
    const trn_xyz upright = trn_xyz_unit(trn_xyz_step(growth, TRN_XYZ_UP, 0.9f));
    card.along =
        trn_xyz_unit(trn_xyz_mix(trn_xyz_square_to(growth, tile), upright, habit->bristling));
    card.facing = trn_xyz_square_to(tile, card.along);
    return card;
}

/* A dome of leaves that stands for many sprays. */
static trn_foliage_card place_clump(const crown_lobe *lobe, trn_xyz out, int level, float length,
                                    uint32_t *random)
{
    const float depth = 0.5f + 0.1f * (float)level, bend = 0.14f + 0.08f * (float)level;
    trn_foliage_card card = {.centre = trn_xyz_step(lobe->centre, out, depth * lobe->radius),
                             .facing = trn_xyz_unit(trn_xyz_shake(out, 0.35f, random)),
                             .length = length,
                             .fold = bend,
                             .curl = bend};
    card.tone = lobe->tone + 0.2f * trn_field_random(random);
    card.along = trn_xyz_square_to(trn_xyz_shake((trn_xyz){0}, 1, random), card.facing);
    return card;
}

/* Cards lie in a spiral round the side of a lobe that faces out of the crown. */
static void add_foliage(trn_level_builder *builder, const crown_skeleton *tree,
                        const crown_lobe *lobe, int level, uint32_t random)
{
    const trn_crown_habit *habit = tree->habit;
    const trn_card_picture picture = trn_card_picture_for(habit, level);
    const int count = level == 0 ? habit->sprays_per_lobe : level == 1 ? 4 - is_bush(habit) : 1;
    const trn_xyz pole =
        trn_xyz_unit(trn_xyz_step(lobe->outwards, TRN_XYZ_UP, level == 2 ? 0.1f : 0.4f));
    const trn_xyz first = trn_xyz_square_to(trn_xyz_shake((trn_xyz){0}, 1, &random), pole);
    const trn_xyz second = trn_xyz_cross(pole, first);
    for (int i = 0; i < count; ++i) {
        const float polar = level == 2 ? 0.9f : 1 - 1.4f * ((float)i + 0.5f) / (float)count;
        const trn_xyz local = trn_xyz_towards(TRN_GOLDEN_ANGLE * (float)i, polar);
        const trn_xyz out = trn_xyz_step(trn_xyz_step(trn_xyz_scale(pole, local.y), first, local.x),
                                         second, local.z);
        trn_foliage_card card =
            level == 0 ? place_spray(habit, lobe, out, &random)
                       : place_clump(lobe, out, level,
                                     picture.metres * lobe->radius / habit->lobe_radius, &random);
        card.width = card.length;
        card.heart = trn_xyz_step(lobe->centre, pole, -0.4f * lobe->radius);
        trn_level_add_card(builder, &picture, &card);

        if (level == 0 && i % 3 == 1 && !is_bush(habit)) {
            trn_wood_ring twig[2] = {
                ring_at(tree, lobe->tip - 1),
                {trn_xyz_step(card.centre, card.facing, -0.05f * card.length), 0}};
            twig[0].radius *= 0.5f;
            trn_level_add_wood(builder, twig, 2, 3);
        }
    }
}

void trn_grow_lobed_crown(trn_level_builder *builder, const trn_species *species, int level,
                          uint32_t seed)
{
    crown_skeleton tree = {.habit = &species->crown};
    assert(tree.habit->lobes <= MOST_LOBES);
    uint32_t random = seed;
    place_lobes(&tree, &random);
    grow_trunk(&tree, &random);
    grow_limbs(&tree, &random);
    /* Foliage first, since it hides most of the wood. */
    for (int i = 0; i < tree.habit->lobes; ++i)
        add_foliage(builder, &tree, &tree.lobes[i], level, seed + 7919 * (uint32_t)(i + 1));
    add_trunk(builder, &tree, level);
    for (int i = 1; i < tree.habit->lobes; ++i)
        add_limb(builder, &tree, &tree.lobes[i], level);
}
