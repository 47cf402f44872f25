#include "untracked.weft.h"

#define GAME(name) UNTRACKED_##name
#define Game(name) Untracked##name
#define game(name) untracked_##name
#define CONTENDERS recording_untracked

#include "idlers.h"
