/* A game for gdb to look into. It has no inspector, and calls nothing that prints an entity. */
#include "later.weft.h"

int main(void)
{
    LaterWorld *world = later_world_create(NULL);
    WeftEntity entity = WEFT_NO_ENTITY;
    for (int i = 1; i <= 1000; i++)
        later_mana_set(world, entity = later_entity_create(world), (LaterMana){i * 2});
    later_world_destroy(world);
    return entity == WEFT_NO_ENTITY;
}
