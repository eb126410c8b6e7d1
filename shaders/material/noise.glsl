// Value noise from 8 km down to half a metre. It is C as well as GLSL; see as_glsl.glsl.
//
// Places are whole numbers of 1/1024 m that wrap round, so the noise is as precise in a far corner
// of the map as at its origin.

// Each channel has a mean of 0 and a deviation of about 1. x and y are broad, w is finer, and z is
// the finest. The three span 3 km to 300 m, 150 m to 13 m, and 6 m to 0.5 m.
TRN_STRUCT(trn_noises) {
    trn_vec4 large, medium, small;
};

// Where an octave is read: a cell is 1 << 23 units wide.
TRN_STRUCT(trn_octave) {
    uint x, z, number;
    float cell; // Metres.
};

TRN_FUNCTION float trn_between(float from, float to, float share)
{
    return from + (to - from) * share;
}

TRN_FUNCTION float trn_to_unit(float value)
{
    return trn_minf(trn_maxf(value, 0.0f), 1.0f);
}

TRN_FUNCTION float trn_smoothed(float share)
{
    return share * share * (3.0f - 2.0f * share);
}

TRN_FUNCTION uint trn_corner_hash(uint x, uint z, uint number)
{
    uint bits = ((x & 511u) + ((z & 511u) << 9) + (number << 18) + 1u) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA6Bu;
    return bits ^ (bits >> 16);
}

TRN_FUNCTION float trn_byte_at(uint bits, int byte_number)
{
    return TRN_FLOAT((bits >> (8 * byte_number)) & 255u);
}

// Four noises from -1 to 1.
TRN_FUNCTION trn_vec4 trn_read_octave(trn_octave at)
{
    float u = trn_smoothed(TRN_FLOAT(at.x & 0x7FFFFFu) / 8388608.0f);
    float v = trn_smoothed(TRN_FLOAT(at.z & 0x7FFFFFu) / 8388608.0f);
    trn_vec4 sum;
    sum.x = sum.y = sum.z = sum.w = -1.0f;
    for (uint corner = 0u; corner < 4u; corner++) {
        uint bits = trn_corner_hash((at.x >> 23) + (corner & 1u), (at.z >> 23) + (corner >> 1), at.number);
        float share = ((corner & 1u) == 1u ? u : 1.0f - u) * (corner > 1u ? v : 1.0f - v) / 127.5f;
        sum.x += share * trn_byte_at(bits, 0);
        sum.y += share * trn_byte_at(bits, 1);
        sum.z += share * trn_byte_at(bits, 2);
        sum.w += share * trn_byte_at(bits, 3);
    }
    return sum;
}

// Smaller by the root of 5, and turned so that no two octaves' cells line up.
TRN_FUNCTION trn_octave trn_next_octave(trn_octave at)
{
    trn_octave next;
    next.x = 2u * at.x + at.z + 0x5A82799u;
    next.z = 2u * at.z - at.x + 0x6ED9EBAu;
    next.number = at.number + 1u;
    next.cell = at.cell * 0.4472136f;
    return next;
}

// Sums the four octaves after `at`. Each fades out before `footprint` could alias it.
TRN_FUNCTION trn_vec4 trn_read_octaves(trn_octave at, float footprint)
{
    trn_vec4 sum;
    sum.x = sum.y = sum.z = sum.w = 0.0f;
    for (int i = 0; i < 4; i++) {
        at = trn_next_octave(at);
        float presence = trn_minf(at.cell / footprint - 0.8f, 1.0f);
        if (presence <= 0.0f)
            break;
        trn_vec4 read = trn_read_octave(at);
        float broad = presence * (i == 0 ? 1.15f : i == 1 ? 1.55f : i == 2 ? 1.1f : 0.75f);
        sum.x += broad * read.x;
        sum.y += broad * read.y;
        sum.z += presence * (i == 0 ? 0.0f : i == 1 ? 0.4f : i == 2 ? 1.1f : 2.0f) * read.z;
        sum.w += presence * (i == 0 ? 0.4f : i == 1 ? 0.9f : 1.5f) * read.w;
    }
    return sum;
}

TRN_FUNCTION trn_octave trn_skip_octaves(trn_octave at)
{
    return trn_next_octave(trn_next_octave(trn_next_octave(trn_next_octave(at))));
}

TRN_FUNCTION trn_noises trn_noises_at(uint x, uint z, float footprint)
{
    trn_octave at;
    at.x = x;
    at.z = z;
    at.number = 0u;
    at.cell = 8192.0f;
    footprint = trn_maxf(footprint, 0.01f);
    trn_noises noise;
    noise.large = trn_read_octaves(at, footprint);
    if (footprint < at.cell) {
        trn_vec4 widest = trn_read_octave(at);
        float presence = trn_minf(at.cell / footprint - 1.0f, 1.0f);
        noise.large.x = 0.85f * noise.large.x + 1.2f * presence * widest.x;
        noise.large.y = 0.85f * noise.large.y + 1.2f * presence * widest.y;
    }
    at = trn_skip_octaves(at);
    noise.medium = trn_read_octaves(at, footprint);
    noise.small = trn_read_octaves(trn_skip_octaves(at), footprint);
    return noise;
}
