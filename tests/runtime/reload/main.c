/* Moving a running game to a world of another schema. tests/reload/ does the same with real builds. */
#include "game.weft.h"
#include "lacking.weft.h"
#include "later.weft.h"
#include "retiring.weft.h"
#include "retyped.weft.h"
#include "shared.weft.h"

#include "../chains/engine.h"
#include "game.h"
#include "testing.h"
#include "world/module.h"

static Probe probe;
static WeftGame game;
static WeftWorldDesc desc;
static void (*on_bind)(WeftManager *manager);
static const char stone[] = "stone", grass[] = "grass";

#define WORLD ((GameWorld *)game.manager)
#define LATER ((LaterWorld *)game.manager)

#define NOTING(function, Prefix, note, ...)                                          \
    void function(UNUSED Prefix##World *world, UNUSED WeftEntity entity __VA_ARGS__) \
    {                                                                                \
        probe_note(&probe, note);                                                    \
    }
#define AND(Type) , UNUSED Type *value

NOTING(game_sprite_on_attach, Game, "attach", AND(GameSprite))
NOTING(game_sprite_on_detach, Game, "detach", AND(GameSprite))
NOTING(game_body_on_detach, Game, "detach-body", AND(GameBody))
NOTING(game_horn_on_attach, Game, "attach-horn", AND(GameHorn))
NOTING(game_decal_on_attach, Game, "attach-decal", AND(GameDecal))
NOTING(game_decal_on_detach, Game, "detach-decal", AND(GameDecal))
NOTING(game_ship_on_destroy, Game, "destroy", )
NOTING(game_ship_on_restore, Game, "restore", )
NOTING(later_sprite_on_attach, Later, "later-attach", AND(LaterSprite))
NOTING(later_sprite_on_detach, Later, "later-detach", AND(LaterSprite))
NOTING(later_weight_on_detach, Later, "later-detach-weight", AND(LaterWeight))
NOTING(later_lamp_on_attach, Later, "later-attach-lamp", AND(LaterLamp))
NOTING(later_lamp_on_detach, Later, "later-detach-lamp", AND(LaterLamp))
NOTING(later_decal_on_attach, Later, "later-attach-decal", AND(LaterDecal))
NOTING(later_decal_on_detach, Later, "later-detach-decal", AND(LaterDecal))
NOTING(later_buoy_on_destroy, Later, "later-destroy-buoy", )
NOTING(later_buoy_on_restore, Later, "later-restore-buoy", )
NOTING(later_ship_on_destroy, Later, "later-destroy", )
NOTING(later_ship_on_restore, Later, "later-restore", )
static NOTING(hear, Game, "heard", AND(void))

    bool game_ship_on_create(UNUSED GameWorld *world, UNUSED WeftEntity entity, UNUSED const GameShip *values)
{
    return true;
}

void game_horn_on_detach(GameWorld *world, UNUSED WeftEntity entity, GameHorn *horn)
{
    probe_note(&probe, "detach-horn");
    game_score_get(world)->points += horn->pitch;
}

bool later_ship_on_create(UNUSED LaterWorld *world, UNUSED WeftEntity entity, UNUSED const LaterShip *values)
{
    probe_note(&probe, "later-create");
    return true;
}

GAME_SYSTEM(Move, it)
{
    it.position->x += 1;
}

GAME_SYSTEM(Play, it)
{
    probe_note(&probe, "play-%s", it.sound->sample);
}

GAME_SYSTEM(Notice, it)
{
    probe_note(&probe, "notice-%d", (int)it.body->mass);
}

LATER_SYSTEM(Move, it)
{
    it.position->x += 100;
}

LATER_SYSTEM(Play, it)
{
    probe_note(&probe, "later-play-%s-%d", it.sound->sample, it.sound->volume);
}

LATER_SYSTEM(Notice, it)
{
    probe_note(&probe, "later-notice-%d", (int)it.weight->mass);
}

static bool start(UNUSED WeftManager *manager, UNUSED int argc, UNUSED char **argv)
{
    return true;
}

static void bind_world(WeftManager *manager)
{
    if (on_bind)
        on_bind(manager);
}

static bool frame(UNUSED WeftManager *manager)
{
    return false;
}

static void stop(UNUSED WeftManager *manager)
{
}

#define PROGRAM(prefix)                                                                           \
    static WeftManager *create_##prefix(const WeftWorldDesc *options)                             \
    {                                                                                             \
        return (WeftManager *)prefix##_world_create(options);                                     \
    }                                                                                             \
    static const WeftProgram prefix##_program = {create_##prefix, start, bind_world, frame, stop, \
                                                 &desc,           NULL};

PROGRAM(game)
PROGRAM(later)
PROGRAM(lacking)
PROGRAM(retyped)
PROGRAM(retiring)
PROGRAM(shared)

static void start_game(void)
{
    game = (WeftGame){.program = &game_program, .on_error = probe_on_error};
    assert_true(weft_game_start(&game, 0, NULL));
}

static int set_up(UNUSED void **state)
{
    probe = (Probe){0};
    desc = probe_desc(&probe);
    on_bind = NULL;
    start_game();
    return 0;
}

static int tear_down(UNUSED void **state)
{
    weft_world_validate(game.manager);
    weft_game_stop(&game);
    if (probe.errors || probe.live_bytes)
        print_error("%lu bytes leaked; %s\n", (unsigned long)probe.live_bytes, probe.message);
    return probe.errors || probe.live_bytes ? -1 : 0;
}

static void reload(const WeftProgram *program)
{
    probe.trace[0] = 0;
    if (!weft_game_reload(&game, program, program == game.program))
        fail_msg("%s", probe.message);
    assert_valid(game.manager, probe);
}

static WeftEntity make_ship(void)
{
    WeftEntity ship = game_ship_spawn(WORLD, &(GameShip){.position = {1, 2}, .health = {9, 0.5f}});
    game_sprite_set(WORLD, ship, (GameSprite){stone});
    game_body_set(WORLD, ship, (GameBody){3, ship});
    game_selected_add(WORLD, ship);
    game_label_assign(WORLD, ship, "flagship", 8);
    game_layers_push(WORLD, ship, (GameTint){1, stone});
    game_layers_push(WORLD, ship, (GameTint){2, grass});
    return ship;
}

TEST(fields_go_by_name_when_two_floats_are_swapped)
{
    game_entity_destroy(WORLD, make_ship());
    WeftEntity ship = make_ship();
    WeftUuid uuid = game_entity_uuid(WORLD, ship);
    reload(&later_program);
    assert_exactly(later_position_get(LATER, ship)->x, 1);
    assert_exactly(later_position_get(LATER, ship)->y, 2);
    assert_int_equal(later_health_get(LATER, ship)->points, 9);
    assert_exactly(later_sprite_get(LATER, ship)->scale, 2);
    assert_true(weft_uuid_equal(later_entity_uuid(LATER, ship), uuid));
    later_update(LATER, 1);
    assert_exactly(later_position_get(LATER, ship)->x, 101);
}

TEST(what_a_save_leaves_out_is_carried_too)
{
    WeftEntity ship = make_ship();
    *game_window_get(WORLD) = (GameWindow){60, {grass, stone}};
    *game_score_get(WORLD) = (GameScore){5, 4};
    reload(&later_program);
    assert_exactly(later_health_get(LATER, ship)->glow, 0.5);
    assert_exactly(later_sprite_get(LATER, ship)->texture, stone);
    assert_exactly(later_weight_get(LATER, ship)->mass, 3);
    assert_exactly(later_weight_get(LATER, ship)->anchor, ship);
    assert_true(later_selected_has(LATER, ship));
    assert_string_equal(later_label_get(LATER, ship)->items, "flagship");
    assert_int_equal(later_layers_get(LATER, ship)->items[1].red, 2);
    assert_exactly(later_layers_get(LATER, ship)->items[1].image, grass);
    const LaterWindow *window = later_window_get(LATER);
    assert_true(window->frames == 60 && window->icons[0] == grass && window->icons[1] == stone);
    assert_null(window->icons[2]);
    assert_int_equal(later_score_get(LATER)->shown, 4);
}

TEST(links_states_indexes_and_switches_are_carried)
{
    WeftEntity ship = make_ship(), child = game_entity_create(WORLD);
    game_child_of_link(WORLD, child, ship);
    game_likes_set(WORLD, child, ship, (GameLikes){6, grass});
    game_working_add(WORLD, child);
    game_badge_set(WORLD, child, (GameBadge){77});
    game_system_remove(WORLD, GAME_SYSTEM_PLAY);
    reload(&later_program);
    assert_exactly(later_likes_get(LATER, child, ship)->heart, grass);
    assert_true(later_working_has(LATER, child) && later_activity_has(LATER, child));
    assert_exactly(later_by_badge_find(LATER, 77), child);
    assert_false(later_system_added(LATER, LATER_SYSTEM_PLAY));
    later_entity_destroy(LATER, ship);
    assert_false(later_entity_alive(LATER, child));
}

TEST(local_events_wait_and_systems_remember_what_they_have_seen)
{
    make_ship();
    WeftEntity changed = make_ship();
    game_update(WORLD, 1);
    game_body_get(WORLD, changed)->mass = 8;
    game_sound_emit(WORLD, (GameSound){grass});
    reload(&later_program);
    later_update(LATER, 1);
    assert_trace(probe, "later-notice-8 later-play-grass-7");
}

TEST(nothing_is_called_and_the_new_detach_hooks_run_in_the_end)
{
    WeftEntity ship = make_ship();
    game_entity_listen(WORLD, &(GameListener){.added = hear, .removed = hear});
    reload(&later_program);
    assert_trace(probe, "");
    later_entity_destroy(LATER, ship);
    assert_trace(probe, "later-destroy later-detach-weight later-detach");
}

static void note_bind(UNUSED WeftManager *manager)
{
    probe_note(&probe, "bind");
}

TEST(a_new_detach_hook_or_on_destroy_finds_old_values_prepared)
{
    WeftEntity buoy = game_buoy_spawn(WORLD, NULL);
    game_lamp_add(WORLD, buoy);
    game_sprite_add(WORLD, game_entity_create(WORLD)); /* unlike the buoy's, this one is attached already */
    on_bind = note_bind;
    reload(&later_program);
    assert_trace(probe, "bind later-attach-lamp later-attach later-restore-buoy");
    reload(&later_program);
    assert_trace(probe, "bind");
    later_entity_destroy(LATER, buoy);
    assert_trace(probe, "later-destroy-buoy later-detach-lamp later-detach");
}

TEST(the_old_code_detaches_a_value_that_loses_its_hooks_or_gains_an_opaque_field)
{
    WeftEntity entity = game_entity_create(WORLD);
    game_horn_set(WORLD, entity, (GameHorn){440});
    game_decal_add(WORLD, entity);
    reload(&later_program);
    assert_trace(probe, "detach-horn detach-decal later-attach-decal");
    assert_int_equal(later_score_get(LATER)->points, 440);
    later_entity_destroy(LATER, entity);
    assert_trace(probe, "later-detach-decal");
}

TEST(a_reload_is_refused_until_the_session_ends)
{
    weft_game_stop(&game);
    game = (WeftGame){.program = &shared_program, .on_error = probe_on_error};
    assert_true(weft_game_start(&game, 0, NULL));
    WeftManager *before = game.manager;
    WeftSession *session = shared_peer_create((SharedWorld *)before, NULL);
    assert_false(weft_game_reload(&game, &shared_program, true));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "cannot reload during a session");
    assert_true(game.manager == before && weft_session_step(session, &(uint8_t){7}));
    weft_session_destroy(session);
    reload(&shared_program);
    assert_int_equal(shared_players_peek((SharedWorld *)game.manager)->input[0], 7);
}

TEST(a_reload_that_runs_out_of_memory_leaves_each_value_attached)
{
    WeftEntity entity = game_entity_create(WORLD);
    game_decal_add(WORLD, entity);
    size_t undone = 0;
    for (size_t failing = 1;; failing++) {
        probe.trace[0] = 0;
        probe.fail_at = probe.allocations + failing;
        if (weft_game_reload(&game, &later_program, false))
            break;
        assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
        if (probe.trace[0]) {
            assert_trace(probe, "detach-decal attach-decal");
            undone++;
        }
    }
    probe.fail_at = 0;
    assert_true(undone > 0);
    assert_trace(probe, "detach-decal later-attach-decal");
}

TEST(an_enum_or_flag_with_no_name_keeps_its_number)
{
    WeftEntity entity = game_entity_create(WORLD);
    game_cursor_set(WORLD, entity,
                    (GameCursor){{(GameTool)0, GAME_TOOL_BRUSH, (GameTool)-1}, GAME_SIDES_LEFT | 64});
    reload(&later_program);
    const LaterCursor *cursor = later_cursor_get(LATER, entity);
    assert_int_equal(cursor->tools[0], 0);
    assert_int_equal(cursor->tools[1], LATER_TOOL_BRUSH);
    assert_true(cursor->tools[2] == (LaterTool)-1);
    assert_int_equal(cursor->sides, LATER_SIDES_LEFT | 64);
}

static void listen_to_all(WeftManager *manager)
{
    game_entity_listen((GameWorld *)manager, &(GameListener){.added = hear, .removed = hear});
}

TEST(a_listener_from_bind_hears_once_of_an_old_entitys_end)
{
    WeftEntity entity = game_entity_create(WORLD);
    on_bind = listen_to_all;
    reload(&game_program);
    reload(&game_program);
    assert_trace(probe, "");
    game_entity_destroy(WORLD, entity);
    assert_trace(probe, "heard");
}

TEST(the_same_schema_keeps_the_hash_the_next_handle_and_what_is_local)
{
    make_ship();
    game_entity_destroy(WORLD, make_ship());
    GameWorld *twin = game_world_create_bare(&desc);
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(WORLD, &save), WEFT_OK);
    assert_int_equal(game_world_load_memory(twin, save.data, save.size), WEFT_OK);
    reload(&game_program);
    assert_exactly(game_world_hash(WORLD), game_world_hash(twin));
    assert_exactly(game_entity_create(WORLD), game_entity_create(twin));
    assert_int_equal(game_label_count(WORLD), 1);
    assert_int_equal(game_world_load_memory(WORLD, save.data, save.size), WEFT_OK);
    assert_int_equal(game_label_count(WORLD), 0);
    game_buffer_release(WORLD, &save);
    game_world_destroy(twin);
}

static void assert_refused(const WeftProgram *program)
{
    WeftManager *before = game.manager;
    uint64_t hash = game_world_hash(WORLD);
    size_t bytes = probe.live_bytes;
    probe.trace[0] = 0;
    assert_false(weft_game_reload(&game, program, false));
    assert_true(game.manager == before && game.program == &game_program);
    assert_exactly(game_world_hash(WORLD), hash);
    assert_int_equal(probe.live_bytes, bytes);
    assert_trace(probe, "");
}

TEST(local_data_with_no_place_is_refused_unless_it_is_retired)
{
    WeftEntity entity = game_entity_create(WORLD);
    game_body_add(WORLD, entity);
    assert_refused(&lacking_program);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "cannot reload: the running game holds Body");
    reload(&retiring_program);
    assert_trace(probe, "detach-body");
    assert_true(weft_entity_alive(game.manager, entity));
}

TEST(another_c_type_is_refused_unless_the_field_is_retired)
{
    WeftEntity entity = game_entity_create(WORLD);
    game_sprite_set(WORLD, entity, (GameSprite){stone});
    assert_refused(&retyped_program);
    assert_one_error(probe, WEFT_ERROR_SCHEMA,
                     "Sprite.texture is an opaque `const char *` in the running game and an opaque `int *`");
    reload(&retiring_program);
    assert_trace(probe, "detach");
    assert_null(retiring_sprite_get((RetiringWorld *)game.manager, entity)->texture);
}

TEST(a_lack_of_memory_at_any_point_leaves_the_old_game)
{
    WeftEntity ship = make_ship();
    game_sound_emit(WORLD, (GameSound){grass});
    size_t first = probe.allocations;
    reload(&game_program);
    size_t count = probe.allocations - first;
    for (size_t failing = 1; failing <= count; failing++) {
        probe.fail_at = probe.allocations + failing;
        assert_refused(&game_program);
        assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
    }
    assert_exactly(game_sprite_get(WORLD, ship)->texture, stone);
}

TEST(a_snapshot_outlives_a_reload_unless_the_layout_changes)
{
    WeftEntity ship = make_ship();
    game_sprite_remove(WORLD, ship);
    game_entity_destroy(WORLD, ship);
    WeftEntity entity = game_entity_create(WORLD);
    game_position_set(WORLD, entity, (GamePosition){1, 2});
    game_layers_push(WORLD, entity, (GameTint){1, stone});
    game_selected_add(WORLD, entity);
    WeftSnapshot *snapshot = game_snapshot_create(WORLD);
    assert_int_equal(game_snapshot_take(WORLD, snapshot), WEFT_OK);
    uint64_t hash = 0, then = game_world_hash(WORLD);
    game_update(WORLD, 1);
    reload(&game_program);
    reload(&game_program);
    assert_int_equal(game_snapshot_hash(snapshot, &hash), WEFT_OK);
    assert_int_equal(hash, then);
    assert_int_equal(game_snapshot_restore(WORLD, snapshot), WEFT_OK);
    assert_exactly(game_position_get(WORLD, entity)->x, 1);
    assert_exactly(game_layers_get(WORLD, entity)->items[0].texture, stone);
    assert_true(game_selected_has(WORLD, entity));
    assert_int_equal(game_snapshot_take(WORLD, snapshot), WEFT_OK);

    reload(&later_program);
    assert_int_equal(later_snapshot_restore(LATER, snapshot), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "made for another schema");
    assert_exactly(later_position_get(LATER, entity)->x, 1);
    assert_int_equal(game_snapshot_hash(snapshot, &hash), WEFT_OK);
    assert_int_equal(hash, then);
    later_snapshot_destroy(snapshot);
}

TEST(submitted_commands_are_not_lost_and_a_forgotten_buffer_is_reported)
{
    WeftEntity ship = make_ship();
    GameCommands *commands = game_commands_create(WORLD);
    game_position_defer_set(commands, ship, (GamePosition){5, 6});
    game_commands_submit(commands);
    reload(&later_program);
    assert_exactly(later_position_get(LATER, ship)->x, 5);
    game_entity_defer_destroy(commands, ship);
    game_commands_submit(commands);
    later_update(LATER, 1);
    assert_true(later_entity_alive(LATER, ship));
    weft_game_refuse_old_commands(&game);
    weft_game_refuse_old_commands(&game);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "made before a reload");
}

static GameCommands *buffer;

static void replace_buffer(WeftManager *manager)
{
    game_commands_destroy(buffer);
    buffer = game_commands_create((GameWorld *)manager);
}

TEST(reloading_again_and_again_takes_no_more_memory)
{
    make_ship();
    buffer = NULL;
    on_bind = replace_buffer;
    reload(&game_program);
    reload(&game_program);
    size_t bytes = probe.live_bytes;
    for (int i = 0; i < 20; i++)
        reload(&game_program);
    assert_int_equal(probe.live_bytes, bytes);
}

TEST(workers_run_the_new_code)
{
    enum { COUNT = 50000 };
    desc.threads = 3;
    reload(&game_program);
    for (int i = 0; i < COUNT; i++)
        game_position_add(WORLD, game_entity_create(WORLD));
    for (int i = 0; i < 5; i++)
        game_update(WORLD, 1);
    reload(&later_program);
    for (int i = 0; i < 5; i++)
        later_update(LATER, 1);
    size_t moved = 0;
    LATER_EACH(LATER, Position, it)
    moved += it.position->x == 505;
    assert_int_equal(moved, COUNT);
}

TEST(the_new_world_uses_the_new_programs_job_system)
{
    Engine engines[2] = {{.manner = ON_THREADS}, {.manner = ON_THREADS}};
    desc.threads = 3;
    for (int i = 0; i < 20000; i++)
        game_position_add(WORLD, game_entity_create(WORLD));
    for (size_t i = 0; i < COUNT(engines); i++) {
        desc.jobs = engine_jobs(&engines[i]);
        reload(&game_program);
        assert_true(game_update(WORLD, 1));
    }
    assert_int_equal(engines[0].enqueued, 2);
    assert_int_equal(engines[1].enqueued, 2);
    assert_exactly(game_position_get(WORLD, game_position_first(WORLD))->x, 2);
}

TEST(timing_stays_as_it_was_switched)
{
    game_timing_enable(WORLD, true);
    game_update(WORLD, 1);
    reload(&game_program);
    game_update(WORLD, 1);
    assert_int_equal(game_timing_of(WORLD, GAME_SYSTEM_MOVE).calls, 1);
    game_timing_enable(WORLD, false);
    reload(&game_program);
    game_update(WORLD, 1);
    assert_int_equal(game_timing_of(WORLD, GAME_SYSTEM_MOVE).calls, 0);
}

TEST(a_game_that_asks_for_fixed_memory_reloads)
{
    static uint64_t memory[1 << 14];
    weft_game_stop(&game);
    desc = (WeftWorldDesc){.memory = memory, .memory_size = sizeof memory};
    start_game();
    WeftEntity ship = make_ship();
    reload(&later_program);
    assert_exactly(later_position_get(LATER, ship)->y, 2);
}

static void note_hand_over(WeftManager *from, WeftManager *to)
{
    probe_note(&probe, "%d-%d", (int)game_entity_count((GameWorld *)from), to == game.manager);
}

TEST(a_module_that_outlives_the_world_is_handed_over)
{
    static const WeftModuleOps ops = {.hand_over = note_hand_over};
    make_ship();
    assert_non_null(weft_module_join(game.manager, WEFT_MODULE_PROGRAM, sizeof(WeftModule), &ops));
    reload(&later_program);
    assert_trace(probe, "1-1");
}

#define RELOAD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RELOAD_TEST(fields_go_by_name_when_two_floats_are_swapped),
        RELOAD_TEST(what_a_save_leaves_out_is_carried_too),
        RELOAD_TEST(links_states_indexes_and_switches_are_carried),
        RELOAD_TEST(local_events_wait_and_systems_remember_what_they_have_seen),
        RELOAD_TEST(nothing_is_called_and_the_new_detach_hooks_run_in_the_end),
        RELOAD_TEST(a_new_detach_hook_or_on_destroy_finds_old_values_prepared),
        RELOAD_TEST(the_old_code_detaches_a_value_that_loses_its_hooks_or_gains_an_opaque_field),
        RELOAD_TEST(a_reload_is_refused_until_the_session_ends),
        RELOAD_TEST(a_reload_that_runs_out_of_memory_leaves_each_value_attached),
        RELOAD_TEST(an_enum_or_flag_with_no_name_keeps_its_number),
        RELOAD_TEST(a_listener_from_bind_hears_once_of_an_old_entitys_end),
        RELOAD_TEST(the_same_schema_keeps_the_hash_the_next_handle_and_what_is_local),
        RELOAD_TEST(local_data_with_no_place_is_refused_unless_it_is_retired),
        RELOAD_TEST(another_c_type_is_refused_unless_the_field_is_retired),
        RELOAD_TEST(a_lack_of_memory_at_any_point_leaves_the_old_game),
        RELOAD_TEST(a_snapshot_outlives_a_reload_unless_the_layout_changes),
        RELOAD_TEST(submitted_commands_are_not_lost_and_a_forgotten_buffer_is_reported),
        RELOAD_TEST(reloading_again_and_again_takes_no_more_memory),
        RELOAD_TEST(workers_run_the_new_code),
        RELOAD_TEST(the_new_world_uses_the_new_programs_job_system),
        RELOAD_TEST(timing_stays_as_it_was_switched),
        RELOAD_TEST(a_game_that_asks_for_fixed_memory_reloads),
        RELOAD_TEST(a_module_that_outlives_the_world_is_handed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
