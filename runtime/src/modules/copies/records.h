/* Reading records: some fields of one declaration, for some entities. A packed scene is made of them, and a
 * save of some entities has its links to the outside in them. docs/reference/scene-format.md specifies them.
 */
#ifndef WEFT_RECORDS_H
#define WEFT_RECORDS_H

#include "modules/links/any_link.h"
#include "state/load/load.h"

/* The sections of a save of some entities. */
#define WEFT_SLOTS_SECTION "_slots"
#define WEFT_OUTSIDE_SECTION "_outside"
#define WEFT_INBOUND_SECTION "_inbound"
#define WEFT_ORDER_SECTION "_order"

/* The last three of those, which hold records. */
typedef enum WeftLinkSection {
    WEFT_LINKS_OUT,
    WEFT_LINKS_IN,
    WEFT_LINKS_ORDER,
    WEFT_LINK_SECTIONS
} WeftLinkSection;

/* The kinds besides those of columns. */
enum {
    WEFT_RECORD_WITHOUT = 64,
    WEFT_RECORD_ARGS,
    WEFT_RECORD_SINGLETON,
    WEFT_RECORD_EXACT,
    WEFT_RECORD_ORDER,
    WEFT_RECORD_RESTORED,
    WEFT_RECORD_ROWS,
    WEFT_RECORD_RENAMES,
    WEFT_RECORD_UUID,
    WEFT_RECORD_TIME_LEFT,
    WEFT_RECORD_DECLARATION,
    WEFT_RECORD_RETIRED
};

/* Whether each entry is a source and a target. */
static inline bool weft_record_has_links(uint32_t kind)
{
    return weft_is_relation_kind(kind) || kind == WEFT_RECORD_ORDER;
}

/* Whether its entries are keys. Their sizes vary, so the reader is left at the first. */
static inline bool weft_record_has_rows(uint32_t kind)
{
    return kind == WEFT_RECORD_ROWS || kind == WEFT_RECORD_RENAMES;
}

/* How many entities each entry names. */
static inline size_t weft_record_width(uint32_t kind)
{
    if (kind == WEFT_RECORD_SINGLETON || weft_record_has_rows(kind) || kind >= WEFT_RECORD_DECLARATION)
        return 0;
    return weft_record_has_links(kind) ? 2 : 1;
}

/* For a reader of a packed scene that needs only its records. */
bool weft_records_pass_over_entities(WeftLoad *load);

/* Its name is WeftLoad.item, and the reader is at its values. */
typedef struct WeftRecord {
    uint32_t kind;
    uint32_t count;
    const unsigned char *entries;
} WeftRecord;

/* Calls `read` for each record of a list. What that leaves unread is passed over. */
bool weft_records_read(WeftLoad *load, bool (*read)(WeftLoad *load, const WeftRecord *record));

/* `index` counts the u64s of all its entries. */
static inline WeftEntity weft_record_entity(const WeftRecord *record, size_t index)
{
    return weft_little_get(record->entries + index * 8, 8);
}

/* Lets this name, in any number of records, and no other fill a place. */
bool weft_record_claim(WeftLoad *load, size_t target);

/* Finds the relation of a record of links, and matches its data. `id` becomes WEFT_NO_MATCH if the schema has
 * retired it. `field` must last while the values are read. */
bool weft_record_bind_relation(WeftLoad *load, const WeftRecord *record, WeftComponentId *id,
                               WeftField *field);

#endif
