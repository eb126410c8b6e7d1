// A vertex of a blade of grass. Each instance of the draw is a run of one tile's blades, which are
// numbered so that any first few lie evenly (Roberts, "The Unreasonable Effectiveness of Quasirandom
// Sequences", 2018). Fewer show with distance, and those grow wider.

layout(location = 0) in vec4 corners; // x and z of the tile, and of the cell that has its ground.
layout(location = 1) in vec2 cell;    // Its side; how far it has grown since it came.
layout(location = 2) in uvec4 run;    // The cell's first texel; the first blade; a seed; segments.

#if TRN_NATURAL
TRN_LINK(1) out vec3 trn_light;
#endif

#if TRN_SHADED
// `site` is a texel of draw/plants/cell_contents.h.
vec3 trn_ground_colour(vec3 root, vec3 normal, float range, uvec4 site)
{
    if (TRN_CACHED) {
        int level = clamp(int(ceil(log2(range * trn_cache_reach.x))), trn_cache_far.x, trn_cache_far.y);
        vec2 place = (trn_cache_place(level, root.xz) + 0.5) / float(trn_cache_far.z);
        vec3 read = textureLod(trn_far_cache, vec3(place, level - trn_cache_far.w), 0.0).rgb;
        return read * read / trn_materials.variation.y;
    }
    trn_site at = trn_site_at(root, normal, trn_decode_curvature(trn_read_pages(0, root).z), 0.1);
    trn_noises noise = trn_noises_at(at.x, at.z, at.footprint);
    vec3 varied = trn_vegetation(at, trn_begin_placing(0, at, noise), noise);
    return trn_materials.means[site.z].rgb * mix(vec3(1.0), varied, trn_materials.traits[site.z].z);
}
#endif

// t * t, as a line of `segments` straight pieces has it.
float trn_broken_square(float t, float segments)
{
    float within = fract(t * segments);
    return t * t + within * (1.0 - within) / (segments * segments);
}

// Away from the host's points, and flatter the nearer they are.
vec2 trn_trodden(vec3 root, float height)
{
    vec2 push = vec2(0.0);
    for (int i = 0; i < int(trn_plant_size.w); i++) {
        vec3 away = root - trn_benders[i].xyz;
        away.y = max(abs(away.y) - height, 0.0);
        push += normalize(away.xz + 1e-5) * (3.0 * smoothstep(0.0, 0.6, 1.0 - length(away) / trn_benders[i].w));
    }
    return push;
}

void main()
{
    uint blade = run.y + (uint(TRN_VERTEX_NUMBER) >> 4);
    int corner = TRN_VERTEX_NUMBER & 15;
    vec4 own = trn_chances(blade + run.z), more = trn_chances(~blade * 3u + run.z);
    uint tuft = blade >> uint(trn_plant_size.y);
    vec4 shared_by_tuft = trn_chances(tuft * 7u - run.z);
    uvec2 spread = tuft * uvec2(3242174889u, 2447445414u) + run.z * uvec2(1u, 40503u);
    vec2 outward = vec2(cos(TRN_TURN * own.x), sin(TRN_TURN * own.x));
    vec2 within = fract(vec2(spread >> 8) / 16777216.0 + shared_by_tuft.xy * inversesqrt(float(tuft) + 4.0));
    vec2 plan = corners.xy + trn_blades.x * within + outward * (0.07 * own.y);

    vec2 place = clamp((plan - corners.zw) / cell.x * 7.0, 0.0, 6.999), t = fract(place);
    uint first = run.x + uint(place.x) + 8u * uint(place.y);
    uvec4 site = trn_read_pool(first);
    vec2 north_west = uintBitsToFloat(site.xy), east = uintBitsToFloat(trn_read_pool(first + 1u).xy) - north_west;
    vec2 south = uintBitsToFloat(trn_read_pool(first + 8u).xy) - north_west;
    vec2 twist = uintBitsToFloat(trn_read_pool(first + 9u).xy) - north_west - east - south;
    vec2 ground = t.x * east + t.y * south + t.x * t.y * twist;
    vec3 root = vec3(plan.x, north_west.x - trn_scaling.z + ground.x, plan.y);
    float density = north_west.y + ground.y;

    float range = trn_distance(root), kept = trn_plant_ranges.z * trn_plant_ranges.z / (range * range);
    float nearness = clamp(2.0 - 2.0 * range / trn_plant_ranges.w, 0.0, 1.0);
    float growth = clamp(4.0 - 4.0 * float(blade) / (trn_blades.y * min(kept, 1.0) * max(density, 1e-6)), 0.0, 1.0);
    gl_Position = TRN_NOWHERE;
    if (growth * nearness <= 0.0 || density <= 0.0)
        return;

    // Grass stands taller in patches, and a few stalks stand over the rest.
    float lush = trn_wave(plan + 0.8 * trn_wave(plan, vec2(-1100.0, 2300.0), 0.0), vec2(1900.0, 700.0), 0.0) *
                 trn_wave(plan + 2.0 * trn_wave(plan, vec2(430.0, 310.0), 0.0), vec2(-350.0, 810.0), 0.0);
    float stalk = step(0.96, more.x);
    float height = mix(trn_blades.z, trn_blades.w, 0.4 * own.z + 0.6 * shared_by_tuft.z) * (1.0 + 0.4 * lush + 0.6 * stalk) *
                   (0.7 + 0.3 * min(density, 1.0)) * sqrt(growth) * nearness * cell.y;
    float width = max(0.034 * trn_blades.z + 0.008, trn_plant_ranges.y * range) * (0.7 + 0.6 * more.y - 0.4 * stalk) * growth;

    float gust = trn_gust(plan);
    vec2 bend = outward * (0.15 + (0.95 - 0.7 * stalk) * own.w) + trn_trodden(root, height) +
                trn_wind.xy * (1.3 * gust * gust + 0.2 * sin(71.0 * trn_wind.z + TRN_TURN * more.z));
    float bent = dot(bend, bend), shorten = inversesqrt(1.0 + bent);

    // The curve gains its segments gradually, as the blade grows on screen.
    float along = float(corner >> 1) / float(run.w);
    float halvings = clamp(0.5 * log2(trn_plant_ranges.x / range), 0.0, 2.0), coarser = exp2(floor(halvings));
    float curve = mix(trn_broken_square(along, coarser), trn_broken_square(along, 2.0 * coarser), fract(halvings));
    vec3 spine = vec3(bend * mix(curve, along, 0.2), along + 0.5 * (1.0 - shorten) * (along - curve) / shorten).xzy * (height * shorten);
    // Turned partly to the eye, so that no blade is seen edge on.
    vec2 sideways = normalize(vec2(trn_view_eye.z - root.z, root.x - trn_view_eye.x) + 1e-6);
    vec2 across = vec2(-outward.y, outward.x);
    across = normalize(across * sign(dot(across, sideways)) + 0.8 * sideways);
    vec3 offset = root + spine - vec3(0.0, 0.03, 0.0);
    offset.xz += across * ((float(corner & 1) - 0.5) * width * (1.0 - curve));
    gl_Position = trn_clip_from_offset * vec4(offset, 1.0);

#if TRN_SHADED
    // Far off, a blade has its ground's colour and normal, so that nothing shows where the grass ends.
    vec3 upward = normalize(vec3(-east.x, cell.x / 7.0, -south.x));
    float distinct = nearness * nearness * mix(0.45, 1.0, min(2.0 * sqrt(kept), 1.0));
    vec3 colour = trn_ground_colour(root, upward, range, site);
    vec3 living = mix(vec3(0.85, 1.05, 0.75), vec3(1.45, 1.4, 0.95), along) * (0.8 + 0.2 * more.w + 0.3 * shared_by_tuft.w - 0.15 * lush);
    vec3 straw = vec3(2.3, 1.85, 0.95) * colour.g;
    colour = mix(colour, mix(colour * living, straw, max(along * max(stalk, 0.1 - 0.35 * lush), 0.8 * step(more.x, 0.05))), distinct);
    vec2 face = vec2(across.y, -across.x) * (more.z - 0.5) + 0.6 * bend * shorten + across * (float(corner & 1) - 0.5);
    vec3 normal = normalize(upward + distinct * vec3(face.x, 0.0, face.y));
    // Grass that a gust lays over catches more light.
    float openness = mix(1.0, min(0.22 + along, 1.0) * (1.0 + 0.5 * min(trn_wind.w, 1.0) * (gust - 0.5)), distinct);
#endif
#if TRN_NATURAL
    float facing = dot(normal, trn_sun.xyz);
    float sunlit = trn_sun_on_plant(facing, 0.7 * distinct, trn_backlight(offset)) * trn_sunlit_at(offset);
    trn_light = colour * trn_emit_haze(offset) * openness * (trn_sky_on_plant(normal.y) + trn_sun_colour.rgb * sunlit);
#elif TRN_SHADED
    trn_position = offset;
    trn_plant_normal = normal;
    trn_plant_tint = vec4(colour, openness);
#endif
}
