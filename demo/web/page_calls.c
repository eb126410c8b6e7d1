/* What the page's script can ask of the map, the camera and the scene. A call that fails returns
 * false, and page_error_code and page_error_message then say why. */
#include <emscripten.h>
#include <math.h>
#include <stdio.h>

#include "common/cameras.h"
#include "gl/loader.h"
#include "scene/scene.h"
#include "scene/scene_settings.h"
#include "system/fail.h"
#include "viewer/camera_motion.h"
#include "web/fetched_reads.h"
#include "web/webgl_context.h"

#define EXPORTED EMSCRIPTEN_KEEPALIVE

/* Together with the picture and the shadow maps, these keep the page under 512 MiB. */
static const char budgets[] = "[streaming]\nram_mb = 64\ngpu_mb = 64\n"
                              "[look]\ncache_mb = 64\n"
                              "[plants]\nmemory_mb = 48\n";

/* A software renderer's frames are few, so each must take in more. */
static const char software_pace[] = "[streaming]\nwork_ms = 100\nuploads_per_frame = 256\n";

static struct {
    terrain_error error;
    terrain_settings *settings, *accepted; /* The second are what a refused change goes back to. */
    char map_name[TERRAIN_PATH_BYTES];
    terrain_opening *opening;
    terrain_world *world;
    scene *scene;
    camera camera;
    camera_input input;
    bool jumped;
    char text[512];
} page;

EXPORTED terrain_code page_error_code(void)
{
    return page.error.code;
}

EXPORTED const char *page_error_message(void)
{
    return page.error.message;
}

EXPORTED bool page_open_graphics(void)
{
    return webgl_context_open(&page.error);
}

EXPORTED bool page_is_software(void)
{
    return gl_is_software();
}

static bool take_settings(const char *text)
{
    return terrain_settings_parse(page.settings, text, strlen(text), "the page", &page.error);
}

EXPORTED bool page_start(void)
{
    page.settings = terrain_settings_create(NULL, &page.error);
    page.accepted = terrain_settings_create(NULL, &page.error);
    return page.settings && page.accepted && scene_settings_add(page.settings, &page.error) &&
           take_settings(budgets) && page_open_graphics() &&
           (!gl_is_software() || take_settings(software_pace));
}

/* Also for a lost context, where WebGL ignores the deletions. The world keeps its tiles. */
EXPORTED void page_drop_scene(void)
{
    scene_destroy(page.scene);
    page.scene = NULL;
}

EXPORTED bool page_build_scene(void)
{
    page.scene = scene_create(page.world, page.settings, webgl_context_loader, &page.error);
    page.jumped = true;
    return page.scene != NULL;
}

EXPORTED void page_close_map(void)
{
    page_drop_scene();
    terrain_world_destroy(page.opening ? terrain_opening_end(page.opening, NULL) : page.world);
    page.opening = NULL;
    page.world = NULL;
}

EXPORTED bool page_begin_opening(const char *name)
{
    (void)snprintf(page.map_name, sizeof page.map_name, "%s", name);
    const terrain_hooks hooks = fetched_reads_hooks(page.map_name);
    const terrain_world_desc desc = {
        .size = sizeof desc, .path = page.map_name, .settings = page.settings, .hooks = &hooks};
    page.opening = terrain_opening_begin(&desc, &page.error);
    return page.opening != NULL;
}

EXPORTED bool page_poll_opening(void)
{
    return terrain_opening_poll(page.opening);
}

EXPORTED bool page_end_opening(void)
{
    page.world = terrain_opening_end(page.opening, &page.error);
    page.opening = NULL;
    return page.world != NULL;
}

EXPORTED bool page_set(const char *name, const char *value)
{
    terrain_settings_copy(page.accepted, page.settings);
    if (!terrain_settings_set(page.settings, name, value, &page.error))
        return false;
    if (!page.scene || scene_configure(page.scene, page.settings, &page.error))
        return true;
    terrain_settings_copy(page.settings, page.accepted);
    scene_configure(page.scene, page.settings, NULL);
    return false;
}

EXPORTED const char *page_get(const char *name)
{
    terrain_settings_get(page.settings, name, page.text, sizeof page.text);
    return page.text;
}

EM_JS(void, script_take_setting,
      (const char *help, const char *initial, double low, double high, bool whole),
      { Module.takeSetting(UTF8ToString(help), UTF8ToString(initial), low, high, whole); })
EM_JS(void, script_take_word, (const char *word), { Module.takeWord(UTF8ToString(word)); })

EXPORTED bool page_describe(const char *name)
{
    TERRAIN_DECLARE(terrain_setting_info, info);
    size_t index = 0;
    do {
        if (!terrain_settings_describe(page.settings, index++, &info, &page.error))
            return false;
    } while (strcmp(info.name, name) != 0);
    script_take_setting(info.help, info.initial, info.low, info.high, info.whole);
    for (const char *const *word = info.words; *word; word++)
        script_take_word(*word);
    return true;
}

/* Goes by the tiles that have come, and asks for those it lacks. True once none is awaited. */
EXPORTED bool page_seek_view(void)
{
    const camera_pose pose = camera_starting(page.world);
    camera_place(&page.camera, pose.eye, pose.target);
    TERRAIN_DECLARE(terrain_world_info, info);
    terrain_world_get_info(page.world, &info, NULL);
    return info.tiles_pending == 0;
}

EXPORTED bool page_place_camera(const char *text)
{
    double pose[6];
    bool usable = terrain_parse_numbers(text, pose, 6, NULL);
    for (int i = 0; i < 6 && usable; i++)
        usable = fabs(pose[i]) < 1e12;
    if (!usable)
        return DEMO_FAIL(&page.error, TERRAIN_ERROR_ARGUMENT,
                         "The camera takes six numbers, X,Y,Z of the eye and of what it looks at, "
                         "and not \"%s\".",
                         text);
    camera_place(&page.camera, pose, pose + 3);
    return true;
}

static camera_ground ground_of_page(void)
{
    const scene_land *land = scene_get_land(page.scene);
    const bool dry = scene_setting_is(page.settings, "scene.sea_level", "off");
    return (camera_ground){page.world, land->high[0], land->high[2],
                           dry ? NAN
                               : terrain_settings_get_number(page.settings, "scene.sea_level")};
}

EXPORTED void page_set_mode(camera_mode mode)
{
    const camera_ground ground = ground_of_page();
    page.jumped |= mode == CAMERA_WALK && page.camera.mode != CAMERA_WALK;
    camera_set_mode(&page.camera, &ground, mode);
}

EXPORTED void page_steer(double right, double up, double forward, double turn, double tilt,
                         double wheel, bool fast)
{
    page.input = (camera_input){right, up, forward, turn, tilt, wheel, fast, false};
}

EXPORTED bool page_draw(double seconds, int32_t width, int32_t height)
{
    const camera_ground ground = ground_of_page();
    camera_advance(&page.camera, &ground, &page.input, seconds);
    scene_frame frame = {.field_of_view = CAMERA_FIELD_OF_VIEW,
                         .width = width,
                         .height = height,
                         .elapsed = seconds,
                         .update_flags = page.jumped ? TERRAIN_UPDATE_CUT : 0,
                         .plinth = true};
    memcpy(frame.eye, page.camera.eye, sizeof frame.eye);
    camera_target(&page.camera, frame.target);
    page.jumped = false;
    return scene_draw(page.scene, &frame, &page.error);
}

/* JSON, of numbers and fixed words alone. */
EXPORTED const char *page_status(void)
{
    TERRAIN_DECLARE(terrain_world_info, world);
    TERRAIN_DECLARE(terrain_view_stats, view);
    TERRAIN_DECLARE(terrain_plants_stats, plants);
    terrain_world_get_info(page.world, &world, NULL);
    terrain_view_get_stats(scene_view(page.scene), &view, NULL);
    terrain_plants_get_stats(scene_plants(page.scene), &plants, NULL);
    const camera_ground ground = ground_of_page();
    const double *eye = page.camera.eye;
    double target[3];
    camera_target(&page.camera, target);
    const uint32_t budget = view.binding_budgets & (0 - view.binding_budgets);
    (void)snprintf(page.text, sizeof page.text,
                   "{\"mode\":\"%s\",\"camera\":[%.2f,%.2f,%.2f,%.2f,%.2f,%.2f],\"altitude\":%.2f,"
                   "\"triangles\":%.0f,\"loaded\":%.0f,\"pending\":%u,\"missing\":%u,"
                   "\"settled\":%s,\"budget\":\"%s\"}",
                   camera_mode_name(page.camera.mode), eye[0], eye[1], eye[2], target[0], target[1],
                   target[2], camera_altitude(&page.camera, &ground),
                   (double)(view.triangles + plants.triangles), (double)world.tiles_loaded,
                   world.tiles_pending, view.tiles_missing,
                   view.settled && plants.settled ? "true" : "false",
                   budget ? terrain_budget_name((terrain_budget)budget) : "");
    return page.text;
}
