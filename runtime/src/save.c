/* Writing a save to memory or to a file. */
#include "encode.h"
#include "memory.h"
#include "report.h"

#include <errno.h>
#include <weft/internal/state.h>

/* Returns 0, and reports why, if the save would lose the game. */
static uint64_t measure(const WeftManager *manager)
{
    if (manager->clearing)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot save a world while it is being cleared");
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_MEASURE);
    weft_encode_world(&writer, manager);
    if (writer.fault_in)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot save: the field %s in %s holds no value of %s",
                         writer.fault.name, writer.fault_in, writer.fault.type->name);
    return WEFT_HEADER_SIZE + writer.size + writer.used + WEFT_CHECKSUM_SIZE;
}

static void write_save(WeftWriter *writer, const WeftManager *manager, uint64_t size)
{
    weft_put_bytes(writer, WEFT_SAVE_MAGIC, WEFT_MAGIC_SIZE);
    weft_put(writer, WEFT_SAVE_VERSION, 4);
    weft_put(writer, size, 8);
    weft_encode_world(writer, manager);
    weft_writer_end(writer);
}

WeftStatus weft_world_save_memory(WeftManager *manager, WeftBuffer *buffer)
{
    uint64_t size = measure(manager);
    if (!size)
        return WEFT_ERROR_MISUSE;
    if (size > SIZE_MAX / 2 || !weft_buffer_reserve(manager->memory, buffer, (size_t)size)) {
        weft_out_of_memory(manager, "a save");
        return WEFT_ERROR_MEMORY;
    }
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    writer.window = buffer->data;
    write_save(&writer, manager, size);
    buffer->size = (size_t)size;
    return WEFT_OK;
}

void weft_buffer_release(WeftManager *manager, WeftBuffer *buffer)
{
    weft_buffer_free(manager->memory, buffer);
}

/* The new file, under a name of its own until it is whole. */
typedef struct Draft {
    FILE *file;
    int error; /* the first errno */
    char path[WEFT_PATH_SIZE];
} Draft;

static void note(Draft *draft, bool succeeded)
{
    if (!succeeded && !draft->error)
        draft->error = errno ? errno : EIO;
}

static void append_to_draft(void *target, const void *bytes, size_t size)
{
    Draft *draft = target;
    note(draft, !draft->error && fwrite(bytes, 1, size, draft->file) == size);
}

static int write_file(const WeftManager *manager, uint64_t size, const char *path)
{
    Draft draft = {0};
    unsigned tag = 0;
    weft_random_bytes(&tag, sizeof tag);
    if (!path || !*path)
        return ENOENT;
    if ((size_t)snprintf(draft.path, sizeof draft.path, "%s.%08x.tmp", path, tag) >= sizeof draft.path)
        return ENAMETOOLONG;
    draft.file = weft_file_open(draft.path, WEFT_FILE_WRITE_NEW);
    if (!draft.file)
        return errno;
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    writer.sink = append_to_draft;
    writer.target = &draft;
    write_save(&writer, manager, size);
    note(&draft, !draft.error && weft_file_sync(draft.file));
    note(&draft, fclose(draft.file) == 0);
    note(&draft, !draft.error && weft_file_replace(draft.path, path));
    if (draft.error)
        weft_file_remove(draft.path);
    return draft.error;
}

WeftStatus weft_world_save(WeftManager *manager, const char *path)
{
    uint64_t size = measure(manager);
    if (!size)
        return WEFT_ERROR_MISUSE;
    int error = write_file(manager, size, path);
    if (error)
        weft_fail(manager, WEFT_ERROR_FILE, "cannot save '%.800s': %s", path ? path : "", strerror(error));
    return error ? WEFT_ERROR_FILE : WEFT_OK;
}
