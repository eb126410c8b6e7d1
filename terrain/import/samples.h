/* How samples lie in a file's decoded blocks, and how their bytes become numbers. */
#ifndef TRN_IMPORT_SAMPLES_H
#define TRN_IMPORT_SAMPLES_H

#include "tiles/lattice.h"

typedef enum trn_number_kind {
    TRN_UNSIGNED,
    TRN_SIGNED,
    TRN_FLOAT
} trn_number_kind;

typedef struct trn_layout {
    int32_t width, height;
    int32_t block_width, block_height; /* What is decoded at once. */
    int32_t bands;
    int32_t alpha_band; /* From 0; 0 if none, since the first band never is. */
    trn_number_kind kind;
    int32_t bits;
    bool planar;   /* Each band has blocks of its own. */
    bool swapped;  /* The decoded bytes are not in this machine's order. */
    bool in_order; /* Only reading from the top down, by one decoder, is fast. */
} trn_layout;

enum {
    TRN_RUN_SAMPLES = 512,
    /* Where any rows can be read alone, a block is about this large. */
    TRN_WINDOW_BYTES = 256 << 10
};

/* At most TRN_RUN_SAMPLES samples of one row. */
typedef struct trn_run {
    int32_t column, row, count;
} trn_run;

/* Walks a rectangle so that each block is finished before the next. Start with a zeroed run. */
bool trn_next_run(const trn_layout *layout, terrain_rect rect, trn_run *run);

bool trn_type_is_known(trn_number_kind kind, int32_t bits);
/* The bytes of one row of a block. */
uint64_t trn_row_bytes(const trn_layout *layout);
/* The rows that fill a window; at least 1. */
int32_t trn_window_rows(const trn_layout *layout);
/* The lowest and highest value of the type; 0 and 1 for floats. */
void trn_code_range(const trn_layout *layout, double range[2]);

/* Reads `count` samples of a band from a row of a block, starting at `column` of that block. */
void trn_decode_samples(const trn_layout *layout, const uint8_t *row, int32_t band, int32_t column,
                        int32_t count, double *values);
/* Puts `count` bytes of samples into the other byte order. */
void trn_swap_samples(const trn_layout *layout, uint8_t *bytes, size_t count);

/* Where the block that holds `at` ends. */
static inline int32_t trn_block_end(int32_t at, int32_t block_size)
{
    return at - at % block_size + block_size;
}

#endif
