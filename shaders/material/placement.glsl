// How much of each layer lies at a place, and how its pictures are laid there. It is C as well as
// GLSL; see as_glsl.glsl.

// What is known of a place on the smooth surface.
TRN_STRUCT(trn_site) {
    uint x, z; // In 1/1024 m.
    float y;
    float normal_x, normal_y, normal_z;
    float curvature; // From -1 in a gully to 1 on a ridge.
    float footprint; // Metres that the answer stands for; 0 for a point.
    // Coarse samples flatten the ground. This factor on its slope keeps cliffs bare from far away.
    float steepening;
    trn_vec4 first_splat, second_splat;
    // What brushes and shapes have painted: layers from 1, their weights, and the shares that are
    // taken from red, green, blue and the relief.
    trn_vec4 painted_layers, painted_weights, taken;
};

// Walks the layers from the highest down, as each covers those below it.
TRN_STRUCT(trn_placer) {
    float slope, altitude;  // Degrees and metres, roughened by noise.
    float hollow, northward; // From -1 to 1.
    float patches, other_patches;
    float splat_scale;
    float unpainted;
    float bare; // What is left for the rules of lower layers.
    int layer;
    float weight; // Of that layer.
};

// The angle of a slope, to within 0.04 degrees, with no call whose bits vary by platform.
TRN_FUNCTION float trn_degrees(float rise, float run)
{
    float t = (rise - run) / (rise + run); // The tangent of what it has over 45 degrees.
    return trn_maxf(45.0f + t * (57.03f + t * t * (4.545f * t * t - 16.54f)), 0.0f);
}

TRN_FUNCTION float trn_component(trn_vec4 vector, int index)
{
    return index == 0 ? vector.x : index == 1 ? vector.y : index == 2 ? vector.z : vector.w;
}

// What the splat maps give a layer, if it is in use.
TRN_FUNCTION float trn_splat_weight(trn_given given, trn_site site, int layer)
{
    return TRN_MATERIALS.habits[layer].w * (layer < 4 ? trn_component(site.first_splat, layer)
                                                      : trn_component(site.second_splat, layer - 4));
}

// What has been painted of a layer, if it is in use.
TRN_FUNCTION float trn_painted_weight(trn_given given, trn_site site, int layer)
{
    float number = TRN_FLOAT(layer + 1);
    return TRN_MATERIALS.habits[layer].w * ((site.painted_layers.x == number ? site.painted_weights.x : 0.0f) +
                                            (site.painted_layers.y == number ? site.painted_weights.y : 0.0f) +
                                            (site.painted_layers.z == number ? site.painted_weights.z : 0.0f) +
                                            (site.painted_layers.w == number ? site.painted_weights.w : 0.0f));
}

TRN_FUNCTION trn_placer trn_begin_placing(trn_given given, trn_site site, trn_noises noise)
{
    float sine = trn_sqrtf(site.normal_x * site.normal_x + site.normal_z * site.normal_z);
    float slope = trn_degrees(site.steepening * sine, trn_absf(site.normal_y));
    trn_placer placer;
    placer.slope = slope * (1.0f + 0.045f * noise.medium.x + 0.045f * noise.medium.w +
                            0.03f * noise.small.y + 0.015f * noise.small.w);
    placer.altitude =
        site.y + (0.5f * noise.large.y + 0.2f * noise.medium.y) / TRN_MATERIALS.land.z;
    placer.hollow = trn_minf(trn_maxf(-site.curvature - 0.12f * noise.medium.w *
                                          trn_minf(slope / 25.0f, 1.0f), -1.0f), 1.0f) +
                    0.07f * noise.small.x;
    placer.northward = -site.normal_z;
    placer.patches = noise.large.w + 1.3f * noise.medium.y + noise.small.x + 0.4f * noise.small.z;
    placer.other_patches =
        noise.large.x + 1.3f * noise.medium.w + noise.small.y - 0.4f * noise.small.z;

    // The rules take what the splat maps leave.
    float painted = 0.0f;
    for (int layer = 0; layer < TRN_SPLAT_LAYERS; layer++)
        painted += trn_splat_weight(given, site, layer);
    // Paint lies over both.
    placer.unpainted = 1.0f;
    if (TRN_EDITED) {
        for (int slot = 0; slot < 4 && site.painted_layers.x > 0.0f; slot++) {
            int layer = TRN_INT(trn_component(site.painted_layers, slot)) - 1;
            if (layer >= 0 && layer < TRN_MATERIALS.counts.x)
                placer.unpainted -= TRN_MATERIALS.habits[layer].w * trn_component(site.painted_weights, slot);
        }
        placer.unpainted = placer.unpainted < 1e-4f ? 0.0f : placer.unpainted;
    }
    placer.splat_scale = placer.unpainted / trn_maxf(painted, 1.0f);
    placer.bare = placer.unpainted * trn_maxf(1.0f - painted, 0.0f);
    placer.layer = TRN_MATERIALS.counts.x;
    placer.weight = 0.0f;
    return placer;
}

// While `layer` is above 0. The lowest layer in use has no limits, so the weights add up to 1.
TRN_FUNCTION trn_placer trn_place_next(trn_given given, trn_site site, trn_placer placer)
{
    int layer = --placer.layer;
    trn_vec4 range = TRN_MATERIALS.ranges[layer];
    trn_vec4 habit = TRN_MATERIALS.habits[layer];
    float favour = habit.y * placer.hollow + habit.z * placer.northward;
    float by_slope = trn_minf(placer.slope - range.x, range.y - placer.slope) / 3.5f;
    float by_altitude =
        trn_minf(placer.altitude - range.z, range.w - placer.altitude) * TRN_MATERIALS.land.z;
    float patches = (layer & 1) == 0 ? placer.patches : placer.other_patches;
    float by_patch = habit.x + (((layer + 3) & 4) == 0 ? -patches : patches);
    float inside = trn_minf(by_slope, trn_minf(by_altitude, by_patch) + favour);
    placer.weight = placer.bare * habit.w * trn_to_unit(0.5f + inside);
    placer.bare -= placer.weight;
    if (layer < TRN_SPLAT_LAYERS)
        placer.weight += trn_splat_weight(given, site, layer) * placer.splat_scale;
    if (TRN_EDITED && placer.unpainted < 1.0f)
        placer.weight += trn_painted_weight(given, site, layer);
    return placer;
}

// Woods gather low down, in hollows and in shade. Their edge runs from 0 in the open to 1 inside.
TRN_FUNCTION float trn_wooded(trn_given given, trn_placer placer, trn_noises noise)
{
    trn_vec4 woodland = TRN_MATERIALS.woodland;
    float shelter = trn_minf(placer.altitude - woodland.x, woodland.y - placer.altitude);
    return 0.5f + 2.2f * (woodland.z + trn_minf(0.45f * shelter * TRN_MATERIALS.land.z, 0.0f) +
                          0.55f * noise.large.x + 0.3f * noise.large.w + 0.2f * noise.medium.y +
                          0.22f * noise.medium.z + 0.7f * placer.hollow + 0.8f * placer.northward +
                          0.05f * (trn_minf(placer.slope, 16.0f) - 12.0f));
}

// Pictures are projected along an axis: 0, 1 or 2. Most ground takes one alone.
TRN_FUNCTION trn_vec4 trn_axis_shares(float normal_x, float normal_y, float normal_z)
{
    trn_vec4 shares;
    shares.x = trn_absf(normal_x);
    shares.y = 0.85f * trn_absf(normal_y);
    shares.z = trn_absf(normal_z);
    float least = trn_maxf(shares.x, trn_maxf(shares.y, shares.z)) - 0.08f;
    shares.x = trn_maxf(shares.x - least, 0.0f);
    shares.y = trn_maxf(shares.y - least, 0.0f);
    shares.z = trn_maxf(shares.z - least, 0.0f);
    shares.w = 1.0f / (shares.x + shares.y + shares.z);
    shares.x *= shares.w;
    shares.y *= shares.w;
    shares.z *= shares.w;
    return shares;
}

// To hide their repeats, a layer's pictures are shifted from one winding band of ground to the
// next, after Inigo Quilez's "Texture repetition".
TRN_STRUCT(trn_band) {
    int number;   // From 0 to 7.
    float onward; // The next band's share.
};

TRN_FUNCTION trn_band trn_band_at(trn_given given, trn_site site, int layer)
{
    trn_band band;
    band.number = 0;
    band.onward = 0.0f;
    int shift = TRN_INT(TRN_MATERIALS.scales[layer].z);
    if (shift < 0)
        return band;
    trn_octave at;
    at.x = (3u * site.x + 4u * site.z) << shift;
    at.z = (3u * site.z - 4u * site.x) << shift;
    at.number = 16u;
    at.cell = 0.0f;
    // Noise alone has level places, where a band would be wide enough to show its repeats.
    float count = 8.0f + TRN_FLOAT(at.x & 0xFFFFFFu) / 2097152.0f + 2.0f * trn_read_octave(at).x +
                  0.7f * trn_read_octave(trn_next_octave(at)).x;
    band.number = TRN_INT(count) & 7;
    band.onward = trn_maxf(count - trn_floorf(count) - 0.875f, 0.0f) * 8.0f;
    return band;
}

// Shifts of the pictures, for a band's number.
#define TRN_BAND_ACROSS 0.7548777f
#define TRN_BAND_DOWN 0.5698403f

// Where two pictures meet, the higher one wins. `lead` is how much higher the second is, from -1 to
// 1, and `share` is its weight. Pictures of one height blend by weight alone.
TRN_FUNCTION float trn_share_by_height(float share, float lead)
{
    return trn_to_unit(share + 12.0f * lead * share * (1.0f - share));
}
