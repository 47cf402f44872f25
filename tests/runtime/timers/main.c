#include "fixture.h"

int tocks;
void (*on_present)(GameWorld *world);

GAME_SYSTEM(Hear, it)
{
    tocks++;
}

GAME_SYSTEM(Present, it)
{
    on_present(it.world);
}

int main(void)
{
    return test_firing() + test_state() + test_deferring() + test_copying();
}
