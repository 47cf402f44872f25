/* Declaring what a file describes. Its types are read as a load reads them, and turned into descs. A function
 * that returns false has reported why. */
#ifndef WEFT_EXTENSION_FILES_H
#define WEFT_EXTENSION_FILES_H

#include "extension/extension.h"
#include "state/load/load.h"

/* The rules of a relation in a save's section `_mods`. */
enum { WEFT_SAVED_SYMMETRIC = 1, WEFT_SAVED_DESTROYS = 2, WEFT_SAVED_ACYCLIC = 4 };

typedef struct WeftDeclaring {
    WeftLoad load; /* first, as the readers of lists get its address */
    WeftDeclaredIn origin;
    WeftDeclarationDesc *descs;
    size_t count;
    bool *needed;         /* of a save: whether to declare each desc */
    const char **retired; /* ended by NULL; or NULL */
    size_t retired_count;
} WeftDeclaring;

/* How to read one kind of file. `read` starts at the body. */
typedef struct WeftDeclaringFile {
    WeftFileKind kind;
    WeftDeclaredIn origin;
    bool (*read)(WeftDeclaring *declaring);
} WeftDeclaringFile;

/* With `path` NULL, the file is in `data`. */
WeftStatus weft_declare_from(WeftExtension *extension, const WeftDeclaringFile *file, const char *path,
                             const void *data, size_t size);

/* Adds the present item, with the type that was read last. A scene's notes on the fields come next. */
bool weft_declare_item(WeftDeclaring *declaring, WeftDeclarationDesc desc);

/* Reads a `list(name)`. */
bool weft_declare_read_names(WeftLoad *load, const char *const **names);
/* Reads a text that a zero ends. */
bool weft_declare_read_text(WeftLoad *load, const char **text);

#endif
