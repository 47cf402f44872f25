/* Matching a save's names with the schema's. */
#include "letters.h"
#include "load.h"

enum { UNLIKE, RESPELT, FORMER, SAME };

/* If `text` starts with the name, letter case and underscores aside, returns the rest. */
static const char *after(const char *text, const char *name)
{
    for (;; text++, name++) {
        while (*text == '_')
            text++;
        while (*name == '_')
            name++;
        if (!*name)
            return text;
        if (weft_lower(*text) != weft_lower(*name))
            return NULL;
    }
}

static bool respelt(const char *text, const char *name)
{
    const char *rest = after(text, name);
    return rest && !*rest;
}

static void weigh(WeftSearch *search, size_t index, const char *name, int if_equal)
{
    int likeness = !respelt(name, search->name)      ? UNLIKE
                   : strcmp(name, search->name) == 0 ? if_equal
                                                     : RESPELT;
    if (likeness > search->likeness) {
        search->likeness = likeness;
        search->index = (uint32_t)index;
    }
}

void weft_search_offer(WeftSearch *search, size_t index, const char *name, const char *const *former)
{
    if (search->likeness == SAME)
        return;
    weigh(search, index, name, SAME);
    for (; former && *former; former++)
        weigh(search, index, *former, FORMER);
}

uint32_t weft_search_result(const WeftLoad *load, const WeftSearch *search)
{
    /* A retired `Hitbox` is not another spelling of a `HitBox` that stood beside it. */
    if (search->likeness == UNLIKE ||
        (search->likeness == RESPELT && weft_load_retired(load, search->owner, search->name)))
        return WEFT_NO_HOME;
    return search->index;
}

bool weft_load_retired(const WeftLoad *load, const char *owner, const char *name)
{
    for (const char *const *entry = load->manager->schema->retired; entry && *entry; entry++) {
        const char *rest = owner ? after(*entry, owner) : *entry;
        if (rest && (!owner || *rest++ == '.') && respelt(rest, name))
            return true;
    }
    return false;
}

bool weft_load_may_drop(WeftLoad *load, const char *owner, const char *name)
{
    return weft_load_retired(load, owner, name) ||
           weft_load_fail(
               load, WEFT_ERROR_SCHEMA,
               "the save holds %s%s%s, and the schema has nothing of that name; give its successor "
               "`renamed_from`, or list it under `retired`",
               owner ? owner : "", owner ? "." : "", name);
}

const char *weft_load_column_kind(WeftColumnKind kind)
{
    static const char *const names[] = {NULL,      "a component",    "a tag",
                                        "a group", "an entity type", "a relation"};
    return names[kind];
}

/* What the schema declares under the section's name, or NULL. */
static const char *declared_kind(const WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    enum { SINGLETON = WEFT_COLUMN_RELATION + 1, EVENT };
    WeftSearch search = {.name = load->section};
    for (WeftComponentId id = 1; id < schema->uuid_column; id++)
        weft_search_offer(&search, schema->columns[id].kind, schema->columns[id].name,
                          schema->columns[id].former);
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        weft_search_offer(&search, SINGLETON, schema->singletons[id].type->name,
                          schema->singletons[id].former);
    for (uint32_t id = 0; id < schema->event_count; id++)
        weft_search_offer(&search, EVENT, schema->events[id].type->name, schema->events[id].former);
    uint32_t kind = weft_search_result(load, &search);
    return kind == WEFT_NO_HOME ? NULL
           : kind == SINGLETON  ? "a singleton"
           : kind == EVENT      ? "an event"
                                : weft_load_column_kind((WeftColumnKind)kind);
}

bool weft_load_may_drop_section(WeftLoad *load, const char *kind)
{
    const char *now = declared_kind(load);
    if (!now || weft_load_retired(load, NULL, load->section))
        return weft_load_may_drop(load, NULL, load->section);
    return weft_load_fail(
        load, WEFT_ERROR_SCHEMA,
        "%s is %s in the save and %s in the schema; list it under `retired` to drop its data", load->section,
        kind, now);
}

bool weft_load_claim(WeftLoad *load, WeftClaim *claim)
{
    if (claim->name && claim->name != load->section)
        return weft_load_fail(load, WEFT_ERROR_SCHEMA,
                              "the save holds both %s and %s, which have one place in the schema",
                              claim->name, load->section);
    claim->name = load->section;
    return true;
}
