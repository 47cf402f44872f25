/* A client needs only the mods that replicate something. */
#include "party.h"

#include <weft/reflect.h>

enum { MAGIC = 1, ADMIN = 2, HUD = 4 };

static const WeftFieldDesc amount = {.name = "amount", .kind = WEFT_KIND_I32};

static void declare(WeftExtension *extension, const char *mod, WeftDeclarationDesc desc)
{
    desc.fields = &amount;
    desc.field_count = 1;
    assert_int_equal(weft_extension_set_mod(extension, mod), WEFT_OK);
    assert_int_equal(weft_extension_add(extension, &desc), WEFT_OK);
}

/* The others' names come before Magic's, and so shift its ids. */
static WeftExtension *mods(unsigned which)
{
    WeftExtension *extension = weft_extension_create(NULL);
    if (which & MAGIC) {
        declare(extension, "magic", (WeftDeclarationDesc){.name = "Mana", .replicate = WEFT_REPLICATE_ALL});
        declare(extension, "magic",
                (WeftDeclarationDesc){WEFT_DECLARE_EVENT, "Spell", .replicate = WEFT_REPLICATE_ALL});
    }
    if (which & ADMIN) {
        declare(extension, "admin", (WeftDeclarationDesc){.name = "Ban"});
        declare(extension, "admin", (WeftDeclarationDesc){.kind = WEFT_DECLARE_SINGLETON, .name = "Bans"});
        declare(extension, "admin", (WeftDeclarationDesc){.kind = WEFT_DECLARE_EVENT, .name = "Alarm"});
        declare(extension, "admin", (WeftDeclarationDesc){.kind = WEFT_DECLARE_EVENT, .name = "Audit"});
    }
    if (which & HUD)
        declare(extension, "hud", (WeftDeclarationDesc){WEFT_DECLARE_EVENT, "Beep", .local = true});
    return extension;
}

static void add_amount(WeftManager *manager, const void *event, float dt, void *sum)
{
    (void)manager;
    (void)dt;
    *(int32_t *)sum += *(const int32_t *)event;
}

static void assert_magic_works(const Machine *client)
{
    WeftManager *server = machines[SERVER].manager;
    int32_t heard = 0;
    weft_system_create(client->manager, &(WeftSystemDesc){.event = weft_event_find(client->manager, "Spell"),
                                                          .on_event = add_amount,
                                                          .user = &heard,
                                                          .local = true});
    party_run(40);
    weft_component_set(server, hero_of(&machines[SERVER], 0), weft_component_find(server, "Mana"),
                       &(int32_t){5});
    weft_event_emit(server, weft_event_find(server, "Spell"), &(int32_t){7});
    party_run(40);
    assert_string_equal(client->refusal, "");
    const int32_t *mana =
        weft_component_get(client->manager, hero_of(client, 0), weft_component_find(client->manager, "Mana"));
    assert_int_equal(*mana, 5);
    assert_int_equal(heard, 7);
}

TEST(mods_that_replicate_nothing_may_differ)
{
    static const unsigned pairs[][2] = {{ADMIN, 0}, {0, HUD}, {ADMIN, HUD}, {HUD, ADMIN}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        party_begin(false);
        machine_start(SERVER, mods(MAGIC | pairs[i][0]));
        spawn_hero(0);
        assert_magic_works(machine_start(0, mods(MAGIC | pairs[i][1])));
        party_end();
    }
}

TEST(a_mod_that_replicates_is_needed_on_both_sides)
{
    party_begin(false);
    machine_start(SERVER, mods(MAGIC | ADMIN));
    Machine *client = machine_start(0, NULL);
    party_run(40);
    assert_string_equal(client->refusal, "cannot play with the server: the mod \"magic\" is missing here");
    party_end();
}

TEST(a_server_that_carries_a_missing_mods_data_takes_plain_clients)
{
    party_begin(false);
    Machine *server = machine_prepare(SERVER, mods(MAGIC));
    weft_component_set(server->manager, spawn_hero(0), weft_component_find(server->manager, "Mana"), NULL);
    assert_int_equal(game_world_save(server->world, "carried.save"), WEFT_OK);
    machine_stop(server);

    WeftExtension *extension = mods(0);
    assert_int_equal(weft_extension_add_save(extension, "carried.save"), WEFT_OK);
    machine_start(SERVER, extension);
    assert_int_equal(game_world_load(server->world, "carried.save"), WEFT_OK);
    Machine *client = machine_start(0, NULL);
    party_run(40);
    assert_int_not_equal(hero_of(client, 0), WEFT_NO_ENTITY);
    party_end();
}

/* With ADMIN, the server has a list and relations of its own, which come first in their tables. */
static WeftExtension *with_each_kind(unsigned which)
{
    static const WeftFieldDesc spirit[] = {{.name = "foe", .kind = WEFT_KIND_ENTITY},
                                           {.name = "x", .kind = WEFT_KIND_F32, .step = 0.5},
                                           {.name = "held", .kind = WEFT_KIND_REFERENCE, .table = "Item"}};
    static const WeftFieldDesc player = {.name = "player", .kind = WEFT_KIND_U8};
    static const WeftDeclarationDesc descs[] = {
        {.name = "Spirit", .fields = spirit, .field_count = 3, .replicate = WEFT_REPLICATE_ALL},
        {.name = "Cursed", .replicate = WEFT_REPLICATE_ALL},
        {.name = "Runes",
         .fields = &amount,
         .field_count = 1,
         .list = true,
         .replicate = WEFT_REPLICATE_OWNER},
        {WEFT_DECLARE_RELATION, "Haunts", .replicate = WEFT_REPLICATE_ALL},
        {WEFT_DECLARE_RELATION, "Pact", &amount, 1, .many = true, .symmetric = true,
         .replicate = WEFT_REPLICATE_ALL},
        {WEFT_DECLARE_SINGLETON, "Moon", &amount, 1, .replicate = WEFT_REPLICATE_ALL},
        {WEFT_DECLARE_EVENT, "Pray", &player, 1, .replicate = WEFT_REPLICATE_SERVER},
        {.name = "Alerts", .fields = &amount, .field_count = 1, .list = true},
        {WEFT_DECLARE_RELATION, "Accuses", .many = true},
        {WEFT_DECLARE_RELATION, "Answers", .many = false},
    };
    WeftExtension *extension = mods(which);
    for (size_t i = 0; i < COUNT(descs) && (descs[i].replicate || which & ADMIN); i++) {
        assert_int_equal(weft_extension_set_mod(extension, descs[i].replicate ? "ghosts" : "admin"), WEFT_OK);
        assert_int_equal(weft_extension_add(extension, &descs[i]), WEFT_OK);
    }
    return extension;
}

static void add_player(UNUSED WeftManager *manager, const void *event, UNUSED float dt, void *sum)
{
    *(int32_t *)sum += 10 + *(const uint8_t *)event;
}

static void assert_hero(const Machine *client, uint32_t player, const char *expected)
{
    char text[256];
    weft_entity_format(client->manager, hero_of(client, player), text, sizeof text);
    assert_string_equal(text, expected);
}

TEST(each_kind_of_a_mods_data_is_replicated)
{
    party_begin(true);
    WeftManager *server = machine_start(SERVER, with_each_kind(ADMIN))->manager;
    WeftEntity hero = spawn_hero(0);
    spawn_hero(1);
    assert_int_equal(
        weft_entity_parse(server, hero,
                          "Spirit{foe: #2, x: 1.4, held: sword} Cursed Runes{items: [4, 5]} Haunts(#2) "
                          "Pact(#2){amount: 3} Ban Alerts{items: [1]} Accuses(#2) Answers(#2)"),
        WEFT_OK);
    *(int32_t *)weft_singleton_get(server, weft_singleton_find(server, "Moon")) = 8;
    int32_t prayers = 0;
    weft_system_create(server, &(WeftSystemDesc){.event = weft_event_find(server, "Pray"),
                                                 .on_event = add_player,
                                                 .user = &prayers});
    Machine *owner = machine_start(0, with_each_kind(0)), *other = machine_start(1, with_each_kind(HUD));
    party_run(120);
    assert_hero(owner, 0,
                "#1 Bag{items: []} Hand{item: none} Place{x: 0} Standing Owner{player: 0} Hero Cursed "
                "Haunts(#2) Pact(#2){amount: 3} "
                "Runes{items: [4, 5]} Spirit{foe: #2, x: 1.5, held: sword}");
    assert_false(
        weft_component_has(other->manager, hero_of(other, 0), weft_component_find(other->manager, "Runes")));
    assert_int_equal(
        *(const int32_t *)weft_singleton_get(other->manager, weft_singleton_find(other->manager, "Moon")), 8);

    assert_true(weft_event_emit(other->manager, weft_event_find(other->manager, "Pray"), &(uint8_t){0}));
    weft_component_remove(server, hero, weft_component_find(server, "Cursed"));
    weft_entity_destroy(server, hero_of(&machines[SERVER], 1));
    party_run(120);
    assert_int_equal(prayers, 11);
    assert_hero(owner, 0,
                "#1 Bag{items: []} Hand{item: none} Place{x: 0} Standing Owner{player: 0} Hero "
                "Runes{items: [4, 5]} Spirit{foe: none, x: 1.5, held: sword}");
    party_end();
}

static void save_with_wands(const char *path)
{
    Machine *server = machine_prepare(SERVER, NULL);
    machine_load(server, "mod.scene");
    machine_load(server, "items.scene");
    GameItem_Id wand = game_item_find(server->world, "wand");
    game_bag_assign(server->world, spawn_hero(0),
                    (GameItem_Id[]){wand, game_item_find(server->world, "apple"), wand}, 3);
    game_hand_set(server->world, spawn_hero(1), (GameHand){wand});
    assert_int_equal(game_world_save(server->world, path), WEFT_OK);
    machine_stop(server);
}

static WeftExtension *carrying(const char *path)
{
    WeftExtension *extension = mods(0);
    assert_int_equal(weft_extension_add_save(extension, path), WEFT_OK);
    return extension;
}

static void assert_holds_wands(const Machine *machine, int32_t price)
{
    const GameBag *bag = game_bag_get(machine->world, hero_of(machine, 0));
    assert_int_equal(game_item_count(machine->world), 3);
    assert_string_equal(game_item_key(machine->world, bag->items[0]), "wand");
    assert_int_equal(bag->items[2], bag->items[0]);
    assert_int_equal(game_item_row(machine->world, bag->items[0])->price, price);
    assert_int_equal(game_item_row(machine->world, bag->items[1])->price, 1);
}

TEST(a_mods_item_stays_in_the_bag_while_the_mod_is_off)
{
    party_begin(false);
    save_with_wands("wands.save");
    Machine *server = machine_start(SERVER, carrying("wands.save"));
    Machine *client = machine_start(0, NULL);
    party_run(40);
    assert_int_equal(game_world_load(server->world, "wands.save"), WEFT_OK);
    party_run(60);
    assert_holds_wands(server, 0);
    assert_holds_wands(client, 0);
    assert_int_equal(game_world_save(server->world, "wands.save"), WEFT_OK);
    machine_stop(server);

    machine_load(machine_start(SERVER, carrying("wands.save")), "mod.scene");
    assert_int_equal(game_world_load(server->world, "wands.save"), WEFT_OK);
    party_run(60);
    assert_holds_wands(server, 7);
    assert_holds_wands(client, 7);
    party_end();
}

TEST(a_missing_row_is_refused_unless_carried_and_none_if_retired)
{
    party_begin(false);
    save_with_wands("wands.save");
    Machine *server = machine_start(SERVER, mods(MAGIC));
    assert_int_equal(game_world_load(server->world, "wands.save"), WEFT_ERROR_SCHEMA);
    assert_one_error(server->probe, WEFT_ERROR_SCHEMA, "'wand'");
    machine_stop(server);

    WeftExtension *extension = carrying("wands.save");
    assert_int_equal(weft_extension_retire(extension, "Item.wand"), WEFT_OK);
    machine_start(SERVER, extension);
    assert_int_equal(game_world_load(server->world, "wands.save"), WEFT_OK);
    assert_int_equal(game_item_count(server->world), 2);
    assert_int_equal(game_bag_get(server->world, hero_of(server, 0))->items[0], WEFT_NO_ROW);
    party_end();
}

TEST(a_load_that_fails_adds_no_row)
{
    party_begin(false);
    save_with_wands("wands.save");
    WeftStatus status = WEFT_ERROR_MEMORY;
    for (size_t allowed = 0; status != WEFT_OK; allowed++) {
        Machine *server = machine_prepare(SERVER, carrying("wands.save"));
        machine_load(server, "items.scene");
        server->probe.fail_at = server->probe.allocations + allowed + 1;
        status = game_world_load(server->world, "wands.save");
        server->probe.fail_at = 0;
        assert_true(status == WEFT_OK ? allowed > 0 : status == WEFT_ERROR_MEMORY);
        assert_int_equal(game_item_count(server->world), status == WEFT_OK ? 3 : 2);
        server->probe.errors = 0;
        machine_stop(server);
    }
    party_end();
}

int run_mod_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mods_that_replicate_nothing_may_differ),
        cmocka_unit_test(each_kind_of_a_mods_data_is_replicated),
        cmocka_unit_test(a_mod_that_replicates_is_needed_on_both_sides),
        cmocka_unit_test(a_server_that_carries_a_missing_mods_data_takes_plain_clients),
        cmocka_unit_test(a_mods_item_stays_in_the_bag_while_the_mod_is_off),
        cmocka_unit_test(a_missing_row_is_refused_unless_carried_and_none_if_retired),
        cmocka_unit_test(a_load_that_fails_adds_no_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
