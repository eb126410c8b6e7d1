/* Numbers as text, in few digits but enough to read back exactly. The programs never leave the C
 * locale. */
#ifndef DEMO_COMMON_DECIMAL_H
#define DEMO_COMMON_DECIMAL_H

typedef struct decimal {
    char text[32];
} decimal;

/* "null" if the number is not finite, as in JSON. */
decimal decimal_of(double number);
decimal decimal_of_float(float number);

#endif
