/* Sines, logarithms and powers with the same bits on every platform. Each C library rounds its own
 * differently, so whatever a query or a file depends on comes from here. They use only operations
 * that IEEE 754 defines exactly, and are good to about 15 digits. */
#ifndef TRN_BASE_PORTABLE_MATHS_H
#define TRN_BASE_PORTABLE_MATHS_H

#include <math.h>

#define TRN_LN_2 0.6931471805599453

typedef struct trn_turn {
    double cosine, sine;
} trn_turn;

/* Taylor's series about the nearest right angle. `radians` is finite. */
static inline trn_turn trn_turn_of(double radians)
{
    const double right_angle = 1.5707963267948966;
    const double within_turn = fmod(radians, 4 * right_angle);
    const double quarters = floor(within_turn / right_angle + 0.5);
    const double x = within_turn - quarters * right_angle;
    trn_turn turn = {1, 1};
    for (int n = 18; n > 0; n -= 2) {
        turn.cosine = 1 - turn.cosine * x * x / (n * (n - 1));
        turn.sine = 1 - turn.sine * x * x / (n * (n + 1));
    }
    turn.sine *= x;
    for (int quarter = ((int)quarters + 4) % 4; quarter > 0; quarter--)
        turn = (trn_turn){-turn.sine, turn.cosine};
    return turn;
}

/* By the series of the inverse hyperbolic tangent. It is exact for powers of two. */
static inline double trn_log2(double value)
{
    if (!(value > 0 && value < INFINITY))
        return value == 0 ? -INFINITY : value > 0 ? value : NAN;
    int exponent = 0;
    double fraction = frexp(value, &exponent);
    if (fraction < 0.7) {
        fraction *= 2;
        exponent--;
    }
    const double x = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int n = 23; n > 0; n -= 2)
        sum = sum * x * x + 1.0 / n;
    return exponent + 2 * x * sum / TRN_LN_2;
}

/* Taylor's series about the nearest whole power. */
static inline double trn_exp2(double power)
{
    if (!(fabs(power) < 2000))
        return power < 0 ? 0 : power * INFINITY;
    const double whole = floor(power + 0.5), x = (power - whole) * TRN_LN_2;
    double sum = 1;
    for (int n = 14; n > 0; n--)
        sum = 1 + sum * x / n;
    return ldexp(sum, (int)whole);
}

/* `base` is above 0. */
static inline double trn_power(double base, double exponent)
{
    return trn_exp2(exponent * trn_log2(base));
}

#endif
