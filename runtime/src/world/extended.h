/* All that the core knows of an extension, and of a schema that has been derived with one. */
#ifndef WEFT_EXTENDED_H
#define WEFT_EXTENDED_H

#include <weft/internal/state.h>

/* One of the declarations that a world has from its extension, or a piece of a mod's code. */
typedef struct WeftAddition {
    const char *mod;      /* or NULL */
    const WeftType *type; /* or NULL */
    uint64_t digest;      /* of all but its initial values; the same on every platform */
    bool local;
    bool carried; /* from a save, for a mod that is away */
    bool replicated;
} WeftAddition;

/* An extension starts with a pointer to these, so that a game which makes none links none of it. */
typedef struct WeftExtensionOps {
    /* Replaces the schema with one in that memory. It reports to `desc`, but for a lack of memory. */
    WeftStatus (*apply)(const WeftExtension *extension, const WeftSchema **schema, struct WeftMemory *memory,
                        const WeftWorldDesc *desc);
    void (*destroy)(WeftExtension *extension);
    /* For a world's own copy. False after the last. */
    bool (*addition)(const WeftExtension *extension, size_t index, WeftAddition *out);
} WeftExtensionOps;

static inline const WeftExtensionOps *weft_extension_ops(const WeftExtension *extension)
{
    return *(const WeftExtensionOps *const *)(const void *)extension;
}

struct WeftLoad;

typedef struct WeftExtended {
    const WeftSchema *original;
    const WeftExtension *extension; /* the world's own copy */
    uint64_t digest;                /* of all that it adds */
    const WeftSnapshotter *const *snapshotters;
    const WeftDiffer *const *differs;
    const WeftSaver *const *savers;
    const WeftLoader *const *loaders;
    const WeftCompactor *const *compactors;
    /* For a world that carries a save, else NULL: adds WeftLoad.missing_rows, all or none, and reports. */
    bool (*add_missing_rows)(struct WeftLoad *load);
} WeftExtended;

/* Generated code lists the parts of its own schema's modules, and an extension may have brought others. */
#define WEFT_PARTS(schema, parts, listed) ((schema)->extended ? (schema)->extended->parts : (listed))

static inline const WeftSchema *weft_original_schema(const WeftSchema *schema)
{
    return schema->extended ? schema->extended->original : schema;
}

/* Two schemas are equal if this and their originals are. */
static inline uint64_t weft_extension_digest(const WeftSchema *schema)
{
    return schema->extended ? schema->extended->digest : 0;
}

#endif
