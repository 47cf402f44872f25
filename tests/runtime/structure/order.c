/* order_by, against a naive stable sort. */
#include "fixture.h"

#include <float.h>
#include <math.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define KEY(field) COMPARE(game_keys_get(world, a)->field, game_keys_get(world, b)->field)
#define FLOAT_KEY(field) compare_floats(game_keys_get(world, a)->field, game_keys_get(world, b)->field)
#define DEPTH(target) COMPARE(depth(target, a), depth(target, b))
#define PICK(array) (array)[random_below(&seed, COUNT(array))]

/* Each system, and what its keys mean. */
#define ORDERS(X)                                                                                            \
    X(ByFlag, KEY(flag))                                                                                     \
    X(ByLetter, COMPARE((uint8_t)game_keys_get(world, a)->letter, (uint8_t)game_keys_get(world, b)->letter)) \
    X(ByI8, KEY(i8))                                                                                         \
    X(ByI16, KEY(i16))                                                                                       \
    X(ByI32, KEY(i32))                                                                                       \
    X(ByI64, KEY(i64))                                                                                       \
    X(ByU8, KEY(u8))                                                                                         \
    X(ByU16, KEY(u16))                                                                                       \
    X(ByU32, KEY(u32))                                                                                       \
    X(ByU64, KEY(u64))                                                                                       \
    X(ByF32, FLOAT_KEY(f32))                                                                                 \
    X(ByF64, FLOAT_KEY(f64))                                                                                 \
    X(ByMood, KEY(mood))                                                                                     \
    X(ByFriend, KEY(friend_))                                                                                \
    X(ByNested, KEY(box.edge.top))                                                                           \
    X(ByF32Down, -FLOAT_KEY(f32))                                                                            \
    X(ByI64Down, -KEY(i64))                                                                                  \
    X(ByDepth, DEPTH(game_child_of_target))                                                                  \
    X(ByDepthDown, -DEPTH(game_child_of_target))                                                             \
    X(BySeveral, compare_several(a, b))

typedef struct Order {
    const char *name;
    int (*compare)(WeftEntity a, WeftEntity b);
} Order;

static uint64_t seed;
static WeftEntity cast[300]; /* some dead, some never made */

/* The run in progress. */
static struct {
    const Order *order; /* NULL: the body only notes letters */
    WeftEntity expected[COUNT(cast)];
    size_t count;
    size_t next;
    bool meddle;
    size_t visits;
} run;

static int compare_floats(double a, double b)
{
    bool a_is_number = a <= INFINITY, b_is_number = b <= INFINITY;
    return a_is_number && b_is_number ? COMPARE(a, b) : COMPARE(b_is_number, a_is_number);
}

static int depth(WeftEntity (*target)(const GameWorld *, WeftEntity), WeftEntity entity)
{
    int levels = 0;
    while ((entity = target(world, entity)) != WEFT_NO_ENTITY)
        levels++;
    return levels;
}

/* Each comparison weighs more than all after it. */
static int compare_several(WeftEntity a, WeftEntity b)
{
    return 16 * COMPARE(game_layer_get(world, a)->number, game_layer_get(world, b)->number) +
           8 * DEPTH(game_follows_target) - 4 * FLOAT_KEY(f64) + 2 * DEPTH(game_child_of_target) + KEY(mood);
}

static void visit(GameWorld *owner, WeftEntity entity);

#define DEFINE_ORDER(Name, comparison)                    \
    static int compare_##Name(WeftEntity a, WeftEntity b) \
    {                                                     \
        return comparison;                                \
    }                                                     \
    GAME_SYSTEM(Name, it)                                 \
    {                                                     \
        visit(it.world, it.entity);                       \
    }
ORDERS(DEFINE_ORDER)

#define LIST_ORDER(Name, comparison) {#Name, compare_##Name},
static const Order orders[] = {ORDERS(LIST_ORDER)};

/* Values near zero, for ties, and near the limits of every width. */
static uint64_t random_integer(void)
{
    uint64_t base = random_below(&seed, 2) ? 0 : (uint64_t)1 << (8 * random_below(&seed, 8) + 7);
    uint64_t value = base + random_below(&seed, 5) - 2;
    return random_below(&seed, 2) ? value : 0 - value;
}

static double random_float(void)
{
    static const double odd[] = {0.0,     -0.0,     NAN,   -NAN,   INFINITY, -INFINITY,
                                 FLT_MAX, -FLT_MAX, 1e-45, -1e-45, 5e-324};
    return random_below(&seed, 3) ? random_below(&seed, 41) / 4.0 - 5 : PICK(odd);
}

static void set_random_keys(GameKeys *keys)
{
    keys->flag = random_below(&seed, 2);
    keys->letter = (char)random_integer();
    keys->i8 = (int8_t)random_integer();
    keys->i16 = (int16_t)random_integer();
    keys->i32 = (int32_t)random_integer();
    keys->i64 = (int64_t)random_integer();
    keys->u8 = (uint8_t)random_integer();
    keys->u16 = (uint16_t)random_integer();
    keys->u32 = (uint32_t)random_integer();
    keys->u64 = random_integer();
    keys->f32 = (float)random_float();
    keys->f64 = random_float();
    keys->mood = (GameMood)random_below(&seed, 3);
    keys->friend_ = PICK(cast);
    keys->box.edge.top = (int16_t)random_integer();
}

/* Links point to older entities, so that none closes a cycle. */
static void link_to_an_elder(bool (*link)(GameWorld *, WeftEntity, WeftEntity), WeftEntity entity)
{
    WeftEntity target = PICK(cast);
    if (target < entity)
        link(world, entity, target);
}

static void change_something(void)
{
    WeftEntity *entity = &PICK(cast);
    bool alive = game_entity_alive(world, *entity);
    if (!alive)
        *entity = game_entity_create(world);
    switch (alive ? random_below(&seed, 12) : 0) {
    case 0:
        game_layer_set(world, *entity, (GameLayer){(int32_t)random_below(&seed, 3) - 1});
        set_random_keys(game_keys_add(world, *entity));
        break;
    case 1:
        game_entity_destroy(world, *entity);
        break;
    case 2:
        game_keys_remove(world, *entity);
        break;
    case 3:
        game_layer_remove(world, *entity);
        break;
    case 4:
        assert_true(game_hidden_remove(world, *entity) || game_hidden_add(world, *entity));
        break;
    case 5:
        game_child_of_unlink(world, *entity);
        break;
    case 6:
    case 7:
        link_to_an_elder(game_child_of_link, *entity);
        break;
    case 8:
        link_to_an_elder(game_follows_link, *entity);
        break;
    default:
        set_random_keys(game_keys_add(world, *entity));
    }
}

static bool matches(WeftEntity entity)
{
    return game_shown_has(world, entity) &&
           (run.order->compare != compare_BySeveral || game_layer_has(world, entity));
}

static WeftEntity next_expected(void)
{
    while (run.next < run.count) {
        if (matches(run.expected[run.next++]))
            return run.expected[run.next - 1];
    }
    return WEFT_NO_ENTITY;
}

static void visit(GameWorld *owner, WeftEntity entity)
{
    if (!run.order) {
        probe_note(game_world_user(owner), "%c", name_of(owner, entity));
        return;
    }
    if (entity != next_expected())
        fail_msg("%s is out of order at place %u", run.order->name, (unsigned)run.next);
    run.visits++;
    if (run.meddle)
        change_something();
}

static void expect_insertion_sort(void)
{
    run.count = run.next = 0;
    GAME_EACH (world, Shown, it) {
        if (!matches(it.entity))
            continue;
        size_t place = run.count++;
        for (; place > 0 && run.order->compare(run.expected[place - 1], it.entity) > 0; place--)
            run.expected[place] = run.expected[place - 1];
        run.expected[place] = it.entity;
    }
}

static void check_a_run(const Order *order)
{
    WeftSystemId id = weft_system_find(game_world_manager(world), order->name);
    run.order = order;
    run.meddle = random_below(&seed, 4) == 0;
    expect_insertion_sort();
    assert_true(game_system_set_enabled(world, id, true));
    assert_true(game_update(world, 0));
    game_system_set_enabled(world, id, false);
    assert_int_equal(next_expected(), WEFT_NO_ENTITY);
    run.order = NULL;
}

TEST(every_kind_of_key_orders_as_a_stable_sort_does_while_the_world_changes)
{
    static const int changes_per_frame[] = {0, 1, 1, 3, 10, 300};
    run.visits = 0;
    for (size_t index = 0; index < COUNT(orders); index++) {
        seed = index;
        memset(cast, 0, sizeof cast);
        for (int frame = 0; frame < 24; frame++) {
            if (frame == 16)
                game_world_clear(world);
            for (int left = frame % 16 == 2 ? 200 : PICK(changes_per_frame); left > 0; left--)
                change_something();
            check_a_run(&orders[index]);
        }
        game_world_clear(world);
    }
    assert_true(run.visits > 1000 * COUNT(orders));
}

static void change_and_check(int changes)
{
    for (; changes > 0; changes--)
        change_something();
    check_a_run(&orders[COUNT(orders) - 1]);
}

TEST(the_order_is_right_after_going_back_to_a_smaller_world_by_restore_or_load)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    seed = 1;
    memset(cast, 0, sizeof cast);
    change_and_check(20);
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    WeftEntity cast_then[COUNT(cast)];
    memcpy(cast_then, cast, sizeof cast);
    for (int round = 0; round < 4; round++) {
        change_and_check(600);
        assert_true(game_entity_count(world) > 128);
        assert_int_equal(round % 2 ? game_world_load_memory(world, save.data, save.size)
                                   : game_snapshot_restore(world, snapshot),
                         WEFT_OK);
        memcpy(cast, cast_then, sizeof cast);
        change_and_check(0);
    }
    game_buffer_release(world, &save);
    game_snapshot_destroy(snapshot);
}

static WeftEntity keyed(char letter, float key)
{
    WeftEntity entity = named(letter);
    game_keys_add(world, entity)->f32 = key;
    return entity;
}

TEST(both_zeros_tie_and_nan_comes_after_infinity)
{
    const float keys[] = {-NAN, INFINITY, 0.0f, -0.0f, NAN, 0.0f, -1.5f, -INFINITY, -2};
    for (size_t i = 0; i < COUNT(keys); i++)
        keyed((char)('a' + i), keys[i]);
    GAME_RUN_SYSTEM(world, ByF32, 0);
    assert_trace(probe, "h i g c d f b a e");
    GAME_RUN_SYSTEM(world, ByF32Down, 0);
    assert_trace(probe, "a e b c d f g i h");
}

TEST(ties_do_not_depend_on_earlier_runs)
{
    WeftEntity a = keyed('a', 3), b = keyed('b', 2);
    keyed('c', 1);
    GAME_RUN_SYSTEM(world, ByF32, 0);
    assert_trace(probe, "c b a");
    game_keys_get(world, a)->f32 = game_keys_get(world, b)->f32 = 1;
    GAME_RUN_SYSTEM(world, ByF32, 0);
    assert_trace(probe, "a b c");
}

TEST(depth_counts_ancestors_that_the_system_does_not_visit)
{
    WeftEntity deep = keyed('d', 0), shallow = keyed('s', 0), root = keyed('r', 0), unseen = named('u');
    game_child_of_link(world, deep, unseen);
    game_child_of_link(world, unseen, root);
    game_child_of_link(world, shallow, root);
    GAME_RUN_SYSTEM(world, ByDepth, 0);
    assert_trace(probe, "r s d");
}

TEST(ordering_allocates_nothing_once_warm)
{
    WeftEntity all[500];
    for (size_t i = 0; i < COUNT(all); i++)
        all[i] = keyed('k', 0);
    assert_true(GAME_RUN_SYSTEM(world, ByF32, 0));
    probe.refuse_all = true;
    for (size_t i = 0; i < COUNT(all); i++)
        game_keys_get(world, all[i])->f32 = -(float)i;
    assert_true(GAME_RUN_SYSTEM(world, ByF32, 0));
    assert_int_equal(probe.refusals, 0);
}

int test_order(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(every_kind_of_key_orders_as_a_stable_sort_does_while_the_world_changes),
        WORLD_TEST(the_order_is_right_after_going_back_to_a_smaller_world_by_restore_or_load),
        IN_BOTH(both_zeros_tie_and_nan_comes_after_infinity),
        IN_BOTH(ties_do_not_depend_on_earlier_runs),
        IN_BOTH(depth_counts_ancestors_that_the_system_does_not_visit),
        IN_BOTH(ordering_allocates_nothing_once_warm),
    };
    return cmocka_run_group_tests_name("order", tests, NULL, NULL);
}
