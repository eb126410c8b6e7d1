/* Subdivision against OpenSubdiv, and what it makes of seams, creases, bones and bad cages. */
#include "support/test.h"

#include "draw/mesh/mesh_check.h"
#include "draw/mesh/refined_mesh.h"
#include "opensubdiv_reference.h"
#include "support/faults.h"
#include "support/random.h"

static const float cube_positions[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                       -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
static const uint32_t cube_quads[] = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4,
                                      2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5};

static terrain_mesh_desc cube(int32_t subdivisions)
{
    return (terrain_mesh_desc){sizeof(terrain_mesh_desc),   .vertex_count = 8,
                               .positions = cube_positions, .quad_count = 6,
                               .quad_indices = cube_quads,  .subdivisions = subdivisions};
}

/* With no `memory`, the result is freed at once. */
static bool try_refining(terrain_mesh_desc *desc, void **memory, const terrain_hooks *hooks,
                         terrain_error *error)
{
    trn_host host;
    void *made = NULL;
    assert_ok(trn_host_init(&host, hooks, error), *error);
    const bool refined =
        trn_mesh_check(desc, 1024, error) && trn_refine_mesh(desc, &made, &host, error);
    if (memory)
        *memory = made;
    else
        trn_free(&host, made);
    return refined;
}

/* The result lasts until the next call. With NULL, it only frees that. */
static void refine(terrain_mesh_desc *desc)
{
    static void *memory;
    terrain_error error;
    trn_host host;
    assert_ok(trn_host_init(&host, NULL, &error), error);
    trn_free(&host, memory);
    memory = NULL;
    if (desc)
        assert_ok(try_refining(desc, &memory, NULL, &error) && trn_mesh_check(desc, 1024, &error),
                  error);
}

static vec3s vector_at(const float *numbers, size_t index)
{
    return (vec3s){{numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]}};
}

#ifdef HAVE_OPENSUBDIV
enum {
    SIDE = 4,
    POINTS = SIDE * SIDE,
    MOST_POINTS = 1300
};

typedef struct random_cage {
    float positions[3 * POINTS], sharpness[POINTS];
    uint32_t triangles[6 * POINTS], quads[4 * POINTS], creases[2 * POINTS];
} random_cage;

/* A crumpled sheet, or a tube, with a share of its cells cut into triangles either way. */
static terrain_mesh_desc make_cage(random_cage *cage, test_random *random, int32_t quarters_cut)
{
    static const float sharpnesses[] = {0.3F, 0.8F, 1, 1.5F, 2, 2.7F, 10};
    terrain_mesh_desc desc = {sizeof desc,
                              POINTS,
                              .positions = cage->positions,
                              .indices = cage->triangles,
                              .quad_indices = cage->quads,
                              .subdivisions = 1 + random_below(random, 3),
                              .crease_indices = cage->creases,
                              .crease_sharpness = cage->sharpness};
    for (int i = 0; i < 3 * POINTS; i++)
        cage->positions[i] = (float)random_between(random, -1, 1);
    const uint32_t columns = SIDE - (uint32_t)random_below(random, 2);
    for (uint32_t cell = 0; cell < columns * (SIDE - 1); cell++) {
        const uint32_t row = cell / columns * SIDE, west = cell % columns, east = (west + 1) % SIDE;
        const uint32_t ring[4] = {row + west, row + SIDE + west, row + SIDE + east, row + east};
        const int32_t turn = random_below(random, 4);
        if (random_below(random, 4) >= quarters_cut) {
            memcpy(cage->quads + 4 * desc.quad_count++, ring, sizeof ring);
        } else {
            for (int i = 0; i < 6; i++)
                cage->triangles[3 * desc.triangle_count + (size_t)i] = ring[(turn + i - i / 3) % 4];
            desc.triangle_count += 2;
        }
        if (random_below(random, 3) > 0) {
            cage->creases[2 * desc.crease_count] = ring[turn % 2];
            cage->creases[2 * desc.crease_count + 1] = ring[turn % 2 + 1];
            cage->sharpness[desc.crease_count++] = sharpnesses[random_below(random, 7)];
        }
    }
    return desc;
}

static void assert_all_among(const float *some, size_t count, const float *others,
                             size_t other_count)
{
    for (size_t i = 0; i < count; i++) {
        float nearest = INFINITY;
        for (size_t k = 0; k < other_count; k++)
            nearest = fminf(nearest, glms_vec3_distance2(vector_at(some, i), vector_at(others, k)));
        if (!(nearest < 1e-11F))
            fail_msg("Point %zu of %zu is %g from any other.", i, count, sqrtf(nearest));
    }
}

static void agrees_with_opensubdiv(void **state)
{
    (void)state;
    test_random random = {1};
    for (int32_t round = 0; round < 90; round++) {
        random_cage cage;
        terrain_mesh_desc desc =
            round < 3 ? cube(round + 1) : make_cage(&cage, &random, round % 3 * 2);
        float theirs[MOST_POINTS][3];
        const size_t count = subdivide_by_opensubdiv(&desc, theirs, MOST_POINTS);
        assert_in_range(count, 26, MOST_POINTS - 1);
        refine(&desc);
        assert_all_among(desc.positions, desc.vertex_count, theirs[0], count);
        assert_all_among(theirs[0], count, desc.positions, desc.vertex_count);
    }
}
#else
static void agrees_with_opensubdiv(void **state)
{
    (void)state;
    skip();
}
#endif

static void assert_faces_outwards(const terrain_mesh_desc *desc)
{
    for (const uint32_t *at = desc->indices; at < desc->indices + 3 * desc->triangle_count;
         at += 3) {
        const vec3s corner = vector_at(desc->positions, at[0]);
        const vec3s across =
            glms_vec3_crossn(glms_vec3_sub(vector_at(desc->positions, at[1]), corner),
                             glms_vec3_sub(vector_at(desc->positions, at[2]), corner));
        assert_true(glms_vec3_dot(across, corner) > 0.3F);
        assert_true(!desc->normals ||
                    glms_vec3_dot(across, glms_vec3_normalize(vector_at(desc->normals, at[0]))) >
                        0.8F);
    }
}

static void a_cube_stays_closed_and_faces_outwards(void **state)
{
    (void)state;
    for (int32_t steps = 0; steps < 4; steps++) {
        terrain_mesh_desc desc = cube(steps);
        refine(&desc);
        assert_int_equal(desc.triangle_count, 12 << 2 * steps);
        assert_int_equal(desc.vertex_count, 2 + desc.triangle_count / 2);
        assert_faces_outwards(&desc);
    }
    uint32_t halves[36];
    for (int i = 0; i < 36; i++)
        halves[i] = cube_quads[i / 6 * 4 + (i % 6 - i % 6 / 3) % 4];
    terrain_mesh_desc desc = cube(3);
    desc.quad_count = 0;
    desc.triangle_count = 12;
    desc.indices = halves;
    refine(&desc);
    assert_int_equal(desc.vertex_count, 2 + 12 * 64 / 2);
    assert_faces_outwards(&desc);
}

/* As an exporter writes it: each face has vertices of its own. */
static void seams_are_welded_and_keep_their_uvs(void **state)
{
    (void)state;
    float positions[24][3], uvs[24][2];
    uint32_t quads[24];
    for (uint32_t i = 0; i < 24; i++) {
        memcpy(positions[i], cube_positions + 3 * cube_quads[i], sizeof *positions);
        uvs[i][0] = (float)(2 * (i >> 2) + (i % 4 == 1 || i % 4 == 2));
        uvs[i][1] = (float)(i % 4 >= 2);
        quads[i] = i;
    }
    terrain_mesh_desc desc = cube(1);
    desc.vertex_count = 24;
    desc.positions = positions[0];
    desc.uvs = uvs[0];
    desc.quad_indices = quads;
    refine(&desc);
    assert_int_equal(desc.vertex_count, 6 * 9);
    for (size_t i = 0; i < desc.vertex_count; i++) {
        /* The textbook's corner, edge and face points. */
        const float expected[] = {5.0F / 9, 0.75F, 1};
        const int halves = (fmodf(desc.uvs[2 * i], 1) == 0.5F) + (desc.uvs[2 * i + 1] == 0.5F);
        const vec3s position = vector_at(desc.positions, i);
        assert_float_equal(glms_vec3_norm_inf(position), expected[halves], 1e-6);
        assert_float_equal(glms_vec3_angle(position, vector_at(desc.normals, i)), 0, 2e-3);
    }
}

static void creases_keep_a_cube_a_cube(void **state)
{
    (void)state;
    uint32_t creases[48];
    for (int i = 0; i < 48; i++)
        creases[i] = cube_quads[i / 8 * 4 + (i % 8 + 1) / 2 % 4];
    terrain_mesh_desc desc = cube(2);
    desc.crease_count = 24;
    desc.crease_indices = creases;
    refine(&desc);
    assert_int_equal(desc.vertex_count, 6 * 25);
    for (size_t i = 0; i < desc.vertex_count; i++) {
        const vec3s normal = glms_vec3_normalize(vector_at(desc.normals, i));
        assert_float_equal(glms_vec3_norm_inf(normal), 1, 1e-6);
        assert_float_equal(glms_vec3_dot(normal, vector_at(desc.positions, i)), 1, 1e-6);
    }
}

static void bones_are_blended(void **state)
{
    (void)state;
    uint8_t bones[8][4] = {{0}};
    float weights[8][4] = {{0}};
    for (int i = 0; i < 8; i++) {
        bones[i][0] = (uint8_t)(i & 1);
        weights[i][0] = (float)(1 + i);
    }
    terrain_mesh_desc desc = cube(1);
    desc.bone_count = 2;
    desc.bones = bones[0];
    desc.weights = weights[0];
    refine(&desc);
    for (size_t i = 0; i < desc.vertex_count; i++) {
        float east = 0;
        for (size_t k = 4 * i; k < 4 * i + 4; k++)
            east += desc.bones[k] == 1 ? desc.weights[k] : 0;
        const float x = desc.positions[3 * i];
        assert_float_equal(east, (x > 0.1F ? 1 : x < -0.1F ? 0 : 0.5F), 1e-6);
    }
}

static void assert_refused(terrain_mesh_desc desc, const char *words)
{
    terrain_error error;
    assert_false(try_refining(&desc, NULL, NULL, &error));
    if (!strstr(error.message, words))
        fail_msg("%s", error.message);
}

static void bad_cages_are_refused(void **state)
{
    (void)state;
    assert_refused(cube(-1), "subdivisions");
    assert_refused(cube(10), "12582912 triangles once subdivided");
    terrain_mesh_desc desc = cube(1);
    desc.vertex_count = 7;
    assert_refused(desc, "Quad 1 uses vertex 7");
    desc = cube(1);
    desc.crease_count = 1;
    assert_refused(desc, "crease_indices");
    desc.crease_indices = (const uint32_t[]){0, 8};
    assert_refused(desc, "Crease 0 uses vertex 8");
    desc.crease_indices = (const uint32_t[]){0, 7};
    assert_refused(desc, "no edge");
    desc.crease_sharpness = (const float[]){NAN};
    assert_refused(desc, "sharpness of crease 0");
    desc = cube(1);
    desc.positions = (const float[24]){0};
    assert_refused(desc, "No face");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    bool refined = false;
    for (uint64_t failing = 1; !refined; failing++) {
        test_faults faults;
        terrain_error error;
        faults_init(&faults);
        faults.fail_allocation = failing;
        terrain_mesh_desc desc = cube(2);
        refined = try_refining(&desc, NULL, &faults.hooks, &error);
        assert_true(refined ? faults.injected == 0 : error.code == TERRAIN_ERROR_MEMORY);
        assert_true(faults_clean(&faults));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_opensubdiv),
                                       cmocka_unit_test(a_cube_stays_closed_and_faces_outwards),
                                       cmocka_unit_test(seams_are_welded_and_keep_their_uvs),
                                       cmocka_unit_test(creases_keep_a_cube_a_cube),
                                       cmocka_unit_test(bones_are_blended),
                                       cmocka_unit_test(bad_cages_are_refused),
                                       cmocka_unit_test(any_allocation_may_fail)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    refine(NULL);
    return failures;
}
