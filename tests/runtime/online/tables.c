/* Clients get the server's rows. */
#include "party.h"

#include "modules/replication/rows.h"

#include <weft/scene.h>

static GameItem_Id item(const Machine *machine, const char *key)
{
    GameItem_Id id = game_item_find(machine->world, key);
    assert_int_not_equal(id, WEFT_NO_ROW);
    return id;
}

static int32_t price(const Machine *machine, const char *key)
{
    return game_item_row(machine->world, item(machine, key))->price;
}

/* The key names that row in the state, in events both ways, and in input. */
static void assert_travels(Machine *client, const char *key)
{
    Machine *server = &machines[SERVER];
    game_bag_assign(server->world, hero_of(server, 0), (GameItem_Id[]){item(server, key)}, 1);
    for (int tick = 0, offer_at = server->joins ? 0 : 100; tick < 200; tick++) {
        if (tick == offer_at)
            game_offer_emit(server->world, (GameOffer){item(server, key)});
        party_run(1);
        const GameBag *bag = game_bag_get(client->world, hero_of(client, 0));
        assert_true(!bag || !bag->count || bag->items[0] != WEFT_NO_ROW);
    }
    assert_int_equal(game_bag_get(client->world, hero_of(client, 0))->items[0], item(client, key));
    client->pad.held = item(client, key);
    game_order_emit(client->world, (GameOrder){.item = item(client, key)});
    party_run(2);
    assert_int_equal(game_hand_get(client->world, hero_of(client, 0))->item, item(client, key));
    bool was_held = false;
    for (int tick = 0; tick < 100; tick++) {
        party_run(1);
        was_held |= game_hand_get(server->world, hero_of(server, 0))->item == item(server, key);
    }
    assert_true(was_held);
    int heard = 0;
    GAME_EACH_EVENT (client->world, Offer, it)
        heard += it.offer->item == item(client, key) ? 1 : 100;
    GAME_EACH_EVENT (server->world, Order, it)
        heard += it.order->item == item(server, key) ? 10 : 100;
    assert_int_equal(heard, 11);
    game_offer_clear(client->world);
    game_order_clear(server->world);
}

static Machine *begin_with_hero(bool is_bad)
{
    party_begin(is_bad);
    Machine *server = machine_start(SERVER, NULL);
    spawn_hero(0);
    return server;
}

TEST(an_edit_on_the_server_reaches_a_client_that_plays_on)
{
    for (int is_bad = 0; is_bad < 2; is_bad++) {
        Machine *server = begin_with_hero(is_bad);
        Machine *client = machine_start(0, NULL);
        party_run(100);
        assert_travels(client, "sword");
        WeftEntity hero = hero_of(client, 0);
        machine_load(server, "edited.scene");
        assert_travels(client, "gem");
        assert_int_equal(price(client, "apple"), 2);
        assert_string_equal(game_item_key(client->world, item(client, "sword")), "blade");
        assert_int_equal(hero_of(client, 0), hero);
        assert_int_equal(client->joins, 1);
        party_end();
    }
}

TEST(a_client_may_come_with_other_rows_or_none)
{
    static const char *const files[] = {"items.scene", "edited.scene", "mod.scene", NULL};
    for (size_t i = 0; i < COUNT(files); i++) {
        machine_load(begin_with_hero(true), "edited.scene");
        Machine *client = machine_prepare(0, NULL);
        if (files[i])
            machine_load(client, files[i]);
        machine_connect(client);
        assert_travels(client, "gem");
        assert_travels(client, "apple");
        assert_int_equal(price(client, "blade"), 25);
        party_end();
    }
}

TEST(a_row_that_only_the_client_has_is_none_to_the_server)
{
    Machine *server = begin_with_hero(false);
    Machine *client = machine_prepare(0, NULL);
    machine_load(client, "mod.scene");
    machine_connect(client);
    game_order_emit(client->world, (GameOrder){.item = item(client, "wand")});
    party_run(60);
    int orders = 0;
    GAME_EACH_EVENT (server->world, Order, it)
        orders += it.order->item == WEFT_NO_ROW ? 1 : 100;
    assert_int_equal(orders, 1);
    assert_int_equal(price(client, "wand"), 7);
    party_end();
}

TEST(only_the_names_of_prefabs_are_sent)
{
    machine_load(begin_with_hero(false), "edited.scene");
    Machine *client = machine_start(0, NULL);
    party_run(60);
    GamePrefab_Id trap = game_item_row(client->world, item(client, "gem"))->drops;
    assert_string_equal(game_prefab_key(client->world, trap), "Trap");
    assert_null(game_prefab_row(client->world, trap));
    assert_int_equal(game_prefab_spawn(client->world, trap), WEFT_NO_ENTITY);
    const WeftPrefab *rust = game_prefab_row(client->world, game_prefab_find(client->world, "Rust"));
    assert_string_equal(game_secret_of_prefab(rust)->text, "own");
    party_end();
}

TEST(large_tables_arrive_though_the_server_loads_again_meanwhile)
{
    Machine *server = begin_with_hero(true);
    Machine *client = machine_start(0, NULL);
    party_run(100);
    machine_load(server, "large.scene");
    party_run(5);
    machine_load(server, "edited.scene");
    party_run(300);
    assert_travels(client, "gem");
    const GameLayer *layer = game_layer_row(client->world, game_layer_find(client->world, "large"));
    assert_int_equal(layer->cells.count, 200001);
    assert_int_equal(layer->cells.items[200000], 9);
    assert_int_equal(client->joins, 1);
    party_end();
}

TEST(rows_that_a_client_has_are_not_sent)
{
    Machine *server = begin_with_hero(false);
    machine_load(server, "large.scene");
    Machine *client = machine_prepare(0, NULL);
    machine_load(client, "items.scene");
    machine_load(client, "large.scene");
    machine_connect(client);
    assert_travels(client, "sword");
    assert_in_range(weft_session_stats(client->session).bytes_received, 1, 20000);
    party_end();
}

TEST(a_client_follows_its_next_server_too)
{
    Machine *server = begin_with_hero(false);
    Machine *client = machine_start(0, NULL);
    machine_load(server, "mod.scene");
    assert_travels(client, "wand");
    machine_stop(server);
    machine_load(machine_prepare(SERVER, NULL), "edited.scene");
    machine_connect(server);
    spawn_hero(0);
    party_run(100);
    assert_travels(client, "gem");
    party_end();
}

TEST(a_client_cannot_load_tables)
{
    begin_with_hero(false);
    Machine *client = machine_start(0, NULL);
    assert_int_equal(weft_tables_load(client->manager, "mod.scene"), WEFT_ERROR_MISUSE);
    assert_one_error(client->probe, WEFT_ERROR_MISUSE, "load tables");
    party_end();
}

TEST(a_lack_of_memory_for_rows_is_made_good)
{
    for (uint32_t side = 0; side <= SERVER; side += SERVER) {
        for (size_t allowed = 0, refusals = 1; refusals; allowed++) {
            Machine *server = begin_with_hero(false);
            Machine *client = machine_start(0, NULL);
            party_run(40);
            machine_load(server, "edited.scene");
            machines[side].probe.fail_at = machines[side].probe.allocations + allowed + 1;
            party_run(10);
            machines[side].probe.fail_at = 0;
            refusals = machines[side].probe.refusals;
            assert_true(refusals || allowed);
            party_run(60);
            machines[side].probe.errors = 0;
            assert_travels(client, "gem");
            party_end();
        }
    }
}

/* Through the connection of an honest machine. */
static void forge_message(const Machine *from, uint32_t kind, const void *bytes, size_t size)
{
    unsigned char room[2];
    WeftBitWriter head = {room, sizeof room, 0};
    weft_bits_put(&head, kind, WEFT_MESSAGE_KIND_BITS);
    assert_true(weft_session_post(from->session, from->session->connections, &head, bytes, size));
}

TEST(damaged_rows_end_the_connection_and_change_nothing)
{
    Machine *server = begin_with_hero(false);
    Machine *client = machine_start(0, NULL);
    party_run(40);
    forge_message(server, WEFT_ROWS_MESSAGE, "\3no rows", 8);
    party_run(60);
    assert_one_error(client->probe, WEFT_ERROR_FORMAT, "the server's tables");
    forge_message(server, WEFT_ROWS_MESSAGE, NULL, 0);
    party_run(60);
    assert_int_equal(client->joins, 3);
    assert_travels(client, "sword");
    party_end();
}

TEST(a_client_can_neither_send_rows_nor_name_one_that_is_not_there)
{
    enum { ORDER = 1, ORDER_BYTES = 5 };
    Machine *server = begin_with_hero(false);
    Machine *client = machine_start(0, NULL);
    party_run(40);
    uint64_t dropped = weft_session_stats(server->session).packets_dropped;
    forge_message(client, WEFT_ROWS_MESSAGE, "\3", 1);
    unsigned char bytes[8];
    WeftBitWriter out = {bytes, sizeof bytes, 0};
    weft_delta_put(&out, (unsigned char[ORDER_BYTES]){3}, (unsigned char[ORDER_BYTES]){0}, ORDER_BYTES);
    forge_message(client, ORDER, bytes, weft_bits_size(&out));
    party_run(20);
    assert_int_equal(weft_session_stats(server->session).packets_dropped, dropped + 1);
    GameOrder order = {.item = 1};
    assert_int_equal(weft_event_read(server->manager, GAME_EVENT_ORDER, &order, 1), 1);
    assert_int_equal(order.item, WEFT_NO_ROW);
    party_end();
}

int run_table_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_on_the_server_reaches_a_client_that_plays_on),
        cmocka_unit_test(a_client_may_come_with_other_rows_or_none),
        cmocka_unit_test(a_row_that_only_the_client_has_is_none_to_the_server),
        cmocka_unit_test(only_the_names_of_prefabs_are_sent),
        cmocka_unit_test(large_tables_arrive_though_the_server_loads_again_meanwhile),
        cmocka_unit_test(rows_that_a_client_has_are_not_sent),
        cmocka_unit_test(a_client_follows_its_next_server_too),
        cmocka_unit_test(a_client_cannot_load_tables),
        cmocka_unit_test(a_lack_of_memory_for_rows_is_made_good),
        cmocka_unit_test(damaged_rows_end_the_connection_and_change_nothing),
        cmocka_unit_test(a_client_can_neither_send_rows_nor_name_one_that_is_not_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
