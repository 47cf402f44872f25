/* An event with seventy readers, Reader10 to Reader79. */
#include "many.weft.h"
#include "testing.h"

enum { READERS = 70 };

static int32_t sums[READERS];

/* clang-format off */
#define READER(number) MANY_SYSTEM(Reader##number, it) { sums[(number) - 10] += it.hit->n; }
#define FIVE(tens, a, b, c, d, e) READER(tens##a) READER(tens##b) READER(tens##c) READER(tens##d) READER(tens##e)
#define TEN(tens) FIVE(tens, 0, 1, 2, 3, 4) FIVE(tens, 5, 6, 7, 8, 9)
TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7)

TEST(each_of_seventy_readers_keeps_its_own_place)
/* clang-format on */
{
    for (WeftSystemId late = 0; late < READERS; late++) {
        ManyWorld *world = many_world_create(NULL);
        memset(sums, 0, sizeof sums);
        many_hit_emit(world, (ManyHit){1});
        many_system_set_enabled(world, MANY_SYSTEM_READER10 + late, false);
        many_hit_emit(world, (ManyHit){10});
        many_update(world, 0);
        assert_int_equal(sums[late], 0);
        many_system_set_enabled(world, MANY_SYSTEM_READER10 + late, true);
        many_update(world, 0);
        for (WeftSystemId reader = 0; reader < READERS; reader++)
            assert_int_equal(sums[reader], reader == late ? 1 : 11);
        MANY_EACH_EVENT (world, Hit, it) {
            fail();
        }
        many_world_destroy(world);
    }
}

int test_many_readers(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_of_seventy_readers_keeps_its_own_place)};
    return cmocka_run_group_tests_name("many readers", tests, NULL, NULL);
}
