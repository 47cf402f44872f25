/* A load's changes to the tables. They are made beside the world's, and put in place once nothing can fail. A
 * function that returns false has reported why. */
#ifndef WEFT_TABLES_DRAFT_H
#define WEFT_TABLES_DRAFT_H

#include "modules/tables/tables.h"
#include "state/load/load.h"

/* In a file, so it is not terminated. */
typedef struct WeftFileKey {
    const unsigned char *bytes;
    size_t length;
} WeftFileKey;

/* The file's hold on a row. */
typedef struct WeftRowClaim {
    const char *key; /* that the file knows it by; NULL: the file leaves it alone */
    uint32_t place;  /* in WeftTableDraft.rows */
} WeftRowClaim;

typedef struct WeftTableDraft {
    WeftTableKeys *keys;
    const WeftTableKeys *before;
    WeftRowClaim *claims; /* by id; NULL: the file does not name this table */
    uint32_t former_count;

    /* The most that the file can add. */
    size_t most_keys;
    size_t most_text;

    /* Each is NULL while the world's own will do. */
    const char **of;
    uint32_t key_room;
    WeftRowEntry *entries;
    uint32_t *ranks;
    WeftRowArray array;
    char *text;
    size_t text_used;

    unsigned char *rows; /* those that are claimed, by rising id */
    uint32_t row_count;
} WeftTableDraft;

typedef struct WeftDraft {
    WeftLoad *load;
    const WeftRowKeys *before;
    WeftRowKeys *keys; /* which the world has too, until the draft ends */
    WeftTableDraft *tables;
    uint64_t bytes_left; /* for rows and their lists */
} WeftDraft;

bool weft_draft_begin(WeftDraft *draft, WeftLoad *load, uint64_t most_bytes);

/* Call each of these for all the file's keys before the next. A row goes to the key that it has now, else to
 * one that is renamed from any of its keys, else to one that it had before. Any other key adds a row. */
bool weft_draft_match(WeftDraft *draft, WeftTableId table, WeftFileKey key, bool is_former);
bool weft_draft_rename(WeftDraft *draft, WeftTableId table, WeftFileKey key, WeftFileKey former);
bool weft_draft_add(WeftDraft *draft, WeftTableId table, WeftFileKey key, WeftRowId *id);
bool weft_draft_add_former(WeftDraft *draft, WeftTableId table, WeftFileKey key, WeftFileKey former);

/* Then this gives each claimed row its defaults. */
bool weft_draft_make_rows(WeftDraft *draft);
void *weft_draft_row(const WeftDraft *draft, WeftTableId table, WeftRowId id);
/* Adds that many items, not yet written, to a list in such a row. */
bool weft_draft_append(WeftDraft *draft, const WeftType *item, WeftList *list, size_t count);

/* Puts it in place if `ok` and there is memory for that, and else drops it. Returns whether it did. */
bool weft_draft_end(WeftDraft *draft, bool ok);

#endif
