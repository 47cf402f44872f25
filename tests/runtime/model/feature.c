#include "feature.h"

#ifdef GAME_EACH_SOURCE
#define FEATURES(X) \
    X(commands)     \
    X(indexes)      \
    X(large_values) \
    X(lists)        \
    X(locals) X(many_targets) X(prefabs) X(states) X(streaming) X(symmetric) X(timers) X(tables) X(via)
#else
#define FEATURES(X)
#endif

#define DECLARE(name) extern const Feature name##_feature;
#define ADDRESS(name) &name##_feature,

DECLARE(events)
DECLARE(mods)
FEATURES(DECLARE)

const Feature *const features[] = {&events_feature, &mods_feature, FEATURES(ADDRESS) NULL};

const Feature *pick_feature(void)
{
    return features[roll(COUNT(features) - 1)];
}
