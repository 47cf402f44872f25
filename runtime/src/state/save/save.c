/* What is made of a world's encoding: its hash, and a save in memory or in a file. Also for a snapshot. */
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "state/history.h"
#include "state/save/encode.h"
#include "state/snapshot/image.h"
#include "value/print.h"
#include "world/extended.h"

#include <errno.h>

/* A world's hash is the checksum of its encoding. */

uint64_t weft_world_hash(const WeftManager *manager, const WeftSaver *const *modules)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_HASH);
    weft_encode_world(&writer, manager, WEFT_PARTS(manager->schema, savers, modules));
    return weft_writer_end(&writer);
}

/* Saying which value keeps a world from being saved. */

/* Values are encoded many at a time, so this goes through them again, one by one. */
static WeftEntity find_holder(WeftWriter *writer, const WeftManager *manager, WeftComponentId id)
{
    const WeftColumn *column = weft_view(manager, id);
    const WeftType *type = manager->schema->columns[id].type;
    weft_measurer_begin(writer, manager->row_keys);
    WeftPlan plan = weft_encode_type(writer, type);
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            weft_encode_values(writer, &plan, weft_value(manager, id, slot, type->size), 1);
            if (writer->fault.item)
                return weft_handle(manager, slot);
        }
    }
    return WEFT_NO_ENTITY;
}

/* Reports what a writer that measured the world has found, and returns false. It uses up the writer.
 */
static bool report_fault(WeftWriter *writer, const WeftManager *manager)
{
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        const WeftType *type = manager->schema->columns[id].type;
        if (type && type->name == writer->fault.item) {
            WeftEntity holder = find_holder(writer, manager, id);
            writer->fault.holder = holder;
        }
    }
    const WeftFault *fault = &writer->fault;
    char where[96] = "";
    WeftText text = {where, sizeof where, 0};
    if (fault->holder) {
        weft_print(&text, fault->target ? " from " : " of ");
        weft_print_entity(&text, fault->holder);
    }
    if (fault->target) {
        weft_print(&text, " to ");
        weft_print_entity(&text, fault->target);
    }
    bool is_flags = fault->field.kind == WEFT_KIND_FLAGS;
    bool is_reference = fault->field.kind == WEFT_KIND_REFERENCE;
    uint64_t value = 0;
    weft_native_put((unsigned char *)&value, fault->bits, fault->field.size);
    weft_print(&text, " holds ");
    weft_print_element(&text, NULL,
                       &(WeftField){.kind = is_flags || is_reference ? WEFT_KIND_U64 : WEFT_KIND_I64,
                                    .size = fault->field.size},
                       &value);
    return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot save: the field %s in %s%s, which %s of %s",
                     fault->field.name, fault->item, where,
                     is_flags       ? "has a bit that is no flag"
                     : is_reference ? "is no row"
                                    : "is no value",
                     fault->field.type->name);
}

/* Writing a save to memory or to a file. */

/* Returns 0, and reports why, if the save would lose the game. */
static uint64_t measure(const WeftManager *manager, const WeftSaver *const *modules)
{
    if (manager->clearing)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot save a world while it is being cleared");
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_MEASURE);
    weft_encode_world(&writer, manager, modules);
    if (writer.fault.item)
        return report_fault(&writer, manager);
    return WEFT_HEADER_SIZE + weft_writer_size(&writer) + WEFT_CHECKSUM_SIZE;
}

/* Returns the checksum. */
static uint64_t write_save(WeftWriter *writer, const WeftManager *manager, const WeftSaver *const *modules,
                           uint64_t size)
{
    weft_put_bytes(writer, WEFT_SAVE_MAGIC, WEFT_MAGIC_SIZE);
    weft_put(writer, WEFT_SAVE_VERSION, 4);
    weft_put(writer, size, 8);
    weft_encode_world(writer, manager, modules);
    return weft_writer_end(writer);
}

bool weft_save_reserve(WeftManager *manager, WeftBuffer *buffer, size_t size)
{
    return (size < SIZE_MAX / 2 && weft_buffer_reserve(manager->memory, buffer, size)) ||
           weft_out_of_memory(manager, "a save");
}

WeftStatus weft_save_to_buffer(WeftManager *owner, const WeftManager *manager,
                               const WeftSaver *const *modules, WeftBuffer *buffer)
{
    uint64_t size = measure(manager, modules);
    if (!size)
        return WEFT_ERROR_MISUSE;
    if (!weft_save_reserve(owner, buffer, size < SIZE_MAX ? (size_t)size : SIZE_MAX))
        return WEFT_ERROR_MEMORY;
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    writer.window = buffer->data;
    write_save(&writer, manager, modules, size);
    buffer->size = (size_t)size;
    return WEFT_OK;
}

static uint64_t checksum_of(const WeftBuffer *buffer)
{
    return weft_little_get((const unsigned char *)buffer->data + buffer->size - WEFT_CHECKSUM_SIZE, 8);
}

WeftStatus weft_world_save_memory(WeftManager *manager, const WeftSaver *const *modules, WeftBuffer *buffer)
{
    WeftStatus status =
        weft_save_to_buffer(manager, manager, WEFT_PARTS(manager->schema, savers, modules), buffer);
    if (status == WEFT_OK)
        weft_history_saved(manager, checksum_of(buffer));
    return status;
}

void weft_buffer_release(WeftManager *manager, WeftBuffer *buffer)
{
    weft_buffer_free(manager->memory, buffer);
}

/* The new file, under a name of its own until it is whole. */
typedef struct TempFile {
    FILE *file;
    int error; /* the first errno */
    char path[WEFT_PATH_SIZE];
} TempFile;

static void keep_error(TempFile *temp, bool succeeded)
{
    if (!succeeded && !temp->error)
        temp->error = errno ? errno : EIO;
}

static void append_to_file(void *target, const void *bytes, size_t size)
{
    TempFile *temp = target;
    keep_error(temp, !temp->error && fwrite(bytes, 1, size, temp->file) == size);
}

/* The target's path, with a long file name cut short so that a suffix fits, and between UTF-8 characters. */
static int kept_length(const char *path)
{
    enum { LONGEST_STEM = 64 };
    size_t length = strlen(path);
    size_t start = length;
    while (start && path[start - 1] != '/' && path[start - 1] != '\\')
        start--;
    if (length - start > LONGEST_STEM) {
        length = start + LONGEST_STEM;
        while (length > start && (path[length] & 0xC0) == 0x80)
            length--;
    }
    return length < WEFT_PATH_SIZE ? (int)length : WEFT_PATH_SIZE;
}

static int write_file(const WeftManager *manager, const WeftSaver *const *modules, uint64_t size,
                      const char *path, uint64_t *checksum)
{
    TempFile temp = {0};
    unsigned tag = 0;
    weft_random_bytes(&tag, sizeof tag);
    if (!path || !*path)
        return ENOENT;
    char room[WEFT_PATH_SIZE];
    path = weft_file_follow(path, room);
    if (!path)
        return errno;
    if ((size_t)snprintf(temp.path, sizeof temp.path, "%.*s.%08x.tmp", kept_length(path), path, tag) >=
        sizeof temp.path)
        return ENAMETOOLONG;
    temp.file = weft_file_open(temp.path, WEFT_FILE_WRITE_NEW);
    if (!temp.file)
        return errno;
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    writer.sink = append_to_file;
    writer.target = &temp;
    *checksum = write_save(&writer, manager, modules, size);
    keep_error(&temp, !temp.error && weft_file_sync(temp.file));
    keep_error(&temp, fclose(temp.file) == 0);
    keep_error(&temp, !temp.error && weft_file_replace(temp.path, path));
    if (temp.error)
        weft_file_remove(temp.path);
    return temp.error;
}

static WeftStatus save_to_file(const WeftManager *manager, const WeftSaver *const *modules, const char *path,
                               uint64_t *checksum)
{
    uint64_t size = measure(manager, modules);
    if (!size)
        return WEFT_ERROR_MISUSE;
    int error = write_file(manager, modules, size, path, checksum);
    if (error)
        weft_fail(manager, WEFT_ERROR_FILE, "cannot save '%.800s': %s", path ? path : "", strerror(error));
    return error ? WEFT_ERROR_FILE : WEFT_OK;
}

WeftStatus weft_world_save(WeftManager *manager, const WeftSaver *const *modules, const char *path)
{
    uint64_t checksum = 0;
    WeftStatus status = save_to_file(manager, WEFT_PARTS(manager->schema, savers, modules), path, &checksum);
    if (status == WEFT_OK)
        weft_history_saved(manager, checksum);
    return status;
}

/* A snapshot is opened as a world, and that is encoded as any other. */

WeftStatus weft_snapshot_hash_with(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                                   uint64_t *hash)
{
    WeftManager *shown;
    WeftStatus status = weft_snapshot_open(snapshot, parts, &shown);
    if (status != WEFT_OK)
        return status;
    *hash = weft_world_hash(shown, parts->savers);
    weft_snapshot_close(snapshot, shown);
    return WEFT_OK;
}

static WeftStatus open_to_save(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                               WeftManager **shown)
{
    WeftStatus status = weft_snapshot_open(snapshot, parts, shown);
    if (status == WEFT_OK)
        (*shown)->clearing = snapshot->clearing;
    return status;
}

/* The snapshot's maker will know its own entities in the save, as if it had written it. */
static WeftStatus close_after_save(const WeftSnapshot *snapshot, WeftManager *shown, WeftStatus status,
                                   uint64_t checksum)
{
    shown->clearing = false;
    weft_snapshot_close(snapshot, shown);
    if (status == WEFT_OK && snapshot->maker)
        weft_history_saved_past(snapshot->maker, snapshot->past, checksum);
    return status;
}

WeftStatus weft_snapshot_save_memory_with(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                                          WeftBuffer *buffer)
{
    WeftManager *shown;
    WeftStatus status = open_to_save(parts, snapshot, &shown);
    if (status != WEFT_OK)
        return status;
    status = weft_save_to_buffer(shown, shown, WEFT_PARTS(shown->schema, savers, parts->savers), buffer);
    return close_after_save(snapshot, shown, status, status == WEFT_OK ? checksum_of(buffer) : 0);
}

WeftStatus weft_snapshot_save_with(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                                   const char *path)
{
    WeftManager *shown;
    uint64_t checksum = 0;
    WeftStatus status = open_to_save(parts, snapshot, &shown);
    if (status != WEFT_OK)
        return status;
    status = save_to_file(shown, WEFT_PARTS(shown->schema, savers, parts->savers), path, &checksum);
    return close_after_save(snapshot, shown, status, checksum);
}
