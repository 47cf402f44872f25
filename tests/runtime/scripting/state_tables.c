/* The lists of modules that access by name works out are those that the generated wrappers pass. */
#include "reflect/state_tables.h"
#include "testing.h"

static WeftStateTables expected;
static int lists_seen;

#define SAME_AS(Type, member)                                 \
    static WeftStatus same_##member(const Type *const *given) \
    {                                                         \
        size_t i = 0;                                         \
        do                                                    \
            assert_ptr_equal(given[i], expected.member[i]);   \
        while (given[i++]);                                   \
        lists_seen++;                                         \
        return WEFT_OK;                                       \
    }

SAME_AS(WeftSnapshotter, snapshotters)
SAME_AS(WeftDiffer, differs)
SAME_AS(WeftSaver, savers)
SAME_AS(WeftLoader, loaders)
SAME_AS(WeftCompactor, compactors)

/* The wrappers call these in the runtime's place. */
#define weft_snapshot_take(manager, modules, snapshot) \
    ((void)(manager), (void)(snapshot), same_snapshotters(modules))
#define weft_world_diff(a, b, modules, out) ((void)(a), (void)(b), (void)(out), same_differs(modules))
#define weft_world_hash(manager, modules) ((void)(manager), same_savers(modules))
#define weft_world_load_memory(manager, modules, data, size) \
    ((void)(manager), (void)(data), (void)(size), same_loaders(modules))
#define weft_world_compact(manager, modules, moved, user) \
    ((void)(manager), (void)(moved), (void)(user), same_compactors(modules))

#include "game.weft.h"
#include "local.weft.h"
#include "plain.weft.h"

#define COMPARE(prefix, Prefix)                          \
    expected = weft_state_tables(&Prefix##World_schema); \
    lists_seen = 0;                                      \
    prefix##_snapshot_take(NULL, NULL);                  \
    prefix##_world_diff(NULL, NULL, NULL);               \
    prefix##_world_hash(NULL);                           \
    prefix##_world_load_memory(NULL, NULL, 0);           \
    prefix##_world_compact(NULL, NULL, NULL);            \
    assert_int_equal(lists_seen, 5)

TEST(they_agree_for_a_schema_with_every_module)
{
    COMPARE(game, Game);
}

TEST(they_agree_for_a_schema_with_none)
{
    COMPARE(plain, Plain);
}

TEST(they_agree_where_only_singletons_and_events_are_local)
{
    COMPARE(local, Local);
}

int test_state_tables(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_for_a_schema_with_every_module),
        cmocka_unit_test(they_agree_for_a_schema_with_none),
        cmocka_unit_test(they_agree_where_only_singletons_and_events_are_local),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
