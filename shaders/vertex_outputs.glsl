// What the last stage before the fragment's puts out, for the ground and for meshes alike.

invariant gl_Position;
#if TRN_CAPTURED
TRN_FED_BACK
#endif
TRN_LINK(0) out vec3 trn_position;

void trn_emit_offset(vec3 offset)
{
    trn_position = offset;
    gl_Position = trn_clip_from_offset * vec4(offset, 1.0);
}

#if TRN_DEBUG
TRN_LINK(6) flat out vec4 trn_edge_weights;
TRN_LINK(7) flat out float trn_level;
TRN_LINK(8) out vec2 trn_place;

// debug.glsl takes `place` to run from 0 to 4 across a patch.
void trn_emit_debug(vec4 edge_weights, float level, vec2 place)
{
    trn_edge_weights = edge_weights;
    trn_level = level;
    trn_place = place;
}
#endif
