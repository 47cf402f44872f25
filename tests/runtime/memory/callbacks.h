/* Defines what game.yaml asks of its user, under one of the prefixes that it is built with. */
#ifndef CALLBACKS_H
#define CALLBACKS_H

#include "testing.h"

/* clang-format off */
#define DEFINE_CALLBACKS(game, Game, GAME)                                                               \
    void game##_buffer_on_attach(Game##World *world, UNUSED WeftEntity entity, UNUSED Game##Buffer *value) \
    {                                                                                                    \
        game##_tally_get(world)->buffers++;                                                              \
    }                                                                                                    \
    void game##_buffer_on_detach(Game##World *world, UNUSED WeftEntity entity, UNUSED Game##Buffer *value) \
    {                                                                                                    \
        game##_tally_get(world)->buffers--;                                                              \
    }                                                                                                    \
    GAME##_SYSTEM(Sorted, it)                                                                            \
    {                                                                                                    \
        it.tally->visits++;                                                                              \
    }
/* clang-format on */

#endif
