#include "scatter/scattering.h"

enum {
    BEDS_BETWEEN_PAUSES = 32,
    MOST_STEPS_TO_THE_ROOT = 6
};

static const float MOST_PAINTED_DENSITY = 4;
/* Metres by which a root may miss the place that relief moves to it. */
static const double ROOT_TOLERANCE = 0.01;

typedef struct scatter_run {
    trn_ground_reader *reader;
    const trn_scatter_world *world;
    const trn_scatter_request *request;
    const trn_plant_kind *kind;
    uint64_t revision, change_count;
    terrain_answer answer;
} scatter_run;

/* A place, and all that the rules go by there. */
typedef struct examined_place {
    trn_ground_site at;
    trn_noises noise;
    trn_placer placer;
} examined_place;

/* Whether the settings and the relief's pictures are still those that the run began with. */
static bool is_current(scatter_run *run)
{
    if (run->change_count == run->reader->ground->change_count)
        return true;
    const trn_material_inputs *materials = &run->world->materials;
    if (*run->world->values_revision != run->revision)
        return false;
    for (int32_t i = 0; materials->pictures && i <= TRN_CRAGS_PICTURE; i++)
        if (run->world->picture_revisions[i] &&
            materials->pictures[i].side != materials->uniforms->counts.y)
            return false;
    run->change_count = run->reader->ground->change_count;
    return true;
}

/* False if there is no ground there, or the settings have changed. */
static bool read_ground(scatter_run *run, double x, double z, bool with_imagery,
                        trn_ground_site *at)
{
    const terrain_answer answer =
        trn_read_site(run->reader, run->world->materials.uniforms, x, z, with_imagery, at);
    const bool estimated = answer == TERRAIN_NOT_LOADED || answer == TERRAIN_UNREADABLE;
    if (estimated && answer > run->answer)
        run->answer = answer;
    return ((estimated && !at->seems_void) || answer == TERRAIN_GROUND) && is_current(run);
}

static void read_cover(const scatter_run *run, float footprint, examined_place *place)
{
    const trn_site *site = &place->at.site;
    place->noise = trn_noises_at(site->x, site->z, footprint);
    place->placer = trn_begin_placing(&run->world->materials, *site, place->noise);
}

/* The abundance at a point, or 0 as soon as it is known to be no more than `least`. */
static float examine(scatter_run *run, double x, double z, float abundance, float least,
                     float footprint, examined_place *place)
{
    const trn_material_uniforms *rules = run->world->materials.uniforms;
    if (!read_ground(run, x, z, !run->kind->over_imagery, &place->at))
        return 0;
    abundance *= trn_suit_of_ground(run->kind, rules, &place->at);
    if (abundance <= least)
        return 0;
    read_cover(run, footprint, place);
    return abundance *
           trn_suit_of_cover(run->kind, rules, &place->at.site, &place->placer, &place->noise);
}

/* Relief moves the ground along its normal, and so sideways on a slope. This looks for the point
 * that it moves to right above or below the root, which leaves the root's x and z as they are. */
static double height_on_relief(scatter_run *run, examined_place *place)
{
    const double x = place->at.position[0], z = place->at.position[2];
    double y = place->at.position[1], least_miss = INFINITY;
    if (run->kind->over_imagery && run->world->materials.uniforms->imagery.x > 0 &&
        !read_ground(run, x, z, true, &place->at))
        return y;
    for (int step = 0; step < MOST_STEPS_TO_THE_ROOT; step++) {
        const trn_ground_site *at = &place->at;
        const double height =
            trn_relief_height(&run->world->materials, at->site, place->placer, at->imagery);
        const double east = x - at->position[0] - height * at->site.normal_x;
        const double south = z - at->position[2] - height * at->site.normal_z;
        const double miss = east * east + south * south;
        if (miss < least_miss) {
            least_miss = miss;
            y = at->position[1] + height * at->site.normal_y + at->slope.x * east +
                at->slope.z * south;
        }
        /* Later steps are shorter, as whole ones can swing to and fro across a ledge. */
        const double stride = step < 2 ? 1 : 0.5;
        if (miss < ROOT_TOLERANCE * ROOT_TOLERANCE ||
            !read_ground(run, at->position[0] + stride * east, at->position[2] + stride * south,
                         true, &place->at))
            break;
        read_cover(run, 0, place);
    }
    return y;
}

/* From 0 up to 1, and another for each call. */
static float next_random(uint32_t *state)
{
    *state += 0x9E3779B9U;
    return (float)(trn_scramble(*state) >> 8) / 16777216.0f;
}

static void shape_plant(const trn_plant_kind *kind, trn_slope slope, uint32_t *random,
                        terrain_plant *plant)
{
    plant->yaw = 6.2831850f * next_random(random);
    /* Most stones are small. Plants are mostly of middling size. */
    const float first = next_random(random), second = next_random(random);
    const float share = kind->form == TERRAIN_PLANT_STONE ? first * first * first * first
                                                          : 0.7f * first + 0.3f * second;
    plant->scale = trn_minf(trn_between(kind->size[0], kind->size[1], share), kind->size[1]);
    plant->variation = trn_scramble(*random + 1);
    float normal[3];
    trn_normal_of(slope, normal);
    const float up[3] = {kind->lean * normal[0], trn_between(1, normal[1], kind->lean),
                         kind->lean * normal[2]};
    const float length = sqrtf(up[0] * up[0] + up[1] * up[1] + up[2] * up[2]);
    for (int axis = 0; axis < 3; axis++)
        plant->up[axis] = up[axis] / length;
}

/* 5 bits of kind, 8 of index, and 25 each of row and column. It is in saved edits. */
static uint64_t id_of(int32_t kind, trn_bed bed, int32_t index)
{
    return (uint64_t)kind << 58 | (uint64_t)index << 50 | (uint64_t)(bed.row & 0x1FFFFFF) << 25 |
           (uint64_t)(bed.column & 0x1FFFFFF);
}

static bool try_candidate(scatter_run *run, trn_bed bed, int32_t index, terrain_plant *plant)
{
    const trn_plant_kind *kind = run->kind;
    const trn_pattern *pattern = &kind->pattern;
    const terrain_area *area = &run->request->area;
    const uint32_t steps = trn_candidate_place(bed, index);
    const double x = (bed.column + ((steps & 0xFFFF) + 0.5) / TRN_BED_STEPS) * pattern->bed;
    const double z = (bed.row + ((steps >> 16) + 0.5) / TRN_BED_STEPS) * pattern->bed;
    if (x < area->x0 || x >= area->x1 || z < area->z0 || z >= area->z1)
        return false;

    /* The abundance at which it appears. The bound is a hair low, so that only the rank decides. */
    uint32_t random = steps ^ bed.key;
    const float need =
        trn_between(pattern->shares[index], pattern->shares[index + 1], next_random(&random));
    const float least = 0.9999f * need / run->request->rank_limit;
    const float spread = trn_spread_at(kind, run->reader->ground, x, z);
    if (spread <= least || !trn_has_room(pattern, bed, index))
        return false;
    examined_place place;
    const float abundance = examine(run, x, z, spread, least, 0, &place);
    if (abundance <= least)
        return false;
    *plant = (terrain_plant){.id = id_of(run->request->kind, bed, index),
                             .position = {x, place.at.position[1], z},
                             .rank = need / abundance,
                             .kind = run->request->kind};
    const float species = next_random(&random);
    if (plant->rank >= run->request->rank_limit ||
        (kind->mixed &&
         (species < trn_conifer_share(kind, run->world->materials.uniforms, &place.at.site,
                                      &place.noise)) != (kind->form == TERRAIN_PLANT_CONIFER)) ||
        trn_plant_is_removed(run->reader->ground, plant->id))
        return false;
    shape_plant(kind, place.at.slope, &random, plant);
    if (run->world->materials.pictures)
        plant->position[1] = height_on_relief(run, &place);
    return plant->position[1] > kind->sea_level;
}

static bool has_painted_density(const trn_live_ground *ground, trn_bed bed, double side)
{
    if (!trn_has_fine(ground, 1 << TRN_CHANNEL_PLANTS))
        return false;
    const trn_fine_lattice *lattice = &ground->fine.lattice;
    int32_t points[4];
    for (int i = 0; i < 4; i++) {
        const int axis = i % 2, beyond = i / 2;
        const double metres = ((axis ? bed.row : bed.column) + beyond) * side;
        points[i] = (int32_t)trn_fclamp(metres / lattice->step[axis] + (beyond ? 2 : -1), 0,
                                        lattice->last[axis]);
    }
    const trn_fine_rect rect = {.x0 = points[0], .z0 = points[1], .x1 = points[2], .z1 = points[3]};
    return trn_survey_fine(&ground->fine, rect).holds & 1 << TRN_CHANNEL_PLANTS;
}

static void scatter_bed(scatter_run *run, int32_t column, int32_t row, trn_plant_list *list)
{
    const trn_pattern *pattern = &run->kind->pattern;
    const trn_bed bed = trn_bed_at(pattern, column, row);
    const bool painted = has_painted_density(run->reader->ground, bed, pattern->bed);
    const float most = 1.0001f * run->request->rank_limit * trn_greatest_spread(run->kind) *
                       (painted ? MOST_PAINTED_DENSITY : 1.0f);
    for (int32_t i = 0; is_current(run) && i < pattern->count && pattern->shares[i] < most; i++) {
        terrain_plant plant;
        if (!try_candidate(run, bed, i, &plant))
            continue;
        if (list->count < list->capacity)
            list->plants[list->count] = plant;
        list->count++;
    }
}

static int32_t bed_of(double metres, double extent, double bed)
{
    return (int32_t)trn_min(trn_fclamp(metres, 0, extent) / bed, INT32_MAX - 2);
}

bool trn_scatter(trn_ground_reader *reader, const trn_scatter_world *world,
                 const trn_scatter_request *request, trn_plant_list *list, terrain_answer *answer)
{
    const trn_plant_kind *kind = &world->kinds->of[request->kind - 1];
    const trn_surface *surface = &reader->ground->surface;
    const terrain_area *area = &request->area;
    if (kind->form == TERRAIN_PLANT_OFF || !(request->rank_limit > 0) || area->x1 <= 0 ||
        area->z1 <= 0 || area->x0 > surface->extent_x || area->z0 > surface->extent_z)
        return true;
    scatter_run run = {
        reader, world, request, kind, *world->values_revision, reader->ground->change_count,
        *answer};
    const double bed = kind->pattern.bed;
    const int32_t west = bed_of(area->x0, surface->extent_x, bed);
    const int32_t east = bed_of(area->x1, surface->extent_x, bed);
    const int32_t south = bed_of(area->z1, surface->extent_z, bed);
    uint32_t done = 0;
    for (int32_t row = bed_of(area->z0, surface->extent_z, bed); row <= south; row++)
        for (int32_t column = west; column <= east; column++) {
            scatter_bed(&run, column, row, list);
            if (++done % BEDS_BETWEEN_PAUSES == 0)
                trn_pause_reading(reader);
            if (!is_current(&run))
                return false;
        }
    *answer = run.answer;
    return true;
}

float trn_abundance_at(trn_ground_reader *reader, const trn_scatter_world *world, int32_t kind,
                       double x, double z, float footprint)
{
    scatter_run run = {reader,
                       world,
                       NULL,
                       &world->kinds->of[kind - 1],
                       *world->values_revision,
                       reader->ground->change_count,
                       TERRAIN_GROUND};
    if (run.kind->form == TERRAIN_PLANT_OFF || !trn_on_map(&reader->ground->surface, x, z))
        return 0;
    examined_place place;
    const float abundance =
        examine(&run, x, z, trn_spread_at(run.kind, reader->ground, x, z), 0, footprint, &place);
    if (abundance <= 0 || !run.kind->mixed)
        return abundance;
    const float conifers =
        trn_conifer_share(run.kind, world->materials.uniforms, &place.at.site, &place.noise);
    return abundance * (run.kind->form == TERRAIN_PLANT_CONIFER ? conifers : 1 - conifers);
}
