// The ground from below, which only a void shows. It follows void_stripes.glsl.

uniform bool linear_output;
layout(location = 0) out vec4 picture;

void terrain_shade(TerrainSurface surface)
{
    vec3 colour = void_stripes();
    picture = vec4(linear_output ? colour : pow(colour, vec3(1.0 / 2.2)), 1.0);
}
