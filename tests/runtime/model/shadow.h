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
    LABEL = GAME_COMPONENT_LABEL,
    ROCK = GAME_COMPONENT_ROCK,
    SHIP = GAME_COMPONENT_SHIP,
    MOST_COLUMNS = 25
};

#define BIT(n) (1U << (n))

/* The relations with one target are those from OWNER until LINKS_END. */
#ifdef GAME_EACH_SOURCE
enum { OWNER = GAME_COMPONENT_OWNER, CHASING = GAME_COMPONENT_CHASING, LIKES = GAME_COMPONENT_LIKES };
enum { LINKS_END = CHASING + 1 };
#define LOCALS BIT(GAME_COMPONENT_GLOW)
#define DISABLING BIT(GAME_COMPONENT_ASLEEP)
#else
enum { OWNER = SHIP + 1, CHASING = OWNER + 2, LIKES, LINKS_END = OWNER };
#define LOCALS 0U
#define DISABLING 0U
#endif
enum { FRIENDS = LIKES + 1 };
#define LINKS (BIT(OWNER) | BIT(OWNER + 1) | BIT(CHASING) | BIT(LIKES) | BIT(FRIENDS))

enum { SHADOWS = 320, SCARCE_CAPACITY = 20, PATH_MAX_COUNT = 6, LIKES_MAX = 3 };
enum { MOST_IN_PART = 10, MOST_EVENTS = 1000 };

/* No action begins to add links once there are enough. */
enum { ENOUGH_LINKS = 100, MOST_LINKS = 500 };

/* Family n has listener n, when that is registered. The first two are fixed, and the rest random. */
enum { EVERYONE, UNTAGGED, FAMILIES = 6 };

/* What `values` has no room for. A copy of the entity gets it too. */
typedef struct Data {
    WeftEntity path[PATH_MAX_COUNT];
    size_t path_count;
    WeftEntity neighbour;
    uint64_t rage; /* 0: it has none */
    WeftEntity foe, grudge, fear;
    bool has_grudge;
    unsigned sleep_left; /* seconds; 0: it has no timer */
} Data;

typedef struct Shadow {
    uint64_t birth;                /* no two entities have the same, in any branch of the history */
    WeftEntity entity;             /* kept after death, to try stale handles with */
    unsigned has;                  /* by column */
    unsigned lingers;              /* removed, and must still be readable */
    uint64_t values[MOST_COLUMNS]; /* a relation's is its target */
    uint64_t linked_at[MOST_COLUMNS];
    Data data;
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
    uint64_t seen;     /* the Plain that the system Notice last finished with, or 0 */
    uint64_t pictured; /* its Spot in the picture of the index Near, or 0 */
} Shadow;

typedef struct Link {
    unsigned column;
    WeftEntity source, target;
    uint64_t amount;
    WeftEntity witness;
    uint64_t time;
} Link;

/* Oldest first. */
typedef struct Links {
    Link items[MOST_LINKS];
    size_t count;
} Links;

enum { MOST_ALARMS = 60 };

typedef struct Alarm {
    WeftTimer timer;
    WeftEntity about;
    uint64_t order; /* a copy has its original's */
    unsigned left;
} Alarm;

/* Some entities apart from the world, with their links and alarms. */
typedef struct Part {
    Shadow records[MOST_IN_PART];
    size_t count;
    Links links;
    Alarm alarms[MOST_ALARMS];
    size_t alarm_count;
    size_t save;
} Part;

/* Events are numbered as they are sent. */
typedef struct Events {
    unsigned waits_for[MOST_EVENTS]; /* by reader */
    size_t sent;
    unsigned added;
    unsigned enabled;
} Events;

/* What a restore or load rewinds. */
typedef struct State {
    Shadow shadows[SHADOWS];
    Shadow singletons;
    Links likes;
    Links friends; /* each once, in either direction */
    Events events;
    Alarm alarms[MOST_ALARMS]; /* in the order that breaks ties */
    size_t alarm_count;
    bool has_picture;
    Part away[3];  /* streamed out */
    Links waiting; /* for an end that is away */
} State;

typedef struct Mapping {
    WeftEntity from[SHADOWS], to[SHADOWS];
    size_t count;
    bool drops_others;
} Mapping;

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
    unsigned columns;
    bool bare;
    bool starved; /* see RETRYING */
    bool may_listen;
    bool clearing;
    int fuel;      /* how many more actions callbacks and loop bodies may take */
    int callbacks; /* in progress */
    void (*arrival)(void);
    bool hooks_rest;
    Shadow *newborn; /* its handle is not yet known */
    Shadow *focus;   /* actions favour it, so that they collide */
    Family families[FAMILIES];
} Model;

extern Model model;
extern State now;

uint32_t roll(size_t sides);
Shadow *find_shadow(WeftEntity entity);
Shadow *shadow_of(WeftEntity entity);
Shadow *free_shadow(void);
bool shadow_matches(const Shadow *shadow, const Family *family);
size_t shadow_count(const Family *family);

void shadow_write(Shadow *shadow, unsigned column, uint64_t value);
void shadow_erase(Shadow *shadow, unsigned column);
void shadow_kill(Shadow *shadow);

/* For a call whose new handles the model must look up: `arrival` runs once the entities are there, before any
 * callback looks at them. If there may be `several`, their attach hooks change nothing. */
void expect_arrival(void (*arrival)(void), bool several);
void finish_arrival(void);

/* links.c. shadow_link adds a link, unless it must give way. */
bool shadow_link(Link link);
void shadow_unlike(Link *like);
Link *find_like(WeftEntity source, WeftEntity target);
size_t count_likes(WeftEntity source);
void shadow_unfriend(Link *link);
Link *find_friendship(WeftEntity one, WeftEntity other);
/* How many more sources it may have. */
size_t room_for_sources(unsigned column, WeftEntity target);
bool closes_a_cycle(const Shadow *source, unsigned column, const Shadow *target);
void add_link(Links *links, Link link);
Link take_link(Links *links, size_t place);
WeftEntity mapped(const Mapping *mapping, WeftEntity entity);
void remap_shadow(Shadow *shadow, const Mapping *mapping);
void remap_links(Links *links, const Mapping *mapping);
void remap_everything(const Mapping *mapping);
/* All dead handles count as equal. */
void check_reference(WeftEntity found, WeftEntity expected);

/* shortages.c. In a starved world, each allocation of the call is refused in turn, until it gets through or
 * reaches a callback. A failure must change nothing, so the model need not know of it. */
#define RETRYING(call)                     \
    do {                                   \
        Attempt attempt = first_attempt(); \
        do                                 \
            (void)(call);                  \
        while (must_try_again(&attempt));  \
    } while (0)

typedef struct Attempt {
    size_t failures;
    bool hashed;
    uint64_t hash;
} Attempt;

Attempt first_attempt(void);
bool must_try_again(Attempt *attempt);

/* The world agrees with this record; or with all of them. */
void check_shadow(const Shadow *shadow);
void check_world(void);

/* Every listener and on_destroy has run, so removed data may go. */
void check_all_told(void);

/* Call after each change. Outside callbacks, nothing may be left pending. */
void check_settled(void);

#endif
