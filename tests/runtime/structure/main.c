int test_phases(void);
int test_events(void);
int test_relations(void);
int test_order(void);
int test_failures(void);
int test_by_name(void);
int test_sizes(void);

int main(void)
{
    return (test_phases() | test_events() | test_relations() | test_order() | test_failures() |
            test_by_name() | test_sizes()) != 0;
}
