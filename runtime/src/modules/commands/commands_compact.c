/* The handles in submitted commands, and those that deferred handles have become. */
#include "modules/commands/commands.h"
#include "state/compact/compact.h"
#include "value/fields.h"

/* A value in a stream, where it may lie across pages. */
typedef struct Value {
    WeftRange range;
    const WeftMoves *moves;
} Value;

static void mend_handle(Value value, size_t offset)
{
    weft_range_read_across(&value.range, NULL, offset);
    WeftRange place = value.range;
    WeftEntity entity;
    weft_range_read(&value.range, &entity, sizeof entity);
    entity = weft_moved_handle(value.moves, entity);
    for (size_t i = 0; i < sizeof entity; i++) {
        weft_range_read_across(&place, NULL, 1);
        place.page->bytes[place.offset - 1] = ((const unsigned char *)&entity)[i];
    }
}

static WeftVisit mend_field(void *value, const WeftElement *element)
{
    mend_handle(*(const Value *)value, element->offset);
    return WEFT_VISIT_NEXT;
}

static void mend_stream(const WeftSchema *schema, const WeftMoves *moves, const WeftStream *stream)
{
    static const WeftVisitor visitor = {.kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY), .enter = mend_field};
    for (Value next = {{stream->first, 0, stream->size}, moves}; next.range.size;) {
        WeftCommand command;
        mend_handle(next, offsetof(WeftCommand, entity));
        weft_range_read(&next.range, &command, sizeof command);
        uint64_t operand = 0;
        if (weft_command_has_target(&command))
            mend_handle(next, 0);
        if (command.kind >= WEFT_COMMAND_LINK)
            weft_range_read(&next.range, &operand, sizeof operand);
        for (size_t left = weft_command_value_count(&command, operand); left; left--) {
            const WeftType *type = weft_command_type(schema, &command);
            weft_fields_walk(type, &visitor, &next);
            weft_range_read_across(&next.range, NULL, type->size);
        }
    }
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    weft_mutex_lock(&manager->memory->lock);
    const WeftMailbox *mailbox = (const WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS];
    for (WeftUserBuffer *buffer = mailbox ? mailbox->first : NULL; buffer; buffer = buffer->next) {
        mend_stream(manager->schema, moves, &buffer->submitted.stream);
        for (size_t i = 0; i < buffer->handles.count; i++)
            buffer->handles.pairs[i].entity = weft_moved_handle(moves, buffer->handles.pairs[i].entity);
    }
    weft_mutex_unlock(&manager->memory->lock);
}

const WeftCompactor weft_commands_compactor = {.finish = finish};
