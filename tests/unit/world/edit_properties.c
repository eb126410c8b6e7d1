/* Random edits, undos, saves, loads and messages, held against plain arrays. */
#include "stream/fine_reading.h"
#include "unit/world/shaped_worlds.h"

enum {
    COLUMNS = 36,
    ROWS = 34,
    STEPS = 4, /* Of the fine grid in a cell, which is 1 m. */
    ACROSS = (COLUMNS - 1) * STEPS + 1,
    DOWN = (ROWS - 1) * STEPS + 1,
    PADS = 3,
    PLANTS = 8,
    MOVES = 150
};

typedef struct model_pad {
    uint32_t id; /* 0 if there is none. */
    terrain_area area;
    double y;
} model_pad;

typedef struct ground_model {
    float samples[ROWS][COLUMNS];
    bool voids[ROWS][COLUMNS];
    float rise[DOWN][ACROSS];
    bool holes[DOWN][ACROSS];
    uint8_t layers[DOWN][ACROSS];
    model_pad pads[PADS];
    bool removed[PLANTS];
    uint64_t ground_hash, edits_hash; /* The world's, when it was first like this. */
} ground_model;

typedef struct trial {
    test_random random;
    terrain_world *world, *client;
    uint64_t told;
    ground_model map, now, saved;
    terrain_bytes save;
    ground_model strokes[MOVES + 1];
    int done, known; /* Strokes. */
} trial;

static const terrain_area WHOLE = {0, 0, COLUMNS - 1, ROWS - 1};

static bool inside(terrain_area area, double x, double z)
{
    return x >= area.x0 && x <= area.x1 && z >= area.z0 && z <= area.z1;
}

static double unsculpted(const ground_model *m, int32_t i, int32_t j)
{
    const int32_t column = trn_least(i / STEPS, COLUMNS - 2), row = trn_least(j / STEPS, ROWS - 2);
    const double u = (double)i / STEPS - column, v = (double)j / STEPS - row;
    return (m->samples[row][column] * (1 - u) + m->samples[row][column + 1] * u) * (1 - v) +
           (m->samples[row + 1][column] * (1 - u) + m->samples[row + 1][column + 1] * u) * v;
}

/* NaN beside a pad's rim, where the model does not say. */
static double expected_y(const ground_model *m, int32_t i, int32_t j)
{
    double y = unsculpted(m, i, j) + m->rise[j][i];
    const double x = (double)i / STEPS, z = (double)j / STEPS;
    uint32_t top = 0;
    for (const model_pad *pad = m->pads; pad < m->pads + PADS; pad++) {
        const terrain_area a = pad->area;
        if (pad->id > top &&
            inside((terrain_area){a.x0 - 0.4, a.z0 - 0.4, a.x1 + 0.4, a.z1 + 0.4}, x, z)) {
            y = inside(a, x, z) ? pad->y : NAN;
            top = pad->id;
        }
    }
    return y;
}

static void check(trial *t)
{
    static float heights[DOWN][ACROSS];
    static uint8_t holes[DOWN][ACROSS];
    const ground_model *m = &t->now;
    const terrain_heightfield field = {sizeof field, 0,    0,          1.0 / STEPS, 1.0 / STEPS,
                                       ACROSS,       DOWN, heights[0], holes[0]};
    assert_int_equal(terrain_read_heightfield(t->world, &field, TERRAIN_WAIT), TERRAIN_GROUND);
    const trn_live_ground *ground = trn_world_ground(t->world);
    for (int32_t j = 0; j < DOWN; j++)
        for (int32_t i = 0; i < ACROSS; i++) {
            const double y = expected_y(m, i, j);
            if (!isnan(y))
                assert_near(heights[j][i], y, 0.005);
            if (holes[j][i] !=
                (m->holes[j][i] || m->voids[(j + STEPS / 2) / STEPS][(i + STEPS / 2) / STEPS]))
                fail_msg("The hole at %d, %d is wrong.", i, j);
            trn_painted_place paint = {.covered = 0};
            if ((i + j) % 5 != 0)
                continue;
            trn_paint_at(ground, (double)i / STEPS, (double)j / STEPS, &paint);
            assert_near(m->layers[j][i] ? paint.weights[m->layers[j][i] - 1] : 1 - paint.covered, 1,
                        1e-6);
        }
    for (uint64_t id = 0; id < PLANTS; id++)
        assert_int_equal(trn_plant_is_removed(ground, id << 40), m->removed[id]);
}

static terrain_area random_area(trial *t)
{
    const double x = random_between(&t->random, -3, COLUMNS),
                 z = random_between(&t->random, -3, ROWS);
    return (terrain_area){x, z, x + random_between(&t->random, 1, 15),
                          z + random_between(&t->random, 1, 15)};
}

static void use_brush(trial *t)
{
    static const terrain_brush_kind kinds[] = {TERRAIN_BRUSH_RAISE, TERRAIN_BRUSH_FLATTEN,
                                               TERRAIN_BRUSH_HOLE, TERRAIN_BRUSH_PAINT};
    const terrain_area area = random_area(t);
    terrain_brush b = BRUSH(.kind = kinds[random_below(&t->random, 4)], .radius = area.x1 - area.x0,
                            .strength = 1, .erase = random_below(&t->random, 5) == 0,
                            .height = random_between(&t->random, 90, 130),
                            .layer = 1 + random_below(&t->random, 32));
    if (b.kind == TERRAIN_BRUSH_RAISE && !b.erase) {
        b.strength = random_between(&t->random, -3, 3);
        b.falloff = 1;
    }
    dab(t->world, b, area.x0, area.z0);
    ground_model *m = &t->now;
    for (int32_t j = 0; j < DOWN; j++)
        for (int32_t i = 0; i < ACROSS; i++) {
            const double q =
                hypot((double)i / STEPS - area.x0, (double)j / STEPS - area.z0) / b.radius;
            if (q > 1)
                continue;
            if (b.kind == TERRAIN_BRUSH_HOLE)
                m->holes[j][i] = !b.erase;
            else if (b.kind == TERRAIN_BRUSH_PAINT)
                m->layers[j][i] = (uint8_t)(b.erase ? 0 : b.layer);
            else if (b.erase || b.kind == TERRAIN_BRUSH_FLATTEN)
                m->rise[j][i] = b.erase ? 0 : (float)(b.height - unsculpted(m, i, j));
            else
                m->rise[j][i] += (float)(b.strength * (1 - 3 * q * q + 2 * q * q * q));
        }
}

static void write_samples(trial *t)
{
    const int32_t column = random_below(&t->random, COLUMNS), row = random_below(&t->random, ROWS);
    const terrain_rect rect = {column, row,
                               1 + random_below(&t->random, trn_least(COLUMNS - column, 9)),
                               1 + random_below(&t->random, trn_least(ROWS - row, 9))};
    const float height =
        random_below(&t->random, 4) ? (float)random_between(&t->random, 90, 130) : NAN;
    fill_rect(t->world, rect, height);
    for (int32_t j = row; j < row + rect.height; j++)
        for (int32_t i = column; i < column + rect.width; i++) {
            t->now.voids[j][i] = isnan(height);
            t->now.samples[j][i] = isnan(height) ? t->now.samples[j][i] : height;
        }
}

static void move_pad(trial *t)
{
    terrain_error error;
    model_pad *pad = &t->now.pads[random_below(&t->random, PADS)];
    const terrain_area a = pad->area = random_area(t);
    const double y = pad->y = random_between(&t->random, 90, 130);
    const terrain_shape_point corners[] = {
        {a.x0, y, a.z0}, {a.x1, y, a.z0}, {a.x1, y, a.z1}, {a.x0, y, a.z1}};
    const terrain_shape shape = SHAPE(corners, .kind = TERRAIN_SHAPE_PAD);
    if (pad->id == 0) {
        pad->id = add_shape(t->world, shape);
    } else if (random_below(&t->random, 3)) {
        assert_ok(terrain_change_shape(t->world, pad->id, &shape, &error), error);
    } else {
        assert_ok(terrain_remove_shape(t->world, pad->id, &error), error);
        pad->id = 0;
    }
}

static void revert(trial *t)
{
    terrain_error error;
    const bool all = random_below(&t->random, 6) == 0;
    const terrain_area area = all ? (terrain_area){-99, -99, 99, 99} : random_area(t);
    assert_ok(terrain_revert(t->world, all ? NULL : &area, &error), error);
    ground_model *m = &t->now;
    for (int32_t j = 0; j < DOWN; j++)
        for (int32_t i = 0; i < ACROSS; i++) {
            if (!inside(area, (double)i / STEPS, (double)j / STEPS))
                continue;
            m->rise[j][i] = 0;
            m->holes[j][i] = false;
            m->layers[j][i] = 0;
            if (i % STEPS == 0 && j % STEPS == 0) {
                m->samples[j / STEPS][i / STEPS] = t->map.samples[j / STEPS][i / STEPS];
                m->voids[j / STEPS][i / STEPS] = t->map.voids[j / STEPS][i / STEPS];
            }
        }
    for (model_pad *pad = m->pads; pad < m->pads + PADS; pad++)
        if (inside(area, pad->area.x0, pad->area.z0) && inside(area, pad->area.x1, pad->area.z1))
            pad->id = 0;
    for (int id = 0; id < PLANTS; id++)
        m->removed[id] &= !inside(area, 4 * id, 3 * id);
}

static void edit_somehow(trial *t)
{
    terrain_error error;
    const int32_t choice = random_below(&t->random, 12), id = random_below(&t->random, PLANTS);
    if (choice < 5) {
        use_brush(t);
    } else if (choice < 7) {
        write_samples(t);
    } else if (choice < 9) {
        move_pad(t);
    } else if (choice < 10) {
        revert(t);
    } else if (choice < 11 || !t->save.data) {
        assert_ok(terrain_remove_plant(t->world, (uint64_t)id << 40, 4 * id, 3 * id, &error),
                  error);
        t->now.removed[id] = true;
    } else {
        assert_ok(terrain_restore_edits_from_memory(t->world, t->save.data, t->save.length, &error),
                  error);
        t->now = t->saved;
        assert_int_equal(hash_edits(t->world), t->saved.edits_hash);
        assert_int_equal(hash_ground(t->world, WHOLE), t->saved.ground_hash);
    }
}

static void make_stroke(trial *t)
{
    const uint64_t count = edit_info_of(t->world).edit_count;
    const int32_t edits = 1 + random_below(&t->random, 3);
    if (edits > 1)
        terrain_begin_stroke(t->world);
    for (int32_t i = 0; i < edits; i++)
        edit_somehow(t);
    if (edits > 1)
        terrain_end_stroke(t->world);
    t->now.ground_hash = hash_ground(t->world, WHOLE);
    t->now.edits_hash = hash_edits(t->world);
    if (edit_info_of(t->world).edit_count != count)
        t->known = ++t->done;
    t->strokes[t->done] = t->now;
}

static void make_move(trial *t)
{
    terrain_error error;
    terrain_bytes message;
    const int32_t choice = random_below(&t->random, 10);
    if (choice < 5) {
        make_stroke(t);
    } else if (choice < 8) {
        assert_ok(choice < 7 ? terrain_undo(t->world, &error) : terrain_redo(t->world, &error),
                  error);
        t->done = trn_clamp(t->done + (choice < 7 ? -1 : 1), 0, t->known);
        t->now = t->strokes[t->done];
        assert_int_equal(hash_ground(t->world, WHOLE), t->now.ground_hash);
        assert_int_equal(hash_edits(t->world), t->now.edits_hash);
    } else if (choice < 9) {
        terrain_free_bytes(t->world, &t->save);
        assert_ok(terrain_save_edits_to_memory(t->world, &t->save, &error), error);
        t->saved = t->now;
    } else {
        assert_ok(terrain_encode_changes(t->world, &t->told, &message, &error) &&
                      terrain_apply_changes(t->client, message.data, message.length, &error),
                  error);
        terrain_free_bytes(t->world, &message);
        assert_int_equal(hash_ground(t->client, WHOLE), t->now.ground_hash);
        assert_int_equal(hash_edits(t->client), t->now.edits_hash);
    }
    const terrain_edit_info info = edit_info_of(t->world);
    assert_int_equal(info.undo_strokes, t->done);
    assert_int_equal(info.redo_strokes, t->known - t->done);
}

static void run_trial(trial *t, uint64_t seed)
{
    test_faults faults;
    faults_init(&faults);
    test_map map = rough_map(COLUMNS, ROWS);
    cut_disc(&map, 20, 12, 5);
    const terrain_source source = array_source(&map);
    t->random = (test_random){seed};
    t->world = make_world(&source, "[surface]\nsmoothing = linear", &faults.hooks);
    t->client = make_world(&source, "[surface]\nsmoothing = linear", &faults.hooks);
    free(map.heights);
    assert_true(terrain_read_samples(t->world, (terrain_rect){0, 0, COLUMNS, ROWS},
                                     t->map.samples[0], (uint8_t *)t->map.voids, NULL));
    t->map.ground_hash = hash_ground(t->world, WHOLE);
    t->map.edits_hash = hash_edits(t->world);
    t->strokes[0] = t->now = t->map;
    /* The first message must take this away. */
    dab(t->client, BRUSH(.radius = 5, .strength = 2), 9, 9);
    for (int move = 0; move < MOVES; move++) {
        make_move(t);
        check(t);
    }
    terrain_free_bytes(t->world, &t->save);
    terrain_world_destroy(t->world);
    terrain_world_destroy(t->client);
    assert_true(faults_clean(&faults));
}

static void any_sequence_matches_plain_arrays(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        trial *t = test_calloc(1, sizeof *t);
        run_trial(t, seed);
        test_free(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_sequence_matches_plain_arrays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
