/* The contenders, for the schema that the including file's macros name. Three creatures in a hundred move,
 * and they lie scattered among the rest. In each frame a spark comes, and another goes. */
#include "suite.h"

#include <stdlib.h>

/* Five minutes at the row's size. A smaller world is recorded for less, so that checking is quick. */
enum { FIVE_MINUTES = 5 * 60 * 60, FULL_SIZE = 50000, SPARKS = 100 };

typedef struct Idlers {
    Game(World) * world;
    WeftManager *manager;
    WeftSnapshot *snapshot;
    WeftEntity sparks[SPARKS];
    size_t frame;
    uint64_t farthest[2];
} Idlers;

GAME(SYSTEM)(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

static float roll(BenchTrial *trial, float most)
{
    return (float)bench_random(trial, 1 << 24) / (1 << 24) * most;
}

static void open_plain(BenchTrial *trial)
{
    Idlers *idlers = trial->state = bench_array(1, sizeof *idlers);
    *idlers = (Idlers){.world = game(world_create)(NULL)};
    idlers->manager = game(world_manager)(idlers->world);
    for (size_t i = 0; i < trial->size; i++) {
        Game(Creature) creature = {.health = {100, 100}, .look = {(uint32_t)i % 7, (uint32_t)i}};
        creature.position.x = roll(trial, 2000);
        creature.position.y = roll(trial, 2000);
        creature.velocity.x = roll(trial, 10) - 5;
        creature.velocity.y = roll(trial, 10) - 5;
        trial->handles[i] = game(creature_spawn)(idlers->world, &creature);
    }
    bench_shuffle(trial, trial->size * 3 / 100);
    for (size_t i = 0; i < trial->size * 3 / 100; i++)
        game(awake_add)(idlers->world, trial->handles[i]);
    idlers->snapshot = game(snapshot_create)(idlers->world);
    trial->units = 1;
}

static void open_recorded(BenchTrial *trial)
{
    open_plain(trial);
    peer_record(((Idlers *)trial->state)->manager, (uint64_t)4 * BUDGET);
}

static void run_frame(BenchTrial *trial)
{
    Idlers *idlers = trial->state;
    WeftEntity *spark = &idlers->sparks[idlers->frame++ % SPARKS];
    if (*spark)
        game(entity_destroy)(idlers->world, *spark);
    *spark = game(spark_spawn)(idlers->world, NULL);
    game(update)(idlers->world, BENCH_DT);
}

/* Also finds the frames that are farthest from a key, one in each half. */
static void open_after_minutes(BenchTrial *trial)
{
    open_recorded(trial);
    Idlers *idlers = trial->state;
    size_t frames = trial->size < FULL_SIZE ? trial->size / 10 + 4 : FIVE_MINUTES, most[2] = {0, 0};
    while (idlers->frame < frames)
        run_frame(trial);
    const WeftFrameRecording *recording = &weft_inspector(idlers->manager)->recording;
    bench_require(recording->oldest->number == 0, "every frame to be kept");
    for (const WeftFrame *frame = recording->oldest; frame->newer; frame = frame->newer) {
        size_t half = frame->number > frames / 2;
        if (frame->since_key + frame->key->size >= most[half]) {
            most[half] = frame->since_key + frame->key->size;
            idlers->farthest[half] = frame->number;
        }
    }
    trial->bytes = (size_t)recording->bytes;
}

static void seek(BenchTrial *trial)
{
    Idlers *idlers = trial->state;
    peer_seek(idlers->manager, idlers->farthest[idlers->frame++ % 2]);
}

static void take(BenchTrial *trial)
{
    Idlers *idlers = trial->state;
    bench_require(game(snapshot_take)(idlers->world, idlers->snapshot) == WEFT_OK, "a snapshot");
}

static uint64_t checksum_moved(BenchTrial *trial)
{
    Idlers *idlers = trial->state;
    return bench_digest(game(position_get)(idlers->world, trial->handles[0]), sizeof(Game(Position)));
}

static uint64_t checksum_idle(BenchTrial *trial)
{
    Idlers *idlers = trial->state;
    return bench_digest(game(position_get)(idlers->world, trial->handles[trial->size - 1]),
                        sizeof(Game(Position)));
}

static void close_idlers(BenchTrial *trial)
{
    Idlers *idlers = trial->state;
    weft_snapshot_destroy(idlers->snapshot);
    game(world_destroy)(idlers->world);
    free(idlers);
    trial->bytes = 0;
}

const RecordingContenders CONTENDERS = {
    .frame = {open_recorded, NULL, run_frame, checksum_moved, close_idlers},
    .bytes = {open_after_minutes, NULL, run_frame, checksum_moved, close_idlers},
    .seek = {open_after_minutes, NULL, seek, checksum_idle, close_idlers},
    .snapshot = {open_plain, NULL, take, checksum_idle, close_idlers},
};
