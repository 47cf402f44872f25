/* A reference is a kind of field: the id of a row, which files and text give as its key. A module owns the
 * rows.
 */
#ifndef WEFT_VALUE_REFERENCE_H
#define WEFT_VALUE_REFERENCE_H

#include "base/bytes.h"
#include "base/mix.h"

#include <string.h>
#include <weft/reflect.h>

enum { WEFT_LONGEST_KEY = 255 };

/* A row's key, or one that it had before. */
typedef struct WeftRowEntry {
    const char *key;
    uint32_t hash;
    WeftRowId id; /* 0: the entry is empty */
} WeftRowEntry;

/* Each key is terminated and follows a byte with its length, and seven more bytes may be read after it. */
typedef struct WeftTableKeys {
    const char *const *of; /* by id; that of 0 is empty */
    uint32_t count;

    /* These last only as long as they are a world's latest. */
    uint32_t entry_room;
    const WeftRowEntry *entries; /* a hash table */
    uint64_t seed;
    const uint32_t *ranks; /* by id, its place among the sorted keys; only if a system orders by them */
} WeftTableKeys;

/* The keys of a world's rows at one time. It never changes, and lasts as long as the world's memory, so a
 * snapshot can point to it, and any thread can read it. */
typedef struct WeftRowKeys {
    uint64_t numbering; /* a digest of each key with its id */
    uint32_t table_count;
    WeftTableKeys tables[];
} WeftRowKeys;

static inline const WeftTableKeys *weft_keys_for(const WeftRowKeys *keys, const WeftField *field)
{
    return &keys->tables[field->type->table - 1];
}

/* An id that no row has counts as none. */
WEFT_INLINE const char *weft_key_of(const WeftTableKeys *keys, WeftRowId id)
{
    return keys->of[id <= keys->count ? id : 0];
}

WEFT_INLINE size_t weft_key_length(const char *key)
{
    return (unsigned char)key[-1];
}

WEFT_INLINE WeftRowId weft_row_id_at(const void *value)
{
    return (WeftRowId)weft_native_get(value, sizeof(WeftRowId));
}

/* Whether an id means the same in both. Either may be NULL, for a schema with no tables. */
static inline bool weft_same_numbering(const WeftRowKeys *a, const WeftRowKeys *b)
{
    return !a || !b || a->numbering == b->numbering;
}

WEFT_INLINE uint64_t weft_key_hash(uint64_t seed, const void *key, size_t length)
{
    const unsigned char *bytes = key;
    for (size_t at = 0; at + 8 < length; at += 8)
        seed = weft_mix(seed ^ weft_native_get(bytes + at, 8));
    uint64_t last = length >= 8   ? weft_native_get(bytes + length - 8, 8)
                    : length >= 4 ? weft_native_get(bytes, 4) << 32 | weft_native_get(bytes + length - 4, 4)
                    : length      ? (uint64_t)(bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1])
                                  : 0;
    return weft_mix((seed + length) ^ last);
}

/* The key's entry, or the empty one where it belongs. */
WEFT_INLINE const WeftRowEntry *weft_row_entry(const WeftTableKeys *keys, const void *key, size_t length,
                                               uint32_t hash)
{
    const WeftRowEntry *entry = keys->entries + ((uint64_t)hash * keys->entry_room >> 32);
    while (entry->id && (entry->hash != hash || weft_key_length(entry->key) != length ||
                         memcmp(entry->key, key, length) != 0))
        entry = entry + 1 < keys->entries + keys->entry_room ? entry + 1 : keys->entries;
    return entry;
}

/* By its key, or one that it had before. 0 if there is none. */
static inline WeftRowId weft_row_with_key(const WeftTableKeys *keys, const void *key, size_t length)
{
    return weft_row_entry(keys, key, length, (uint32_t)weft_key_hash(keys->seed, key, length))->id;
}

#endif
