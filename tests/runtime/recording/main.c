/* Whatever a game does while it is recorded, each frame reads back and restores as it was. */
#include "game.weft.h"
#include "state/checksum.h"
#include "testing.h"
#include "wire.h"

#include <weft/extension.h>
#include <weft/validate.h>

enum { PAUSE = 13, RECORD = 15, SEEK = 16, BRANCH = 17, HISTORY = 18 };
enum { SEEDS = 30, FRAMES = 150, KNOWN = 24 };

typedef struct Past {
    uint64_t hash;
    uint64_t entities; /* a digest of what a history shows of each */
} Past;

static Wire wire;
static Probe probe;
static GameWorld *world;
static uint64_t seed;
static WeftEntity known[KNOWN]; /* alive or not */
static WeftBuffer save;
static Past pasts[FRAMES + 1]; /* by frame */

static WeftInspector *inspector(void)
{
    return weft_inspector(game_world_manager(world));
}

static void ask(uint32_t kind, uint64_t first, size_t first_size, uint64_t second, size_t second_size)
{
    unsigned char bytes[28];
    weft_little_put(bytes, 8 + first_size + second_size, 4);
    weft_little_put(bytes + 4, kind | (uint64_t)1 << 32, 8);
    weft_little_put(bytes + 12, first, 8);
    weft_little_put(bytes + 12 + first_size, second, 8);
    wire_say(&wire, game_world_manager(world), bytes, 12 + first_size + second_size);
    assert_int_equal(wire.from_game[4], WEFT_ANSWER_OK);
}

static WeftEntity anyone(void)
{
    WeftEntity *entity = &known[random_below(&seed, KNOWN)];
    if (!game_entity_alive(world, *entity))
        *entity = random_below(&seed, 2) ? game_entity_create(world) : game_fish_spawn(world, NULL);
    return *entity;
}

static void edit(void)
{
    WeftManager *manager = game_world_manager(world);
    WeftEntity one = anyone(), other = anyone();
    int32_t number = (int32_t)random_below(&seed, 1000);
    switch (random_below(&seed, 18)) {
    case 0:
        game_entity_destroy(world, one);
        break;
    case 1:
        if (!game_aboard_has(world, other) && one != other)
            game_aboard_link(world, one, other);
        break;
    case 2:
        game_chases_link(world, one, other);
        break;
    case 3:
    case 4:
        game_owes_set(world, one, other, (GameOwes){number});
        break;
    case 5:
    case 6:
        game_pals_link(world, one, other);
        break;
    case 7:
        game_bag_push(world, one, number);
        break;
    case 8:
        game_glow_add_for(world, one, (float)(number % 9));
        break;
    case 9:
        game_bite_emit_after(world, (GameBite){one}, (float)(number % 9));
        break;
    case 10:
        game_sailing_add(world, one);
        game_fishing_add(world, other);
        break;
    case 11:
        game_hunts_set(world, one, (GameHunts){other});
        break;
    case 12:
        game_log_push(world, number);
        break;
    case 13:
        game_picked_add(world, one);
        break;
    case 14:
        game_entity_add(world, (WeftUuid){{1, (uint8_t)number}});
        break;
    case 15:
        weft_link_set(manager, weft_component_find(manager, "Haunts"), one, other, &number);
        break;
    case 16: /* enough links for several pages */
        GAME_EACH (world, Place, it)
            game_owes_set(world, one, it.entity, (GameOwes){number});
        break;
    default:
        game_fish_spawn_many(world, NULL, (size_t)number % 40, NULL);
    }
}

GAME_SYSTEM(Swim, it)
{
    it.place->x++;
}

GAME_SYSTEM(Nibble, it)
{
    game_entity_destroy(it.world, it.bite->who);
}

GAME_SYSTEM(Meddle, it)
{
    (void)it;
    for (uint32_t left = random_below(&seed, 6); left; left--)
        edit();
}

static uint64_t digest_of_entities(WeftManager *manager)
{
    WeftOut out = {.memory = inspector()->memory, .unlimited = true};
    weft_put_entity(&out, manager, WEFT_ALL_SINGLETONS, false);
    for (uint32_t slot = 0; slot < weft_view(manager, WEFT_ENTITIES)->length * 64; slot++) {
        if (weft_holds(manager, WEFT_ENTITIES, slot))
            weft_put_entity(&out, manager, weft_handle(manager, slot), false);
    }
    uint64_t digest = weft_checksum_end(weft_checksum_begin(), out.bytes, out.size);
    weft_out_free(&out);
    return digest;
}

static void note_frame(void)
{
    pasts[inspector()->frame] = (Past){game_world_hash(world), digest_of_entities(game_world_manager(world))};
}

static WeftFrame *any_frame(void)
{
    return inspector()->recording.frames[random_below(&seed, inspector()->recording.count)];
}

static void read_the_past(void)
{
    WeftFrameRecording *recording = &inspector()->recording;
    ask(HISTORY, known[random_below(&seed, KNOWN)] | 1, 8, any_frame()->serial - 1, 8);
    const WeftFrame *frame = any_frame();
    assert_true(weft_recording_read(inspector(), frame));
    assert_int_equal(digest_of_entities(recording->reader.world), pasts[frame->number].entities);
}

static void assert_world_is_as_recorded(void)
{
    assert_valid(game_world_manager(world), probe);
    assert_int_equal(game_world_hash(world), pasts[inspector()->frame].hash);
}

static void travel(void)
{
    ask(SEEK, any_frame()->number, 8, 0, 8);
    assert_world_is_as_recorded();
    if (random_below(&seed, 4) == 0)
        ask(BRANCH, 0, 0, 0, 0);
    ask(PAUSE, false, 4, 0, 4);
    assert_world_is_as_recorded();
}

static void change_the_whole_world(void)
{
    switch (random_below(&seed, 24)) {
    case 0:
        assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
        break;
    case 1:
        assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
        break;
    case 2:
        assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
        break;
    case 3:
        game_world_clear(world);
        break;
    case 4:
        ask(RECORD, false, 4, 0, 8);
        break;
    case 5:
    case 6:
    case 7:
        ask(RECORD, true, 4, inspector()->recording.budget, 8);
        break;
    default:
        edit();
    }
}

static void start_recording(uint64_t budget)
{
    wire = (Wire){0};
    probe = (Probe){0};
    memset(known, 0, sizeof known);
    WeftInspectorDesc options = wire_desc(&wire);
    WeftWorldDesc desc = probe_desc(&probe);
    WeftExtension *mod = weft_extension_create(NULL);
    const WeftFieldDesc fear = {.name = "fear", .kind = WEFT_KIND_I32};
    weft_extension_add(mod, &(WeftDeclarationDesc){.kind = WEFT_DECLARE_RELATION,
                                                   .name = "Haunts",
                                                   .fields = &fear,
                                                   .field_count = 1,
                                                   .many = true,
                                                   .symmetric = true});
    desc.extension = mod;
    world = game_world_create(&desc);
    weft_extension_destroy(mod);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    assert_true(weft_inspector_start(game_world_manager(world), &options));
    wire_attach(&wire, game_world_manager(world));
    ask(RECORD, true, 4, budget, 8);
}

static void end_game(void)
{
    assert_int_equal(probe.errors, 0);
    weft_buffer_release(game_world_manager(world), &save);
    game_world_destroy(world);
}

static void play(uint64_t budget)
{
    start_recording(budget);
    note_frame();
    for (int frame = 0; frame < FRAMES; frame++) {
        change_the_whole_world();
        assert_true(game_update(world, 1));
        note_frame();
        if (random_below(&seed, 3) == 0)
            read_the_past();
        if (random_below(&seed, 8) == 0)
            travel();
    }
    end_game();
}

TEST(each_frame_reads_back_and_restores_as_it_was)
{
    for (uint64_t start = 1; start <= SEEDS; start++) {
        seed = start;
        play(start % 2 ? 1 << 24 : 1 << 19);
    }
}

TEST(a_history_shows_the_first_link_of_a_relation)
{
    start_recording(1 << 24);
    game_system_set_enabled(world, GAME_SYSTEM_MEDDLE, false);
    WeftEntity hunter = game_entity_create(world), prey = game_entity_create(world);
    game_chases_link(world, hunter, prey);
    game_sailing_add(world, game_fish_spawn(world, NULL)); /* so that Swim makes a later change */
    game_update(world, 1);
    ask(HISTORY, hunter, 8, 0, 8);
    /* The answer ends with the link's target, and the zero after an entity's last component. */
    assert_int_equal(weft_little_get(wire.from_game + wire.from_game_size - 12, 8), prey);
    end_game();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_reads_back_and_restores_as_it_was),
        cmocka_unit_test(a_history_shows_the_first_link_of_a_relation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
