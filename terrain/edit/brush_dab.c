#include "edit/brush_dab.h"

#include "base/portable_maths.h"

enum {
    MAX_PICTURE_SIDE = 16384
};

static const float GREATEST_DENSITY = 4;
/* Metres. */
static const double GREATEST_HEIGHT = 1e12;

static double picture_at(const terrain_brush *brush, double u, double v)
{
    const int32_t width = brush->picture_width, height = brush->picture_height;
    const double s = trn_fclamp((u + 1) / 2, 0, 1) * (width - 1);
    const double t = trn_fclamp((v + 1) / 2, 0, 1) * (height - 1);
    const int32_t i = (int32_t)s, j = (int32_t)t, east = trn_least(i + 1, width - 1);
    const float *north = brush->picture + (size_t)j * (size_t)width;
    const float *south = j + 1 < height ? north + width : north;
    const double value = trn_mix(trn_mix(north[i], north[east], s - i),
                                 trn_mix(south[i], south[east], s - i), t - j);
    if (brush->kind > TERRAIN_BRUSH_STAMP || brush->erase)
        return trn_fclamp(value, 0, 1);
    return fabs(value) < GREATEST_HEIGHT ? value : 0;
}

void trn_dab_effects(const trn_dab *dab, int32_t x, int32_t z, int32_t shift, int32_t count,
                     double *effects)
{
    const terrain_brush *brush = &dab->brush;
    const double south = z * dab->lattice->step[1] - dab->z;
    for (int32_t i = 0; i < count; i++) {
        const double east = (x + (i << shift)) * dab->lattice->step[0] - dab->x;
        const double u = east * dab->cosine + south * dab->sine;
        const double v = south * dab->cosine - east * dab->sine;
        const double away =
            brush->kind == TERRAIN_BRUSH_STAMP ? trn_max(fabs(u), fabs(v)) : sqrt(u * u + v * v);
        effects[i] = brush->strength * trn_smoothstep((1 + 1e-9 - away) * dab->per_falloff);
        if (brush->picture && effects[i] != 0)
            effects[i] *= picture_at(brush, u, v);
    }
}

typedef struct page_dab {
    const trn_dab *dab;
    trn_dab_fn change;
    const void *user;
} page_dab;

static bool dab_page(const page_dab *p, uint64_t key)
{
    trn_staged_edit *edit = p->dab->edit;
    const int32_t x = trn_item_x(key), z = trn_item_z(key);
    const uint64_t weights_key = trn_item_key(TRN_CHANNEL_WEIGHTS, x, z);
    const bool paints = trn_item_kind(key) == TRN_CHANNEL_LAYERS;
    trn_item_value *page = trn_edit_copy_page(edit, key);
    trn_item_value *weights = page && paints ? trn_edit_copy_page(edit, weights_key) : NULL;
    if (!page || (paints && !weights)) {
        trn_value_release(edit->editor->host, page);
        return false;
    }
    const trn_fine_rect part =
        trn_fine_overlap(p->dab->points, trn_fine_square(x, z, TRN_FINE_PAGE_SHIFT));
    double effects[TRN_FINE_PAGE_SIDE];
    for (int32_t row = part.z0; row <= part.z1; row++) {
        const int32_t at = trn_fine_word_index(part.x0, row), count = part.x1 - part.x0 + 1;
        trn_dab_effects(p->dab, part.x0, row, 0, count, effects);
        p->change(p->dab, p->user,
                  &(trn_dab_row){part.x0, row, count, effects, &page->words[at],
                                 weights ? &weights->words[at] : NULL});
    }
    const bool put = trn_edit_put_page(edit, key, page);
    return (!weights || trn_edit_put_page(edit, weights_key, weights)) && put;
}

static bool dab_item(void *user, const trn_item *item)
{
    return dab_page(user, item->key);
}

bool trn_dab_pages(const trn_dab *dab, trn_channel channel, bool only_edited, trn_dab_fn change,
                   const void *user)
{
    page_dab p = {dab, change, user};
    const trn_fine_rect pages = trn_fine_squares_of(dab->points, TRN_FINE_PAGE_SHIFT);
    if (only_edited)
        return trn_items_visit(&dab->edit->editor->items, (int32_t)channel, pages, dab_item, &p);
    for (int32_t z = pages.z0; z <= pages.z1; z++)
        for (int32_t x = pages.x0; x <= pages.x1; x++)
            if (!dab_page(&p, trn_item_key((int32_t)channel, x, z)))
                return false;
    return true;
}

static void cut_holes(const trn_dab *dab, const void *user, const trn_dab_row *row)
{
    (void)user;
    for (int32_t i = 0; i < row->count; i++)
        row->words[i] = row->effects[i] >= 0.5 ? !dab->brush.erase : row->words[i];
}

static void paint_layer(const trn_dab *dab, const void *user, const trn_dab_row *row)
{
    (void)user;
    for (int32_t i = 0; i < row->count; i++) {
        if (row->effects[i] == 0)
            continue;
        trn_fine_paint paint = trn_paint_of_words(row->words[i], row->weights[i], 0);
        trn_paint_over(&paint, dab->brush.erase ? 0 : dab->brush.layer, row->effects[i]);
        row->words[i] = row->weights[i] = 0;
        for (int slot = 0; slot < TRN_PAINT_SLOTS; slot++) {
            row->words[i] |= (uint32_t)paint.layers[slot] << 8 * slot;
            row->weights[i] |= (uint32_t)paint.weights[slot] << 8 * slot;
        }
    }
}

static void tint(const trn_dab *dab, const void *user, const trn_dab_row *row)
{
    (void)user;
    for (int32_t i = 0; i < row->count; i++) {
        uint32_t word = 0;
        for (int colour = 0; colour < 3; colour++) {
            const double aim = dab->brush.erase ? 0 : UINT8_MAX * (1.0 - dab->brush.colour[colour]);
            const uint32_t taken = row->words[i] >> 8 * colour & UINT8_MAX;
            word |= (uint32_t)(trn_mix(taken, aim, row->effects[i]) + 0.5) << 8 * colour;
        }
        row->words[i] = word;
    }
}

static void set_density(const trn_dab *dab, const void *user, const trn_dab_row *row)
{
    (void)user;
    const double aim = TRN_FULL_DENSITY * (dab->brush.erase ? 1.0 : dab->brush.density);
    for (int32_t i = 0; i < row->count; i++) {
        const uint32_t density = row->words[i] + TRN_FULL_DENSITY;
        row->words[i] = (uint32_t)(trn_mix(density, aim, row->effects[i]) + 0.5) - TRN_FULL_DENSITY;
    }
}

static bool is_share(double value)
{
    return value >= 0 && value <= 1;
}

static const char *fault_of(const terrain_brush *brush)
{
    const terrain_brush_kind kind = brush->kind;
    if ((uint32_t)kind > TERRAIN_BRUSH_PLANTS)
        return "its kind is unknown";
    if (!(brush->radius >= 1e-6 && brush->radius < GREATEST_HEIGHT) || !is_share(brush->falloff))
        return "its radius must be above 0, and its falloff from 0 to 1";
    if (kind <= TERRAIN_BRUSH_STAMP && !brush->erase ? !(fabs(brush->strength) < GREATEST_HEIGHT)
                                                     : !is_share(brush->strength))
        return "its strength must be from 0 to 1, or to raise or stamp a finite number of metres";
    if (!isfinite(brush->angle) || !(fabs(brush->height) < GREATEST_HEIGHT))
        return "its angle and height must be finite";
    if (brush->picture &&
        (trn_least(brush->picture_width, brush->picture_height) < 1 ||
         trn_most(brush->picture_width, brush->picture_height) > MAX_PICTURE_SIDE))
        return "its picture must be from 1 to 16384 pixels a side";
    if (brush->erase)
        return NULL;
    if (kind == TERRAIN_BRUSH_STAMP && !brush->picture)
        return "a stamp needs a picture";
    if (kind == TERRAIN_BRUSH_PAINT && (brush->layer < 1 || brush->layer > TRN_PAINT_LAYERS))
        return "its layer must be from 1 to 32";
    if (kind == TERRAIN_BRUSH_TINT &&
        !(is_share(brush->colour[0]) && is_share(brush->colour[1]) && is_share(brush->colour[2])))
        return "its colour must be from 0 to 1";
    if (kind == TERRAIN_BRUSH_PLANTS && !is_share(brush->density / GREATEST_DENSITY))
        return "its density must be from 0 to 4";
    return NULL;
}

bool trn_edit_dab(trn_staged_edit *edit, const terrain_brush *brush, double x, double z)
{
    trn_dab dab = {.edit = edit, .lattice = &edit->editor->ground->fine.lattice, .x = x, .z = z};
    if (!TRN_TAKE(&dab.brush, brush, "terrain_brush", edit->error))
        return false;
    brush = &dab.brush;
    const char *fault = isfinite(x) && isfinite(z) ? fault_of(brush) : "its place is not finite";
    if (fault)
        return TRN_FAIL(edit->error, TERRAIN_ERROR_ARGUMENT, "The brush cannot be used: %s.",
                        fault);
    const trn_turn turn = trn_turn_of(brush->picture ? brush->angle : 0);
    dab.cosine = turn.cosine / brush->radius;
    dab.sine = turn.sine / brush->radius;
    dab.per_falloff = 1 / trn_max(brush->falloff, 1e-12);
    const double reach =
        brush->radius * (1 + 2e-9) *
        (brush->kind == TERRAIN_BRUSH_STAMP ? fabs(turn.cosine) + fabs(turn.sine) : 1);
    dab.points =
        trn_fine_points_in(dab.lattice, (terrain_area){x - reach, z - reach, x + reach, z + reach});
    if (trn_fine_rect_is_empty(dab.points))
        return true;
    if (brush->kind <= TERRAIN_BRUSH_FLATTEN)
        return trn_dab_heights(&dab);

    const double limit =
        TERRAIN_MAX_PAINT_RADIUS * sqrt(dab.lattice->step[0] * dab.lattice->step[1]);
    if (brush->radius > limit && !brush->erase)
        return TRN_FAIL(edit->error, TERRAIN_ERROR_LIMIT,
                        "On this map, a brush of that kind may have a radius of at most %g m.",
                        limit);
    switch (brush->kind) {
    case TERRAIN_BRUSH_HOLE:
        return trn_dab_pages(&dab, TRN_CHANNEL_HOLE, brush->erase, cut_holes, NULL);
    case TERRAIN_BRUSH_PAINT:
        return trn_dab_pages(&dab, TRN_CHANNEL_LAYERS, brush->erase, paint_layer, NULL);
    case TERRAIN_BRUSH_TINT:
        return trn_dab_pages(&dab, TRN_CHANNEL_TINT, brush->erase, tint, NULL);
    default:
        return trn_dab_pages(&dab, TRN_CHANNEL_PLANTS, brush->erase, set_density, NULL);
    }
}
