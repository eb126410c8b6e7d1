#include "draw/look/shadow_cascades.h"

#include <math.h>

static bool add_cascade(trn_cascades *cascades, const terrain_camera *theirs,
                        const terrain_placement *placement, terrain_error *error)
{
    terrain_camera camera;
    if (!TRN_TAKE(&camera, theirs, "terrain_camera", error))
        return false;
    const int32_t index = cascades->count++;
    if (index == 0) {
        cascades->side = camera.width;
        cascades->reversed = camera.reversed_depth;
    }
    const double *projection = camera.projection;
    if (projection[3] != 0 || projection[7] != 0 || projection[11] != 0 || projection[15] != 1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The camera of cascade %d is not orthographic.", index);
    if (camera.width < 1 || camera.width != cascades->side || camera.height != cascades->side ||
        camera.reversed_depth != cascades->reversed)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The cascades' cameras need one square viewport and one direction of "
                        "depth; that of cascade %d has %d x %d pixels.",
                        index, camera.width, camera.height);

    const terrain_placement turn = {.size = sizeof turn, .z_up = placement->z_up};
    double lengths[3] = {0};
    for (int row = 0; row < 3; ++row) {
        const bool whole = row == 2 && camera.zero_to_one_depth;
        const bool flipped = row == 2 && camera.reversed_depth;
        double *out = cascades->rows[index][row];
        for (int column = 0; column < 4; ++column) {
            double clip = 0;
            for (int k = 0; k < 4; ++k)
                clip += projection[4 * k + row] * camera.view[4 * column + k];
            const double one = column == 3;
            const double unit = whole ? clip : (clip + one) / 2;
            out[column] = flipped ? one - unit : unit;
        }
        for (int column = 0; column < 3; ++column)
            out[3] += out[column] * placement->origin[column];
        terrain_point_from_host(&turn, out, out);
        lengths[row] = sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
        if (!isnormal(lengths[row]) || !isfinite(out[3]))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "The camera of cascade %d is not finite, or has no extent.", index);
    }
    cascades->texels[index] = (float)(1 / (fmin(lengths[0], lengths[1]) * cascades->side));
    return true;
}

static bool take_layers(trn_cascades *cascades, const terrain_shadows *shadows,
                        terrain_error *error)
{
    bool in_order = true;
    for (int32_t i = 0; i < shadows->count; ++i)
        in_order &= shadows->layers[i] == 0;
    for (int32_t i = 0; i < shadows->count; ++i) {
        cascades->layers[i] = (float)(in_order ? i : shadows->layers[i]);
        bool usable = shadows->layers[i] >= 0;
        for (int32_t other = 0; other < i; ++other)
            usable &= cascades->layers[other] != cascades->layers[i];
        if (!usable)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Cascade %d needs a layer of its own, counted from 0, and not %d.", i,
                            shadows->layers[i]);
    }
    return true;
}

bool trn_cascades_set(trn_cascades *cascades, const terrain_shadows *theirs,
                      const terrain_placement *placement, terrain_error *error)
{
    trn_cascades fresh = {0};
    if (theirs) {
        terrain_shadows shadows;
        if (!TRN_TAKE(&shadows, theirs, "terrain_shadows", error))
            return false;
        if (!shadows.texture || shadows.count < 1 || shadows.count > TERRAIN_MAX_CASCADES)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Shadows need a texture and from 1 to %d cascades; pass NULL for none.",
                            TERRAIN_MAX_CASCADES);
        fresh.texture = shadows.texture;
        if (!take_layers(&fresh, &shadows, error))
            return false;
        for (int32_t i = 0; i < shadows.count; ++i)
            if (!add_cascade(&fresh, shadows.cameras[i], placement, error))
                return false;
    }
    *cascades = fresh;
    return true;
}

void trn_cascades_describe(const trn_cascades *cascades, const double eye[3],
                           trn_light_uniforms *uniforms)
{
    trn_mat4 *matrices = uniforms->shadow_matrices;
    memset(matrices, 0, sizeof uniforms->shadow_matrices);
    memcpy(&uniforms->shadow_texels, cascades->texels, sizeof cascades->texels);
    memcpy(&uniforms->shadow_layers, cascades->layers, sizeof cascades->layers);
    uniforms->shadow_layout =
        (trn_vec4){(float)cascades->count, 1 / fmaxf((float)cascades->side, 1),
                   cascades->reversed ? -1 : 1, cascades->reversed};
    for (int32_t i = 0; i < cascades->count; ++i)
        for (int row = 0; row < 3; ++row) {
            const double *from = cascades->rows[i][row];
            double shift = from[3];
            for (int column = 0; column < 3; ++column) {
                matrices[i][4 * column + row] = (float)from[column];
                shift += from[column] * eye[column];
            }
            matrices[i][12 + row] = (float)shift;
        }
}
