/* The schema's callbacks note themselves in the probe's trace, then do what the test has put in `script`. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "game.weft.h"
#include "testing.h"

typedef void Action(GameWorld *world, WeftEntity entity);

/* Each action runs once. */
typedef struct Script {
    Action *sprite_attach;
    Action *sprite_detach;
    Action *sound_attach;
    Action *create;
    Action *destroy;
    Action *steer;
} Script;

extern Script script;

/* A listener that notes `1+a` when, labelled 1, it hears that the entity named a was added. */
typedef struct Ear {
    const char *label;
    Action *added;
    Action *removed;
    WeftListenerId id;
} Ear;

/* With WEFT_NO_FAMILY, to every entity. */
void ear_listen(GameWorld *world, WeftFamilyId family, Ear *ear);

WeftEntity spawn_mover(GameWorld *world, char name);
WeftEntity spawn_ship(GameWorld *world, char name);
void destroy_it(GameWorld *world, WeftEntity entity);

#endif
