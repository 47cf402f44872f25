/* How commands are recorded: the streams that hold them, and their records. */
#ifndef WEFT_RECORD_H
#define WEFT_RECORD_H

#include "base/memory.h"

#include <weft/internal/modules/commands.h>

#include <string.h>

/* Bytes written to a chain of pooled pages. They run on from page to page, so how many pages some commands
 * take depends only on their size and on how many streams share them. */

typedef struct WeftPage {
    struct WeftPage *next;
    size_t used;
    unsigned char bytes[WEFT_PAGE_BYTES];
} WeftPage;

/* Shared between threads, under the memory's lock. In fixed memory it keeps nothing back, as listeners and
 * events need the same bytes. */
typedef struct WeftPagePool {
    WeftMemory *memory;
    WeftPage *free;
    size_t free_count;
} WeftPagePool;

typedef struct WeftStream {
    WeftPage *first;
    WeftPage *last;
    size_t page_count;
    size_t size;
} WeftStream;

/* A part of a stream, which reading uses up. */
typedef struct WeftRange {
    WeftPage *page;
    size_t offset;
    size_t size;
} WeftRange;

/* Makes the pool hold that many free pages, if memory allows. */
void weft_pages_reserve(WeftPagePool *pool, size_t count);

/* False: out of memory, with some of the bytes written. */
bool weft_stream_write_across(WeftStream *stream, WeftPagePool *pool, const void *bytes, size_t size);

static inline bool weft_stream_write(WeftStream *stream, WeftPagePool *pool, const void *bytes, size_t size)
{
    WeftPage *page = stream->last;
    if (!page || WEFT_PAGE_BYTES - page->used < size)
        return weft_stream_write_across(stream, pool, bytes, size);
    memcpy(page->bytes + page->used, bytes, size);
    page->used += size;
    stream->size += size;
    return true;
}

/* Moves what `source` holds to the end of `stream`. It allocates nothing, and may leave `source` an empty
 * page.
 */
void weft_stream_append(WeftStream *stream, WeftStream *source);

/* Empties the stream, and gives its pages back. */
void weft_stream_erase(WeftStream *stream, WeftPagePool *pool);

/* The stream's present end, for weft_stream_since. */
static inline WeftRange weft_stream_mark(const WeftStream *stream)
{
    return (WeftRange){stream->last, stream->last ? stream->last->used : 0, stream->size};
}

static inline WeftRange weft_stream_since(const WeftStream *stream, WeftRange mark)
{
    return (WeftRange){mark.page ? mark.page : stream->first, mark.offset, stream->size - mark.size};
}

/* The range holds that much. With `bytes` NULL, skips. */
void weft_range_read_across(WeftRange *range, void *bytes, size_t size);

static inline void weft_range_read(WeftRange *range, void *bytes, size_t size)
{
    if (range->page->used - range->offset < size) {
        weft_range_read_across(range, bytes, size);
        return;
    }
    memcpy(bytes, range->page->bytes + range->offset, size);
    range->offset += size;
    range->size -= size;
}

/* How commands are recorded, and how the entities that they create are named meanwhile. */

/* A deferred handle, from the top bit down:
 *   of a system       WEFT_DEFERRED, 0, its id (13 bits), a count (25), the visit (24)
 *   of a user buffer  WEFT_DEFERRED, 1, its number (22), a count (40)
 * The count starts a visit at the system's deferred_count, which has moved past every earlier turn's. So the
 * bits owe nothing to the split, an old handle is dead, and within a visit or buffer each is above the last.
 */
#define WEFT_USER_DEFERRED (WEFT_DEFERRED | WEFT_DEFERRED >> 1)

static inline WeftEntity weft_first_system_handle(WeftSystemId id, uint32_t deferred_count)
{
    return WEFT_DEFERRED | (WeftEntity)id << 49 | (WeftEntity)(deferred_count & 0xFFFFFF) << WEFT_SLOT_BITS;
}

/* Numbers start halfway, clear of those that a save of format 1 may hold. */
static inline WeftEntity weft_first_user_handle(uint32_t buffer_number)
{
    return WEFT_USER_DEFERRED | (WeftEntity)((buffer_number + 0x200000) & 0x3FFFFF) << 40;
}

static inline bool weft_is_user_handle(WeftEntity deferred)
{
    return deferred >= WEFT_USER_DEFERRED;
}

typedef enum WeftCommandKind {
    WEFT_COMMAND_SPAWN,
    WEFT_COMMAND_DESTROY,
    WEFT_COMMAND_STORE,
    WEFT_COMMAND_REMOVE,
    WEFT_COMMAND_SEND,
    WEFT_COMMAND_SET_SINGLETON,
    /* These have an operand: a target, a float's bits for seconds, a timer, an item's index, or a count of
       items. */
    WEFT_COMMAND_LINK,
    WEFT_COMMAND_UNLINK,
    WEFT_COMMAND_SEND_AFTER,
    WEFT_COMMAND_CANCEL,
    WEFT_COMMAND_ADD_FOR,
    WEFT_COMMAND_PUT,
    WEFT_COMMAND_APPEND,
    WEFT_COMMAND_ASSIGN
} WeftCommandKind;

/* On a stream, its 64-bit operand and its values follow it. */
typedef struct WeftCommand {
    WeftEntity entity; /* a spawn's is the deferred handle, and a later event's is its timer */
    uint32_t id;       /* of a column, an entity type, an event, a singleton, a list or what is timed */
    uint8_t kind;
    bool has_value;
    bool begins_visit;
} WeftCommand;

static inline bool weft_command_has_target(const WeftCommand *command)
{
    return command->kind == WEFT_COMMAND_LINK || command->kind == WEFT_COMMAND_UNLINK;
}

static inline size_t weft_command_value_count(const WeftCommand *command, uint64_t operand)
{
    return !command->has_value ? 0 : command->kind >= WEFT_COMMAND_APPEND ? (size_t)operand : 1;
}

/* Of its values, if it has any. */
const WeftType *weft_command_type(const WeftSchema *schema, const WeftCommand *command);

#define WEFT_NO_VISIT UINT32_MAX

/* Used by one thread at a time. A user's is a single endless visit. */
struct WeftCommandBuffer {
    const WeftManager *manager;
    const WeftSchema *schema;
    WeftPagePool *pages;
    WeftStream stream;
    void (*before_record)(WeftCommandBuffer *buffer); /* NULL for a system's */
    WeftEntity first_handle;
    uint64_t created;     /* in this visit */
    uint64_t max_created; /* in any */
    uint32_t visit;       /* of the last command */
    bool failed;          /* memory ran out, and the stream is of no use */
};

#endif
