#include "script.h"

Script script;

static void act(Action **cue, GameWorld *world, WeftEntity entity)
{
    Action *action = *cue;
    *cue = NULL;
    if (action)
        action(world, entity);
}

static char name_of(const GameWorld *world, WeftEntity entity)
{
    return game_name_get_or(world, entity, (GameName){'?'}).letter;
}

void game_sprite_on_attach(GameWorld *world, WeftEntity entity, GameSprite *value)
{
    assert_ptr_equal(value, game_sprite_get(world, entity));
    probe_note(game_world_user(world), "attach%d", (int)value->id);
    act(&script.sprite_attach, world, entity);
}

void game_sprite_on_detach(GameWorld *world, WeftEntity entity, GameSprite *value)
{
    assert_ptr_equal(value, game_sprite_get(world, entity));
    probe_note(game_world_user(world), "detach%d", (int)value->id);
    act(&script.sprite_detach, world, entity);
}

void game_sound_on_attach(GameWorld *world, WeftEntity entity, GameSound *value)
{
    probe_note(game_world_user(world), "play%d", (int)value->id);
    act(&script.sound_attach, world, entity);
}

void game_sound_on_detach(GameWorld *world, UNUSED WeftEntity entity, GameSound *value)
{
    probe_note(game_world_user(world), "stop%d", (int)value->id);
}

void game_handle_on_detach(GameWorld *world, UNUSED WeftEntity entity, GameHandle *value)
{
    probe_note(game_world_user(world), "close%d", (int)value->id);
}

bool game_ship_on_create(GameWorld *world, WeftEntity entity, const GameShip *values)
{
    probe_note(game_world_user(world), "create");
    act(&script.create, world, entity);
    return !values->args.refuse;
}

void game_ship_on_update(GameWorld *world, WeftEntity entity, float dt)
{
    probe_note(game_world_user(world), "update:%c:%d", name_of(world, entity), (int)dt);
}

void game_ship_on_destroy(GameWorld *world, WeftEntity entity)
{
    probe_note(game_world_user(world), "destroy:%c", name_of(world, entity));
    act(&script.destroy, world, entity);
}

GAME_SYSTEM(Steer, it)
{
    probe_note(game_world_user(it.world), "steer");
    act(&script.steer, it.world, game_name_first(it.world));
}

GAME_SYSTEM(Draw, it)
{
    probe_note(game_world_user(it.world), "draw");
}

static void hear_added(GameWorld *world, WeftEntity entity, void *user)
{
    Ear *ear = user;
    probe_note(game_world_user(world), "%s+%c", ear->label, name_of(world, entity));
    act(&ear->added, world, entity);
}

static void hear_removed(GameWorld *world, WeftEntity entity, void *user)
{
    Ear *ear = user;
    probe_note(game_world_user(world), "%s-%c", ear->label, name_of(world, entity));
    act(&ear->removed, world, entity);
}

void ear_listen(GameWorld *world, WeftFamilyId family, Ear *ear)
{
    GameListener listener = {hear_added, hear_removed, ear, 0};
    ear->id = family ? game_listener_add(world, family, &listener) : game_entity_listen(world, &listener);
    assert_int_not_equal(ear->id, WEFT_NO_LISTENER);
}

WeftEntity spawn_mover(GameWorld *world, char name)
{
    return game_mover_spawn(world, &(GameMover){{name}, {3}, {4}});
}

WeftEntity spawn_ship(GameWorld *world, char name)
{
    GameShip ship = game_ship_default();
    ship.name.letter = name;
    return game_ship_spawn(world, &ship);
}

void destroy_it(GameWorld *world, WeftEntity entity)
{
    assert_true(game_entity_destroy(world, entity));
}
