/* Rows that a save names and no table has, as their mod is off. Each is added with its table's defaults, so
 * the references to it last until the mod returns. */
#include "extension/extension.h"
#include "modules/tables/draft.h"

#include <stdlib.h>

static int compare_missing(const void *a, const void *b)
{
    const WeftMissingRow *first = a;
    const WeftMissingRow *second = b;
    if (first->table != second->table)
        return first->table < second->table ? -1 : 1;
    if (first->length != second->length)
        return first->length < second->length ? -1 : 1;
    return memcmp(first->key, second->key, first->length);
}

/* Returns how many are left. */
static size_t drop_repeats(WeftMissingRow *rows, size_t count)
{
    qsort(rows, count, sizeof *rows, compare_missing);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_missing(&rows[kept - 1], &rows[i]) != 0)
            rows[kept++] = rows[i];
    }
    return kept;
}

bool weft_add_missing_rows(WeftLoad *load)
{
    const WeftMissingRow *rows = load->missing_rows;
    const WeftMissingRow *end = rows + drop_repeats(load->missing_rows, load->missing_row_count);
    WeftDraft draft;
    WeftRowId id;
    bool ok = weft_draft_begin(&draft, load, WEFT_MOST_ROW_BYTES);
    for (const WeftMissingRow *row = rows; ok && row < end; row++)
        ok = weft_draft_match(&draft, row->table, (WeftFileKey){row->key, row->length}, false);
    for (const WeftMissingRow *row = rows; ok && row < end; row++) {
        load->item = weft_table_type(load->manager, row->table)->name;
        ok = weft_draft_add(&draft, row->table, (WeftFileKey){row->key, row->length}, &id);
    }
    return weft_draft_end(&draft, ok && weft_draft_make_rows(&draft));
}
