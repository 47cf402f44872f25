/* A server and two clients on a simulated network, each with content of its own. */
#ifndef ONLINE_PARTY_H
#define ONLINE_PARTY_H

#include "game.weft.h"
#include "network.h"
#include "testing.h"

#include <weft/extension.h>

enum { SERVER = 2 };

typedef struct Machine {
    Probe probe; /* first, as it is the world's user */
    GameWorld *world;
    WeftManager *manager;
    WeftSession *session;
    GamePad pad;
    uint32_t joins;
    char refusal[256];
} Machine;

extern Machine machines[SERVER + 1];
extern Network network;

/* The second loses a quarter of its packets. */
void party_begin(bool is_bad);
/* Makes the world, and destroys the extension, which may be NULL. */
Machine *machine_prepare(uint32_t number, WeftExtension *extension);
void machine_load(const Machine *machine, const char *path);
void machine_connect(Machine *machine);
/* The three at once, with the plain game's items. */
Machine *machine_start(uint32_t number, WeftExtension *extension);
/* Checks that the world has had no error, is valid and does not leak. */
void machine_stop(Machine *machine);
void party_run(uint32_t ticks);
void party_end(void);

/* None if that world has no such hero. */
WeftEntity hero_of(const Machine *machine, uint32_t player);
WeftEntity spawn_hero(uint8_t player);

int run_table_tests(void);
int run_mod_tests(void);
int run_timer_tests(void);
int run_restart_tests(void);

#endif
