/* Finds the waiting events that belong to an entity, so that a copy does not look at all of them. It is no
 * part of the state: the first copy builds it, and a game that copies nothing has none. Entries are only
 * added, so a search also meets slots that have been freed or used again. */
#ifndef WEFT_TIMER_SUBJECTS_H
#define WEFT_TIMER_SUBJECTS_H

#include "base/mix.h"

#include <weft/types.h>

typedef struct WeftSubjectEntry {
    uint32_t first; /* of the chain with this number; this and the next are positions plus one */
    uint32_t next;
    uint32_t slot;
} WeftSubjectEntry;

typedef struct WeftSubjects {
    WeftSubjectEntry *entries;
    uint32_t count;
    uint32_t room; /* 0: it must be built before a search */
} WeftSubjects;

static inline uint32_t *weft_subject_chain(const WeftSubjects *subjects, WeftEntity entity)
{
    return &subjects->entries[(weft_mix(entity) >> 32) * subjects->room >> 32].first;
}

/* It has been built. */
static inline void weft_subjects_add(WeftSubjects *subjects, WeftEntity entity, uint32_t slot)
{
    if (subjects->count == subjects->room) {
        subjects->room = 0;
        return;
    }
    uint32_t *first = weft_subject_chain(subjects, entity);
    subjects->entries[subjects->count].next = *first;
    subjects->entries[subjects->count].slot = slot;
    *first = ++subjects->count;
}

#endif
