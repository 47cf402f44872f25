int test_hooks(void);
int test_lifecycle(void);
int test_listeners(void);

int main(void)
{
    int failures = 0;
    failures += test_hooks();
    failures += test_lifecycle();
    failures += test_listeners();
    return failures != 0;
}
