/* Several machines on a simulated network. */
#ifndef MATCH_H
#define MATCH_H

#include "network.h"
#include "rules.h"
#include "testing.h"

enum { MACHINES = PLAYERS + 2, SPECTATOR = PLAYERS };

typedef struct Machine {
    Probe probe; /* first, as it is the world's user */
    uint32_t number;
    GameWorld *world;
    WeftSession *session;
    Notes notes;
    uint32_t steps;
    uint32_t first;     /* the first frame that it ran */
    bool stalled;       /* it neither steps nor receives */
    uint32_t skips;     /* it misses one tick in so many */
    uint32_t most_runs; /* of frames in one step */
    uint32_t events[4]; /* by kind */
    uint32_t joined_at[MACHINES];
    uint32_t left_at[MACHINES];
    uint32_t desync_at;
    char trouble[640]; /* the text of the last refusal or desync */
} Machine;

typedef struct Match {
    Network network;
    WeftSessionDesc desc;
    WeftWorldDesc world_desc; /* its threads, memory and extension */
    const GamePad *pad;       /* in place of the usual input */
    Machine machines[MACHINES];
} Match;

extern Match match;
static const Network GOOD_NETWORK = {.seed = 1, .delay = 3};
static const Network BAD_NETWORK = {
    .seed = 1, .delay = 5, .jitter = 5, .loss = 25, .repeats = 10, .damage = 5};

/* Makes a machine's world; then its session, with the match's desc. */
Machine *machine_prepare(uint32_t number);
void machine_connect(Machine *machine);
Machine *machine_start(uint32_t number);
/* With `politely` the others are told. */
void machine_stop(uint32_t number, bool politely);

void match_setup(const Network *network, WeftSessionDesc desc);
/* Also starts the first desc.players. */
void match_begin(const Network *network, WeftSessionDesc desc);
void match_run(uint32_t ticks);
/* Each running machine has confirmed that many frames, with the input that was given, and each of those
 * frames is that of one world that plays alone. The first of them has been there from the start. */
void match_verify(uint32_t least_frames);
void match_end(void);

GamePad pad_for(uint32_t player, uint32_t frame);

int run_play_tests(void);
int run_guard_tests(void);
int run_recording_tests(void);

#endif
