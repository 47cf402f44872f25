#include "modules/copies/records.h"

static bool read_record(WeftLoad *load, bool (*read)(WeftLoad *load, const WeftRecord *record))
{
    WeftRecord record;
    uint32_t size;
    if (!weft_load_name(load, &load->item) || !weft_load_u32(load, &record.kind, 1) ||
        !weft_load_u32(load, &size, 4))
        return false;
    const unsigned char *start = weft_load_bytes(load, size, 1);
    if (!start)
        return false;
    const unsigned char *end_of_list = load->end;
    load->end = load->next;
    load->next = start;
    size_t entry_size = 8 * weft_record_width(record.kind);
    bool ok = weft_load_type(load, true) && weft_load_u32(load, &record.count, 4) &&
              (record.entries = weft_load_bytes(load, record.count, entry_size)) != NULL &&
              (!record.count || read(load, &record));
    load->next = load->end;
    load->end = end_of_list;
    return ok;
}

bool weft_records_read(WeftLoad *load, bool (*read)(WeftLoad *load, const WeftRecord *record))
{
    const WeftSchema *schema = load->manager->schema;
    uint32_t count = 0;
    bool ok = weft_load_grow(load, &load->targets, (size_t)schema->column_count + schema->singleton_count,
                             sizeof *load->targets) &&
              weft_load_u32(load, &count, 4);
    for (; ok && count; count--)
        ok = read_record(load, read);
    return ok && (load->next == load->end || weft_load_damaged(load, "bytes are left over")) &&
           weft_load_check_indexes(load);
}

bool weft_records_pass_over_entities(WeftLoad *load)
{
    uint32_t count;
    load->item = "its entities";
    bool ok = weft_load_u32(load, &count, 4);
    for (; ok && count; count--)
        ok = weft_load_bytes(load, 4, 1) &&
             weft_load_bytes(load, weft_string_length(load->next, (size_t)(load->end - load->next)) + 1, 1);
    return ok;
}

bool weft_record_claim(WeftLoad *load, size_t target)
{
    const char *earlier = load->targets[target].name;
    return (earlier && strcmp(earlier, load->item) == 0) || weft_load_claim(load, &load->targets[target]);
}

bool weft_record_bind_relation(WeftLoad *load, const WeftRecord *record, WeftComponentId *id,
                               WeftField *field)
{
    const WeftSchema *schema = load->manager->schema;
    *id = weft_load_find_column(load, true);
    if (!weft_takes_links_of(schema, *id, record->kind)) {
        *id = WEFT_NO_MATCH;
        return weft_load_may_drop_item(load, weft_relation_noun(record->kind));
    }
    const WeftType *type = weft_link_data_type(schema, *id);
    *field = type ? weft_field_for(type) : (WeftField){.kind = WEFT_KIND_STRUCT};
    return weft_record_claim(load, *id) && weft_load_bind(load, field);
}
