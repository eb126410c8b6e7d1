#include "common/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static decimal shortest(double number, bool is_float)
{
    decimal shown = {"null"};
    for (int digits = is_float ? FLT_DIG + 1 : DBL_DIG; isfinite(number); digits++) {
        /* Adding zero drops the sign of a negative zero. */
        (void)snprintf(shown.text, sizeof shown.text, "%.*g", digits, number + 0.0);
        if ((is_float ? strtof(shown.text, NULL) : strtod(shown.text, NULL)) == number)
            break;
    }
    return shown;
}

decimal decimal_of(double number)
{
    return shortest(number, false);
}

decimal decimal_of_float(float number)
{
    return shortest(number, true);
}
