/* Making one schema from another. Tables that do not change are shared with the original.
 *
 * A module that has types in its table copies that in its `derive`; one that a staging world needs is
 * `staged`. Family n is public column n's, so a column that is appended takes an id past the ends of both
 * tables, with blank entries before it. Loop over columns with WEFT_EACH_PUBLIC_COLUMN, which crosses those.
 * */
#ifndef WEFT_DERIVE_H
#define WEFT_DERIVE_H

#include "world/module.h"

struct WeftDerivation {
    bool for_staging; /* no limit on entities, and only the modules that are `staged` or have `copy` */
    /* Gives what takes the place of a type, which may be NULL. With this, nothing is local any more. */
    const WeftType *(*whole_type)(WeftDerivation *derivation, const WeftType *type);
    WeftMemory *memory; /* holds the tables that change */
    bool failed;        /* out of memory, not yet reported */
};

/* NULL if there is nothing to copy, or no memory. */
static inline void *weft_derive_copy(WeftDerivation *derivation, const void *items, size_t count, size_t size)
{
    void *copy = count ? weft_allocate(derivation->memory, count * size, 0) : NULL;
    derivation->failed |= count && !copy;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

#define WEFT_DERIVE_COPY(derivation, items, count) weft_derive_copy(derivation, items, count, sizeof *(items))

/* Replaces the table whose pointer is at `address` with a longer copy, and returns the new entries, which are
 * zero. NULL if none are added, or there is no memory. */
static inline void *weft_derive_append(WeftDerivation *derivation, void *address, size_t count, size_t added,
                                       size_t size)
{
    const void *table;
    unsigned char *copy = added ? weft_allocate(derivation->memory, (count + added) * size, 0) : NULL;
    derivation->failed |= added && !copy;
    if (!copy)
        return NULL;
    memcpy((void *)&table, address, sizeof table);
    if (count)
        memcpy(copy, table, count * size);
    memcpy(address, (const void *)&copy, sizeof copy);
    return memset(copy + count * size, 0, added * size);
}

/* NOLINTBEGIN(bugprone-sizeof-expression): the entries may be pointers */
#define WEFT_DERIVE_APPEND(derivation, table, count, added) \
    weft_derive_append(derivation, (void *)&(table), count, added, sizeof *(table))
/* NOLINTEND(bugprone-sizeof-expression) */

/* Replaces a table with a copy, and goes through the entries of that. */
#define WEFT_DERIVE_EACH(Info, entry, derivation, table, count)                                    \
    for (Info *entry = WEFT_DERIVE_COPY(derivation, table, count); (entry) && ((table) = (entry)); \
         (entry) = NULL)                                                                           \
        for (; (entry) < (table) + (count); (entry)++)

/* Turns a copy of a WeftSchema into the derived one. False: out of memory, not yet reported. */
static inline bool weft_derive(WeftDerivation *derivation, WeftSchema *schema)
{
    if (derivation->for_staging)
        schema->capacity = 0;
    for (WeftModuleInfo *module = schema->modules; module < schema->modules + WEFT_MODULE_END; module++) {
        if (module->ops && derivation->for_staging && !module->ops->staged && !module->ops->copy)
            *module = (WeftModuleInfo){NULL, NULL};
        if (module->table && derivation->whole_type && module->ops && module->ops->derive)
            module->table = module->ops->derive(derivation, schema);
    }
    if (!derivation->whole_type)
        return true;
    WEFT_DERIVE_EACH (WeftColumnInfo, column, derivation, schema->columns, schema->column_count) {
        column->local = column->renewed = false;
        column->type = derivation->whole_type(derivation, column->type);
    }
    WEFT_DERIVE_EACH (WeftSingletonInfo, singleton, derivation, schema->singletons, schema->singleton_count) {
        singleton->local = false;
        singleton->type = derivation->whole_type(derivation, singleton->type);
    }
    WEFT_DERIVE_EACH (WeftPhaseInfo, phase, derivation, schema->phases, schema->phase_count)
        phase->local = false;
    WEFT_DERIVE_EACH (WeftSystemInfo, system, derivation, schema->systems, schema->system_count)
        system->local = false;
    return !derivation->failed;
}

#endif
