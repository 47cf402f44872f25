#include "tracked.weft.h"

#define GAME(name) TRACKED_##name
#define Game(name) Tracked##name
#define game(name) tracked_##name
#define CONTENDERS recording_tracked

#include "idlers.h"
