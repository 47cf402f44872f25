/* Saves that are cut short, corrupt, foreign or forged. `other` must come through each unchanged. */
#include "fixture.h"

static Cast cast;
static uint64_t untouched;

static int save_scene(void **state)
{
    set_up(state);
    cast = scene_populate(world);
    game_entity_add(world, (WeftUuid){{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17}});
    game_door_spawn(other, NULL);
    untouched = game_world_hash(other);
    return (int)game_world_save_memory(world, &save);
}

#undef STATE_TEST
#define STATE_TEST(name) cmocka_unit_test_setup_teardown(name, save_scene, tear_down)

/* Of just that size, so that a sanitizer sees any read past its end. */
static unsigned char *copy_of(size_t size)
{
    unsigned char *copy = calloc(size + !size, 1);
    assert_non_null(copy);
    return memcpy(copy, save.data, size < save.size ? size : save.size);
}

static WeftStatus load_and_free(unsigned char *copy, size_t size)
{
    WeftStatus status = game_world_load_memory(other, copy, size);
    free(copy);
    assert_valid(game_world_manager(other), probe);
    if (status != WEFT_OK)
        assert_int_equal(game_world_hash(other), untouched);
    return status;
}

TEST(every_truncation_is_refused)
{
    for (size_t size = 0; size < save.size; size++) {
        assert_refused(load_and_free(copy_of(size), size), WEFT_ERROR_FORMAT, size ? "cut short" : "empty");
        if (size < 28)
            continue;
        unsigned char *resealed = copy_of(size);
        reseal(resealed, size);
        assert_refused(load_and_free(resealed, size), WEFT_ERROR_FORMAT, "damaged");
    }
}

TEST(a_flipped_bit_anywhere_is_refused)
{
    for (size_t at = 0; at < save.size; at++) {
        unsigned char *copy = copy_of(save.size);
        copy[at] ^= (unsigned char)(1 << at % 8);
        assert_int_not_equal(load_and_free(copy, save.size), WEFT_OK);
        assert_int_equal(probe.errors--, 1);
        assert_true(at < 20 || strstr(probe.message, "checksum"));
    }
}

TEST(foreign_newer_and_overlong_files_are_told_apart)
{
    assert_refused(game_world_load_memory(other, "{\"level\": 3}", 12), WEFT_ERROR_FORMAT, "not a Weft save");
    assert_refused(game_world_load_memory(other, NULL, 100), WEFT_ERROR_FORMAT, "empty");
    unsigned char *copy = copy_of(save.size);
    copy[8] = 3;
    assert_refused(load_and_free(copy, save.size), WEFT_ERROR_VERSION, "format 3, from a newer Weft");
    assert_refused(load_and_free(copy_of(save.size + 1), save.size + 1), WEFT_ERROR_FORMAT, "should have");
    copy = copy_of(save.size + 1);
    reseal(copy, save.size + 1);
    assert_refused(load_and_free(copy, save.size + 1), WEFT_ERROR_FORMAT, "left over");
}

TEST(any_forged_byte_is_refused_or_gives_a_world_that_works)
{
    size_t accepted = 0;
    for (size_t at = 20; at < save.size - 8; at++) {
        unsigned char *copy = copy_of(save.size);
        copy[at] ^= at % 2 ? 1 : 0xFF;
        reseal(copy, save.size);
        if (load_and_free(copy, save.size) == WEFT_OK) {
            accepted++;
            game_update(other, 0.02F);
            game_world_clear(other);
            assert_int_equal(game_entity_count(other) + game_child_of_count(other), 0);
            untouched = game_world_hash(other);
        }
        probe.errors = 0;
    }
    assert_in_range(accepted, 1, save.size / 2);
}

/* The place just after the first occurrence of these bytes. */
static size_t after(const void *bytes, size_t size)
{
    for (size_t at = 0; at + size <= save.size; at++) {
        if (memcmp((unsigned char *)save.data + at, bytes, size) == 0)
            return at + size;
    }
    fail_msg("the save lacks those bytes");
    return 0;
}

#define AFTER(literal) after(literal, sizeof(literal) - 1)

static WeftStatus forge_bytes(size_t at, const void *bytes, size_t size)
{
    unsigned char *copy = copy_of(save.size);
    memcpy(copy + at, bytes, size);
    reseal(copy, save.size);
    return load_and_free(copy, save.size);
}

#define assert_damaged(at, literal, mentioning) \
    assert_refused(forge_bytes(at, literal, sizeof(literal) - 1), WEFT_ERROR_FORMAT, mentioning)

enum { NEXT_HANDLE = 20, BLOCKS = 28, HOMES = 32 + 4 * 8, HANDLES = HOMES + 4 * 4 };

TEST(impossible_entities_are_refused)
{
    assert_damaged(NEXT_HANDLE, "\1", "next handle is impossible");
    assert_damaged(NEXT_HANDLE + 3, "\5", "never issued");
    assert_damaged(HANDLES, "\7", "never issued");
    assert_damaged(HANDLES + 3, "\0", "never issued");
    assert_damaged(HOMES, "\5", "belongs to no entity type");
    assert_damaged(AFTER("Frozen\0\2\1\0\0\0") + 4, "\2", "not alive, in Frozen");
    assert_damaged(AFTER("Frozen\0\2\1\0\0\0") + 4, "\0", "empty or out of order, in Frozen");
    assert_refused(forge_bytes(AFTER("Rock\0\4\1\0\0\0"), "\1", 1), WEFT_ERROR_SCHEMA, "both Ship and Rock");
}

TEST(a_size_is_checked_before_room_is_made_for_it)
{
    size_t before = probe.allocations;
    assert_damaged(BLOCKS, "\0\0\4\0", "past the end");
    assert_in_range(probe.allocations - before, 0, 1);
    assert_damaged(AFTER("Tally\0"), "\0\0\0\0\0\1\0\0", "the save is damaged");
    assert_damaged(AFTER("tiles\0\1"), "\xFF\xFF\xFF\x7F", "too long, in Map");
    assert_damaged(AFTER("hello") - 9, "\0\0\0\1", "past the end, in Note");
}

TEST(a_shared_or_nil_uuid_is_refused)
{
    size_t first = after(SCENE_UUID.bytes, 16) - 16;
    assert_damaged(first + 15, "\x11", "two entities share one");
    assert_refused(forge_bytes(first, (WeftUuid){{0}}.bytes, 16), WEFT_ERROR_FORMAT, "nil");
    WeftUuid derived[] = {game_entity_uuid(world, cast.ship),
                          game_entity_uuid(world, game_entity_create(world))};
    for (size_t i = 0; i < COUNT(derived); i++)
        assert_refused(forge_bytes(first, derived[i].bytes, 16), WEFT_ERROR_FORMAT, "two entities share one");
    assert_damaged(first - 4, "\x3F", "slot is empty");
}

TEST(impossible_links_are_refused)
{
    size_t links = AFTER("ChildOf\0\5\3\0\0\0");
    assert_damaged(links, "\x3F", "not alive, in ChildOf");
    assert_damaged(links + 4, "\xFF\xFF\xFF\xFF", "not alive, in ChildOf");
    assert_damaged(links + 8, "\3", "repeated");
    assert_refused(forge_bytes(links + 8, "\x40", 1), WEFT_ERROR_CYCLE, "ChildOf links form a cycle");
}

TEST(impossible_values_are_refused)
{
    size_t health = AFTER("\xD6\xFF\xFF\xFF\x2C\x01");
    assert_damaged(health, "\4", "enum is outside its values, in Health");
    assert_damaged(health + 4, "\2", "bool");
    assert_damaged(AFTER("hel"), "\0", "string is malformed, in Note");
    assert_damaged(AFTER("hello") - 9, "\x09", "string is malformed, in Note");
    assert_damaged(AFTER("Simulate\0") + 6, "\xF0\x7F", "not finite, in Simulate");
    assert_damaged(AFTER("Simulate\0") + 7, "\xBF", "negative");
    assert_damaged(AFTER("Cheat\0") + 12, "\x10", "switch");
    assert_damaged(AFTER("Posi"), "%", "name is malformed");
}

TEST(types_nested_without_end_are_refused)
{
    static const char level[] = "a\0\0\x0F"
                                "T\0\1\0\0";
    size_t start = AFTER("Position\0\1\2\0\0\0");
    size_t size = start + 10000 * sizeof level + 8;
    unsigned char *copy = copy_of(size);
    for (size_t at = start; at < size - 8; at += sizeof level)
        memcpy(copy + at, level, sizeof level);
    reseal(copy, size);
    assert_refused(load_and_free(copy, size), WEFT_ERROR_FORMAT, "nested too deeply");
}

int test_damage(void)
{
    const struct CMUnitTest tests[] = {
        STATE_TEST(every_truncation_is_refused),
        STATE_TEST(a_flipped_bit_anywhere_is_refused),
        STATE_TEST(foreign_newer_and_overlong_files_are_told_apart),
        STATE_TEST(any_forged_byte_is_refused_or_gives_a_world_that_works),
        STATE_TEST(impossible_entities_are_refused),
        STATE_TEST(a_size_is_checked_before_room_is_made_for_it),
        STATE_TEST(a_shared_or_nil_uuid_is_refused),
        STATE_TEST(impossible_links_are_refused),
        STATE_TEST(impossible_values_are_refused),
        STATE_TEST(types_nested_without_end_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
