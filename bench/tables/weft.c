#include "game.weft.h"
#include "packed_rows.h"
#include "suite.h"

enum { ROWS_IN_USE = 1000, MANY_ROWS = 100000 };

typedef struct Trial {
    GameWorld *world;
    Key *keys;
    Packed file;
    void *copy;
    WeftBuffer save;
    WeftSnapshot *snapshot;
} Trial;

static GameItem plain_rows[ROWS_IN_USE];

GAME_SYSTEM(Appraise, it)
{
    it.worth->coins = game_item_row(it.world, it.stack->item)->price * it.stack->count;
}

GAME_SYSTEM(AppraiseUnchecked, it)
{
    it.worth->coins = game_item_row_unchecked(it.world, it.stack->item)->price * it.stack->count;
}

GAME_SYSTEM(AppraiseByArray, it)
{
    it.worth->coins = plain_rows[it.numbers->item - 1].price * it.numbers->count;
}

static Trial *own(BenchTrial *trial)
{
    return trial->state;
}

static void renew_world(BenchTrial *trial)
{
    game_world_destroy(own(trial)->world);
    bench_require((own(trial)->world = game_world_create(NULL)) != NULL, "a world");
}

static void load(BenchTrial *trial)
{
    const Trial *state = own(trial);
    WeftStatus status =
        weft_tables_load_memory(game_world_manager(state->world), state->file.bytes, state->file.size);
    bench_require(status == WEFT_OK, "the rows to load");
}

static void open_rows(BenchTrial *trial, size_t count)
{
    Trial *state = trial->state = memset(bench_array(1, sizeof *state), 0, sizeof *state);
    PricedRow *rows = bench_array(count + 1, sizeof *rows);
    state->keys = bench_array(count + 1, sizeof *state->keys);
    for (size_t i = 0; i < count; i++) {
        state->keys[i] = key_of(i);
        rows[i] = (PricedRow){state->keys[i].text, (int32_t)i, NULL};
    }
    state->file = pack_prices("Item", rows, count);
    free(rows);
    renew_world(trial);
    load(trial);
}

static void open_table(BenchTrial *trial)
{
    open_rows(trial, trial->size);
}

static void open_entities(BenchTrial *trial, size_t rows, bool with_references)
{
    open_rows(trial, rows);
    GameWorld *world = own(trial)->world;
    for (int32_t i = 0; i < ROWS_IN_USE; i++)
        plain_rows[i].price = i;
    for (size_t i = 0; i < trial->size; i++) {
        WeftEntity entity = game_entity_create(world);
        uint32_t item = (uint32_t)bench_random(trial, ROWS_IN_USE) + 1;
        game_worth_add(world, entity);
        if (with_references)
            game_stack_set(world, entity, (GameStack){item, (int32_t)(i % 7)});
        else
            game_numbers_set(world, entity, (GameNumbers){item, (int32_t)(i % 7)});
    }
    own(trial)->snapshot = game_snapshot_create(world);
}

static void open_references(BenchTrial *trial)
{
    open_entities(trial, ROWS_IN_USE, true);
}

static void open_unchecked(BenchTrial *trial)
{
    open_references(trial);
    game_system_set_enabled(own(trial)->world, GAME_SYSTEM_APPRAISE, false);
    game_system_set_enabled(own(trial)->world, GAME_SYSTEM_APPRAISE_UNCHECKED, true);
}

static void open_many_rows(BenchTrial *trial)
{
    open_entities(trial, MANY_ROWS, true);
}

static void open_numbers(BenchTrial *trial)
{
    open_entities(trial, 0, false);
}

static void open_list(BenchTrial *trial)
{
    static const char fields[] = "\1\0\0\0tiles\0\0\22Layer\0\1\0\0\0item\0\0\10";
    open_rows(trial, 0);
    Packed *file = &own(trial)->file;
    free(file->bytes);
    *file = begin_packing(1);
    size_t start = begin_record(file, "Layer", 70);
    pack_bytes(file, fields, sizeof fields - 1);
    pack_number(file, 1, 4);
    pack_key(file, "ground");
    pack_number(file, trial->size, 4);
    for (size_t i = 0; i < trial->size; i++)
        pack_number(file, i, 4);
    end_record(file, start);
    end_packing(file);
}

static void update(BenchTrial *trial)
{
    game_update(own(trial)->world, BENCH_DT);
}

static void find_all(BenchTrial *trial)
{
    const Trial *state = own(trial);
    for (size_t i = 0; i < trial->size; i++)
        trial->tally += game_item_find(state->world, state->keys[bench_random(trial, trial->size)].text);
}

static void drop_copy(BenchTrial *trial)
{
    free(own(trial)->copy);
}

static void copy_tiles(BenchTrial *trial)
{
    const Packed *file = &own(trial)->file;
    own(trial)->copy =
        memcpy(bench_array(trial->size, 4), file->bytes + file->size - 8 - 4 * trial->size, 4 * trial->size);
}

static void save(BenchTrial *trial)
{
    bench_require(game_world_save_memory(own(trial)->world, &own(trial)->save) == WEFT_OK, "a save");
}

static void hash(BenchTrial *trial)
{
    trial->tally += game_world_hash(own(trial)->world) != 0;
}

static void take(BenchTrial *trial)
{
    bench_require(game_snapshot_take(own(trial)->world, own(trial)->snapshot) == WEFT_OK, "a snapshot");
}

static uint64_t sum_worth(BenchTrial *trial)
{
    uint64_t sum = 0;
    update(trial);
    GAME_EACH (own(trial)->world, Worth, it)
        sum += (uint64_t)it.worth->coins;
    return sum;
}

static uint64_t count_rows(BenchTrial *trial)
{
    return game_item_count(own(trial)->world);
}

static uint64_t digest_tiles(BenchTrial *trial)
{
    const GameLayer *layer = game_layer_row(own(trial)->world, 1);
    return bench_digest(layer ? (const void *)layer->tiles.items : own(trial)->copy, 4 * trial->size);
}

static void close_all(BenchTrial *trial)
{
    Trial *state = own(trial);
    game_snapshot_destroy(state->snapshot);
    game_buffer_release(state->world, &state->save);
    game_world_destroy(state->world);
    free(state->keys);
    free(state->file.bytes);
    free(state->copy);
    free(state);
}

const BenchContender read_weft = {open_references, NULL, update, sum_worth, close_all};
const BenchContender read_unchecked = {open_unchecked, NULL, update, sum_worth, close_all};
const BenchContender read_array = {open_numbers, NULL, update, sum_worth, close_all};
const BenchContender find_weft = {open_table, NULL, find_all, count_rows, close_all};
const BenchContender load_weft = {open_table, renew_world, load, count_rows, close_all};
const BenchContender load_list = {open_list, renew_world, load, digest_tiles, close_all};
const BenchContender copy_list = {open_list, drop_copy, copy_tiles, digest_tiles, close_all};
const BenchContender save_references = {open_references, NULL, save, sum_worth, close_all};
const BenchContender save_numbers = {open_numbers, NULL, save, sum_worth, close_all};
const BenchContender hash_references = {open_references, NULL, hash, sum_worth, close_all};
const BenchContender hash_numbers = {open_numbers, NULL, hash, sum_worth, close_all};
const BenchContender take_with_rows = {open_many_rows, NULL, take, sum_worth, close_all};
const BenchContender take_without_rows = {open_numbers, NULL, take, sum_worth, close_all};
