/* Listen is local, so a rollback does not run it again. A front end plays a noise when its count rises. */
#include "game.h"

_Static_assert((int)ARCADE_NOISES == (int)ArcadeNoise_Count, "the Speaker counts each noise");

ARCADE_SYSTEM(Listen, it)
{
    it.speaker->counts[it.sound->noise]++;
}
