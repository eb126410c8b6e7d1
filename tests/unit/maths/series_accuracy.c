/* The library's own sines, logarithms and powers, against the C library's. */
#include "base/portable_maths.h"
#include "support/test.h"

static void assert_close(double found, double expected, double tolerance)
{
    if (!(fabs(found - expected) <= tolerance))
        fail_msg("%.17g is not within %g of %.17g", found, tolerance, expected);
}

static void turns_agree(void **state)
{
    (void)state;
    for (int step = -20000; step <= 20000; step++) {
        const double angle = step * 0.00137;
        assert_close(trn_turn_of(angle).cosine, cos(angle), 3e-15);
        assert_close(trn_turn_of(angle).sine, sin(angle), 3e-15);
    }
    assert_true(trn_turn_of(0).cosine == 1 && trn_turn_of(0).sine == 0);
    const trn_turn huge = trn_turn_of(-1e300);
    assert_close(hypot(huge.cosine, huge.sine), 1, 1e-15);
}

static void logarithms_and_powers_agree(void **state)
{
    (void)state;
    for (int step = -20000; step <= 20000; step++) {
        const double power = step * 0.00313, value = exp2(power);
        assert_close(trn_exp2(power), value, 1e-15 * value);
        assert_close(trn_log2(value), log2(value), 1e-15 * fmax(fabs(power), 1));
        assert_close(trn_power(value, 1 / 2.4) / pow(value, 1 / 2.4), 1, 1e-14);
    }
    for (int power = -1000; power <= 1000; power++)
        assert_true(trn_exp2(power) == ldexp(1, power) && trn_log2(ldexp(1, power)) == power);
}

static void the_ends_of_the_ranges_agree(void **state)
{
    (void)state;
    assert_true(trn_log2(0) == -INFINITY && trn_log2(INFINITY) == INFINITY);
    assert_true(trn_exp2(-INFINITY) == 0 && trn_exp2(1e30) == INFINITY);
    assert_true(isnan(trn_log2(-1)) && isnan(trn_log2(NAN)) && isnan(trn_exp2(NAN)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(turns_agree),
                                       cmocka_unit_test(logarithms_and_powers_agree),
                                       cmocka_unit_test(the_ends_of_the_ranges_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
