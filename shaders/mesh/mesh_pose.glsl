// Reads a trn_mesh_vertex and a trn_instance, and skins the vertex.

layout(location = 0) in vec4 given_position; // Its own height.
layout(location = 1) in vec4 given_push;
layout(location = 2) in vec4 given_normal;   // Its index.
layout(location = 3) in vec4 given_uv;       // Its roughness.
layout(location = 4) in vec4 given_along_u;  // The index of the vertex that it is welded to.
layout(location = 5) in vec3 given_along_v;
layout(location = 6) in uvec4 given_bones;
layout(location = 7) in vec4 given_weights;
layout(location = 8) in mat3x4 given_rows;
layout(location = 11) in vec2 given_instance; // Its stretch; its row of poses.

struct TrnPosed {
    vec3 position, push, normal, along_u, along_v;
};

TrnPosed trn_skin(TrnPosed posed)
{
    mat4x3 skin = mat4x3(0.0);
    for (int bone = 0; bone < 4; bone++) {
        for (int column = 0; column < 4; column++) {
            ivec2 texel = ivec2(4 * int(given_bones[bone]) + column, int(given_instance.y));
            skin[column] += given_weights[bone] * texelFetch(trn_mesh_poses, texel, 0).xyz;
        }
    }
    mat3 turn = trn_cofactors(mat3(skin));
    float volume = max(dot(turn[0], skin[0]), 1e-12);
    return TrnPosed(skin * vec4(posed.position, 1.0), trn_unit_or_zero(turn * posed.push),
                    trn_unit_or_zero(turn * posed.normal), turn * posed.along_u / volume,
                    turn * posed.along_v / volume);
}

TrnPosed trn_pose()
{
    TrnPosed posed = TrnPosed(given_position.xyz, given_push.xyz, given_normal.xyz,
                              given_along_u.xyz, given_along_v);
    if (TRN_SKINNED)
        posed = trn_skin(posed);
    return posed;
}
