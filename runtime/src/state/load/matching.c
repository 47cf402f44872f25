/* Matching a save's names with the schema's. */
#include "base/hash_table.h"
#include "base/text.h"
#include "state/load/load.h"

#include <string.h>

enum { SHORT_LIST = 16 };

static uint64_t add_text(uint64_t sum, const char *text)
{
    for (; *text && *text != WEFT_BECOMES; text++)
        sum = *text == '_' ? sum : sum * 131 + (uint64_t)weft_lower(*text);
    return sum;
}

static uint64_t hash_of(const char *owner, const char *name)
{
    return weft_mix(add_text(owner ? add_text(add_text(0, owner), ".") : 0, name));
}

/* Enters each name if the index has a size, and returns how many there are. */
static size_t enter_all(WeftNameIndex *index)
{
    size_t count = 0;
    for (size_t position = 0; position < index->names.count; position++) {
        WeftDeclared declared = index->names.at(index->names.list, position);
        for (const char *name = declared.name; name; name = declared.former ? *declared.former++ : NULL) {
            count++;
            if (!index->size)
                continue;
            uint32_t *entry;
            WEFT_FIND_ENTRY(entry, index->entries, index->size, hash_of(NULL, name), false);
            *entry = (uint32_t)position + 1;
        }
    }
    return count;
}

typedef bool IsFound(WeftSearch *search, WeftNames names, size_t position);

/* Tries the places that may have the search's name, in rising order, and returns the one that ends the
 * search, or WEFT_NO_MATCH. The list has it as "owner.name", unless `owner` is NULL. */
static uint32_t try_positions(WeftMemory *memory, WeftNameIndex *index, WeftNames names, const char *owner,
                              WeftSearch *search, IsFound *is_found)
{
    if (index->names.list != names.list || index->names.at != names.at) {
        index->names = names;
        index->size = 0;
        size_t size = names.count > SHORT_LIST ? 2 * enter_all(index) : 0;
        index->failed |= !weft_grow(memory, &index->entries, size, sizeof *index->entries, false);
        if (size && !index->failed) {
            memset(index->entries, 0, size * sizeof *index->entries);
            index->size = size;
            enter_all(index);
        }
    }
    if (index->size) {
        const uint32_t *entry;
        WEFT_FIND_ENTRY(entry, index->entries, index->size, hash_of(owner, search->name),
                        is_found(search, names, *entry - 1));
        return *entry ? *entry - 1 : WEFT_NO_MATCH;
    }
    for (uint32_t position = 0; position < names.count; position++) {
        if (is_found(search, names, position))
            return position;
    }
    return WEFT_NO_MATCH;
}

enum { DIFFERENT, SIMILAR, FORMER, SAME };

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

static bool is_similar(const char *text, const char *name)
{
    const char *rest = after(text, name);
    return rest && !*rest;
}

bool weft_is_member_name(const char *text, const char *owner, const char *name)
{
    const char *rest = after(text, owner);
    return rest && *rest == '.' && (!name || is_similar(rest + 1, name));
}

static void rate(WeftSearch *search, size_t index, const char *name, int if_equal)
{
    int score = !is_similar(name, search->name)   ? DIFFERENT
                : strcmp(name, search->name) == 0 ? if_equal
                                                  : SIMILAR;
    if (score > search->score) {
        search->score = score;
        search->index = (uint32_t)index;
    }
}

void weft_search_offer(WeftSearch *search, size_t index, const char *name, const char *const *former)
{
    if (search->score == SAME)
        return;
    rate(search, index, name, SAME);
    for (; former && *former; former++)
        rate(search, index, *former, FORMER);
}

uint32_t weft_search_result(WeftLoad *load, const WeftSearch *search)
{
    /* A retired `Hitbox` is not another spelling of a `HitBox` that stood beside it. */
    if (search->score == DIFFERENT ||
        (search->score == SIMILAR && weft_load_retired(load, search->owner, search->name)))
        return WEFT_NO_MATCH;
    return search->index;
}

static bool offer(WeftSearch *search, WeftNames names, size_t position)
{
    WeftDeclared declared = names.at(names.list, position);
    if (declared.name)
        weft_search_offer(search, position, declared.name, declared.former);
    return search->score == SAME;
}

static uint32_t find(WeftLoad *load, WeftNameIndex *index, WeftNames names, WeftSearch search)
{
    try_positions(load->manager->memory, index, names, NULL, &search, offer);
    return weft_search_result(load, &search);
}

uint32_t weft_load_find_item(WeftLoad *load, WeftNames names)
{
    return find(load, &load->indexes[WEFT_ITEM_NAMES], names, (WeftSearch){.name = load->item});
}

uint32_t weft_load_find_member(WeftLoad *load, WeftNames names, const char *owner, const char *name)
{
    return find(load, &load->indexes[WEFT_MEMBER_NAMES], names, (WeftSearch){.owner = owner, .name = name});
}

static WeftDeclared retired_at(const void *list, size_t index)
{
    return (WeftDeclared){((const char *const *)list)[index], NULL};
}

static bool retires(WeftSearch *search, WeftNames names, size_t position)
{
    const char *rest = retired_at(names.list, position).name;
    rest = search->owner ? after(rest, search->owner) : rest;
    rest = rest && (!search->owner || *rest++ == '.') ? after(rest, search->name) : NULL;
    return rest && (!*rest || *rest == WEFT_BECOMES);
}

const char *weft_load_successor(WeftLoad *load, const char *owner, const char *name)
{
    const char *const *retired = load->manager->schema->retired;
    if (!retired)
        return NULL;
    while (retired[load->retired_count])
        load->retired_count++;
    uint32_t position = try_positions(load->manager->memory, &load->indexes[WEFT_RETIRED_NAMES],
                                      (WeftNames){retired, load->retired_count, retired_at}, owner,
                                      &(WeftSearch){.owner = owner, .name = name}, retires);
    if (position == WEFT_NO_MATCH)
        return NULL;
    const char *becomes = strchr(retired[position], WEFT_BECOMES);
    return becomes ? becomes + 1 : "";
}

bool weft_load_retired(WeftLoad *load, const char *owner, const char *name)
{
    return weft_load_successor(load, owner, name) != NULL;
}

bool weft_load_may_drop(WeftLoad *load, const char *owner, const char *name)
{
    return weft_load_retired(load, owner, name) ||
           weft_load_refuse(
               load, WEFT_ERROR_SCHEMA,
               "the save holds %s%s%s, and the schema has nothing of that name; give its successor "
               "`renamed_from`, or list it under `retired`%s",
               owner ? owner : "", owner ? "." : "", name,
               !owner && load->kind == &weft_save_file
                   ? "; if it is an absent mod's, weft_extension_add_save carries it"
                   : "");
}

const WeftLoader *weft_load_column_reader(const WeftLoad *load, uint32_t kind)
{
    const WeftLoader *const *module = load->modules;
    while (*module && !((*module)->column && (*module)->column_kind == kind))
        module++;
    return *module;
}

const char *weft_load_column_noun(const WeftLoad *load, uint32_t kind)
{
    static const char *const nouns[] = {NULL, "a component", "a tag", "a group", "an entity type"};
    const WeftLoader *module = weft_load_column_reader(load, kind);
    return kind <= WEFT_COLUMN_TYPE ? nouns[kind] : module ? module->noun : "another kind of declaration";
}

/* What the schema declares under the item's name, or NULL. */
static const char *declared_noun(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    /* The search's index is a column's id, then this, then a module's place. */
    uint32_t singleton = schema->column_count;
    WeftSearch search = {.name = load->item};
    WEFT_EACH_PUBLIC_COLUMN (id, schema)
        weft_search_offer(&search, id, schema->columns[id].name, schema->columns[id].former);
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        weft_search_offer(&search, singleton, schema->singletons[id].type->name,
                          schema->singletons[id].former);
    for (size_t i = 0; load->modules[i]; i++) {
        if (load->modules[i]->offer_names)
            load->modules[i]->offer_names(schema, &search, singleton + 1 + i);
    }
    uint32_t found = weft_search_result(load, &search);
    return found == WEFT_NO_MATCH ? NULL
           : found < singleton    ? weft_load_column_noun(load, schema->columns[found].kind)
           : found == singleton   ? "a singleton"
                                  : load->modules[found - singleton - 1]->noun;
}

bool weft_load_may_drop_item(WeftLoad *load, const char *noun)
{
    const char *now = weft_load_retired(load, NULL, load->item) ? NULL : declared_noun(load);
    if (!now)
        return weft_load_may_drop(load, NULL, load->item);
    return weft_load_refuse(
        load, WEFT_ERROR_SCHEMA,
        "%s is %s in the save and %s in the schema; list it under `retired` to drop its data", load->item,
        noun, now);
}

bool weft_load_claim(WeftLoad *load, WeftLoadTarget *target)
{
    if (target->name && target->name != load->item)
        return weft_load_refuse(load, WEFT_ERROR_SCHEMA,
                                "the save holds both %s and %s, which have one place in the schema",
                                target->name, load->item);
    target->name = load->item;
    return true;
}
