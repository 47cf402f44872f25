/* On random worlds: a copy reads as its original does, also in fixed memory, and a failure leaves no trace.
 */
#include "fixture.h"

#include <math.h>

enum { ENTITIES = 90 };

static WeftEntity entities[ENTITIES];
static uint64_t seed;

static WeftEntity anyone(void)
{
    return entities[random_below(&seed, ENTITIES)];
}

static GameSundry random_sundry(void)
{
    GameSundry sundry;
    for (size_t i = 0; i < sizeof sundry; i++)
        ((unsigned char *)&sundry)[i] = (unsigned char)random_below(&seed, 256);
    sundry.name[random_below(&seed, sizeof sundry.name)] = 0;
    sundry.ready = random_below(&seed, 2);
    sundry.mood = random_below(&seed, 2) ? GAME_MOOD_ANGRY : GAME_MOOD_CALM;
    sundry.abilities &= GAME_ABILITY_DASH | GAME_ABILITY_SWIM;
    /* A save gives every NaN one form. MinGW's isnan warns of a conversion when given a double. */
    bool has_nan = isunordered(sundry.single, sundry.double_) || isunordered(sundry.place.x, sundry.place.y);
    return has_nan ? random_sundry() : sundry;
}

static void add_components(size_t index)
{
    WeftEntity entity = entities[index];
    uint32_t choices = random_below(&seed, 1 << 10);
    if (choices & 1 && index)
        game_child_of_link(world, entity, entities[random_below(&seed, index)]);
    if (choices & 2 && choices & 4 && index + 1 < ENTITIES)
        game_carried_by_link(world, entity, entities[index + 1 + random_below(&seed, ENTITIES - index - 1)]);
    if (choices & 8)
        game_chases_link(world, entity, anyone());
    if (choices & 16)
        game_aim_set(world, entity, (GameAim){anyone(), game_ship_has(world, entity) ? 5 : 3});
    for (size_t i = 0; choices & 2 && i < 2; i++)
        game_escort_add(world, entity)->ships[i] = anyone();
    if (choices & 32)
        game_sundry_set(world, entity, random_sundry());
    if (choices & 64)
        game_health_set(world, entity, (GameHealth){(int32_t)random_below(&seed, 9), 1});
    if (choices & 128)
        game_sprite_set(world, entity, (GameSprite){(int32_t)index});
    if (choices & 256)
        (choices & 512 ? game_idle_add : game_working_add)(world, entity);
    for (uint32_t i = random_below(&seed, 4); i; i--)
        game_route_push(world, entity, anyone());
    for (uint32_t i = random_below(&seed, 4); i; i--) {
        WeftEntity target = anyone();
        game_likes_set(world, entity, target, (GameLikes){(int32_t)i, anyone()});
    }
}

static void make_world(uint64_t first_seed, WeftWorldDesc desc)
{
    seed = first_seed;
    desc.uuid_seed = 1;
    world = game_world_create(&desc);
    for (size_t i = 0; i < ENTITIES; i++) {
        WeftEntity hole = game_entity_create(world);
        entities[i] = random_below(&seed, 4) ? game_entity_create(world) : game_ship_spawn(world, NULL);
        if (random_below(&seed, 2))
            game_entity_destroy(world, hole);
    }
    for (size_t i = 0; i < ENTITIES; i++)
        add_components(i);
}

static void end_world(void)
{
    assert_valid(game_world_manager(world), probe);
    on_call = NULL;
    game_world_destroy(world);
    assert_int_equal(probe.errors, 0);
    assert_int_equal(probe.live_bytes, 0);
}

typedef struct Group {
    WeftEntity members[ENTITIES];
    size_t count;
    char text[1 << 16];
} Group;

static Group original, copy;

static size_t place_in(const Group *group, unsigned long number)
{
    size_t place = 0;
    while (place < group->count && group->members[place] >> 24 != number)
        place++;
    return place;
}

/* The members' lines and the order of their children, with each member's number replaced by its place. */
static void describe(Group *group)
{
    char *out = group->text;
    for (size_t i = 0; i < group->count; i++) {
        for (const char *in = line_of(game_world_manager(world), group->members[i]); *in;) {
            char *end = NULL;
            size_t place = *in == '#' ? place_in(group, strtoul(in + 1, &end, 10)) : group->count;
            if (place < group->count) {
                out += sprintf(out, "@%d", (int)place);
                in = end;
            } else {
                *out++ = *in++;
            }
        }
        GAME_EACH_SOURCE (world, ChildOf, group->members[i], it) {
            out += sprintf(out, " %d", (int)place_in(group, (unsigned long)(it.entity >> 24)));
        }
        *out++ = '\n';
    }
    *out = 0;
}

static void choose_tree(void)
{
    original.count = game_entity_tree(world, entities[random_below(&seed, 10)], original.members, ENTITIES);
    describe(&original);
}

static void follow(UNUSED GameWorld *owner, WeftEntity saved, WeftEntity placed, UNUSED void *user)
{
    copy.members[place_in(&original, (unsigned long)(saved >> 24))] = placed;
}

static bool clone_tree(void)
{
    WeftEntity clone = game_entity_clone(world, original.members[0]);
    probe.fail_at = 0;
    copy.count = game_entity_tree(world, clone, copy.members, ENTITIES);
    return clone != WEFT_NO_ENTITY;
}

static WeftBuffer part;

static bool save_tree(void)
{
    copy = original;
    return game_world_save_entities(world, original.members, original.count, &part) == WEFT_OK;
}

static void stream_out(void)
{
    assert_true(save_tree());
    game_entity_destroy(world, original.members[0]);
}

static bool stream_in(void)
{
    return game_world_merge(world, part.data, part.size, &(GameWorld_MergeDesc){follow, NULL, true}) ==
           WEFT_OK;
}

static char line[1024];

/* The root's line is for a new entity of its type. */
static void format_root(void)
{
    memcpy(line, line_of(game_world_manager(world), original.members[0]), sizeof line);
    copy.members[0] =
        game_ship_has(world, original.members[0]) ? game_ship_spawn(world, NULL) : game_entity_create(world);
}

static bool parse_root(void)
{
    if (weft_entity_parse(game_world_manager(world), copy.members[0], line) != WEFT_OK)
        return false;
    const char *parsed = line_of(game_world_manager(world), copy.members[0]);
    assert_string_equal(line + strcspn(line, " "), parsed + strcspn(parsed, " "));
    return true;
}

typedef struct Operation {
    void (*prepare)(void);
    bool (*run)(void);
} Operation;

static const Operation operations[] = {
    {NULL, clone_tree}, {NULL, save_tree}, {stream_out, stream_in}, {format_root, parse_root}};

/* Returns whether an allocation was refused. */
static bool try_operation(const Operation *operation, size_t fail_at)
{
    choose_tree();
    if (operation->prepare)
        operation->prepare();
    start_noting();
    uint64_t hash = game_world_hash(world);
    probe.fail_at = fail_at ? probe.allocations + fail_at : 0;
    bool done = operation->run();
    probe.fail_at = 0;
    if (!done) {
        assert_one_error(probe, WEFT_ERROR_MEMORY, "memory");
        assert_int_equal(game_world_hash(world), hash);
        assert_trace(probe, "");
        assert_valid(game_world_manager(world), probe);
        assert_true(operation->run());
    }
    if (operation->run != parse_root) {
        describe(&copy);
        assert_string_equal(copy.text, original.text);
    }
    game_buffer_release(world, &part);
    end_world();
    return probe.refusals;
}

TEST(a_copy_reads_as_its_original)
{
    for (uint64_t i = 0; i < 160; i++) {
        probe = (Probe){0};
        make_world(i, probe_desc(&probe));
        try_operation(&operations[i % COUNT(operations)], 0);
    }
}

TEST(failing_each_allocation_in_turn_leaves_no_trace)
{
    for (size_t i = 0; i < 3 * COUNT(operations); i++) {
        size_t fail_at = 0;
        do {
            probe = (Probe){0};
            make_world(i, probe_desc(&probe));
        } while (try_operation(&operations[i % COUNT(operations)], ++fail_at));
        assert_true(fail_at > 2);
    }
}

TEST(fixed_memory_with_the_merge_bytes_is_enough_for_a_full_world)
{
    size_t size = GAME_WORLD_BYTES + GAME_SAVE_BYTES + GAME_MERGE_BYTES;
    probe = (Probe){0};
    WeftWorldDesc desc = {
        .user = &probe, .memory = malloc(size), .memory_size = size, .on_error = probe_on_error};
    world = game_world_create(&desc);
    static WeftEntity all[4000];
    for (size_t i = 0; i < COUNT(all); i++) {
        all[i] = i < COUNT(all) / 2 ? game_ship_spawn(world, NULL) : WEFT_NO_ENTITY;
        if (all[i]) {
            game_sundry_add(world, all[i]);
            game_title_assign(world, all[i], "as long as a title can ever be", 30);
            game_likes_link(world, all[i], all[0]);
            game_child_of_link(world, all[i], i ? all[i - 1] : WEFT_NO_ENTITY);
        }
    }
    assert_int_equal(game_entity_tree(world, game_entity_clone(world, all[0]), all + 2000, 2000), 2000);
    for (int round = 0; round < 3; round++) {
        assert_int_equal(game_world_save_entities(world, all, COUNT(all), &part), WEFT_OK);
        game_world_clear(world);
        assert_true(game_world_merge(world, part.data, part.size,
                                     &(GameWorld_MergeDesc){.keep_uuids = true}) == WEFT_OK);
        size_t count = 0;
        GAME_EACH (world, Living, it) {
            all[count++] = it.entity;
        }
        assert_int_equal(count, COUNT(all));
    }
    assert_int_equal(game_world_merge(world, part.data, part.size, NULL), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "4000");
    game_buffer_release(world, &part);
    end_world();
    free(desc.memory);
}

int test_properties(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_reads_as_its_original),
        cmocka_unit_test(failing_each_allocation_in_turn_leaves_no_trace),
        cmocka_unit_test(fixed_memory_with_the_merge_bytes_is_enough_for_a_full_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
