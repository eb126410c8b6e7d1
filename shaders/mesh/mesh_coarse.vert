// Without tessellation: the mesh's own vertices, displaced as its patches' corners would be.

void main()
{
    TrnPosed posed = trn_pose();
    vec3 offset = trn_emit_position(given_rows, posed.position, vec4(posed.push, given_push.w));
#if TRN_SHADED
    trn_emit_shading(given_rows, given_instance.x, offset, given_uv.xy, posed.normal, posed.along_u,
                     posed.along_v);
#endif
#if TRN_DEBUG
    trn_emit_debug(vec4(1.0), 0.0, vec2(2.0));
#endif
}
