/* A server's bytes and time, beside other encoders of the same states, at 100 ms round trip and 2% loss. */
#ifndef BENCH_REPLICATION_H
#define BENCH_REPLICATION_H

#include "game.weft.h"
#include "harness/bench.h"
#include "network.h"

#include <math.h>

enum {
    ONE_WAY_TICKS = 3,
    LOSS_PERCENT = 2,
    MOST_CLIENTS = 64,
    SERVER_MACHINE = MOST_CLIENTS,
    MOST_FIELDS = 16
};

/* ---- Scenes. They are played on a world between the server's steps. */

typedef struct Scene {
    void *(*open)(GameWorld *world, size_t entities);
    void (*advance)(void *scene, GameWorld *world);
    void (*close)(void *scene);
    /* An entity as the other encoders send it: whole numbers of steps, in as few bits as the scene needs. */
    void (*quantise)(GameWorld *world, WeftEntity entity, int32_t *fields);
    size_t field_count;
    uint8_t widths[MOST_FIELDS];
} Scene;

extern const Scene pile_scene;
extern const Scene arcade_scene;
extern const Scene crowd_scene;  /* all walk from place to place, and now and then stand */
extern const Scene town_scene;   /* a tenth do */
extern const Scene steady_scene; /* all move in straight lines */
extern const Scene still_scene;

/* The side of the square that holds a crowd of that many. */
static inline float crowd_side(size_t entities)
{
    return 3 * sqrtf((float)entities);
}

static inline int32_t in_steps(float value, float steps_in_one)
{
    return (int32_t)((double)value * steps_in_one + (value < 0 ? -0.5 : 0.5));
}

static inline float random_between(uint64_t *random, float low, float high)
{
    return low + (high - low) * (float)(bench_hash((*random)++) >> 40) / (1 << 24);
}

static inline void *zeroed_array(size_t count, size_t size)
{
    return memset(bench_array(count, size), 0, count * size);
}

/* ---- Weft's server and its clients */

typedef struct Host Host;

typedef struct HostClient {
    Host *host;
    GameWorld *world;
    WeftSession *session;
} HostClient;

struct Host {
    Network network;
    GameWorld *world;
    WeftSession *session;
    HostClient clients[MOST_CLIENTS];
    uint32_t client_count;
    uint64_t joined_at; /* the tick on which the server last heard of a client */
};

enum { AMPLE_BYTES = 1 << 19 };

/* The host owns the world. */
Host *host_create(GameWorld *world, uint32_t bytes_per_tick);
void host_add_client(Host *host);
void host_step_server(Host *host);
void host_step_clients(Host *host); /* and ends the tick */
void host_run(Host *host, size_t ticks);
/* Requires the client to hold these entities, each as the scene quantises it. */
void host_require_copies(Host *host, uint32_t client, const Scene *scene, const WeftEntity *entities,
                         size_t count);
void host_destroy(Host *host);

/* ---- The other encoders. Each sends a state as its difference from the last that was acknowledged. */

enum { KEPT_STATES = 32 };

typedef struct State {
    int32_t *rows; /* an entity's number and then its fields, by rising number */
    size_t count;
    size_t room;
} State;

/* One client's. */
typedef struct History {
    State states[KEPT_STATES]; /* by tick */
    uint64_t acknowledged;     /* a tick; 0: none */
} History;

/* Keeps this tick's state of the entities, which are by rising slot. Gives the state to send it against. */
const State *history_add(History *history, const Network *network, const Scene *scene, GameWorld *world,
                         const WeftEntity *entities, size_t count);
void history_free(History *history);
/* Packets start with their tick. Each client acknowledges the newest that it has, on every tick. */
void histories_acknowledge(uint64_t *newest, uint32_t count, Network *network);
void histories_hear(History *histories, Network *network);

enum { PEER_HEADER_BYTES = 8 };

size_t quake_room(const Scene *scene, const State *state, const State *base);
size_t quake_encode(const Scene *scene, const State *state, const State *base, unsigned number_bits,
                    unsigned char *bytes);
size_t zstd_size(const Scene *scene, const State *state, const State *base);

/* All of a scene's, by rising slot. */
size_t list_entities(GameWorld *world, WeftEntity *entities);
void sort_by_slot(WeftEntity *entities, size_t count);

/* ---- Contenders */

enum { PILE, ARCADE, CROWD, STEADY, STILL };
enum { STANDING, ROAMING };

extern const BenchContender weft_traffic, quake_traffic, zstd_traffic;
extern const BenchContender weft_joining, least_joining;
extern const BenchContender weft_serving, quake_serving, weft_client_memory;

static inline void do_nothing(BenchTrial *trial)
{
    (void)trial;
}

#endif
