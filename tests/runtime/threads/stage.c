#include "stage.h"

Stage stage;

static void perform(GameCommands *commands, WeftEntity entity, uint32_t cue)
{
    witness_visit();
    stay_busy(stage.visit_ns);
    if (stage.script)
        stage.script(commands, entity, cue);
}

GAME_SYSTEM(Script, it)
{
    perform(it.commands, it.entity, it.cue->number);
}

GAME_SYSTEM(Watch, it)
{
    perform(it.commands, it.entity, it.cue->number);
}

GAME_SYSTEM(Pulse, it)
{
    it.value->number++;
    perform(it.commands, it.entity, it.cue->number + CROWD * (uint32_t)it.value->number);
}

GAME_SYSTEM(Answer, it)
{
    it.left->number = it.left->number * 10 + it.ping->number;
    game_value_defer_set(it.commands, game_entity_defer_create(it.commands), (GameValue){it.ping->number});
    if (it.ping->number == 1)
        game_ping_defer_emit(it.commands, (GamePing){9});
}

GAME_SYSTEM(Descend, it)
{
    it.right->number = it.right->number * 10 + it.value->number;
    game_value_defer_set(it.commands, game_entity_defer_create(it.commands), (GameValue){-it.value->number});
}

/* clang-format off */
GAME_SYSTEM(WriteLeft, it) { stage.enter(GAME_SYSTEM_WRITE_LEFT); }
GAME_SYSTEM(WriteLeftToo, it) { stage.enter(GAME_SYSTEM_WRITE_LEFT_TOO); }
GAME_SYSTEM(ReadLeft, it) { stage.enter(GAME_SYSTEM_READ_LEFT); }
GAME_SYSTEM(ReadLeftToo, it) { stage.enter(GAME_SYSTEM_READ_LEFT_TOO); }
GAME_SYSTEM(WriteRight, it) { stage.enter(GAME_SYSTEM_WRITE_RIGHT); }
GAME_SYSTEM(WriteValue, it) { stage.enter(GAME_SYSTEM_WRITE_VALUE); }
GAME_SYSTEM(LookUpValue, it) { stage.enter(GAME_SYSTEM_LOOK_UP_VALUE); }
/* clang-format on */

bool game_pet_on_create(UNUSED GameWorld *world, UNUSED WeftEntity entity, const GamePet *values)
{
    assert_aligned(values, 64);
    stage.last_created = *values;
    return !values->args.refuse;
}

GameWorld *open_stage(unsigned threads, uint32_t cues, Script *script)
{
    stage = (Stage){.script = script};
    WeftWorldDesc desc = probe_desc(&stage.probe);
    desc.threads = threads;
    GameWorld *world = stage.world = game_world_create(&desc);
    assert_non_null(world);
    game_system_set_enabled(world, GAME_SYSTEM_SCRIPT, script != NULL);
    for (uint32_t cue = 0; cue < cues; cue++)
        game_cue_set(world, game_entity_create(world), (GameCue){cue});
    return world;
}

void close_stage(void)
{
    assert_valid(game_world_manager(stage.world), stage.probe);
    game_world_destroy(stage.world);
    assert_int_equal(stage.probe.errors, 0);
    assert_int_equal(stage.probe.live_bytes, 0);
}

void rehearse(float dt)
{
    Script *script = stage.script;
    stage.script = NULL;
    stage.visit_ns = SLOW_NS;
    /* A system that has been quick is timed only now and then. */
    for (int frame = 0; frame < 16; frame++)
        assert_true(game_update(stage.world, dt));
    stage.script = script;
}

void update_with_workers(float dt)
{
    witness_begin(true);
    assert_true(game_update(stage.world, dt));
    assert_true(witness_end());
}

static void note_value(GameWorld *world, WeftEntity entity, UNUSED void *user)
{
    probe_note(&stage.probe, "%d", (int)game_value_get(world, entity)->number);
}

void trace_values(void)
{
    game_value_listen(stage.world, &(GameListener){.added = note_value});
}
