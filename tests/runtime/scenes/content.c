/* What an author writes is what the world gets. */
#include "fixture.h"

#include <math.h>

TEST(numbers_arrive_at_both_ends_of_their_ranges)
{
    place("values.scene");
    const GameNumbers *least = game_numbers_get(world, find("least"));
    assert_true(!least->a && !least->b && least->c == INT8_MIN && least->d == INT16_MIN &&
                least->e == INT64_MIN);
    assert_true(isinf(least->j) && least->j < 0 && least->k == 0 && copysign(1, least->k) < 0);
    const GameNumbers *most = game_numbers_get(world, find("most"));
    assert_true(most->a && most->b == 'z' && most->c == INT8_MAX && most->d == GAME_PLENTY &&
                most->e == INT64_MAX);
    assert_true(most->f == UINT8_MAX && most->g == UINT16_MAX && most->h == UINT32_MAX &&
                most->i == UINT64_MAX);
    assert_true(most->j == (float)0.1 && most->k == (double)1e300);
}

TEST(what_is_not_written_has_its_default)
{
    place("values.scene");
    assert_line(
        find("ace"),
        "#3 Pilot{name: \"Ann\", code: ['a', 'b', 'c', '\\x00'], rank: cadet, abilities: dash|cloak, skills: "
        "[1, 5, 0], mood: "
        "3} "
        "Shapes{grid: [[9, 9, 9], [8, 8, 8]], steps: [{x: 1, y: 0, near: none}, {x: 2, y: 0, near: none}, "
        "{x: 3, y: 0, near: none}], home: {x: 7, y: 5, near: none}} "
        "Path{items: [{x: 7, y: 1, near: none}, {x: 7, y: 2, near: none}]} Title{items: \"Ace\"}");
}

TEST(a_map_overrides_by_field_and_a_list_as_a_whole)
{
    place("values.scene");
    assert_line(
        find("variant"),
        "#4 Pilot{name: \"Ann\", code: ['x', '\\x00', '\\x00', '\\x00'], rank: captain, abilities: 0, "
        "skills: [1, 5, 2], mood: 3} "
        "Shapes{grid: [[1, 9, 9], [2, 3, 8]], steps: [{x: 7, y: 4, near: none}, {x: 7, y: 0, near: #3}, "
        "{x: 7, y: 0, near: none}], home: {x: 6, y: 5, near: none}} "
        "Path{items: [{x: 7, y: 0, near: none}, {x: 1, y: 0, near: none}, {x: 7, y: 0, near: #2}, "
        "{x: 2, y: 0, near: none}]} Title{items: \"Zo\xC3\xAB\"}");
    assert_line(find("emptied"), "#5 Path{items: []} Title{items: \"Ace\"}");
}

TEST(without_and_exact_take_off_what_the_type_has)
{
    place("values.scene");
    assert_line(find("bare"), "#6 Health{points: 10, most: 20} Enemy");
    assert_line(find("lazy"), "#7 Shield Enemy");
    assert_false(game_activity_has(world, find("bare")) || game_activity_has(world, find("lazy")));
}

TEST(a_variant_of_an_imported_prefab_has_its_own_state_and_the_rest_of_the_original)
{
    open_scene("level.scene");
    assert_line(spawn("Goblin"),
                "#1 Health{points: 5, most: 20} Title{items: \"Goblin\"} Shield Idle Enemies Enemy");
    assert_line(spawn("Archer"),
                "#2 Health{points: 5, most: 6} Title{items: \"Goblin\"} Working Enemies Enemy");
}

TEST(paths_lead_to_children_siblings_parents_and_other_entities)
{
    place("level.scene");
    assert_line(find("player"), "#1 Position{x: 3, y: 4} Aim{at: #2}");
    assert_line(find("player/right"), "#2 Position{x: 1, y: 1} Aim{at: #3} ChildOf(#1)");
    assert_line(find("player/left"), "#3 Position{x: -1, y: 2} Aim{at: #5} ChildOf(#1) Chases(#1)");
    assert_line(find("player/drone"), "#4 Position{x: 0, y: 1} Aim{at: #4} Chases(#1)");
    assert_string_equal(strstr(line_of(world, find("guard")), "Chases"),
                        "Chases(#3) Likes(#2){amount: 4, witness: none} Likes(#1){amount: 9, witness: none} "
                        "Likes(#5){amount: 4, witness: #1}");
}

TEST(placing_sets_only_the_fields_of_singletons_that_are_named)
{
    *game_score_get(world) = (GameScore){.lives = 1, .points = 70};
    game_party_push(world, WEFT_NO_ENTITY);
    place("level.scene");
    const GameScore *score = game_score_get(world);
    assert_true(score->lives == 3 && score->points == 70 && score->hero == find("player"));
    const GameParty *party = game_party_get(world);
    assert_true(party->count == 2 && party->items[0] == find("guard") && party->items[1] == find("player"));

    place("values.scene");
    assert_int_equal(game_score_get(world)->lives, 3);
    assert_int_equal(game_party_get(world)->count, 0);
}

TEST(an_index_finds_what_was_placed)
{
    place("values.scene");
    assert_int_equal(game_by_name_count(world, "Ann"), 2);
    assert_exactly(game_by_name_find(world, "Ann"), find("ace"));
}

/* `weft unpack` names the entity #12 "e12". */
static WeftEntity unpacked(unsigned long number)
{
    char name[32];
    (void)snprintf(name, sizeof name, "e%lu", number);
    return find(name);
}

static unsigned long number_of(WeftEntity entity)
{
    return (unsigned long)(entity >> WEFT_SLOT_BITS);
}

/* The line of a saved entity, with the numbers that the entities have once they are placed. */
static void renumber(const char *line, char *out)
{
    while (*line) {
        char *end = NULL;
        WeftEntity entity = *line == '#' ? unpacked(strtoul(line + 1, &end, 10)) : WEFT_NO_ENTITY;
        out += !end     ? sprintf(out, "%c", *line)
               : entity ? sprintf(out, "#%lu", number_of(entity))
                        : sprintf(out, "none");
        line = end ? end : line + 1;
    }
}

TEST(a_save_that_is_unpacked_and_packed_has_the_same_entities)
{
    GameWorld *loaded = game_world_create(NULL);
    assert_int_equal(game_world_load(loaded, WEFT_TEST_SOURCE_DIR "/played.save"), WEFT_OK);
    place("unpacked.scene");
    assert_true(game_entity_count(loaded) > 20);
    assert_int_equal(game_entity_count(world), game_entity_count(loaded));
    GAME_EACH (loaded, Everything, it) {
        WeftEntity entity = it.entity;
        static char expected[2048];
        renumber(line_of(loaded, entity), expected);
        assert_line(unpacked(number_of(entity)), expected);

        WeftEntity saved[16];
        WeftEntity placed[16];
        size_t count = game_entity_tree(loaded, entity, saved, COUNT(saved));
        assert_int_equal(game_entity_tree(world, unpacked(number_of(entity)), placed, COUNT(placed)), count);
        for (size_t i = 0; i < count; i++)
            assert_exactly(placed[i], unpacked(number_of(saved[i])));
    }
    assert_exactly(game_score_get(world)->hero, unpacked(number_of(game_score_get(loaded)->hero)));
    game_world_destroy(loaded);
}

int test_content(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(numbers_arrive_at_both_ends_of_their_ranges),
        SCENE_TEST(what_is_not_written_has_its_default),
        SCENE_TEST(a_map_overrides_by_field_and_a_list_as_a_whole),
        SCENE_TEST(without_and_exact_take_off_what_the_type_has),
        SCENE_TEST(a_variant_of_an_imported_prefab_has_its_own_state_and_the_rest_of_the_original),
        SCENE_TEST(paths_lead_to_children_siblings_parents_and_other_entities),
        SCENE_TEST(placing_sets_only_the_fields_of_singletons_that_are_named),
        SCENE_TEST(an_index_finds_what_was_placed),
        SCENE_TEST(a_save_that_is_unpacked_and_packed_has_the_same_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
