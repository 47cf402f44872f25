/* The steps of a load: check, reserve, clear, fill, and then tell the game. */
#include "state/load/load.h"

#include "base/memory.h"
#include "base/text.h"
#include "manager/manager.h"
#include "schedule/system.h"
#include "state/overwrite.h"
#include "value/fields.h"
#include "world/callback.h"
#include "world/entity.h"
#include "world/extended.h"

#include <weft/internal/budget.h>

#include <errno.h>

WEFT_BUDGETED(WeftLoadTarget, WEFT_LOAD_TARGET_BYTES);
WEFT_BUDGETED(WeftSavedField, WEFT_SAVED_FIELD_BYTES);
WEFT_BUDGETED(WeftSavedIndex, WEFT_SAVED_INDEX_BYTES);
WEFT_BUDGETED(WeftTypeMembers, WEFT_TYPE_MEMBERS_BYTES);

/* Handing each of a save's sections to the module that owns it. */

static const WeftLoader types_loader = {.section_name = WEFT_TYPES_SECTION,
                                        .section = weft_load_type_columns};

/* A saver may have put an underscore before its section's name. */
static bool reads_section(const WeftLoader *module, const char *name)
{
    return module->section &&
           strcmp(module->section_name, name + (*name == '_' && *module->section_name != '_')) == 0;
}

static bool read_section(WeftLoad *load, uint32_t *seen)
{
    uint64_t length;
    if (!weft_load_name(load, &load->item) || !weft_load_u64(load, &length))
        return false;
    const unsigned char *start = weft_load_bytes(load, length, 1);
    if (!start || !length)
        return start != NULL;
    uint32_t index = 0;
    const WeftLoader *module;
    while ((module = load->modules[index]) && !reads_section(module, load->item))
        index++;
    if (!module && strcmp(load->item, types_loader.section_name) == 0)
        module = &types_loader;
    if (!module && (load->item[0] == '_' || weft_load_retired(load, NULL, load->item)))
        return true;
    if (!module)
        return weft_load_refuse(
            load, WEFT_ERROR_SCHEMA,
            "the save holds a section named %s, of a feature that this schema does not use or "
            "this Weft does not have; list %s under `retired` to drop it",
            load->item, load->item);
    if (*seen >> index & 1)
        return weft_load_damaged(load, "a section is repeated");
    *seen |= (uint32_t)1 << index;

    const char *name = load->item;
    const unsigned char *end_of_save = load->end;
    load->end = load->next;
    load->next = start;
    bool ok = module->section(load);
    load->item = name;
    ok = ok && (load->next == load->end || weft_load_damaged(load, "bytes are left over"));
    load->end = end_of_save;
    return ok;
}

static bool load_sections(WeftLoad *load)
{
    uint32_t count = 0;
    uint32_t seen = 0;
    bool ok = load->version < WEFT_FIRST_VERSION_WITH_SECTIONS || weft_load_u32(load, &count, 4);
    for (; ok && count; count--)
        ok = read_section(load, &seen);
    return ok;
}

/* Loading clocks and the systems' switches. Those of a phase or system that has gone, or
 * is local now, are dropped. */

static void load_reset_schedule(WeftManager *manager)
{
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++) {
        if (!manager->schema->phases[id].local)
            manager->clocks[id] = 0;
    }
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        WeftSystem *system = &manager->systems[id];
        if (manager->schema->systems[id].local)
            continue;
        system->desc.priority = system->info->priority;
        system->rank = weft_declared_rank(id);
        system->added = true;
        system->enabled = system->info->enabled;
        system->clock = 0;
        system->deferred_count = 0;
    }
}

static bool read_clock(WeftLoad *load, double *clock)
{
    uint64_t bits;
    if (!weft_load_u64(load, &bits))
        return false;
    *clock = weft_float_of(bits, 8);
    return bits < 0x7FF0000000000000U || weft_load_damaged(load, "a clock is negative or not finite");
}

/* Only a longer step can have left a clock at or past this one. It stops outside the timer's slack. */
static double fit_clock(double clock, double step)
{
    return clock < step ? clock : step - step / 5000;
}

static WeftDeclared phase_at(const void *list, size_t id)
{
    const WeftPhaseInfo *info = (const WeftPhaseInfo *)list + id;
    return (WeftDeclared){info->name, info->former};
}

static WeftDeclared system_at(const void *list, size_t id)
{
    const WeftSystemInfo *info = (const WeftSystemInfo *)list + id;
    return (WeftDeclared){info->name, info->former};
}

static bool load_phase(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    double clock;
    if (!read_clock(load, &clock))
        return false;
    WeftPhaseId id = weft_load_find_item(load, (WeftNames){schema->phases, schema->phase_count, phase_at});
    if (load->filling && id != WEFT_NO_MATCH && !schema->phases[id].local)
        load->manager->clocks[id] = fit_clock(clock, schema->phases[id].step);
    return true;
}

static WeftSystemId find_system(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    return weft_load_find_item(load, (WeftNames){schema->systems, schema->system_count, system_at});
}

/* The checking pass marks in scratch the systems that the save knows. */
static bool read_system(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    double clock;
    uint32_t deferred_count;
    uint32_t changed;
    uint32_t priority;
    uint64_t late;
    if (!read_clock(load, &clock) || !weft_load_u32(load, &deferred_count, 4) ||
        !weft_load_u32(load, &changed, 1) || !weft_load_u32(load, &priority, 4) ||
        !weft_load_u64(load, &late))
        return false;
    if (changed >= 2 * WEFT_SYSTEM_PRIORITY || late >> 62)
        return weft_load_damaged(load, "a switch is impossible");
    WeftSystemId id = find_system(load);
    if (!load->filling && id != WEFT_NO_MATCH)
        load->scratch[id] = 1;
    if (!load->filling || id == WEFT_NO_MATCH || schema->systems[id].local)
        return true;
    WeftSystem *system = &load->manager->systems[id];
    system->clock = fit_clock(clock, system->info->interval);
    system->deferred_count = deferred_count;
    system->added = !(changed & WEFT_SYSTEM_REMOVED);
    if (changed & (WEFT_SYSTEM_ENABLED | WEFT_SYSTEM_DISABLED))
        system->enabled = !(changed & WEFT_SYSTEM_DISABLED);
    if (changed & WEFT_SYSTEM_PRIORITY)
        system->desc.priority = (int32_t)weft_sign_extend(priority, 4);
    if (late)
        system->rank = weft_declared_rank(schema->system_count) + late - 1;
    return true;
}

/* For a schema with a new system, which may be this one under another name. */
static bool check_switches(WeftLoad *load)
{
    enum { CHANGED_AT = 8 + 4, LATE_AT = CHANGED_AT + 1 + 4 };
    const unsigned char *system = weft_load_bytes(load, 1, WEFT_SAVED_SYSTEM_BYTES);
    if ((!system[CHANGED_AT] && !weft_little_get(system + LATE_AT, 8)) ||
        find_system(load) != WEFT_NO_MATCH || weft_load_retired(load, NULL, load->item))
        return true;
    return weft_load_refuse(
        load, WEFT_ERROR_SCHEMA,
        "the game had switched or moved the system %s in the save, and the schema has new "
        "systems but none of that name; give its successor `renamed_from`, or list it under "
        "`retired`",
        load->item);
}

static bool load_systems(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    const unsigned char *start = load->next;
    if ((!load->filling && !weft_load_scratch(load, schema->system_count)) ||
        !weft_load_list(load, read_system))
        return false;
    for (WeftSystemId id = 1; !load->filling && id < schema->system_count; id++) {
        if (!load->scratch[id] && !schema->systems[id].local) {
            load->next = start;
            return weft_load_list(load, check_switches);
        }
    }
    return true;
}

/* Loading singletons. */

/* Give what a save may leave out its starting value. */
static void load_reset_singletons(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            weft_reset_saved_fields(schema->singletons[id].type, manager->singletons[id]);
    }
}

static WeftDeclared singleton_at(const void *list, size_t id)
{
    const WeftSingletonInfo *info = (const WeftSingletonInfo *)list + id;
    return (WeftDeclared){info->type->name, info->former};
}

uint32_t weft_load_find_singleton(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    return weft_load_find_item(load, (WeftNames){schema->singletons, schema->singleton_count, singleton_at});
}

static bool load_singleton(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    uint32_t id = weft_load_find_singleton(load);
    if (!weft_load_type(load, true))
        return false;
    if (id == WEFT_NO_MATCH || schema->singletons[id].local)
        return (id != WEFT_NO_MATCH || load->node_count == 1 ||
                weft_load_may_drop_item(load, "a singleton")) &&
               weft_load_values(load, NULL, 1);
    WeftField field = weft_field_for(schema->singletons[id].type);
    return weft_load_claim(load, &load->targets[schema->column_count + id]) && weft_load_bind(load, &field) &&
           weft_load_values(load, load->filling ? load->manager->singletons[id] : NULL, 1);
}

const WeftFileKind weft_save_file = WEFT_SAVE_FILE("load");

bool weft_load_header(WeftLoad *load, const unsigned char *bytes, uint64_t size)
{
    if (!size)
        return weft_load_fail(load, WEFT_ERROR_FORMAT, "it is empty");
    if (memcmp(bytes, load->kind->magic, size < WEFT_MAGIC_SIZE ? (size_t)size : WEFT_MAGIC_SIZE) != 0)
        return weft_load_fail(load, WEFT_ERROR_FORMAT, "it is not %s", load->kind->title);
    if (size < WEFT_HEADER_SIZE + WEFT_CHECKSUM_SIZE)
        return weft_load_fail(load, WEFT_ERROR_FORMAT, "the save is cut short, at %s bytes",
                              weft_decimal(size).text);
    uint64_t version = weft_little_get(bytes + WEFT_MAGIC_SIZE, 4);
    uint64_t length = weft_little_get(bytes + WEFT_MAGIC_SIZE + 4, 8);
    if (version > load->kind->version)
        return weft_load_fail(load, WEFT_ERROR_VERSION,
                              "the save is of format %s, from a newer Weft; this one reads formats up to %d",
                              weft_decimal(version).text, (int)load->kind->version);
    if (!version)
        return weft_load_fail(load, WEFT_ERROR_FORMAT, "the save is damaged: it has no version");
    load->version = (uint32_t)version;
    return size == length ||
           weft_load_fail(load, WEFT_ERROR_FORMAT, "the save is %s: it has %s bytes, and should have %s",
                          size < length ? "cut short" : "damaged", weft_decimal(size).text,
                          weft_decimal(length).text);
}

static bool read_body(WeftLoad *load, const unsigned char *body)
{
    load->next = body;
    load->type_count = 0;
    bool ok = weft_load_entities(load);
    for (const WeftLoader *const *module = load->modules; ok && *module; module++)
        ok = !(*module)->after_entities || (*module)->after_entities(load);
    ok = ok && weft_load_list(load, weft_load_column) && weft_load_list(load, load_singleton);
    for (const WeftLoader *const *module = load->modules; ok && *module; module++)
        ok = !(*module)->after_singletons || (*module)->after_singletons(load);
    ok = ok && weft_load_list(load, load_phase) && load_systems(load) && load_sections(load) &&
         (load->next == load->end || weft_load_damaged(load, "bytes are left over")) && weft_load_gains(load);
    for (const WeftLoader *const *module = load->modules; ok && *module; module++)
        ok = !(*module)->finish || (*module)->finish(load);
    return ok && weft_load_block_types(load);
}

static bool reserve(WeftLoad *load)
{
    bool ok = true;
    for (WeftComponentId id = 0; ok && id < load->manager->schema->column_count; id++) {
        load->targets[id].extent.members = (uint32_t)load->targets[id].count;
        ok = weft_overwrite_reserve(load->manager, id, load->targets[id].extent);
    }
    for (const WeftLoader *const *module = load->modules; ok && *module; module++)
        ok = !(*module)->reserve || (*module)->reserve(load);
    return ok || weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's entities");
}

/* What the world knows of the save, and so which of its entities the save has too. */
typedef struct Kinship {
    WeftKnownSave save;
    WeftSurvivors survivors;
} Kinship;

static bool find_survivors(WeftLoad *load, Kinship *kinship)
{
    kinship->save = weft_history_of_save(load->manager, weft_little_get(load->end, 8), load->next_handle);
    kinship->survivors = weft_survivors_of(load->manager, weft_past_of_save(&kinship->save));
    if (!kinship->survivors.moved)
        return true;
    size_t count = 0;
    for (uint32_t block = 0; block < load->blocks; block++)
        count += weft_bit_count(weft_load_mask(load, block));
    if (!weft_survivors_reserve(load->manager, &kinship->survivors, count))
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's entities");
    for (size_t i = 0; i < count; i++)
        weft_survivors_add(&kinship->survivors, weft_little_get(load->handles + i * 8, 8));
    return true;
}

static void clear(const WeftLoad *load)
{
    WeftManager *manager = load->manager;
    /* Entities need to die one by one only if someone is watching. */
    bool handled = false;
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++)
        handled |= weft_view(manager, id)->handlers && weft_view(manager, id)->count;
    if (handled)
        weft_world_destroy_entities(manager);
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++)
        weft_overwrite_keep(manager, id, NULL, 0);
    load_reset_singletons(manager);
    load_reset_schedule(manager);
    for (const WeftLoader *const *module = load->modules; *module; module++) {
        if ((*module)->reset)
            (*module)->reset(manager);
    }
}

/* Leaves an edit open, in which the game is still to be told. */
static void fill(WeftLoad *load, const unsigned char *body, const Kinship *kinship)
{
    WeftManager *manager = load->manager;
    clear(load);
    weft_survivors_follow(manager, &kinship->survivors, true);
    weft_history_loaded(manager, &kinship->save);
    weft_edit_begin(manager);
    load->filling = true;
    read_body(load, body);
    manager->loading = true;
    weft_overwrite_finish(manager);
}

void weft_load_save(WeftLoad *load, const unsigned char *bytes, size_t size)
{
    const WeftSchema *schema = load->manager->schema;
    size_t target_count = (size_t)schema->column_count + schema->singleton_count;
    Kinship kinship = {0};
    if (weft_load_open(load, bytes, size) &&
        weft_load_grow(load, &load->targets, target_count, sizeof *load->targets) &&
        read_body(load, bytes + WEFT_HEADER_SIZE) && weft_load_check_indexes(load) &&
        weft_load_scratch(load, 0) && reserve(load) && find_survivors(load, &kinship) &&
        (!load->missing_row_count || schema->extended->add_missing_rows(load)))
        fill(load, bytes + WEFT_HEADER_SIZE, &kinship);
    weft_release(load->manager->memory, kinship.survivors.table);
    weft_load_close(load);
    if (load->filling) {
        weft_arrivals_announce(load->manager);
        weft_edit_end(load->manager);
    }
}

WeftStatus weft_world_load_memory(WeftManager *manager, const WeftLoader *const *modules, const void *data,
                                  size_t size)
{
    WeftLoad load = {.kind = &weft_save_file,
                     .manager = manager,
                     .modules = WEFT_PARTS(manager->schema, loaders, modules)};
    if (!weft_require_replaceable(manager, "load"))
        return WEFT_ERROR_MISUSE;
    if (weft_load_header(&load, data, data ? size : 0))
        weft_load_save(&load, data, size);
    return load.status;
}

/* Reading a save from a file. Only one whose header is sound is brought into memory. */

static bool unreadable(WeftLoad *load, const char *cause)
{
    return weft_load_fail(load, WEFT_ERROR_FILE, "%s", cause);
}

static bool read_exactly(WeftLoad *load, FILE *file, unsigned char *bytes, size_t size)
{
    return fread(bytes, 1, size, file) == size ||
           unreadable(load, ferror(file) ? strerror(errno) : "the file shrank while it was read");
}

static bool read_file(WeftLoad *load, FILE *file, unsigned char **bytes, uint64_t *size)
{
    unsigned char header[WEFT_HEADER_SIZE];
    if (!weft_file_size(file, size))
        return unreadable(load, strerror(errno));
    if (!read_exactly(load, file, header, *size < sizeof header ? (size_t)*size : sizeof header) ||
        !weft_load_header(load, header, *size))
        return false;
    *bytes = *size <= SIZE_MAX / 2 ? weft_allocate(load->manager->memory, (size_t)*size, 0) : NULL;
    if (!*bytes)
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for reading the file");
    memcpy(*bytes, header, sizeof header);
    return read_exactly(load, file, *bytes + sizeof header, (size_t)*size - sizeof header);
}

bool weft_load_file(WeftLoad *load, unsigned char **bytes, size_t *size)
{
    FILE *file = weft_file_open(load->path, WEFT_FILE_READ);
    if (!file)
        return unreadable(load, strerror(errno));
    uint64_t length = 0;
    bool whole = read_file(load, file, bytes, &length);
    (void)fclose(file);
    *size = (size_t)length;
    return whole;
}

WeftStatus weft_world_load(WeftManager *manager, const WeftLoader *const *modules, const char *path)
{
    WeftLoad load = {.kind = &weft_save_file,
                     .manager = manager,
                     .modules = WEFT_PARTS(manager->schema, loaders, modules),
                     .path = path ? path : ""};
    if (!weft_require_replaceable(manager, "load"))
        return WEFT_ERROR_MISUSE;
    unsigned char *bytes = NULL;
    size_t size = 0;
    if (weft_load_file(&load, &bytes, &size))
        weft_load_save(&load, bytes, size);
    weft_release(manager->memory, bytes);
    return load.status;
}
