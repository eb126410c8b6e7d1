// The first test patch has 4 segments on every side, and the second 2.

layout(vertices = 1) out;

TRN_LINK(0) flat in int trn_control_number[];
TRN_LINK(0) patch out float trn_number;

void main()
{
    float number = float(trn_control_number[gl_InvocationID]);
    for (int side = 0; side < 4; side++)
        gl_TessLevelOuter[side] = 4.0 - 2.0 * number;
    gl_TessLevelInner[0] = 4.0;
    gl_TessLevelInner[1] = 4.0;
    trn_number = number;
}
