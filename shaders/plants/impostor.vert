// A corner of an impostor: a card that faces the eye. Each instance of the draw is a page of plants.
// draw/plants/impostor_pictures.h describes the pictures, and plant_record.h the plants.

layout(location = 0) in vec4 cell; // Its corner's x and z; its side; the greatest rank that shows.
layout(location = 1) in uvec4 page; // Its first texel; how many plants; the cell's level.

TRN_LINK(3) out vec2 trn_uv;
// Which picture round the plant, and which above it, with the next one's share as the fraction;
// the first slice; the mip level.
TRN_LINK(5) flat out vec4 trn_frame;
TRN_LINK(4) flat out float trn_share;
#if TRN_NATURAL
TRN_LINK(1) out vec3 trn_sunlight;
TRN_LINK(2) flat out vec3 trn_tint;
TRN_LINK(6) flat out vec4 trn_sun_on_card;   // Its direction in the card's axes; the backlight.
TRN_LINK(7) flat out vec3 trn_rise_on_card;  // How far the card's y and z point upwards; the share of leaves.
#elif TRN_SHADED
TRN_LINK(6) flat out vec3 trn_card_right;
#endif

// Keeps to one picture for most of the way to the next.
float trn_sharpen(float place)
{
    return floor(place) + clamp((fract(place) - 0.5) * 3.0 + 0.5, 0.0, 1.0);
}

void main()
{
    uint index = uint(TRN_VERTEX_NUMBER) >> 2;
    uvec4 record = trn_read_pool(page.x + index);
    vec2 plan = cell.xy + vec2(record.x & 65535u, record.x >> 16) * (cell.z / 65535.0);
    vec3 root = vec3(plan.x, uintBitsToFloat(record.y) - trn_scaling.z, plan.y);
    float scale = exp2(float((record.z >> 10) & 8191u) / 512.0 - 6.0);
    float rank = float(record.w & 65535u) / float(65536u << (2u * page.z));

    // As trn_growth_at in draw/plants/plant_ranges.h.
    float range = trn_distance(root), kept = trn_plant_ranges.z * trn_plant_ranges.z / (range * range);
    float growth = clamp(5.0 - 5.0 * rank / min(kept, cell.w), 0.0, 1.0) * clamp(3.0 - 3.0 * range / trn_plant_ranges.w, 0.0, 1.0);
    trn_share = clamp((range / scale - trn_plant_ranges.x) * trn_plant_ranges.y, 0.0, 1.0);
    gl_Position = TRN_NOWHERE;
    if (index >= page.y || growth * trn_share <= 0.0)
        return;

    // The plants that are left stand for those that were thinned out.
    float wider = clamp(inversesqrt(kept), 1.0, 2.5);
    int variant = min(int(record.z >> 31), int(trn_plant_size.x));
    vec4 shape = trn_card_shapes[variant];
    vec2 size = shape.w * scale * growth * vec2(wider, sqrt(wider));
    vec3 up = trn_up_from((vec2((record.w >> 16) & 255u, record.w >> 24) - 127.0) / 127.0);
    vec3 middle = root + up * (shape.y * size.y);
    bool flat_view = trn_plant_view.w < 0.0;
    vec3 toward = flat_view ? trn_plant_view.xyz : normalize(trn_pass_eye.xyz - middle);
    vec3 right = normalize(cross(up, toward) + vec3(1e-5, 0.0, 0.0)), above = cross(toward, right);

    float yaw = float(record.z & 1023u) / 1024.0;
    float round_it = fract(atan(-right.z, right.x) / TRN_TURN - yaw) * 8.0;
    float over_it = asin(clamp(dot(toward, up), 0.0, 1.0)) * (12.0 / TRN_TURN);
    vec4 nearness = max(1.0 - abs(over_it - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    vec2 span = vec2(dot(nearness, trn_card_lows[variant]), dot(nearness, trn_card_highs[variant]));
    size.y = mix(size.y, size.x, over_it / 3.0);

    trn_uv = vec2(TRN_VERTEX_NUMBER & 1, (TRN_VERTEX_NUMBER >> 1) & 1);
    vec3 offset = root + right * ((2.0 * trn_uv.x - 1.0) * shape.x * size.x) + above * (mix(span.x, span.y, trn_uv.y) * size.y);
    offset += toward * dot(toward, middle - root);
    vec3 on_card = offset;
    // Slid along each corner's own ray, which leaves it where it is on screen but clear of the ground.
    float distance_to_eye = length(trn_pass_eye.xyz - middle);
    if (!flat_view)
        offset = mix(offset, trn_pass_eye.xyz, min(0.7 * shape.x * size.x / distance_to_eye, 0.5));
    gl_Position = trn_clip_from_offset * vec4(offset, 1.0);

    vec2 pixels = abs(trn_plant_view.w) / (flat_view ? 1.0 : distance_to_eye) * size * vec2(2.0 * shape.x, span.y - span.x);
    vec2 texels = trn_plant_size.y * vec2(1.0, 2.0) / pixels;
    trn_frame = vec4(trn_sharpen(round_it), trn_sharpen(over_it), 2 * variant,
                     clamp(0.5 * log2(texels.x * texels.y), 0.0, trn_plant_size.z));
#if TRN_SHADED
    vec3 tint = trn_tint_of(float((record.z >> 23) & 255u) / 255.0, shape.z);
#endif
#if TRN_NATURAL
    trn_tint = tint * trn_emit_haze(on_card);
    // Beyond its own card in the shadow map, so that only its neighbours and the land shade it.
    vec3 probe = root + up * (shape.y * size.y * (0.7 + 1.1 * trn_uv.y)) + trn_sun.xyz * (1.3 * shape.x * size.x);
    trn_sunlight = trn_sun_colour.rgb * (trn_sunlit_at(probe) + 0.1 * shape.z);
    trn_sun_on_card = vec4(trn_sun.xyz * mat3(right, above, toward), trn_backlight(middle));
    trn_rise_on_card = vec3(above.y, toward.y, shape.z);
#elif TRN_SHADED
    trn_position = offset;
    trn_plant_normal = toward;
    trn_card_right = right;
    trn_plant_tint = vec4(tint, 1.0);
#endif
}
