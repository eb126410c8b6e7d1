// A side is plain earth. The floor is grey, and striped under the map, where only a void shows it.
// It follows void_stripes.glsl.

uniform vec4 map;  // West, north, east and south, from the eye.
uniform vec4 haze; // Linear colour, and density.
uniform float side_light; // 0 for the floor, and -1 for the inside of a side.
uniform bool linear_output, has_surrounding;
in vec4 place;
out vec4 picture;

void main()
{
    vec3 at = place.xyz / max(place.w, 1e-12);
    vec3 colour = vec3(0.2, 0.15, 0.11) * side_light;
    float clearness = exp(-haze.a * length(at));
    if (side_light <= 0.0) {
        bool under_map = side_light < 0.0 ||
                         (all(greaterThan(at.xz, map.xy)) && all(lessThan(at.xz, map.zw)));
        if (!under_map && !has_surrounding)
            discard;
        colour = under_map ? void_stripes() : vec3(0.13);
        clearness = under_map ? 1.0 : clearness;
    }
    colour = mix(haze.rgb, colour, clearness);
    picture = vec4(linear_output ? colour : pow(colour, vec3(1.0 / 2.2)), 1.0);
}
