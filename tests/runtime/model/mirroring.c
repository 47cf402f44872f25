/* The inspector's recording, alongside any history: its deltas must lead to the world's state. */
#include "actions.h"
#include "inspector/state.h"

/* One that serves no peer, and so has no part in the world. */
static WeftInspector inspector;
static uint64_t hashes[64];

void start_mirroring(void)
{
    inspector = (WeftInspector){.memory = weft_memory_create(&(WeftWorldDesc){0}),
                                .manager = model.manager,
                                .tables = weft_state_tables(model.manager->schema),
                                .recording.budget = 1 << 24};
}

void mirror_the_world(void)
{
    inspector.frame++;
    weft_blame_look(&inspector, WEFT_CAUSE_OUTSIDE);
    assert_true(weft_recording_add(&inspector));
    hashes[inspector.frame % COUNT(hashes)] = game_world_hash(model.world);
}

void stop_mirroring(void)
{
    WeftSnapshot *snapshot = weft_snapshot_create_in(inspector.memory, model.manager);
    WeftManager *twin = weft_bare_twin(model.manager);
    const WeftFrame *frame = inspector.recording.newest;
    for (size_t i = 0; frame && i < COUNT(hashes); i++, frame = frame->older) {
        assert_true(weft_recording_read(&inspector, frame));
        assert_true(
            weft_mirror_to_snapshot(&inspector.recording.reader, inspector.tables.snapshotters, snapshot));
        assert_int_equal(weft_snapshot_restore(twin, inspector.tables.snapshotters, snapshot), WEFT_OK);
        assert_int_equal(game_world_hash((GameWorld *)twin), hashes[frame->number % COUNT(hashes)]);
    }
    weft_world_destroy(twin);
    weft_snapshot_destroy(snapshot);
    weft_recording_free(&inspector);
    assert_int_equal(inspector.recording.bytes, 0);
    weft_memory_destroy(inspector.memory);
}
