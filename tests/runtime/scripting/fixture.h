#ifndef SCRIPTING_FIXTURE_H
#define SCRIPTING_FIXTURE_H

#include "game.weft.h"
#include "plain.weft.h"
#include "world_fixture.h"

#define manager game_world_manager(world)

/* What the latest on_create saw. */
extern WeftUuid uuid_on_create;

int test_commands(void);
int test_entities(void);
int test_readers(void);
int test_state_tables(void);
int test_systems(void);
int test_whole_world(void);

#endif
