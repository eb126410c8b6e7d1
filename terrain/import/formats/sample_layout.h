/* How samples lie in a file's decoded blocks, and how their bytes become numbers. */
#ifndef TRN_IMPORT_FORMATS_SAMPLE_LAYOUT_H
#define TRN_IMPORT_FORMATS_SAMPLE_LAYOUT_H

#include "import/plane_geometry.h"

typedef enum trn_sample_kind {
    TRN_UNSIGNED_SAMPLES,
    TRN_SIGNED_SAMPLES,
    TRN_FLOAT_SAMPLES
} trn_sample_kind;

typedef struct trn_sample_layout {
    int32_t width, height;
    int32_t block_width, block_height; /* What is decoded at once. */
    int32_t bands;
    int32_t alpha_band; /* From 0; 0 if none, since the first band never is. */
    trn_sample_kind kind;
    int32_t bits;
    int32_t code_bits; /* Those that an integer uses, if it is fewer. */
    bool masked;       /* The alpha band only says whether a sample is there. */
    bool planar;       /* Each band has blocks of its own. */
    bool swapped;      /* The decoded bytes are not in this machine's order. */
    bool in_order;     /* Only reading from the top down, by one decoder, is fast. */
} trn_sample_layout;

enum {
    TRN_RUN_SAMPLES = 512,
    /* Where any rows can be read alone, a block is about this large. */
    TRN_WINDOW_BYTES = 256 << 10
};

/* At most TRN_RUN_SAMPLES samples of one row. */
typedef struct trn_sample_run {
    int32_t column, row, count;
} trn_sample_run;

/* Walks a rectangle so that each block is finished before the next. Start with a zeroed run. */
bool trn_next_run(const trn_sample_layout *layout, terrain_rect rect, trn_sample_run *run);

/* The bytes of one row of a block. */
uint64_t trn_row_bytes(const trn_sample_layout *layout);
uint64_t trn_block_bytes(const trn_sample_layout *layout);
/* The rows that fill a window; at least 1. */
int32_t trn_window_rows(const trn_sample_layout *layout);
/* The lowest and highest value of the type; 0 and 1 for floats. */
void trn_code_range(const trn_sample_layout *layout, double range[2]);

/* Reads `count` samples of a band from a row of a block, starting at `column` of that block. */
void trn_decode_samples(const trn_sample_layout *layout, const uint8_t *row, int32_t band,
                        int32_t column, int32_t count, double *values);
/* Puts `count` bytes of samples into the other byte order. */
void trn_swap_samples(const trn_sample_layout *layout, uint8_t *bytes, size_t count);

/* Where the block that holds `at` ends. */
static inline int32_t trn_block_end(int32_t at, int32_t block_size)
{
    return at - at % block_size + block_size;
}

#endif
