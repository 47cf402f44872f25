/* The parts of a snapshot that a mirror keeps as plain bytes, and putting a snapshot together again. The
 * items of lists are no such part, as the mirror has lists of its own. */
#include "inspector/mirror.h"
#include "state/snapshot/kept.h"
#include "state/snapshot/whole.h"
#include "storage/extent.h"

static uint32_t count_arrays(const WeftSchema *schema, const WeftSnapshotter *const *modules)
{
    uint32_t count = 0;
    for (; *modules; modules++)
        count += weft_array_count(schema, *modules);
    return count;
}

static uint32_t first_array_section(const WeftSnapshotter *const *modules)
{
    uint32_t section = WEFT_MODULE_SECTIONS;
    for (; *modules; modules++)
        section++;
    return section;
}

uint32_t weft_section_count(const WeftSchema *schema, const WeftSnapshotter *const *modules)
{
    return first_array_section(modules) + count_arrays(schema, modules);
}

static void put_section(const WeftDelta *delta, uint32_t id, const void *bytes, size_t size)
{
    weft_delta_bytes(delta, (WeftStore){WEFT_STORE_SECTION, id, 0}, bytes, size);
}

/* Returns their top. */
static size_t pass_arrays(const WeftManager *from, const WeftSnapshotter *const *modules, WeftArrays arrays)
{
    for (; *modules; modules++) {
        uint32_t end = arrays.next + weft_array_count(from->schema, *modules);
        if (end > arrays.next)
            (*modules)->take_arrays(from, &arrays);
        arrays.next = end;
    }
    return arrays.top;
}

static bool take_arrays(const WeftManager *from, const WeftSnapshotter *const *modules,
                        WeftSectionScratch *scratch, WeftTime since)
{
    WeftArrays arrays = {.bytes = scratch->arrays, .top = scratch->top, .roomy = true, .since = since};
    if (!scratch->arrays || pass_arrays(from, modules, arrays) > weft_allocated_size(scratch->arrays)) {
        arrays = (WeftArrays){.top = count_arrays(from->schema, modules) * sizeof(WeftPiece), .roomy = true};
        size_t size = pass_arrays(from, modules, arrays);
        weft_release(scratch->bytes.memory, scratch->arrays);
        arrays.bytes = scratch->arrays =
            weft_allocate_zeroed(scratch->bytes.memory, size + size / 2, WEFT_CACHE_LINE);
    }
    arrays.writing = true;
    if (arrays.bytes)
        scratch->top = pass_arrays(from, modules, arrays);
    return arrays.bytes != NULL;
}

/* NULL if memory has run out. */
static unsigned char *scratch_room(const WeftDelta *delta, WeftSectionScratch *scratch, size_t size)
{
    weft_out_cut(&scratch->bytes, 0);
    unsigned char *room = weft_out_room(&scratch->bytes, size);
    delta->out->failed |= !room;
    return room;
}

void weft_delta_sections(const WeftDelta *delta, WeftManager *from, const WeftSnapshotter *const *modules,
                         WeftSectionScratch *scratch, WeftTime since)
{
    put_section(delta, WEFT_SECTION_BLOCK_TYPES, from->block_types,
                weft_view(from, WEFT_ENTITIES)->length * sizeof *from->block_types);
    unsigned char *room = scratch_room(delta, scratch, weft_counters_take(from, NULL));
    if (room)
        put_section(delta, WEFT_SECTION_COUNTERS, room, weft_counters_take(from, room));
    WeftPast past = weft_history_now(from);
    weft_out_cut(&scratch->bytes, 0);
    weft_out_number(&scratch->bytes, past.compaction, 8);
    weft_out_bytes(&scratch->bytes, past.branches, past.count * sizeof *past.branches);
    delta->out->failed |= scratch->bytes.failed;
    put_section(delta, WEFT_SECTION_HISTORY, scratch->bytes.bytes, scratch->bytes.size);

    uint32_t id = WEFT_MODULE_SECTIONS;
    for (const WeftSnapshotter *const *module = modules; *module; module++, id++) {
        room = (*module)->take && !(*module)->lists
                   ? scratch_room(delta, scratch, (*module)->take(from, NULL))
                   : NULL;
        if (room)
            put_section(delta, id, room, (*module)->take(from, room));
    }
    if (id == delta->mirror->section_count)
        return;
    delta->out->failed |= !take_arrays(from, modules, scratch, since);
    for (const WeftPiece *piece = (const void *)scratch->arrays; piece && id < delta->mirror->section_count;
         piece++, id++)
        put_section(delta, id, scratch->arrays + piece->at, piece->size);
}

/* A delta may leave anything in a hole, and a pure system reads those. */
static void reset_holes(WeftManager *world, WeftComponentId id)
{
    const WeftColumnInfo *info = &world->schema->columns[id];
    const WeftColumn *column = weft_view(world, id);
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (uint64_t holes = ~column->cells[block].mask; holes;) {
            WeftSpan span = weft_span_take(&holes);
            weft_fill_defaults(weft_chunk_value(column->cells[block].chunk, span.first, info->size),
                               span.count, info->type->defaults, info->size);
        }
    }
}

static size_t copy_section(unsigned char *to, const WeftOut *section)
{
    if (to && section->size)
        memcpy(to, section->bytes, section->size);
    return section->size;
}

/* Lays it out as a take does, and returns its size. */
static size_t compose(const WeftMirror *mirror, const WeftSnapshotter *const *modules, WeftSnapshot *snapshot,
                      bool writing)
{
    WeftManager *world = mirror->world;
    WeftArrays arrays = weft_arrays_begin(snapshot, modules, 0);
    arrays.writing = writing;
    arrays.roomy = false;
    arrays.top = (weft_kept_array_count(world) + count_arrays(world->schema, modules)) * sizeof(WeftPiece);
    unsigned char *bytes = arrays.bytes = writing ? memset(snapshot->bytes, 0, arrays.top) : NULL;
    if (weft_has_stamps(world))
        weft_kept_take(world, &arrays, snapshot->extents);
    for (uint32_t id = first_array_section(modules); id < mirror->section_count; id++)
        copy_section(weft_array_to_take(&arrays, mirror->sections[id].size).bytes, &mirror->sections[id]);
    snapshot->top = weft_round_up(arrays.top, WEFT_CACHE_LINE);

    size_t at = snapshot->top + weft_whole_take(world, writing ? snapshot : NULL);
    for (size_t i = 0; modules[i]; i++) {
        snapshot->module_starts[i] = at = weft_round_up(at, 8);
        unsigned char *to = bytes ? bytes + at : NULL;
        at += modules[i]->lists ? modules[i]->take(world, to)
                                : copy_section(to, &mirror->sections[WEFT_MODULE_SECTIONS + i]);
    }
    at = weft_round_up(at, 8);
    size_t size = copy_section(bytes ? bytes + at : NULL, &mirror->sections[WEFT_SECTION_HISTORY]);
    if (bytes)
        snapshot->past =
            (WeftPast){(const void *)(bytes + at + 8), (uint32_t)((size - 8) / sizeof(WeftBranch)),
                       weft_little_get(bytes + at, 8)};
    return at + size;
}

bool weft_mirror_to_snapshot(WeftMirror *mirror, const WeftSnapshotter *const *modules,
                             WeftSnapshot *snapshot)
{
    WeftManager *world = mirror->world;
    const WeftOut *types = &mirror->sections[WEFT_SECTION_BLOCK_TYPES];
    size_t blocks = weft_extent_of(world, WEFT_ENTITIES).end;
    if (blocks)
        memcpy(world->block_types, types->bytes, blocks * sizeof *world->block_types);
    weft_counters_restore(world, mirror->sections[WEFT_SECTION_COUNTERS].bytes);
    for (WeftComponentId id = 0; id < world->schema->column_count; id++) {
        if (world->schema->columns[id].holes_are_read && !weft_view(world, id)->boxed)
            reset_holes(world, id);
    }
    snapshot->taken = weft_snapshot_grow(snapshot, compose(mirror, modules, snapshot, false)) &&
                      compose(mirror, modules, snapshot, true);
    return snapshot->taken;
}
