int test_carrying(void);
int test_declaring(void);
int test_extended_worlds(void);

int main(void)
{
    int failures = 0;
    failures += test_carrying();
    failures += test_declaring();
    failures += test_extended_worlds();
    return failures != 0;
}
