#include "draw/pass_camera.h"

/* Beyond this, squares of distances would overflow a float. */
static const double farthest_eye = 1e15;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static bool normalise(double v[3])
{
    const double length = sqrt(dot(v, v));
    for (int i = 0; i < 3 && length > 0; i++)
        v[i] /= length;
    return length > 0;
}

bool terrain_point_to_host(const terrain_placement *placement, const double in[3], double out[3])
{
    terrain_placement own;
    if (!in || !out || !TRN_TAKE(&own, placement, "terrain_placement", NULL))
        return false;
    const double turned[3] = {in[0], own.z_up ? -in[2] : in[1], own.z_up ? in[1] : in[2]};
    for (int i = 0; i < 3; i++)
        out[i] = turned[i] + own.origin[i];
    return true;
}

bool terrain_point_from_host(const terrain_placement *placement, const double in[3], double out[3])
{
    terrain_placement own;
    if (!in || !out || !TRN_TAKE(&own, placement, "terrain_placement", NULL))
        return false;
    const double moved[3] = {in[0] - own.origin[0], in[1] - own.origin[1], in[2] - own.origin[2]};
    out[0] = moved[0];
    out[1] = own.z_up ? moved[2] : moved[1];
    out[2] = own.z_up ? -moved[1] : moved[2];
    return true;
}

static void look_along(terrain_camera *camera, const double eye[3], const double target[3],
                       const double up[3])
{
    double axes[3][3] = {{0}, {0}, {eye[0] - target[0], eye[1] - target[1], eye[2] - target[2]}};
    if (!normalise(axes[2]))
        axes[2][2] += 1;
    cross(up, axes[2], axes[0]);
    /* Along `up`, east is to the right, so that straight down north is up. */
    if (!normalise(axes[0])) {
        const int right = fabs(axes[2][0]) < 0.9 ? 0 : 2;
        for (int i = 0; i < 3; i++)
            axes[0][i] += (i == right) - axes[2][right] * axes[2][i];
        normalise(axes[0]);
    }
    cross(axes[2], axes[0], axes[1]);
    memset(camera->view, 0, sizeof camera->view);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            camera->view[4 * column + row] = axes[row][column];
        camera->view[12 + row] = -dot(axes[row], eye);
    }
    camera->view[15] = 1;
}

static void project(terrain_camera *camera, double field_of_view, double near_plane,
                    double far_plane)
{
    const double lowest = camera->zero_to_one_depth ? 0 : -1;
    const double at_near = camera->reversed_depth ? 1 : lowest;
    const double at_far = camera->reversed_depth ? lowest : 1;
    const double stretch = (at_near - at_far) / (1 / near_plane - 1 / far_plane);
    const bool empty = camera->width <= 0 || camera->height <= 0;

    double *projection = camera->projection;
    memset(projection, 0, sizeof camera->projection);
    projection[5] = 1 / tan(field_of_view * (3.14159265358979323846 / 360));
    projection[0] = projection[5] * (empty ? 1 : (double)camera->height / camera->width);
    projection[10] = stretch / far_plane - at_far;
    projection[11] = -1;
    projection[14] = stretch;
}

bool terrain_camera_look_at(terrain_camera *camera, const double eye[3], const double target[3],
                            const double up[3], double field_of_view, double near_plane,
                            double far_plane)
{
    terrain_camera own;
    if (!eye || !target || !TRN_TAKE(&own, camera, "terrain_camera", NULL))
        return false;
    look_along(&own, eye, target, up ? up : (const double[3]){0, 1, 0});
    project(&own, field_of_view, near_plane, far_plane);
    return TRN_GIVE(camera, &own, "terrain_camera", NULL);
}

/* The host's position of a point in the eye's space. A view made in floats is not quite a
 * rotation, so this inverts it truly. */
static void unview(const double view[16], const double point[3], double host[3])
{
    const double moved[3] = {point[0] - view[12], point[1] - view[13], point[2] - view[14]};
    for (int i = 0; i < 3; i++) {
        double across[3];
        cross(&view[4 * ((i + 1) % 3)], &view[4 * ((i + 2) % 3)], across);
        host[i] = dot(across, moved) / dot(across, &view[4 * i]);
    }
}

static void find_lens(trn_camera *camera, const terrain_camera *given,
                      const terrain_placement *placement)
{
    const double *projection = given->projection;
    double(*clip)[4] = camera->clip;
    const double depth = sqrt(dot(clip[3], clip[3]));
    double forward[3];
    if (depth > 0) {
        memcpy(forward, clip[3], sizeof forward);
    } else {
        cross(clip[0], clip[1], forward);
        const double sign = (dot(forward, clip[2]) < 0) == camera->reversed ? 1 : -1;
        for (int i = 0; i < 3; i++)
            forward[i] *= sign;
    }
    normalise(forward);

    /* Along each of the screen's axes: the scale, and the farthest that the frustum reaches. */
    double focal = 0;
    double reach[2];
    for (int axis = 0; axis < 2; axis++) {
        const double shear = dot(clip[axis], forward);
        const double scale = sqrt(dot(clip[axis], clip[axis]) - shear * shear);
        const double unit = depth > 0 ? depth : clip[3][3];
        focal = fmax(focal, scale / unit * (axis ? camera->height : camera->width) / 2);
        reach[axis] = (unit + fabs(shear)) / scale;
    }
    trn_eye *lod = &camera->lod;
    const double radius = hypot(reach[0], reach[1]);
    *lod = (trn_eye){.forward = {(float)forward[0], (float)forward[1], (float)forward[2]},
                     .focal = (float)(depth > 0 ? focal : focal * radius),
                     .half_angle = (float)atan(radius),
                     .flat_radius = depth > 0 ? 0 : (float)radius};
    memcpy(lod->position, camera->eye, sizeof lod->position);
    if (depth == 0 && projection[0] != 0 && projection[5] != 0) {
        const double middle[3] = {-projection[12] / projection[0], -projection[13] / projection[5]};
        unview(given->view, middle, lod->position);
        terrain_point_from_host(placement, lod->position, lod->position);
    }

    double normal[3];
    cross(clip[0], clip[1], normal);
    camera->mirrored = dot(normal, forward) > 0;
}

static bool is_usable(const trn_camera *camera, const terrain_camera *given)
{
    bool usable = camera->lod.focal < farthest_eye && camera->lod.flat_radius < farthest_eye &&
                  camera->lod.focal > 0 && camera->lod.half_angle > 0 &&
                  (camera->lod.flat_radius > 0 || camera->lod.half_angle < 1.5707F);
    for (int i = 0; i < 3; i++)
        usable &=
            fabs(camera->eye[i]) < farthest_eye && fabs(camera->lod.position[i]) < farthest_eye;
    for (int i = 0; i < 16; i++)
        usable &= fabs(given->view[i]) < farthest_eye && fabs(given->projection[i]) < farthest_eye;
    return usable;
}

static void find_bounds(trn_camera *camera)
{
    trn_eye *lod = &camera->lod;
    lod->range = INFINITY;
    if (lod->flat_radius > 0)
        return;
    trn_frustum frustum;
    trn_camera_frustum(camera, true, &frustum);
    for (int32_t i = 0; i < frustum.plane_count; i++) {
        if (i < 4)
            memcpy(lod->sides[i], frustum.planes[i], sizeof lod->sides[i]);
        else if (trn_dot(frustum.planes[i], lod->forward) < -0.9999F)
            lod->range = trn_minf(lod->range, frustum.planes[i][3] / cosf(lod->half_angle));
    }
}

bool trn_camera_take(trn_camera *camera, const terrain_camera *given,
                     const terrain_placement *placement, terrain_error *error)
{
    terrain_camera own;
    if (!TRN_TAKE(&own, given, "terrain_camera", error))
        return false;
    trn_camera made = {.width = own.width,
                       .height = own.height,
                       .zero_to_one = own.zero_to_one_depth,
                       .reversed = own.reversed_depth};
    /* A minimised window's aspect ratio is 0 / 0, so its matrices count for nothing. */
    if (own.width <= 0 || own.height <= 0) {
        *camera = (trn_camera){0};
        return true;
    }
    unview(own.view, (const double[3]){0, 0, 0}, made.eye);
    terrain_point_from_host(placement, made.eye, made.eye);

    const terrain_placement turn = {.size = sizeof turn, .z_up = placement->z_up};
    for (int row = 0; row < 4; row++) {
        const double along[3] = {own.projection[row], own.projection[4 + row],
                                 own.projection[8 + row]};
        for (int column = 0; column < 3; column++)
            made.clip[row][column] = dot(along, &own.view[4 * column]);
        terrain_point_from_host(&turn, made.clip[row], made.clip[row]);
        made.clip[row][3] = own.projection[12 + row];
    }
    find_lens(&made, &own, placement);
    if (!is_usable(&made, &own))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The camera's view and projection must be finite and invertible, with "
                        "the eye within %.0e m of the map.",
                        farthest_eye);
    find_bounds(&made);
    *camera = made;
    return true;
}

bool trn_cameras_agree(const trn_camera *a, const trn_camera *b)
{
    bool same = a->zero_to_one == b->zero_to_one;
    for (int i = 0; i < 3; i++)
        same &= a->eye[i] == b->eye[i];
    for (int i = 0; i < 16; i++)
        same &= a->clip[i / 4][i % 4] == b->clip[i / 4][i % 4];
    return same;
}

void trn_camera_matrix(const trn_camera *camera, const double anchor[3], double lift,
                       float matrix[16])
{
    const trn_eye *lod = &camera->lod;
    const double share = lift / lod->focal;
    const double scale = lod->flat_radius > 0 ? 1 : 1 - fmin(share, 0.1);
    double shift[3];
    for (int i = 0; i < 3; i++)
        shift[i] =
            (anchor[i] - camera->eye[i]) * scale - lod->forward[i] * share * lod->flat_radius;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 3; column++)
            matrix[4 * column + row] = (float)(camera->clip[row][column] * scale);
        matrix[12 + row] = (float)(dot(camera->clip[row], shift) + camera->clip[row][3]);
    }
}

/* Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes", 2001. */
void trn_camera_frustum(const trn_camera *camera, bool clips_depth, trn_frustum *frustum)
{
    *frustum = (trn_frustum){.origin = {camera->eye[0], camera->eye[1], camera->eye[2]},
                             .eye = camera->lod};
    bool oblique = false;
    for (int face = 0; face < (clips_depth ? 6 : 4); face++) {
        const double w = face == 4 && camera->zero_to_one ? 0 : 1;
        double plane[4];
        for (int i = 0; i < 4; i++)
            plane[i] = w * camera->clip[3][i] + (face & 1 ? -1 : 1) * camera->clip[face / 2][i];
        const double length = sqrt(dot(plane, plane));
        /* A far plane at infinity cuts nothing. */
        if (length * farthest_eye <= fabs(plane[3]))
            continue;
        for (int i = 0; i < 4; i++)
            frustum->planes[frustum->plane_count][i] = (float)(plane[i] / length);
        frustum->plane_count++;
        /* The near plane is the one that cuts off the eye. */
        if (face >= 4 && plane[3] < 0)
            frustum->near_reach = (float)(-plane[3] / length) / cosf(camera->lod.half_angle);
        /* An oblique one, as for a reflection, may cut the ground open at any distance. */
        oblique |= face >= 4 && fabsf(trn_dot(frustum->planes[frustum->plane_count - 1],
                                              camera->lod.forward)) < 0.9999F;
    }
    if (oblique)
        frustum->near_reach = INFINITY;
}
