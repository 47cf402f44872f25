/* What each system does to one entity. The benchmark runs these same rules on other storage, so this file
 * names no library: include the component types first. */
#ifndef SIMULATION_RULES_H
#define SIMULATION_RULES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define FRAME_SECONDS (1.0f / 60)
enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240 };

static inline uint32_t rotate_left(uint32_t bits, int count)
{
    return bits << count | bits >> (32 - count);
}

static inline ActorsRandom random_from(uint32_t seed)
{
    ActorsRandom random = {{seed + 3, seed + 5, seed + 7, seed + 11}};
    return random;
}

/* xoshiro128**, by Blackman and Vigna. */
static inline uint32_t random_next(ActorsRandom *random)
{
    uint32_t *words = random->words;
    uint32_t result = rotate_left(words[1] * 5, 7) * 9;
    uint32_t shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 11);
    return result;
}

static inline int32_t random_between(ActorsRandom *random, uint32_t low, uint32_t high)
{
    return (int32_t)(low + random_next(random) % (high - low + 1));
}

/* Takes an Actor with the schema's defaults. A Drifter uses only its position, velocity and data. */
static inline void roll_entity(ActorsActor *actor, uint32_t index)
{
    static const struct {
        ActorsRole role;
        uint32_t max_hp[2], defence[2], attack[2];
    } roles[] = {{ACTORS_ROLE_NPC, {6, 12}, {3, 8}, {0, 0}},
                 {ACTORS_ROLE_HERO, {5, 15}, {2, 6}, {4, 10}},
                 {ACTORS_ROLE_MONSTER, {4, 12}, {2, 8}, {3, 9}}};

    actor->data.random = random_from(actor->data.seed);
    actor->data.draw = random_next(&actor->data.random);

    ActorsRandom *random = &actor->player.random;
    *random = random_from(index);
    int32_t roll = random_between(random, 1, 100);
    int kind = (roll > 3) + (roll > 30);
    actor->player.role = roles[kind].role;
    actor->health.max_hp = random_between(random, roles[kind].max_hp[0], roles[kind].max_hp[1]);
    actor->damage.defence = random_between(random, roles[kind].defence[0], roles[kind].defence[1]);
    if (actor->player.role != ACTORS_ROLE_NPC)
        actor->damage.attack = random_between(random, roles[kind].attack[0], roles[kind].attack[1]);
    actor->position.x = (float)(random_between(random, 0, SCREEN_WIDTH + 100) - 100);
    actor->position.y = (float)(random_between(random, 0, SCREEN_HEIGHT + 100) - 100);
    actor->sprite.glyph = '_';
}

static inline bool is_actor(uint32_t index)
{
    return index % 2 == 0;
}

static inline bool loses_velocity(uint32_t index)
{
    return index % 10 == 0 && index % 11 == 0;
}

static inline bool loses_data(uint32_t index)
{
    return index % 10 == 0 && index % 13 == 0;
}

static inline void apply_movement(ActorsPosition *position, const ActorsVelocity *velocity, float dt)
{
    position->x += velocity->x * dt;
    position->y += velocity->y * dt;
}

static inline void apply_data(ActorsData *data, float dt)
{
    data->counter = (data->counter + 1) % 1000000;
    data->total += 0.0001 * (double)dt;
    data->toggle = !data->toggle;
    data->draw = random_next(&data->random);
}

static inline void apply_steering(ActorsVelocity *velocity, ActorsData *data, const ActorsPosition *position)
{
    if (data->counter % 10 != 0)
        return;
    if (position->x > position->y) {
        velocity->x = (float)(random_between(&data->random, 3, 19) - 10);
        velocity->y = (float)random_between(&data->random, 0, 5);
    } else {
        velocity->x = (float)random_between(&data->random, 0, 5);
        velocity->y = (float)(random_between(&data->random, 3, 19) - 10);
    }
}

static inline void apply_health(ActorsHealth *health)
{
    if (health->hp <= 0 && health->status != ACTORS_STATUS_DEAD) {
        health->hp = 0;
        health->status = ACTORS_STATUS_DEAD;
    } else if (health->status == ACTORS_STATUS_DEAD && health->hp == 0) {
        health->hp = health->max_hp;
        health->status = ACTORS_STATUS_SPAWN;
    } else {
        if (health->hp >= health->max_hp && health->status != ACTORS_STATUS_ALIVE)
            health->hp = health->max_hp;
        health->status = ACTORS_STATUS_ALIVE;
    }
}

static inline void apply_damage(ActorsHealth *health, const ActorsDamage *damage)
{
    int32_t harm = damage->attack - damage->defence;
    if (health->hp > 0 && harm > 0)
        health->hp = health->hp > harm ? health->hp - harm : 0;
}

static inline void apply_sprite(ActorsSprite *sprite, const ActorsPlayer *player, const ActorsHealth *health)
{
    if (health->status == ACTORS_STATUS_DEAD)
        sprite->glyph = '|';
    else if (health->status == ACTORS_STATUS_SPAWN)
        sprite->glyph = '_';
    else if (player->role == ACTORS_ROLE_HERO)
        sprite->glyph = '@';
    else if (player->role == ACTORS_ROLE_MONSTER)
        sprite->glyph = 'k';
    else
        sprite->glyph = 'h';
}

static inline void apply_render(ActorsScreen *screen, const ActorsPosition *position,
                                const ActorsSprite *sprite)
{
    int x = (int)position->x;
    int y = (int)position->y;
    if (x >= 0 && x < SCREEN_WIDTH && y >= 0 && y < SCREEN_HEIGHT)
        screen->cells[y * SCREEN_WIDTH + x] = sprite->glyph;
}

static inline uint64_t fold(uint64_t digest, uint64_t value)
{
    digest = (digest ^ value) * 0x100000001B3u;
    return digest ^ digest >> 29;
}

static inline uint64_t fold_real(uint64_t digest, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return fold(digest, bits);
}

/* One entity's share of the checksum, which is a sum so that the visiting order does not matter. All but
 * `position` may be NULL; an entity with `health` has `sprite`. */
static inline uint64_t entity_digest(const ActorsPosition *position, const ActorsVelocity *velocity,
                                     const ActorsData *data, const ActorsHealth *health,
                                     const ActorsSprite *sprite)
{
    uint64_t digest = fold_real(fold_real(1, (double)position->x), (double)position->y);
    if (velocity)
        digest = fold_real(fold_real(digest, (double)velocity->x), (double)velocity->y);
    if (data) {
        digest = fold_real(fold(digest, (uint64_t)data->counter), data->total);
        digest = fold(fold(digest, data->toggle), data->draw);
    }
    if (health)
        digest =
            fold(fold(fold(digest, (uint64_t)health->hp), (uint64_t)health->status), (uint64_t)sprite->glyph);
    return digest;
}

#endif
