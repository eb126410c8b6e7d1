// The views of debug.view. docs/tuning.md has the key to their colours.

TRN_LINK(6) flat in vec4 trn_edge_weights;
TRN_LINK(7) flat in float trn_level;
TRN_LINK(8) in vec2 trn_place;

layout(location = 0) out vec4 trn_colour;

// Red, yellow, green, cyan, blue and magenta for 0 to 5, and round again.
vec3 trn_wheel(float sixths)
{
    vec3 pure = clamp(abs(mod(sixths + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    return 0.2 + 0.75 * pure;
}

// 1 on the lines where `value` is whole, fading out where they crowd.
float trn_lines(float value)
{
    float width = max(fwidth(value), 1e-6);
    float away = abs(fract(value + 0.5) - 0.5) / width;
    return clamp(1.25 - away, 0.0, 1.0) * clamp(1.5 - 4.0 * width, 0.0, 1.0);
}

float trn_outline(vec2 cells)
{
    return 1.0 - 0.6 * max(trn_lines(cells.x), trn_lines(cells.y));
}

// The nearest edge's factor colours each quarter of the patch.
vec3 trn_factor_colour()
{
    vec2 side = trn_place - 2.0;
    vec2 facing = mix(trn_edge_weights.xy, trn_edge_weights.zw, step(0.0, side));
    float weight = abs(side.x) > abs(side.y) ? facing.x : facing.y;
    return trn_wheel(trn_level + 1.0 - log2(1.0 + weight));
}

vec3 trn_residency_colour()
{
    TrnTexel texel = trn_texel_at(0, trn_smooth_position);
    vec4 page = trn_nearest_page(texel);
    float short_by = page.w - float(texel.level) + 1.0 - max(page.z, 0.0);
    vec2 within = mod(page.xy, float(TRN_IMAGE_SIDE));
    float border = step(62.5, max(abs(within.x - 64.5), abs(within.y - 64.5)));
    return trn_wheel(max(2.0 - short_by, 0.0)) * (1.0 - 0.5 * border);
}

vec3 trn_triangle_colour()
{
    float cells = abs(determinant(mat2(dFdx(trn_place), dFdy(trn_place))));
    return trn_wheel(clamp(0.5 * log2(0.5 / max(cells, 1e-9)), 0.0, 5.0));
}

vec3 trn_contour_colour(float height)
{
    float lines = height / trn_debug.y;
    float ink = max(0.55 * trn_lines(lines), trn_lines(lines / 5.0));
    return mix(vec3(0.93, 0.91, 0.84), vec3(0.35, 0.16, 0.04), ink);
}

void terrain_shade(TerrainSurface surface)
{
    vec3 normal = terrain_to_map(surface.normal);
    float outline = trn_outline(trn_place / 4.0);
    int view = int(trn_debug.x);
    vec3 colour = view == 1   ? trn_wheel(trn_level) * outline
                  : view == 2 ? trn_factor_colour() * outline
                  : view == 3 ? trn_residency_colour()
                  : view == 5 ? trn_triangle_colour()
                              : trn_contour_colour(surface.ground.y);
    colour *= 0.55 + 0.45 * max(dot(normal, vec3(-0.5, 0.707, -0.5)), 0.0);
    if (view == 4)
        colour = 0.5 + 0.5 * normal;
    trn_colour = vec4(trn_pass_eye.w > 0.0 ? trn_from_srgb(colour) : colour, 1.0);
}
