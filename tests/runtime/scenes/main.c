#include "fixture.h"

int main(void)
{
    return test_content() + test_placing() + test_callbacks() + test_migration() + test_memory() +
           test_prefabs() + test_uuids() + test_files();
}
