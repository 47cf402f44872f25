#include "base/error.h"
#include "modules/commands/commands.h"

static bool stream_is_valid(const WeftStream *stream)
{
    WeftStream counted = {0};
    for (WeftPage *page = stream->first; page && counted.page_count <= stream->page_count;
         page = page->next) {
        counted.last = page;
        counted.page_count++;
        counted.size += page->used;
    }
    return counted.last == stream->last && counted.page_count == stream->page_count &&
           counted.size == stream->size;
}

/* What a buffer is still recording is its own thread's, and is left alone. */
static const char *fault_in_buffers(const WeftMailbox *mailbox)
{
    const WeftUserBuffer *previous = NULL;
    for (const WeftUserBuffer *buffer = mailbox->first; buffer; previous = buffer, buffer = buffer->next) {
        if (buffer->previous != previous)
            return "the list of command buffers is broken";
        if (!stream_is_valid(&buffer->submitted.stream))
            return "the pages of submitted commands are broken";
        for (size_t i = 1; i < buffer->handles.count; i++) {
            if (buffer->handles.pairs[i - 1].deferred >= buffer->handles.pairs[i].deferred)
                return "a command buffer's handles are out of order";
        }
    }
    return mailbox->last == previous ? NULL : "the list of command buffers is broken";
}

bool weft_commands_validate(const WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    const char *fault = fault_in_buffers((const WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS]);
    weft_mutex_unlock(&manager->memory->lock);
    return WEFT_CHECK(manager, !fault, "%s", fault);
}
