/* The naive model: a record for each entity, changed just before the world is. */
#ifndef SHADOW_H
#define SHADOW_H

#include "game.weft.h"
#include "testing.h"

/* A column is a component's id. Column 0 stands for being alive. */
enum {
    ALIVE,
    PLAIN = GAME_COMPONENT_PLAIN,
    SCARCE = GAME_COMPONENT_SCARCE,
    HOOKED = GAME_COMPONENT_HOOKED,
    TAG = GAME_COMPONENT_TAG,
    ROCK = GAME_COMPONENT_ROCK,
    SHIP = GAME_COMPONENT_SHIP,
    OWNER,
    CARRIER,
    CHASING,
    MOST_COLUMNS
};

#ifdef GAME_EACH_SOURCE
enum { COLUMNS = MOST_COLUMNS };
#else
enum { COLUMNS = OWNER };
#endif

enum { SHADOWS = 320, SCARCE_CAPACITY = 20 };

/* Family n has listener n, when that is registered. The first two are fixed, and the rest random. */
enum { EVERYONE, UNTAGGED, FAMILIES = 6 };

#define BIT(n) (1U << (n))

typedef struct Shadow {
    WeftEntity entity;             /* kept after death, to try stale handles with */
    unsigned has;                  /* by column */
    unsigned lingers;              /* removed, and must still be readable */
    uint64_t values[MOST_COLUMNS]; /* a relation's is its target */
    uint64_t linked_at[MOST_COLUMNS];
    bool in_use; /* alive, or callbacks may yet hear of it */
    bool unsettled;

    unsigned told;    /* by listener, whether it believes this a member */
    unsigned mourned; /* by listener, and then on_destroy, who has heard of its death */
    const struct Shadow *dies_before;
    bool doomed;
    bool unborn; /* on_create has not accepted it */
    bool owed_on_destroy;
    uint64_t attached;    /* the value that is owed a detach hook */
    uint64_t replacement; /* the value to be written after that hook */
    bool in_hook;
    uint64_t seen; /* the Plain that the system Notice last finished with, or 0 */
} Shadow;

typedef struct Family {
    unsigned all, any, none;
    WeftFamilyId id;
    WeftListenerId listener;
} Family;

typedef struct Model {
    GameWorld *world;
    WeftManager *manager;
    Probe probe;
    uint64_t seed;
    uint64_t last_value; /* no value is used twice */
    bool bare;
    bool may_listen;
    bool clearing;
    int fuel;      /* how many more actions callbacks and loop bodies may take */
    int callbacks; /* in progress */
    Shadow shadows[SHADOWS];
    Shadow *newborn; /* its handle is not yet known */
    Shadow *focus;   /* actions favour it, so that they collide */
    Family families[FAMILIES];
} Model;

extern Model model;

uint32_t roll(size_t sides);
Shadow *shadow_of(WeftEntity entity);
bool shadow_matches(const Shadow *shadow, const Family *family);
size_t shadow_count(const Family *family);

void shadow_write(Shadow *shadow, unsigned column, uint64_t value);
void shadow_erase(Shadow *shadow, unsigned column);
void shadow_kill(Shadow *shadow);

/* The world agrees with this record; or with all of them. */
void check_shadow(const Shadow *shadow);
void check_world(void);

/* Every listener and on_destroy has run, so removed data may go. */
void check_all_told(void);

/* Call after each change. Outside callbacks, nothing may be left pending. */
void check_settled(void);

#endif
