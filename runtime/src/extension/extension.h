/* An extension is a sorted list of names, each with its declaration. A world derives its schema from that.
 *
 * A declaration is compiled at once into the tables that the generator would print, in one piece of memory. A
 * new world copies the pieces, and appends them in the order of their names. One that is carried from a save
 * is left out where anything else has its name. The core reaches all this through the extension's own
 * pointers, so a game with none links none. Two extended schemas are equal if their originals and digests
 * are; their tables are still at different addresses. */
#ifndef WEFT_EXTENSION_EXTENSION_H
#define WEFT_EXTENSION_EXTENSION_H

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "world/extended.h"

#include <weft/extension.h>

enum { WEFT_MOST_DIMENSIONS = 4 };

/* Decides what happens when two want one name. */
typedef enum WeftDeclaredIn {
    WEFT_ORIGIN_MOD,
    WEFT_ORIGIN_SCENE, /* the same mod may have declared the same already */
    WEFT_ORIGIN_SAVE   /* is only carried, so it gives way to any other name, and to a limit */
} WeftDeclaredIn;

/* One piece of memory, which has all that it points to. */
typedef struct WeftDeclaration {
    size_t size;
    WeftDeclarationDesc desc; /* without its fields */
    WeftDeclaredIn origin;
    const char *mod;      /* or NULL */
    const WeftType *type; /* NULL: it has no value */
    uint64_t digest;      /* of its name, options and fields; the same on every platform */
    bool has_references;
    struct WeftDeclaration *older; /* the one made before it, even if that has given way */
} WeftDeclaration;

typedef struct WeftClaim {
    const char *name; /* the declaration's own, or a former one */
    const WeftDeclaration *declaration;
} WeftClaim;

typedef struct WeftModCode {
    uint64_t digest;
    char mod[WEFT_LONGEST_NAME + 1]; /* empty if it has no name */
} WeftModCode;

struct WeftExtension {
    const WeftExtensionOps *ops;
    WeftMemory *memory;
    void (*on_error)(WeftStatus status, const char *message, void *user);
    void *user;
    char *mod;
    WeftClaim *claims; /* sorted by weft_compare_names */
    size_t claim_count;
    const char **retired;
    size_t retired_count;
    WeftModCode *codes;
    size_t code_count;
    WeftDeclaration *newest;
    size_t bytes;                                    /* as WEFT_EXTENSION_MAX_BYTES counts them */
    bool (*add_missing_rows)(struct WeftLoad *load); /* set by a save */
};

/* Reports, and returns the status. */
WEFT_PRINTF(3, 4)
WeftStatus weft_extension_fail(const WeftExtension *extension, WeftStatus status, const char *format, ...);

/* All or none. `retired` is ended by NULL, or is NULL. Reports. */
WeftStatus weft_extension_add_all(WeftExtension *extension, const WeftDeclarationDesc *descs, size_t count,
                                  WeftDeclaredIn origin, const char *const *retired);

/* As strcmp, with letter case and underscores aside, as a load matches names. A dot ends a name. */
int weft_compare_names(const char *a, const char *b);
/* NULL if nothing has or had that name. */
const WeftClaim *weft_claim_find(const WeftExtension *extension, const char *name);

/* For a message: `the mod "rage"`. */
typedef struct WeftModText {
    char text[272];
} WeftModText;
WeftModText weft_mod_text(const char *mod);

/* declaration.c. Checks a desc, and lays out its types in the extension's memory. Reports. What
 * is carried and does not fit gives WEFT_OK and NULL: a save describes the game's own types too. */
WeftStatus weft_declaration_make(const WeftExtension *extension, const WeftDeclarationDesc *desc,
                                 WeftDeclaredIn origin, WeftDeclaration **made);
/* relocation.c. `to` has room for its size. */
WeftDeclaration *weft_declaration_copy(void *to, const WeftDeclaration *from);

/* to_save.c */
extern const WeftSaver weft_mods_saver;

/* missing_rows.c. As WeftExtended.add_missing_rows. */
bool weft_add_missing_rows(struct WeftLoad *load);

/* extended_schema.c. As WeftExtensionOps.apply. */
WeftStatus weft_extension_apply(const WeftExtension *extension, const WeftSchema **schema, WeftMemory *memory,
                                const WeftWorldDesc *desc);

#endif
