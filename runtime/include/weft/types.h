/* Handles, ids, errors and the options of a world. */
#ifndef WEFT_TYPES_H
#define WEFT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Names one entity of one world. Never issued twice, unless a restore or load rewinds time. */
typedef uint64_t WeftEntity;
#define WEFT_NO_ENTITY ((WeftEntity)0)

typedef uint32_t WeftComponentId; /* also of a group, an entity type or a relation */
typedef uint32_t WeftEventId;
typedef uint32_t WeftFamilyId;
typedef uint32_t WeftIndexId;
typedef uint32_t WeftListenerId;
typedef uint32_t WeftPhaseId;
typedef uint32_t WeftRowId; /* within its table */
typedef uint32_t WeftSingletonId;
typedef uint32_t WeftSystemId;
typedef uint32_t WeftTableId;
#define WEFT_NO_COMPONENT ((WeftComponentId)0)
#define WEFT_NO_EVENT ((WeftEventId)0)
#define WEFT_NO_FAMILY ((WeftFamilyId)0)
#define WEFT_NO_INDEX ((WeftIndexId)0)
#define WEFT_NO_LISTENER ((WeftListenerId)0)
#define WEFT_NO_PHASE ((WeftPhaseId)UINT32_MAX)
#define WEFT_NO_ROW ((WeftRowId)0)
#define WEFT_NO_SINGLETON ((WeftSingletonId)0)
#define WEFT_NO_SYSTEM ((WeftSystemId)0)
#define WEFT_NO_TABLE ((WeftTableId)0)

/* A world without its generated types, for access by name. */
typedef struct WeftManager WeftManager;

typedef enum WeftStatus {
    WEFT_OK,
    WEFT_ERROR_MEMORY,   /* the allocator failed, or desc.memory is used up */
    WEFT_ERROR_CAPACITY, /* the world or a component is at its capacity */
    WEFT_ERROR_MISUSE,   /* the call is not allowed here, or not with these arguments */
    WEFT_ERROR_CYCLE,    /* the link would close a cycle */
    WEFT_ERROR_THREAD,   /* a worker did not start, or a job broke off */
    WEFT_ERROR_FILE,     /* a file could not be read or written */
    WEFT_ERROR_FORMAT,   /* not a save, or a damaged one */
    WEFT_ERROR_VERSION,  /* a save from a newer Weft */
    WEFT_ERROR_SCHEMA,   /* a save holds data that this schema has no place for */
    WEFT_ERROR_CORRUPT   /* weft_world_validate found a fault */
} WeftStatus;

/* The constant's own name, such as "WEFT_ERROR_MEMORY". */
const char *weft_status_name(WeftStatus status);

/* A world makes one call at a time, though not always from the same thread. */
typedef struct WeftAllocator {
    void *(*allocate)(size_t size, size_t align, void *user); /* NULL: out of memory */
    void (*release)(void *pointer, size_t size, void *user);
    void *user;
} WeftAllocator;

/* An engine's job system, which takes the place of Weft's workers. Both functions are called on the world's
 * thread, and each job is finished before the update returns. */
typedef struct WeftJobs {
    /* Has `task(context)` called once, on any thread. Returns the job, or NULL if it has run already. */
    void *(*enqueue)(void (*task)(void *context), void *context, void *user);
    void (*finish)(void *job, void *user); /* waits for it, or runs it */
    void *user;
} WeftJobs;

/* What mods add to a schema: see <weft/extension.h>. */
typedef struct WeftExtension WeftExtension;

/* A member left zero takes its default. */
typedef struct WeftWorldDesc {
    void *user;              /* for game_world_user and on_error */
    size_t capacity_hint;    /* entities to make room for at once */
    WeftAllocator allocator; /* default: the C library's */
    void *memory;            /* if given, the only memory that the world uses */
    size_t memory_size;
    unsigned threads;   /* for parallel systems, the caller's included; default: 1 */
    uint64_t uuid_seed; /* default: random */
    void (*on_error)(WeftStatus status, const char *message, void *user); /* default: a line on stderr */
    WeftJobs jobs;                                                        /* default: Weft's workers */
    const WeftExtension *extension;                                       /* the world makes its own copy */
} WeftWorldDesc;

#ifdef __cplusplus
}
#endif
#endif
