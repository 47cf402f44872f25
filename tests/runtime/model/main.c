/* Random histories, each checked against a naive model. */
#include "actions.h"
#include "carry.h"

enum { SEEDS = 8, STEPS = 1200 };

static size_t list_columns(unsigned bits, WeftComponentId *ids)
{
    size_t count = 0;
    for (unsigned column = PLAIN; column < COLUMNS; column++) {
        if (bits & BIT(column))
            ids[count++] = column;
    }
    return count;
}

static unsigned some_columns(uint32_t most)
{
    unsigned bits = 0;
    for (uint32_t count = roll(most + 1); count > 0; count--)
        bits |= BIT(PLAIN + roll(COLUMNS - PLAIN));
    return bits;
}

static void make_families(void)
{
    for (Family *family = model.families; family < model.families + FAMILIES; family++) {
        if (family > &model.families[UNTAGGED]) {
            family->all = some_columns(1);
            family->any = some_columns(3);
            family->none = some_columns(2) & ~family->all;
        }
        WeftComponentId all[COLUMNS], any[COLUMNS], none[COLUMNS];
        WeftFamilyDesc desc = {all,  list_columns(family->all, all),  any, list_columns(family->any, any),
                               none, list_columns(family->none, none)};
        family->id = weft_family_create(model.manager, &desc);
    }
    model.families[UNTAGGED] = (Family){.all = BIT(PLAIN), .none = BIT(TAG), .id = GAME_FAMILY_UNTAGGED};
}

static void clear(void (*how)(GameWorld *world))
{
    for (Shadow *shadow = model.shadows; shadow < model.shadows + SHADOWS; shadow++) {
        shadow->has = 0;
        shadow->unsettled = true;
    }
    forget_events();
    model.clearing = true;
    how(model.world);
    model.clearing = false;
    check_all_told();
    for (const Shadow *shadow = model.shadows; shadow < model.shadows + SHADOWS; shadow++)
        assert_int_equal(shadow->attached, 0);
}

/* Crowds fill whole blocks, and empty them again for another type to take. */
static void act_on_a_crowd(void)
{
    bool grow = roll(2);
    unsigned type = roll(2) ? ROCK : SHIP;
    for (size_t i = 0; i < (grow ? 130U : SHADOWS); i++) {
        if (grow)
            spawn(type);
        else if (model.shadows[i].has & BIT(type))
            destroy(&model.shadows[i]);
        check_settled();
    }
}

static bool nothing_listens(void)
{
    for (const Family *family = model.families; family < model.families + FAMILIES; family++) {
        if (family->listener)
            return false;
    }
    return true;
}

/* The model cannot follow callbacks in the middle of one call. tests/runtime/bulk has those. */
static void act_on_a_whole_family(void)
{
    const Family *family = &model.families[roll(FAMILIES)];
    uint32_t kind = roll(model.bare && (int)COLUMNS == OWNER ? 3 : 2);
    size_t changed = 0;
    for (Shadow *shadow = model.shadows; shadow < model.shadows + SHADOWS; shadow++) {
        if (!shadow_matches(shadow, family))
            continue;
        changed += kind == 2 || (shadow->has >> TAG & 1) == kind;
        if (kind == 2)
            shadow_kill(shadow);
        else if (kind == 1)
            shadow_erase(shadow, TAG);
        else
            shadow_write(shadow, TAG, 0);
    }
    size_t (*const calls[])(GameWorld *, WeftFamilyId) = {game_tag_add_all, game_tag_remove_all,
                                                          game_entity_destroy_all};
    assert_int_equal(calls[kind](model.world, family->id), changed);
}

static void follow_move(UNUSED GameWorld *world, WeftEntity from, WeftEntity to, UNUSED void *user)
{
    shadow_of(from)->entity = to;
    move_in_the_watch(from, to);
    for (Shadow *shadow = model.shadows; shadow < model.shadows + SHADOWS; shadow++) {
        for (unsigned column = OWNER; column < COLUMNS; column++)
            shadow->values[column] = shadow->values[column] == from ? to : shadow->values[column];
    }
}

static void check_a_reload(void)
{
    GameWorld *next = game_world_create_bare(NULL);
    assert_true(weft_carry_state(model.manager, game_world_manager(next)));
    assert_true(weft_world_validate(game_world_manager(next)));
    WeftDifference difference;
    if (game_world_diff(model.world, next, &difference))
        fail_msg("%s", difference.text);
    game_world_destroy(next);
}

static void step(void)
{
    model.fuel = (int)roll(30);
    uint32_t choice = roll(1000);
    if (choice < 2)
        clear(game_world_clear);
    else if (choice < 12)
        act_on_a_crowd();
    else if (choice < 32)
        run_the_visitor();
    else if (choice < 52)
        loop_over_a_family();
    else if (choice < 92)
        run_a_reader();
    else if (choice < 112)
        check_world();
    else if (choice < 118)
        assert_int_equal(game_world_compact(model.world, follow_move, NULL), WEFT_OK);
    else if (choice < 128 && nothing_listens())
        act_on_a_whole_family();
    else if (choice < 148)
        run_the_noticer();
    else if (choice < 168)
        check_the_watch();
    else
        act();
    check_settled();
    assert_valid(model.manager, model.probe);
}

static void play(uint64_t seed)
{
    model = (Model){.seed = seed * 0x9E3779B97F4A7C15U, .bare = seed % 4 == 3};
    WeftWorldDesc desc = probe_desc(&model.probe);
    desc.uuid_seed = seed + 1;
    if (seed % 2 == 0) /* the probe pads its blocks, which hides small overruns from a sanitizer */
        desc.allocator = (WeftAllocator){0};
#ifdef GAME_WORLD_BYTES
    static unsigned char memory[GAME_WORLD_BYTES + GAME_COMPACT_BYTES + 2 * GAME_WATCH_BYTES(GamePlain)];
    desc.memory = seed % 3 ? NULL : memory;
    desc.memory_size = desc.memory ? sizeof memory : 0;
#endif
    model.world = model.bare ? game_world_create_bare(&desc) : game_world_create(&desc);
    model.manager = game_world_manager(model.world);
    reset_events();
    start_the_watch();
    make_families();
    for (int i = 0; i < STEPS; i++) {
        /* A world takes short cuts until something listens. */
        model.may_listen = i >= STEPS / 4;
        step();
        if (i % 100 == 99)
            check_a_reload();
    }
    check_world();
    clear(game_world_destroy);
    assert_int_equal(model.probe.live_bytes, 0);
}

static unsigned long seed, seeds = SEEDS;

TEST(random_histories_agree_with_the_model)
{
    for (seed = 0; seed < seeds; seed++)
        play(seed);
}

int main(void)
{
    const char *wanted = getenv("WEFT_MODEL_SEEDS");
    if (wanted)
        seeds = strtoul(wanted, NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_histories_agree_with_the_model)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (failures)
        print_error("with seed %lu\n", seed);
    return failures;
}
