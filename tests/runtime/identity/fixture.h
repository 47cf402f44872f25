#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.weft.h"
#include "world_fixture.h"

/* Those that have had their attach hook, and not their detach hook. */
extern size_t meshes;
extern int32_t next_serial;

/* Gives the entity the next serial number. */
WeftEntity numbered(GameWorld *owner, WeftEntity entity);

static inline int32_t serial_of(GameWorld *owner, WeftEntity entity)
{
    const GameSerial *serial = game_serial_get(owner, entity);
    return serial ? serial->number : 0;
}

int test_cases(void);
int test_histories(void);
int test_type_locals(void);

#endif
