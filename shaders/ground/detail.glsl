// Fine displacement, as world/for_renderers.h defines it.

vec2 trn_detail_uv(vec3 offset)
{
    return trn_detail_place.xy + offset.xz * trn_detail_place.z;
}

float trn_detail_strength(vec2 slope)
{
    return trn_detail_place.w * (0.25 + 0.75 * min(length(slope), 1.0));
}

// The mip level comes from the place alone, so both sides of an edge agree.
float trn_detail_height(vec3 offset)
{
    float level = log2(max(trn_distance(offset) * trn_detail_shading.x, 1.0));
    return trn_detail_strength(trn_read_pages(0, offset).xy) *
           textureLod(trn_detail, trn_detail_uv(offset), level).x;
}
