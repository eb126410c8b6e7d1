#include "material/material_queries.h"

#include "material/curvature.h"
#include "stream/fine_slopes.h"

static float curvature_at_sample(const trn_surface *surface, const float *sample, int32_t column,
                                 int32_t row)
{
    float bend = 0;
    if (column > 0 && column < surface->width - 1)
        bend += ((*sample - sample[-1]) + (*sample - sample[1])) / (float)surface->spacing_x;
    if (row > 0 && row < surface->height - 1)
        bend += ((*sample - sample[-TRN_TILE_SIDE]) + (*sample - sample[TRN_TILE_SIDE])) /
                (float)surface->spacing_z;
    return (float)(trn_curvature_code(bend) - 128) / 127;
}

/* The slope and the curvature as the pages hold them: bilinear between those of the samples. */
static trn_slope read_samples_shape(const trn_surface *surface, const trn_height_tile *tile,
                                    trn_cell_point place, float *curvature)
{
    const float *corner = trn_corner_of(tile, place);
    trn_slope slopes[4], sum = {0, 0};
    trn_corner_slopes(surface, corner, place.column, place.row, slopes);
    for (int i = 0; i < 4; i++) {
        const int east = i & 1, south = i >> 1;
        const double share = (east ? place.u : 1 - place.u) * (south ? place.v : 1 - place.v);
        sum.x += share * surface->scale * slopes[i].x;
        sum.z += share * surface->scale * slopes[i].z;
        *curvature +=
            (float)share * curvature_at_sample(surface, corner + east + south * TRN_TILE_SIDE,
                                               place.column + east, place.row + south);
    }
    return sum;
}

static trn_slope read_shape(const trn_live_ground *ground, const trn_height_tile *tile,
                            trn_cell_point place, float *curvature)
{
    const trn_slope sum = read_samples_shape(&ground->surface, tile, place, curvature);
    if (!trn_has_fine(ground, TRN_HOLDS_HEIGHTS))
        return sum;
    const trn_fine_tilt tilt = trn_fine_tilt_at(ground, tile, place);
    *curvature *= tilt.keep;
    return (trn_slope){sum.x * tilt.keep + tilt.x, sum.z * tilt.keep + tilt.z};
}

/* The same from the finest level that is resident, as the pages of distant ground have it. */
static trn_slope estimate_shape(const trn_ground_reader *reader, trn_cell_point place,
                                trn_ground_site *found)
{
    int32_t level = 0;
    const trn_height_tile *tile = trn_finest_resident_tile(reader, place, &level);
    trn_surface coarse = reader->ground->surface;
    const int32_t step = 1 << level;
    const trn_cell_point cell = {place.column >> level, place.row >> level,
                                 (place.column % step + place.u) / step,
                                 (place.row % step + place.v) / step};
    coarse.width = trn_last_cell(coarse.width, level) + 2;
    coarse.height = trn_last_cell(coarse.height, level) + 2;
    coarse.spacing_x *= step;
    coarse.spacing_z *= step;
    double y = 0;
    found->seems_void =
        trn_in_hole(tile, cell) || (trn_has_fine(reader->ground, 1 << TRN_CHANNEL_HOLE) &&
                                    trn_lay_fine_edits(reader->ground, &place, 0, &y, NULL));
    return read_samples_shape(&coarse, tile, cell, &found->site.curvature);
}

static void read_paint(const trn_live_ground *ground, double x, double z, trn_site *site)
{
    trn_painted_place paint;
    if (!trn_paint_at(ground, x, z, &paint))
        return;
    float layers[TRN_PAINT_SLOTS] = {0}, weights[TRN_PAINT_SLOTS] = {0};
    for (int32_t layer = 0; layer < TRN_PAINT_LAYERS; layer++) {
        int weakest = 0;
        for (int slot = 1; paint.weights[layer] > 0 && slot < TRN_PAINT_SLOTS; slot++)
            weakest = weights[slot] < weights[weakest] ? slot : weakest;
        if (paint.weights[layer] > weights[weakest]) {
            layers[weakest] = (float)(layer + 1);
            weights[weakest] = paint.weights[layer];
        }
    }
    site->painted_layers = (trn_vec4){layers[0], layers[1], layers[2], layers[3]};
    site->painted_weights = (trn_vec4){weights[0], weights[1], weights[2], weights[3]};
    site->taken =
        (trn_vec4){1 - paint.tint[0], 1 - paint.tint[1], 1 - paint.tint[2], 1 - paint.relief};
}

static trn_vec4 filter_picture(const trn_image_tile *tile, double x, double z)
{
    const int32_t i = trn_least((int32_t)x, TRN_TILE_CELLS - 1),
                  j = trn_least((int32_t)z, TRN_TILE_CELLS - 1);
    const uint8_t *north = &tile->rgba[4 * (j * TRN_IMAGE_SIDE + i)];
    const uint8_t *south = north + 4 * TRN_IMAGE_SIDE;
    float read[4];
    for (int c = 0; c < 4; c++)
        read[c] = (float)(trn_mix(trn_mix(north[c], north[4 + c], x - i),
                                  trn_mix(south[c], south[4 + c], x - i), z - j) /
                          255);
    return (trn_vec4){read[0], read[1], read[2], read[3]};
}

/* Nothing outside the picture, which reaches half a texel beyond its outer texels' centres. */
static trn_vec4 read_picture(trn_ground_reader *reader, trn_layer layer, double x, double z,
                             terrain_answer *answer)
{
    const trn_map *map = reader->ground->streamer.map;
    const trn_layer_info *info = &map->layers[layer];
    if (info->levels == 0)
        return (trn_vec4){0};
    const double *p = info->placement, area = p[1] * p[5] - p[2] * p[4];
    const double column = x / map->spacing_x - p[0], row = z / map->spacing_z - p[3];
    double texel[2] = {(column * p[5] - row * p[2]) / area, (row * p[1] - column * p[4]) / area};
    for (int axis = 0; axis < 2; axis++) {
        const double last = (axis ? info->height : info->width) - 1;
        if (texel[axis] < -0.51 || texel[axis] > last + 0.51)
            return (trn_vec4){0};
        texel[axis] = trn_fclamp(texel[axis], 0, trn_max(last - 1e-4, 0));
    }
    for (int32_t level = 0; level < info->levels; level++) {
        const trn_tile_key key = {layer, level, (int32_t)texel[0] >> TRN_TILE_SHIFT,
                                  (int32_t)texel[1] >> TRN_TILE_SHIFT};
        const int32_t slot =
            level ? trn_find_resident(reader, key) : trn_find_or_fetch(reader, key);
        if (slot >= 0)
            return filter_picture(&trn_tile_in_slot(reader, slot)->image,
                                  texel[0] - key.x * TRN_TILE_CELLS,
                                  texel[1] - key.z * TRN_TILE_CELLS);
        *answer = reader->lack;
        texel[0] /= 2;
        texel[1] /= 2;
    }
    return (trn_vec4){0};
}

terrain_answer trn_read_site(trn_ground_reader *reader, const trn_material_uniforms *rules,
                             double x, double z, bool with_imagery, trn_ground_site *found)
{
    *found = (trn_ground_site){.position = {x, 0, z}};
    terrain_answer answer = trn_ground_at(reader, x, z, &found->position[1], &found->slope);
    if (answer == TERRAIN_OUTSIDE || answer == TERRAIN_INVALID)
        return answer;

    trn_site *site = &found->site;
    const trn_surface *surface = &reader->ground->surface;
    const trn_cell_point place = trn_locate(surface, x, z);
    const int32_t slot = trn_find_resident(reader, trn_tile_of(place, 0));
    float normal[3];
    trn_normal_of(slot < 0 ? estimate_shape(reader, place, found)
                           : read_shape(reader->ground, &trn_tile_in_slot(reader, slot)->ground,
                                        place, &site->curvature),
                  normal);
    site->x = trn_to_fixed_point(x);
    site->y = (float)found->position[1];
    site->z = trn_to_fixed_point(z);
    site->normal_x = normal[0];
    site->normal_y = normal[1];
    site->normal_z = normal[2];
    site->steepening = 1 + 0.05f * rules->land.w;
    read_paint(reader->ground, x, z, site);
    if (rules->imagery.z > 0) {
        site->first_splat = read_picture(reader, TRN_LAYER_SPLAT_0, x, z, &answer);
        site->second_splat = read_picture(reader, TRN_LAYER_SPLAT_1, x, z, &answer);
    }
    if (with_imagery && rules->imagery.x > 0)
        found->imagery = read_picture(reader, TRN_LAYER_COLOUR, x, z, &answer).w;
    return answer;
}

int32_t trn_weigh_layers(const trn_material_uniforms *rules, const trn_site *site,
                         float weights[TERRAIN_MAX_LAYERS])
{
    const trn_material_inputs inputs = {rules, NULL};
    trn_placer placer = trn_begin_placing(&inputs, *site, trn_noises_at(site->x, site->z, 0));
    memset(weights, 0, TERRAIN_MAX_LAYERS * sizeof *weights);
    int32_t strongest = 0;
    while (placer.layer > 0) {
        placer = trn_place_next(&inputs, *site, placer);
        weights[placer.layer] = placer.weight;
        strongest = placer.weight > weights[strongest] ? placer.layer : strongest;
    }
    return strongest;
}

/* The relief's height a few centimetres from a site, where the smooth surface is taken as flat. */
static float height_beside(const trn_material_inputs *inputs, const trn_ground_site *at, double x,
                           double z)
{
    trn_site site = at->site;
    site.x = trn_to_fixed_point(x);
    site.z = trn_to_fixed_point(z);
    site.y += (float)(at->slope.x * (x - at->position[0]) + at->slope.z * (z - at->position[2]));
    const trn_placer placer = trn_begin_placing(inputs, site, trn_noises_at(site.x, site.z, 0));
    return trn_relief_height(inputs, site, placer, at->imagery);
}

/* Between the nearest points of the finest lattice, as that is what the mesh by the eye follows.
 * Also gives how it rises along x and z. */
static double relief_at(const trn_material_inputs *inputs, const trn_surface *surface,
                        const trn_ground_site *at, trn_slope *rise)
{
    const double parts = 1 << trn_relief_halvings(surface->spacing_x, surface->spacing_z);
    const double step_x = surface->spacing_x / parts, step_z = surface->spacing_z / parts;
    const double column = floor(at->position[0] / step_x), row = floor(at->position[2] / step_z);
    const double u = at->position[0] / step_x - column, v = at->position[2] / step_z - row;
    double h[4];
    for (int i = 0; i < 4; i++)
        h[i] = height_beside(inputs, at, (column + (i & 1)) * step_x, (row + (i >> 1)) * step_z);
    *rise = (trn_slope){trn_mix(h[1] - h[0], h[3] - h[2], v) / step_x,
                        trn_mix(h[2] - h[0], h[3] - h[1], u) / step_z};
    return trn_mix(trn_mix(h[0], h[1], u), trn_mix(h[2], h[3], u), v);
}

static void tilt_normal(float normal[3], trn_slope rise)
{
    const float gradient[3] = {(float)rise.x, 0, (float)rise.z};
    const float along = normal[0] * gradient[0] + normal[2] * gradient[2];
    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
        normal[axis] += normal[axis] * along - gradient[axis];
        square += normal[axis] * normal[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        normal[axis] /= sqrtf(square);
}

void trn_displace(const trn_material_inputs *inputs, const trn_surface *surface, float range,
                  trn_ground_site *at, float normal[3])
{
    trn_slope rise;
    const double height = relief_at(inputs, surface, at, &rise);
    if (normal)
        tilt_normal(normal, rise);
    double *position = at->position;
    /* The map's rim stays over its outline. */
    const double x_inset = trn_min(position[0], surface->extent_x - position[0]);
    const double z_inset = trn_min(position[2], surface->extent_z - position[2]);
    position[0] += height * at->site.normal_x * trn_min(x_inset / (2 * range), 1);
    position[1] += height * at->site.normal_y;
    position[2] += height * at->site.normal_z * trn_min(z_inset / (2 * range), 1);
}
