/* The part of cmocka's interface that the tests use, for platforms that have no cmocka package. */
#ifndef WEFT_TESTS_CROSS_CMOCKA_H
#define WEFT_TESTS_CROSS_CMOCKA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef void (*CMUnitTestFunction)(void **state);
typedef int (*CMFixtureFunction)(void **state);

struct CMUnitTest {
    const char *name;
    CMUnitTestFunction test_func;
    CMFixtureFunction setup_func;
    CMFixtureFunction teardown_func;
    void *initial_state;
};

/* Returns how many tests failed. */
int cross_run_group(const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
                    CMFixtureFunction teardown);
_Noreturn void cross_fail(const char *file, int line, const char *format, ...);
_Noreturn void cross_skip(void);
void cross_check_integers(const char *file, int line, bool equal, uint64_t a, uint64_t b);
void cross_check_range(const char *file, int line, bool inside, uint64_t value, uint64_t low, uint64_t high);
void cross_check_floats(const char *file, int line, bool equal, float a, float b, float epsilon);
void cross_check_strings(const char *file, int line, bool equal, const char *a, const char *b);

/* clang-format off */
#define cmocka_unit_test_prestate_setup_teardown(f, setup, teardown, state) {#f, f, setup, teardown, state}
#define cmocka_unit_test_setup_teardown(f, setup, teardown) {#f, f, setup, teardown, NULL}
#define cmocka_unit_test_prestate(f, state) {#f, f, NULL, NULL, state}
#define cmocka_unit_test_setup(f, setup) {#f, f, setup, NULL, NULL}
#define cmocka_unit_test_teardown(f, teardown) {#f, f, NULL, teardown, NULL}
#define cmocka_unit_test(f) {#f, f, NULL, NULL, NULL}
/* clang-format on */
#define cmocka_run_group_tests(tests, setup, teardown) \
    cross_run_group(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)
#define cmocka_run_group_tests_name(name, tests, setup, teardown) \
    cmocka_run_group_tests(tests, setup, teardown)

#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define fail_msg(...) cross_fail(__FILE__, __LINE__, __VA_ARGS__)
#define fail() fail_msg("failed")
#define skip() cross_skip()

#define assert_true(c) ((c) ? (void)0 : fail_msg("%s is false", #c))
#define assert_false(c) ((c) ? fail_msg("%s is true", #c) : (void)0)
#define assert_null(p) assert_ptr_equal(p, NULL)
#define assert_non_null(p) assert_ptr_not_equal(p, NULL)
#define assert_ptr_equal(a, b) assert_int_equal((uintptr_t)(a), (uintptr_t)(b))
#define assert_ptr_not_equal(a, b) assert_int_not_equal((uintptr_t)(a), (uintptr_t)(b))
#define assert_int_equal(a, b) cross_check_integers(__FILE__, __LINE__, true, (uint64_t)(a), (uint64_t)(b))
#define assert_int_not_equal(a, b) \
    cross_check_integers(__FILE__, __LINE__, false, (uint64_t)(a), (uint64_t)(b))
#define assert_in_range(value, low, high) \
    cross_check_range(__FILE__, __LINE__, true, (uint64_t)(value), (uint64_t)(low), (uint64_t)(high))
#define assert_not_in_range(value, low, high) \
    cross_check_range(__FILE__, __LINE__, false, (uint64_t)(value), (uint64_t)(low), (uint64_t)(high))
#define assert_float_equal(a, b, epsilon) \
    cross_check_floats(__FILE__, __LINE__, true, (float)(a), (float)(b), (float)(epsilon))
#define assert_float_not_equal(a, b, epsilon) \
    cross_check_floats(__FILE__, __LINE__, false, (float)(a), (float)(b), (float)(epsilon))
#define assert_string_equal(a, b) cross_check_strings(__FILE__, __LINE__, true, a, b)
#define assert_string_not_equal(a, b) cross_check_strings(__FILE__, __LINE__, false, a, b)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

#endif
