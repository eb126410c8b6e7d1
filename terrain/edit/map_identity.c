#include "edit/map_identity.h"

#include <math.h>
#include <stdlib.h>

#include "stream/level_lattice.h"

#define ANOTHER_PLACE "%s holds edits of another place: "

static const double SPACING_TOLERANCE = 0.01;
/* As a share of the map's relief. */
static const double HEIGHT_TOLERANCE = 0.01;
static const double LEAST_CORRELATION = 0.9;

/* From "EPSG:n", or from WKT whose outermost element ends with its code. */
static uint32_t epsg_code_of(const char *system)
{
    const char *last = NULL;
    for (const char *at = system; (at = strstr(at, "EPSG")) != NULL; at++)
        last = at;
    if (!last)
        return 0;
    const char *digits = last + strlen("EPSG");
    char *end = NULL;
    const unsigned long code = strtoul(digits + strspn(digits, ":\", "), &end, 10);
    end += *end == '"';
    return strcmp(end, last == system ? "" : "]]") == 0 ? (uint32_t)code : 0;
}

/* FNV-1a. */
static uint32_t hash_of(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    return hash;
}

void trn_identify_map(trn_map_identity *identity, const trn_map *map, const trn_height_tile *top)
{
    *identity = (trn_map_identity){.spacing_x = map->spacing_x,
                                   .spacing_z = map->spacing_z,
                                   .georeferenced = map->georeferenced};
    if (map->georeferenced) {
        memcpy(identity->transform, map->georeference.transform, sizeof identity->transform);
        identity->epsg_code = epsg_code_of(map->georeference.system);
        identity->system_hash = hash_of(map->georeference.system);
    }
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    for (int32_t j = 0; j <= trn_level_sample(heights->height - 1, heights->levels - 1); j++)
        for (int32_t i = 0; i <= trn_level_sample(heights->width - 1, heights->levels - 1); i++)
            identity->landmarks[identity->landmark_count++] = top->heights[trn_sample_index(i, j)];
}

void trn_pack_identity(trn_packer *packer, const trn_map_identity *identity)
{
    trn_pack_number(packer, identity->georeferenced, 4);
    trn_pack_doubles(packer, &identity->spacing_x, 1);
    trn_pack_doubles(packer, &identity->spacing_z, 1);
    trn_pack_doubles(packer, identity->transform, 6);
    trn_pack_number(packer, identity->epsg_code, 4);
    trn_pack_number(packer, identity->system_hash, 4);
    for (int32_t i = 0; i < identity->landmark_count; i++)
        trn_pack_number(packer, trn_float_bits(identity->landmarks[i]), 4);
}

void trn_unpack_identity(trn_unpacker *unpacker, int32_t landmark_count, trn_map_identity *identity)
{
    identity->georeferenced = trn_unpack_number(unpacker, 4) & 1;
    trn_unpack_doubles(unpacker, &identity->spacing_x, 1);
    trn_unpack_doubles(unpacker, &identity->spacing_z, 1);
    trn_unpack_doubles(unpacker, identity->transform, 6);
    identity->epsg_code = (uint32_t)trn_unpack_number(unpacker, 4);
    identity->system_hash = (uint32_t)trn_unpack_number(unpacker, 4);
    identity->landmark_count = landmark_count;
    for (int32_t i = 0; i < landmark_count; i++)
        identity->landmarks[i] = trn_bits_float((uint32_t)trn_unpack_number(unpacker, 4));
}

static double length_of(double east, double north)
{
    return sqrt(east * east + north * north);
}

static bool check_corners(const double saved[6], const double own[6], terrain_rect map,
                          const char *path, terrain_error *error)
{
    static const char *const names[] = {"north-west", "north-east", "south-west"};
    const double half_cell = trn_min(length_of(own[1], own[4]), length_of(own[2], own[5])) / 2;
    for (int corner = 0; corner < 3; corner++) {
        const double column = corner == 1 ? map.width - 1 : 0;
        const double row = corner == 2 ? map.height - 1 : 0;
        double theirs[2], ours[2];
        for (int i = 0; i < 2; i++) {
            theirs[i] = saved[3 * i] + column * saved[3 * i + 1] + row * saved[3 * i + 2];
            ours[i] = own[3 * i] + column * own[3 * i + 1] + row * own[3 * i + 2];
        }
        if (!(length_of(theirs[0] - ours[0], theirs[1] - ours[1]) <= half_cell))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            ANOTHER_PLACE "their map's %s corner is at %.10g east, %.10g north, "
                                          "and this map's is at %.10g east, %.10g north.",
                            path, names[corner], theirs[0], theirs[1], ours[0], ours[1]);
    }
    return true;
}

static bool check_spacing(const trn_map_identity *saved, const trn_map_identity *own,
                          const char *path, terrain_error *error)
{
    return (fabs(saved->spacing_x / own->spacing_x - 1) <= SPACING_TOLERANCE &&
            fabs(saved->spacing_z / own->spacing_z - 1) <= SPACING_TOLERANCE) ||
           TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    ANOTHER_PLACE "their map's cells are %g x %g m, and this map's are %g x %g m.",
                    path, saved->spacing_x, saved->spacing_z, own->spacing_x, own->spacing_z);
}

typedef struct landmark_summary {
    double low, high, mean;
} landmark_summary;

static landmark_summary summarise(const trn_map_identity *map)
{
    landmark_summary all = {INFINITY, -INFINITY, 0};
    for (int32_t i = 0; i < map->landmark_count; i++) {
        all.low = trn_min(all.low, map->landmarks[i]);
        all.high = trn_max(all.high, map->landmarks[i]);
        all.mean += (double)map->landmarks[i] / map->landmark_count;
    }
    return all;
}

/* Holds for a map that was smoothed, eroded or scaled as a whole. */
static bool rise_and_fall_together(const trn_map_identity *a, const trn_map_identity *b)
{
    const double mean_a = summarise(a).mean, mean_b = summarise(b).mean;
    double ab = 0, aa = 0, bb = 0;
    for (int32_t i = 0; i < a->landmark_count; i++) {
        const double p = a->landmarks[i] - mean_a, q = b->landmarks[i] - mean_b;
        ab += p * q;
        aa += p * p;
        bb += q * q;
    }
    return summarise(a).high > summarise(a).low && ab > LEAST_CORRELATION * sqrt(aa * bb);
}

/* Holds for a map that was patched in places, however much, and perhaps raised as a whole. Sea
 * that both maps have says nothing, or any two islands would agree. */
static bool mostly_agree(const trn_map_identity *a, const trn_map_identity *b)
{
    const landmark_summary of_a = summarise(a), of_b = summarise(b);
    const double tolerance = HEIGHT_TOLERANCE * (of_a.high - of_a.low) + 1e-3;
    double shifts[TRN_MAX_LANDMARKS];
    int32_t land = 0, agreeing = 0;
    for (int32_t i = 0; i < a->landmark_count; i++)
        if (a->landmarks[i] != of_a.low || b->landmarks[i] != of_b.low)
            shifts[land++] = (double)b->landmarks[i] - a->landmarks[i];
    for (int32_t i = 0; i < land; i++) {
        int32_t alike = 0;
        for (int32_t j = 0; j < land; j++)
            alike += fabs(shifts[j] - shifts[i]) <= tolerance;
        agreeing = trn_most(agreeing, alike);
    }
    return 2 * agreeing >= land || 4 * (land - agreeing) <= a->landmark_count;
}

static bool check_shape(const trn_map_identity *saved, const trn_map_identity *own,
                        const char *path, terrain_error *error)
{
    if (mostly_agree(saved, own) || rise_and_fall_together(saved, own))
        return true;
    const landmark_summary theirs = summarise(saved), ours = summarise(own);
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    ANOTHER_PLACE "the ground has another shape. At %d points across it, their map "
                                  "has heights of %g to %g m, and this map of %g to %g m.",
                    path, (int)own->landmark_count, theirs.low, theirs.high, ours.low, ours.high);
}

bool trn_check_same_place(const trn_map_identity *saved, const trn_map_identity *own,
                          terrain_rect map, const char *path, terrain_error *error)
{
    if (!saved->georeferenced || !own->georeferenced)
        return check_spacing(saved, own, path, error) && check_shape(saved, own, path, error);
    if (!check_corners(saved->transform, own->transform, map, path, error))
        return false;
    if (saved->epsg_code != 0 && own->epsg_code != 0)
        return saved->epsg_code == own->epsg_code ||
               TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        ANOTHER_PLACE "their map's coordinate system is EPSG:%u, and this map's is "
                                      "EPSG:%u.",
                        path, (unsigned)saved->epsg_code, (unsigned)own->epsg_code);
    /* Two texts may well mean one system, and only the ground can tell. */
    return saved->system_hash == own->system_hash || check_shape(saved, own, path, error);
}
