/* Random calls, each made on the model and the world, with their results compared. */
#ifndef ACTIONS_H
#define ACTIONS_H

#include "feature.h"

/* One action of any kind that a callback may take. */
void act(void);

/* A few actions about this entity, if there is fuel left. */
void meddle(Shadow *focus);

Shadow *pick_shadow(void);
/* A live entity, or none. */
WeftEntity pick_reference(void);

/* changes.c. Column ALIVE spawns a bare entity. */
void spawn(unsigned type);
void destroy(Shadow *shadow);
void set_component(Shadow *shadow, unsigned column);
void remove_component(Shadow *shadow, unsigned column);
void set_link(Shadow *source, unsigned column, const Shadow *target);

/* copies.c. A part gets the tree of `root`, with its links out and perhaps in; false if that is too large. */
bool gather(Part *part, Shadow *root, bool incoming);
bool part_holds(const Part *part, WeftEntity entity);
bool model_has_room(const Part *part);
bool is_over_capacity(const Part *part);
/* Models the copies that the world has made, without their links. */
void add_entities(const Part *part, Mapping *mapping);
/* An expect_arrival of a copy with its links. `root` gets the first new handle. */
void expect_copy(const Part *part, bool drops_others, WeftEntity *root);
void clone_entity(Shadow *original);

/* rewinding.c */
void start_rewinding(void);
void stop_rewinding(void);
void clear(void (*how)(GameWorld *world));
void take_or_restore(void);
void save_or_load(void);
void compact(void);

/* features/many_targets.c, features/symmetric.c and features/states.c */
void like(const Shadow *source, WeftEntity target);
void befriend(const Shadow *shadow, WeftEntity other);
void shadow_set_activity(Shadow *shadow, unsigned tag);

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

/* mirroring.c */
void start_mirroring(void);
void mirror_the_world(void);
void stop_mirroring(void);

/* events.c */
void forget_events(void);
void act_on_events(void);
void run_a_reader(void);

#endif
