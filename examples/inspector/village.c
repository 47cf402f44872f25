#include "village.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOUSES = 10, VILLAGERS = 40 };

GAME_SYSTEM(Clock, it)
{
    it.calendar->hour += it.dt * 24 / 60;
    if (it.calendar->hour >= 24) {
        it.calendar->hour -= 24;
        it.calendar->day++;
    }
}

GAME_SYSTEM(Walk, it)
{
    if (!it.route->count)
        return;
    GameVec2 goal = it.route->items[(size_t)fabsf(fmodf(it.calendar->hour / 2, 12)) % it.route->count];
    *it.velocity = (GameVelocity){(goal.x - it.position->x) / 2, (goal.y - it.position->y) / 2};
    it.person->steps++;
}

GAME_SYSTEM(Tire, it)
{
    it.health->points -= it.health->points > 0;
    if (it.health->points < it.health->most / 2)
        game_hungry_add(it.world, it.entity);
    if (it.health->points < 40)
        game_resting_add(it.world, it.entity);
}

GAME_SYSTEM(Rest, it)
{
    *it.velocity = (GameVelocity){0, 0};
    if (it.health->points < it.health->most) {
        it.health->points++;
    } else {
        game_hungry_remove(it.world, it.entity);
        game_working_add(it.world, it.entity);
    }
}

GAME_SYSTEM(Harvest, it)
{
    if (it.basket->count == 8)
        game_basket_resize(it.world, it.entity, 0);
    game_basket_push(it.world, it.entity, (GameCrop)(it.basket->count % 3));
}

GAME_SYSTEM(Swarm, it)
{
    it.velocity->x -= it.position->x * it.dt / 8;
    it.velocity->y -= it.position->y * it.dt / 8;
}

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

void game_lantern_on_detach(GameWorld *world, WeftEntity entity, GameLantern *lantern)
{
    (void)world;
    (void)entity;
    free(lantern->picture);
}

static GamePosition on_circle(float radius, float angle)
{
    return (GamePosition){radius * cosf(angle), radius * sinf(angle)};
}

static WeftEntity build_house(GameWorld *world, int number)
{
    char name[32];
    WeftEntity house = game_house_spawn(world, NULL);
    game_name_assign(world, house, name, (size_t)snprintf(name, sizeof name, "House %d", number + 1));
    game_position_set(world, house, on_circle(80, (float)number * 0.628F));
    return house;
}

static WeftEntity settle(GameWorld *world, int number, WeftEntity house)
{
    static const char *const first[] = {"Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hana"};
    static const char *const last[] = {"Baker", "Cooper", "Mason", "Miller", "Weaver"};
    char name[32];
    WeftEntity villager = game_villager_spawn(world, NULL);
    GamePerson *person = game_person_get(world, villager);
    if (!person)
        return WEFT_NO_ENTITY;
    game_name_assign(world, villager, name,
                     (size_t)snprintf(name, sizeof name, "%s %s", first[number % 8], last[number % 5]));
    person->initial = name[0];
    person->home = house;
    person->temper = (GameTemper)(number % 3);
    person->traits = (GameTrait)(number % 8);
    person->skills[number % 3] = (uint8_t)(50 + number * 5);
    person->age = (uint16_t)(18 + number * 7 % 60);
    person->debt = -100 * (int64_t)(number % 4);
    person->luck = number == 1 ? (double)NAN : person->luck;
    person->seed = UINT64_MAX - (uint64_t)number;
    game_health_get(world, villager)->points = 100 - number;
    GamePosition door = *game_position_get(world, house), field = on_circle(120, (float)number);
    game_position_set(world, villager, door);
    game_route_assign(world, villager, (GameVec2[]){{door.x, door.y}, {field.x, field.y}, {0, 0}}, 3);
    game_part_of_link(world, villager, house);

    WeftEntity hoe = game_entity_create(world);
    game_name_assign(world, hoe, "Hoe", 3);
    game_tool_set(world, hoe, (GameTool){.wear = (float)number / (float)VILLAGERS});
    game_part_of_link(world, hoe, villager);
    return villager;
}

bool village_build(GameWorld *world, size_t entities)
{
    WeftEntity houses[HOUSES], villagers[VILLAGERS];
    for (int i = 0; i < HOUSES; i++) {
        if ((houses[i] = build_house(world, i)) == WEFT_NO_ENTITY)
            return false;
    }
    for (int i = 0; i < VILLAGERS; i++)
        villagers[i] = settle(world, i, houses[i % HOUSES]);
    for (int i = 0; i < VILLAGERS; i++) {
        game_likes_set(world, villagers[i], villagers[(i + 1) % VILLAGERS], (GameLikes){3});
        game_likes_set(world, villagers[i], villagers[(i + 7) % VILLAGERS], (GameLikes){i % 5});
    }
    for (size_t i = game_entity_count(world); i < entities; i++) {
        float radius = 10 + (float)(i * 7919 % 5003) / 100, angle = (float)(i % 62832) * 2.4F;
        GamePosition ahead = on_circle(radius / 3, angle + 1.57F);
        if (!game_bee_spawn(world, &(GameBee){on_circle(radius, angle), {ahead.x, ahead.y}}))
            return false;
    }
    const char *notice = "Market on day 3. <b>Bring beans</b> & a basket.";
    return game_prices_assign(world, (uint16_t[]){12, 7, 20}, 3) &&
           game_notice_assign(world, notice, strlen(notice));
}
