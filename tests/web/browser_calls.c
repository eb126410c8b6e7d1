/* In a browser, each call either does its work or fails with a message. Prints a line for each. */
#include <math.h>
#include <stdio.h>

#include <terrain/terrain.h>

#include "gl/loader.h"
#include "web/webgl_context.h"

enum {
    SIDE = 513,
    PIXELS = 64
};

static const char map_path[] = "/tmp/hills.terrain";
static terrain_error error;

static void expect(bool holds, const char *what)
{
    printf("%s: %s%s%s\n", holds ? "ok" : "FAILED", what, *error.message ? ": " : "",
           error.message);
    error = (terrain_error){0};
}

static void expect_refusal(bool succeeded, terrain_code code, const char *what)
{
    expect(!succeeded && error.code == code && strlen(error.message) > 20, what);
}

static bool bake_hills(void)
{
    static float heights[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z][x] = 20 * sinf((float)x / 9) * cosf((float)z / 13);
    const terrain_source source = {
        .size = sizeof source, .width = SIDE, .height = SIDE, .heights = *heights};
    const terrain_bake_desc desc = {.size = sizeof desc, .source = &source, .path = map_path};
    return terrain_bake(&desc, &error);
}

static terrain_camera camera_over_hills(void)
{
    terrain_camera camera = {.size = sizeof camera, .width = PIXELS, .height = PIXELS};
    terrain_camera_look_at(&camera, (double[]){250, 60, 400}, (double[]){250, 0, 330}, NULL, 60, 1,
                           2000);
    return camera;
}

static terrain_renderer *make_renderer(terrain_world *world)
{
    const terrain_renderer_desc desc = {
        .size = sizeof desc, .world = world, .get_proc_address = webgl_context_loader};
    return terrain_renderer_create(&desc, &error);
}

/* The sum of the picture's red, or 0 after a failure. */
static uint32_t draw_hills(terrain_view *view)
{
    static uint8_t pixels[PIXELS * PIXELS][4];
    const terrain_camera camera = camera_over_hills();
    glViewport(0, 0, PIXELS, PIXELS);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!terrain_view_update(view, &camera, 0, TERRAIN_UPDATE_SETTLE, &error) ||
        !terrain_view_draw(view, NULL, &error))
        return 0;
    glReadPixels(0, 0, PIXELS, PIXELS, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    uint32_t sum = 0;
    for (int i = 0; i < PIXELS * PIXELS; i++)
        sum += pixels[i][0];
    return glGetError() == GL_NO_ERROR ? sum : 0;
}

static void ignore_triangles(void *user, const double origin[3], const float *corners, size_t count)
{
    (void)user, (void)origin, (void)corners, (void)count;
}

static void try_mesh(terrain_renderer *renderer, terrain_view *view)
{
    const terrain_mesh_desc desc = {.size = sizeof desc,
                                    .vertex_count = 3,
                                    .triangle_count = 1,
                                    .positions = (float[]){-9, 0, 0, 9, 0, 0, 0, 9, 0},
                                    .indices = (uint32_t[]){0, 1, 2}};
    const double placed[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 250, 25, 360, 1};
    const terrain_mesh_group group = {.size = sizeof group,
                                      .mesh = terrain_mesh_create(renderer, &desc, &error),
                                      .count = 1,
                                      .transforms = placed};
    const terrain_mesh_group *groups = &group;
    expect(terrain_mesh_draw(view, NULL, &groups, 1, &error) && glGetError() == GL_NO_ERROR,
           "a mesh is drawn");
    expect_refusal(terrain_mesh_capture(view, NULL, &groups, 1, ignore_triangles, NULL, &error),
                   TERRAIN_ERROR_GRAPHICS, "capturing a mesh is refused");
}

static bool change(terrain_world *world, terrain_settings *settings, const char *name,
                   const char *value)
{
    return terrain_settings_set(settings, name, value, &error) &&
           terrain_world_configure(world, settings, &error);
}

static void keep_warning(void *user, terrain_log_level level, const char *message)
{
    (void)user;
    if (level == TERRAIN_LOG_WARNING)
        (void)snprintf(error.message, sizeof error.message, "%s", message);
}

static void try_drawing(terrain_settings *settings)
{
    const terrain_hooks hooks = {.size = sizeof hooks, .log = keep_warning};
    const terrain_world_desc desc = {
        .size = sizeof desc, .path = map_path, .settings = settings, .hooks = &hooks};
    terrain_world *world = terrain_world_create(&desc, &error);
    terrain_renderer *renderer = make_renderer(world);
    terrain_view *view = terrain_view_create(renderer, &error);
    const uint32_t plain = draw_hills(view);
    expect(plain > 0, "a map in memory settles and is drawn");
    expect_refusal(terrain_view_capture(view, NULL, ignore_triangles, NULL, &error),
                   TERRAIN_ERROR_GRAPHICS, "capturing the ground is refused");
    expect(draw_hills(view) == plain, "drawing goes on as before");
    try_mesh(renderer, view);

    TERRAIN_DECLARE(terrain_view_stats, stats);
    expect(terrain_view_get_stats(view, &stats, &error) && stats.gpu_ms == 0 &&
               stats.backend == TERRAIN_BACKEND_VERTEX,
           "statistics claim no GPU time and no tessellation");
    const uint32_t wired = change(world, settings, "debug.wireframe", "on") ? draw_hills(view) : 0;
    expect(wired > 0 && wired != plain, "the wireframe shows");

    const terrain_brush brush = {.size = sizeof brush, .radius = 20, .falloff = 1, .strength = 30};
    const uint32_t dug = terrain_dab(world, &brush, 250, 340, &error) ? draw_hills(view) : 0;
    expect(dug > 0 && dug != wired, "an edit shows");

    expect(change(world, settings, "tessellation.backend", "tessellation") &&
               draw_hills(view) > 0 && strstr(error.message, "Tessellation needs"),
           "asking for tessellation falls back, with a warning");
    change(world, settings, "tessellation.backend", "auto");
    terrain_renderer_destroy(renderer);
    terrain_world_destroy(world);
}

/* A network that answers from the baked file, or never. */
typedef struct network {
    terrain_file *file;
    uint64_t length;
    bool answers;
} network;

static void *open_remote(void *user, const char *path, terrain_error *why)
{
    (void)path, (void)why;
    return user;
}

static void begin_remote(void *user, void *file, terrain_read *read)
{
    (void)file;
    const network *self = user;
    read->file_length = self->length;
    if (self->answers &&
        terrain_file_read(self->file, read->offset, read->bytes, read->count, NULL))
        terrain_read_finish(read, TERRAIN_READ_DONE, NULL);
}

static void cancel_remote(void *user, void *file, terrain_read *read)
{
    (void)user, (void)file;
    terrain_read_finish(read, TERRAIN_READ_CANCELLED, NULL);
}

static void close_remote(void *user, void *file)
{
    (void)user, (void)file;
}

static void try_settling(terrain_world *world)
{
    terrain_renderer *renderer = make_renderer(world);
    terrain_view *view = terrain_view_create(renderer, &error);
    terrain_plants *plants = terrain_plants_create(renderer, &error);
    terrain_camera camera = camera_over_hills();
    float ground = 0;
    terrain_height_at(world, 250, 400, TERRAIN_NO_WAIT, &ground, NULL);
    terrain_camera_look_at(&camera, (double[]){250, ground + 2, 400}, (double[]){250, ground, 330},
                           NULL, 60, 1, 2000);
    expect_refusal(terrain_view_update(view, &camera, 0, TERRAIN_UPDATE_SETTLE, &error),
                   TERRAIN_ERROR_WOULD_WAIT, "settling a view is refused");
    expect(terrain_view_update(view, &camera, 0, 0, &error), "an update goes on without the tiles");
    const terrain_plants_frame frame = {.size = sizeof frame, .flags = TERRAIN_UPDATE_SETTLE};
    expect_refusal(terrain_plants_update(plants, view, &frame, &error), TERRAIN_ERROR_WOULD_WAIT,
                   "settling plants is refused");
    terrain_renderer_destroy(renderer);
}

static void try_waiting(terrain_settings *settings)
{
    network remote = {0};
    remote.file = terrain_file_open(map_path, NULL, &remote.length, &error);
    const terrain_hooks hooks = {.size = sizeof hooks,
                                 .open_async = open_remote,
                                 .begin_read = begin_remote,
                                 .cancel_read = cancel_remote,
                                 .close_async = close_remote,
                                 .async_user = &remote};
    terrain_settings_set(settings, "plants.grow", "on", NULL);
    const terrain_world_desc desc = {
        .size = sizeof desc, .path = "remote", .settings = settings, .hooks = &hooks};
    expect_refusal(terrain_world_create(&desc, &error) != NULL, TERRAIN_ERROR_WOULD_WAIT,
                   "waiting for a map is refused");
    expect_refusal(terrain_settings_load(terrain_settings_create(&hooks, NULL), "remote", &error),
                   TERRAIN_ERROR_WOULD_WAIT, "waiting for settings is refused");
    remote.answers = true;
    terrain_world *world = terrain_world_create(&desc, &error);
    remote.answers = false;

    float height = 0;
    expect(terrain_height_at(world, 9, 9, TERRAIN_WAIT, &height, NULL) == TERRAIN_NOT_LOADED,
           "a waiting query says that it is an estimate");
    expect_refusal(terrain_read_samples(world, (terrain_rect){9, 9, 1, 1}, &height, NULL, &error),
                   TERRAIN_ERROR_WOULD_WAIT, "reading samples is refused");
    const terrain_brush brush = {
        .size = sizeof brush, .kind = TERRAIN_BRUSH_FLATTEN, .radius = 5, .strength = 1};
    expect_refusal(terrain_dab(world, &brush, 99, 99, &error), TERRAIN_ERROR_WOULD_WAIT,
                   "an edit that needs tiles is refused");
    expect_refusal(terrain_load_edits(world, "remote", &error), TERRAIN_ERROR_WOULD_WAIT,
                   "waiting for saved edits is refused");
    const terrain_bake_desc bake = {.size = sizeof bake, .path = "/tmp/again.terrain"};
    expect_refusal(terrain_bake_world(world, &bake, &error), TERRAIN_ERROR_WOULD_WAIT,
                   "baking a streamed world is refused");
    try_settling(world);
    terrain_world_destroy(world);
    terrain_file_close(remote.file);
}

int main(void)
{
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    expect(terrain_settings_set(settings, "look.style", "plain", &error) &&
               webgl_context_open(&error),
           "there is WebGL 2");
    expect(bake_hills(), "a map is baked into Emscripten's file system, with no threads");
    try_drawing(settings);
    try_waiting(settings);
    terrain_settings_destroy(settings);
    printf("done\n");
    return 0;
}
