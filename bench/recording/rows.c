#include "suite.h"
#include "wire.h"

#include <stdlib.h>

/* From docs/reference/inspector-protocol.md. */
enum { RECORD = 15, SEEK = 16, GENERATION = 1, MOST_PEERS = 4 };

static void ask(WeftManager *manager, const uint32_t *words, size_t count)
{
    Wire *wire = weft_inspector(manager)->transport.user;
    unsigned char bytes[64];
    weft_little_put(bytes, 4 * count, 4);
    for (size_t i = 0; i < count; i++)
        weft_little_put(bytes + 4 + 4 * i, words[i], 4);
    wire_say(wire, manager, bytes, 4 + 4 * count);
    bench_require(wire->from_game_size > 4 && wire->from_game[4] == 0, "each request to succeed");
}

void peer_record(WeftManager *manager, uint64_t budget)
{
    static Wire wires[MOST_PEERS];
    static size_t used;
    Wire *wire = &wires[used++ % MOST_PEERS];
    WeftInspectorDesc desc = wire_desc(wire);
    bench_require(weft_inspector_start(manager, &desc), "an inspector");
    wire_attach(wire, manager);
    ask(manager, (uint32_t[]){RECORD, GENERATION, true, (uint32_t)budget, (uint32_t)(budget >> 32)}, 5);
}

void peer_seek(WeftManager *manager, uint64_t frame)
{
    ask(manager, (uint32_t[]){SEEK, GENERATION, (uint32_t)frame, 0, false, false}, 6);
}

const BenchRow bench_rows[] = {
    {"record-arcade", 0, 1000, 1, {{"weft", &arcade_recorded}, {"without", &arcade_plain}}},
    {"record-frame",
     0,
     500,
     100,
     {{"weft", &recording_tracked.frame}, {"untracked", &recording_untracked.frame}}},
    {"record-bytes", 0, 1, 1, {{"weft", &recording_untracked.bytes}}},
    {"record-bytes-tracked", 0, 1, 1, {{"weft", &recording_tracked.bytes}}},
    {"record-seek",
     0,
     20,
     2,
     {{"weft", &recording_untracked.seek}, {"snapshot", &recording_untracked.snapshot}}},
    {"record-seek-tracked",
     0,
     20,
     2,
     {{"weft", &recording_tracked.seek}, {"snapshot", &recording_untracked.snapshot}}},
    {0},
};
