/* terrain-tool scatter: lists the plants and stones of an area. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <terrain/scatter.h>

#include "common/decimal.h"
#include "scene/scene_settings.h"
#include "tool/tool.h"

/* Metres. A large area is listed piece by piece, in little memory. */
static const double PIECE = 256;

typedef struct plant_listing {
    terrain_world *world;
    char names[TERRAIN_MAX_PLANT_KINDS][24];
    terrain_plant *plants;
    size_t capacity;
} plant_listing;

/* A kind goes by its form, and also by its number if the form does not tell which it is. */
static void name_kinds(plant_listing *listing, const terrain_settings *settings)
{
    char forms[TERRAIN_MAX_PLANT_KINDS][16];
    for (int kind = 0; kind < TERRAIN_MAX_PLANT_KINDS; kind++) {
        char setting[32];
        (void)snprintf(setting, sizeof setting, "plant%d.form", kind + 1);
        terrain_settings_get(settings, setting, forms[kind], sizeof forms[kind]);
        bool numbered = strcmp(forms[kind], "custom") == 0;
        for (int earlier = 0; earlier < kind; earlier++)
            numbered |= strcmp(forms[earlier], forms[kind]) == 0;
        (void)snprintf(listing->names[kind], sizeof listing->names[kind],
                       numbered ? "%.15s%d" : "%.15s", forms[kind], kind + 1);
    }
}

static bool list_piece(plant_listing *listing, terrain_area piece, terrain_error *error)
{
    size_t count = 0;
    for (;;) {
        if (terrain_plants_in_area(listing->world, piece, TERRAIN_ALL_KINDS_BUT_GRASS, TERRAIN_WAIT,
                                   listing->plants, listing->capacity, &count) != TERRAIN_GROUND)
            return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "The map cannot be read near %g, %g.",
                             piece.x0, piece.z0);
        if (count <= listing->capacity)
            break;
        free(listing->plants);
        listing->capacity = 2 * count;
        listing->plants = malloc(listing->capacity * sizeof *listing->plants);
        if (!listing->plants)
            return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory for %zu plants.",
                             count);
    }
    for (size_t i = 0; i < count; i++) {
        const terrain_plant *plant = &listing->plants[i];
        (void)printf(
            "%s %s %s %s %s %s\n", listing->names[plant->kind - 1],
            decimal_of(plant->position[0]).text, decimal_of_float((float)plant->position[1]).text,
            decimal_of(plant->position[2]).text, decimal_of_float(plant->yaw * 57.295776F).text,
            decimal_of_float(plant->scale).text);
    }
    return true;
}

static bool list_area(plant_listing *listing, terrain_area area, terrain_error *error)
{
    const int64_t columns = (int64_t)ceil((area.x1 - area.x0) / PIECE);
    const int64_t rows = (int64_t)ceil((area.z1 - area.z0) / PIECE);
    for (int64_t row = 0; row < rows; row++)
        for (int64_t column = 0; column < columns && !ferror(stdout); column++) {
            const terrain_area piece = {area.x0 + PIECE * (double)column,
                                        area.z0 + PIECE * (double)row,
                                        fmin(area.x0 + PIECE * (double)(column + 1), area.x1),
                                        fmin(area.z0 + PIECE * (double)(row + 1), area.z1)};
            if (!list_piece(listing, piece, error))
                return false;
        }
    return true;
}

bool tool_scatter(tool *self)
{
    double corners[4];
    if (!self->options.area || !command_line_numbers(self->options.area, corners, 4))
        return TOOL_FAIL_USAGE(self, "Give two opposite corners, as --area X0,Z0,X1,Z1.");
    TERRAIN_DECLARE(terrain_world_info, info);
    if (!tool_open_map(self) ||
        !scene_configure_world(self->map.world, self->map_desc.settings, &self->error) ||
        !terrain_world_get_info(self->map.world, &info, &self->error))
        return false;
    const double extent_x = info.width * info.spacing_x, extent_z = info.height * info.spacing_z;
    const terrain_area area = {fmin(fmax(fmin(corners[0], corners[2]), 0), extent_x),
                               fmin(fmax(fmin(corners[1], corners[3]), 0), extent_z),
                               fmin(fmax(fmax(corners[0], corners[2]), 0), extent_x),
                               fmin(fmax(fmax(corners[1], corners[3]), 0), extent_z)};
    plant_listing listing = {.world = self->map.world};
    name_kinds(&listing, self->map_desc.settings);
    const bool listed = list_area(&listing, area, &self->error);
    free(listing.plants);
    return listed;
}
