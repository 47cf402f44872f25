#include "earlier.weft.h"
#include "fixture.h"
#include "later.weft.h"
#include "reseal.h"

static EarlierWorld *earlier;
static WeftEntity old;

static void begin_earlier(void)
{
    earlier = earlier_world_create(NULL);
    old = earlier_entity_create(earlier);
}

static WeftStatus load_earlier(void)
{
    WeftBuffer save = {0};
    assert_int_equal(earlier_world_save_memory(earlier, &save), WEFT_OK);
    WeftStatus status = game_world_load_memory(world, save.data, save.size);
    earlier_buffer_release(earlier, &save);
    earlier_world_destroy(earlier);
    return status;
}

TEST(items_flags_and_named_elements_follow_their_names)
{
    begin_earlier();
    earlier_path_push(earlier, old, (EarlierStep){-3});
    earlier_numbers_push(earlier, old, 2);
    earlier_words_push(earlier, old, "abc");
    earlier_pairs_push(earlier, old, (const uint8_t[]){9});
    earlier_pilot_set(earlier, old, (EarlierPilot){{1, 2}, EARLIER_RANK_CAPTAIN, EARLIER_ABILITY_SWIM});
    earlier_working_add(earlier, old);
    earlier_likes_link(earlier, old, old);
    assert_int_equal(load_earlier(), WEFT_OK);
    assert_line(old, "#1 Path{items: [{x: -3, near: none, flash: 0}]} Numbers{items: [2]} Words{items: "
                     "[\"abc\"]} Pairs{items: [[9, 2]]} "
                     "Pilot{skills: [2, 5, 1], rank: captain, abilities: swim, weight: -9.81} Working "
                     "Likes(#1){amount: 4, witness: none}");
    assert_true(game_activity_has(world, old));
}

TEST(what_does_not_fit_is_refused_by_name)
{
    begin_earlier();
    earlier_numbers_push(earlier, old, 0.5F);
    assert_int_equal(load_earlier(), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "is 0.5 in the save");

    begin_earlier();
    earlier_numbers_resize(earlier, old, 7);
    assert_int_equal(load_earlier(), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Numbers in the save has 7 items");

    begin_earlier();
    earlier_pilot_add(earlier, old)->abilities = EARLIER_ABILITY_FLY;
    assert_int_equal(load_earlier(), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "Ability.fly");

    begin_earlier();
    earlier_idle_add(earlier, old);
    earlier_working_add(earlier, old);
    assert_int_equal(load_earlier(), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "the state Activity");

    begin_earlier();
    for (int i = 0; i < 3; i++)
        earlier_knows_link(earlier, old, earlier_entity_create(earlier));
    assert_int_equal(load_earlier(), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "more Knows links");
}

TEST(a_schema_without_links_drops_those_that_it_has_retired)
{
    populate(world);
    WeftBuffer save = {0};
    game_world_save_memory(world, &save);
    LaterWorld *later = later_world_create(NULL);
    assert_int_equal(later_world_load_memory(later, save.data, save.size), WEFT_OK);
    assert_string_equal(line_of(later_world_manager(later), later_idle_first(later)),
                        "#1 Route{items: [{across: 1, near: #2}, {across: 2, near: none}]} Title{items: [65, "
                        "110, 110]} Health{points: 0} Idle Worker");
    const LaterPilot *pilot = later_pilot_get(later, later_pilot_first(later));
    assert_true(pilot->rank == LATER_RANK_CADET && pilot->abilities == LATER_ABILITY_RUN);
    assert_int_equal(later_tiles_get(later)->count, 3);
    later_world_destroy(later);
    game_buffer_release(world, &save);
}

static void *refuse_large(size_t size, size_t align, void *user)
{
    assert_true(size < 100000);
    return probe_allocate(size, align, user);
}

TEST(a_save_that_claims_too_many_items_is_refused_before_any_allocation_for_them)
{
    game_tiles_assign(world, (const uint16_t[]){0xABCD}, 1);
    WeftBuffer save = {0};
    game_world_save_memory(world, &save);
    unsigned char *count = save.data;
    while (memcmp(count, "\1\0\0\0\xCD\xAB", 6) != 0)
        count++;
    memset(count, 0xFF, 4);
    reseal(save.data, save.size);
    WeftWorldDesc desc = probe_desc(&probe);
    desc.allocator.allocate = refuse_large;
    GameWorld *careful = game_world_create(&desc);
    assert_int_equal(game_world_load_memory(careful, save.data, save.size), WEFT_ERROR_FORMAT);
    assert_one_error(probe, WEFT_ERROR_FORMAT, "past the end, in Tiles");
    game_world_destroy(careful);
    game_buffer_release(world, &save);
}

/* Set WEFT_WRITE_SAVES to write it again, which is allowed only before a release. */
TEST(the_kept_save_loads_with_its_hash_and_its_unread_changes)
{
    populate(world);
    if (getenv("WEFT_WRITE_SAVES"))
        game_world_save(world, WEFT_TEST_SOURCE_DIR "/rich.save");
    uint64_t hash = game_world_hash(world);
    game_world_clear(world);
    assert_int_equal(game_world_load(world, WEFT_TEST_SOURCE_DIR "/rich.save"), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    GAME_RUN_SYSTEM(world, Replan, 0);
    GAME_RUN_SYSTEM(world, Notice, 0);
    assert_log("was1 health8 ");
}

int test_migration(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(items_flags_and_named_elements_follow_their_names),
        WORLD_TEST(what_does_not_fit_is_refused_by_name),
        WORLD_TEST(a_schema_without_links_drops_those_that_it_has_retired),
        WORLD_TEST(a_save_that_claims_too_many_items_is_refused_before_any_allocation_for_them),
        WORLD_TEST(the_kept_save_loads_with_its_hash_and_its_unread_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
