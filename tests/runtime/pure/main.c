/* Pure systems give what ordinary ones do, for values of every size and blocks of every density. */
#include "game.weft.h"
#include "testing.h"

#define TWINS(Name, body)        \
    GAME_SYSTEM(Pure##Name, it)  \
    {                            \
        body;                    \
    }                            \
    GAME_SYSTEM(Plain##Name, it) \
    {                            \
        body;                    \
    }

/* NOLINTBEGIN(bugprone-macro-parentheses): a type */
#define ADVANCE(value, Type)                               \
    uint32_t step = 100 / it.divisor->by + it.wind->force; \
    for (size_t i = 0; i < COUNT((value)->n); i++)         \
    (value)->n[i] = (Type)((value)->n[i] + (Type)(step + (uint32_t)i))
/* NOLINTEND(bugprone-macro-parentheses) */

TWINS(Byte, ADVANCE(it.byte, uint8_t))
TWINS(Odd, ADVANCE(it.odd, uint8_t))
TWINS(Word, ADVANCE(it.word, uint32_t))
TWINS(Pair, ADVANCE(it.pair, float))
TWINS(Triple, ADVANCE(it.triple, float))
TWINS(Quad, ADVANCE(it.quad, int32_t))
TWINS(Wide, ADVANCE(it.wide, uint64_t))
TWINS(Large, ADVANCE(it.large, uint32_t))
TWINS(Both, ADVANCE(it.word, uint32_t); it.pair->n[1] += it.dt * (float)(it.word->n[0] % 16))

enum { MOST_DIVISOR = 9, BLOCKS = 33, ENTITIES = 64 * BLOCKS };

/* Breaks the promise, to see what the body is given. As an index, an uninitialised value is Valgrind's to
 * find. */
static volatile size_t seen[256];

GAME_SYSTEM(Look, it)
{
    seen[(it.divisor->by | it.word->n[0] << 4) % 256]++;
}

static void play(GameWorld *world, WeftEntity *entities, uint64_t *seed)
{
    for (uint32_t i = 0; i < ENTITIES; i++) {
        if (!game_entity_alive(world, entities[i]))
            entities[i] = game_entity_create(world);
    }
    for (uint32_t i = 0; i < ENTITIES; i++) {
        /* From empty blocks to full ones, and the last with one run. */
        uint32_t absence = i / 64 * (i / 64) / 12;
        for (WeftComponentId id = GAME_COMPONENT_BYTE; id <= GAME_COMPONENT_LARGE; id++) {
            if (i >= ENTITIES - 64 ? i % 64 < 11 : random_below(seed, 100) >= absence)
                weft_component_set(game_world_manager(world), entities[i], id, NULL);
            else
                weft_component_remove(game_world_manager(world), entities[i], id);
        }
        game_divisor_set(world, entities[i], (GameDivisor){1 + random_below(seed, MOST_DIVISOR)});
        if (i < ENTITIES - 64 && random_below(seed, 400) < absence)
            (random_below(seed, 2)   ? game_frozen_add
             : random_below(seed, 2) ? game_lit_add
                                     : game_entity_destroy)(world, entities[i]);
    }
}

static GameWorld *create_with_every_other_system(WeftSystemId first, unsigned threads)
{
    GameWorld *world = game_world_create(&(WeftWorldDesc){.threads = threads});
    for (WeftSystemId id = 1; id <= GAME_SYSTEM_LOOK; id++)
        game_system_set_enabled(world, id, id % 2 == first % 2 && id != GAME_SYSTEM_LOOK);
    game_timing_enable(world, true);
    return world;
}

TEST(pure_and_ordinary_systems_give_the_same_hash_and_count_the_same_visits)
{
    static WeftEntity entities[3][ENTITIES];
    GameWorld *worlds[] = {create_with_every_other_system(GAME_SYSTEM_PLAIN_BYTE, 1),
                           create_with_every_other_system(GAME_SYSTEM_PURE_BYTE, 1),
                           create_with_every_other_system(GAME_SYSTEM_PURE_BYTE, 3)};
    for (uint64_t frame = 0; frame < 4; frame++) {
        for (size_t n = 0; n < COUNT(worlds); n++) {
            play(worlds[n], entities[n], &(uint64_t){frame});
            uint64_t before = game_world_hash(worlds[n]);
            assert_true(game_update(worlds[n], 0.5F));
            assert_int_not_equal(game_world_hash(worlds[n]), before);
            assert_int_equal(game_world_hash(worlds[n]), game_world_hash(worlds[0]));
        }
    }
    for (WeftSystemId id = GAME_SYSTEM_PURE_BYTE; id < GAME_SYSTEM_LOOK; id += 2)
        assert_int_equal(game_timing_of(worlds[1], id).visits, game_timing_of(worlds[0], id + 1).visits);
    for (size_t n = 0; n < COUNT(worlds); n++)
        game_world_destroy(worlds[n]);
}

static void expect_defaults_in_the_holes(GameWorld *world)
{
    for (size_t value = 0; value < COUNT(seen); value++)
        seen[value] = 0;
    assert_true(GAME_RUN_SYSTEM(world, Look, 0));
    assert_int_equal(seen[2], game_word_count(world));
    assert_in_range(seen[7], 1, 256 - game_word_count(world));
    for (size_t value = 0; value < COUNT(seen); value++)
        assert_true(value == 2 || value == 7 || !seen[value]);
}

TEST(holes_hold_the_defaults_after_play_a_restore_a_load_and_compaction)
{
    Probe probe = {0};
    WeftWorldDesc dirty = probe_desc(&probe);
    const WeftWorldDesc *descs[] = {NULL, &dirty};
    for (size_t n = 0; n < COUNT(descs); n++) {
        GameWorld *world = game_world_create(descs[n]);
        for (int i = 0; i < 256; i++) {
            WeftEntity entity = game_entity_create(world);
            if (i % 64 != 5) {
                game_word_add(world, entity);
                game_divisor_set(world, entity, (GameDivisor){2});
            }
        }
        expect_defaults_in_the_holes(world);

        GameWorld *restored = game_world_create(descs[n]);
        WeftSnapshot *snapshot = game_snapshot_create(world);
        assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
        assert_int_equal(game_snapshot_restore(restored, snapshot), WEFT_OK);
        expect_defaults_in_the_holes(restored);

        GameWorld *loaded = game_world_create(descs[n]);
        WeftBuffer save = {0};
        assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
        assert_int_equal(game_world_load_memory(loaded, save.data, save.size), WEFT_OK);
        expect_defaults_in_the_holes(loaded);

        assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
        expect_defaults_in_the_holes(world);

        game_buffer_release(world, &save);
        game_snapshot_destroy(snapshot);
        game_world_destroy(loaded);
        game_world_destroy(restored);
        game_world_destroy(world);
    }
}

int main(void)
{
#ifdef __AVX2__
    if (!__builtin_cpu_supports("avx2"))
        return puts("skipped: this processor has no AVX2") < 0;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pure_and_ordinary_systems_give_the_same_hash_and_count_the_same_visits),
        cmocka_unit_test(holes_hold_the_defaults_after_play_a_restore_a_load_and_compaction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
