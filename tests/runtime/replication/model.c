/* Random edits on the server, against a model of what each client may know. It is worked out from the
 * server's world through the typed calls alone. */
#include "match.h"

enum { CLIENTS = 3, PLACES = 40, MOST_SERIALS = 16384, FAR = 1000, RADIUS = 100 };

typedef struct Model {
    uint64_t seed;
    uint32_t serial;          /* each number and value that an edit gives is new */
    uint32_t numbers[PLACES]; /* of the entities that edits choose from */
    float centres[CLIENTS];
    bool shown[CLIENTS][MOST_SERIALS]; /* the numbers and values that a client has ever had a right to */
    uint32_t chats;
    uint32_t chat_about[MOST_CHATS];
    WeftBuffer save;
} Model;

static Model model;

static uint32_t pick(size_t bound)
{
    return random_below(&model.seed, bound);
}

static WeftEntity pick_entity(void)
{
    return entity_numbered(server, model.numbers[pick(PLACES)]);
}

static bool owns(uint32_t player, WeftEntity entity)
{
    return game_owner_has(server, entity) && game_owner_get(server, entity)->player == player;
}

static bool may_see(uint32_t player, WeftEntity entity)
{
    const GamePosition *position = game_position_peek(game_position_map(server), entity);
    float distance = position ? position->x - model.centres[player] : 0;
    return game_id_has(server, entity) && (owns(player, entity) || (!game_cloaked_has(server, entity) &&
                                                                    distance * distance < RADIUS * RADIUS));
}

static GamePosition pick_position(void)
{
    float x = (float)(pick(3) ? 0 : FAR) + (float)pick(40000) / 1000;
    return (GamePosition){x, (float)pick(40000) / 1000};
}

static void replace_entity(void)
{
    uint32_t *number = &model.numbers[pick(PLACES)];
    game_entity_destroy(server, entity_numbered(server, *number));
    *number = ++model.serial;
    uint32_t kind = pick(4);
    WeftEntity entity = kind == 0   ? spawn_hero(server, *number, pick(CLIENTS))
                        : kind == 1 ? game_entity_create(server)
                                    : spawn_crate(server, *number, 0);
    game_id_set(server, entity, (GameId){*number});
    if (kind != 1)
        game_position_set(server, entity, pick_position());
}

static void remove_something(WeftEntity entity)
{
    static const char *const names[] = {"Position", "Gold",    "Label",   "Target", "Path",    "Bag",
                                        "Burning",  "Follows", "Cloaked", "Owner",  "Cloaked", "Knows"};
    WeftManager *manager = game_world_manager(server);
    weft_component_remove(manager, entity, weft_component_find(manager, names[pick(COUNT(names))]));
}

static void edit_entity(WeftEntity entity, WeftEntity other)
{
    uint32_t serial = ++model.serial;
    switch (pick(16)) {
    case 0:
        game_gold_set(server, entity, (GameGold){serial});
        break;
    case 1:
        game_label_set(server, entity, (GameLabel){serial, {(char)('a' + pick(26))}, GAME_STANCE_HIGH});
        break;
    case 2:
        game_target_set(server, entity, (GameTarget){other});
        break;
    case 3:
        game_path_push(server, entity, serial);
        break;
    case 4:
        game_bag_push(server, entity, other);
        break;
    case 5:
        game_burning_add(server, entity);
        break;
    case 6:
        game_cloaked_add(server, entity);
        break;
    case 7:
        game_owner_set(server, entity, (GameOwner){(uint8_t)pick(CLIENTS)});
        break;
    case 8:
        if (number_of(server, other) < number_of(server, entity))
            game_follows_link(server, entity, other);
        break;
    case 9:
        game_knows_set(server, entity, other, (GameKnows){serial});
        break;
    case 10:
        game_secret_set(server, entity, (GameSecret){serial});
        break;
    case 11:
        *game_score_get(server) = (GameScore){serial, other};
        break;
    case 12:
        game_position_set(server, entity, pick_position());
        break;
    case 13:
        model.chat_about[++model.chats] = number_of(server, entity);
        game_chat_emit(server, (GameChat){.serial = model.chats, .about = entity});
        break;
    default:
        remove_something(entity);
    }
}

static void edit_at_random(uint32_t clients)
{
    uint32_t choice = pick(100);
    WeftEntity entity = pick_entity();
    WeftEntity other = pick_entity();
    if (choice < 2) {
        uint32_t player = pick(clients);
        model.centres[player] = pick(3) ? 0 : FAR;
        set_view(player, (double)model.centres[player], RADIUS);
    } else if (choice < 10 || !entity || !other) {
        replace_entity();
    } else {
        edit_entity(entity, other);
    }
}

static void replace_the_state(void)
{
    uint32_t choice = pick(300);
    if (choice == 0)
        assert_int_equal(game_world_compact(server, NULL, NULL), WEFT_OK);
    else if (choice == 1)
        assert_int_equal(game_world_save_memory(server, &model.save), WEFT_OK);
    else if (choice == 2 && model.save.size)
        assert_int_equal(game_world_load_memory(server, model.save.data, model.save.size), WEFT_OK);
}

static void note_rights(uint32_t player)
{
    GAME_EACH (server, Id, it) {
        if (!may_see(player, it.entity))
            continue;
        model.shown[player][it.id->number] = true;
        model.shown[player][game_label_get_or(server, it.entity, (GameLabel){0}).version] = true;
        if (owns(player, it.entity))
            model.shown[player][game_gold_get_or(server, it.entity, (GameGold){0}).coins] = true;
    }
}

/* This holds at every moment. */
static void check_rights(uint32_t player)
{
    GameWorld *world = client(player);
    assert_int_equal(game_secret_count(world) + game_cloaked_count(world), 0);
    GAME_EACH (world, Id, it) {
        assert_true(model.shown[player][it.id->number]);
        assert_true(model.shown[player][game_label_get_or(world, it.entity, (GameLabel){0}).version]);
        assert_true(model.shown[player][game_gold_get_or(world, it.entity, (GameGold){0}).coins]);
    }
}

static WeftEntity counterpart(uint32_t player, WeftEntity entity)
{
    return may_see(player, entity) ? seen_by(player, number_of(server, entity)) : WEFT_NO_ENTITY;
}

static void check_lists(uint32_t player, WeftEntity entity, WeftEntity copy)
{
    const GamePath *path = game_path_get(server, entity);
    const GamePath *their_path = game_path_get(client(player), copy);
    assert_true(path ? their_path && their_path->count == path->count : !their_path);
    for (size_t i = 0; path && i < path->count; i++)
        assert_int_equal(their_path->items[i], path->items[i]);
    const GameBag *bag = owns(player, entity) ? game_bag_get(server, entity) : NULL;
    const GameBag *their_bag = game_bag_get(client(player), copy);
    assert_true(bag ? their_bag && their_bag->count == bag->count : !their_bag);
    for (size_t i = 0; bag && i < bag->count; i++)
        assert_int_equal(their_bag->items[i], counterpart(player, bag->items[i]));
}

static void check_links(uint32_t player, WeftEntity entity, WeftEntity copy)
{
    GameWorld *world = client(player);
    assert_int_equal(game_follows_target(world, copy),
                     counterpart(player, game_follows_target(server, entity)));
    GAME_EACH (world, Id, it) {
        const GameKnows *link = game_knows_get(server, entity, entity_numbered(server, it.id->number));
        const GameKnows *their_link = game_knows_get(world, copy, it.entity);
        assert_int_equal(their_link ? their_link->trust : 0, link ? link->trust : 0);
    }
}

#define SAME_MEMBER(name) assert_int_equal(game_##name##_has(world, copy), game_##name##_has(server, entity))

static void check_entity(uint32_t player, WeftEntity entity, WeftEntity copy)
{
    GameWorld *world = client(player);
    assert_true(copy != WEFT_NO_ENTITY);
    SAME_MEMBER(hero);
    SAME_MEMBER(crate);
    SAME_MEMBER(burning);
    SAME_MEMBER(position);
    SAME_MEMBER(target);
    assert_int_equal(game_owner_get_or(world, copy, (GameOwner){9}).player,
                     game_owner_get_or(server, entity, (GameOwner){9}).player);
    GamePosition position = game_position_get_or(server, entity, (GamePosition){0});
    assert_within(game_position_get_or(world, copy, position).x, position.x, 0.0052);
    assert_within(game_position_get_or(world, copy, position).y, position.y, 0.0052);
    GameLabel label = game_label_get_or(server, entity, (GameLabel){0});
    GameLabel their_label = game_label_get_or(world, copy, (GameLabel){0});
    assert_true(their_label.version == label.version && their_label.stance == label.stance);
    assert_string_equal(their_label.text, label.text);
    assert_int_equal(game_gold_get_or(world, copy, (GameGold){0}).coins,
                     owns(player, entity) ? game_gold_get_or(server, entity, (GameGold){0}).coins : 0);
    assert_int_equal(game_target_get_or(world, copy, (GameTarget){0}).entity,
                     counterpart(player, game_target_get_or(server, entity, (GameTarget){0}).entity));
    check_lists(player, entity, copy);
    check_links(player, entity, copy);
}

/* This holds once the server has rested. */
static void check_knowledge(uint32_t player)
{
    size_t count = 0;
    GAME_EACH (server, Id, it) {
        count += may_see(player, it.entity);
        if (may_see(player, it.entity))
            check_entity(player, it.entity, seen_by(player, it.id->number));
    }
    assert_int_equal(game_entity_count(client(player)), count);
    assert_int_equal(game_score_peek(client(player))->points, game_score_peek(server)->points);
    assert_int_equal(game_score_peek(client(player))->leader,
                     counterpart(player, game_score_peek(server)->leader));
    const Notes *notes = notes_at(player);
    assert_int_equal(notes->chats.last, model.chats);
    assert_int_equal(notes->chats.faults, 0);
    for (uint32_t serial = 1; serial <= model.chats; serial++)
        assert_true(!notes->chat_about[serial] || notes->chat_about[serial] == model.chat_about[serial]);
}

static uint64_t last_seed(void)
{
    const char *wanted = getenv("WEFT_REPLICATION_SEEDS");
    return wanted ? strtoul(wanted, NULL, 10) : 4;
}

static void model_begin(uint64_t seed, uint32_t clients)
{
    Network network = BAD_NETWORK;
    memset(&model, 0, sizeof model);
    network.seed = model.seed = seed;
    match_begin(&network, (WeftSessionDesc){.packet_size = 512, .bytes_per_tick = seed % 2 ? 512 : 0},
                clients);
    for (uint32_t player = 0; player < clients; player++) {
        set_view(player, 0, RADIUS);
        model.shown[player][0] = true;
    }
    match_run(150);
}

TEST(each_client_comes_to_know_all_that_it_may_and_never_more)
{
    for (uint64_t seed = 1; seed <= last_seed(); seed++) {
        model_begin(seed, CLIENTS);
        for (uint32_t tick = 1; tick <= 900; tick++) {
            bool rests = (tick - 1) % 300 >= 180;
            for (uint32_t edits = rests ? 0 : pick(12); edits; edits--)
                edit_at_random(CLIENTS);
            if (!rests)
                replace_the_state();
            for (uint32_t player = 0; player < CLIENTS; player++)
                note_rights(player);
            match_run(1);
            for (uint32_t player = 0; player < CLIENTS; player++) {
                check_rights(player);
                if (tick % 300 == 0)
                    check_knowledge(player);
            }
        }
        game_buffer_release(server, &model.save);
        match_end();
    }
}

/* ---- Secrecy by difference */

enum { SPIES = 100 };

/* An entity that player 0 never sees, for one of three reasons. */
static WeftEntity spawn_hidden(uint64_t *seed)
{
    uint32_t kind = random_below(seed, 4);
    WeftEntity entity = kind == 0   ? game_entity_create(server)
                        : kind == 1 ? spawn_hero(server, UINT32_MAX, 1)
                                    : spawn_crate(server, UINT32_MAX, kind == 2 ? -FAR : 0);
    if (kind % 2)
        game_cloaked_add(server, entity);
    return entity;
}

static void edit_hidden_data(uint64_t *seed, WeftEntity *spies)
{
    WeftEntity *spy = &spies[random_below(seed, SPIES)];
    WeftEntity entity = entity_numbered(server, model.numbers[random_below(seed, PLACES)]);
    uint32_t noise = random_below(seed, UINT32_MAX);
    game_entity_destroy(server, *spy);
    *spy = spawn_hidden(seed);
    game_plan_get(server)->code = noise;
    game_plot_emit(server, (GamePlot){noise});
    game_whisper_emit(server, (GameWhisper){*spy, noise});
    if (!entity)
        return;
    game_secret_set(server, entity, (GameSecret){noise});
    game_knows_set(server, entity, *spy, (GameKnows){noise});
    if (game_target_has(server, entity) &&
        !game_entity_alive(server, game_target_get(server, entity)->entity))
        game_target_set(server, entity, (GameTarget){*spy});
    /* Writing the same value changes nothing that is sent. */
    if (game_position_has(server, entity))
        game_position_set(server, entity, *game_position_get(server, entity));
}

static uint64_t digest_of_a_game(uint64_t seed, uint64_t hidden_seed)
{
    WeftEntity spies[SPIES] = {0};
    model_begin(seed, 1);
    WeftEntity rival = spawn_hero(server, UINT32_MAX, 1);
    for (int tick = 0; tick < 400; tick++) {
        for (uint32_t edits = pick(6); edits; edits--)
            edit_at_random(1);
        for (uint32_t edits = hidden_seed ? random_below(&hidden_seed, 6) : 0; edits; edits--) {
            edit_hidden_data(&hidden_seed, spies);
            game_gold_get(server, rival)->coins++;
            game_bag_push(server, rival, rival);
        }
        if (tick % 10 == 0)
            game_chat_emit(server, (GameChat){.about = spies[0]});
        match_run(1);
    }
    uint64_t digest = match.machines[0].digest;
    assert_true(game_entity_count(client(0)) > 0);
    match_end();
    return digest;
}

TEST(servers_that_differ_only_in_what_is_hidden_send_the_same_bytes)
{
    for (uint64_t seed = 1; seed <= last_seed(); seed++)
        assert_int_equal(digest_of_a_game(seed, 77 + seed), digest_of_a_game(seed, 0));
}

int run_model_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_client_comes_to_know_all_that_it_may_and_never_more),
        cmocka_unit_test(servers_that_differ_only_in_what_is_hidden_send_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
