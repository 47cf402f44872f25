#include "modules/sessions/repeats.h"

#include "base/mix.h"
#include "modules/events/events.h"
#include "value/kind.h"

bool weft_repeats_init(WeftRepeats *repeats, WeftManager *manager, uint32_t depth)
{
    uint32_t kinds = weft_event_kinds(manager->schema);
    if (kinds &&
        !(WEFT_GROW(manager, repeats->rates, kinds) && WEFT_GROW(manager, repeats->frames, depth + 1)))
        return false;
    repeats->count = repeats->frames ? depth + 1 : 0;
    return true;
}

void weft_repeats_release(WeftRepeats *repeats, WeftMemory *memory)
{
    for (uint32_t i = 0; i < repeats->count; i++)
        weft_release(memory, repeats->frames[i].table);
    weft_release(memory, repeats->frames);
    weft_release(memory, repeats->rates);
}

typedef struct EventDigest {
    const unsigned char *value;
    uint64_t sum;
} EventDigest;

/* Padding, and what follows a string's end, may differ from run to run. */
static WeftVisit add_to_digest(void *context, const WeftElement *element)
{
    EventDigest *digest = context;
    const unsigned char *bytes = digest->value + element->offset;
    size_t size = element->field->size;
    if (element->field->kind == WEFT_KIND_STRING)
        size = weft_string_length(bytes, size);
    for (size_t done = 0; done <= size; done += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + done, size - done < 8 ? size - done : 8);
        digest->sum = weft_mix(digest->sum + 1) ^ word;
    }
    return WEFT_VISIT_NEXT;
}

static WeftEventTally *tally_of(const WeftFrameEvents *frame, uint64_t digest)
{
    uint32_t index = (uint32_t)(digest >> 32) & (frame->size - 1);
    while (frame->table[index].digest && frame->table[index].digest != digest)
        index = (index + 1) & (frame->size - 1);
    return &frame->table[index];
}

static bool grow_tallies(WeftFrameEvents *frame, WeftManager *manager)
{
    WeftFrameEvents grown = {NULL, frame->size ? 2 * frame->size : 16, frame->count, frame->unmatched};
    if (!WEFT_GROW(manager, grown.table, grown.size))
        return weft_out_of_memory(manager, "remembering a frame's events");
    for (uint32_t i = 0; i < frame->size; i++) {
        if (frame->table[i].digest)
            *tally_of(&grown, frame->table[i].digest) = frame->table[i];
    }
    weft_release(manager->memory, frame->table);
    *frame = grown;
    return true;
}

/* A rollback can bring the events of all its frames at once, long after the game seemed warm. So the room for
 * that is made with the busiest frame. It is only a precaution: a failure is none, and fixed memory is
 * spared. */
static void expect_burst(WeftManager *manager, uint32_t event)
{
    const WeftRepeats *repeats = weft_sessions(manager)->repeats;
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    WeftEventRate *rate = &repeats->rates[event];
    if (++rate->now <= rate->most || manager->memory->fixed)
        return;
    size_t count = (size_t)(rate->most = rate->now) * (repeats->count + 1);
    if (info->local)
        (void)weft_event_reserve(manager, event, count, true);
    WEFT_EACH_INBOX (inbox, manager, event)
        (void)weft_grow(manager->memory, &inbox->values, count, info->type->size, true);
}

/* Takes an equal event from the frame that has delivered it and has not emitted it again. */
static bool take_moved_event(const WeftRepeats *repeats, uint64_t digest)
{
    for (WeftFrameEvents *frame = repeats->frames; frame < repeats->frames + repeats->count; frame++) {
        WeftEventTally *tally = frame->unmatched ? tally_of(frame, digest) : NULL;
        if (tally && tally->emitted < tally->delivered) {
            tally->delivered--;
            frame->unmatched--;
            return true;
        }
    }
    return false;
}

static bool event_is_repeat(WeftManager *manager, uint32_t event, const void *value)
{
    static const WeftVisitor visitor = {.kinds = WEFT_LEAF_KINDS, .enter = add_to_digest};
    if (manager->local_system)
        return false;
    expect_burst(manager, event);
    WeftFrameEvents *frame = weft_sessions(manager)->running;
    EventDigest digest = {value, event};
    weft_fields_walk(weft_event_info(manager->schema, event)->type, &visitor, &digest);
    digest.sum = weft_mix(digest.sum) | 1;
    /* With no room it is held back. The frame is run again after a lack of memory, and brings it then. */
    if (2 * frame->count >= frame->size && !(frame->size && tally_of(frame, digest.sum)->digest) &&
        !grow_tallies(frame, manager))
        return true;
    WeftEventTally *tally = tally_of(frame, digest.sum);
    frame->count += !tally->digest;
    tally->digest = digest.sum;
    if (tally->emitted++ < tally->delivered) {
        frame->unmatched--;
        return true;
    }
    tally->delivered++;
    return take_moved_event(weft_sessions(manager)->repeats, digest.sum);
}

static void filter_local_events(WeftManager *manager,
                                bool (*is_repeat)(WeftManager *, uint32_t, const void *))
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        WeftEventQueue *queue = weft_event_queue(manager, event);
        if (weft_event_info(manager->schema, event)->local || queue->inboxes)
            queue->is_repeat = is_repeat;
    }
}

static void undo_emitting(WeftFrameEvents *frame)
{
    for (uint32_t i = 0; frame->count && i < frame->size; i++) {
        frame->unmatched += frame->table[i].emitted;
        frame->table[i].emitted = 0;
    }
}

void weft_repeats_begin(WeftRepeats *repeats, WeftManager *manager, uint32_t frame, bool is_repeat)
{
    if (!repeats->count)
        return;
    WeftFrameEvents *events = weft_sessions(manager)->running = &repeats->frames[frame % repeats->count];
    if (!is_repeat && events->count) {
        memset(events->table, 0, events->size * sizeof *events->table);
        events->count = events->unmatched = 0;
    }
    /* A rollback undoes the later frames too. */
    uint32_t later = repeats->last_run - frame < repeats->count ? repeats->last_run - frame : 0;
    for (uint32_t i = 0; is_repeat && i <= later; i++)
        undo_emitting(&repeats->frames[(frame + i) % repeats->count]);
    repeats->last_run = frame;
    weft_sessions(manager)->repeats = repeats;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++)
        repeats->rates[event].now = 0;
    filter_local_events(manager, event_is_repeat);
}

static bool event_is_unseen(WeftManager *manager, uint32_t event, const void *value)
{
    (void)manager;
    (void)event;
    (void)value;
    return true;
}

void weft_repeats_hold_back(WeftManager *manager)
{
    filter_local_events(manager, event_is_unseen);
}

void weft_repeats_end(WeftManager *manager)
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++)
        weft_event_queue(manager, event)->is_repeat = NULL;
}
