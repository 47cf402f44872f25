/* How a client's world follows its server's. */
#include "game.weft.h"
#include "network.h"
#include "testing.h"

#include <weft/tables.h>
#include <weft/validate.h>

typedef struct Side {
    Probe probe;
    uint32_t number;
    GameWorld *world;
    WeftSession *session;
    size_t sent; /* bytes, in this tick */
    size_t most_sent;
    uint64_t digest;
} Side;

static Network network;
static Side sides[2];
#define server (sides[0].world)
#define client (sides[1].world)

void game_sprite_on_attach(GameWorld *world, UNUSED WeftEntity entity, GameSprite *sprite)
{
    sprite->texture = sprite->image + 100;
    probe_note(game_world_user(world), "attach%u", (unsigned)sprite->image);
}

void game_sprite_on_detach(GameWorld *world, UNUSED WeftEntity entity, GameSprite *sprite)
{
    probe_note(game_world_user(world), "detach%u", (unsigned)sprite->texture);
}

bool game_orc_on_create(GameWorld *world, UNUSED WeftEntity entity, UNUSED const GameOrc *values)
{
    assert_ptr_equal(world, server);
    return true;
}

void game_orc_on_restore(GameWorld *world, WeftEntity entity)
{
    const GameId *id = game_id_get(world, entity);
    probe_note(game_world_user(world), "restore%u", id ? (unsigned)id->number : 0);
}

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    Side *side = user;
    side->sent += size;
    for (size_t i = 0; i < size; i++)
        side->digest = side->digest * 1099511628211U + ((const unsigned char *)bytes)[i];
    network_send(&network, side->number, to, bytes, size);
}

static void make_worlds(void)
{
    network = (Network){.seed = 1, .delay = 3};
    for (Side *side = sides; side < sides + 2; side++) {
        *side = (Side){.number = side == sides ? WEFT_SERVER : 0};
        WeftWorldDesc desc = probe_desc(&side->probe);
        side->world = game_world_create(&desc);
        assert_int_equal(weft_tables_load(game_world_manager(side->world), "items.scene"), WEFT_OK);
    }
}

static void connect_side(Side *side, WeftSessionDesc desc)
{
    desc.send = send_packet;
    desc.user = side;
    desc.seed = 7;
    side->session = (side == sides ? game_server_create : game_client_create)(side->world, &desc);
}

static void run(uint32_t ticks)
{
    for (; ticks--; network.now++) {
        for (Side *side = sides; side < sides + 2; side++) {
            side->sent = 0;
            network_deliver(&network, side->number, side->session);
            if (side->session)
                weft_session_step(side->session, NULL);
            side->most_sent = side->sent > side->most_sent ? side->sent : side->most_sent;
        }
    }
}

static void begin(WeftSessionDesc desc)
{
    make_worlds();
    connect_side(&sides[0], desc);
    connect_side(&sides[1], desc);
    run(30);
}

static void end(void)
{
    for (Side *side = sides; side < sides + 2; side++) {
        if (side->probe.errors)
            fail_msg("%s", side->probe.message);
        assert_valid(game_world_manager(side->world), side->probe);
        /* One of each order. */
        weft_session_destroy(side == sides ? side->session : NULL);
        game_world_destroy(side->world);
        weft_session_destroy(side == sides ? NULL : side->session);
        assert_int_equal(side->probe.live_bytes, 0);
    }
    network_release(&network);
}

static WeftEntity orc(uint32_t number, int32_t x)
{
    return game_orc_spawn(server, &(GameOrc){.id = {number}, .spot = {x, 0, 0}, .brain = {9}});
}

static WeftEntity seen(uint32_t number)
{
    return game_by_id_find(client, number);
}

static void look(double x, double radius)
{
    assert_true(weft_session_set_view(sides[0].session, 0, (double[]){x, 0, 0}, radius));
}

static void note_arrival(GameWorld *world, WeftEntity entity, UNUSED void *user)
{
    probe_note(game_world_user(world), "heard%u", (unsigned)game_id_get(world, entity)->number);
}

TEST(an_entity_arrives_as_in_a_load_and_a_new_value_passes_its_hooks)
{
    begin((WeftSessionDesc){0});
    game_orc_listen(client, &(GameListener){.added = note_arrival});
    WeftEntity entity = orc(1, 0);
    game_sprite_set(server, entity, (GameSprite){.image = 2});
    game_angry_add(server, entity);
    run(10);
    assert_trace(sides[1].probe, "attach2 restore1 heard1");
    assert_true(game_angry_has(client, seen(1)) && !game_calm_has(client, seen(1)));
    assert_false(game_gold_has(client, seen(1)));
    assert_int_equal(game_brain_get(client, seen(1))->plan, 5);

    game_sprite_get(server, entity)->image = 3;
    game_id_set(server, entity, (GameId){4});
    game_calm_add(server, entity);
    game_holds_set(server, entity, (GameHolds){.item = game_item_find(server, "iron")});
    run(10);
    assert_trace(sides[1].probe, "detach102 attach3");
    assert_exactly(seen(1), WEFT_NO_ENTITY);
    assert_true(game_calm_has(client, seen(4)) && !game_angry_has(client, seen(4)));
    assert_int_equal(game_item_row(client, game_holds_get(client, seen(4))->item)->price, 9);

    game_entity_destroy(server, entity);
    run(10);
    assert_trace(sides[1].probe, "detach103");
    end();
}

TEST(a_parent_that_leaves_the_view_takes_only_the_clients_own_children_with_it)
{
    begin((WeftSessionDesc){0});
    WeftEntity parent = orc(1, 10);
    WeftEntity child = orc(2, 0);
    game_child_of_link(server, child, parent);
    run(10);
    WeftEntity label = game_entity_create(client);
    WeftEntity kept = seen(2);
    game_child_of_link(client, label, seen(1));
    look(0, 5);
    run(10);
    assert_false(game_entity_alive(client, label));
    assert_exactly(seen(2), kept);
    look(0, 10);
    run(10);
    assert_true(seen(1) && game_child_of_target(client, kept) == seen(1));

    game_child_of_unlink(server, child);
    game_child_of_link(server, parent, child);
    run(10);
    assert_exactly(game_child_of_target(client, seen(1)), kept);
    end();
}

TEST(a_disabled_entity_keeps_its_place)
{
    begin((WeftSessionDesc){0});
    look(0, 5);
    WeftEntity nearby = orc(1, 1);
    WeftEntity distant = orc(2, 100);
    game_asleep_add(server, nearby);
    game_asleep_add(server, distant);
    run(10);
    assert_true(seen(1) && !seen(2));
    end();
}

TEST(a_view_that_is_set_after_a_joining_players_first_step_comes_in_time)
{
    make_worlds();
    game_sprite_set(server, orc(1, 100), (GameSprite){.image = 1});
    orc(2, 0);
    connect_side(&sides[0], (WeftSessionDesc){0});
    connect_side(&sides[1], (WeftSessionDesc){0});
    while (!game_players_get(server)->present[0])
        run(1);
    look(0, 5);
    run(20);
    assert_trace(sides[1].probe, "restore2");
    end();
}

TEST(a_client_that_loses_its_server_joins_the_next)
{
    begin((WeftSessionDesc){0});
    WeftEntity first = orc(1, 0);
    run(10);
    WeftEntity old = seen(1);
    weft_session_destroy(sides[0].session);
    game_entity_destroy(server, first);
    orc(2, 0);
    sides[0].session =
        game_server_create(server, &(WeftSessionDesc){.send = send_packet, .user = sides, .seed = 8});
    run(40);
    assert_true(seen(2) && !game_entity_alive(client, old));
    end();
}

enum { HERD = 200 };

static void assert_client_follows(const WeftEntity *herd, double centre, double radius)
{
    size_t count = 0;
    for (uint32_t i = 0; i < HERD; i++) {
        const GameSpot *spot = game_spot_get(server, herd[i]);
        double x = spot->x - centre;
        bool is_near = x * x + spot->y * spot->y + spot->z * spot->z <= radius * radius;
        assert_int_equal(seen(i + 1) != WEFT_NO_ENTITY, is_near);
        assert_exactly(weft_session_entity(sides[1].session, herd[i]), seen(i + 1));
        if (!is_near)
            continue;
        count++;
        assert_memory_equal(game_spot_get(client, seen(i + 1)), spot, sizeof *spot);
        const GameHolds *holds = game_holds_get(server, herd[i]);
        if (holds)
            assert_exactly(game_holds_get(client, seen(i + 1))->mate,
                           weft_session_entity(sides[1].session, holds->mate));
        assert_exactly(game_child_of_target(client, seen(i + 1)),
                       weft_session_entity(sides[1].session, game_child_of_target(server, herd[i])));
        for (uint32_t j = 0; j < HERD; j++) {
            const GameAllied *link = seen(j + 1) ? game_allied_get(server, herd[i], herd[j]) : NULL;
            const GameAllied *copy = game_allied_get(client, seen(i + 1), seen(j + 1));
            assert_int_equal(copy ? copy->trust : 0, link ? link->trust : 0);
        }
    }
    assert_int_equal(game_orc_count(client), count);
}

static void stir(WeftEntity *herd, uint64_t *seed)
{
    uint32_t i = random_below(seed, HERD);
    uint32_t j = (i + 1 + random_below(seed, 5)) % HERD;
    switch (random_below(seed, 8)) {
    case 0:
        game_holds_set(server, herd[i], (GameHolds){.mate = herd[j]});
        break;
    case 1:
        game_allied_set(server, herd[i], herd[j], (GameAllied){1 + random_below(seed, 9)});
        break;
    case 2:
        game_allied_unlink(server, herd[i], herd[j]);
        break;
    case 3:
        if (i < HERD / 2 && j % 2) {
            game_child_of_link(server, herd[i], herd[HERD / 2 + j / 2]);
        } else if (i < HERD / 2) {
            game_entity_destroy(server, herd[i]);
            herd[i] = orc(i + 1, 0);
        }
        break;
    default:
        *game_spot_get(server, herd[i]) =
            (GameSpot){(int32_t)random_below(seed, 100) - 50, (int32_t)random_below(seed, 9),
                       (int32_t)random_below(seed, 9)};
    }
}

TEST(a_client_ends_equal_under_any_budget_and_with_handles_shared_or_not)
{
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = round;
        uint32_t budget = round / 2 ? 128 : 4000;
        begin((WeftSessionDesc){.bytes_per_tick = budget, .share_handles = round % 2});
        sides[0].most_sent = 0;
        network.jitter = 4;
        network.loss = 25;
        network.repeats = 10;
        WeftEntity herd[HERD];
        for (uint32_t i = 0; i < HERD; i++)
            herd[i] = orc(i + 1, (int32_t)i / 2 - 50);
        for (uint32_t spell = 0; spell < 4; spell++) {
            double centre = 0;
            double radius = 5 + random_below(&seed, 60);
            for (uint32_t tick = 0; tick < 60; tick++) {
                look(centre = tick * 0.5 - 15, radius);
                for (int edit = 0; edit < 6; edit++)
                    stir(herd, &seed);
                run(1);
            }
            run(200);
            assert_client_follows(herd, centre, radius);
        }
        assert_in_range(sides[0].most_sent, 1, budget);
        end();
    }
}

TEST(hidden_entities_leave_no_trace_in_the_bytes)
{
    uint64_t digests[2];
    for (uint32_t hidden = 0; hidden < 2; hidden++) {
        begin((WeftSessionDesc){.bytes_per_tick = 200});
        look(0, 50);
        WeftEntity distant = WEFT_NO_ENTITY;
        for (uint32_t i = 0; i < 100; i++) {
            for (uint32_t j = 0; j < 3 * hidden; j++) {
                game_entity_destroy(server, j ? WEFT_NO_ENTITY : distant);
                distant = orc(1000 + 3 * i + j, 52);
            }
            WeftEntity entity = orc(i + 1, (int32_t)i / 2);
            game_holds_set(server, entity, (GameHolds){.mate = distant});
            game_allied_link(server, entity, distant);
            run(i % 10 == 0);
            assert_exactly(weft_session_entity(sides[1].session, distant), WEFT_NO_ENTITY);
        }
        run(60);
        assert_int_equal(game_orc_count(client), 100);
        digests[hidden] = sides[0].digest;
        end();
    }
    assert_exactly(digests[0], digests[1]);
}

TEST(a_restore_keeps_the_survivors_and_a_clear_takes_all)
{
    begin((WeftSessionDesc){0});
    orc(1, 0);
    WeftSnapshot *snapshot = game_snapshot_create(server);
    game_snapshot_take(server, snapshot);
    orc(2, 0);
    run(10);
    WeftEntity first = seen(1);
    WeftEntity second = seen(2);
    assert_int_equal(game_snapshot_restore(server, snapshot), WEFT_OK);
    orc(3, 0);
    run(10);
    assert_true(seen(1) == first && seen(3) && !game_entity_alive(client, second));
    game_world_clear(server);
    orc(4, 0);
    run(10);
    assert_true(game_orc_count(client) == 1 && seen(4) && !game_entity_alive(client, first));
    game_update(server, 1);
    assert_one_error(sides[0].probe, WEFT_ERROR_MISUSE, "a session");
    weft_snapshot_destroy(snapshot);
    end();
}

static void fill_world(void)
{
    uint64_t seed = 1;
    WeftEntity first = orc(1, 0);
    WeftEntity second = orc(2, 3);
    orc(3, 100);
    game_child_of_link(server, second, first);
    game_allied_set(server, first, second, (GameAllied){7});
    game_sprite_set(server, second, (GameSprite){.image = 2});
    for (uint32_t i = 0; i < 1000; i++) {
        game_story_push(server, first, random_below(&seed, UINT32_MAX));
        game_log_push(server, i);
    }
}

TEST(whichever_allocation_fails_the_client_catches_up)
{
    for (Side *side = sides; side < sides + 2; side++) {
        for (size_t failing = 1, refusals = 1; refusals; failing++) {
            make_worlds();
            fill_world();
            side->probe.fail_at = side->probe.allocations + failing;
            for (Side *each = sides; each < sides + 2; each++) {
                while (!each->session)
                    connect_side(each, (WeftSessionDesc){0});
            }
            look(0, 10);
            run(70);
            side->probe.fail_at = 0;
            refusals = side->probe.refusals;
            assert_true(!side->probe.errors || side->probe.status == WEFT_ERROR_MEMORY);
            side->probe.errors = 0;
            assert_int_equal(game_orc_count(client), 2);
            assert_exactly(game_child_of_target(client, seen(2)), seen(1));
            assert_int_equal(game_allied_get(client, seen(2), seen(1))->trust, 7);
            assert_int_equal(game_sprite_get(client, seen(2))->texture, 102);
            assert_int_equal(game_story_get(client, seen(1))->count, 1000);
            assert_int_equal(game_log_get(client)->items[999], 999);
            end();
        }
    }
}

TEST(joining_many_entities_takes_little_longer_than_their_bytes_need)
{
    static const uint32_t budgets[] = {3000, 32768};
    for (size_t i = 0; i < COUNT(budgets); i++) {
        uint64_t seed = 1;
        make_worlds();
        network.loss = 2;
        for (uint32_t number = 1; number <= 40000; number++)
            game_spot_set(server, orc(number, 0),
                          (GameSpot){(int32_t)random_below(&seed, 1 << 24),
                                     (int32_t)random_below(&seed, 1 << 24),
                                     (int32_t)random_below(&seed, 1 << 24)});
        connect_side(&sides[0], (WeftSessionDesc){.bytes_per_tick = budgets[i]});
        connect_side(&sides[1], (WeftSessionDesc){0});
        while (!game_orc_count(client))
            run(1);
        uint32_t ticks = 1;
        for (; game_orc_count(client) < 40000; ticks++)
            run(1);
        /* Each has nine random bytes, and a number. */
        assert_in_range(ticks, 1, 3 * (40000 * 11 / budgets[i] + 1) / 2);
        end();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_arrives_as_in_a_load_and_a_new_value_passes_its_hooks),
        cmocka_unit_test(a_parent_that_leaves_the_view_takes_only_the_clients_own_children_with_it),
        cmocka_unit_test(a_disabled_entity_keeps_its_place),
        cmocka_unit_test(a_view_that_is_set_after_a_joining_players_first_step_comes_in_time),
        cmocka_unit_test(a_client_that_loses_its_server_joins_the_next),
        cmocka_unit_test(a_client_ends_equal_under_any_budget_and_with_handles_shared_or_not),
        cmocka_unit_test(hidden_entities_leave_no_trace_in_the_bytes),
        cmocka_unit_test(a_restore_keeps_the_survivors_and_a_clear_takes_all),
        cmocka_unit_test(whichever_allocation_fails_the_client_catches_up),
        cmocka_unit_test(joining_many_entities_takes_little_longer_than_their_bytes_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
