/* Seven systems over two entity types: the workload that ECS libraries are usually compared on. */
#ifndef SIMULATION_H
#define SIMULATION_H

#include "actors.weft.h"
#include "rules.h"

/* Returns a world of `count` entities, or NULL if they do not fit. */
ActorsWorld *simulation_create(uint32_t count);

/* Covers every entity, and leaves out the screen, which depends on the visiting order. */
uint64_t simulation_checksum(ActorsWorld *world);

#endif
