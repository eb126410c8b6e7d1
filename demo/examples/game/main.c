/* A small game on GLFW, with its own OpenGL loader, renderer and physics: walk, throw balls, and
 * dig craters. With --frames it plays the script of script.h, and draws so many frames of it. */
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "controls.h"
#include "graphics.h"
#include "screenshot.h"
#include "script.h"

typedef struct game_options {
    int width, height, frames;
    const char *screenshot;
} game_options;

/* Reads one or two whole numbers, each from `low` to `high`. */
static bool read_whole(const char *text, int *const *wholes, size_t count, int low, int high)
{
    double numbers[2];
    if (!terrain_parse_numbers(text, numbers, count, NULL))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!(numbers[i] >= low && numbers[i] <= high && numbers[i] == floor(numbers[i])))
            return false;
        *wholes[i] = (int)numbers[i];
    }
    return true;
}

static bool read_options(game_options *options, int argc, char **argv)
{
    static const struct option known[] = {{"size", required_argument, NULL, 's'},
                                          {"frames", required_argument, NULL, 'f'},
                                          {"screenshot", required_argument, NULL, 'p'},
                                          {0}};
    *options = (game_options){.width = 1280, .height = 720};
    bool good = true;
    for (int code = 0; good && (code = getopt_long(argc, argv, "", known, NULL)) != -1;)
        if (code == 's')
            good = read_whole(optarg, (int *[]){&options->width, &options->height}, 2, 1, 16384);
        else if (code == 'f')
            good = read_whole(optarg, (int *[]){&options->frames}, 1, 2, SCRIPT_SECONDS);
        else if (code == 'p')
            options->screenshot = optarg;
        else
            good = false;
    return good && optind == argc && (options->frames || !options->screenshot);
}

static bool draw(GLFWwindow *window, game_graphics *graphics, const game_state *game,
                 double seconds, uint32_t flags, terrain_error *error)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    return graphics_draw(graphics, game, width, height, seconds, flags, error);
}

static bool play(GLFWwindow *window, game_graphics *graphics, game_state *game,
                 terrain_error *error)
{
    game_controls controls = controls_take(window);
    uint32_t flags = TERRAIN_UPDATE_SETTLE; /* The first frame waits for its detail. */
    double then = glfwGetTime();
    while (!glfwWindowShouldClose(window)) {
        const double now = glfwGetTime(), seconds = fmin(now - then, 0.1);
        const game_actions actions = controls_read(&controls);
        if (!game_advance(game, &actions, seconds, error) ||
            !draw(window, graphics, game, seconds, flags, error))
            return false;
        glfwSwapBuffers(window);
        glfwPollEvents();
        then = now;
        flags = 0;
    }
    return true;
}

/* Half of the frames come before the crater, so that one is drawn just before it. */
static bool play_script(GLFWwindow *window, game_graphics *graphics, game_state *game,
                        const game_options *options, terrain_error *error)
{
    const int half = options->frames / 2;
    int second = 0;
    for (int frame = 1; frame <= options->frames; frame++) {
        const int until = frame <= half ? SCRIPT_CRATER_SECOND * frame / half
                                        : SCRIPT_SECONDS * frame / options->frames;
        for (; second < until; second++)
            if (!script_play(game, second, error))
                return false;
        const bool last = frame == options->frames;
        if (!draw(window, graphics, game, 0, TERRAIN_UPDATE_SETTLE, error) ||
            ((frame == half || last) &&
             !script_report(game, graphics->view, last ? "after" : "before", error)) ||
            (last && options->screenshot &&
             !screenshot_save(options->screenshot, graphics->width, graphics->height, error)))
            return false;
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

static void print_glfw_error(int code, const char *message)
{
    (void)code;
    (void)fprintf(stderr, "%s\n", message);
}

static GLFWwindow *open_window(const game_options *options)
{
    glfwSetErrorCallback(print_glfw_error);
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window =
        glfwCreateWindow(options->width, options->height, "terrain game", NULL, NULL);
    if (!window)
        return NULL;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return gladLoadGL(glfwGetProcAddress) ? window : NULL;
}

int main(int argc, char **argv)
{
    game_options options;
    if (!read_options(&options, argc, argv)) {
        (void)fprintf(stderr,
                      "Usage: example-game [--size WxH] [--frames 2..%d [--screenshot PNG]]\n",
                      SCRIPT_SECONDS);
        return 2;
    }
    static game_state game;
    game_graphics graphics = {0};
    terrain_error error = {.message = "The game needs a window with OpenGL 3.3."};
    GLFWwindow *window = open_window(&options);
    const bool played = window && game_open(&game, &error) &&
                        graphics_open(&graphics, game.land.world, glfwGetProcAddress, &error) &&
                        (options.frames ? play_script(window, &graphics, &game, &options, &error)
                                        : play(window, &graphics, &game, &error));
    if (!played)
        (void)fprintf(stderr, "%s\n", error.message);
    graphics_close(&graphics);
    game_close(&game);
    glfwTerminate();
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
