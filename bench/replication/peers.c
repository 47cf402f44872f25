/* The other encoders. Both have it easier than a real one: a state of any size is one packet with one header.
 */
#include "replication/suite.h"

#include <zstd.h>

static int compare_slots(const void *a, const void *b)
{
    return (int)weft_slot(*(const WeftEntity *)a) - (int)weft_slot(*(const WeftEntity *)b);
}

void sort_by_slot(WeftEntity *entities, size_t count)
{
    qsort(entities, count, sizeof *entities, compare_slots);
}

/* ---- What was sent and acknowledged */

const State *history_add(History *history, const Network *network, const Scene *scene, GameWorld *world,
                         const WeftEntity *entities, size_t count)
{
    static const State nothing;
    State *state = &history->states[network->now % KEPT_STATES];
    size_t stride = 1 + scene->field_count;
    if (count > state->room) {
        free(state->rows);
        state->room = count + count / 8;
        state->rows = bench_array(state->room * stride, sizeof *state->rows);
    }
    state->count = count;
    for (size_t i = 0; i < count; i++) {
        state->rows[i * stride] = (int32_t)weft_slot(entities[i]);
        scene->quantise(world, entities[i], state->rows + i * stride + 1);
    }
    bool is_kept = history->acknowledged && network->now - history->acknowledged < KEPT_STATES;
    return is_kept ? &history->states[history->acknowledged % KEPT_STATES] : &nothing;
}

void history_free(History *history)
{
    for (size_t i = 0; i < KEPT_STATES; i++)
        free(history->states[i].rows);
}

/* The tick in the next packet that is due. False if there is none. */
static bool take_tick(Network *network, uint32_t to, uint32_t *from, uint64_t *tick)
{
    Datagram *packet = network->waiting[to];
    if (!packet || packet->due > network->now)
        return false;
    network->waiting[to] = packet->next;
    *from = packet->from;
    memcpy(tick, packet->bytes, sizeof *tick);
    free(packet);
    return true;
}

void histories_acknowledge(uint64_t *newest, uint32_t count, Network *network)
{
    for (uint32_t client = 0, from; client < count; client++) {
        while (take_tick(network, client, &from, &newest[client]))
            continue;
        network_send(network, client, SERVER_MACHINE, &newest[client], sizeof *newest);
    }
}

void histories_hear(History *histories, Network *network)
{
    uint32_t from;
    for (uint64_t tick; take_tick(network, SERVER_MACHINE, &from, &tick);)
        histories[from].acknowledged = tick;
}

/* ---- In the style of Quake 3. An entity that differs is its number, a bit for whether it is gone, and for
 * each field a change bit and perhaps the value. */

typedef struct Bits {
    unsigned char *next;
    uint64_t held;
    unsigned count;
} Bits;

static inline void put_bits(Bits *out, uint32_t value, unsigned count)
{
    out->held |= (uint64_t)(value & ((1U << count) - 1)) << out->count;
    out->count += count;
    if (out->count >= 32) {
        memcpy(out->next, &(uint32_t){(uint32_t)out->held}, 4);
        *out = (Bits){out->next + 4, out->held >> 32, out->count - 32};
    }
}

size_t quake_room(const Scene *scene, const State *state, const State *base)
{
    return 8 + 4 * (state->count * (1 + scene->field_count) + base->count);
}

size_t quake_encode(const Scene *scene, const State *state, const State *base, unsigned number_bits,
                    unsigned char *bytes)
{
    static const int32_t blank[1 + MOST_FIELDS];
    const size_t stride = 1 + scene->field_count;
    Bits out = {bytes, 0, 0};
    for (size_t i = 0, j = 0; i < state->count || j < base->count;) {
        int32_t number = i < state->count ? state->rows[i * stride] : INT32_MAX;
        int32_t old_number = j < base->count ? base->rows[j * stride] : INT32_MAX;
        if (old_number < number) {
            put_bits(&out, (uint32_t)old_number << 1 | 1, number_bits + 1);
            j++;
            continue;
        }
        const int32_t *row = state->rows + i++ * stride;
        const int32_t *old = old_number == number ? base->rows + j++ * stride : blank;
        int32_t differences = old == blank;
        for (size_t field = 1; field < stride; field++)
            differences |= row[field] ^ old[field];
        if (!differences)
            continue;
        put_bits(&out, (uint32_t)number << 1, number_bits + 1);
        for (size_t field = 1; field < stride; field++) {
            if (row[field] == old[field])
                put_bits(&out, 0, 1);
            else
                put_bits(&out, (uint32_t)row[field] << 1 | 1, scene->widths[field - 1] + 1U);
        }
    }
    size_t size = (size_t)(out.next - bytes) + (out.count + 7) / 8;
    put_bits(&out, 0, 31);
    return size;
}

/* ---- Zstandard at its default level, over the XOR of the two states. They lie field by field and then byte
 * by byte, which suits it best. */

static void mix_in(unsigned char *planes, size_t numbers, const Scene *scene, const State *state)
{
    const size_t stride = 1 + scene->field_count;
    for (size_t i = 0; i < state->count; i++) {
        const int32_t *row = state->rows + i * stride;
        unsigned char *byte = planes + row[0];
        *byte ^= 1;
        for (size_t field = 1; field < stride; field++) {
            uint32_t value = (uint32_t)row[field] & ((1U << scene->widths[field - 1]) - 1);
            for (unsigned shift = 0; shift < scene->widths[field - 1]; shift += 8)
                *(byte += numbers) ^= (unsigned char)(value >> shift);
        }
    }
}

static size_t numbers_in(const Scene *scene, const State *state)
{
    return state->count ? (size_t)state->rows[(state->count - 1) * (1 + scene->field_count)] + 1 : 0;
}

size_t zstd_size(const Scene *scene, const State *state, const State *base)
{
    size_t numbers = numbers_in(scene, numbers_in(scene, state) > numbers_in(scene, base) ? state : base);
    size_t size = numbers;
    for (size_t field = 0; field < scene->field_count; field++)
        size += numbers * ((scene->widths[field] + 7U) / 8);
    unsigned char *planes = zeroed_array(size + ZSTD_compressBound(size), 1);
    mix_in(planes, numbers, scene, state);
    mix_in(planes, numbers, scene, base);
    size_t packed = ZSTD_compress(planes + size, ZSTD_compressBound(size), planes, size, ZSTD_CLEVEL_DEFAULT);
    bench_require(!ZSTD_isError(packed), "zstd to compress");
    free(planes);
    return packed;
}
