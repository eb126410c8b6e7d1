/* A first terrain: circles over 16 km of generated mountains until the window is closed. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>
#include <terrain/terrain.h>

static terrain_gl_function find_gl(const char *name)
{
    return (terrain_gl_function)SDL_GL_GetProcAddress(name);
}

static void check(bool ok, const char *message)
{
    if (!ok) {
        SDL_Log("%s", message);
        exit(1);
    }
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    check(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("terrain", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          640, 360, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    check(context != NULL, SDL_GetError());

    terrain_error error;
    TERRAIN_DECLARE(terrain_source, source);
    terrain_generator *mountains = terrain_generator_create(2049, 1, NULL, &source, &error);
    check(mountains != NULL, error.message);
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    check(settings && terrain_settings_set(settings, "surface.relief", "1", &error), error.message);
    /* For a file, give .path = "a.terrain" in place of the source. */
    const terrain_world_desc map = {sizeof map, .source = &source, .settings = settings};
    terrain_world *world = terrain_world_create(&map, &error);
    check(world != NULL, error.message);
    terrain_settings_destroy(settings);
    const terrain_renderer_desc gl = {sizeof gl, .world = world, .get_proc_address = find_gl};
    terrain_renderer *renderer = terrain_renderer_create(&gl, &error);
    terrain_view *view = renderer ? terrain_view_create(renderer, &error) : NULL;
    check(view != NULL, error.message);

    double then = 0;
    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        const double now = SDL_GetTicks() / 1000.0;
        const double eye[3] = {8192 + 5000 * cos(now / 40), 3500, 8192 + 5000 * sin(now / 40)};
        TERRAIN_DECLARE(terrain_camera, camera);
        SDL_GL_GetDrawableSize(window, &camera.width, &camera.height);
        terrain_camera_look_at(&camera, eye, (const double[]){8192, 1500, 8192}, NULL, 60, 10,
                               INFINITY);

        glViewport(0, 0, camera.width, camera.height);
        glClearColor(0.6F, 0.8F, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        check(terrain_view_update(view, &camera, now - then, 0, &error), error.message);
        check(terrain_view_draw(view, NULL, &error), error.message);
        SDL_GL_SwapWindow(window);
        then = now;
    }

    terrain_renderer_destroy(renderer);
    terrain_world_destroy(world);
    terrain_generator_destroy(mountains);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return 0;
}
