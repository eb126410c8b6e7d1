// How much of each layer lies at a point: by the splat maps, or else by rules.

// What the rules go by. Noise has already roughened the slope and the altitude.
struct LookSite {
    float slope, altitude;
    float per_degree, per_metre; // 1 / the widths of the rules' edges.
    float hollow, northward;     // From -1 to 1.
    vec2 patches;                // Two noises with a deviation of about 2.
};

// Each layer covers those before it. The lowest has no limits, so the weights add up to 1.
void look_weigh_by_rules(LookSite site, out float weights[LOOK_LAYERS])
{
    float bare = 1.0;
    for (int i = LOOK_LAYERS - 1; i > 0; --i) {
        vec4 range = trn_ranges[i], habit = trn_habits[i];
        float favour = habit.y * site.hollow + habit.z * site.northward;
        float by_slope = min(site.slope - range.x, range.y - site.slope) * site.per_degree;
        float by_altitude = min(site.altitude - range.z, range.w - site.altitude) * site.per_metre;
        float by_patch = habit.x + (i % 2 == 0 ? site.patches.x : site.patches.y);
        float inside = min(by_slope, min(by_altitude, by_patch) + favour);
        weights[i] = bare * habit.w * clamp(0.5 + inside, 0.0, 1.0);
        bare -= weights[i];
    }
    weights[0] = bare;
}

#if LOOK_SPLAT
// Rules fill in where the maps' weights add up to almost nothing, as they do beyond their rim.
void look_weigh_by_splat(inout float weights[LOOK_LAYERS])
{
    mat2x4 maps = mat2x4(terrain_splat(0), terrain_splat(1));
    float painted = 0.0;
    for (int i = 0; i < LOOK_LAYERS; ++i)
        painted += maps[i / 4][i % 4] * trn_habits[i].w;
    float scale = 1.0 / max(painted, 0.1);
    for (int i = 0; i < LOOK_LAYERS; ++i)
        weights[i] = weights[i] * (1.0 - painted * scale) +
                     maps[i / 4][i % 4] * trn_habits[i].w * scale;
}
#endif

// Finds the two strongest layers, and returns the second one's share. The third one's weight is
// taken off both, so that nothing jumps where the order changes.
float look_strongest_pair(float weights[LOOK_LAYERS], out ivec2 pair)
{
    vec3 best = vec3(0.0);
    pair = ivec2(0);
    for (int i = 0; i < LOOK_LAYERS; ++i) {
        float weight = weights[i];
        pair = weight > best.x ? ivec2(i, pair.x) : weight > best.y ? ivec2(pair.x, i) : pair;
        best = max(best, vec3(weight, min(best.xy, weight)));
    }
    return (best.y - best.z) / (best.x + best.y - 2.0 * best.z + 1e-5);
}
