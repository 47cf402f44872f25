int test_allocation(void);
int test_fixed_memory(void);

int main(void)
{
    int failures = 0;
    failures += test_allocation();
    failures += test_fixed_memory();
    return failures != 0;
}
