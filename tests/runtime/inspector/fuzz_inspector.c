/* Sends a game any bytes, and requests that are made from them so that most get past the first checks. */
#include "fuzzing.h"
#include "game.weft.h"
#include "village.h"
#include "wire.h"

/* For each kind of request, its parts: a number that is 0 or 1 (b), small (n) or a column (c); an entity (e),
 * a budget (B) or a small number of 8 bytes (w); a place (p); the text of a value (t). 0 and 1 stand for
 * themselves. */
static const char *const shapes[] = {
    "",    "",     "",      "w",    "bc1p1e", "e",  "epnn", "ecbnn", "bnnb001c10pnw01p",
    "b1e", "",     "",      "",     "bn",     "nb", "nB",   "wbb",   "",
    "ew",  "eept", "epnnn", "nece", "0t"};
static const char *const texts[] = {"{value: 1}",      "{value: -2.5e3}",    "{value: \"text\"}",
                                    "{value: true}",   "{value: beans}",     "{value: strong|lucky}",
                                    "{value: none}",   "{value: #16777216}", "{value: 'x'}",
                                    "{value: [1, 2]}", "{value: {x: 1}}",    "Hive"};

static size_t next(WeftIn *in, size_t bound)
{
    return (size_t)weft_in_number(in, 1) % bound;
}

/* Follows the schema, mostly down to a single value. */
static void put_place(WeftOut *out, WeftIn *in, const WeftManager *manager)
{
    uint32_t columns = weft_last_public_column(manager->schema) + 1,
             owner = (uint32_t)next(in, next(in, 2) ? 9 : columns + 4);
    const WeftType *type =
        owner < columns ? weft_data_type(manager, owner) : weft_singleton_type(manager, owner - columns);
    weft_out_number(out, owner < columns ? owner : 0x80000000U + owner - columns, 4);
    size_t at = out->size, steps = 0;
    weft_out_number(out, 0, 4);
    for (; type && type->field_count && next(in, 5); steps++) {
        size_t index = next(in, type->field_count);
        weft_out_number(out, index, 4);
        weft_out_number(
            out, next(in, type->fields[index].kind == WEFT_KIND_LIST ? 4 : type->fields[index].count), 4);
        type = type->fields[index].type;
    }
    weft_out_patch(out, at, steps);
}

static void put_part(WeftOut *out, char part, WeftIn *in, const WeftManager *manager)
{
    size_t columns = weft_last_public_column(manager->schema) + 1;
    if (part == 'e') {
        size_t number = next(in, 20);
        weft_out_number(out, number ? weft_entity_by_number(manager, number) : WEFT_ALL_SINGLETONS, 8);
    } else if (part == 'p') {
        put_place(out, in, manager);
    } else if (part == 't') {
        weft_out_text(out, texts[next(in, sizeof texts / sizeof *texts)]);
    } else if (part == 'w' || part == 'B') {
        weft_out_number(out, part == 'w' ? next(in, 8) : next(in, 256) << 11, 8);
    } else {
        weft_out_number(out,
                        part == '0' || part == '1' ? part == '1'
                                                   : next(in, part == 'b'   ? 2
                                                              : part == 'n' ? 8
                                                                            : columns),
                        4);
    }
}

static void make_request(WeftOut *out, WeftIn *in, const WeftManager *manager)
{
    size_t kind = next(in, sizeof shapes / sizeof *shapes);
    weft_out_cut(out, 0);
    weft_out_number(out, 0, 4);
    weft_out_number(out, kind, 4);
    weft_out_number(out, 1, 4);
    for (const char *part = shapes[kind]; *part; part++)
        put_part(out, *part, in, manager);
    size_t damage = next(in, 16);
    if (damage == 1)
        out->bytes[4 + next(in, out->size - 4)] = (unsigned char)next(in, 256);
    if (damage == 2)
        weft_out_cut(out, 4 + next(in, out->size - 4));
    weft_out_patch(out, 0, out->size - 4);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Wire wire;
    wire.disconnections = 0;
    WeftInspectorDesc options = wire_desc(&wire);
    GameWorld *world = game_world_create(&desc);
    WeftManager *manager = game_world_manager(world);
    REQUIRE(village_build(world, 92) && weft_inspector_start(manager, &options));
    wire_attach(&wire, manager);

    uint64_t hash = game_world_hash(world);
    WeftOut request = {.memory = manager->memory};
    for (WeftIn in = {data, size < 512 ? size : 512, false}; in.left;) {
        make_request(&request, &in, manager);
        bool only_reads = request.size < 8 || request.bytes[4] <= 12 || request.bytes[4] == 18;
        wire_say(&wire, manager, request.bytes, request.size);
        REQUIRE(!wire.disconnections && wire.from_game_size > 4);
        bool may_change = !only_reads && wire.from_game[4] == WEFT_ANSWER_OK, updates = !next(&in, 3);
        REQUIRE(may_change || game_world_hash(world) == hash);
        if (updates)
            game_update(world, 0.05F);
        if (may_change || updates)
            hash = game_world_hash(world);
    }
    wire_say(&wire, manager, data, size);
    REQUIRE(weft_world_validate(manager));
    game_world_destroy(world);
    REQUIRE(wire.disconnections == 1);
    return 0;
}
