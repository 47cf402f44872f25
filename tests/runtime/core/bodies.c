#include "bodies.h"

#include "testing.h"

void (*on_visit)(GameVisit_SystemRow it);

GAME_SYSTEM(First, it)
{
    probe_note(game_world_user(it.world), "First");
}

GAME_SYSTEM(Early, it)
{
    probe_note(game_world_user(it.world), "Early");
}

GAME_SYSTEM(Late, it)
{
    probe_note(game_world_user(it.world), "Late");
}

GAME_SYSTEM(Last, it)
{
    probe_note(game_world_user(it.world), "Last");
}

GAME_SYSTEM(Paused, it)
{
    probe_note(game_world_user(it.world), "Paused");
}

GAME_SYSTEM(Movement, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

GAME_SYSTEM(Heal, it)
{
    if (it.health)
        it.health->hp++;
    else
        probe_note(game_world_user(it.world), "unhealed");
}

GAME_SYSTEM(Tally, it)
{
    it.score->points++;
}

GAME_SYSTEM(Visit, it)
{
    if (on_visit)
        on_visit(it);
}
