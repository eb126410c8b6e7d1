// What every stage of a mesh's programs shares. draw/mesh/mesh_programs.h has the uniforms.

#define TRN_MODE trn_mesh_screen.x
#define TRN_EDGE_PIXELS trn_mesh_screen.y
#define TRN_MAX_ERROR_PIXELS trn_mesh_screen.z
#define TRN_DENSITY trn_mesh_screen.w
#define TRN_NEAR trn_mesh_distance.x
#define TRN_FAR trn_mesh_distance.y // Negative if unlimited.
#define TRN_MIN_FACTOR trn_mesh_distance.z
#define TRN_MAX_FACTOR trn_mesh_distance.w
#define TRN_EDGE_LENGTH trn_mesh_sizes.x
#define TRN_CELL trn_mesh_sizes.y
#define TRN_MOST_SEGMENTS trn_mesh_sizes.z
#define TRN_PICTURE_SIDE trn_mesh_sizes.w
#define TRN_BLEND trn_mesh_shape.xy
#define TRN_LOWEST trn_mesh_shape.z
#define TRN_HIGHEST trn_mesh_shape.w

// Normals that cancel, as on the rim of a two-sided sheet, give zero and never NaN.
vec3 trn_unit_or_zero(vec3 direction)
{
    return direction * inversesqrt(max(dot(direction, direction), 1e-30));
}

// What a linear map does to normals: its inverse transpose, times the determinant.
mat3 trn_cofactors(mat3 map)
{
    return mat3(cross(map[1], map[2]), cross(map[2], map[0]), cross(map[0], map[1]));
}

// Tilts a unit normal by the finite differences of the heights. `along_u` and `along_v` are the
// gradients of the texture coordinates.
vec3 trn_tilt(vec3 normal, vec3 along_u, vec3 along_v, vec2 slopes)
{
    return trn_unit_or_zero(normal - slopes.x * along_u - slopes.y * along_v);
}
