#ifndef RULES_H
#define RULES_H

#include "game.weft.h"

enum { LEFT = 1, RIGHT = 2, FIRE = 4 };

GameWorld *start_match(void);

#endif
