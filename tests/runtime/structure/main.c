#include <stddef.h>

int test_phases(void);
int test_events(void);
int test_many_readers(void);
int test_relations(void);
int test_order(void);
int test_failures(void);
int test_by_name(void);
int test_sizes(void);

int main(void)
{
    int (*const groups[])(void) = {test_phases, test_events,   test_many_readers, test_relations,
                                   test_order,  test_failures, test_by_name,      test_sizes};
    int failures = 0;
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        failures += groups[i]();
    return failures != 0;
}
