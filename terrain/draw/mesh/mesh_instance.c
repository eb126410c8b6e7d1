#include "draw/mesh/mesh_instance.h"

#include "draw/mesh/mesh_check.h"

enum {
    DISTANT_SAMPLES = 8
};

/* A patch strays from its triangle by at most 4/9 of its largest blended bend. */
static const float reach_of_bend = 0.45F;
/* Leaves room for the GPU's rounding. */
static const float segments_margin = 1.01F;
/* The last row of an inverted matrix is not exactly 0, 0, 0, 1. */
static const double affine_tolerance = 1e-4;
static const double farthest = 1e15;

static bool is_usable(double number, size_t place)
{
    if (place % 4 == 3)
        return fabs(number - (place == 15)) <= affine_tolerance;
    return fabs(number) <= (place < 12 ? TRN_MESH_LARGEST : farthest);
}

static bool refuse(const char *what, size_t instance, size_t group, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                    "%s of instance %zu in group %zu is not finite and affine. Matrices are "
                    "column-major, with the translation in elements 12 to 14.",
                    what, instance, group);
}

bool trn_group_check(const terrain_mesh_group *group, int32_t bone_count, size_t number,
                     terrain_error *error)
{
    if (group->count > 0 && !group->transforms)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Group %zu has no transforms.", number);
    if (group->poses && bone_count == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Group %zu has poses, but its mesh has no bones.", number);
    for (size_t i = 0; i < 16 * group->count; i++)
        if (!is_usable(group->transforms[i], i % 16))
            return refuse("The transform", i / 16, number, error);
    const size_t each = 16 * (size_t)bone_count;
    for (size_t i = 0; group->poses && i < each * group->count; i++)
        if (!is_usable(group->poses[i], i % 16))
            return refuse("A pose", i / each, number, error);
    return true;
}

/* Three columns and a translation. */
typedef struct affine {
    vec3s columns[4];
} affine;

static affine bone_of(const float *pose, int32_t bone)
{
    affine made;
    for (int column = 0; column < 4; column++)
        memcpy(made.columns[column].raw, &pose[16 * bone + 4 * column], sizeof(vec3s));
    return made;
}

/* To offsets from the eye. */
static affine affine_of(const trn_instance *record, const trn_eye *eye)
{
    affine made;
    for (int i = 0; i < 12; i++)
        made.columns[i / 3].raw[i % 3] =
            record->rows[i % 3][i / 3] - (i < 9 ? 0 : (float)eye->position[i % 3]);
    return made;
}

static vec3s apply(const affine *map, vec3s point)
{
    vec3s moved = map->columns[3];
    for (int i = 0; i < 3; i++)
        moved = glms_vec3_muladds(map->columns[i], point.raw[i], moved);
    return moved;
}

static trn_mesh_bounds add_moved(trn_mesh_bounds sum, const affine *map, trn_mesh_bounds bounds)
{
    const vec3s centre = apply(map, glms_vec3_center(bounds.low, bounds.high));
    vec3s half = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        half = glms_vec3_muladds(glms_vec3_abs(map->columns[i]),
                                 (bounds.high.raw[i] - bounds.low.raw[i]) / 2, half);
    return trn_bounds_with(trn_bounds_with(sum, glms_vec3_sub(centre, half)),
                           glms_vec3_add(centre, half));
}

/* Gershgorin's bound on the largest singular value: exact unless the map shears. */
static float stretch_of(const affine *map)
{
    float largest = 0;
    for (int i = 0; i < 3; i++) {
        float sum = 0;
        for (int j = 0; j < 3; j++)
            sum += fabsf(glms_vec3_dot(map->columns[i], map->columns[j]));
        largest = trn_maxf(largest, sum);
    }
    return sqrtf(largest);
}

/* A skinned vertex lies among the places where its bones alone would put it. */
static trn_mesh_bounds pose_bounds(trn_placed_instance *placed, trn_edge_measure *worst)
{
    const trn_shape *shape = placed->shape;
    trn_mesh_bounds bounds = trn_no_bounds();
    placed->pose_stretch = 0;
    for (int32_t bone = 0; bone < shape->bone_count; bone++) {
        const affine map = bone_of(placed->pose, bone);
        if (shape->bone_bounds[bone].low.x > shape->bone_bounds[bone].high.x)
            continue;
        bounds = add_moved(bounds, &map, shape->bone_bounds[bone]);
        placed->pose_stretch = trn_maxf(placed->pose_stretch, stretch_of(&map));
    }
    /* A pose can stretch an edge right across, and turn its normals anywhere. */
    worst->length = worst->bend = glms_vec3_distance(bounds.low, bounds.high);
    worst->pn_bulge = worst->phong_bulge = worst->length;
    return bounds;
}

/* In doubles until the anchor is subtracted, so that nothing jitters far from the origin. */
static void take_transform(trn_instance *record, const trn_mesh_context *setting,
                           const double *given)
{
    const terrain_placement turn = {.size = sizeof turn, .z_up = setting->placement->z_up};
    for (int column = 0; column < 4; column++) {
        double turned[3];
        terrain_point_from_host(column < 3 ? &turn : setting->placement, &given[4 * column],
                                turned);
        for (int row = 0; row < 3; row++)
            record->rows[row][column] =
                (float)(turned[row] - (column < 3 ? 0 : setting->anchor[row]));
    }
}

bool trn_instance_place(trn_placed_instance *placed, const trn_mesh_context *setting,
                        const terrain_mesh_group *group, size_t index)
{
    const trn_shape *shape = placed->shape;
    trn_instance *record = &placed->record;
    take_transform(record, setting, &group->transforms[16 * index]);
    const affine map = affine_of(record, &setting->eye);
    const float volume =
        glms_vec3_dot(glms_vec3_cross(map.columns[0], map.columns[1]), map.columns[2]);
    if (volume == 0 || shape->patch_count == 0)
        return false;
    placed->mirrored = volume < 0;
    record->stretch = stretch_of(&map);

    trn_edge_measure worst = shape->worst;
    placed->pose = group->poses ? &group->poses[16 * index * (size_t)shape->bone_count] : NULL;
    placed->pose_stretch = 1;
    const trn_mesh_bounds bounds = add_moved(
        trn_no_bounds(), &map, placed->pose ? pose_bounds(placed, &worst) : shape->bounds);
    for (int i = 0; i < 3; i++) {
        placed->box.centre[i] = (bounds.low.raw[i] + bounds.high.raw[i]) / 2;
        placed->box.half[i] = (bounds.high.raw[i] - bounds.low.raw[i]) / 2;
    }
    const float curvature = reach_of_bend * (placed->blend.own + placed->blend.far) * worst.bend;
    placed->reach = record->stretch * (curvature + trn_maxf(-shape->lowest, shape->highest));
    const float distance = trn_eye_distance(&setting->eye, &placed->box);
    /* So near, a short edge may want more than the longest. */
    record->segments =
        distance < worst.length * record->stretch
            ? TRN_MOST_SEGMENTS
            : segments_margin * trn_mesh_segments(&setting->rule, &worst, placed->blend,
                                                  record->stretch, distance);
    return true;
}

bool trn_instance_is_outside(const trn_placed_instance *placed, const trn_mesh_context *setting)
{
    for (int i = 0; i < 6; i++) {
        const float *plane = setting->planes[i];
        float inside = plane[3] + placed->reach;
        for (int axis = 0; axis < 3; axis++)
            inside +=
                plane[axis] * (placed->box.centre[axis] + (float)setting->eye.position[axis]) +
                fabsf(plane[axis]) * placed->box.half[axis];
        if (inside < 0)
            return true;
    }
    return false;
}

static vec3s posed_position(const trn_mesh_vertex *vertex, const float *pose)
{
    vec3s position = pose ? glms_vec3_zero() : vertex->position;
    for (int i = 0; pose && i < 4; i++) {
        const affine bone = bone_of(pose, vertex->bones[i]);
        position = glms_vec3_muladds(apply(&bone, vertex->position), vertex->weights[i], position);
    }
    return position;
}

void trn_instance_tally(const trn_placed_instance *placed, const trn_mesh_context *setting,
                        size_t index, trn_segment_tally *tally)
{
    const trn_shape *shape = placed->shape;
    const affine map = affine_of(&placed->record, &setting->eye);
    const float size = sqrtf(trn_dot(placed->box.half, placed->box.half));
    /* Distant instances are many and alike, so each takes a few samples, and not the same few. */
    const bool distant = trn_eye_distance(&setting->eye, &placed->box) > 4 * size;
    const uint32_t count =
        distant && shape->sample_count > DISTANT_SAMPLES ? DISTANT_SAMPLES : shape->sample_count;
    for (uint32_t i = 0; i < count; i++) {
        const struct trn_sampled_triangle *sample =
            &shape->samples[(index + i * shape->sample_count / count) % shape->sample_count];
        const vec3s place =
            apply(&map, posed_position(&shape->vertices[sample->vertex], placed->pose));
        const trn_box point = {.centre = {place.x, place.y, place.z}};
        const float segments = trn_mesh_segments(&setting->rule, &sample->measure, placed->blend,
                                                 placed->record.stretch * placed->pose_stretch,
                                                 trn_eye_distance(&setting->eye, &point));
        trn_tally_add(tally, segments, (float)shape->patch_count / (float)count);
    }
}
