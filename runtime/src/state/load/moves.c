/* Fields that have moved from one component to another: those with a former name like "Walker.speed". */
#include "state/load/load.h"

#include <string.h>
#include <weft/internal/budget.h>

WEFT_BUDGETED(WeftMovedField, WEFT_MOVED_FIELD_BYTES);

static bool list_moves_to(WeftLoad *load, WeftComponentId id, const WeftField *field)
{
    for (const char *const *former = field->former; former && *former; former++) {
        if (!strchr(*former, '.'))
            continue;
        if (!weft_load_grow(load, &load->moves, load->move_count + 1, sizeof *load->moves))
            return false;
        load->moves[load->move_count++] = (WeftMovedField){.column = id, .field = field, .former = *former};
    }
    return true;
}

bool weft_load_list_moves(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftType *type =
            schema->columns[id].kind == WEFT_COLUMN_COMPONENT ? schema->columns[id].type : NULL;
        for (size_t i = 0; type && i < type->field_count; i++) {
            if (!list_moves_to(load, id, &type->fields[i]))
                return false;
        }
    }
    return true;
}

#define EACH_SAVED_FIELD(member, load)                                                                 \
    for (WeftSavedField *member = (load)->nodes + 1; (member) < (load)->nodes + (load)->nodes->length; \
         (member) += (member)->length)

/* NULL if the present item does not have it. */
static WeftSavedField *source_of(const WeftLoad *load, const WeftMovedField *move)
{
    EACH_SAVED_FIELD(member, load)
    {
        if (weft_is_member_name(move->former, load->item, member->name))
            return member;
    }
    return NULL;
}

bool weft_load_item_feeds(const WeftLoad *load, const WeftMovedField *move, bool is_gone)
{
    return !load->manager->schema->columns[move->column].local &&
           weft_is_member_name(move->former, load->item, NULL) && (is_gone || source_of(load, move));
}

bool weft_load_set_moved_aside(WeftLoad *load, bool is_gone, const char *noun)
{
    bool has_successor = false;
    for (size_t i = 0; i < load->move_count; i++) {
        has_successor |= weft_is_member_name(load->moves[i].former, load->item, NULL);
        WeftSavedField *source = source_of(load, &load->moves[i]);
        if (source)
            source->elsewhere = true;
    }
    if (!is_gone)
        return true;
    if (!has_successor || weft_load_retired(load, NULL, load->item))
        return weft_load_may_drop_item(load, noun);
    EACH_SAVED_FIELD(member, load)
    {
        if (!member->elsewhere && !weft_load_may_drop(load, load->item, member->name))
            return false;
    }
    return true;
}

bool weft_load_item_has_field(const WeftLoad *load, const WeftField *field)
{
    EACH_SAVED_FIELD(member, load)
    {
        WeftSearch search = {.name = member->name};
        weft_search_offer(&search, 0, field->name, field->former);
        if (search.score)
            return true;
    }
    return false;
}

bool weft_load_bind_move(WeftLoad *load, const WeftMovedField *move, WeftMoveBinding *binding)
{
    const WeftSavedField *source = source_of(load, move);
    EACH_SAVED_FIELD(member, load)
    {
        member->field = NULL;
        member->elsewhere = member != source;
    }
    load->nodes->number = 0;
    binding->has_value = source != NULL;
    binding->member = *move->field;
    binding->member.name = source ? source->name : move->field->name;
    binding->type = *load->manager->schema->columns[move->column].type;
    binding->type.fields = &binding->member;
    binding->type.field_count = 1;
    binding->whole =
        (WeftField){.kind = WEFT_KIND_STRUCT, .type = &binding->type, .size = binding->type.size, .count = 1};
    return weft_load_bind(load, &binding->whole);
}
