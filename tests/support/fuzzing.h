/* What the fuzzers share. */
#ifndef FUZZING_H
#define FUZZING_H

#include "reseal.h"

#include <weft/weft.h>

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (void)(fprintf(stderr, "not so: %s\n", #condition), abort()))

static inline void ignore_error(WeftStatus status, const char *message, void *user)
{
    (void)status;
    (void)message;
    (void)user;
}

static const WeftWorldDesc desc = {.uuid_seed = 1, .on_error = ignore_error};

/* A copy to be freed, with a good length and checksum. */
static inline unsigned char *sealed_copy(const uint8_t *data, size_t size)
{
    unsigned char *save = memcpy(malloc(size + !size), data, size);
    reseal(save, size);
    return save;
}

/* A fuzzer's input as edits of packets. Each is: packets to pass, a position of two bytes, and a value. */
typedef struct PacketEdits {
    const uint8_t *next;
    size_t left;
    unsigned most_passed; /* a mask */
    size_t passed;
} PacketEdits;

/* True if it was this packet's turn. A position past the end cuts it short. */
static inline bool edit_packet(PacketEdits *edits, unsigned char *packet, size_t *size)
{
    enum { EDIT_BYTES = 4 };
    if (edits->left < EDIT_BYTES || edits->passed++ < (*edits->next & edits->most_passed))
        return false;
    do {
        size_t at = (size_t)(edits->next[1] | edits->next[2] << 8) % (*size + 1);
        if (at == *size)
            *size -= *size > 5;
        else
            packet[at] = edits->next[3];
        edits->next += EDIT_BYTES;
        edits->left -= EDIT_BYTES;
    } while (edits->left >= EDIT_BYTES && !(*edits->next & edits->most_passed));
    edits->passed = 0;
    return true;
}

/* A refusal must change nothing, and a world that did load must save and load again. The schemas differ in
 * their types alone, so this is a macro. */
#define LOAD_MIGRATING(prefix, World, save, size)                                          \
    do {                                                                                   \
        World *world = prefix##_world_create(&desc);                                       \
        uint64_t hash = prefix##_world_hash(world);                                        \
        if (prefix##_world_load_memory(world, save, size) == WEFT_OK) {                    \
            WeftBuffer again = {0};                                                        \
            hash = prefix##_world_hash(world);                                             \
            REQUIRE(weft_world_validate(prefix##_world_manager(world)));                   \
            REQUIRE(prefix##_world_save_memory(world, &again) == WEFT_OK);                 \
            prefix##_update(world, 0.02F);                                                 \
            prefix##_world_clear(world);                                                   \
            REQUIRE(prefix##_world_load_memory(world, again.data, again.size) == WEFT_OK); \
            prefix##_buffer_release(world, &again);                                        \
        }                                                                                  \
        REQUIRE(prefix##_world_hash(world) == hash);                                       \
        prefix##_world_destroy(world);                                                     \
    } while (0)

#endif
