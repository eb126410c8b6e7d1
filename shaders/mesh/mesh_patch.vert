// Skins the control points. `precise` keeps every pass's arithmetic the same.

precise TRN_LINK(0) out vec4 point_position;
precise TRN_LINK(1) out vec4 point_push;
precise TRN_LINK(2) out vec4 point_normal;
TRN_LINK(3) out vec4 point_uv;
TRN_LINK(4) out vec4 point_along_u;
TRN_LINK(5) out vec4 point_along_v; // The instance's stretch.
TRN_LINK(6) out mat3x4 point_rows;

void main()
{
    TrnPosed posed = trn_pose();
    point_position = vec4(posed.position, given_position.w);
    point_push = vec4(posed.push, given_push.w);
    point_normal = vec4(posed.normal, given_normal.w);
    point_uv = given_uv;
    point_along_u = vec4(posed.along_u, given_along_u.w);
    point_along_v = vec4(posed.along_v, given_instance.x);
    point_rows = given_rows;
}
