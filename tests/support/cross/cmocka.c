#include "cmocka.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

typedef enum Outcome { PASSED, FAILED, SKIPPED } Outcome;

static jmp_buf end_of_step;

_Noreturn void cross_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: ", file, line);
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    longjmp(end_of_step, FAILED);
}

_Noreturn void cross_skip(void)
{
    longjmp(end_of_step, SKIPPED);
}

void cross_check_integers(const char *file, int line, bool equal, uint64_t a, uint64_t b)
{
    if ((a == b) != equal)
        cross_fail(file, line, "%#llx %s %#llx", (unsigned long long)a,
                   equal ? "!=" : "==", (unsigned long long)b);
}

void cross_check_range(const char *file, int line, bool inside, uint64_t value, uint64_t low, uint64_t high)
{
    if ((low <= value && value <= high) != inside)
        cross_fail(file, line, "%llu is %s %llu to %llu", (unsigned long long)value,
                   inside ? "outside" : "inside", (unsigned long long)low, (unsigned long long)high);
}

/* As in cmocka, neighbouring floats count as equal whatever the epsilon. */
void cross_check_floats(const char *file, int line, bool equal, float a, float b, float epsilon)
{
    float gap = fabsf(a - b);
    bool close = a == b || gap <= epsilon || gap <= fabsf(a) * FLT_EPSILON || gap <= fabsf(b) * FLT_EPSILON;
    if (close != equal)
        cross_fail(file, line, "%.9g %s %.9g", (double)a, equal ? "!=" : "==", (double)b);
}

void cross_check_strings(const char *file, int line, bool equal, const char *a, const char *b)
{
    if ((strcmp(a, b) == 0) != equal)
        cross_fail(file, line, "\"%s\" %s \"%s\"", a, equal ? "!=" : "==", b);
}

/* Runs the fixture or the test, whichever is given, and catches its failure. */
static Outcome run_step(CMFixtureFunction fixture, CMUnitTestFunction test, void **state)
{
    switch (setjmp(end_of_step)) {
    case FAILED:
        return FAILED;
    case SKIPPED:
        return SKIPPED;
    default:
        if (test)
            test(state);
        return fixture && fixture(state) != 0 ? FAILED : PASSED;
    }
}

static Outcome run_test(const struct CMUnitTest *test, void *group_state)
{
    void *state = group_state ? group_state : test->initial_state;
    Outcome outcome = run_step(test->setup_func, NULL, &state);
    if (outcome != PASSED)
        return outcome;
    outcome = run_step(NULL, test->test_func, &state);
    return run_step(test->teardown_func, NULL, &state) == FAILED ? FAILED : outcome;
}

int cross_run_group(const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
                    CMFixtureFunction teardown)
{
    static const char *const outcome_names[] = {"ok", "FAILED", "skipped"};
    void *state = NULL;
    if (run_step(setup, NULL, &state) == FAILED)
        return (int)count;
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        Outcome outcome = run_test(&tests[i], state);
        failures += outcome == FAILED;
        printf("%-8s%s\n", outcome_names[outcome], tests[i].name);
        fflush(stdout);
    }
    return failures + (run_step(teardown, NULL, &state) == FAILED);
}
