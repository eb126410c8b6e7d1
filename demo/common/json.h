/* What the programs need beyond cJSON. If memory runs out, these end the program. */
#ifndef DEMO_COMMON_JSON_H
#define DEMO_COMMON_JSON_H

#include <cJSON.h>
#include <stdio.h>

/* A byte that is not part of UTF-8 becomes U+FFFD. cJSON would copy it, and spoil the JSON. */
cJSON *json_text(const char *text);
/* These read back exactly, which cJSON's own numbers do not. */
cJSON *json_number(double number);
cJSON *json_float(float number);

/* Adds `item` to an object, or to an array if `name` is NULL. */
void json_add(cJSON *to, const char *name, cJSON *item);
/* Writes the object on one line, and deletes it. */
void json_write_line(FILE *file, cJSON *object);

#endif
