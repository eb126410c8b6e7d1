// How far the layers' displacement pictures move a place along its normal. It is C as well as GLSL;
// see as_glsl.glsl.

// A picture's value from 0 to 1, and the same in metres above its mean.
TRN_STRUCT(trn_displacement) {
    float value, metres;
    float weight;
};

// The picture at `across` and `down`, in repeats, from the mip level whose texels are about
// `footprint` repeats wide. It filters by itself, as hardware has only 256 steps.
TRN_FUNCTION float trn_read_displacement(trn_given given, int picture, float across, float down,
                                         float footprint)
{
    int level = 0;
    while (level < TRN_MATERIALS.counts.z &&
           TRN_FLOAT(TRN_MATERIALS.counts.y >> level) * footprint > 1.33f)
        level++;
    int side = TRN_MATERIALS.counts.y >> level;
    float x = (across - trn_floorf(across)) * TRN_FLOAT(side) + 0.5f;
    float y = (down - trn_floorf(down)) * TRN_FLOAT(side) + 0.5f;
    int right = TRN_INT(x), bottom = TRN_INT(y);
    x -= TRN_FLOAT(right);
    y -= TRN_FLOAT(bottom);
    int left = (right == 0 ? side : right) - 1, top = (bottom == 0 ? side : bottom) - 1;
    right = right == side ? 0 : right;
    bottom = bottom == side ? 0 : bottom;
    return trn_between(trn_between(trn_displacement_texel(given, picture, level, left, top),
                             trn_displacement_texel(given, picture, level, right, top), x),
                    trn_between(trn_displacement_texel(given, picture, level, left, bottom),
                             trn_displacement_texel(given, picture, level, right, bottom), x), y);
}

// On cliffs, a picture's top is up.
TRN_FUNCTION trn_displacement trn_project_displacement(trn_given given, trn_site site, int picture,
                                                       int axis, int band, float repeats)
{
    // Every picture repeats a whole number of times in 8,192 m.
    float x = TRN_FLOAT(site.x & 0x7FFFFFu) / 1024.0f, z = TRN_FLOAT(site.z & 0x7FFFFFu) / 1024.0f;
    float footprint = trn_maxf(site.footprint * (axis == 1 ? 1.0f : 1.3f), TRN_FINEST_RELIEF);
    trn_displacement read;
    read.value = trn_read_displacement(
        given, picture, (axis == 0 ? z : x) * repeats + TRN_FLOAT(band) * TRN_BAND_ACROSS,
        (axis == 1 ? z : -site.y) * repeats + TRN_FLOAT(band) * TRN_BAND_DOWN, footprint * repeats);
    read.metres = read.value - trn_displacement_texel(given, picture, TRN_MATERIALS.counts.z, 0, 0);
    read.weight = 0.0f;
    return read;
}

TRN_FUNCTION trn_displacement trn_blend_by_height(trn_displacement sum, trn_displacement next)
{
    sum.weight += next.weight;
    float share = trn_share_by_height(next.weight / sum.weight, next.value - sum.value);
    sum.value = trn_between(sum.value, next.value, share);
    sum.metres = trn_between(sum.metres, next.metres, share);
    return sum;
}

TRN_FUNCTION trn_displacement trn_layer_displacement(trn_given given, trn_site site, int layer,
                                                     trn_vec4 axes)
{
    trn_vec4 scale = TRN_MATERIALS.scales[layer];
    trn_band band = trn_band_at(given, site, layer);
    trn_displacement sum;
    sum.value = sum.metres = sum.weight = 0.0f;
    for (int part = 0; part < 6; part++) {
        float weight =
            trn_component(axes, part >> 1) * ((part & 1) == 0 ? 1.0f - band.onward : band.onward);
        if (weight > 0.0f) {
            trn_displacement read = trn_project_displacement(
                given, site, layer, part >> 1, (band.number + (part & 1)) & 7, scale.x);
            read.weight = weight;
            sum = trn_blend_by_height(sum, read);
        }
    }
    sum.metres *= scale.y;
    return sum;
}

// Generated rock has ledges too, on a larger scale than its own picture. They grow with the slope,
// and so stay out of the way where one can walk.
TRN_FUNCTION float trn_ledge_share(float normal_y)
{
    return trn_smoothed(trn_to_unit((0.87f - normal_y) / 0.27f));
}

TRN_FUNCTION float trn_ledge_displacement(trn_given given, trn_site site, trn_vec4 axes)
{
    float steepness = trn_ledge_share(site.normal_y);
    float sum = 0.0f;
    for (int axis = 0; axis < 3 && steepness > 0.0f; axis++)
        if (trn_component(axes, axis) > 0.0f)
            sum += trn_component(axes, axis) *
                   trn_project_displacement(given, site, TRN_CRAGS_PICTURE, axis, 0, TRN_LEDGE_REPEATS).metres;
    return steepness * sum;
}

// `imagery` is how far the map's imagery covers the place, which then shows what was surveyed.
TRN_FUNCTION float trn_relief_height(trn_given given, trn_site site, trn_placer placer, float imagery)
{
    trn_vec4 axes = trn_axis_shares(site.normal_x, site.normal_y, site.normal_z);
    trn_displacement sum;
    sum.value = sum.metres = sum.weight = 0.0f;
    float ledges = 0.0f;
    while (placer.layer > 0) {
        placer = trn_place_next(given, site, placer);
        if (placer.weight <= 0.0f)
            continue;
        trn_displacement own = trn_layer_displacement(given, site, placer.layer, axes);
        own.weight = placer.weight;
        sum = trn_blend_by_height(sum, own);
        ledges += placer.weight * TRN_MATERIALS.scales[placer.layer].w;
    }
    if (ledges > 0.0f)
        sum.metres += ledges * trn_ledge_displacement(given, site, axes);
    return sum.metres * (1.0f - site.taken.w) * (1.0f - imagery * placer.unpainted * TRN_MATERIALS.imagery.x);
}
