int test_by_name(void);
int test_printing(void);
int test_run_time_families(void);

int main(void)
{
    int failures = 0;
    failures += test_by_name();
    failures += test_printing();
    failures += test_run_time_families();
    return failures != 0;
}
