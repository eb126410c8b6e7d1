#include <stdio.h>
#include <stdlib.h>

#include "common/camera_file.h"
#include "common/console.h"
#include "common/map_output.h"
#include "gl/png.h"
#include "tool/painter.h"
#include "tool/ply.h"
#include "tool/record.h"
#include "tool/tool.h"

enum {
    NAME_BYTES = 4096,
    FRAMES_A_SECOND = 60
};

typedef struct rendering {
    tool *run;
    camera_list flight; /* One a frame. */
    scene_frame frame;
    bool vulkan;
    painter *painter;
} rendering;

static bool read_point(tool *run, const char *option, const char *text, double point[3])
{
    return command_line_numbers(text, point, 3) ||
           TOOL_FAIL_USAGE(run, "%s takes three finite numbers X,Y,Z, not \"%s\".", option, text);
}

/* From --eye and --at, or from --path. With neither, the list stays empty. */
static bool read_cameras(camera_list *self, tool *run)
{
    const tool_options *options = &run->options;
    if (options->path && (options->eye || options->at))
        return TOOL_FAIL_USAGE(run, "Give either --path, or --eye and --at.");
    if (options->path)
        return camera_list_read(self, options->path, &run->error);
    if (!options->eye && !options->at)
        return true;
    if (!options->eye || !options->at)
        return TOOL_FAIL_USAGE(run, "Give both --eye and --at, or neither.");
    camera_pose pose;
    if (!read_point(run, "--eye", options->eye, pose.eye) ||
        !read_point(run, "--at", options->at, pose.target))
        return false;
    if (!camera_looks_somewhere(&pose))
        return TOOL_FAIL_USAGE(run, "--eye and --at must differ.");
    return camera_list_add(self, pose, &run->error);
}

static bool read_options(rendering *self)
{
    tool *run = self->run;
    const tool_options *options = &run->options;
    scene_frame *frame = &self->frame;
    *frame = (scene_frame){.field_of_view = 60,
                           .width = 1920,
                           .height = 1080,
                           .elapsed = 1.0 / FRAMES_A_SECOND,
                           .bare = options->bare,
                           .plinth = true,
                           .no_cull = options->no_cull};
    self->vulkan = options->api && strcmp(options->api, "vulkan") == 0;
    if (options->api && !self->vulkan && strcmp(options->api, "opengl") != 0)
        return TOOL_FAIL_USAGE(run, "--api takes opengl or vulkan, not \"%s\".", options->api);
    if (options->fov && !(command_line_numbers(options->fov, &frame->field_of_view, 1) &&
                          frame->field_of_view > 0 && frame->field_of_view < 180))
        return TOOL_FAIL_USAGE(run, "--fov takes degrees between 0 and 180, not \"%s\".",
                               options->fov);
    run->bad_usage = options->size &&
                     !command_line_size(options->size, &frame->width, &frame->height, &run->error);
    return !run->bad_usage && read_cameras(&self->flight, run);
}

static bool prepare(rendering *self)
{
    tool *run = self->run;
    const scene_frame *frame = &self->frame;
    if (!tool_open_map(run))
        return false;
    if (self->flight.count == 0 &&
        !camera_list_add(&self->flight,
                         camera_framing(run->map.world, run->map_desc.settings,
                                        frame->field_of_view, (double)frame->width / frame->height),
                         &run->error))
        return false;
    const painter_desc desc = {run->map.world, run->map_desc.settings, frame->width, frame->height};
    self->painter = self->vulkan ? painter_create_vulkan(&desc, &run->error)
                                 : painter_create_opengl(&desc, &run->error);
    return self->painter != NULL;
}

/* Puts the frame's number for each %d. A name with none gets the last frame alone: for the others,
 * and if there is no pattern, `name` is empty. */
static bool name_output(const rendering *self, const char *pattern, size_t number,
                        char name[NAME_BYTES])
{
    name[0] = '\0';
    if (!pattern || (!strstr(pattern, "%d") && number + 1 < self->flight.count))
        return true;
    size_t length = 0;
    for (const char *at = pattern; *at && length < NAME_BYTES; at++)
        if (at[0] == '%' && at[1] == 'd') {
            length += (size_t)snprintf(name + length, NAME_BYTES - length, "%zu", number);
            at++;
        } else {
            name[length++] = *at;
        }
    if (length >= NAME_BYTES)
        return DEMO_FAIL(&self->run->error, TERRAIN_ERROR_LIMIT,
                         "An output's name is longer than the limit of %d bytes.", NAME_BYTES - 1);
    name[length] = '\0';
    return true;
}

static bool commit_picture(const rendering *self, terrain_output *output, terrain_error *error)
{
    const int32_t width = self->frame.width, height = self->frame.height;
    uint8_t *rgba = calloc((size_t)width * (size_t)height, 4);
    if (!rgba)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to read the picture.");
    const bool written = self->painter->read(self->painter, rgba, error) &&
                         gl_commit_png(output, width, height, rgba, error);
    free(rgba);
    return written;
}

/* Writes the frame's picture or its mesh, unless `path` is empty. */
static bool write_output(const rendering *self, const char *path, terrain_file_kind kind)
{
    if (!*path)
        return true;
    tool *run = self->run;
    terrain_output *output =
        map_output_open(path, kind, run->map.world, run->map_desc.settings, &run->error);
    const bool written =
        output && (kind == TERRAIN_FILE_PNG ? commit_picture(self, output, &run->error)
                                            : ply_commit_view(output, self->painter->view,
                                                              run->options.no_cull, &run->error));
    terrain_output_close(output);
    return written;
}

static void record_plants(record *out, const painter *shown)
{
    TERRAIN_DECLARE(terrain_plants_stats, stats);
    terrain_plants_get_stats(shown->plants, &stats, NULL);
    record_number(out, "instances",
                  (double)terrain_plants_in_view(shown->plants, shown->view, NULL, 0));
    record_number(out, "blades", stats.blades);
    record_number(out, "plant_triangles", (double)stats.triangles);
    record_float(out, "plants_gpu_ms", (float)stats.gpu_ms);
    record_float(out, "plants_cpu_ms", (float)(stats.update_ms + stats.draw_ms));
    record_number(out, "plant_bytes", (double)stats.bytes);
}

static void print_statistics(const rendering *self, size_t number, const terrain_view_stats *stats,
                             const char *image, const char *mesh)
{
    const painter *shown = self->painter;
    record out = {.json = true};
    record_number(&out, "frame", (double)number);
    record_text(&out, "api", self->vulkan ? "vulkan" : "opengl");
    record_text(&out, "backend",
                stats->backend == TERRAIN_BACKEND_TESSELLATION ? "tessellation" : "vertex");
    record_number(&out, "triangles", (double)stats->triangles);
    record_number(&out, "patches", stats->patches);
    record_number(&out, "max_level", stats->max_level);
    record_float(&out, "mean_triangle_pixels", (float)stats->mean_triangle_pixels);
    record_float(&out, "gpu_ms", (float)stats->gpu_ms);
    record_float(&out, "scene_gpu_ms", (float)shown->gpu_ms);
    record_float(&out, "update_ms", (float)stats->update_ms);
    record_float(&out, "draw_ms", (float)stats->draw_ms);
    record_number(&out, "tiles_resident", stats->tiles_resident);
    record_number(&out, "tiles_pending", stats->tiles_pending);
    record_number(&out, "tiles_missing", stats->tiles_missing);
    record_number(&out, "tiles_uploaded", stats->tiles_uploaded);
    record_number(&out, "gpu_bytes", (double)stats->gpu_bytes);
    record_number(&out, "cache_bytes", (double)stats->cache_bytes);
    record_plants(&out, shown);
    record_flag(&out, "settled", stats->settled);
    record_flag(&out, "budget_bound", stats->budget_bound);
    const uint32_t budgets = stats->binding_budgets;
    if (budgets)
        record_text(&out, "budget", terrain_budget_name((terrain_budget)(budgets & (0 - budgets))));
    record_text(&out, "renderer", shown->device_name);
    if (*image)
        record_text(&out, "image", image);
    if (*mesh)
        record_text(&out, "mesh", mesh);
    record_end(&out);
}

static bool render_frame(rendering *self, size_t number)
{
    const tool_options *options = &self->run->options;
    terrain_error *error = &self->run->error;
    char image[NAME_BYTES];
    char mesh[NAME_BYTES];
    if (!name_output(self, options->output, number, image) ||
        !name_output(self, options->mesh, number, mesh))
        return false;

    scene_frame frame = self->frame;
    memcpy(frame.eye, self->flight.poses[number].eye, sizeof frame.eye);
    memcpy(frame.target, self->flight.poses[number].target, sizeof frame.target);
    if (number == 0)
        frame.update_flags = options->no_wait ? TERRAIN_UPDATE_CUT : TERRAIN_UPDATE_SETTLE;
    if (!self->painter->draw(self->painter, &frame, error))
        return false;
    TERRAIN_DECLARE(terrain_view_stats, stats);
    if (!terrain_view_get_stats(self->painter->view, &stats, error) ||
        !write_output(self, image, TERRAIN_FILE_PNG) || !write_output(self, mesh, TERRAIN_FILE_PLY))
        return false;
    if (options->json)
        print_statistics(self, number, &stats, image, mesh);
    return console_flush(error);
}

bool tool_render(tool *self)
{
    rendering state = {.run = self};
    bool good = read_options(&state) && prepare(&state);
    for (size_t number = 0; good && number < state.flight.count; number++)
        good = render_frame(&state, number);
    if (state.painter)
        state.painter->destroy(state.painter);
    free(state.flight.poses);
    return good;
}
