#include "modules/copies/staging.h"

#include "base/error.h"
#include "world/derive.h"

static void *allocate(size_t size, size_t align, void *memory)
{
    return weft_allocate(memory, size, align);
}

static void release(void *pointer, size_t size, void *memory)
{
    (void)size;
    weft_release(memory, pointer);
}

static void report(WeftStatus status, const char *message, void *user)
{
    const WeftManager *owner = ((const WeftStagingWorld *)user)->owner;
    bool used_up = status == WEFT_ERROR_MEMORY && owner->memory->fixed;
    weft_fail(owner, status, "%s%s", message,
              used_up ? ": desc.memory is used up; add GAME_MERGE_BYTES to it" : "");
}

WeftStagingWorld *weft_staging_create(WeftManager *owner, bool with_singletons)
{
    WeftStagingWorld *staging = weft_allocate(owner->memory, sizeof *staging, 0);
    if (!staging) {
        weft_out_of_memory(owner, "copying entities");
        return NULL;
    }
    *staging = (WeftStagingWorld){.owner = owner, .memory = owner->memory, .schema = *owner->schema};
    weft_derive(&(WeftDerivation){.for_staging = true}, &staging->schema);
    staging->schema.singleton_count *= with_singletons;
    WeftWorldDesc desc = {
        .user = staging, .allocator = {allocate, release, owner->memory}, .uuid_seed = 1, .on_error = report};
    staging->manager = weft_world_create(&staging->schema, NULL, &desc);
    if (!staging->manager) {
        weft_release(owner->memory, staging);
        return NULL;
    }
    staging->manager->row_keys = owner->row_keys;
    for (WeftComponentId id = 0; id < staging->schema.column_count; id++)
        weft_column(staging->manager, id)->limit = WEFT_MAX_SLOTS;
    return staging;
}

void weft_staging_destroy(WeftStagingWorld *staging)
{
    if (!staging)
        return;
    weft_modules_destroy(staging->manager);
    weft_memory_destroy(staging->manager->memory);
    weft_release(staging->memory, staging);
}
