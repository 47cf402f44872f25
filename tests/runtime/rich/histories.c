/* Random histories of lists, links and states beside a naive model: with snapshots, saves and compaction, in
 * fixed memory, and with each allocation failing in turn. */
#include "fixture.h"

enum { PEOPLE = 12, MOST = 40 };

typedef struct Person {
    WeftEntity entity;
    int16_t steps[MOST];
    size_t step_count;
    bool has_path;
    WeftComponentId state;
    int32_t linked_at[PEOPLE]; /* also the link's data; 0: none */
} Person;

typedef struct Model {
    Person people[PEOPLE];
    int32_t time;
} Model;

static Model model, then;
static WeftSnapshot *snapshot;
static uint64_t seed;

static Person *person_of(WeftEntity entity)
{
    Person *person = model.people;
    while (person->entity != entity)
        person++;
    return person;
}

static void follow(UNUSED GameWorld *owner, WeftEntity from, WeftEntity to, UNUSED void *user)
{
    person_of(from)->entity = to;
}

static void check_links(size_t index)
{
    const Person *person = &model.people[index];
    int missing = 0;
    for (size_t other = 0; other < PEOPLE; other++)
        missing += (person->linked_at[other] != 0) + (model.people[other].linked_at[index] != 0);
    int32_t last = 0;
    GAME_EACH_TARGET (world, Likes, person->entity, it) {
        assert_true(it.likes->amount > last &&
                    it.likes->amount == person->linked_at[person_of(it.entity) - model.people]);
        assert_int_equal(it.likes->witness, it.entity);
        last = it.likes->amount;
        missing--;
    }
    last = 0;
    GAME_EACH_SOURCE (world, Likes, person->entity, it) {
        assert_true(it.likes->amount > last && it.likes->amount == person_of(it.entity)->linked_at[index]);
        last = it.likes->amount;
        missing--;
    }
    assert_int_equal(missing, 0);
}

static void check(void)
{
    assert_valid(game_world_manager(world), probe);
    for (const Person *person = model.people; person < model.people + PEOPLE; person++) {
        const GamePath *path = game_path_get(world, person->entity);
        assert_int_equal(path != NULL, person->has_path);
        assert_int_equal(path ? path->count : 0, person->step_count);
        for (size_t i = 0; i < person->step_count; i++)
            assert_true(path->items[i].x == person->steps[i] && path->items[i].near_ == person->entity);
        assert_int_equal(game_activity_get(world, person->entity), person->state);
        check_links((size_t)(person - model.people));
    }
}

static void change_path(Person *person)
{
    size_t index = random_below(&seed, person->step_count + 1);
    size_t after = person->step_count - index;
    int16_t *place = person->steps + index;
    if (person->step_count < MOST && random_below(&seed, 4)) {
        if (!game_path_insert(world, person->entity, index,
                              (GameStep){(int16_t)model.time, person->entity, 0}))
            return;
        memmove(place + 1, place, after * sizeof *place);
        *place = (int16_t)model.time;
        person->step_count++;
        person->has_path = true;
    } else if (game_path_erase(world, person->entity, index, after / 2)) {
        memmove(place, place + after / 2, (after - after / 2) * sizeof *place);
        person->step_count -= after / 2;
    }
}

static void change_world(uint32_t choice)
{
    WeftBuffer save = {0};
    if (choice == 0 && game_snapshot_take(world, snapshot) == WEFT_OK)
        then = model;
    else if (choice == 1 && then.time && game_snapshot_restore(world, snapshot) == WEFT_OK)
        model = then;
    else if (choice == 2 && game_world_save_memory(world, &save) == WEFT_OK)
        game_world_load_memory(world, save.data, save.size);
    else if (choice == 3)
        game_world_compact(world, follow, NULL);
    else if (choice == 4)
        GAME_RUN_SYSTEM(world, Replan, 0);
    game_buffer_release(world, &save);
    game_log_resize(world, 0);
}

static void step(void)
{
    size_t index = random_below(&seed, PEOPLE);
    size_t other = random_below(&seed, PEOPLE);
    Person *person = &model.people[index];
    WeftEntity target = model.people[other].entity;
    uint32_t choice = random_below(&seed, 100);
    model.time++;
    if (!person->entity) {
        person->entity = game_entity_create(world);
    } else if (choice < 10) {
        change_world(choice / 2);
    } else if (choice < 13) {
        game_entity_destroy(world, person->entity);
        *person = (Person){0};
        for (size_t i = 0; i < PEOPLE; i++)
            model.people[i].linked_at[index] = 0;
    } else if (choice < 16) {
        assert_int_equal(game_path_remove(world, person->entity), person->has_path);
        person->has_path = false;
        person->step_count = 0;
    } else if (choice < 26) {
        WeftComponentId tag = other % 2 ? GAME_COMPONENT_IDLE : GAME_COMPONENT_SLEEPING;
        person->state =
            weft_component_set(game_world_manager(world), person->entity, tag, NULL) ? tag : person->state;
    } else if (choice < 36) {
        assert_int_equal(game_likes_unlink(world, person->entity, target), person->linked_at[other] != 0);
        person->linked_at[other] = 0;
    } else if (choice < 60) {
        int32_t time = person->linked_at[other] ? person->linked_at[other] : model.time;
        person->linked_at[other] =
            game_likes_set(world, person->entity, target, (GameLikes){time, target}) ? time : 0;
    } else {
        change_path(person);
    }
}

static void play(const WeftWorldDesc *desc, uint64_t first_seed, int steps, int checks)
{
    model = then = (Model){0};
    seed = first_seed;
    world = game_world_create(desc);
    snapshot = world ? game_snapshot_create(world) : NULL;
    GamePath_Watch *watch = snapshot ? game_path_watch(world) : NULL;
    for (int i = 1; watch && i <= steps; i++) {
        int errors = probe.errors;
        step();
        if (i % (steps / checks) == 0 || probe.errors != errors)
            check();
        GAME_EACH_CHANGE (watch, Path, it) {
            assert_true(it.old || it.path);
        }
    }
    game_snapshot_destroy(snapshot);
    game_world_destroy(world);
    assert_int_equal(probe.live_bytes, 0);
}

TEST(random_histories_agree_with_the_model)
{
    for (uint64_t i = 1; i <= 6; i++) {
        WeftWorldDesc desc = probe_desc(&probe);
        desc.allocator = i % 2 ? desc.allocator : (WeftAllocator){0};
        play(&desc, i, 1500, 1500);
    }
    assert_int_equal(probe.errors, 0);
}

TEST(failing_each_allocation_in_turn_leaves_a_valid_world)
{
    size_t fail_at = 1;
    do {
        probe = (Probe){.fail_at = fail_at++};
        WeftWorldDesc desc = probe_desc(&probe);
        play(&desc, 7, 200, 1);
        assert_true(!probe.errors || probe.status == WEFT_ERROR_MEMORY);
    } while (probe.refusals);
    assert_true(fail_at > 100);
}

TEST(fixed_memory_holds_all_that_has_a_max)
{
    probe = (Probe){0};
    size_t size = GAME_WORLD_BYTES + GAME_SNAPSHOT_BYTES;
    WeftWorldDesc desc = {
        .user = &probe, .memory = malloc(size), .memory_size = GAME_WORLD_BYTES, .on_error = probe_on_error};
    world = game_world_create(&desc);
    WeftEntity first = game_entity_create(world);
    for (int i = 1; i < 110000; i++) {
        WeftEntity entity = game_entity_create(world);
        assert_true(game_knows_link(world, entity, entity) && game_knows_link(world, entity, first));
        for (int item = 0; i <= 300 && item < 6; item++)
            assert_non_null(game_numbers_push(world, entity, item));
    }
    game_world_destroy(world);

    desc.memory_size = size;
    play(&desc, 8, 300, 3);
    assert_int_equal(probe.errors, 0);
    free(desc.memory);
}

int test_histories(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_histories_agree_with_the_model),
        cmocka_unit_test(failing_each_allocation_in_turn_leaves_a_valid_world),
        cmocka_unit_test(fixed_memory_holds_all_that_has_a_max),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
