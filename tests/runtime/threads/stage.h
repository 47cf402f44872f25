/* A world of game.yaml, whose systems do what the test gives them to do. */
#ifndef STAGE_H
#define STAGE_H

#include "game.weft.h"
#include "testing.h"
#include "witness.h"

typedef void Script(GameCommands *commands, WeftEntity entity, uint32_t cue);

typedef struct Stage {
    GameWorld *world;
    Probe probe;
    Script *script;                 /* the body of Script, Watch and Pulse */
    void (*enter)(WeftSystemId id); /* the body of the systems that only claim access */
    uint64_t visit_ns;              /* how long each visit of those takes */
    GamePet last_created;           /* as on_create saw it */
} Stage;

extern Stage stage;

/* Enough for workers to be woken, if each visit takes SLOW_NS. */
enum { CROWD = 1000, SLOW_NS = 300 };

/* Its entities have the cues 0, 1 and so on. Script is enabled if there is a script. */
GameWorld *open_stage(unsigned threads, uint32_t cues, Script *script);

/* Checks that no error went unnoticed, and that nothing leaked. */
void close_stage(void);

/* Shows the world that visits are slow, without running the script, so that the next update is shared. */
void rehearse(float dt);

/* Updates, and checks that a worker took part. */
void update_with_workers(float dt);

/* Notes in the probe's trace each Value that is added. */
void trace_values(void);

#endif
