// The map's sides, and the floor that it stands on.

layout(location = 0) in vec4 from_eye; // A w of 0 is on the horizon.
uniform mat4 view, projection;
out vec4 place;

void main()
{
    place = from_eye;
    gl_Position = projection * vec4(mat3(view) * from_eye.xyz, from_eye.w);
}
