/* Values that are too large for the stack, and chunks that are too large for 32 bits. */
#include "game.weft.h"
#include "world_fixture.h"

static void send_photo(uint8_t shade)
{
    static GamePhoto photo;
    memset(photo.pixels, shade, sizeof photo.pixels);
    WeftManager *manager = game_world_manager(world);
    assert_true(weft_event_emit(manager, weft_event_find(manager, "Photo"), &photo));
}

GAME_SYSTEM(Develop, it)
{
    game_photo_clear(it.world);
    send_photo(9);
    probe_note(&probe, "%d", it.photo->pixels[299999]);
}

TEST(a_large_component_is_added_and_spawned_in_place)
{
    assert_int_equal(game_tiles_add(world, game_entity_create(world))->height, 7);
    static GameLevel level;
    level.tiles.height = 8;
    assert_int_equal(game_tiles_get(world, game_level_spawn(world, &level))->height, 8);
}

TEST(each_loop_has_its_own_copy_of_a_large_event)
{
    send_photo(1);
    send_photo(2);
    GAME_EACH_EVENT (world, Photo, outer) {
        GAME_EACH_EVENT (world, Photo, inner)
            probe_note(&probe, "%d%d", outer.photo->pixels[0], inner.photo->pixels[0]);
    }
    assert_trace(probe, "11 12 21 22");
    game_update(world, 0);
    size_t allocations = probe.allocations;
    game_update(world, 0);
    assert_trace(probe, "1 9");
    assert_int_equal(probe.allocations, allocations);
}

TEST(a_reader_with_no_room_for_its_copy_keeps_its_events)
{
    send_photo(1);
    probe.refuse_all = true;
    assert_false(game_update(world, 0));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Photo");
    probe.refuse_all = false;
    assert_true(game_update(world, 0));
    assert_trace(probe, "1");
}

static void *allocate_little(size_t size, size_t align, void *user)
{
    return size < (1 << 20) ? probe_allocate(size, align, user) : NULL;
}

TEST(a_chunk_of_four_gigabytes_is_refused_and_its_size_does_not_wrap)
{
    WeftWorldDesc desc = probe_desc(&probe);
    desc.allocator.allocate = allocate_little;
    GameWorld *small = game_world_create(&desc);
    assert_null(game_planet_add(small, game_entity_create(small)));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Planet");
    game_world_destroy(small);
    assert_true(WEFT_SIZE(WEFT_POOL_BYTES(1, GamePlanet)) >= 0x7FFFFFFF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_large_component_is_added_and_spawned_in_place),
        WORLD_TEST(each_loop_has_its_own_copy_of_a_large_event),
        WORLD_TEST(a_reader_with_no_room_for_its_copy_keeps_its_events),
        WORLD_TEST(a_chunk_of_four_gigabytes_is_refused_and_its_size_does_not_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
