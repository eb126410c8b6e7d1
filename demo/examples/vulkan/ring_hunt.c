/* A small game with Vulkan: walk into the ring of light, and it leaves a crater and moves on.
 * drawing.c has all the calls to terrain::vulkan.
 *
 *     example-vulkan [--validate] [SECTION.KEY=VALUE...] */
#include "drawing.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>

static const double START[2] = {1190, 1130}, RING_RADIUS = 3, RING_STEP = 14;
static const double EYE_HEIGHT = 2.5, SPEED = 8, TURN_RATE = 1.5;

typedef struct ring_hunt {
    SDL_Window *window;
    vk_context context;
    drawing graphics;
    terrain_generator *mountains;
    terrain_world *world;
    sight seen;
    double heading; /* Radians, from east towards south. */
    int rings, complaints;
} ring_hunt;

static bool sdl_succeeded(bool succeeded, terrain_error *error)
{
    if (!succeeded)
        SDL_strlcpy(error->message, SDL_GetError(), sizeof error->message);
    return succeeded;
}

static bool make_surface(void *user, VkInstance instance, VkSurfaceKHR *surface)
{
    return SDL_Vulkan_CreateSurface(((ring_hunt *)user)->window, instance, surface);
}

static void complain(void *user, const char *message)
{
    ((ring_hunt *)user)->complaints++;
    SDL_Log("%s", message);
}

static bool open_window(ring_hunt *game, bool validate, terrain_error *error)
{
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        game->window =
            SDL_CreateWindow("terrain with Vulkan", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             640, 360, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    const char *extensions[16];
    unsigned count = sizeof extensions / sizeof *extensions;
    if (!sdl_succeeded(game->window &&
                           SDL_Vulkan_GetInstanceExtensions(game->window, &count, extensions),
                       error))
        return false;
    const vk_context_desc desc = {.report = validate ? complain : NULL,
                                  .extensions = extensions,
                                  .extension_count = count,
                                  .make_surface = make_surface,
                                  .user = game};
    return vk_context_create(&game->context, &desc, error);
}

static bool make_world(ring_hunt *game, char **assignments, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_source, source);
    game->mountains = terrain_generator_create(1025, 1, NULL, &source, error);
    terrain_settings *settings = game->mountains ? terrain_settings_create(NULL, error) : NULL;
    bool set = settings && terrain_settings_set(settings, "surface.relief", "1", error) &&
               terrain_settings_set(settings, "plants.grow", "on", error);
    for (; set && *assignments; assignments++) {
        char *value = *assignments + strcspn(*assignments, "=");
        if (*value)
            *value++ = '\0';
        set = terrain_settings_set(settings, *assignments, value, error);
    }
    const terrain_world_desc map = {sizeof map, .source = &source, .settings = settings};
    game->world = set ? terrain_world_create(&map, error) : NULL;
    terrain_settings_destroy(settings);
    return game->world != NULL;
}

static void place_ring(ring_hunt *game, double heading)
{
    sight *seen = &game->seen;
    seen->ring[0] = seen->eye[0] + RING_STEP * cos(heading);
    seen->ring[2] = seen->eye[2] + RING_STEP * sin(heading);
    seen->ring_radius = RING_RADIUS;
}

static void walk(ring_hunt *game)
{
    sight *seen = &game->seen;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    const double seconds = fmin(seen->elapsed, 0.25);
    game->heading += TURN_RATE * seconds * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    const double step = SPEED * seconds * (keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]);
    const double east = cos(game->heading), south = sin(game->heading);
    const double x = seen->eye[0] + step * east, z = seen->eye[2] + step * south;
    float ground;
    if (terrain_height_at(game->world, x, z, TERRAIN_WAIT, &ground, NULL) == TERRAIN_GROUND)
        memcpy(seen->eye, (const double[]){x, ground + EYE_HEIGHT, z}, sizeof seen->eye);
    seen->target[0] = seen->eye[0] + east;
    seen->target[1] = seen->eye[1] - 0.15;
    seen->target[2] = seen->eye[2] + south;
}

static bool catch_ring(ring_hunt *game, terrain_error *error)
{
    const sight *seen = &game->seen;
    if (hypot(seen->ring[0] - seen->eye[0], seen->ring[2] - seen->eye[2]) > RING_RADIUS)
        return true;
    const terrain_brush crater = {sizeof crater, TERRAIN_BRUSH_RAISE, .radius = RING_RADIUS,
                                  .falloff = 1, .strength = -1};
    if (!terrain_dab(game->world, &crater, seen->ring[0], seen->ring[2], error))
        return false;
    SDL_Log("Rings: %d", ++game->rings);
    place_ring(game, game->heading + sin(2.4 * game->rings));
    return true;
}

static bool wants_to_quit(void)
{
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);)
        quit |= event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    return quit;
}

static bool play(ring_hunt *game, terrain_error *error)
{
    sight *seen = &game->seen;
    *seen = (sight){.eye = {START[0], 0, START[1]}};
    place_ring(game, game->heading);
    SDL_Log("Walk into the ring with the arrow keys. Escape quits.");
    while (!wants_to_quit()) {
        const double now = SDL_GetTicks() / 1000.0;
        seen->elapsed = now - seen->seconds;
        seen->seconds = now;
        walk(game);
        SDL_Vulkan_GetDrawableSize(game->window, &seen->width, &seen->height);
        if (seen->width < 1 || seen->height < 1 ||
            SDL_GetWindowFlags(game->window) & SDL_WINDOW_MINIMIZED)
            SDL_WaitEvent(NULL);
        else if (!catch_ring(game, error) || !drawing_frame(&game->graphics, seen, error))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    ring_hunt game = {0};
    terrain_error error;
    const bool validate = argc > 1 && strcmp(argv[1], "--validate") == 0;
    const bool played =
        make_world(&game, argv + 1 + validate, &error) && open_window(&game, validate, &error) &&
        drawing_create(&game.graphics, &game.context, game.world, &error) && play(&game, &error);
    if (!played)
        SDL_Log("%s", error.message);
    drawing_destroy(&game.graphics);
    vk_context_destroy(&game.context);
    terrain_world_destroy(game.world);
    terrain_generator_destroy(game.mountains);
    SDL_Quit();
    return played && game.complaints == 0 ? 0 : 1;
}
