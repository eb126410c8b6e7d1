/* Little-endian numbers in a buffer. */
#ifndef TRN_TILES_BYTES_H
#define TRN_TILES_BYTES_H

#include <terrain/core.h>

enum {
    TRN_MAX_CUTS = 32
};

/* Bytes being written, to a buffer that is known to have room. */
typedef struct trn_packer {
    uint8_t *bytes;
    size_t used;
    /* Places where the kind of content changes, so that compression should start afresh. */
    size_t cuts[TRN_MAX_CUTS];
    int32_t cut_count;
} trn_packer;

/* Bytes being read. Reading too far gives zeros or NULL, and sets `failed`. */
typedef struct trn_unpacker {
    const uint8_t *bytes;
    size_t left;
    bool failed;
} trn_unpacker;

static inline uint8_t *trn_pack_space(trn_packer *packer, size_t count)
{
    packer->used += count;
    return packer->bytes + packer->used - count;
}

static inline void trn_pack_cut(trn_packer *packer)
{
    if (packer->cut_count < TRN_MAX_CUTS)
        packer->cuts[packer->cut_count++] = packer->used;
}

static inline void trn_pack_number(trn_packer *packer, uint64_t number, size_t size)
{
    uint8_t *bytes = trn_pack_space(packer, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static inline const uint8_t *trn_unpack_bytes(trn_unpacker *unpacker, size_t count)
{
    unpacker->failed |= count > unpacker->left;
    if (unpacker->failed)
        return NULL;
    unpacker->bytes += count;
    unpacker->left -= count;
    return unpacker->bytes - count;
}

static inline uint64_t trn_unpack_number(trn_unpacker *unpacker, size_t size)
{
    const uint8_t *bytes = trn_unpack_bytes(unpacker, size);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < size; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

static inline void trn_pack_doubles(trn_packer *packer, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        trn_pack_number(packer, bits, sizeof bits);
    }
}

static inline void trn_unpack_doubles(trn_unpacker *unpacker, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = trn_unpack_number(unpacker, sizeof bits);
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static inline uint32_t trn_float_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float trn_bits_float(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
