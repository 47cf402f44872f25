/* What the inspector costs a frame. Frames follow one another with no pause, which leaves it the least time.
 */
#include "motion/motion_weft.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <weft/inspector.h>

#define PASSWORD "0123456789abcdef0123456789abcdef"
#define TOKEN PASSWORD "fedcba9876543210fedcba9876543210"

/* A step is long, so that the best one still holds its share of the inspector's work. */
enum { UNITS_IN_A_STEP = 300000000, MOST_FRAMES = 3000, ROWS = 100, ASKS_PER_SECOND = 20 };
/* From docs/reference/inspector-protocol.md. */
enum { CELLS = 4, SEARCH = 8, GENERATION = 1 };

/* Stands for `weft inspect` with a table that is sorted by a value that changes in each frame. */
typedef struct Peer {
    unsigned char bytes[2048];
    size_t size;
    size_t taken;
    double asked_at;
    size_t answers;
    const uint64_t *handles;
} Peer;

static Peer peer;

static void put(uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        peer.bytes[peer.size++] = (unsigned char)(number >> 8 * i);
}

static void put_words(const uint32_t *words, size_t count, size_t more_bytes)
{
    put(4 * count + more_bytes, 4);
    for (size_t i = 0; i < count; i++)
        put(words[i], 4);
}

static void ask_for_rows(void)
{
    enum { POSITION = GAME_COMPONENT_POSITION, VELOCITY = GAME_COMPONENT_VELOCITY };
    static const uint32_t search[] = {SEARCH, GENERATION, 0, 0, ROWS, 0, 0, 0, 0, 0, 0, 1, POSITION, 1, 0, 0};
    static const uint32_t cells[] = {CELLS, GENERATION, 0, 0, 2, POSITION, 0, VELOCITY, 0, ROWS};
    peer.size = peer.taken = 0;
    put_words(search, sizeof search / sizeof *search, 0);
    put_words(cells, sizeof cells / sizeof *cells, (size_t)8 * ROWS);
    for (size_t row = 0; row < ROWS; row++)
        put(peer.handles[row], 8);
}

static bool accept_peer(void *user)
{
    (void)user;
    return true;
}

static ptrdiff_t receive(void *bytes, size_t size, void *user)
{
    struct timespec time;
    (void)user;
    (void)timespec_get(&time, TIME_UTC);
    double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (peer.taken == peer.size && now - peer.asked_at >= 1.0 / (double)ASKS_PER_SECOND) {
        peer.asked_at = now;
        ask_for_rows();
    }
    size = size < peer.size - peer.taken ? size : peer.size - peer.taken;
    memcpy(bytes, peer.bytes + peer.taken, size);
    peer.taken += size;
    return (ptrdiff_t)size;
}

/* The first is the greeting. */
static ptrdiff_t send(const void *bytes, size_t size, void *user)
{
    (void)user;
    bench_require(!peer.answers++ || ((const unsigned char *)bytes)[4] == 0, "each request to succeed");
    return (ptrdiff_t)size;
}

static void disconnect(void *user)
{
    (void)user;
}

static size_t frames_of(const BenchTrial *trial)
{
    return UNITS_IN_A_STEP / trial->size < MOST_FRAMES ? UNITS_IN_A_STEP / trial->size + 1 : MOST_FRAMES;
}

static void open_plain(BenchTrial *trial)
{
    motion_open(trial, NULL);
    motion_fill(trial);
    trial->units = trial->size * frames_of(trial);
}

static void open_started(BenchTrial *trial)
{
    open_plain(trial);
    bench_require(
        weft_inspector_start(game_world_manager(trial->state), &(WeftInspectorDesc){.directory = "."}),
        "an inspector");
}

static void open_table(BenchTrial *trial)
{
    WeftInspectorDesc desc = {.transport = {accept_peer, receive, send, disconnect, NULL}, .token = TOKEN};
    bench_require(trial->size >= ROWS, "enough entities for a page of rows");
    open_plain(trial);
    peer = (Peer){.bytes = PASSWORD, .size = strlen(PASSWORD), .handles = trial->handles};
    bench_require(weft_inspector_start(game_world_manager(trial->state), &desc), "an inspector");
}

static void run_frames(BenchTrial *trial)
{
    for (size_t frames = frames_of(trial); frames; frames--)
        motion_update(trial);
}

static uint64_t checksum_table(BenchTrial *trial)
{
    bench_require(peer.answers >= 3, "the table to have been served");
    return motion_checksum(trial);
}

/* One frame goes before each step, in which the inspector uses up the time that other contenders have taken.
 */
static const BenchContender plain = {open_plain, motion_update, run_frames, motion_checksum, motion_close};
static const BenchContender started = {open_started, motion_update, run_frames, motion_checksum,
                                       motion_close};
static const BenchContender table = {open_table, motion_update, run_frames, checksum_table, motion_close};

const BenchRow bench_rows[] = {
    {"inspector-started", 0, (size_t)3 * UNITS_IN_A_STEP, 1, {{"weft", &started}, {"without", &plain}}},
    {"inspector-table", 0, (size_t)3 * UNITS_IN_A_STEP, 1, {{"weft", &table}, {"without", &plain}}},
    {0},
};
