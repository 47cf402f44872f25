/* What time does to everything. Particles come and go by the thousand and leave holes in the storage, so
 * the first three systems are pure: they are plain arithmetic, which may run over the holes too. */
#include "vec2.h"

ARCADE_SYSTEM(Move, it)
{
    it.pose->previous = it.pose->position;
    it.pose->position = vec2_along(it.pose->position, it.motion->velocity, it.dt);
    it.motion->velocity = vec2_scale(it.motion->velocity, 1 - it.motion->drag * it.dt);
}

ARCADE_SYSTEM(Age, it)
{
    it.life->age += it.dt;
}

ARCADE_SYSTEM(Recover, it)
{
    it.health->flash = clamp(it.health->flash - it.dt, 0, 1);
}

ARCADE_SYSTEM(Expire, it)
{
    if (it.life->age >= it.life->span)
        arcade_entity_defer_destroy(it.commands, it.entity);
}
