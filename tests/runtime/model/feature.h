/* A feature joins the model with a file in features/ that defines one of these, a line in feature.c, and its
 * declarations in features/game.yaml. What it keeps in Shadow or State is copied, saved and rewound for it.
 */
#ifndef FEATURE_H
#define FEATURE_H

#include "shadow.h"

/* Any member may be NULL. */
typedef struct Feature {
    void (*start)(void);
    void (*stop)(void);
    void (*act)(Shadow *shadow);         /* on a live entity, also inside callbacks and loops */
    void (*step)(void);                  /* outside them */
    void (*check)(const Shadow *shadow); /* of a live entity */
    void (*check_world)(void);
    void (*remap)(Shadow *shadow, const Mapping *mapping);
    void (*arrived)(const Part *part, const Mapping *mapping); /* before any other handle is remapped */
    void (*compacted)(void);
    void (*rewound)(const State *before); /* brings along what a restore or load leaves alone */
} Feature;

/* Ended by NULL. */
extern const Feature *const features[];

#define TELL_FEATURES(member, arguments)                         \
    for (const Feature *const *each = features; *each; each++) { \
        if ((*each)->member)                                     \
            (*each)->member arguments;                           \
    }

const Feature *pick_feature(void);

/* mods.c. For the worlds that have an extension. */
WeftExtension *declare_the_mod(void);

#endif
