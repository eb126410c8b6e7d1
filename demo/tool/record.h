/* Named values on standard output: a JSON object on one line, or a line each for people. */
#ifndef DEMO_TOOL_RECORD_H
#define DEMO_TOOL_RECORD_H

#include <stdbool.h>
#include <stddef.h>

typedef struct record {
    bool json;
    struct cJSON *values;
} record;

void record_text(record *self, const char *name, const char *text);
void record_texts(record *self, const char *name, const char *const *texts, size_t count);
void record_number(record *self, const char *name, double number);
void record_numbers(record *self, const char *name, const double *numbers, size_t count);
void record_float(record *self, const char *name, float number);
void record_flag(record *self, const char *name, bool flag);
/* Prints the values, of which there must be one at least, and frees them. */
void record_end(record *self);

#endif
