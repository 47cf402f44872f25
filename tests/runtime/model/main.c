/* Random histories, each checked against a naive model. */
#include "actions.h"
#include "carry.h"

#include <weft/extension.h>

static WeftExtension *extension; /* of some worlds */

enum { SEEDS = 8, STEPS = 1200 };

static size_t list_columns(unsigned bits, WeftComponentId *ids)
{
    size_t count = 0;
    for (unsigned column = PLAIN; column < model.columns; column++) {
        if (bits & BIT(column))
            ids[count++] = column;
    }
    return count;
}

static unsigned some_columns(uint32_t most)
{
    unsigned bits = 0;
    for (uint32_t count = roll(most + 1); count > 0; count--)
        bits |= BIT(PLAIN + roll(model.columns - PLAIN));
    return bits & ~BIT(LABEL);
}

static void make_families(void)
{
    for (Family *family = model.families; family < model.families + FAMILIES; family++) {
        if (family > &model.families[UNTAGGED]) {
            family->all = some_columns(1);
            family->any = some_columns(3);
            family->none = some_columns(2) & ~family->all;
        }
        WeftComponentId all[MOST_COLUMNS], any[MOST_COLUMNS], none[MOST_COLUMNS];
        WeftFamilyDesc desc = {all,  list_columns(family->all, all),  any, list_columns(family->any, any),
                               none, list_columns(family->none, none)};
        family->id = weft_family_create(model.manager, &desc);
    }
    model.families[UNTAGGED] =
        (Family){.all = BIT(PLAIN), .none = BIT(TAG) | DISABLING, .id = GAME_FAMILY_UNTAGGED};
}

/* Crowds fill whole blocks, and empty them again for another type to take. */
static void act_on_a_crowd(void)
{
    bool grow = roll(2);
    unsigned type = roll(2) ? ROCK : SHIP;
    for (size_t i = 0; i < (grow ? 130U : SHADOWS); i++) {
        if (grow)
            spawn(type);
        else if (now.shadows[i].has & BIT(type))
            destroy(&now.shadows[i]);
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
    uint32_t kind = roll(model.bare && (int)LINKS_END == OWNER ? 3 : 2);
    size_t changed = 0;
    for (Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++) {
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

static void check_a_reload(void)
{
    GameWorld *next = game_world_create_bare(&(WeftWorldDesc){.extension = extension});
    assert_true(weft_carry_state(model.manager, game_world_manager(next)));
    assert_true(weft_world_validate(game_world_manager(next)));
    WeftDifference difference;
    if (game_world_diff(model.world, next, &difference))
        fail_msg("%s", difference.text);
    game_world_destroy(next);
}

static void step_a_feature(void)
{
    const Feature *feature = pick_feature();
    if (feature->step)
        feature->step();
    else
        act();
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
        compact();
    else if (choice < 128 && nothing_listens())
        act_on_a_whole_family();
    else if (choice < 148)
        run_the_noticer();
    else if (choice < 168)
        check_the_watch();
    else if (choice < 176)
        take_or_restore();
    else if (choice < 184)
        save_or_load();
    else if (choice < 384)
        step_a_feature();
    else
        act();
    check_settled();
    assert_valid(model.manager, model.probe);
}

/* Returns its fixed memory, if it has any. */
static void *create_the_world(uint64_t seed)
{
    WeftWorldDesc desc = probe_desc(&model.probe);
    desc.extension = extension = seed % 4 < 2 ? declare_the_mod() : NULL;
    desc.uuid_seed = seed + 1;
    desc.threads = seed % 5 < 2 ? 3 : 1;
    if (seed % 2 == 0) /* the probe pads its blocks, which hides small overruns from a sanitizer */
        desc.allocator = (WeftAllocator){0};
#ifdef GAME_WORLD_BYTES
    if (seed % 3 == 0) {
        desc.memory_size = GAME_WORLD_BYTES + GAME_COMPACT_BYTES + 2 * GAME_SNAPSHOT_BYTES + GAME_SAVE_BYTES +
                           GAME_LOAD_BYTES + 2 * GAME_MERGE_BYTES + GAME_THREADS_BYTES(3);
        desc.memory_size += extension ? 4 * weft_extension_world_bytes(extension, SHADOWS) : 0;
        desc.memory = malloc(desc.memory_size);
    }
#endif
    model.starved = desc.allocator.allocate && !desc.memory;
    RETRYING(model.world = model.bare ? game_world_create_bare(&desc) : game_world_create(&desc));
    model.manager = game_world_manager(model.world);
    if (model.probe.status == WEFT_ERROR_THREAD) /* the platform has none */
        model.probe.errors = 0;
    for (model.columns = PLAIN; weft_component_kind(model.manager, model.columns); model.columns++)
        assert_true(model.columns < MOST_COLUMNS);
    return desc.memory;
}

static void play(uint64_t seed)
{
    /* Lower values are for prefabs. */
    model = (Model){
        .seed = seed * 0x9E3779B97F4A7C15U, .last_value = 100, .bare = seed % 8 == 2 || seed % 8 == 7};
    memset(&now, 0, sizeof now);
    void *memory = create_the_world(seed);
    TELL_FEATURES(start, ())
    start_rewinding();
    start_the_watch();
    make_families();
    start_mirroring();
    for (int i = 0; i < STEPS; i++) {
        /* A world takes short cuts until something listens. */
        model.may_listen = i >= STEPS / 4;
        step();
        if (i % 16 == 0)
            mirror_the_world();
        if (i % 100 == 99)
            check_a_reload();
    }
    check_world();
    stop_mirroring();
    TELL_FEATURES(stop, ())
    stop_rewinding();
    clear(game_world_destroy);
    free(memory);
    weft_extension_destroy(extension);
    assert_int_equal(model.probe.live_bytes, 0);
}

static unsigned long seed;

static unsigned long setting(const char *name, unsigned long fallback)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : fallback;
}

TEST(random_histories_agree_with_the_model)
{
    seed = setting("WEFT_MODEL_FIRST", 0);
    for (unsigned long end = seed + setting("WEFT_MODEL_SEEDS", SEEDS); seed < end; seed++)
        play(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_histories_agree_with_the_model)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (failures)
        print_error("with seed %lu\n", seed);
    return failures;
}
