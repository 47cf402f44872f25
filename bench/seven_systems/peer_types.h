/* The types of actors.yaml for the peers, which include nothing of Weft's, and the rules over them. */
#ifndef BENCH_PEER_TYPES_H
#define BENCH_PEER_TYPES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum ActorsRole { ACTORS_ROLE_NPC, ACTORS_ROLE_MONSTER, ACTORS_ROLE_HERO } ActorsRole;
typedef enum ActorsStatus { ACTORS_STATUS_SPAWN, ACTORS_STATUS_DEAD, ACTORS_STATUS_ALIVE } ActorsStatus;

typedef struct ActorsRandom {
    uint32_t words[4];
} ActorsRandom;

typedef struct ActorsPosition {
    float x, y;
} ActorsPosition;

typedef struct ActorsVelocity {
    float x, y;
} ActorsVelocity;

typedef struct ActorsData {
    int32_t counter;
    double total;
    bool toggle;
    uint32_t seed;
    ActorsRandom random;
    uint32_t draw;
} ActorsData;

typedef struct ActorsPlayer {
    ActorsRandom random;
    ActorsRole role;
} ActorsPlayer;

typedef struct ActorsHealth {
    int32_t hp, max_hp;
    ActorsStatus status;
} ActorsHealth;

typedef struct ActorsDamage {
    int32_t attack, defence;
} ActorsDamage;

typedef struct ActorsSprite {
    char glyph;
} ActorsSprite;

typedef struct ActorsScreen {
    char cells[76800];
} ActorsScreen;

typedef struct ActorsActor {
    ActorsPosition position;
    ActorsVelocity velocity;
    ActorsData data;
    ActorsPlayer player;
    ActorsHealth health;
    ActorsDamage damage;
    ActorsSprite sprite;
} ActorsActor;

#include "rules.h"

static inline ActorsActor rolled_entity(uint32_t index)
{
    ActorsActor actor;
    memset(&actor, 0, sizeof actor);
    actor.velocity.x = actor.velocity.y = 1;
    actor.data.seed = 340383;
    roll_entity(&actor, index);
    return actor;
}

#endif
