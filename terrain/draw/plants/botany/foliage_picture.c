#include "draw/plants/botany/foliage_picture.h"

#include <string.h>

#include "base/numbers.h"
#include "base/srgb.h"
#include "draw/plants/botany/level_builder.h"

/* Cards darken the picture by their tone, to this share of it on average. */
static const float MEAN_TONE = 0.75f;

/* Lengths are in texels, and places are measured from the middle of the card, with y to its tip.
 * Colours are sRGB, from 0 to 255. */
typedef struct leaf_painter {
    uint8_t *atlas;
    trn_card_picture picture;
    trn_leaf_habit leaf;
    float wood[3];
    float fullness; /* The length of the last twigs, as a share of the twig that bears them. */
    float light;    /* Of the layer being painted. */
    uint32_t random;
} leaf_painter;

typedef struct brush_stroke {
    trn_field_vector from, direction;
    float length, half_width;
    float colour[3];
    bool blade; /* Shaped and veined like a leaf, and not a plain line. */
} brush_stroke;

static trn_field_vector ahead(trn_field_vector from, trn_field_vector direction, float distance)
{
    return (trn_field_vector){from.x + direction.x * distance, from.y + direction.y * distance};
}

static trn_field_vector heading_of(float angle)
{
    return (trn_field_vector){sinf(angle), cosf(angle)};
}

static uint8_t *texel_at(const leaf_painter *painter, int32_t column, int32_t row)
{
    const trn_card_picture *picture = &painter->picture;
    return &painter->atlas[4 * ((picture->top + row) * TRN_ATLAS_WIDTH + picture->left + column)];
}

/* How far it is to the card's outline. */
static float room_ahead(const leaf_painter *painter, trn_field_vector from,
                        trn_field_vector direction)
{
    const trn_card_picture *picture = &painter->picture;
    const float side = (float)picture->side;
    float room = side;
    for (int i = 0; i < picture->corner_count; ++i) {
        const trn_field_vector a = picture->corners[i],
                               b = picture->corners[(i + 1) % picture->corner_count];
        const trn_field_vector out = {b.y - a.y, a.x - b.x};
        const float closing = out.x * direction.x + out.y * direction.y;
        if (closing > 0)
            room = trn_lesser(
                room, (out.x * (a.x * side - from.x) + out.y * (a.y * side - from.y)) / closing);
    }
    return room;
}

static void blend(uint8_t texel[4], const float colour[3], float shade, float cover)
{
    const float alpha = cover + (1 - cover) * (float)texel[3] / 255, share = cover / alpha;
    for (int c = 0; c < 3; ++c)
        texel[c] = (uint8_t)trn_lesser(
            (float)texel[c] + (colour[c] * shade - (float)texel[c]) * share + 0.5f, 255);
    texel[3] = trn_share_byte(alpha);
}

static void paint_stroke(const leaf_painter *painter, const brush_stroke *stroke)
{
    const trn_field_vector from = stroke->from, way = stroke->direction,
                           to = ahead(from, way, stroke->length);
    const float middle = (float)painter->picture.side / 2,
                ripple = stroke->blade ? painter->leaf.ripple * stroke->half_width : 0;
    const float margin = stroke->half_width + ripple + 0.5f;
    const int32_t last = painter->picture.side - 1;
    const int32_t left = trn_most((int32_t)(middle + trn_lesser(from.x, to.x) - margin), 0);
    const int32_t right = trn_least((int32_t)(middle + trn_greater(from.x, to.x) + margin), last);
    const int32_t top = trn_most((int32_t)(middle - trn_greater(from.y, to.y) - margin), 0);
    const int32_t bottom = trn_least((int32_t)(middle - trn_lesser(from.y, to.y) + margin), last);
    for (int32_t row = top; row <= bottom; ++row) {
        for (int32_t column = left; column <= right; ++column) {
            const float x = (float)column + 0.5f - middle - from.x,
                        y = middle - (float)row - 0.5f - from.y;
            float across = x * way.y - y * way.x;
            if (fabsf(across) >= margin)
                continue;
            const float along = (x * way.x + y * way.y) / stroke->length;
            if (along < 0 || along > 1)
                continue;
            if (ripple > 0)
                across += ripple * sinf(11 * along);
            const float off = fabsf(across);
            float half_width = stroke->half_width, shade = 0.9f + 0.2f * along;
            if (stroke->blade) {
                const float vein =
                    fabsf(2 * trn_fraction(4.5f * (along - off / stroke->length)) - 1);
                half_width *=
                    1.87f * sqrtf(along) * (1 - along * along) * (1 - painter->leaf.notches * vein);
                shade *= off < 0.5f ? 1.15f : (across < 0 ? 0.95f : 1.06f) - 0.07f * vein;
            }
            const float cover = trn_lesser(half_width - off + 0.5f, 1);
            if (cover > 0)
                blend(texel_at(painter, column, row), stroke->colour, shade, cover);
        }
    }
}

/* `youth` runs from 0 on old wood to 1 at a tip, where leaves are lighter and yellower. */
static void paint_leaf(leaf_painter *painter, trn_field_vector from, float angle, float youth)
{
    const trn_leaf_habit *leaf = &painter->leaf;
    const float size = trn_field_random_in(&painter->random, 0.7f, 1.15f);
    const float turned = trn_field_random_in(&painter->random, 0.65f, 1);
    const float light = painter->light * trn_field_random_in(&painter->random, 0.8f, 1.2f);
    const float yellow = 0.06f * trn_field_random(&painter->random) + 0.12f * youth;
    const brush_stroke stroke = {
        .from = from,
        .direction = heading_of(angle + 0.35f * trn_field_random(&painter->random)),
        .length = size * leaf->length,
        .half_width = size * turned * leaf->width / 2,
        .colour = {leaf->colour[0] * light * (1 + 2 * yellow),
                   leaf->colour[1] * light * (1 + 1.4f * yellow), leaf->colour[2] * light},
        .blade = leaf->width > 3};
    if (room_ahead(painter, from, stroke.direction) > stroke.length + stroke.half_width / 2)
        paint_stroke(painter, &stroke);
}

/* A twig, with side twigs that fork `forks` times more, and leaves over them. */
static void paint_shoot(leaf_painter *painter, trn_field_vector at, float angle, float length,
                        int forks)
{
    const trn_leaf_habit *leaf = &painter->leaf;
    const int steps = (int)(length / leaf->spacing) + 1;
    const float step = length / (float)steps, light = painter->light;
    const float bend = 0.3f * trn_field_random(&painter->random) / (float)steps;
    /* The gaps between the main twigs are what still shows of a card from far away. */
    const float spacing =
        forks > 1 ? trn_greater(1.9f * leaf->twig_spacing, 0.13f * length) : leaf->twig_spacing;
    float side = bend < 0 ? -1 : 1, twig_side = side, next_twig = 0.35f * spacing;
    for (int i = 0; i < steps; ++i) {
        const float done = step * (float)i, left = length - done;
        const trn_field_vector way = heading_of(angle);
        if (room_ahead(painter, at, way) < step + 0.5f * leaf->length)
            break;
        brush_stroke wood = {at, way, step + 0.5f, 0.4f + 0.005f * left, {0}, false};
        memcpy(wood.colour, painter->wood, sizeof wood.colour);
        paint_stroke(painter, &wood);
        /* Leaves near the wood lie in the shade of those farther out. */
        const float shaded = light * (0.84f + 0.24f * done / length);
        if (forks > 0 && leaf->twig_angle > 0 && done >= next_twig) {
            const float turned = angle + twig_side * leaf->twig_angle *
                                             trn_field_random_in(&painter->random, 0.85f, 1.15f);
            const float wanted = left * (forks > 1 ? 0.95f : painter->fullness) + leaf->length;
            const float room = room_ahead(painter, at, heading_of(turned)) - 0.6f * leaf->length;
            const float reach =
                trn_lesser(wanted, room) * trn_field_random_in(&painter->random, 0.7f, 1);
            painter->light = shaded * trn_field_random_in(&painter->random, 0.86f, 1.16f);
            if (reach > 0.5f * leaf->length)
                paint_shoot(painter, at, turned, reach, forks - 1);
            next_twig += spacing * trn_field_random_in(&painter->random, 0.38f, 0.62f);
            twig_side = -twig_side;
        }
        at = ahead(at, way, step);
        painter->light = shaded;
        if (forks < 2 || leaf->twig_angle == 0 || left < 0.6f * length)
            paint_leaf(painter, at, angle + side * leaf->angle, done / length);
        side = -side;
        angle += bend;
    }
    paint_leaf(painter, at, angle, 1);
}

static void paint_spray(leaf_painter *painter)
{
    const float side = (float)painter->picture.side;

    /* Darker twigs behind give the card depth, and the cover to last through mip levels. */
    painter->light = 0.78f;
    paint_shoot(painter, (trn_field_vector){0, -0.4f * side}, 0, 0.7f * side, 1);
    painter->light = 1;
    paint_shoot(painter, (trn_field_vector){0, -0.49f * side}, 0, 0.97f * side, 2);
}

/* Small sprays in a spiral, from the rim in to the middle, each in a light of its own. */
static void paint_clump(leaf_painter *painter)
{
    const int count = 42;
    const float side = (float)painter->picture.side;
    for (int i = 0; i < count; ++i) {
        const float angle = TRN_GOLDEN_ANGLE * (float)i + 0.3f * trn_field_random(&painter->random);
        const float out = side * (0.37f * sqrtf(1 - (float)i / (float)count) - 0.13f);
        const trn_field_vector start = ahead((trn_field_vector){0, 0}, heading_of(angle), out);
        const float heading = angle + 0.7f * trn_field_random(&painter->random);
        painter->light = trn_field_random_in(&painter->random, 0.72f, 1.2f);
        paint_shoot(painter, start, heading,
                    side * trn_field_random_in(&painter->random, 0.17f, 0.27f), 1);
    }
}

/* Scales the painted texels so that their mean is the one wanted. */
static void fit_mean_colour(const leaf_painter *painter, const float wanted[3])
{
    const int32_t side = painter->picture.side;
    uint32_t counts[3][256] = {{0}};
    for (int32_t row = 0; row < side; ++row) {
        const uint8_t *texel = texel_at(painter, 0, row);
        for (int32_t i = 0; i < 4 * side; i += 4)
            for (int c = 0; c < 3; ++c)
                counts[c][texel[i + c]] += texel[i + 3] >> 7;
    }
    uint8_t fitted[3][256];
    for (int c = 0; c < 3; ++c) {
        double sum = 0, count = 0;
        for (int i = 0; i < 256; ++i) {
            sum += counts[c][i] * trn_srgb_to_linear(i / 255.0);
            count += counts[c][i];
        }
        const double gain = wanted[c] / MEAN_TONE * count / sum;
        for (int i = 0; i < 256; ++i)
            fitted[c][i] =
                trn_share_byte((float)trn_linear_to_srgb(gain * trn_srgb_to_linear(i / 255.0)));
    }
    for (int32_t row = 0; row < side; ++row) {
        uint8_t *texel = texel_at(painter, 0, row);
        for (int32_t i = 0; i < 4 * side; i += 4)
            for (int c = 0; c < 3 && texel[i + 3]; ++c)
                texel[i + c] = fitted[c][texel[i + c]];
    }
}

/* Leaves too small for the texels give way to fewer and larger ones. */
static void scale_to_texels(trn_leaf_habit *leaf, float texels_per_metre)
{
    const float scale = trn_greater(texels_per_metre, 3.5f / leaf->length);
    leaf->length *= scale;
    leaf->width = trn_greater(leaf->width * scale, 1.4f);
    leaf->spacing = trn_greater(leaf->spacing * scale, 1.2f);
    leaf->twig_spacing *= (scale + texels_per_metre) / 2;
}

void trn_paint_foliage(uint8_t *atlas, const trn_species *species, uint32_t seed)
{
    leaf_painter plain = {.atlas = atlas, .leaf = species->leaf, .random = seed};
    uint8_t cut_away[4] = {0};
    for (int c = 0; c < 3; ++c) {
        const double twig = trn_min(species->bark.colour[c], 0.1 - 0.025 * c);
        plain.wood[c] = 255 * (float)trn_linear_to_srgb(0.8 * twig);
        plain.leaf.colour[c] = 255 * (float)trn_linear_to_srgb(species->leaf.colour[c] / MEAN_TONE);
        cut_away[c] = (uint8_t)plain.leaf.colour[c];
    }
    for (size_t i = 0; i < (size_t)TRN_ATLAS_WIDTH * TRN_ATLAS_HEIGHT; ++i)
        memcpy(&atlas[4 * i], cut_away, sizeof cut_away);

    for (int level = 0; level < TRN_GENERATED_LEVELS; ++level) {
        leaf_painter painter = plain;
        painter.picture = trn_card_picture_for(&species->crown, level);
        painter.fullness =
            species->crown.lobes ? 0.2f + 0.1f * (float)level : 0.29f + 0.12f * (float)level;
        /* A weed's long blades must still fit on the card. */
        const float metres = trn_greater(painter.picture.metres, 2.8f * species->leaf.length);
        scale_to_texels(&painter.leaf, (float)painter.picture.side / metres);
        if (painter.picture.radial)
            paint_clump(&painter);
        else
            paint_spray(&painter);
        fit_mean_colour(&painter, species->leaf.colour);
    }
}
