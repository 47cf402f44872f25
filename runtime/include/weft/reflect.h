/* Access by name, for tools and scripts. An unknown id gives NULL, false or 0, as a dead entity does. */
#ifndef WEFT_REFLECT_H
#define WEFT_REFLECT_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum WeftKind {
    WEFT_KIND_BOOL,
    WEFT_KIND_CHAR,
    WEFT_KIND_I8,
    WEFT_KIND_I16,
    WEFT_KIND_I32,
    WEFT_KIND_I64,
    WEFT_KIND_U8,
    WEFT_KIND_U16,
    WEFT_KIND_U32,
    WEFT_KIND_U64,
    WEFT_KIND_F32,
    WEFT_KIND_F64,
    WEFT_KIND_ENTITY,
    WEFT_KIND_STRING,
    WEFT_KIND_ENUM,
    WEFT_KIND_STRUCT,
    WEFT_KIND_OPAQUE
} WeftKind;

typedef struct WeftType WeftType;

typedef struct WeftField {
    const char *name;
    const char *const *former; /* renamed_from, ended by NULL; or NULL */
    WeftKind kind;
    bool transient;
    const WeftType *type; /* of an enum, a struct or an opaque value; else NULL */
    size_t offset;
    size_t size;         /* of one element */
    size_t count;        /* of elements, over all dimensions */
    const size_t *shape; /* an array's dimensions, ended by 0; NULL if it is no array */
} WeftField;

typedef struct WeftEnumerator {
    const char *name;
    const char *const *former;
} WeftEnumerator;

struct WeftType {
    const char *name;
    WeftKind kind; /* ENUM, STRUCT or OPAQUE */
    size_t size;
    size_t align;
    const WeftField *fields;
    size_t field_count;
    const WeftEnumerator *enumerators; /* by value, from 0 */
    size_t enumerator_count;
    const void *defaults; /* NULL: all zero */
};

bool weft_family_has(const WeftManager *manager, WeftFamilyId family, WeftEntity entity);
size_t weft_family_count(const WeftManager *manager, WeftFamilyId family);
WeftEntity weft_family_first(const WeftManager *manager, WeftFamilyId family);

#ifdef __cplusplus
}
#endif
#endif
