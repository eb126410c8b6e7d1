/* The wording of the statistics. */
#include "viewer/viewer.h"

#include <math.h>

terrain_view_stats viewer_view_stats(const viewer *self)
{
    TERRAIN_DECLARE(terrain_view_stats, stats);
    terrain_view_get_stats(scene_view(self->scene), &stats, NULL);
    return stats;
}

const char *viewer_backend(const viewer *self)
{
    return viewer_view_stats(self).backend == TERRAIN_BACKEND_VERTEX ? "vertex" : "tessellation";
}

double viewer_map_height(const viewer *self, double drawn)
{
    const terrain_settings *settings = self->tuning.current;
    const double scale = terrain_settings_get_number(settings, "surface.height_scale");
    return scale == 0
               ? NAN
               : drawn / scale + terrain_settings_get_number(settings, "surface.height_bias");
}

int viewer_coordinates(const viewer *self, const double point[3], double place[2])
{
    const double xz[2] = {point[0], point[2]};
    if (!terrain_world_to_geo(self->shown->map.world, xz, place)) {
        memcpy(place, xz, sizeof xz);
        return 1;
    }
    const terrain_world_info info = viewer_map_info(self);
    const double *transform = info.georeference->transform;
    const bool in_degrees = hypot(transform[1], transform[4]) < info.spacing_x / 1000;
    return in_degrees ? 6 : 1;
}

static void describe_cursor(const viewer *self, char *text, size_t capacity)
{
    terrain_hit hit;
    const terrain_answer answer = viewer_pick(self, viewer_cursor(self), TERRAIN_NO_WAIT, &hit);
    if (!isfinite(hit.distance)) {
        SDL_strlcpy(text, "Cursor: no ground", capacity);
        return;
    }
    const double own_height = viewer_map_height(self, hit.position[1]);
    char height[64] = "";
    if (!isnan(own_height))
        SDL_snprintf(height, sizeof height, "%s%.1f m ", answer == TERRAIN_GROUND ? "" : "about ",
                     own_height);
    double place[2];
    const int decimals = viewer_coordinates(self, hit.position, place);
    const bool on_earth = viewer_map_info(self).georeference != NULL;
    SDL_snprintf(text, capacity, "Cursor: %sat %s %.*f, %s %.*f", height, on_earth ? "east" : "x",
                 decimals, place[0], on_earth ? "north" : "z", decimals, place[1]);
}

void viewer_write_readout(viewer *self, double frame_seconds)
{
    const terrain_view_stats stats = viewer_view_stats(self);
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
