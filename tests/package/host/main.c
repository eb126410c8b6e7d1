/* A host with its own glad and stb_image. It draws a ramp from above with no window, and checks
 * the pixels. With HOST_IMPORTS, the ramp first goes through a GeoTIFF. */
#define EGL_NO_X11
#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <terrain/terrain.h>
#ifdef HOST_IMPORTS
#include <terrain/import.h>
#endif

#define STBI_ONLY_PNM
#define STBI_NO_LINEAR
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

enum {
    SIDE = 64
};

static terrain_error error;
static GladGLContext gl;

#define CHECK(condition) check(condition, #condition)
static void check(bool holds, const char *condition)
{
    if (!holds) {
        (void)fprintf(stderr, "Not so: %s. %s\n", condition, error.message);
        exit(EXIT_FAILURE);
    }
}

static void open_context(void)
{
    const PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    CHECK(list && list(16, devices, &count));
    EGLDisplay display = EGL_NO_DISPLAY;
    do {
        CHECK(count > 0);
        display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[--count], NULL);
    } while (!eglInitialize(display, NULL, NULL));

    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    EGLConfig config = NULL;
    CHECK(eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(display, wanted, &config, 1, &count));
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    CHECK(eglMakeCurrent(display, surface, surface,
                         eglCreateContext(display, config, EGL_NO_CONTEXT, version)));
    CHECK(gladLoadGLContext(&gl, eglGetProcAddress));
}

/* 32 m square, and rising eastwards from 0 to 128 m. */
static terrain_world *make_ramp(const terrain_settings *settings)
{
    static const stbi_uc picture[] = "P5 2 2 255 \0\x80\0\x80";
    TERRAIN_DECLARE(terrain_source, source);
    stbi_uc *grey =
        stbi_load_from_memory(picture, sizeof picture, &source.width, &source.height, NULL, 1);
    CHECK(grey != NULL);
    const float heights[] = {grey[0], grey[1], grey[2], grey[3]};
    stbi_image_free(grey);
    source.heights = heights;
    source.spacing_x = source.spacing_z = 32;
    TERRAIN_DECLARE(terrain_world_desc, desc);
    desc.source = &source;
    desc.settings = settings;
    terrain_world *world = terrain_world_create(&desc, &error);
    CHECK(world != NULL);

#ifdef HOST_IMPORTS
    const char *const path = "ramp.tif";
    CHECK(terrain_export_geotiff(world, path, NULL, NULL, &error));
    terrain_world_destroy(world);
    TERRAIN_DECLARE(terrain_import_desc, import);
    import.paths = &path;
    import.path_count = 1;
    import.settings = settings;
    world = terrain_import_open(&import, &error);
    CHECK(world != NULL);
#endif
    return world;
}

/* Under the host's own fast maths NAN may be any number, so its bits are spelt out. */
static void check_void(void)
{
    float heights[3][3] = {{5, 5, 5}, {5, 5, 5}, {5, 5, 5}};
    memcpy(&heights[0][0], &(const uint32_t){0x7FC00000}, sizeof(float));
    TERRAIN_DECLARE(terrain_source, source);
    source.width = source.height = 3;
    source.spacing_x = source.spacing_z = 1;
    source.heights = heights[0];
    TERRAIN_DECLARE(terrain_world_desc, desc);
    desc.source = &source;
    terrain_world *world = terrain_world_create(&desc, &error);
    CHECK(world != NULL);
    float height = 0;
    CHECK(terrain_height_at(world, 0.25, 0.25, TERRAIN_WAIT, &height, NULL) == TERRAIN_HOLE);
    CHECK(terrain_height_at(world, 2, 2, TERRAIN_WAIT, &height, NULL) == TERRAIN_GROUND);
    CHECK(height > 4.99F && height < 5.01F);
    terrain_world_destroy(world);
}

/* A pixel is a metre square, with the ramp in the picture's middle. */
static void look_down(terrain_view *view)
{
    const terrain_camera camera = {
        .size = sizeof camera,
        .view = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, -16, 16, -200, 1},
        .projection = {[0] = 2.0 / SIDE, [5] = 2.0 / SIDE, [10] = -2.0 / 400, [14] = -1, [15] = 1},
        .width = SIDE,
        .height = SIDE};
    CHECK(terrain_view_update(view, &camera, 0, TERRAIN_UPDATE_SETTLE, &error));
}

static void check_pixels(terrain_view *view, const terrain_shading *heights_as_red)
{
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.shading = heights_as_red;
    gl.ClearColor(1, 0, 1, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    CHECK(terrain_view_draw(view, &pass, &error));
    static uint8_t pixels[SIDE][SIDE][4];
    gl.ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const uint8_t *pixel = pixels[row][column];
            const bool ground = row >= 16 && row < 48 && column >= 16 && column < 48;
            CHECK(ground == (pixel[1] > 0));
            CHECK(!ground || !heights_as_red || abs(pixel[0] - (4 * (column - 16) + 2)) <= 1);
        }
}

int main(void)
{
    check_void();
    open_context();
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    static const char text[] = "surface.smoothing = linear\nlook.texture_size = 64\n";
    CHECK(terrain_settings_parse(settings, text, sizeof text - 1, "text", &error));
    TERRAIN_DECLARE(terrain_renderer_desc, desc);
    desc.world = make_ramp(settings);
    desc.get_proc_address = eglGetProcAddress;
    terrain_renderer *renderer = terrain_renderer_create(&desc, &error);
    CHECK(renderer != NULL);
    terrain_view *view = terrain_view_create(renderer, &error);
    const terrain_shading *heights_as_red = terrain_shading_create(
        renderer, "red",
        "out vec4 colour;\n"
        "void terrain_shade(TerrainSurface s) { colour = vec4(s.ground.y / 255.0, 1, 0, 1); }",
        &error);
    CHECK(view && heights_as_red);
    look_down(view);
    check_pixels(view, heights_as_red);
    check_pixels(view, NULL);

    terrain_renderer_destroy(renderer);
    terrain_world_destroy(desc.world);
    terrain_settings_destroy(settings);
    printf("Drawn by terrain %s\n", terrain_version());
    return EXIT_SUCCESS;
}
