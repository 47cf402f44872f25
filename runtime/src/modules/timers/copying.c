/* Waiting events in clones, merges and partial saves. An event belongs to the entity in its first `entity`
 * field, and is copied with it. WeftTimer fields then follow the copies, as references to entities do.
 *
 * A copy that is taken back must leave no trace, so the events are only listed with the entities' values, and
 * set once nothing can fail. */
#include "base/error.h"
#include "base/sort.h"
#include "modules/links/any_link.h"
#include "modules/timers/timers.h"
#include "value/list.h"
#include "world/copy.h"

struct WeftCopiedTimer {
    WeftDeadline left;
    WeftTimer original;
    WeftTimer timer; /* none until it is set */
    size_t value;    /* its offset in `copied_values` */
    uint32_t kind;
    uint32_t position; /* of its entity in the copy */
    uint32_t slot;     /* the original's; once it is set, its own */
};

static WeftVisit note_subject(void *context, const WeftElement *element)
{
    *(uint32_t *)context = (uint32_t)element->offset;
    return WEFT_VISIT_STOP;
}

uint32_t weft_subject_offset(const WeftType *type)
{
    static const WeftVisitor visitor = {
        .kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY), .saved_only = true, .enter = note_subject};
    uint32_t offset = WEFT_NO_SUBJECT;
    weft_fields_walk(type, &visitor, &offset);
    return offset;
}

/* Listing them. */

static bool build_subjects(const WeftManager *manager, WeftTimed *timed)
{
    WeftSubjects *subjects = &timed->subjects;
    uint32_t room = 2 * timed->pool.head.count + 16;
    if (!WEFT_GROW_AHEAD(manager, subjects->entries, room))
        return false;
    memset(subjects->entries, 0, room * sizeof *subjects->entries);
    subjects->room = room;
    subjects->count = 0;
    WEFT_EACH_TIMER(walk, manager, timed)
    weft_subjects_add(subjects, weft_timer_subject(timed, walk.slot), walk.slot);
    return true;
}

static bool comes_before(const WeftCopiedTimer *a, const WeftCopiedTimer *b)
{
    return a->position != b->position       ? a->position < b->position
           : a->kind != b->kind             ? a->kind < b->kind
           : a->left.order != b->left.order ? a->left.order < b->left.order
                                            : a->slot < b->slot;
}

static bool precedes_by_entity(const void *items, size_t a, size_t b)
{
    return comes_before((const WeftCopiedTimer *)items + a, (const WeftCopiedTimer *)items + b);
}

static bool has_lower_original(const WeftCopiedTimer *a, const WeftCopiedTimer *b)
{
    return a->original < b->original;
}

static bool precedes_by_original(const void *items, size_t a, size_t b)
{
    return has_lower_original((const WeftCopiedTimer *)items + a, (const WeftCopiedTimer *)items + b);
}

static void swap_copied(void *items, size_t a, size_t b)
{
    WeftCopiedTimer *copied = items, held = copied[a];
    copied[a] = copied[b];
    copied[b] = held;
}

static bool list_timers_of(const WeftCopy *copy, uint32_t kind, uint32_t position)
{
    WeftTimers *timers = weft_timers(copy->to);
    const WeftTimed *from = &weft_timers(copy->from)->kinds[kind];
    const WeftSubjectEntry *entries = from->subjects.entries;
    WeftEntity source = copy->sources[position];
    for (uint32_t at = *weft_subject_chain(&from->subjects, source); at; at = entries[at - 1].next) {
        uint32_t slot = entries[at - 1].slot;
        if (!weft_timer_pool_holds(&from->pool, slot) || weft_timer_subject(from, slot) != source)
            continue;
        if (!WEFT_GROW_AHEAD(copy->to, timers->copied, timers->copied_count + 1))
            return false;
        const WeftTimerRecord *record = weft_timer_record(&from->pool, slot);
        timers->copied[timers->copied_count++] =
            (WeftCopiedTimer){.left = weft_deadline_moved(record->deadline, from->clock->head.now, 0),
                              .original = record->timer,
                              .kind = kind,
                              .position = position,
                              .slot = slot};
    }
    return true;
}

/* In an order that follows from the state alone, and each once. */
static bool list_timers(const WeftCopy *copy)
{
    WeftTimers *timers = weft_timers(copy->to);
    timers->copied_count = 0;
    WEFT_EACH_TIMED(from, copy->from)
    {
        if (!from->pool.head.count || from->subject == WEFT_NO_SUBJECT || from->local_queue)
            continue;
        if (!from->subjects.room && !build_subjects(copy->from, from))
            return false;
        for (uint32_t position = 0; position < copy->count; position++) {
            if (!list_timers_of(copy, (uint32_t)(from - weft_timers(copy->from)->kinds), position))
                return false;
        }
    }
    weft_sort(timers->copied, timers->copied_count, precedes_by_entity, swap_copied);
    size_t kept = 0;
    for (size_t i = 0; i < timers->copied_count; i++) {
        if (!kept || comes_before(&timers->copied[kept - 1], &timers->copied[i]))
            timers->copied[kept++] = timers->copied[i];
    }
    timers->copied_count = kept;
    return true;
}

static bool copy_event_values(const WeftCopy *copy)
{
    WeftTimers *timers = weft_timers(copy->to);
    size_t size = 0;
    for (size_t i = 0; i < timers->copied_count; i++) {
        WeftCopiedTimer *copied = &timers->copied[i];
        const WeftTimed *from = &weft_timers(copy->from)->kinds[copied->kind];
        const WeftType *type = weft_timed_type(copy->from->schema, &from->info);
        copied->value = size;
        size += type->size;
        if (!WEFT_GROW_AHEAD(copy->to, timers->copied_values, size))
            return false;
        void *value = memcpy(timers->copied_values + copied->value,
                             weft_timer_record(&from->pool, copied->slot) + 1, type->size);
        weft_reset_unsaved_fields(type, value, type->defaults);
        weft_value_remap(type, value, weft_copied_handle, copy);
    }
    return true;
}

static bool make_room_for_copies(WeftCopy *copy)
{
    WeftManager *to = copy->to;
    const WeftTimers *timers = weft_timers(to);
    WEFT_EACH_TIMED(timed, to)
    {
        uint64_t of_kind = 0;
        uint64_t of_clock = 0;
        for (size_t i = 0; i < timers->copied_count; i++) {
            of_kind += &timers->kinds[timers->copied[i].kind] == timed;
            of_clock += timers->kinds[timers->copied[i].kind].clock == timed->clock;
        }
        if (of_kind && (copy->status = weft_timers_make_room(to, timed, of_kind, of_clock)) != WEFT_OK)
            return false;
    }
    return true;
}

/* Setting them. */

static void write_copy(WeftManager *to, WeftCopiedTimer *copied)
{
    WeftTimed *timed = &weft_timers(to)->kinds[copied->kind];
    WeftTimerRecord *record = weft_timer_record_to_write(&timed->pool, copied->slot);
    *record = (WeftTimerRecord){weft_deadline_moved(copied->left, 0, timed->clock->head.now), copied->timer};
    memcpy(record + 1, weft_timers(to)->copied_values + copied->value, timed->value_size);
    weft_timer_schedule(timed, copied->kind, copied->slot);
}

/* The first of the list that does not precede `wanted`, or the list's end. */
static WeftCopiedTimer *search_copied(const WeftTimers *timers, const WeftCopiedTimer *wanted,
                                      bool (*precedes)(const WeftCopiedTimer *a, const WeftCopiedTimer *b))
{
    size_t low = 0;
    for (size_t high = timers->copied_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (precedes(&timers->copied[middle], wanted))
            low = middle + 1;
        else
            high = middle;
    }
    return timers->copied + low;
}

/* The first of the list for that entity, kind and order that is not set yet; or NULL. */
static WeftCopiedTimer *find_unset(const WeftTimers *timers, const WeftCopiedTimer *wanted)
{
    for (WeftCopiedTimer *at = search_copied(timers, wanted, comes_before);
         at < timers->copied + timers->copied_count && at->position == wanted->position &&
         at->kind == wanted->kind && at->left.order == wanted->left.order;
         at++) {
        if (!at->timer)
            return at;
    }
    return NULL;
}

/* An event goes on waiting when its entity leaves. If it is still there at the return, it gets the time that
 * it had left and keeps its WeftTimer. The merge has put the new handle in it by now. */
static void resume_timers(const WeftCopy *copy)
{
    WeftManager *to = copy->to;
    WEFT_EACH_TIMED(timed, to)
    {
        if (timed->subject == WEFT_NO_SUBJECT)
            continue;
        WEFT_EACH_TIMER(walk, to, timed)
        {
            WeftEntity subject = weft_timer_subject(timed, walk.slot);
            if (subject < copy->first_handle || !weft_alive(to, subject))
                continue;
            const WeftTimerRecord *record = weft_timer_record(&timed->pool, walk.slot);
            WeftCopiedTimer wanted = {.left = record->deadline,
                                      .kind = (uint32_t)(timed - weft_timers(to)->kinds),
                                      .position =
                                          (uint32_t)((subject - copy->first_handle) >> WEFT_SLOT_BITS)};
            WeftCopiedTimer *copied = find_unset(weft_timers(to), &wanted);
            if (!copied)
                continue;
            copied->timer = record->timer;
            copied->slot = walk.slot;
            write_copy(to, copied);
        }
    }
}

static void set_copies(WeftManager *to)
{
    const WeftTimers *timers = weft_timers(to);
    for (size_t i = 0; i < timers->copied_count; i++) {
        WeftCopiedTimer *copied = &timers->copied[i];
        WeftTimed *timed = &timers->kinds[copied->kind];
        if (copied->timer)
            continue;
        copied->slot = weft_timer_pool_next(&timed->pool);
        copied->timer = weft_timer_in_slot(timed, ++timed->clock->head.issued, copied->slot);
        weft_timer_pool_take(&timed->pool, copied->slot);
        write_copy(to, copied);
    }
}

/* WeftTimer fields. */

static bool is_waiting(const WeftManager *manager, WeftTimer timer)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        if (weft_timer_pool_find(&timed->pool, timer) != WEFT_NO_SLOT)
            return true;
    }
    return false;
}

/* The list is sorted by original. Another world may have a timer of the same number, so a part leaves out
 * those that are over, and a paste all that are not its own. A command's may be yet to come. */
static WeftTimer timer_in_copy(const WeftCopy *copy, WeftTimer timer)
{
    const WeftTimers *timers = weft_timers(copy->to);
    if (timers->copied_count) {
        const WeftCopiedTimer *at =
            search_copied(timers, &(WeftCopiedTimer){.original = timer}, has_lower_original);
        if (at < timers->copied + timers->copied_count && at->original == timer)
            return at->timer;
    }
    bool stays = copy->leaving ? timer >= WEFT_DEFERRED_TIMER || is_waiting(copy->from, timer)
                               : copy->returning || copy->from == copy->to;
    return stays ? timer : WEFT_NO_TIMER;
}

static bool has_timer_fields(const WeftType *type)
{
    for (size_t i = 0; type && i < type->field_count; i++) {
        if (type->fields[i].timer || has_timer_fields(type->fields[i].type))
            return true;
    }
    return false;
}

typedef struct Renaming {
    const WeftCopy *copy;
    unsigned char *value;
} Renaming;

static void rename_in_value(const WeftCopy *copy, const WeftType *type, void *value);

static WeftVisit rename_timer(void *context, const WeftElement *element)
{
    const Renaming *renaming = context;
    const WeftField *field = element->field;
    unsigned char *at = renaming->value + element->offset;
    if (field->kind == WEFT_KIND_LIST) {
        const WeftList *list = (const WeftList *)at;
        for (size_t i = 0; i < list->count; i++)
            rename_in_value(renaming->copy, field->type, weft_item_at(list, field->type, i));
        return WEFT_VISIT_NEXT;
    }
    if (!field->timer)
        return WEFT_VISIT_SKIP;
    WeftTimer timer;
    memcpy(&timer, at, sizeof timer);
    timer = timer ? timer_in_copy(renaming->copy, timer) : timer;
    memcpy(at, &timer, sizeof timer);
    return WEFT_VISIT_NEXT;
}

static void rename_in_value(const WeftCopy *copy, const WeftType *type, void *value)
{
    static const WeftVisitor visitor = {.kinds = WEFT_KIND_BIT(WEFT_KIND_U64) | WEFT_KIND_BIT(WEFT_KIND_LIST),
                                        .enter = rename_timer};
    weft_fields_walk(type, &visitor, &(Renaming){copy, value});
}

/* Of a component, or of a link's data; NULL if it has no WeftTimer field. */
static const WeftType *type_with_timers(const WeftSchema *schema, WeftComponentId id)
{
    const WeftType *type =
        weft_is_relation(schema, id) ? weft_link_data_type(schema, id) : schema->columns[id].type;
    return has_timer_fields(type) ? type : NULL;
}

uint64_t weft_columns_with_timers(const WeftSchema *schema)
{
    uint64_t columns = 0;
    WEFT_EACH_PUBLIC_COLUMN (id, schema)
        columns |= type_with_timers(schema, id) ? weft_bit(id) : 0;
    return columns;
}

static void rename_in_links(const WeftCopy *copy, WeftComponentId id, const WeftType *type, WeftEntity source)
{
    bool is_shared = weft_link_data_is_shared(copy->to->schema, id);
    WEFT_EACH_ANY_LINK (link, copy->to, id, WEFT_SOURCE, source) {
        /* An entity outside is older, so this is each pair once. */
        if (!is_shared || link.ends[WEFT_TARGET] <= source)
            rename_in_value(copy, type, link.data);
    }
}

static void rename_in_column(const WeftCopy *copy, WeftComponentId id, const WeftType *type)
{
    for (uint32_t position = 0; position < copy->count; position++) {
        uint32_t slot = weft_slot(copy->made[position]);
        if (weft_is_relation(copy->to->schema, id)) {
            rename_in_links(copy, id, type, copy->made[position]);
        } else if (weft_holds(copy->to, id, slot)) {
            rename_in_value(copy, type, weft_value(copy->to, id, slot, type->size));
            weft_tell_followers(copy->to, id, slot);
        }
    }
}

static void finish_copying(WeftCopy *copy)
{
    WeftManager *to = copy->to;
    const WeftTimers *timers = weft_timers(to);
    /* A part's own timers must differ from those outside that its fields hold. */
    for (uint32_t i = 0; copy->leaving && i < weft_timers_table(to->schema)->clock_count; i++)
        timers->clocks[i].head.issued = weft_timers(copy->from)->clocks[i].head.issued;
    if (copy->returning && timers->copied_count)
        resume_timers(copy);
    set_copies(to);
    weft_sort(timers->copied, timers->copied_count, precedes_by_original, swap_copied);
    for (size_t i = 0; i < timers->copied_count; i++) {
        WeftTimed *timed = &timers->kinds[timers->copied[i].kind];
        rename_in_value(copy, weft_timed_type(to->schema, &timed->info),
                        weft_timer_record_to_write(&timed->pool, timers->copied[i].slot) + 1);
    }
    uint64_t columns = copy->columns & timers->holding_columns;
    if (!columns || (copy->from == to && !timers->copied_count))
        return;
    WEFT_EACH_PUBLIC_COLUMN (id, to->schema) {
        const WeftType *type = columns & weft_bit(id) ? type_with_timers(to->schema, id) : NULL;
        if (type)
            rename_in_column(copy, id, type);
    }
}

bool weft_copy_waiting_events(WeftCopy *copy)
{
    copy->finish = finish_copying;
    if (!list_timers(copy) || !copy_event_values(copy))
        return weft_out_of_memory(copy->to, "copying timers");
    return !weft_timers(copy->to)->copied_count || make_room_for_copies(copy);
}
