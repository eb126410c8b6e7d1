/* cmocka, with the headers that it needs before it. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* mingw would check cmocka's formats against Windows' old printf, which it does not use. */
#if defined(__MINGW32__) && !defined(__clang__)
#define __printf__ __gnu_printf__
#endif
#include <cmocka.h>
#undef __printf__

#include <terrain/core.h>

/* Fails with terrain's own message. */
#define assert_ok(result, error)                                                                   \
    do {                                                                                           \
        if (!(result))                                                                             \
            fail_msg("%s", (error).message);                                                       \
    } while (0)

#endif
