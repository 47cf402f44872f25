/* Each change to a whole family, and each spawn of many, equals the obvious loop. */
#include "game.weft.h"
#include "world_fixture.h"

/* One of two worlds that get the same random calls. */
typedef struct Twin {
    Probe probe; /* first, as it is also the user of on_error */
    GameWorld *world;
    bool by_loop;
    uint64_t seed;
    uint64_t heard; /* a hash of all callbacks and results, in order */
    int fuel;
    WeftListenerId listener;
} Twin;

typedef struct Job {
    Twin *twin;
    uint32_t kind;
    WeftComponentId id;
    size_t changed;
} Job;

static void note(Twin *twin, uint64_t value)
{
    twin->heard = (twin->heard + value) * 0x9E3779B97F4A7C15U + 1;
}

static uint32_t roll(Twin *twin, size_t sides)
{
    return random_below(&twin->seed, sides);
}

void game_torch_on_attach(GameWorld *in, WeftEntity entity, UNUSED GameTorch *value)
{
    note(game_world_user(in), entity);
}

void game_torch_on_detach(GameWorld *in, WeftEntity entity, UNUSED GameTorch *value)
{
    note(game_world_user(in), ~entity);
}

static void change_one(WeftManager *manager, WeftEntity entity, void *user)
{
    Job *job = user;
    if (job->kind == 0) {
        job->changed += weft_entity_destroy(manager, entity);
    } else if (job->kind == 1) {
        job->changed += weft_component_remove(manager, entity, job->id);
    } else if (!weft_component_has(manager, entity, job->id)) {
        job->changed += job->id != GAME_COMPONENT_CROWN || game_crown_count(job->twin->world) < 70;
        weft_component_set(manager, entity, job->id, NULL);
    }
}

static void change_a_family(Twin *twin)
{
    WeftManager *manager = game_world_manager(twin->world);
    WeftFamilyId family = 1 + roll(twin, GAME_FAMILY_NOTABLE);
    Job job = {twin, roll(twin, 5), 1 + roll(twin, GAME_COMPONENT_FROZEN), 0};
    if (job.kind == 1 && roll(twin, 4) == 0)
        job.id = GAME_COMPONENT_CHILD_OF;
    if (twin->by_loop)
        weft_family_each(manager, family, change_one, &job);
    else
        job.changed = job.kind == 0   ? game_entity_destroy_all(twin->world, family)
                      : job.kind == 1 ? weft_component_remove_all(manager, family, job.id)
                                      : weft_component_add_all(manager, family, job.id);
    note(twin, job.changed);
}

static void spawn_a_crowd(Twin *twin)
{
    static WeftEntity made[1500];
    size_t count = roll(twin, roll(twin, 8) ? 200 : COUNT(made));
    uint32_t type = roll(twin, 4);
    GameTroll troll = {{2.5F}, {(int32_t)count, 1}};
    size_t done = 0;
    if (twin->by_loop) {
        static const GameEntity_Type types[] = {GAME_TYPE_ROCK, GAME_TYPE_TROLL, GAME_TYPE_KING,
                                                GAME_TYPE_GUARD};
        while (done < count &&
               (made[done] = game_entity_spawn(twin->world, types[type], type == 1 ? &troll : NULL)))
            done++;
    } else {
        done = type == 0   ? game_rock_spawn_many(twin->world, NULL, count, made)
               : type == 1 ? game_troll_spawn_many(twin->world, &troll, count, made)
               : type == 2 ? game_king_spawn_many(twin->world, NULL, count, made)
                           : game_guard_spawn_many(twin->world, NULL, count, made);
    }
    for (size_t i = 0; i < done; i++) {
        note(twin, made[i]);
        if (roll(twin, 10) == 0)
            game_entity_destroy(twin->world, made[i]);
        else if (i && roll(twin, 100) == 0)
            game_child_of_link(twin->world, made[i], made[0]);
    }
}

/* Now and then it changes the world too. It never destroys a newborn, which would end the loop above. */
static void hear(GameWorld *in, WeftEntity entity, void *user)
{
    Twin *twin = user;
    note(twin, entity);
    if (twin->fuel > 0 && roll(twin, 20) == 0) {
        twin->fuel--;
        if (roll(twin, 2))
            game_rock_spawn(in, NULL);
        else
            change_a_family(twin);
    }
}

static void step(Twin *twin)
{
    uint32_t choice = roll(twin, 10);
    twin->fuel = choice > 4 ? 3 : 0;
    if (choice == 0 && !game_listener_remove(twin->world, twin->listener))
        twin->listener = game_listener_add(twin->world, 1 + roll(twin, GAME_FAMILY_NOTABLE),
                                           &(GameListener){hear, hear, twin, 0});
    else if (choice <= 4)
        spawn_a_crowd(twin);
    else
        change_a_family(twin);
    assert_true(!twin->probe.errors || twin->probe.status == WEFT_ERROR_CAPACITY);
    assert_valid(game_world_manager(twin->world), twin->probe);
}

TEST(random_calls_equal_their_loops)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Twin twins[] = {{.seed = seed}, {.seed = seed, .by_loop = true}};
        for (size_t n = 0; n < COUNT(twins); n++) {
            WeftWorldDesc desc = probe_desc(&twins[n].probe);
            twins[n].world = seed % 2 ? game_world_create(&desc) : game_world_create_bare(&desc);
        }
        for (int i = 0; i < 150; i++) {
            step(&twins[0]);
            step(&twins[1]);
            assert_int_equal(twins[0].heard, twins[1].heard);
            assert_int_equal(game_world_hash(twins[0].world), game_world_hash(twins[1].world));
        }
        game_world_destroy(twins[0].world);
        game_world_destroy(twins[1].world);
    }
}

TEST(adding_gives_defaults_and_keeps_what_is_there)
{
    WeftEntity rocks[100];
    game_rock_spawn_many(world, NULL, COUNT(rocks), rocks);
    game_health_set(world, rocks[70], (GameHealth){1, 2});
    assert_int_equal(game_health_add_all(world, GAME_FAMILY_THAWED), 99);
    assert_true(game_health_get(world, rocks[70])->hp == 1 && game_health_get(world, rocks[71])->hp == 5);
    assert_int_equal(game_frozen_add_all(world, GAME_FAMILY_THAWED), 100);
    assert_int_equal(game_frozen_add_all(world, GAME_FAMILY_PLACE), 0);
    assert_int_equal(game_health_remove_all(world, GAME_FAMILY_NOTABLE), 100);
    assert_int_equal(game_entity_destroy_all(world, GAME_FAMILY_FROZEN), 100);
}

TEST(adding_stops_at_the_first_failure_and_reports_it_once)
{
    game_rock_spawn_many(world, NULL, 200, NULL);
    assert_int_equal(game_crown_add_all(world, GAME_FAMILY_ROCK), 70);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Crown");
    probe.refuse_all = true;
    assert_int_equal(game_health_add_all(world, GAME_FAMILY_ROCK), 0);
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Health");
}

TEST(unknown_ids_change_nothing_and_types_and_relations_cannot_be_added)
{
    WeftManager *manager = game_world_manager(world);
    game_rock_spawn(world, NULL);
    assert_int_equal(game_entity_destroy_all(world, WEFT_NO_FAMILY) + game_frozen_add_all(world, 1000), 0);
    assert_int_equal(weft_component_remove_all(manager, GAME_FAMILY_ROCK, 1000), 0);
    assert_int_equal(weft_component_add_all(manager, GAME_FAMILY_ROCK, GAME_COMPONENT_CHILD_OF), 0);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "without a target");
    assert_int_equal(weft_component_remove_all(manager, GAME_FAMILY_ROCK, GAME_COMPONENT_ROCK), 0);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "entity type");
}

TEST(a_crowd_that_finds_no_room_in_one_piece_is_spawned_all_the_same)
{
    probe.fail_at = probe.allocations + 12;
    assert_int_equal(game_troll_spawn_many(world, NULL, 2000, NULL), 2000);
    assert_int_equal(probe.refusals, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_calls_equal_their_loops),
        WORLD_TEST(adding_gives_defaults_and_keeps_what_is_there),
        WORLD_TEST(adding_stops_at_the_first_failure_and_reports_it_once),
        WORLD_TEST(unknown_ids_change_nothing_and_types_and_relations_cannot_be_added),
        WORLD_TEST(a_crowd_that_finds_no_room_in_one_piece_is_spawned_all_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
