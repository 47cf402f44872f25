/* The game that tests/inspector/ looks into. It takes its orders through a singleton.
 *
 *   inspector_puppet ENTITIES SCENE [SAVE FRAMES]    with SAVE it only plays so many frames, and saves */
#include "../../support/packed_rows.h"
#include "game.weft.h"
#include "later.weft.h"
#include "village.h"
#include "world/module.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <weft/extension.h>
#include <weft/inspector.h>

#ifdef _WIN32
#include <windows.h>
#define SLEEP_MS(time) Sleep(time)
#else
#include <poll.h>
#define SLEEP_MS(time) poll(NULL, 0, (int)(time))
#endif

/* So that none is left running by a test that has failed. */
enum { LIFE_SECONDS = 120 };

/* The inspector's own mistakes must never come here. */
static void give_up(WeftStatus status, const char *message, void *user)
{
    (void)user;
    (void)fprintf(stderr, "%s: %s\n", weft_status_name(status), message);
    exit(3);
}

static void obey(GameWorld *world, GameOrders *orders)
{
    SLEEP_MS(1 + orders->stall_ms);
    if (orders->thin_out) {
        size_t count = 0;
        GAME_EACH (world, Bee, it) {
            if (count++ % 8)
                game_entity_destroy(world, it.entity);
        }
    }
    if (orders->compact)
        game_world_compact(world, NULL, NULL);
    if (game_person_has(world, orders->spoil)) {
        game_person_get(world, orders->spoil)->temper = (GameTemper)77;
        game_name_assign(world, orders->spoil, "a\xFF", 2);
    }
    if (game_health_has(world, orders->heal))
        game_health_get(world, orders->heal)->most = 500;
    if (game_person_has(world, orders->light)) {
        game_glow_add_for(world, orders->light, 2);
        for (int seconds = 3; seconds; seconds--)
            game_flare_emit_after(world, (GameFlare){orders->light}, (float)seconds);
    }
    if (orders->save_as[0])
        game_world_save(world, orders->save_as);
    *orders = (GameOrders){.reload = orders->reload, .quit = orders->quit};
}

static void go_on_reloaded(GameWorld *old, time_t end)
{
    LaterWorld *world = later_world_create(NULL);
    WeftManager *from = game_world_manager(old);
    later_mana_add(world, later_entity_create(world));
    WEFT_TELL_MODULES(from, hand_over, from, later_world_manager(world))
    game_world_destroy(old);
    while (time(NULL) < end && later_entity_count(world) && later_update(world, 1))
        SLEEP_MS(1);
    later_world_destroy(world);
}

static volatile sig_atomic_t terminated;

/* A program that a signal kills writes no coverage. */
static void end_soon(int number)
{
    terminated = number;
}

/* NULL unless a test names a mod. */
static WeftExtension *declare_a_mod(const char *mod)
{
    const WeftFieldDesc level = {.name = "level", .kind = WEFT_KIND_I32, .initial = "3"};
    WeftExtension *extension = mod ? weft_extension_create(&(WeftExtensionDesc){.on_error = give_up}) : NULL;
    if (extension) {
        weft_extension_set_mod(extension, mod);
        weft_extension_add_component(extension, "Rage", &level, 1);
        weft_extension_add_singleton(extension, "Fury", &level, 1);
    }
    return extension;
}

int main(int argc, char **argv)
{
    time_t end = time(NULL) + LIFE_SECONDS;
    WeftExtension *extension = declare_a_mod(getenv("WEFT_TEST_MOD"));
    GameWorld *world =
        game_world_create(&(WeftWorldDesc){.on_error = give_up, .threads = 2, .extension = extension});
    weft_extension_destroy(extension);
    WeftManager *manager = game_world_manager(world);
    if (argc < 3 || !village_build(world, strtoul(argv[1], NULL, 10)))
        return 2;
    Packed fuels = pack_prices("Fuel", (PricedRow[]){{"wood", 2, NULL}, {"lamp oil", 7, NULL}}, 2);
    weft_tables_load_memory(manager, fuels.bytes, fuels.size);
    free(fuels.bytes);
    for (unsigned long frames = argc > 4 ? strtoul(argv[4], NULL, 10) : 0; frames; frames--)
        game_update(world, 1.0F / 60);
    if (argc > 3)
        game_world_save(world, argv[3]);

    WeftScene *scene = weft_scene_open(manager, argv[2]);
    GameOrders *orders = game_orders_get(world);
    signal(SIGTERM, end_soon);
    while (argc == 3 && !terminated && !orders->quit && !orders->reload && time(NULL) < end &&
           weft_inspector_start(manager, NULL)) {
        game_update(world, 1.0F / 60);
        game_phase_run(world, GAME_PHASE_DRAW, 0);
        obey(world, orders);
        if (weft_inspector_paused(manager) && game_entity_count(world) < 5000) {
            game_report_get(world)->hash = game_world_hash(world);
            game_report_get(world)->valid = weft_world_validate(manager);
        }
    }
    weft_scene_close(scene);
    if (orders->reload)
        go_on_reloaded(world, end);
    else
        game_world_destroy(world);
    return 0;
}
