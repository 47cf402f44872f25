/* A player's life with the mods of ../../mods. It prints what the worlds hold, and checks the rest. */
#include "binding/mods.h"
#include "carry.h"
#include "game.weft.h"
#include "later.weft.h"
#include "network.h"

#include <stdio.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (void)(printf("line %d: %s\n", __LINE__, #condition), exit(1)))
#define MODS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { MOST_MODS = 3 };

typedef struct Game {
    GameWorld *world;
    WeftManager *manager;
    Script *scripts[MOST_MODS];
} Game;

static void report(const char *message)
{
    printf("  %s\n", message);
}

static void on_error(WeftStatus status, const char *message, void *user)
{
    (void)status;
    (void)user;
    report(message);
}

/* With `save`, it also carries what that holds. NULL if a mod is refused. */
static WeftExtension *declare(const char *const *mods, const char *save)
{
    WeftExtension *extension = weft_extension_create(&(WeftExtensionDesc){.on_error = on_error});
    bool ok = extension != NULL;
    for (; ok && *mods; mods++)
        ok = mod_declare(extension, *mods, report);
    if (ok && save)
        ok = weft_extension_add_save(extension, save) == WEFT_OK;
    if (!ok)
        weft_extension_destroy(extension);
    return ok ? extension : NULL;
}

static void start_mods(Game *game, const char *const *mods)
{
    for (size_t i = 0; mods[i]; i++)
        CHECK((game->scripts[i] = mod_start(game->manager, mods[i], report)) != NULL);
}

static void stop_mods(Game *game)
{
    for (size_t i = 0; i < MOST_MODS && game->scripts[i]; i++) {
        script_close(game->scripts[i]);
        game->scripts[i] = NULL;
    }
}

static Game start(const char *const *mods, const char *save)
{
    WeftExtension *extension = declare(mods, save);
    CHECK(extension);
    GameWorld *world = game_world_create(&(WeftWorldDesc){.extension = extension, .on_error = on_error});
    weft_extension_destroy(extension);
    CHECK(world);
    Game game = {.world = world, .manager = game_world_manager(world)};
    start_mods(&game, mods);
    CHECK(!save || game_world_load(world, save) == WEFT_OK);
    return game;
}

static void stop(Game *game)
{
    stop_mods(game);
    CHECK(weft_world_validate(game->manager));
    game_world_destroy(game->world);
}

/* Returns the hash. */
static uint64_t play(const Game *game, int frames)
{
    while (frames--)
        CHECK(weft_update(game->manager, 1.0F / 60));
    return weft_manager_hash(game->manager);
}

static void show(const char *title, const Game *game)
{
    printf("%s\n", title);
    for (uint64_t number = 1; number <= weft_entity_count(game->manager); number++) {
        char line[512];
        weft_entity_format(game->manager, weft_entity_by_number(game->manager, number), line, sizeof line);
        report(line);
    }
}

static const char *const both[] = {"mods/rage", "mods/tally", NULL};
static const char *const none[] = {NULL};

static void play_and_save(void)
{
    Game game = start(both, NULL);
    play(&game, 3);
    show("after three frames", &game);
    CHECK(game_world_save(game.world, "first.save") == WEFT_OK);

    Game loaded = start(MODS("mods/tally", "mods/rage"), "first.save");
    CHECK(play(&loaded, 0) == play(&game, 0) && play(&loaded, 2) == play(&game, 2));
    stop(&loaded);
    stop(&game);
}

static void undo(void)
{
    Game game = start(both, "first.save");
    WeftSnapshot *snapshot = game_snapshot_create(game.world);
    CHECK(game_snapshot_take(game.world, snapshot) == WEFT_OK);
    uint64_t before = play(&game, 0);
    uint64_t after = play(&game, 2);
    CHECK(after != before && game_snapshot_restore(game.world, snapshot) == WEFT_OK);
    CHECK(play(&game, 0) == before && play(&game, 2) == after);
    game_snapshot_destroy(snapshot);
    stop(&game);
}

static void clone_the_berserker(void)
{
    Game game = start(both, "first.save");
    CHECK(game_entity_clone(game.world, weft_entity_by_number(game.manager, 1)));
    play(&game, 1);
    show("a frame after a clone", &game);
    stop(&game);
}

/* As the host of a hot reload does, and then the game's `bind`. */
static void reload(void)
{
    Game game = start(both, "first.save");
    WeftExtension *extension = declare(both, NULL);
    LaterWorld *world = later_world_create(&(WeftWorldDesc){.extension = extension, .on_error = on_error});
    weft_extension_destroy(extension);
    CHECK(world && weft_carry_state(game.manager, later_world_manager(world)));
    stop(&game);
    Game later = {.manager = later_world_manager(world)};
    start_mods(&later, both);
    play(&later, 1);
    show("a frame after a hot reload", &later);
    stop_mods(&later);
    later_world_destroy(world);
}

static void update_a_mod(void)
{
    Game game = start(MODS("mods/update/rage", "mods/tally"), "first.save");
    play(&game, 1);
    show("a frame after an update that renames a field", &game);
    stop(&game);
}

static void play_without_mods(const Game *game)
{
    game_health_get(game->world, weft_entity_by_number(game->manager, 1))->points = 7;
    CHECK(game_monster_spawn(game->world, NULL));
    play(game, 5);
}

static void switch_off_and_on(void)
{
    puts("with no mods, and nothing to carry their data");
    Game bare = start(none, NULL);
    CHECK(game_world_load(bare.world, "first.save") == WEFT_ERROR_SCHEMA);
    stop(&bare);

    Game off = start(none, "first.save");
    play_without_mods(&off);
    CHECK(game_world_save(off.world, "second.save") == WEFT_OK);
    stop(&off);

    /* It is as if the mods had only paused. */
    Game paused = start(both, "first.save");
    stop_mods(&paused);
    play_without_mods(&paused);
    start_mods(&paused, both);
    Game on = start(both, "second.save");
    CHECK(play(&on, 0) == play(&paused, 0) && play(&on, 1) == play(&paused, 1));
    show("a frame after the mods are on again", &on);
    stop(&paused);
    stop(&on);
}

static void clash(void)
{
    puts("with two mods that want one name");
    CHECK(!declare(MODS("mods/rage", "mods/rival"), NULL));
    CHECK(!declare(MODS("mods/rival", "mods/rage"), NULL));
}

static void declare_each_kind_of_field(void)
{
    Game game = start(MODS("mods/kinds"), NULL);
    stop(&game);
}

static Network network;
static uint32_t numbers[] = {0, 1};

static void send_packet(uint32_t to, const void *bytes, size_t size, void *number)
{
    network_send(&network, *(uint32_t *)number, to, bytes, size);
}

static void on_event(const WeftSessionEvent *event, void *number)
{
    if (event->kind != WEFT_SESSION_JOINED && event->kind != WEFT_SESSION_LEFT)
        printf("  peer %d: %s\n", (int)*(uint32_t *)number, event->text);
}

/* Returns how many frames the first has confirmed. */
static uint32_t play_together(const char *const *first, const char *const *second)
{
    Game games[] = {start(first, NULL), start(second, NULL)};
    WeftSession *sessions[2];
    network = (Network){.delay = 3};
    for (uint32_t i = 0; i < 2; i++) {
        WeftSessionDesc desc = {.players = 2,
                                .local = i,
                                .send = send_packet,
                                .on_event = on_event,
                                .user = &numbers[i],
                                .seed = 1 + i};
        CHECK((sessions[i] = game_peer_create(games[i].world, &desc)) != NULL);
    }
    for (int tick = 0; tick < 60; tick++, network.now++) {
        for (uint32_t i = 0; i < 2; i++) {
            network_deliver(&network, i, sessions[i]);
            weft_session_step(sessions[i], &(GamePad){(int8_t)(tick / 4)});
        }
    }
    uint32_t confirmed = weft_session_confirmed(sessions[0]);
    CHECK(!confirmed || weft_session_stats(sessions[0]).rollbacks);
    for (uint32_t i = 0; i < 2; i++) {
        weft_session_destroy(sessions[i]);
        stop(&games[i]);
    }
    network_release(&network);
    return confirmed;
}

static void meet_peers(void)
{
    CHECK(play_together(both, MODS("mods/rage", "mods/windows/tally")) > 20);
    CHECK(play_together(both, MODS("mods/rage", "mods/tally", "mods/hud")) > 20);
    puts("with a peer whose own mod declares nothing");
    CHECK(play_together(both, MODS("mods/rage", "mods/tally", "mods/cheat")) == 0);
    puts("with a peer that lacks a mod");
    CHECK(play_together(both, MODS("mods/rage")) == 0);
    puts("with a peer that has another version of one");
    CHECK(play_together(both, MODS("mods/update/rage", "mods/tally")) == 0);
}

int main(void)
{
    play_and_save();
    undo();
    clone_the_berserker();
    reload();
    update_a_mod();
    switch_off_and_on();
    clash();
    declare_each_kind_of_field();
    meet_peers();
    return 0;
}
