// Missing data, in linear colour. No ground or sky looks like it.

vec3 void_stripes()
{
    return fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0) < 0.5 ? vec3(0.3, 0.03, 0.22) : vec3(0.03);
}
