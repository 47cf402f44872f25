/* Symmetric links and `max_sources`. The model test has them under random play. */
#include "earlier.weft.h"
#include "fixture.h"
#include "later.weft.h"

#include <weft/scene.h>

static WeftEntity ann, bob, cleo, dan;

static void make_four(void)
{
    ann = game_entity_create(world);
    bob = game_entity_create(world);
    cleo = game_entity_create(world);
    dan = game_entity_create(world);
}

TEST(a_symmetric_link_is_one_value_from_both_ends)
{
    make_four();
    GameFriends *data = game_friends_set(world, ann, bob, (GameFriends){"old", 1});
    assert_ptr_equal(weft_link_get(game_world_manager(world), GAME_COMPONENT_FRIENDS, bob, ann), data);
    assert_line(bob, "#2 Friends(#1){note: \"old\", since: 1}");
    uint64_t hash = game_world_hash(world);
    assert_true(game_friends_unlink(world, bob, ann));
    assert_int_equal(game_friends_count(world), 0);
    game_friends_set(world, bob, ann, (GameFriends){"old", 1});
    assert_int_equal(game_world_hash(world), hash);
    reload();
    game_entity_destroy(world, bob);
    assert_false(game_friends_has(world, ann));
}

TEST(max_limits_both_ends_of_a_symmetric_link)
{
    make_four();
    assert_true(game_friends_link(world, ann, ann) && game_friends_link(world, bob, ann));
    assert_false(game_friends_link(world, cleo, ann));
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "at most 2 Friends");
    assert_false(game_friends_link(world, ann, cleo));
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "at most 2 Friends");
    assert_true(game_friends_link(world, ann, bob));
    assert_int_equal(game_friends_count(world), 2);
}

TEST(a_reserved_target_refuses_another_source_which_keeps_its_link)
{
    make_four();
    assert_true(game_reserves_link(world, ann, cleo) && game_reserves_link(world, bob, dan));
    assert_true(game_reserves_link(world, ann, cleo));
    assert_false(game_reserves_link(world, bob, cleo));
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "the target of at most 1 Reserves link");
    assert_int_equal(game_reserves_target(world, bob), dan);
    WeftEntity clone = game_entity_clone(world, ann);
    assert_true(game_entity_alive(world, clone) && !game_reserves_has(world, clone));
    const GameReserves_Map *map = game_reserves_map(world);
    assert_true(game_reserves_source(world, cleo) == ann && game_reserves_source(map, dan) == bob);
    assert_int_equal(game_reserves_source(world, clone), WEFT_NO_ENTITY);
    game_entity_destroy(world, ann);
    assert_true(game_reserves_link(world, bob, cleo));
}

TEST(a_returning_link_gives_way_to_a_newer_reservation)
{
    make_four();
    game_reserves_link(world, ann, cleo);
    game_friends_set(world, dan, ann, (GameFriends){"away", 2});
    WeftUuid uuid = game_entity_uuid(world, ann);
    WeftBuffer part = {0};
    assert_int_equal(game_world_save_entities(world, &ann, 1, &part), WEFT_OK);
    game_entity_destroy(world, ann);
    game_reserves_link(world, bob, cleo);
    assert_int_equal(
        game_world_merge(world, part.data, part.size, &(GameWorld_MergeDesc){.keep_uuids = true}), WEFT_OK);
    assert_line(game_entity_find(world, uuid), "#5 Friends(#4){note: \"away\", since: 2}");
    game_buffer_release(world, &part);
}

static EarlierWorld *begin_earlier(void)
{
    EarlierWorld *earlier = earlier_world_create(NULL);
    ann = earlier_entity_create(earlier);
    bob = earlier_entity_create(earlier);
    cleo = earlier_entity_create(earlier);
    dan = earlier_entity_create(earlier);
    return earlier;
}

static WeftStatus load(EarlierWorld *earlier)
{
    WeftBuffer save = {0};
    assert_int_equal(earlier_world_save_memory(earlier, &save), WEFT_OK);
    WeftStatus status = game_world_load_memory(world, save.data, save.size);
    earlier_buffer_release(earlier, &save);
    return status;
}

TEST(links_become_symmetric_unless_that_would_lose_data)
{
    EarlierWorld *earlier = begin_earlier();
    earlier_friends_set(earlier, ann, bob, (EarlierFriends){"both", 1});
    earlier_friends_set(earlier, ann, cleo, (EarlierFriends){"", 2});
    earlier_friends_set(earlier, bob, ann, (EarlierFriends){"both", 1});
    assert_int_equal(load(earlier), WEFT_OK);
    assert_line(bob, "#2 Friends(#1){note: \"both\", since: 1}");
    assert_line(cleo, "#3 Friends(#1){note: \"\", since: 2}");

    earlier_friends_link(earlier, dan, ann);
    assert_int_equal(load(earlier), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "more Friends links");
    earlier_friends_unlink(earlier, dan, ann);
    earlier_friends_get(earlier, bob, ann)->since = 3;
    assert_int_equal(load(earlier), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "different values");
    earlier_world_destroy(earlier);
}

static void assert_refused_for_friends(uint64_t hash)
{
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "Friends is symmetric");
    assert_int_equal(game_world_hash(world), hash);
}

/* Ann's link to Bob has 1. The part holds Ann alone. */
static EarlierWorld *send_ann_away(int32_t link_back, WeftBuffer *part)
{
    EarlierWorld *earlier = begin_earlier();
    earlier_friends_set(earlier, ann, bob, (EarlierFriends){"", 1});
    earlier_friends_set(earlier, bob, ann, (EarlierFriends){"", link_back});
    assert_int_equal(earlier_world_save_entities(earlier, &ann, 1, part), WEFT_OK);
    earlier_entity_destroy(earlier, ann);
    return earlier;
}

static WeftStatus bring_back(WeftBuffer part)
{
    return game_world_merge(world, part.data, part.size, &(GameWorld_MergeDesc){.keep_uuids = true});
}

TEST(a_parts_border_links_become_symmetric_unless_that_would_lose_data)
{
    for (int32_t link_back = 2; link_back; link_back--) {
        WeftBuffer part = {0};
        EarlierWorld *earlier = send_ann_away(link_back, &part);
        assert_int_equal(load(earlier), WEFT_OK);
        uint64_t hash = game_world_hash(world);
        assert_int_equal(bring_back(part), link_back == 1 ? WEFT_OK : WEFT_ERROR_SCHEMA);
        if (link_back != 1)
            assert_refused_for_friends(hash);
        earlier_buffer_release(earlier, &part);
        earlier_world_destroy(earlier);
    }
    assert_line(bob, "#2 Friends(#5){note: \"\", since: 1}");
}

/* Ann is back, and her links wait for Bob, whose own part has none. */
static EarlierWorld *wait_for_bob(int32_t link_back, WeftBuffer *bobs)
{
    WeftBuffer anns = {0};
    EarlierWorld *earlier = send_ann_away(link_back, &anns);
    WeftUuid uuid = earlier_entity_uuid(earlier, bob);
    assert_int_equal(earlier_world_save_entities(earlier, &bob, 1, bobs), WEFT_OK);
    earlier_entity_destroy(earlier, bob);
    EarlierWorld_MergeDesc desc = {.keep_uuids = true};
    assert_int_equal(earlier_world_merge(earlier, anns.data, anns.size, &desc), WEFT_OK);
    assert_int_equal(earlier_entity_find(earlier, uuid), WEFT_NO_ENTITY);
    earlier_buffer_release(earlier, &anns);
    ann = weft_entity_by_number(earlier_world_manager(earlier), 5);
    return earlier;
}

TEST(waiting_links_become_symmetric_if_they_agree)
{
    WeftBuffer bobs = {0};
    EarlierWorld *earlier = wait_for_bob(1, &bobs);
    assert_int_equal(load(earlier), WEFT_OK);
    assert_int_equal(bring_back(bobs), WEFT_OK);
    assert_line(ann, "#5 Friends(#6){note: \"\", since: 1}");
    earlier_buffer_release(earlier, &bobs);
    earlier_world_destroy(earlier);
}

TEST(waiting_links_that_differ_are_refused_while_an_end_is_alive)
{
    WeftBuffer bobs = {0}, anns = {0};
    EarlierWorld *earlier = wait_for_bob(2, &bobs);
    make_four();
    uint64_t hash = game_world_hash(world);
    assert_int_equal(load(earlier), WEFT_ERROR_SCHEMA);
    assert_refused_for_friends(hash);

    WeftEntity waiting = weft_entity_by_number(earlier_world_manager(earlier), 5);
    assert_int_equal(earlier_world_save_entities(earlier, &waiting, 1, &anns), WEFT_OK);
    earlier_entity_destroy(earlier, waiting);
    assert_int_equal(load(earlier), WEFT_OK);
    hash = game_world_hash(world);
    assert_int_equal(bring_back(anns), WEFT_ERROR_SCHEMA);
    assert_refused_for_friends(hash);
    earlier_buffer_release(earlier, &anns);
    earlier_buffer_release(earlier, &bobs);
    earlier_world_destroy(earlier);
}

TEST(a_scenes_links_become_symmetric_unless_that_would_lose_data)
{
    uint64_t hash = game_world_hash(world);
    assert_null(weft_scene_open(game_world_manager(world), "differing.scene"));
    assert_refused_for_friends(hash);
    WeftScene *scene = weft_scene_open(game_world_manager(world), "agreeing.scene");
    assert_true(weft_scene_place(scene));
    assert_line(weft_scene_find(scene, "bob"), "#2 Friends(#1){note: \"both\", since: 0}");
    assert_line(weft_scene_find(scene, "cleo"), "#3 Friends(#1){note: \"\", since: 2}");
    weft_scene_close(scene);
}

TEST(a_link_that_is_symmetric_no_more_goes_both_ways)
{
    make_four();
    game_friends_set(world, ann, bob, (GameFriends){"", 7});
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    LaterWorld *directed = later_world_create(NULL);
    assert_int_equal(later_world_load_memory(directed, save.data, save.size), WEFT_OK);
    later_friends_get(directed, ann, bob)->since++;
    assert_int_equal(later_friends_get(directed, ann, bob)->since, 8);
    assert_int_equal(later_friends_get(directed, bob, ann)->since, 7);
    later_world_destroy(directed);
    game_buffer_release(world, &save);
}

TEST(a_save_with_too_many_sources_is_refused)
{
    EarlierWorld *earlier = begin_earlier();
    earlier_reserves_link(earlier, ann, dan);
    earlier_guards_link(earlier, ann, dan);
    earlier_guards_link(earlier, bob, dan);
    assert_int_equal(load(earlier), WEFT_OK);
    earlier_guards_link(earlier, cleo, dan);
    assert_int_equal(load(earlier), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "more Guards sources than the schema's 2");
    earlier_guards_unlink(earlier, cleo);
    earlier_reserves_link(earlier, bob, dan);
    assert_int_equal(load(earlier), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "more Reserves sources than the schema's 1");
    earlier_world_destroy(earlier);
}

int test_link_rules(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_symmetric_link_is_one_value_from_both_ends),
        WORLD_TEST(max_limits_both_ends_of_a_symmetric_link),
        WORLD_TEST(a_reserved_target_refuses_another_source_which_keeps_its_link),
        WORLD_TEST(a_returning_link_gives_way_to_a_newer_reservation),
        WORLD_TEST(links_become_symmetric_unless_that_would_lose_data),
        WORLD_TEST(a_parts_border_links_become_symmetric_unless_that_would_lose_data),
        WORLD_TEST(waiting_links_become_symmetric_if_they_agree),
        WORLD_TEST(waiting_links_that_differ_are_refused_while_an_end_is_alive),
        WORLD_TEST(a_scenes_links_become_symmetric_unless_that_would_lose_data),
        WORLD_TEST(a_link_that_is_symmetric_no_more_goes_both_ways),
        WORLD_TEST(a_save_with_too_many_sources_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
