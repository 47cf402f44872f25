/* Clearing, snapshots, saves and compaction. */
#include "actions.h"

enum { SNAPSHOTS = 2 };

typedef struct Past {
    State state;
    uint64_t hash;
    bool exists;
} Past;

static WeftSnapshot *snapshots[SNAPSHOTS];
static WeftBuffer save;
static Past taken[SNAPSHOTS], saved;
static State before;

void start_rewinding(void)
{
    saved.exists = false;
    for (size_t i = 0; i < SNAPSHOTS; i++) {
        RETRYING(snapshots[i] = game_snapshot_create(model.world));
        taken[i].exists = false;
    }
}

void stop_rewinding(void)
{
    for (size_t i = 0; i < SNAPSHOTS; i++)
        game_snapshot_destroy(snapshots[i]);
    game_buffer_release(model.world, &save);
}

static void begin_clearing(void)
{
    for (Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++) {
        shadow->has = 0;
        shadow->unsettled = true;
    }
    model.clearing = true;
}

static void end_clearing(void)
{
    model.clearing = false;
    check_all_told();
    for (const Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++)
        assert_int_equal(shadow->attached, 0);
}

void clear(void (*how)(GameWorld *world))
{
    begin_clearing();
    forget_events();
    now.singletons = (Shadow){0};
    now.has_picture = false;
    now.likes.count = now.waiting.count = now.alarm_count = 0;
    memset(now.away, 0, sizeof now.away);
    how(model.world);
    end_clearing();
}

static void remember(Past *past)
{
    past->state = now;
    past->hash = game_world_hash(model.world);
    past->exists = true;
}

static void go_back(const Past *past)
{
    before = now;
    now = past->state;
    for (Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++) {
        shadow->has &= ~LOCALS;
        shadow->told = 0;
        shadow->attached = 0;
        shadow->unsettled = true;
    }
    TELL_FEATURES(rewound, (&before))
    assert_int_equal(game_world_hash(model.world), past->hash);
}

/* What owns a resource prevents snapshots. */
static void release_resources(WeftSnapshot *snapshot)
{
    if (model.bare || !shadow_count(&(Family){.any = BIT(HOOKED) | BIT(SHIP)}))
        return;
    assert_int_equal(game_snapshot_take(model.world, snapshot), WEFT_ERROR_MISUSE);
    assert_one_error(model.probe, WEFT_ERROR_MISUSE, "");
    model.fuel = 0;
    for (Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++) {
        if (shadow->has & BIT(SHIP))
            destroy(shadow);
        else if (shadow->has & BIT(HOOKED))
            remove_component(shadow, HOOKED);
        check_settled();
    }
}

void take_or_restore(void)
{
    size_t n = roll(SNAPSHOTS);
    release_resources(snapshots[n]);
    if (!taken[n].exists || roll(2)) {
        RETRYING(game_snapshot_take(model.world, snapshots[n]));
        remember(&taken[n]);
        return;
    }
    RETRYING(game_snapshot_restore(model.world, snapshots[n]));
    go_back(&taken[n]);
    for (Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++) {
        for (unsigned family = 0; family < FAMILIES; family++)
            shadow->told |= shadow_matches(shadow, &model.families[family]) ? BIT(family) : 0;
    }
    check_world();
    check_the_watch();
}

static void fill_from_the_save(void)
{
    end_clearing();
    go_back(&saved);
}

void save_or_load(void)
{
    if (!saved.exists || roll(2)) {
        RETRYING(game_world_save_memory(model.world, &save));
        remember(&saved);
        return;
    }
    begin_clearing();
    expect_arrival(fill_from_the_save, true);
    RETRYING(game_world_load_memory(model.world, save.data, save.size));
    finish_arrival();
    check_settled();
    check_world();
    check_the_watch();
}

static void follow_move(UNUSED GameWorld *world, WeftEntity from, WeftEntity to, void *user)
{
    Mapping *mapping = user;
    mapping->from[mapping->count] = from;
    mapping->to[mapping->count++] = to;
    shadow_of(from)->entity = to;
    move_in_the_watch(from, to);
}

void compact(void)
{
    Mapping mapping = {0};
    RETRYING(game_world_compact(model.world, follow_move, &mapping));
    remap_everything(&mapping);
    TELL_FEATURES(compacted, ())
    check_world();
}
