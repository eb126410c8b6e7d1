/* Reads text that has one point on each line, under any titles and a heading. */
#ifndef TRN_IMPORT_FORMATS_POINT_LINES_H
#define TRN_IMPORT_FORMATS_POINT_LINES_H

#include "import/source_file.h"

typedef struct trn_point_lines {
    /* Gets x, y and a height, which is NaN if it is missing. */
    bool (*take)(void *user, const double point[3], terrain_error *error);
    void *user;

    /* What the reading found. */
    size_t columns; /* 0 if the text does not start as a list of points. */
    bool depths;    /* The heading calls the heights depths. */
    char unit[32];  /* The heading's unit of height, or empty. */
} trn_point_lines;

bool trn_read_point_lines(const trn_source_file *file, trn_point_lines *lines,
                          terrain_error *error);

#endif
