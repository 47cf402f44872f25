/* Random calls, each made on the model and the world, with their results compared. */
#ifndef ACTIONS_H
#define ACTIONS_H

#include "shadow.h"

/* One action of any kind that a callback may take. */
void act(void);

/* A few actions about this entity, if there is fuel left. */
void meddle(Shadow *focus);

Shadow *pick_shadow(void);

/* changes.c. Column ALIVE spawns a bare entity. */
void spawn(unsigned type);
void clone_entity(const Shadow *original);
void destroy(Shadow *shadow);
void set_component(Shadow *shadow, unsigned column);
void remove_component(Shadow *shadow, unsigned column);
void set_link(Shadow *source, unsigned column, const Shadow *target);

/* callbacks.c */
void toggle_listener(unsigned n);

/* loops.c */
void loop_over_a_family(void);
void loop_over_sources(const Shadow *target, unsigned column);
void run_the_visitor(void);

/* noticing.c */
void start_the_watch(void);
void check_the_watch(void);
void move_in_the_watch(WeftEntity from, WeftEntity to);
void run_the_noticer(void);

/* events.c */
void reset_events(void);
void forget_events(void);
void act_on_events(void);
void run_a_reader(void);

#endif
