/* Copying a declaration. Nothing in it is pointed to twice. */
#include "extension/extension.h"

#include <string.h>

typedef struct Relocation {
    const unsigned char *from;
    unsigned char *to;
} Relocation;

/* Makes the pointer at `address` lead into the copy, and returns it. */
WEFT_INLINE void *relocate(Relocation relocation, const void *address)
{
    unsigned char *pointer;
    memcpy((void *)&pointer, address, sizeof pointer);
    pointer = pointer ? relocation.to + (pointer - relocation.from) : NULL;
    memcpy((void *)address, (const void *)&pointer, sizeof pointer);
    return pointer;
}

WEFT_INLINE void relocate_names(Relocation relocation, const char *const *name,
                                const char *const *const *former)
{
    relocate(relocation, (const void *)name);
    for (const char **each = relocate(relocation, (const void *)former); each && *each; each++)
        relocate(relocation, (const void *)each);
}

static void relocate_type(Relocation relocation, const WeftType *const *address)
{
    WeftType *type = relocate(relocation, (const void *)address);
    relocate(relocation, (const void *)&type->name);
    WeftEnumerator *values = relocate(relocation, (const void *)&type->enumerators);
    WeftField *fields = relocate(relocation, (const void *)&type->fields);
    void *defaults = relocate(relocation, (const void *)&type->defaults);
    if (type->field_count && fields->kind == WEFT_KIND_LIST)
        relocate(relocation, (const void *)&((WeftList *)defaults)->items);
    for (size_t i = 0; i < type->enumerator_count; i++)
        relocate_names(relocation, &values[i].name, &values[i].former);
    for (size_t i = 0; i < type->field_count; i++) {
        relocate_names(relocation, &fields[i].name, &fields[i].former);
        relocate(relocation, (const void *)&fields[i].shape);
        if (fields[i].type)
            relocate_type(relocation, &fields[i].type);
        const WeftType **keys = relocate(relocation, (const void *)&fields[i].indexed_by);
        for (size_t dimension = 0; keys && dimension < WEFT_MOST_DIMENSIONS; dimension++) {
            if (keys[dimension])
                relocate_type(relocation, &keys[dimension]);
        }
    }
}

WeftDeclaration *weft_declaration_copy(void *to, const WeftDeclaration *from)
{
    Relocation relocation = {(const unsigned char *)from, to};
    WeftDeclaration *copy = memcpy(to, from, from->size);
    relocate_names(relocation, &copy->desc.name, &copy->desc.renamed_from);
    relocate(relocation, (const void *)&copy->mod);
    if (copy->type)
        relocate_type(relocation, &copy->type);
    return copy;
}
