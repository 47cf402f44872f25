int test_commands(void);
int test_same_world(void);
int test_shortages(void);
int test_systems(void);
int test_user_buffers(void);

int main(void)
{
    return test_commands() + test_systems() + test_user_buffers() + test_same_world() + test_shortages() != 0;
}
