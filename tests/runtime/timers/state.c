/* Timers in snapshots, hashes, saves, copies and reloads. */
#include "carry.h"
#include "fixture.h"
#include "later.weft.h"
#include "reseal.h"
#include "retiring.weft.h"
#include "timeless.weft.h"
#include "tracking.weft.h"
#include "untimed.weft.h"

static WeftEntity waiting_crop(void)
{
    GameRipen value = {0};
    assert_int_equal(weft_event_timers(MANAGER, GAME_EVENT_RIPEN, NULL, &value, 1), 1);
    return value.crop;
}

TEST(a_restore_brings_timers_back_and_leaves_local_ones_alone)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftEntity entity = hasty(2);
    WeftTimer early = ripen(1, 1);
    game_snapshot_take(world, snapshot);
    uint64_t hash = game_world_hash(world);
    game_flash_add_for(world, entity, 4);
    WeftTimer chime = game_chime_emit_after(world, (GameChime){game_entity_create(world)}, 4);
    play(3);
    WeftTimer late = ripen(2, 1);
    game_snapshot_restore(world, snapshot);
    assert_int_equal(game_world_hash(world), hash);
    assert_false(game_ripen_cancel(world, late));
    assert_true(game_ripen_time_left(world, early) == 1 && game_haste_time_left(world, entity) == 2);
    assert_true(game_chime_time_left(world, chime) == 1 && game_flash_time_left(world, entity) == 1);
    play(1);
    assert_trace(probe, "1 1");
    GAME_EACH_EVENT (world, Chime, it) {
        probe_note(&probe, "%d", it.chime->about == WEFT_NO_ENTITY);
    }
    assert_trace(probe, "1");
    game_snapshot_destroy(snapshot);
}

static void take(GameWorld *owner, UNUSED WeftEntity entity, void *snapshot)
{
    assert_int_equal(game_snapshot_take(owner, snapshot), WEFT_OK);
}

TEST(a_snapshot_from_the_middle_of_firing_keeps_the_rest)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_listener_add(world, GAME_FAMILY_HASTE, &(GameListener){.removed = take, .user = snapshot});
    hasty(1);
    ripen(1, 1);
    play(1);
    game_snapshot_restore(world, snapshot);
    play(0);
    assert_trace(probe, "1 1");
    game_snapshot_destroy(snapshot);
}

TEST(the_hash_owes_nothing_to_the_age_of_the_world)
{
    GameWorld *old = game_world_create(NULL);
    game_phase_run(old, GAME_PHASE_PLAY, 1e6F);
    game_ripen_emit_after(old, (GameRipen){0}, 3);
    ripen(0, 3);
    assert_int_equal(game_world_hash(world), game_world_hash(old));
    assert_false(game_world_diff(world, old, NULL));

    WeftDifference difference;
    play(1);
    assert_int_not_equal(game_world_hash(world), game_world_hash(old));
    assert_true(game_world_diff(world, old, &difference));
    assert_string_equal(difference.text, "Ripen: a timer has less time left in the first world");
    game_phase_run(old, GAME_PHASE_PLAY, 1);
    WeftEntity entity = hasty(1);
    game_haste_add(old, game_entity_create(old));
    assert_true(game_world_diff(world, old, &difference) && difference.entity == entity);
    game_world_destroy(old);
}

TEST(clearing_cancels_for_good)
{
    WeftTimer timer = ripen(1, 1);
    game_world_clear(world);
    ripen(2, 1);
    assert_false(game_ripen_cancel(world, timer));
    play(1);
    assert_trace(probe, "2");
}

TEST(copies_have_the_time_that_was_left)
{
    WeftEntity entity = hasty(4);
    WeftBuffer part = {0};
    play(1);
    WeftEntity clone = game_entity_clone(world, entity);
    assert_exactly(game_haste_time_left(world, clone), 3);
    game_ripen_emit_after(world, (GameRipen){entity, 1}, 100);
    assert_int_equal(game_world_save_entities(world, &entity, 1, &part), WEFT_OK);
    game_entity_destroy(world, entity);
    play(10);
    assert_int_equal(game_haste_count(world), 0);
    assert_int_equal(
        game_world_merge(world, part.data, part.size, &(GameWorld_MergeDesc){.keep_uuids = true}), WEFT_OK);
    assert_exactly(game_haste_time_left(world, waiting_crop()), 3);
    play(3);
    assert_int_equal(game_haste_count(world), 0);
    game_buffer_release(world, &part);
}

TEST(timers_follow_their_entities_through_a_compaction_and_back)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftEntity gap = game_entity_create(world);
    WeftEntity entity = hasty(2);
    game_entity_destroy(world, gap);
    game_ripen_emit_after(world, (GameRipen){entity, 1}, 3);
    game_flash_add_for(world, entity, 1.5F);
    game_snapshot_take(world, snapshot);
    game_world_compact(world, NULL, NULL);
    play(1);
    assert_int_not_equal(waiting_crop(), entity);
    assert_exactly(game_haste_time_left(world, waiting_crop()), 1);
    game_snapshot_restore(world, snapshot);
    assert_int_equal(waiting_crop(), entity);
    play(0.5F);
    assert_false(game_flash_has(world, entity));
    game_snapshot_destroy(snapshot);
}

TEST(a_prefab_s_time_runs_from_its_spawn)
{
    WeftScene *scene = weft_scene_open(MANAGER, "potions.scene");
    play(10);
    WeftEntity potion = weft_prefab_spawn(weft_scene_prefab(scene, "Potion"));
    assert_true(weft_scene_place(scene));
    WeftEntity lasting = weft_scene_find(scene, "lasting");
    assert_true(game_calm_has(world, lasting) && game_stunned_has(world, potion));
    play(2);
    assert_int_equal(game_shield_count(world), 0);
    assert_true(game_haste_time_left(world, potion) == 3 && game_haste_time_left(world, lasting) == INFINITY);
    weft_scene_close(scene);
}

/* With stamps, each take and restore copies only what was written since. */
TEST(a_ring_of_snapshots_misses_no_write)
{
    enum { RING = 4, CROPS = 300 };
    TrackingWorld *field = tracking_world_create(NULL);
    TrackingCommands *commands = tracking_commands_create(field);
    WeftSnapshot *ring[RING];
    uint64_t hashes[RING];
    WeftEntity crops[CROPS];
    WeftTimer timers[CROPS] = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i < CROPS; i++)
        crops[i] = tracking_entity_create(field);
    for (uint32_t frame = 0; frame < 1500; frame++) {
        for (uint32_t edits = random_below(&seed, frame % 50 ? 8 : 400); edits; edits--) {
            size_t i = random_below(&seed, CROPS);
            float seconds = (float)random_below(&seed, 100) * (i % 2 ? 0.01F : 1);
            tracking_ripen_cancel(field, timers[i]);
            if (i % 3 == 0)
                tracking_haste_add_for(field, crops[i], seconds);
            else if (i % 3 == 1)
                timers[i] = tracking_ripen_emit_after(field, (TrackingRipen){frame}, seconds);
            else
                timers[i] = tracking_ripen_defer_emit_after(commands, (TrackingRipen){frame}, seconds);
        }
        tracking_commands_submit(commands);
        tracking_update(field, frame % 200 == 199 ? 100 : 0.05F);
        tracking_ripen_clear(field);
        size_t n = frame < RING ? frame : random_below(&seed, RING);
        if (frame < RING)
            ring[n] = tracking_snapshot_create(field);
        if (frame < RING || random_below(&seed, 3)) {
            assert_int_equal(tracking_snapshot_take(field, ring[n]), WEFT_OK);
            hashes[n] = tracking_world_hash(field);
            continue;
        }
        assert_int_equal(tracking_snapshot_restore(field, ring[n]), WEFT_OK);
        assert_int_equal(tracking_world_hash(field), hashes[n]);
        assert_true(weft_world_validate(tracking_world_manager(field)));
    }
    for (size_t n = 0; n < RING; n++) {
        uint64_t hash;
        assert_int_equal(tracking_snapshot_hash(ring[n], &hash), WEFT_OK);
        assert_int_equal(hash, hashes[n]);
        tracking_snapshot_destroy(ring[n]);
    }
    tracking_world_destroy(field);
}

/* What timers.save holds. */
static WeftTimer set_the_scene(WeftEntity *entity)
{
    *entity = hasty(4);
    game_ripen_cancel(world, ripen(0, 1));
    WeftTimer timer = game_ripen_emit_after(world, (GameRipen){*entity, 5}, 3);
    play(1);
    return timer;
}

TEST(a_stored_save_loads)
{
    WeftEntity entity;
    WeftTimer timer = set_the_scene(&entity);
    uint64_t hash = game_world_hash(world);
    game_world_clear(world);
    assert_int_equal(game_world_load(world, WEFT_TEST_SOURCE_DIR "/timers.save"), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    assert_true(game_ripen_time_left(world, timer) == 2 && game_haste_time_left(world, entity) == 3);
}

TEST(a_load_and_a_reload_follow_renames_and_new_types)
{
    WeftEntity entity;
    WeftTimer timer = set_the_scene(&entity);
    WeftBuffer save = {0};
    game_flash_add_for(world, entity, 1);
    WeftTimer chime = game_chime_emit_after(world, (GameChime){entity}, 1);
    game_world_save_memory(world, &save);
    for (int reloads = 0; reloads < 2; reloads++) {
        LaterWorld *later = later_world_create(NULL);
        assert_true(reloads ? weft_carry_state(MANAGER, later_world_manager(later))
                            : later_world_load_memory(later, save.data, save.size) == WEFT_OK);
        assert_true(later_grown_time_left(later, timer) == 2 && later_speed_time_left(later, entity) == 3);
        assert_exactly(later_chime_time_left(later, chime) + later_flash_time_left(later, entity),
                       (float)reloads * 2);
        later_update(later, 2);
        LaterGrown grown;
        assert_int_equal(weft_event_read(later_world_manager(later), LATER_EVENT_GROWN, &grown, 1), 1);
        assert_true(grown.size == 7 && grown.number == 5 && grown.plant == entity);
        assert_false(later_flash_has(later, entity) || later_grown_emit_after(later, grown, 1) == timer);
        assert_true(weft_world_validate(later_world_manager(later)));
        later_world_destroy(later);
    }
    game_buffer_release(world, &save);
}

TEST(timers_that_lose_their_place_are_refused_until_retired)
{
    WeftWorldDesc desc = probe_desc(&probe);
    UntimedWorld *untimed = untimed_world_create(&desc);
    RetiringWorld *retiring = retiring_world_create(&desc);
    TimelessWorld *timeless = timeless_world_create(&desc);
    WeftEntity entity;
    WeftTimer timer = set_the_scene(&entity);
    WeftBuffer save = {0};
    game_world_save_memory(world, &save);
    assert_int_equal(untimed_world_load_memory(untimed, save.data, save.size), WEFT_ERROR_SCHEMA);
    assert_int_equal(probe.errors--, 2);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "list Ripen.timed under `retired`");
    assert_int_equal(timeless_world_load_memory(timeless, save.data, save.size), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "list timers under `retired`");
    assert_int_equal(retiring_world_load_memory(retiring, save.data, save.size), WEFT_OK);
    assert_true(retiring_haste_has(retiring, entity));

    game_ripen_cancel(world, timer);
    game_haste_add_for(world, entity, INFINITY);
    game_world_save_memory(world, &save);
    assert_int_equal(untimed_world_load_memory(untimed, save.data, save.size), WEFT_OK);
    assert_int_equal(timeless_world_load_memory(timeless, save.data, save.size), WEFT_OK);
    uint64_t hash = game_world_hash(world);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    untimed_world_destroy(untimed);
    retiring_world_destroy(retiring);
    timeless_world_destroy(timeless);
    game_buffer_release(world, &save);
}

TEST(a_damaged_section_is_refused_or_gives_a_sound_world)
{
    WeftEntity entity;
    WeftBuffer save = {0};
    set_the_scene(&entity);
    game_crop_add(world, entity);
    game_phase_run(world, GAME_PHASE_FARM, 0);
    game_world_save_memory(world, &save);
    unsigned char *bytes = save.data;
    size_t start = 0;
    while (memcmp(bytes + start, "timers", sizeof "timers") != 0)
        start++;
    for (size_t at = start * 8; at < (save.size - 8) * 8; at++) {
        uint64_t hash = game_world_hash(world);
        bytes[at / 8] ^= (unsigned char)(1 << at % 8);
        reseal(bytes, save.size);
        if (game_world_load_memory(world, bytes, save.size) != WEFT_OK)
            assert_int_equal(game_world_hash(world), hash);
        bytes[at / 8] ^= (unsigned char)(1 << at % 8);
        assert_valid(MANAGER, probe);
        ripen(0, 1);
        play(10);
    }
    assert_true(probe.errors > 100);
    probe.errors = 0;
    game_buffer_release(world, &save);
}

int test_state(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_restore_brings_timers_back_and_leaves_local_ones_alone),
        WORLD_TEST(a_snapshot_from_the_middle_of_firing_keeps_the_rest),
        WORLD_TEST(the_hash_owes_nothing_to_the_age_of_the_world),
        WORLD_TEST(clearing_cancels_for_good),
        WORLD_TEST(copies_have_the_time_that_was_left),
        WORLD_TEST(timers_follow_their_entities_through_a_compaction_and_back),
        WORLD_TEST(a_prefab_s_time_runs_from_its_spawn),
        WORLD_TEST(a_ring_of_snapshots_misses_no_write),
        WORLD_TEST(a_stored_save_loads),
        WORLD_TEST(a_load_and_a_reload_follow_renames_and_new_types),
        WORLD_TEST(timers_that_lose_their_place_are_refused_until_retired),
        WORLD_TEST(a_damaged_section_is_refused_or_gives_a_sound_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
