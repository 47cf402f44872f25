#include "scene.h"

#include "later.weft.h"
#include "state/checksum.h"

#include <stdio.h>

void (*scene_observer)(GameWorld *world, const char *what, WeftEntity entity);
long scene_resources;

static void observe(GameWorld *world, const char *what, WeftEntity entity, int acquired)
{
    scene_resources += acquired;
    if (scene_observer)
        scene_observer(world, what, entity);
}

void game_sprite_on_attach(GameWorld *world, WeftEntity entity, GameSprite *value)
{
    value->texture = &scene_resources;
    observe(world, "attach", entity, 1);
}

void game_sprite_on_detach(GameWorld *world, WeftEntity entity, GameSprite *value)
{
    observe(world, "detach", entity, value->texture == &scene_resources ? -1 : 0);
}

void game_glow_on_attach(GameWorld *world, WeftEntity entity, GameGlow *value)
{
    observe(world, value->texture ? "glow-again" : "glow", entity, 1);
}

void game_glow_on_detach(GameWorld *world, WeftEntity entity, GameGlow *value)
{
    (void)value;
    observe(world, "dim", entity, -1);
}

void game_shadow_on_attach(GameWorld *world, WeftEntity entity, GameShadow *value)
{
    (void)value;
    observe(world, "shadow", entity, 0);
}

bool game_door_on_create(GameWorld *world, WeftEntity entity, const GameDoor *door)
{
    (void)door;
    observe(world, "create", entity, 1);
    return true;
}

void game_door_on_restore(GameWorld *world, WeftEntity entity)
{
    observe(world, "restore", entity, 1);
}

void game_door_on_destroy(GameWorld *world, WeftEntity entity)
{
    observe(world, "destroy", entity, -1);
}

void game_trap_on_destroy(GameWorld *world, WeftEntity entity)
{
    observe(world, "sprung", entity, 0);
}

/* The result depends on the order of the values. */
static void note(uint64_t *trail, uint64_t value)
{
    *trail = (*trail ^ *trail >> 29) * 1000003 + value;
}

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

GAME_SYSTEM(Summon, it)
{
    it.friends->of[1] = game_rock_defer_spawn(it.commands, NULL);
}

GAME_SYSTEM(Damage, it)
{
    note(&it.score->trail, it.hit->victim);
}

GAME_SYSTEM(Tally, it)
{
    it.score->points += (uint64_t)it.hit->damage;
    note(&it.score->trail, 1);
}

GAME_SYSTEM(Heal, it)
{
    it.health->hp = it.health->hp / 2 + 50;
}

GAME_SYSTEM(Visit, it)
{
    note(&it.score->trail, it.entity ^ it.child_of);
}

GAME_SYSTEM(Cheat, it)
{
    note(&it.score->trail, 2);
}

LATER_SYSTEM(First, it)
{
    it.points->trail = it.points->trail * 10 + 1;
}

LATER_SYSTEM(Count, it)
{
    it.points->trail = it.points->trail * 10 + 2;
}

LATER_SYSTEM(Cheat, it)
{
    it.points->trail = it.points->trail * 10 + 3;
}

static uint32_t roll(Player *player, uint32_t bound)
{
    note(&player->seed, 12345);
    player->seed *= 0x9E3779B97F4A7C15U;
    return (uint32_t)(player->seed >> 40) % bound;
}

static WeftEntity make(GameWorld *world, Player *player)
{
    uint32_t kind = roll(player, player->with_hooks ? 8 : 6);
    if (kind == 0)
        return game_entity_add(world, (WeftUuid){{1, (uint8_t)roll(player, 100)}});
    if (kind == 1)
        return game_entity_create(world);
    return game_entity_spawn(world,
                             kind < 4   ? GAME_TYPE_SHIP
                             : kind < 6 ? GAME_TYPE_ROCK
                                        : GAME_TYPE_DOOR,
                             NULL);
}

static bool change_component(GameWorld *world, Player *player, WeftEntity entity, WeftEntity other)
{
    uint32_t value = roll(player, 100);
    GameLabel label = {.tint.g = (uint8_t)value};
    switch (roll(player, player->with_hooks ? 11 : 10)) {
    case 0:
        return game_velocity_set(world, entity, (GameVelocity){(float)value, 1});
    case 1:
        return game_health_set(world, entity, (GameHealth){.hp = (int32_t)value, .mood = value % 4});
    case 2:
        (void)snprintf(label.text, sizeof label.text, "%u", (unsigned)value);
        return game_label_set(world, entity, label);
    case 3:
        return game_friends_set(world, entity, (GameFriends){{other}});
    case 4:
        return game_boss_count(world) < 4 ? game_boss_add(world, entity) != NULL
                                          : game_boss_remove(world, entity);
    case 5:
        return game_frozen_remove(world, entity) || game_frozen_add(world, entity);
    case 6:
        return game_shadow_remove(world, entity) || game_shadow_add(world, entity);
    case 7:
        return game_position_remove(world, entity);
    case 8:
        return game_label_remove(world, entity);
    case 9:
        return game_numbers_set(world, entity,
                                (GameNumbers){.precise = value, .grid[1][2] = (uint16_t)value});
    default:
        return game_sprite_set(world, entity, (GameSprite){.id = (uint16_t)value});
    }
}

static bool change_system(GameWorld *world, Player *player)
{
    WeftSystemId system = 1 + roll(player, GAME_SYSTEM_CHEAT);
    switch (roll(player, 4)) {
    case 0:
        return game_system_set_enabled(world, system, roll(player, 4) != 0);
    case 1:
        return game_system_set_priority(world, system, (int32_t)roll(player, 3) - 1);
    case 2:
        return game_system_remove(world, system) && roll(player, 2) && game_system_add(world, system);
    default:
        return game_system_add(world, system);
    }
}

static bool link_without_cycle(GameWorld *world, WeftEntity child, WeftEntity parent)
{
    WeftEntity above = parent;
    while (above != WEFT_NO_ENTITY && above != child)
        above = game_child_of_target(world, above);
    return above == WEFT_NO_ENTITY && game_child_of_link(world, child, parent);
}

static uint64_t look(GameWorld *world, WeftEntity entity)
{
    uint64_t sight = game_entity_find(world, game_entity_uuid(world, entity));
    note(&sight, game_entity_uuid(world, entity).bytes[1]);
    note(&sight, game_entity_count(world) * 1000 + game_label_count(world));
    note(&sight, game_entity_type(world, entity));
    note(&sight, game_score_get(world)->trail);
    note(&sight, (uint64_t)game_health_get_or(world, entity, game_health_default()).hp);
    GAME_EACH_SOURCE (world, Likes, entity, it) {
        note(&sight, it.entity);
    }
    GAME_EACH (world, Friends, it) {
        note(&sight, it.entity ^ it.friends->of[1]);
    }
    GAME_EACH_EVENT (world, Hit, it) {
        note(&sight, it.hit->victim);
    }
    return sight;
}

static uint64_t move(GameWorld *world, Player *player)
{
    WeftEntity *entity = &player->known[roll(player, 256)];
    WeftEntity other = player->known[roll(player, 2) ? roll(player, 256) : 0];
    uint32_t choice = roll(player, 400);
    bool room = game_entity_count(world) < 500;
    if (choice < 110)
        return room ? *entity = make(world, player) : game_entity_destroy(world, game_rock_first(world));
    if (choice < 160)
        return game_entity_destroy(world, *entity);
    if (choice < 260)
        return change_component(world, player, *entity, other);
    if (choice < 310)
        return choice % 2 ? link_without_cycle(world, *entity, other)
                          : game_likes_link(world, *entity, other);
    if (choice < 330)
        return game_hit_emit(world, (GameHit){*entity, (int32_t)choice});
    if (choice < 345)
        return change_system(world, player);
    if (choice < 365)
        return room && game_update(world, (float)roll(player, 40) / 1024);
    if (choice == 365) {
        GAME_EACH (world, Ship, it) {
            game_entity_destroy(world, it.entity);
        }
    }
    return look(world, *entity);
}

void scene_play(GameWorld *world, Player *player, int moves)
{
    for (; moves > 0; moves--)
        note(&player->seen, move(world, player));
}

static void give_values(GameWorld *world, Cast cast)
{
    game_position_set(world, cast.ship, (GamePosition){1.5F, -2});
    game_velocity_set(world, cast.ship, (GameVelocity){0.1F, 8});
    game_health_set(world, cast.ship, (GameHealth){-42, 300, 9, GAME_MOOD_ANGRY, true});
    game_label_set(world, cast.ship, (GameLabel){"Ren\xC3\xA9\"", {1, 2, 3}, {"ab", {'f', 'u', 'l', 'l'}}});
    game_friends_set(world, cast.ship, (GameFriends){{cast.rock}});
    game_numbers_set(
        world, cast.named,
        (GameNumbers){5, '\xE9', -((int64_t)1 << 40), INT64_MAX, 0.1, {{1, 2}, {3, 4}}, {{7, 8, 9}}});
    game_health_add(world, cast.named)->mood = GAME_MOOD_LOST;
    game_boss_set(world, cast.named, (GameBoss){70000});
    game_mana_set(world, cast.named, (GameMana){11});
    game_hit_box_set(world, cast.rock, (GameHitBox){2.5F});
    game_shadow_set(world, cast.rock, (GameShadow){1});
    game_frozen_add(world, cast.rock);
    game_sprite_get(world, cast.door)->id = 513;
    game_glow_add(world, cast.door);
    game_map_get(world)->tiles[179].b = 200;
}

Cast scene_populate(GameWorld *world)
{
    Cast cast;
    cast.dead = game_entity_create(world);
    cast.ship = game_ship_spawn(world, NULL);
    cast.rock = game_rock_spawn(world, NULL);
    cast.door = game_door_spawn(world, NULL);
    cast.named = game_entity_add(world, SCENE_UUID);
    for (int i = 0; i < 3; i++)
        cast.children[i] = game_entity_create(world);
    game_entity_destroy(world, cast.dead);
    give_values(world, cast);
    game_child_of_link(world, cast.children[2], cast.ship);
    game_child_of_link(world, cast.children[0], cast.ship);
    game_child_of_link(world, cast.children[1], cast.children[0]);
    game_likes_link(world, cast.ship, cast.rock);
    game_likes_link(world, cast.rock, cast.ship);
    game_update(world, 0.025F);
    game_score_get(world)->points = UINT64_MAX;
    game_hit_emit(world, (GameHit){cast.ship, 3});
    game_system_set_enabled(world, GAME_SYSTEM_TALLY, false);
    game_hit_emit(world, (GameHit){cast.rock, -4});
    game_system_set_enabled(world, GAME_SYSTEM_TALLY, true);
    game_note_emit(world, (GameNote){"hello"});
    game_system_set_priority(world, GAME_SYSTEM_VISIT, -5);
    game_system_remove(world, GAME_SYSTEM_HEAL);
    game_system_add(world, GAME_SYSTEM_HEAL);
    return cast;
}
