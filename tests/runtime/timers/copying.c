/* Waiting events and WeftTimer fields in clones, merges and partial saves. */
#include "farm.weft.h"
#include "fixture.h"

#include <weft/extension.h>

static FarmWorld *farm;
static WeftBuffer part;

static void open_farm(void)
{
    WeftWorldDesc desc = probe_desc(&probe);
    farm = farm_world_create(&desc);
}

static void close_farm(void)
{
    assert_valid(farm_world_manager(farm), probe);
    farm_buffer_release(farm, &part);
    farm_world_destroy(farm);
}

static WeftTimer timer_of(WeftEntity crop)
{
    return farm_crop_get(farm, crop)->timer;
}

static WeftEntity sow(float seconds)
{
    WeftEntity crop = farm_entity_create(farm);
    WeftTimer timer = farm_ripen_emit_after(farm, (FarmRipen){.crop = crop}, seconds);
    farm_crop_set(farm, crop, (FarmCrop){timer, timer});
    return crop;
}

static size_t waiting(void)
{
    return weft_event_timers(farm_world_manager(farm), FARM_EVENT_RIPEN, NULL, NULL, 0);
}

/* The one event that comes in that time. */
static FarmRipen ripens_in(float seconds)
{
    FarmRipen events[2];
    farm_update(farm, seconds);
    assert_int_equal(weft_event_read(farm_world_manager(farm), FARM_EVENT_RIPEN, events, 2), 1);
    farm_ripen_clear(farm);
    return events[0];
}

static void send_away(WeftEntity entity)
{
    assert_int_equal(farm_world_save_entities(farm, &entity, 1, &part), WEFT_OK);
    farm_entity_destroy(farm, entity);
}

static void note_arrival(UNUSED FarmWorld *owner, UNUSED WeftEntity saved, WeftEntity entity, void *last)
{
    *(WeftEntity *)last = entity;
}

static WeftEntity merge_part(bool keep_uuids)
{
    WeftEntity last = WEFT_NO_ENTITY;
    FarmWorld_MergeDesc desc = {.placed = note_arrival, .user = &last, .keep_uuids = keep_uuids};
    farm_world_merge(farm, part.data, part.size, &desc);
    return last;
}

TEST(a_clone_has_events_of_its_own)
{
    open_farm();
    WeftEntity crop = sow(5);
    WeftEntity plot = farm_entity_create(farm);
    farm_owns_link(farm, crop, plot);
    farm_update(farm, 2);
    WeftEntity clone = farm_entity_clone(farm, crop);
    assert_true(farm_owns_source(farm, plot) == crop && !farm_owns_has(farm, clone));
    assert_exactly(farm_ripen_time_left(farm, timer_of(clone)), 3);
    assert_int_equal(farm_by_timer_find(farm, timer_of(clone)), clone);
    assert_int_equal(farm_crop_get(farm, clone)->number, timer_of(crop));
    assert_true(farm_ripen_cancel(farm, timer_of(crop)));
    assert_int_equal(ripens_in(3).crop, clone);
    close_farm();
}

TEST(timers_are_followed_in_lists_links_and_events)
{
    open_farm();
    WeftEntity crop = sow(5);
    WeftEntity leaf = farm_entity_create(farm);
    WeftEntity farmer = farm_entity_create(farm);
    WeftTimer rain = farm_rain_emit_after(farm, (FarmRain){0}, 9);
    WeftTimer first = farm_ripen_emit_after(farm, (FarmRipen){leaf, farmer, timer_of(crop)}, 1);
    farm_part_of_link(farm, leaf, crop);
    farm_plans_assign(farm, crop, (WeftTimer[]){rain, timer_of(crop)}, 2);
    farm_tends_set(farm, crop, leaf, (FarmTends){timer_of(crop)});
    WeftEntity tree[2];
    farm_entity_tree(farm, crop, tree, 2);
    assert_int_equal(farm_world_save_entities(farm, tree, 2, &part), WEFT_OK);
    WeftEntity copy = farm_entity_clone(farm, crop);
    farm_ripen_cancel(farm, first);
    for (int pasted = 0; pasted < 2; pasted++) {
        copy = pasted ? farm_part_of_target(farm, merge_part(false)) : copy;
        farm_entity_tree(farm, copy, tree, 2);
        assert_int_not_equal(timer_of(copy), timer_of(crop));
        assert_int_equal(farm_plans_get(farm, copy)->items[0], pasted ? WEFT_NO_TIMER : rain);
        assert_int_equal(farm_plans_get(farm, copy)->items[1], timer_of(copy));
        assert_int_equal(farm_tends_get(farm, copy, tree[1])->until, timer_of(copy));
        FarmRipen event = ripens_in(1);
        assert_true(event.crop == tree[1] && event.rival == timer_of(copy));
        assert_int_equal(event.farmer, pasted ? WEFT_NO_ENTITY : farmer);
    }
    farm_entity_clone(farm, farmer);
    assert_int_equal(waiting(), 3);
    close_farm();
}

TEST(an_event_that_came_while_its_entity_was_away_comes_again)
{
    open_farm();
    WeftEntity crop = sow(5);
    farm_update(farm, 2);
    send_away(crop);
    assert_false(farm_entity_alive(farm, ripens_in(10).crop));
    crop = merge_part(true);
    assert_exactly(farm_ripen_time_left(farm, timer_of(crop)), 3);
    assert_int_equal(ripens_in(3).crop, crop);
    close_farm();
}

TEST(an_event_that_still_waits_is_resumed_and_not_doubled)
{
    open_farm();
    WeftEntity crop = sow(5);
    WeftTimer timer = timer_of(crop);
    WeftTimer rain = farm_rain_emit_after(farm, (FarmRain){0}, 50);
    farm_plans_push(farm, crop, rain);
    send_away(crop);
    WeftTimer later = farm_ripen_emit_after(farm, (FarmRipen){.crop = crop}, 50);
    for (int visits = 0; visits < 3; visits++) {
        farm_entity_destroy(farm, crop);
        farm_update(farm, 4);
        crop = merge_part(true);
        assert_true(timer_of(crop) == timer && farm_ripen_time_left(farm, timer) == 5 && waiting() == 2);
    }
    assert_true(farm_plans_get(farm, crop)->items[0] == rain && farm_ripen_time_left(farm, later) == 38);
    assert_int_equal(ripens_in(5).crop, crop);
    close_farm();
}

TEST(a_timer_from_another_world_is_not_taken_for_one_of_this)
{
    for (int way = 0; way < 3; way++) {
        open_farm();
        WeftEntity crop = sow(1);
        ripens_in(1);
        if (way == 2)
            assert_int_equal(farm_world_save_memory(farm, &part), WEFT_OK);
        else
            send_away(crop);
        farm_world_destroy(farm);
        open_farm();
        WeftEntity native = sow(1);
        assert_false(farm_ripen_cancel(farm, timer_of(merge_part(way == 0))));
        assert_int_equal(ripens_in(1).crop, native);
        close_farm();
    }
}

TEST(a_mod_s_timer_field_follows_a_clone)
{
    WeftExtension *mod = weft_extension_create(NULL);
    assert_int_equal(weft_extension_add_scene(mod, "fuses.scene"), WEFT_OK);
    farm = farm_world_create(&(WeftWorldDesc){.extension = mod});
    weft_extension_destroy(mod);
    WeftManager *manager = farm_world_manager(farm);
    WeftComponentId fuse = weft_component_find(manager, "Fuse");
    WeftEntity crop = sow(5);
    weft_component_set(manager, crop, fuse, &(WeftTimer){timer_of(crop)});
    WeftEntity clone = farm_entity_clone(farm, crop);
    assert_int_equal(*(const WeftTimer *)weft_component_peek(manager, clone, fuse), timer_of(clone));
    close_farm();
}

TEST(a_copy_that_fails_sets_no_timer)
{
    open_farm();
    WeftEntity crop = sow(5);
    farm_scarce_add(farm, crop);
    uint64_t hash = farm_world_hash(farm);
    assert_int_equal(farm_entity_clone(farm, crop), WEFT_NO_ENTITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Scarce");
    assert_int_equal(farm_world_hash(farm), hash);
    close_farm();
}

TEST(the_memory_for_timers_covers_cloning_them)
{
    enum { EACH = 1000 };
    static unsigned char memory[FARM_WORLD_BYTES + FARM_TIMERS_BYTES(2 * EACH, FarmRipen)];
    farm = farm_world_create(&(WeftWorldDesc){.memory = memory, .memory_size = sizeof memory});
    WeftEntity crop = sow(1);
    for (int i = 1; i < EACH; i++)
        farm_ripen_emit_after(farm, (FarmRipen){.crop = crop}, 1);
    assert_int_not_equal(farm_entity_clone(farm, crop), WEFT_NO_ENTITY);
    assert_int_equal(waiting(), 2 * EACH);
    close_farm();
}

int test_copying(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_clone_has_events_of_its_own),
        WORLD_TEST(timers_are_followed_in_lists_links_and_events),
        WORLD_TEST(an_event_that_came_while_its_entity_was_away_comes_again),
        WORLD_TEST(an_event_that_still_waits_is_resumed_and_not_doubled),
        WORLD_TEST(a_timer_from_another_world_is_not_taken_for_one_of_this),
        WORLD_TEST(a_mod_s_timer_field_follows_a_clone),
        WORLD_TEST(a_copy_that_fails_sets_no_timer),
        WORLD_TEST(the_memory_for_timers_covers_cloning_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
