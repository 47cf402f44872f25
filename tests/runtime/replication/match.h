/* A server and its clients on a simulated network. */
#ifndef REPLICATION_MATCH_H
#define REPLICATION_MATCH_H

#include "network.h"
#include "rules.h"
#include "testing.h"

typedef struct Machine {
    Probe probe; /* first, as it is the world's user */
    uint32_t number;
    GameWorld *world;
    WeftSession *session;
    Notes notes;
    GamePad pad;    /* each step's, but for the serial */
    bool numbered;  /* its inputs have serials */
    uint32_t steps; /* that advanced */
    int drift;      /* it takes one step more, or less, in so many ticks */
    uint32_t events[4];
    uint64_t digest; /* of the bytes that were sent to it */
    size_t bytes;
} Machine;

typedef struct Match {
    Network network;
    WeftSessionDesc desc;
    Machine machines[PLAYERS + 1];
} Match;

extern Match match;
extern GameWorld *server;

static const Network GOOD_NETWORK = {.seed = 1, .delay = 3};
static const Network BAD_NETWORK = {
    .seed = 1, .delay = 3, .jitter = 5, .loss = 25, .repeats = 10, .damage = 5};

/* Starts the server, which hides what is Cloaked from all but its owner, and that many clients. */
void match_begin(const Network *network, WeftSessionDesc desc, uint32_t clients);
Machine *machine_start(uint32_t number);
void machine_stop(uint32_t number);
void match_run(uint32_t ticks);
/* Checks that no world has had an error, is invalid or leaks. */
void match_end(void);

void set_view(uint32_t player, double x, double radius);

/* The entity of that number in a client's world, or none. */
WeftEntity seen_by(uint32_t player, uint32_t number);

static inline GameWorld *client(uint32_t player)
{
    return match.machines[player].world;
}

static inline Notes *notes_at(uint32_t number)
{
    return &match.machines[number].notes;
}

#define assert_within(value, expected, tolerance)                                          \
    do {                                                                                   \
        double off = (double)(value) - (double)(expected);                                 \
        if (!(off <= (tolerance) && -off <= (tolerance)))                                  \
            fail_msg("%s is %f, and not %f", #value, (double)(value), (double)(expected)); \
    } while (0)

int run_prediction_tests(void);
int run_event_tests(void);
int run_state_tests(void);
int run_model_tests(void);
int run_guard_tests(void);

#endif
