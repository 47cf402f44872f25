/* Components, singletons, events and relations that mods add to a compiled game. Declare them all, and then
 * give the extension to a world in WeftWorldDesc. There they are reached by name, with <weft/reflect.h>. */
#ifndef WEFT_EXTENSION_H
#define WEFT_EXTENSION_H

#include <weft/reflect.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Past any of these, a declaration is WEFT_ERROR_CAPACITY. A name has at most 255 bytes. */
enum {
    WEFT_EXTENSION_MAX_NAMES = 4096,          /* of declarations, with former and retired ones */
    WEFT_EXTENSION_MAX_FIELDS = 256,          /* of one struct */
    WEFT_EXTENSION_MAX_VALUES = 1024,         /* of one enum; flags have at most 64 */
    WEFT_EXTENSION_MAX_RENAMES = 64,          /* in one `renamed_from` */
    WEFT_EXTENSION_MAX_DEPTH = 8,             /* of structs within structs */
    WEFT_EXTENSION_MAX_VALUE_BYTES = 1 << 16, /* of one value, or one item of a list */
    WEFT_EXTENSION_MAX_BYTES = 1 << 24        /* of all descriptions and initial values together */
};

/* In each desc, a member left zero takes its default. A `renamed_from` is ended by NULL. All is copied. */

typedef struct WeftExtensionDesc {
    WeftAllocator allocator;                                              /* default: the C library's */
    void (*on_error)(WeftStatus status, const char *message, void *user); /* default: a line on stderr */
    void *user;
} WeftExtensionDesc;

typedef struct WeftEnumValueDesc {
    const char *name;
    const char *const *renamed_from;
} WeftEnumValueDesc;

/* An enum is an int32_t that counts its values from 0. Flags are a uint64_t, with bit n for value n. */
typedef struct WeftEnumDesc {
    const char *name; /* default: the field's */
    const WeftEnumValueDesc *values;
    size_t value_count;
} WeftEnumDesc;

/* Fields are laid out as a C struct's are. */
typedef struct WeftFieldDesc {
    const char *name;
    WeftKind kind;       /* any but OPAQUE and LIST */
    const char *initial; /* as weft_entity_parse takes it: 3, "text", calm, [1, 2] or {x: 1}; default: zero */
    const char *const *renamed_from;
    size_t shape[4];                    /* an array's dimensions */
    const WeftEnumDesc *indexed_by[4];  /* in the place of a dimension: an element for each value */
    size_t size;                        /* of a string, with its terminator */
    const WeftEnumDesc *values;         /* of an enum or flags */
    const char *table;                  /* of a reference: one of the game's, or "prefab" */
    const char *struct_name;            /* default: the field's */
    const struct WeftFieldDesc *fields; /* of a struct */
    size_t field_count;
    bool transient;
    bool smooth; /* these two act as the schema's keys, on the floats of a replicated value */
    double step;
    bool timer; /* of a u64: it is a WeftTimer */
} WeftFieldDesc;

typedef enum WeftDeclarationKind {
    WEFT_DECLARE_COMPONENT, /* with no fields, a tag */
    WEFT_DECLARE_SINGLETON,
    WEFT_DECLARE_EVENT,
    WEFT_DECLARE_RELATION
} WeftDeclarationKind;

/* An event for the OWNER needs an entity field. Only an event goes to the SERVER, which fills in its u8 field
 * `player`. */
typedef enum WeftReplicate {
    WEFT_REPLICATE_NONE,
    WEFT_REPLICATE_ALL,
    WEFT_REPLICATE_OWNER,
    WEFT_REPLICATE_SERVER
} WeftReplicate;

/* Each option acts as the schema's key of that name. One that does not suit the kind is misuse. */
typedef struct WeftDeclarationDesc {
    WeftDeclarationKind kind;
    const char *name;
    const WeftFieldDesc *fields; /* of a relation, those of each link, which needs `many` */
    size_t field_count;
    const char *const *renamed_from;
    bool local;
    bool list;    /* a component or singleton whose one field describes an item, and needs no name */
    uint32_t max; /* of a list's items, or of one source's targets; default: no limit */

    /* Of a relation. */
    bool many;
    bool symmetric;
    bool acyclic;
    bool destroys; /* a source dies with its target */
    uint32_t max_sources;

    WeftReplicate replicate;
} WeftDeclarationDesc;

/* `desc` may be NULL. NULL when out of memory. */
WeftExtension *weft_extension_create(const WeftExtensionDesc *desc);
/* A world has its own copy. */
void weft_extension_destroy(WeftExtension *extension);

/* Names the mod that makes the declarations that follow, for messages: any text of 1 to 255 bytes. */
WeftStatus weft_extension_set_mod(WeftExtension *extension, const char *mod);

/* A call that fails leaves the extension as it was. A mistake in a desc is WEFT_ERROR_MISUSE, and a name that
 * is taken WEFT_ERROR_SCHEMA. The game's own names and tables are checked when a world is made. */
WeftStatus weft_extension_add(WeftExtension *extension, const WeftDeclarationDesc *desc);

/* The same with no options. */
WeftStatus weft_extension_add_component(WeftExtension *extension, const char *name,
                                        const WeftFieldDesc *fields, size_t field_count);
WeftStatus weft_extension_add_singleton(WeftExtension *extension, const char *name,
                                        const WeftFieldDesc *fields, size_t field_count);
WeftStatus weft_extension_add_event(WeftExtension *extension, const char *name, const WeftFieldDesc *fields,
                                    size_t field_count);

/* Counts these bytes, such as a script's, as part of the present mod. Peers on which they differ are refused.
 * Hashes, snapshots and saves do not depend on them. It may be called WEFT_EXTENSION_MAX_NAMES times. */
WeftStatus weft_extension_add_code(WeftExtension *extension, const void *data, size_t size);

/* Declares what a packed scene's `schema` does. */
WeftStatus weft_extension_add_scene(WeftExtension *extension, const char *path);
WeftStatus weft_extension_add_scene_memory(WeftExtension *extension, const void *data, size_t size);

/* Declares whatever a save holds that neither the game nor a mod declares, before or after this call. A world
 * then loads that data, and saves it again. For a key that no row has, a load adds a row of defaults. */
WeftStatus weft_extension_add_save(WeftExtension *extension, const char *path);
WeftStatus weft_extension_add_save_memory(WeftExtension *extension, const void *data, size_t size);

/* As an entry of the schema's `retired`, such as "Rage" or "Rage.level": a load drops what a save has of it.
 */
WeftStatus weft_extension_retire(WeftExtension *extension, const char *name);

/* What a world in fixed memory needs besides GAME_WORLD_BYTES, given the schema's `capacity`. It allows for a
 * schema of 1,000 declarations. */
size_t weft_extension_world_bytes(const WeftExtension *extension, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
