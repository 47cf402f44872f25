/* The one encoding of a world, behind both hashes and saves. docs/reference/save-format.md specifies it. */
#ifndef WEFT_ENCODE_H
#define WEFT_ENCODE_H

#include "state/format.h"
#include "state/save/writer.h"

#include <weft/internal/state.h>

/* Encoding values, and describing their types. */

/* How to encode a type's values, worked out once for many. */
typedef struct WeftPlan {
    WeftField element; /* a value is `count` of these: one struct, or all its numbers if they are alike */
    size_t width;      /* of an encoded element; SIZE_MAX if it varies */
    bool has_enum;
} WeftPlan;

/* If the writer only measures and these values need no look, counts their bytes and returns true. */
static inline bool weft_skip_values(WeftWriter *writer, const WeftPlan *plan, size_t count)
{
    if (writer->purpose != WEFT_TO_MEASURE || plan->width == SIZE_MAX || plan->has_enum)
        return false;
    writer->size += (uint64_t)count * plan->element.count * plan->width;
    return true;
}

void weft_encode_values(WeftWriter *writer, const WeftPlan *plan, const void *values, size_t count);

/* Describes a struct's fields. weft_load_type reads that. */
void weft_encode_fields(WeftWriter *writer, const WeftType *type);

/* Does so, unless for a hash, and returns the plan for its values. */
WeftPlan weft_encode_type(WeftWriter *writer, const WeftType *type);

/* A module's part. Any function may be NULL. Each leaves out of a hash what must not count in one. */
struct WeftSaver {
    /* A new module writes a section. One with no bytes is left out, so that it changes no hash. A reader may
     * drop one whose name starts with an underscore. */
    const char *section_name;
    void (*section)(WeftWriter *writer, const WeftManager *manager);
    /* True puts an underscore before the name, as it now holds nothing that a player would miss. */
    bool (*may_be_dropped)(const WeftManager *manager);

    /* The places that format 1 fixed. */
    void (*after_entities)(WeftWriter *writer, const WeftManager *manager);
    uint32_t column_kind;
    void (*column)(WeftWriter *writer, const WeftManager *manager, WeftComponentId id);
    void (*after_singletons)(WeftWriter *writer, const WeftManager *manager);
};

/* All of a save between its header and its checksum, or the part of that which is hashed. */
void weft_encode_world(WeftWriter *writer, const WeftManager *manager, const WeftSaver *const *modules);

/* save.c. As weft_world_save_memory, with the buffer's memory from `owner`. */
WeftStatus weft_save_to_buffer(WeftManager *owner, const WeftManager *manager,
                               const WeftSaver *const *modules, WeftBuffer *buffer);

#endif
