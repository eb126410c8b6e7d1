/* Loading glTF and OBJ files as plants. */
#include "support/test.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <turbojpeg.h>

#include "models/model_file.h"
#include "models/model_trial.h"
#include "support/scratch.h"

/* A picture's top row is red and green, and its bottom row blue and clear. */
static void write_picture(test_scratch *scratch, const char *name)
{
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, scratch_path(scratch, name), 0, pixels, 0, NULL));
}

static loaded_model load(const char *path)
{
    loaded_model model;
    terrain_error error;
    assert_ok(model_load(&model, path, true, &error), error);
    return model;
}

static void assert_refused(const char *path, terrain_code code, const char *words)
{
    loaded_model model;
    terrain_error error;
    if (model_load(&model, path, true, &error))
        fail_msg("It loaded, where \"%s\" was due.", words);
    model_free(&model);
    if (error.code != code || !strstr(error.message, words))
        fail_msg("%d: %s", (int)error.code, error.message);
}

static const terrain_plant_vertex *vertex_at(const loaded_model *model, float x, float y)
{
    const terrain_plant_vertex *vertex = model->desc.levels[0].vertices;
    for (size_t left = model->desc.levels[0].vertex_count; left > 1; left--)
        if (vertex->position[0] != x || vertex->position[1] != y)
            vertex++;
    assert_true(vertex->position[0] == x && vertex->position[1] == y);
    return vertex;
}

/* As 0xRRGGBBAA. */
static uint32_t texel_at(const loaded_model *model, float x, float y)
{
    const terrain_plant_model *desc = &model->desc;
    const float *uv = vertex_at(model, x, y)->uv;
    const uint8_t *texel =
        desc->picture + 4 * ((int)(uv[1] * (float)desc->picture_height) * desc->picture_width +
                             (int)(uv[0] * (float)desc->picture_width));
    return (uint32_t)texel[0] << 24 | (uint32_t)(texel[1] << 16 | texel[2] << 8 | texel[3]);
}

static void an_obj_has_its_pictures_and_colours(void **state)
{
    write_picture(*state, "my leaf.png");
    scratch_write_text(
        *state, "tree.mtl",
        "\xEF\xBB\xBFnewmtl leaf\r\nKd 0.8 0.8 0.8\r\nmap_Kd C:\\art\\my leaf.png\r\n"
        "newmtl wood\r\nKd 0.2159 0 1\r\n");
    loaded_model model = load(scratch_write_text(
        *state, "Tree.OBJ",
        "\xEF\xBB\xBFv 0 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 0\r\nv 3 0 0\r\nv 3 1 0\r\n"
        "mtllib tree.mtl\r\nvt 0.25 0.25\r\nvt 2.75 0.25\r\nvt 2.75 0.75\r\nvt 0.25 0.75\r\n"
        "usemtl leaf\r\nf 1/1 2/2 3/3 4/4\r\nusemtl wood\r\nf 5 6 7\r\n"));
    assert_int_equal(model.desc.levels[0].triangle_count, 3);
    assert_int_equal(texel_at(&model, 0, 2), 0xFF0000FF);
    assert_int_equal(texel_at(&model, 1, 2), 0x00FF00FF);
    assert_int_equal(texel_at(&model, 0, 1), 0x0000FFFF);
    assert_int_equal(texel_at(&model, 1, 1), 0);
    assert_int_equal(texel_at(&model, 3, 0), 0xFFFFFFFF);
    const terrain_plant_vertex *leaf = vertex_at(&model, 0, 2), *root = vertex_at(&model, 0, 0);
    assert_memory_equal(root->colour, "\x80\x00\xFF", 3);
    assert_true(leaf->colour[0] == 255 && leaf->leaf == 255 && leaf->sway == 255);
    assert_true(root->leaf == 0 && root->sway == 0 && root->normal[2] == 1);
    model_free(&model);
}

/* One triangle, twice the size and 5 m up, whose buffer and picture have these names. */
static const char *write_gltf(test_scratch *scratch, const char *buffer, const char *picture,
                              const char *vertex_count)
{
    static const float numbers[] = {0, 0,     0,     1,     0,     0,     0,    1,
                                    0, 0.25F, 0.25F, 0.75F, 0.75F, 0.25F, 0.75F};
    scratch_write(scratch, "data.bin", (const uint8_t *)numbers, sizeof numbers);
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
        "'nodes':[{'mesh':0,'translation':[0,5,0],'scale':[2,2,2]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'textures':[{'source':0}],'images':[{'uri':'%s'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':%s,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}],"
        "'bufferViews':[{'buffer':0,'byteLength':60}],'buffers':[{'uri':'%s','byteLength':60}]}",
        picture, vertex_count, buffer);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return scratch_write_text(scratch, "plant.gltf", text);
}

static void a_gltf_is_placed_by_its_nodes(void **state)
{
    write_picture(*state, "my leaf.png");
    loaded_model model = load(write_gltf(*state, "data.bin", "my%20leaf.png", "3"));
    assert_int_equal(texel_at(&model, 0, 5), 0xFF0000FF);
    assert_int_equal(texel_at(&model, 0, 7), 0x0000FFFF);
    /* Its material is opaque. */
    assert_int_equal(texel_at(&model, 2, 5), 0x000000FF);
    model_free(&model);
}

static void pictures_may_be_embedded_or_jpeg_or_masks(void **state)
{
    loaded_model model = load(write_gltf(*state, "data.bin",
                                         "data:image/png;base64,"
                                         "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAA"
                                         "DElEQVR4nGMQMgkDAAD4AJ3MaiF4AAAAAElFTkSuQmCC",
                                         "3"));
    assert_int_equal(texel_at(&model, 0, 5), 0x123456FF);
    model_free(&model);

    uint8_t *jpeg = NULL;
    unsigned long length = 0;
    tjhandle encoder = tjInitCompress();
    assert_int_equal(tjCompress2(encoder, (const uint8_t[]){64}, 1, 0, 1, TJPF_GRAY, &jpeg, &length,
                                 TJSAMP_GRAY, 100, 0),
                     0);
    scratch_write(*state, "grey.jpg", jpeg, length);
    scratch_write(*state, "cut.jpg", jpeg, length - 20);
    tjFree(jpeg);
    tjDestroy(encoder);
    write_picture(*state, "mask.png");
    const char *path =
        scratch_write_text(*state, "card.obj",
                           "mtllib card.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                           "vt 0.25 0.25\nvt 0.75 0.25\nvt 0.25 0.75\nf 1/1 2/2 3/3\n");
    scratch_write_text(*state, "card.mtl", "newmtl leaf\nmap_Kd grey.jpg\nmap_d mask.png\n");
    model = load(path);
    assert_int_equal(texel_at(&model, 0, 0), 0x404040FF);
    assert_int_equal(texel_at(&model, 1, 0), 0x40404000);
    model_free(&model);
    scratch_write_text(*state, "card.mtl", "newmtl leaf\nmap_Kd cut.jpg\n");
    assert_refused(path, TERRAIN_ERROR_FORMAT, "cut.jpg");
}

static const char *write_dome(test_scratch *scratch, int side)
{
    const char *path = scratch_path(scratch, "dome.obj");
    FILE *file = fopen(path, "w");
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            (void)fprintf(file, "v %d %d %d\n", column, row * (side - row) / side, row);
    for (int i = 1; i < side * (side - 1); i++)
        if (i % side != 0)
            (void)fprintf(file, "f %d %d %d %d\n", i, i + side, i + side + 1, i + 1);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void a_fine_model_gets_coarser_levels(void **state)
{
    loaded_model model = load(write_dome(*state, 41));
    assert_int_equal(model.desc.levels[0].triangle_count, 3200);
    assert_true(model.desc.level_count >= 2 && !model.desc.picture);
    for (int32_t i = 1; i < model.desc.level_count; i++) {
        const terrain_plant_level *level = &model.desc.levels[i];
        assert_in_range(level->triangle_count, 1, level[-1].triangle_count * 2 / 3);
        for (size_t k = 0; k < 3 * level->triangle_count; k++)
            assert_in_range(level->indices[k], 0, level->vertex_count - 1);
    }
    model_free(&model);
}

static void bad_files_are_refused(void **state)
{
    assert_refused(scratch_path(*state, "none.glb"), TERRAIN_ERROR_IO, "none.glb");
    assert_refused(scratch_write_text(*state, "tree.fbx", "x"), TERRAIN_ERROR_FORMAT,
                   ".glb or .obj");
    assert_refused(scratch_write_text(*state, "empty.obj", ""), TERRAIN_ERROR_FORMAT, "empty.obj");
    assert_refused(scratch_write_text(*state, "far.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
                   TERRAIN_ERROR_FORMAT, "damaged");
    assert_refused(scratch_write_text(*state, "nan.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n"),
                   TERRAIN_ERROR_FORMAT, "not finite");
    assert_refused(write_dome(*state, 364), TERRAIN_ERROR_LIMIT, "262144 triangles");
    write_picture(*state, "leaf.png");
    assert_refused(write_gltf(*state, "data.bin", "leaf.png", "300000000"), TERRAIN_ERROR_FORMAT,
                   "damaged");
    assert_refused(write_gltf(*state, "gone.bin", "leaf.png", "3"), TERRAIN_ERROR_IO, "gone.bin");
    assert_refused(write_gltf(*state, "data.bin", "gone.png", "3"), TERRAIN_ERROR_IO, "gone.png");
    assert_refused(write_gltf(*state, "data.bin", "data.bin", "3"), TERRAIN_ERROR_FORMAT,
                   "PNG or JPEG");
    assert_int_equal(mkfifo(scratch_path(*state, "pipe.bin"), 0600), 0);
    assert_refused(write_gltf(*state, "pipe.bin", "leaf.png", "3"), TERRAIN_ERROR_IO, "plain file");
    /* Addresses with no host, so that even a fault here could reach nothing. */
    assert_refused(write_gltf(*state, "data.bin", "https:///leaf.png", "3"), TERRAIN_ERROR_FORMAT,
                   "network");
    assert_refused(write_gltf(*state, "https:///far.bin", "leaf.png", "3"), TERRAIN_ERROR_FORMAT,
                   "network");
}

static void a_file_that_overflows_the_parser_is_refused(void **state)
{
    enum {
        LENGTH = 1 << 20
    };
    uint8_t *text = test_malloc(LENGTH);
    memset(text, '[', LENGTH);
    const char *path = scratch_write(*state, "deep.gltf", text, LENGTH);
    test_free(text);
    assert_refused(path, TERRAIN_ERROR_FORMAT, "damaged");
}

/* Files that other programs wrote, with the triangles that they hold. */
static void outside_models_load(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        size_t triangles;
    } files[] = {{"grass.glb", 132},           {"plant_bush.glb", 32},
                 {"rock_single_C.obj", 40},    {"rock_single_E.obj", 71},
                 {"tree_pineRoundA.glb", 204}, {"tree_single_A.obj", 50}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/models/%s", getenv("TERRAIN_TEST_DATA"),
                       files[i].name);
        loaded_model model = load(path);
        assert_int_equal(model.desc.levels[0].triangle_count, files[i].triangles);
        assert_int_equal(model.desc.picture != NULL, strstr(path, ".obj") != NULL);
        model_free(&model);
    }
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(int argc, char **argv)
{
    model_trial_serve(argc, argv);
    const struct CMUnitTest outside[] = {cmocka_unit_test(outside_models_load)};
    if (argc > 1)
        return getenv("TERRAIN_TEST_DATA") ? cmocka_run_group_tests(outside, NULL, NULL) : 77;
    const struct CMUnitTest tests[] = {IN_SCRATCH(an_obj_has_its_pictures_and_colours),
                                       IN_SCRATCH(a_gltf_is_placed_by_its_nodes),
                                       IN_SCRATCH(a_fine_model_gets_coarser_levels),
                                       IN_SCRATCH(pictures_may_be_embedded_or_jpeg_or_masks),
                                       IN_SCRATCH(bad_files_are_refused),
                                       IN_SCRATCH(a_file_that_overflows_the_parser_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
