#ifndef RULES_H
#define RULES_H

#include "game.weft.h"

GameWorld *start_match(void);

#endif
