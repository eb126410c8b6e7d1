// A point of a line on the ground.

layout(location = 0) in vec3 seen; // As camera_to_view gives it.
uniform vec2 half_size;

void main()
{
    const float NEAR_PLANE = 0.05;
    gl_Position = vec4(seen.x * half_size.y / half_size.x, seen.y, seen.z - 2.0 * NEAR_PLANE, seen.z);
}
