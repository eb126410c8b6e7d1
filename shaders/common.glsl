// What every stage of every program starts with. draw/view_uniforms.h explains the uniforms.

// As lod/eye.h measures it. The same in every pass, whatever that pass's camera.
float trn_squared_distance(vec3 offset)
{
    vec3 away = offset - trn_view_eye.xyz;
    float along = dot(away, trn_view_axis.xyz);
    return max(dot(away, away) - along * along, trn_view_axis.w);
}

float trn_distance(vec3 offset)
{
    return sqrt(trn_squared_distance(offset));
}

ivec2 trn_slot_place(int slot, int column_shift)
{
    return ivec2(slot & ((1 << column_shift) - 1), slot >> column_shift);
}
