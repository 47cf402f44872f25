/* From ids to names, and back. */
#include "base/text.h"
#include "modules/events/events.h"
#include "modules/keys/keys.h"
#include "modules/places/places.h"
#include "modules/tables/tables.h"
#include "schedule/system.h"
#include "value/parse.h"
#include "world/family.h"

#include <string.h>

/* Where the generator parts words: hit_box, HitBox, AIState. `c` is not the name's first character. */
static bool starts_word(const char *c)
{
    return c[-1] == '_' || (weft_is_upper(*c) && (weft_is_lower(c[-1]) || weft_is_lower(c[1])));
}

static bool same_words(const char *declared, const char *given)
{
    while (*declared && weft_lower(*declared) == weft_lower(*given)) {
        declared += declared[1] == '_' ? 2 : 1;
        given += given[1] == '_' && given[2] ? 2 : 1;
        if (!*declared || !*given)
            break;
        /* Joining words hides some of their starts: vec_2 is Vec2, and a_b is AB. */
        bool joined = declared[-1] == '_' && !weft_is_lower(*given);
        if (!joined && starts_word(declared) != starts_word(given))
            return false;
    }
    return !*declared && !*given;
}

typedef const char *NameOf(const WeftManager *manager, uint32_t id);
/* For an id that has a name. */
typedef const char *const *FormerOf(const WeftManager *manager, uint32_t id);

enum { DIFFERENT, LIKE_FORMER, ALIKE, FORMER, SAME };

static int likeness(const char *declared, const char *const *former, const char *name)
{
    if (strcmp(declared, name) == 0)
        return SAME;
    int best = same_words(declared, name) ? ALIKE : DIFFERENT;
    for (; former && *former; former++) {
        if (strcmp(*former, name) == 0)
            return FORMER;
        if (best == DIFFERENT && same_words(*former, name))
            best = LIKE_FORMER;
    }
    return best;
}

/* Whether they may be the same but for case and underscores. It rules out most names at their first letter.
 */
WEFT_INLINE bool same_letters(const char *declared, const char *given)
{
    for (;;) {
        if ((*declared | ' ') == (*given | ' ')) {
            if (!*declared++ || !*given++)
                return true;
        } else if (*declared == '_') {
            declared++;
        } else if (*given == '_') {
            given++;
        } else {
            return false;
        }
    }
}

/* Ids below `gaps_end` may have no name. From there on, the first without one ends the search. */
WEFT_INLINE uint32_t find(const WeftManager *manager, NameOf *name_of, FormerOf *former_of, uint32_t first,
                          uint32_t gaps_end, uint32_t none, const char *name)
{
    if (!name || !*name)
        return none;
    uint32_t found = none;
    int best = DIFFERENT;
    for (uint32_t id = first; best != SAME; id++) {
        const char *declared = name_of(manager, id);
        if (!declared && id >= gaps_end)
            break;
        if (!declared || !(same_letters(declared, name) || former_of(manager, id)))
            continue;
        int score = likeness(declared, former_of(manager, id), name);
        if (score > best) {
            best = score;
            found = id;
        }
    }
    return found;
}

static const char *name_of_type(const WeftType *type)
{
    return type ? type->name : NULL;
}

/* These two lists are long, so their searches make no call for each name. */

static inline const char *component_name(const WeftManager *manager, WeftComponentId id)
{
    return weft_column_is_public(manager->schema, id) ? manager->schema->columns[id].name : NULL;
}

static inline const char *family_name(const WeftManager *manager, WeftFamilyId family)
{
    if (!weft_family_query(manager, family))
        return NULL;
    return family < manager->schema->family_count ? manager->schema->families[family].name : "";
}

const char *weft_component_name(const WeftManager *manager, WeftComponentId id)
{
    const char *name = component_name(manager, id);
    return name || !id || id > weft_last_public_column(manager->schema) ? name : "";
}

const char *weft_family_name(const WeftManager *manager, WeftFamilyId family)
{
    const char *name = family_name(manager, family);
    return name || !family || family >= manager->schema->family_count ? name : "";
}

const char *weft_index_name(const WeftManager *manager, WeftIndexId id)
{
    uint32_t by_key = weft_key_index_count(manager);
    const WeftPlacesTable *places = weft_places_table(manager);
    if (id - 1 < by_key)
        return weft_key_index(manager, id - 1)->name;
    return id && places && id - 1 - by_key < places->declared_count ? places->indexes[id - 1 - by_key].name
                                                                    : NULL;
}

const char *weft_singleton_name(const WeftManager *manager, WeftSingletonId id)
{
    return name_of_type(weft_singleton_type(manager, id));
}

const char *weft_event_name(const WeftManager *manager, WeftEventId id)
{
    return name_of_type(weft_event_type(manager, id));
}

const char *weft_table_name(const WeftManager *manager, WeftTableId table)
{
    WeftTableList list = weft_table_list(manager);
    return table - 1 < list.count ? list.tables[table - 1].row->name : NULL;
}

const char *weft_phase_name(const WeftManager *manager, WeftPhaseId id)
{
    return id < manager->schema->phase_count ? manager->schema->phases[id].name : NULL;
}

const char *weft_system_name(const WeftManager *manager, WeftSystemId id)
{
    if (id == WEFT_NO_SYSTEM || id >= manager->system_count)
        return NULL;
    return manager->systems[id].destroyed ? "" : manager->systems[id].desc.name;
}

static const char *const *former_component(const WeftManager *manager, uint32_t id)
{
    return manager->schema->columns[id].former;
}

static const char *const *former_family(const WeftManager *manager, uint32_t id)
{
    return id < manager->schema->family_count ? manager->schema->families[id].former : NULL;
}

static const char *const *former_index(const WeftManager *manager, uint32_t id)
{
    uint32_t by_key = weft_key_index_count(manager);
    return id - 1 < by_key ? weft_key_index(manager, id - 1)->former
                           : weft_places_table(manager)->indexes[id - 1 - by_key].former;
}

static const char *const *former_singleton(const WeftManager *manager, uint32_t id)
{
    return manager->schema->singletons[id - 1].former;
}

static const char *const *former_event(const WeftManager *manager, uint32_t id)
{
    return weft_event_info(manager->schema, id - 1)->former;
}

static const char *const *former_table(const WeftManager *manager, uint32_t id)
{
    return weft_table_list(manager).tables[id - 1].former;
}

static const char *const *former_phase(const WeftManager *manager, uint32_t id)
{
    return manager->schema->phases[id].former;
}

static const char *const *former_system(const WeftManager *manager, uint32_t id)
{
    return id < manager->schema->system_count ? manager->schema->systems[id].former : NULL;
}

WeftComponentId weft_component_find(const WeftManager *manager, const char *name)
{
    return find(manager, component_name, former_component, 1, manager->schema->column_count,
                WEFT_NO_COMPONENT, name);
}

WeftFamilyId weft_family_find(const WeftManager *manager, const char *name)
{
    return find(manager, family_name, former_family, 1, manager->schema->family_count, WEFT_NO_FAMILY, name);
}

WeftIndexId weft_index_find(const WeftManager *manager, const char *name)
{
    return find(manager, weft_index_name, former_index, 1, 0, WEFT_NO_INDEX, name);
}

WeftSingletonId weft_singleton_find(const WeftManager *manager, const char *name)
{
    return find(manager, weft_singleton_name, former_singleton, 1, 0, WEFT_NO_SINGLETON, name);
}

WeftEventId weft_event_find(const WeftManager *manager, const char *name)
{
    return find(manager, weft_event_name, former_event, 1, 0, WEFT_NO_EVENT, name);
}

WeftTableId weft_table_find(const WeftManager *manager, const char *name)
{
    return find(manager, weft_table_name, former_table, 1, 0, WEFT_NO_TABLE, name);
}

WeftPhaseId weft_phase_find(const WeftManager *manager, const char *name)
{
    return find(manager, weft_phase_name, former_phase, 0, 0, WEFT_NO_PHASE, name);
}

WeftSystemId weft_system_find(const WeftManager *manager, const char *name)
{
    WeftSystemId id = find(manager, weft_system_name, former_system, 1, 0, WEFT_NO_SYSTEM, name);
    return weft_system_of(manager, id) ? id : WEFT_NO_SYSTEM;
}

static WeftWord word_of(const char *name)
{
    size_t length = name ? strlen(name) : 0;
    return (WeftWord){name ? name : "", length <= WEFT_LONGEST_NAME ? (int)length : 0};
}

const WeftField *weft_field_find(const WeftType *type, const char *name)
{
    WeftWord word = word_of(name);
    for (size_t i = 0; type && i < type->field_count; i++) {
        if (weft_word_names(word, type->fields[i].name, type->fields[i].former))
            return &type->fields[i];
    }
    return NULL;
}

const WeftEnumerator *weft_enumerator_find(const WeftType *type, const char *name)
{
    return type ? weft_enumerator_named(type, word_of(name)) : NULL;
}
