#version 330 core
// Adds point lights to the G-buffer's daylight.

uniform sampler2D g_buffer[4];
uniform vec3 torches[2]; // From the eye.
out vec4 colour;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(g_buffer[0], pixel, 0), normal = texelFetch(g_buffer[1], pixel, 0);
    vec4 position = texelFetch(g_buffer[2], pixel, 0);
    vec3 light = position.w > 0.0 ? texelFetch(g_buffer[3], pixel, 0).rgb : vec3(0.02, 0.03, 0.06);
    for (int i = 0; i < 2 && position.w > 0.0; i++) {
        vec3 towards = torches[i] - position.xyz;
        vec3 halfway = normalize(normalize(towards) - normalize(position.xyz));
        float shine = 0.3 * (1.0 - normal.w) * pow(max(dot(normal.xyz, halfway), 0.0), 24.0);
        float facing = max(dot(normal.xyz, normalize(towards)), 0.0) / dot(towards, towards);
        light += (albedo.rgb + shine) * albedo.a * facing * (i == 0 ? vec3(5.0, 2.2, 0.7) : vec3(0.7, 2.0, 5.0));
    }
    colour = vec4(pow(light / (1.0 + light), vec3(1.0 / 2.2)), 1.0);
}
