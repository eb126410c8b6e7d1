#include "draw/view_uniforms.h"

/* TerrainSurface.ground repeats after this many metres. */
static const double ground_period = 8192;
/* The fine displacement is filtered to texels of about this many pixels. */
static const double detail_texel_pixels = 1;

static void place_anchor(trn_view_uniforms *uniforms, const trn_lod *lod, double anchor[3])
{
    const trn_vertex_lattice *grid = &lod->tree.surface.lattice;
    const trn_eye *eye = &lod->criteria.eye;
    int32_t point[2];
    for (int axis = 0; axis < 2; axis++) {
        point[axis] =
            (int32_t)fmin(fmax(eye->position[2 * axis] / grid->unit[axis], 0), grid->last[axis]);
        anchor[2 * axis] = point[axis] * grid->unit[axis];
    }
    float low;
    float high;
    trn_patch_tree_bounds(&lod->tree, &low, &high);
    const float height = (float)fmin(fmax(eye->position[1], low), high);
    anchor[1] = height;

    uniforms->lattice = (trn_ivec4){point[0], point[1], grid->last[0], grid->last[1]};
    uniforms->fixed_anchor =
        (trn_ivec4){(int32_t)(uint32_t)(uint64_t)(anchor[0] * 1024 + 0.5),
                    (int32_t)(uint32_t)(uint64_t)(anchor[2] * 1024 + 0.5), 0, 0};
    uniforms->layout.x = grid->fraction_bits;
    uniforms->unit = (trn_vec4){(float)grid->unit[0], (float)grid->unit[1], 0, 0};
    uniforms->scaling = (trn_vec4){lod->tree.surface.bias, lod->tree.surface.scale, height, 0};
    uniforms->ground = (trn_vec4){(float)fmod(anchor[0], ground_period),
                                  (float)fmod(anchor[2], ground_period), 0, 0};
}

static void place_eye(trn_view_uniforms *uniforms, const trn_eye *eye, const double anchor[3])
{
    float offset[3];
    for (int i = 0; i < 3; i++)
        offset[i] = (float)(eye->position[i] - anchor[i]);
    if (eye->flat_radius > 0) {
        /* Any point on the axis will do, and the nearest keeps the shader's squares small. */
        const float along = trn_dot(offset, eye->forward);
        for (int i = 0; i < 3; i++)
            offset[i] -= along * eye->forward[i];
        uniforms->view_axis = (trn_vec4){eye->forward[0], eye->forward[1], eye->forward[2],
                                         eye->flat_radius * eye->flat_radius};
    }
    uniforms->view_eye = (trn_vec4){offset[0], offset[1], offset[2], eye->focal};
}

/* The last texel's own place belongs to no tile. */
static float short_of_last(int32_t texels, int32_t anchor)
{
    return texels > 1 ? nextafterf((float)(texels - 1 - anchor) - 1e-4F, -INFINITY)
                      : (float)-anchor;
}

static void place_layer(trn_view_uniforms *uniforms, const trn_lod *lod, trn_layer layer,
                        const double anchor[3])
{
    const trn_map *map = trn_world_map(lod->residency->world);
    const trn_layer_info *info = &map->layers[layer];
    uniforms->page_anchor[layer].z = -1;
    if (info->levels == 0)
        return;
    const double *placement = trn_layer_placement(map, layer);
    const double area = placement[1] * placement[5] - placement[2] * placement[4];
    const double from_x[2] = {placement[5] / area, -placement[4] / area};
    const double from_z[2] = {-placement[2] / area, placement[1] / area};
    const double column = anchor[0] / map->spacing_x - placement[0];
    const double row = anchor[2] / map->spacing_z - placement[3];
    double texel[2];
    int32_t whole[2];
    for (int axis = 0; axis < 2; axis++) {
        texel[axis] = column * from_x[axis] + row * from_z[axis];
        whole[axis] = (int32_t)fmin(fmax(texel[axis], 0), TERRAIN_MAX_SIDE);
    }
    const double reach =
        trn_layer_texel(map, layer) * lod->pages[layer != TRN_LAYER_HEIGHTS].eased_reach;

    uniforms->page_anchor[layer] = (trn_ivec4){whole[0], whole[1], info->levels - 1, 0};
    uniforms->page_bounds[layer] =
        (trn_vec4){(float)-whole[0], (float)-whole[1], short_of_last(info->width, whole[0]),
                   short_of_last(info->height, whole[1])};
    uniforms->page_axes[layer] =
        (trn_vec4){(float)(from_x[0] / map->spacing_x), (float)(from_x[1] / map->spacing_x),
                   (float)(from_z[0] / map->spacing_z), (float)(from_z[1] / map->spacing_z)};
    uniforms->page_reach[layer] =
        (trn_vec4){(float)(texel[0] - whole[0]), (float)(texel[1] - whole[1]),
                   (float)(1 / (reach * reach)), 0};
}

static void place_fine_edits(trn_view_uniforms *uniforms, const trn_lod *lod)
{
    const trn_live_ground *ground = lod->residency->fine.ground;
    const trn_fine_lattice *lattice = &ground->fine.lattice;
    const int32_t shift = lod->tree.surface.lattice.fraction_bits - lattice->shift;
    /* Once all have come, a page that is absent has no edits, and there is no need to look on. */
    const bool complete = !lod->fine.pending && lod->fine.coverage == 1;
    /* A shadow pass sees beyond a narrow lens's sight, where the pages are coarser. */
    const trn_sight *sight = &lod->criteria.sight;
    const int32_t coarser = (int32_t)ceilf(log2f(sight->focal / sight->surround_focal));
    uniforms->fine_layout = (trn_ivec4){shift,
                                        lod->fine.count + lod->tree.fine_held > 0
                                            ? lattice->shift + ground->streamer.top_level + 1
                                            : 0,
                                        (complete ? 1 : 3) + coarser, 0};
    const double reach = lod->fine.reach;
    const float unit = 1.0F / (float)(1 << shift);
    uniforms->fine_place =
        (trn_vec4){(float)(uniforms->lattice.x & ((1 << shift) - 1)) * unit,
                   (float)(uniforms->lattice.y & ((1 << shift) - 1)) * unit,
                   (float)(1 / (reach * reach * lattice->step[0] * lattice->step[1])), 0};
}

static void describe_atlas(trn_view_uniforms *uniforms, const trn_atlas_layout *layouts)
{
    const trn_atlas_layout *slopes = &layouts[TRN_POOL_SLOPES];
    const trn_atlas_layout *images = &layouts[TRN_POOL_IMAGES];
    const float side = TRN_IMAGE_SIDE;
    uniforms->atlas_shift = (trn_ivec4){layouts[TRN_POOL_HEIGHTS].column_shift,
                                        slopes->column_shift, images->column_shift, 0};
    uniforms->page_scale = (trn_vec4){1 / (side * (float)(1 << slopes->column_shift)),
                                      1 / (side * (float)slopes->rows),
                                      1 / (side * (float)(1 << images->column_shift)),
                                      1 / (side * trn_maxf((float)images->rows, 1))};
}

void trn_uniforms_for_view(trn_view_uniforms *uniforms, const trn_lod *lod, const trn_atlas *atlas,
                           int32_t detail_side, double anchor[3])
{
    *uniforms = (trn_view_uniforms){0};
    place_anchor(uniforms, lod, anchor);
    place_eye(uniforms, &lod->criteria.eye, anchor);
    for (trn_layer layer = 0; layer < TRN_LAYER_COUNT; layer++)
        place_layer(uniforms, lod, layer, anchor);
    describe_atlas(uniforms, atlas->layouts);
    if (lod->draws_fine_edits)
        place_fine_edits(uniforms, lod);

    const trn_surface_values *surface = &lod->values.surface;
    const double size = surface->detail_size;
    const double texels = detail_side / size / lod->criteria.eye.focal;
    uniforms->detail_place =
        (trn_vec4){(float)fmod(anchor[0] / size, 1), (float)fmod(anchor[2] / size, 1),
                   (float)(1 / size), (float)(surface->detail_height * surface->height_scale)};
    uniforms->detail_shading =
        (trn_vec4){(float)(texels * detail_texel_pixels), (float)surface->detail_normals, 0, 0};
    uniforms->debug =
        (trn_vec4){(float)lod->values.debug.view, (float)lod->values.debug.contour_interval, 0, 0};
}
