/* stb_image before 2.28 writes out of bounds if a JPEG's Huffman table claims too many codes. */
#ifndef TRN_BASE_JPEG_H
#define TRN_BASE_JPEG_H

#include "base/reader.h"

/* Refuses such a file. Call it before stb_image sees one that starts with 0xFF. */
bool trn_check_jpeg(const trn_reader *file, terrain_error *error);

#endif
