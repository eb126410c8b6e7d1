/* The wording of the statistics. */
#include "viewer/viewer.h"

#include <math.h>

static terrain_view_stats view_stats(const viewer *self)
{
    TERRAIN_DECLARE(terrain_view_stats, stats);
    terrain_view_get_stats(scene_view(self->scene), &stats, NULL);
    return stats;
}

const char *viewer_backend(const viewer *self)
{
    return view_stats(self).backend == TERRAIN_BACKEND_VERTEX ? "vertex" : "tessellation";
}

/* Without a cursor, the middle of the picture stands for it. */
static terrain_answer ground_under_cursor(const viewer *self, terrain_hit *hit)
{
    const window *in = &self->window;
    double right = 0, up = 0, direction[3];
    if (self->input.has_cursor && !self->input.dragging) {
        right = (2 * (self->input.cursor[0] + 0.5) * in->pixels_per_unit - in->width) / in->height;
        up = 1 - 2 * (self->input.cursor[1] + 0.5) * in->pixels_per_unit / in->height;
    }
    camera_ray(&self->camera, right, up, direction);
    return terrain_cast_ray(self->shown->map.world, self->camera.eye, direction, INFINITY,
                            TERRAIN_NO_WAIT, hit);
}

static void describe_cursor(const viewer *self, char *text, size_t capacity)
{
    terrain_hit hit;
    const terrain_answer answer = ground_under_cursor(self, &hit);
    if (!isfinite(hit.distance)) {
        SDL_strlcpy(text, "Cursor: no ground", capacity);
        return;
    }
    /* The map's own height, which a flattened picture has lost. */
    const terrain_settings *settings = self->tuning.current;
    const double scale = terrain_settings_get_number(settings, "surface.height_scale");
    const double bias = terrain_settings_get_number(settings, "surface.height_bias");
    char height[64] = "";
    if (scale != 0)
        SDL_snprintf(height, sizeof height, "%s%.1f m ", answer == TERRAIN_GROUND ? "" : "about ",
                     hit.position[1] / scale + bias);

    const double xz[2] = {hit.position[0], hit.position[2]};
    double map[2];
    if (!terrain_world_to_geo(self->shown->map.world, xz, map)) {
        SDL_snprintf(text, capacity, "Cursor: %sat x %.1f, z %.1f", height, xz[0], xz[1]);
        return;
    }
    /* About a tenth of a metre, whether the map's unit is a metre or a degree. */
    const terrain_world_info info = viewer_map_info(self);
    const double *transform = info.georeference->transform;
    const int decimals = hypot(transform[1], transform[4]) < info.spacing_x / 1000 ? 6 : 1;
    SDL_snprintf(text, capacity, "Cursor: %sat east %.*f, north %.*f", height, decimals, map[0],
                 decimals, map[1]);
}

void viewer_write_readout(viewer *self, double frame_seconds)
{
    const terrain_view_stats stats = view_stats(self);
    const terrain_world_info info = viewer_map_info(self);
    const camera_ground ground = viewer_ground(self);
    const bool frozen = terrain_settings_get_number(self->tuning.current, "debug.freeze") == 1;
    const terrain_budget budget =
        (terrain_budget)(stats.binding_budgets & (0 - stats.binding_budgets));
    char state[96] = "";
    if (stats.tiles_missing > 0)
        SDL_snprintf(state, sizeof state, ", %u tiles unreadable", stats.tiles_missing);
    else if (budget)
        SDL_snprintf(state, sizeof state, ", held by %s", terrain_budget_name(budget));
    char cursor[160];
    describe_cursor(self, cursor, sizeof cursor);
    SDL_snprintf(self->overlay.statistics, sizeof self->overlay.statistics,
                 "%.1f ms a frame (GPU %.1f, update %.1f)\n"
                 "%llu triangles, %s back end%s\n"
                 "RAM %.0f MiB, GPU %.0f MiB, %u tiles, %u to come\n"
                 "%s\n"
                 "Camera: %s, %.0f m up, speed x%.2g    F1: help",
                 1000 * frame_seconds, scene_gpu_ms(self->scene), stats.update_ms,
                 (unsigned long long)stats.triangles, viewer_backend(self),
                 frozen ? ", frozen" : state, (double)info.ram_bytes / 0x1p20,
                 (double)(stats.gpu_bytes + stats.cache_bytes) / 0x1p20, stats.tiles_resident,
                 stats.tiles_pending, cursor, camera_mode_name(self->camera.mode),
                 camera_altitude(&self->camera, &ground), self->camera.pace);
}
