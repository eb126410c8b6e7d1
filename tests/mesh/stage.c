#include "mesh/stage.h"

rig stage;
const char *const stage_spacings[3] = {"integer", "fractional_even", "fractional_odd"};
const double stage_identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
const double stage_askew[16] = {-1.2, 0.3,  0.4, 0, 0.1, 0.6, 0.2, 0,
                                0.5,  -0.2, 1,   0, 0.4, 0.2, -1,  1};

void stage_open(const terrain_hooks *hooks)
{
    static const float heights[9 * 9];
    const terrain_source source = {
        .size = sizeof source, .width = 9, .height = 9, .heights = heights};
    rig_open(&stage, &source, "", hooks);
    stage_reset(NULL);
}

int stage_reset(void **state)
{
    (void)state;
    terrain_settings_destroy(stage.settings);
    stage.settings = terrain_settings_create(NULL, NULL);
    terrain_renderer_place(stage.renderer, &(terrain_placement){.size = sizeof(terrain_placement)},
                           NULL);
    rig_set(&stage, "look.style=plain");
    stage_look((vector){2, 4, 4}, (vector){0, 0, 0});
    return 0;
}

void stage_look(vector eye, vector target)
{
    rig_look(&stage, (double[]){eye.x, eye.y, eye.z}, (double[]){target.x, target.y, target.z}, 40);
    rig_settle(&stage);
}

bool stage_tessellates(void)
{
    return rig_stats(&stage).backend == TERRAIN_BACKEND_TESSELLATION;
}

terrain_mesh *stage_mesh(const model *shape)
{
    terrain_error error;
    terrain_mesh *mesh = terrain_mesh_create(stage.renderer, &shape->desc, &error);
    assert_ok(mesh, error);
    return mesh;
}

terrain_mesh_group stage_group(const terrain_mesh *mesh, const double *transforms, size_t count)
{
    return (terrain_mesh_group){sizeof(terrain_mesh_group), mesh, count, transforms, NULL, 0};
}

void stage_capture(captured *triangles, const terrain_mesh_group *group, const terrain_pass *pass)
{
    terrain_error error;
    const terrain_pass whole = {.size = sizeof whole, .no_cull = true};
    triangles->count = 0;
    assert_ok(terrain_mesh_capture(stage.view, pass ? pass : &whole, &group, 1, captured_add,
                                   triangles, &error),
              error);
}

void stage_capture_model(captured *triangles, const model *shape, const double transform[16],
                         const float *pose)
{
    terrain_mesh *mesh = stage_mesh(shape);
    terrain_mesh_group group = stage_group(mesh, transform, 1);
    group.poses = pose;
    stage_capture(triangles, &group, NULL);
    terrain_mesh_destroy(mesh);
}

void stage_draw(const terrain_mesh_group *group, const terrain_pass *pass)
{
    terrain_error error;
    assert_ok(terrain_mesh_draw(stage.view, pass, &group, 1, &error), error);
}

static size_t pixel_count(void)
{
    return (size_t)stage.camera.width * (size_t)stage.camera.height;
}

uint8_t *stage_picture(const terrain_mesh_group *group, const terrain_pass *pass)
{
    rig_clear(&stage);
    stage_draw(group, pass);
    return rig_read(&stage);
}

size_t stage_covered(const uint8_t *pixels)
{
    size_t covered = 0;
    for (size_t i = 0; i < pixel_count(); i++)
        covered += pixels[4 * i + 3] != 0;
    return covered;
}

vector corner_at(const captured *triangles, size_t corner)
{
    double at[3];
    captured_corner(triangles, corner, at);
    assert_true(isfinite(at[0] + at[1] + at[2]));
    return (vector){at[0], at[1], at[2]};
}

typedef struct edge {
    uint32_t ends[2][3]; /* Their bits, the lesser end first. */
    int direction;
} edge;

static int compare_edges(const void *a, const void *b)
{
    return memcmp(((const edge *)a)->ends, ((const edge *)b)->ends, sizeof((edge *)a)->ends);
}

size_t count_open_edges(const captured *triangles)
{
    const size_t count = 3 * triangles->count;
    edge *edges = calloc(count + 1, sizeof *edges);
    assert_non_null(edges);
    for (size_t i = 0; i < count; i++) {
        uint32_t ends[2][3];
        memcpy(ends[0], triangles->corners[i], sizeof ends[0]);
        memcpy(ends[1], triangles->corners[i - i % 3 + (i + 1) % 3], sizeof ends[1]);
        const int order = memcmp(ends[0], ends[1], sizeof ends[0]);
        edges[i].direction = (order > 0) - (order < 0);
        memcpy(edges[i].ends[0], ends[order > 0], sizeof ends[0]);
        memcpy(edges[i].ends[1], ends[order <= 0], sizeof ends[0]);
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    size_t open = 0;
    int balance = 0;
    for (size_t i = 0; i < count; i++) {
        balance += edges[i].direction;
        if (i + 1 == count || compare_edges(&edges[i], &edges[i + 1]) != 0) {
            open += (size_t)abs(balance);
            balance = 0;
        }
    }
    free(edges);
    return open;
}
