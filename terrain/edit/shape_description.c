#include "edit/shape_description.h"

#include "stream/ground_reader.h"

/* Where each field starts. A double takes two words. */
enum {
    KIND,
    LAYER,
    KEEP_PLANTS,
    UPSIDE_DOWN,
    SHOULDER,
    WIDTH = SHOULDER + 2,
    DEPTH = WIDTH + 2,
    BANKING = DEPTH + 2,
    MAX_GRADIENT = BANKING + 2,
    QUIET = MAX_GRADIENT + 2,
    POINTS = QUIET + 2,
    POINT_WORDS = 6
};

/* Metres. */
static const double GREATEST_WIDTH = 500, FURTHEST_OFF_MAP = 1e4, GREATEST_LENGTH = 1e6;
static const double GREATEST_NUMBER = 1e24;
/* In points of the fine lattice: 268 square kilometres at 25 cm. */
static const double GREATEST_AREA = 0x1p32;

terrain_shape trn_shape_of(const trn_item_value *value)
{
    const uint32_t *words = value->words;
    return (terrain_shape){.size = sizeof(terrain_shape),
                           .kind = (terrain_shape_kind)words[KIND],
                           .point_count = (size_t)trn_shape_point_count(value),
                           .shoulder = trn_words_double(&words[SHOULDER]),
                           .width = trn_words_double(&words[WIDTH]),
                           .depth = trn_words_double(&words[DEPTH]),
                           .banking = trn_words_double(&words[BANKING]),
                           .max_gradient = copysign(trn_words_double(&words[MAX_GRADIENT]),
                                                    words[UPSIDE_DOWN] ? -1 : 1),
                           .layer = (int32_t)words[LAYER],
                           .quiet_relief = (float)trn_fclamp(trn_words_double(&words[QUIET]), 0, 1),
                           .keep_plants = words[KEEP_PLANTS] != 0};
}

int32_t trn_shape_point_count(const trn_item_value *value)
{
    return (value->count - POINTS) / POINT_WORDS;
}

terrain_shape_point trn_shape_point(const trn_item_value *value, int32_t index)
{
    const uint32_t *words = &value->words[POINTS + index * POINT_WORDS];
    return (terrain_shape_point){trn_words_double(words), trn_words_double(words + 2),
                                 trn_words_double(words + 4)};
}

void trn_scale_shape(terrain_shape *shape, double scale)
{
    shape->depth *= scale;
    shape->banking *= scale;
    shape->max_gradient = fabs(shape->max_gradient * scale);
}

static const char *fault_of_count(uint32_t kind, size_t count)
{
    if (kind > TERRAIN_SHAPE_PAD)
        return "a shape is of an unknown kind";
    if (kind == TERRAIN_SHAPE_PAD)
        return count < 3 || count > TERRAIN_MAX_PAD_POINTS ? "a pad needs from 3 to 256 points"
                                                           : NULL;
    return count < 2 || count > TERRAIN_MAX_PATH_POINTS
               ? "a road or river needs from 2 to 4000 points"
               : NULL;
}

static const char *fault_of_points(const trn_item_value *value, const terrain_shape *shape,
                                   const trn_fine_lattice *lattice)
{
    const double extent[2] = {lattice->last[0] * lattice->step[0],
                              lattice->last[1] * lattice->step[1]};
    terrain_area box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    terrain_shape_point before = trn_shape_point(value, 0);
    double length = 0;
    for (int32_t i = 0; i < trn_shape_point_count(value); i++) {
        const terrain_shape_point p = trn_shape_point(value, i);
        if (!(fabs(p.y) < GREATEST_NUMBER) || !isfinite(p.x) || !isfinite(p.z))
            return "a shape's point is not finite";
        box = (terrain_area){trn_min(box.x0, p.x), trn_min(box.z0, p.z), trn_max(box.x1, p.x),
                             trn_max(box.z1, p.z)};
        length += sqrt((p.x - before.x) * (p.x - before.x) + (p.z - before.z) * (p.z - before.z));
        before = p;
    }
    if (trn_min(box.x0, box.z0) < -FURTHEST_OFF_MAP ||
        trn_max(box.x1 - extent[0], box.z1 - extent[1]) > FURTHEST_OFF_MAP)
        return "a shape's point is more than 10 km off the map";
    if (trn_max(box.x1 - box.x0, box.z1 - box.z0) < 0.1)
        return "a shape's points are all in one place";
    const double across = shape->width + 2 * shape->shoulder + 4;
    const double area = shape->kind == TERRAIN_SHAPE_PAD
                            ? (box.x1 - box.x0 + across) * (box.z1 - box.z0 + across)
                            : (length + across) * across;
    if (length > GREATEST_LENGTH ||
        trn_min(area, extent[0] * extent[1]) > GREATEST_AREA * lattice->step[0] * lattice->step[1])
        return "a shape is over 1,000 km long, or covers over 2^32 fine cells";
    return NULL;
}

const char *trn_shape_fault(const trn_item_value *value, const trn_fine_lattice *lattice)
{
    if (value->count < POINTS || (value->count - POINTS) % POINT_WORDS != 0)
        return "a record has the wrong length";
    const char *fault = fault_of_count(value->words[KIND], (size_t)trn_shape_point_count(value));
    if (fault)
        return fault;
    const terrain_shape shape = trn_shape_of(value);
    if (!(shape.shoulder >= 0 && shape.shoulder <= GREATEST_WIDTH))
        return "a shape's shoulder must be from 0 to 500 m";
    if (shape.kind == TERRAIN_SHAPE_PAD ? shape.width != 0 || shape.depth != 0
                                        : !(shape.width > 0 && shape.width <= GREATEST_WIDTH))
        return "the width of a road or river must be above 0, and at most 500 m";
    if (!(fabs(shape.depth) + fabs(shape.banking) + fabs(shape.max_gradient) < GREATEST_NUMBER))
        return "a shape's depth, banking and gradient must be finite";
    if (shape.layer < 0 || shape.layer > TRN_PAINT_LAYERS)
        return "a shape's layer must be from 1 to 32, or 0 for none";
    return fault_of_points(value, &shape, lattice);
}

uint32_t trn_edit_new_shape_id(trn_staged_edit *edit)
{
    uint32_t id = edit->editor->last_shape_id + 1;
    while (id < 1U << TRN_ITEM_PLACE_BITS &&
           trn_edit_value(edit, trn_item_key(TRN_ITEM_SHAPE, (int32_t)id, 0)))
        id++;
    if (id < 1U << TRN_ITEM_PLACE_BITS)
        return id;
    trn_set_error(edit->error, TERRAIN_ERROR_LIMIT, "The ids for shapes have all been used.");
    return 0;
}

static trn_cell_point place_of(const trn_surface *surface, const terrain_shape_point *point)
{
    return trn_locate(surface, trn_fclamp(point->x, 0, surface->extent_x),
                      trn_fclamp(point->z, 0, surface->extent_z));
}

/* `point` is a copy of the first of the points that are `left`. */
static bool find_height(trn_staged_edit *edit, uint32_t id, const terrain_shape_point *left,
                        int32_t count, terrain_shape_point *point)
{
    trn_ground_reader reader = trn_begin_reading(edit->editor->ground, TERRAIN_WAIT);
    const trn_surface *surface = &reader.ground->surface;
    const trn_cell_point place = place_of(surface, point);
    bool more = trn_should_look_ahead(&reader, trn_tile_of(place, 0));
    for (int32_t i = 0; more && i < count; i++)
        more = !isnan(left[i].y) ||
               trn_expect_tile(&reader, trn_tile_of(place_of(surface, &left[i]), 0));
    const trn_height_tile *tile =
        trn_require_height_tile(&reader, trn_tile_of(place, 0), edit->error);
    if (tile) {
        point->y = trn_surface_at(surface, trn_corner_of(tile, place), place, NULL);
        trn_lay_fine_edits(reader.ground, &place, id, &point->y, NULL);
    }
    trn_end_reading(&reader);
    return tile != NULL;
}

static void write_fields(const terrain_shape *shape, double scale, uint32_t *words)
{
    const bool is_path = shape->kind != TERRAIN_SHAPE_PAD;
    words[KIND] = shape->kind;
    words[LAYER] = (uint32_t)shape->layer;
    words[KEEP_PLANTS] = shape->keep_plants;
    words[UPSIDE_DOWN] = scale < 0;
    trn_double_words(shape->shoulder, &words[SHOULDER]);
    trn_double_words(is_path ? shape->width : 0, &words[WIDTH]);
    trn_double_words(is_path ? shape->depth / scale : 0, &words[DEPTH]);
    trn_double_words(is_path ? shape->banking / scale : 0, &words[BANKING]);
    trn_double_words(is_path ? shape->max_gradient / fabs(scale) : 0, &words[MAX_GRADIENT]);
    trn_double_words(shape->quiet_relief, &words[QUIET]);
}

static bool refuse(terrain_error *error, const char *fault)
{
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The shape cannot be laid: %s.", fault);
}

bool trn_edit_put_shape(trn_staged_edit *edit, uint32_t id, const terrain_shape *given)
{
    terrain_shape shape;
    double scale, bias;
    if (!TRN_TAKE(&shape, given, "terrain_shape", edit->error) ||
        !trn_edit_scaling(edit, &scale, &bias))
        return false;
    const char *fault = fault_of_count(shape.kind, shape.points ? shape.point_count : 0);
    if (fault)
        return refuse(edit->error, fault);
    if (!(shape.banking >= 0 && shape.banking <= 1 && shape.max_gradient >= 0 &&
          shape.quiet_relief >= 0 && shape.quiet_relief <= 1))
        return refuse(edit->error, "its banking and quiet_relief must be from 0 to 1, and its "
                                   "max_gradient 0 or more");

    const uint64_t key = trn_item_key(TRN_ITEM_SHAPE, (int32_t)id, 0);
    const trn_item_value *present = trn_edit_value(edit, key);
    const int32_t count = (int32_t)shape.point_count;
    trn_item_value *value =
        trn_value_create(edit->editor->host, POINTS + count * POINT_WORDS, edit->error);
    if (!value)
        return false;
    write_fields(&shape, scale, value->words);
    bool made = true;
    for (int32_t i = 0; made && i < count; i++) {
        terrain_shape_point point = shape.points[i];
        made = !isnan(point.y) || find_height(edit, id, &shape.points[i], count - i, &point);
        /* A height that terrain_get_shape gave keeps its bits, so its spans need not change. */
        const double before =
            present && i < trn_shape_point_count(present) ? trn_shape_point(present, i).y : NAN;
        uint32_t *words = &value->words[POINTS + i * POINT_WORDS];
        trn_double_words(point.x, words);
        trn_double_words((before - bias) * scale == point.y ? before : point.y / scale + bias,
                         words + 2);
        trn_double_words(point.z, words + 4);
    }
    fault = made ? trn_shape_fault(value, &edit->editor->ground->fine.lattice) : NULL;
    if (made && !fault)
        return trn_edit_put(edit, key, value);
    trn_value_release(edit->editor->host, value);
    return fault && refuse(edit->error, fault);
}
