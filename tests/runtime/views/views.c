/* Several clients whose views move over a crowd, and what goes first when the bytes are too few. */
#include "game.weft.h"
#include "network.h"
#include "testing.h"

#include <weft/validate.h>

#define SIDE 200

enum { CLIENTS = 4, CROWD = 1500, FIXED_BYTES = 16 << 20 };

/* Two pairs of them differ by 64. */
static const uint32_t numbers[CLIENTS + 1] = {0, 64, 7, 71, WEFT_SERVER};

typedef struct Side {
    Probe probe;
    uint32_t number;
    void *memory;
    GameWorld *world;
    WeftSession *session;
    double centre[2];
    double radius; /* negative: the view has no limit */
} Side;

static Network network;
static Side sides[CLIENTS + 1];
static GameWorld *server;
static uint64_t seed;
static uint64_t digest; /* of all that the server has sent */
static uint32_t last_number;

GAME_SYSTEM(Move, it)
{
    it.spot->x += it.drift->x;
    it.spot->y += it.drift->y;
    if (it.spot->x < 0 || it.spot->x > SIDE || it.spot->y < 0 || it.spot->y > SIDE) {
        *it.drift = (GameDrift){-it.drift->x, -it.drift->y};
        game_bump_defer_emit(it.commands, (GameBump){it.entity});
    }
}

GAME_SYSTEM(Steer, it)
{
    it.spot->x += (float)it.players->input[it.owner->player];
}

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    const Side *side = user;
    for (size_t i = 0; side->number == WEFT_SERVER && i < size; i++)
        digest = digest * 1099511628211U + ((const unsigned char *)bytes)[i] + 1;
    network_send(&network, side->number, to, bytes, size);
}

static void run(uint32_t ticks, int8_t input)
{
    for (; ticks--; network.now++) {
        for (Side *side = sides; side <= sides + CLIENTS; side++) {
            network_deliver(&network, side->number, side->session);
            weft_session_step(side->session, &input);
        }
    }
}

static void look(Side *side, double x, double y, double radius)
{
    side->centre[0] = x;
    side->centre[1] = y;
    side->radius = radius;
    assert_true(weft_session_set_view(sides[CLIENTS].session, side->number, radius < 0 ? NULL : side->centre,
                                      radius));
}

typedef struct Setup {
    uint32_t loss;
    uint32_t bytes_per_tick;
    unsigned threads;
    bool is_fixed;
} Setup;

static void begin(Setup setup)
{
    network = (Network){.seed = 1, .delay = 2, .loss = setup.loss};
    seed = 1;
    digest = last_number = 0;
    for (size_t i = 0; i <= CLIENTS; i++) {
        Side *side = &sides[i];
        *side = (Side){.number = numbers[i], .memory = setup.is_fixed ? malloc(FIXED_BYTES) : NULL};
        WeftWorldDesc desc = {.user = &side->probe,
                              .on_error = probe_on_error,
                              .threads = setup.threads,
                              .memory = side->memory,
                              .memory_size = side->memory ? FIXED_BYTES : 0};
        side->world = game_world_create(&desc);
        assert_non_null(side->world);
        WeftSessionDesc options = {.local = i < CLIENTS ? side->number : 0,
                                   .send = send_packet,
                                   .user = side,
                                   .bytes_per_tick = setup.bytes_per_tick,
                                   .seed = i + 1};
        side->session = (i < CLIENTS ? game_client_create : game_server_create)(side->world, &options);
    }
    server = sides[CLIENTS].world;
    for (Side *side = sides; side < sides + CLIENTS; side++)
        look(side, 0, 0, 0);
    run(60, 0);
}

static void end(void)
{
    for (Side *side = sides; side <= sides + CLIENTS; side++) {
        if (side->probe.errors)
            fail_msg("%s", side->probe.message);
        assert_valid(game_world_manager(side->world), side->probe);
        weft_session_destroy(side->session);
        game_world_destroy(side->world);
        free(side->memory);
    }
    network_release(&network);
}

/* Quarters, which floats add exactly. */
static float pick(int least, int most)
{
    return (float)least + (float)random_below(&seed, 4 * (size_t)(most - least) + 1) / 4;
}

static GameSpot pick_spot(void)
{
    float x = pick(0, SIDE);
    return (GameSpot){x, pick(0, SIDE)};
}

static WeftEntity spawn(GameSpot spot)
{
    WeftEntity entity = game_entity_create(server);
    game_id_set(server, entity, (GameId){++last_number});
    game_spot_set(server, entity, spot);
    return entity;
}

/* ---- Against a plain scan */

static bool may_see(const Side *side, WeftEntity entity)
{
    const GameSpot *spot = game_spot_get(server, entity);
    if (!spot || side->radius < 0 ||
        game_owner_get_or(server, entity, (GameOwner){99}).player == side->number)
        return true;
    double x = (double)spot->x - side->centre[0];
    double y = (double)spot->y - side->centre[1];
    return x * x + y * y <= side->radius * side->radius;
}

static void check_view(const Side *side)
{
    static WeftEntity copies[4 * CROWD];
    memset(copies, 0, sizeof copies);
    GAME_EACH (side->world, Id, it)
        copies[it.id->number] = it.entity;
    size_t count = 0;
    GAME_EACH (server, Id, it) {
        WeftEntity copy = copies[it.id->number];
        assert_int_equal(copy != WEFT_NO_ENTITY, may_see(side, it.entity));
        GameSpot spot = game_spot_get_or(server, it.entity, (GameSpot){-1, -1});
        GameSpot theirs = game_spot_get_or(side->world, copy, (GameSpot){-1, -1});
        assert_true(!copy || (spot.x == theirs.x && spot.y == theirs.y));
        count += copy != WEFT_NO_ENTITY;
    }
    assert_int_equal(game_entity_count(side->world), count);
}

static void move_view(Side *side)
{
    GameSpot to = pick_spot();
    uint32_t choice = random_below(&seed, 60);
    double x = side->centre[0] + (double)pick(-1, 1);
    double y = side->centre[1] + (double)pick(-1, 1);
    if (choice == 0)
        look(side, (double)to.x, (double)to.y, (double)pick(0, 70));
    else if (choice == 1 && side == sides)
        look(side, x, y, -1);
    else if (choice < 40)
        look(side, x, y, side->radius < 0 ? 30 : side->radius);
}

static void edit(WeftEntity *entity)
{
    switch (random_below(&seed, 8)) {
    case 0:
        game_entity_destroy(server, *entity);
        *entity = spawn(pick_spot());
        break;
    case 1: {
        WeftEntity original = *entity;
        *entity = game_entity_clone(server, original);
        game_id_set(server, *entity, (GameId){++last_number});
        game_entity_destroy(server, original);
        break;
    }
    case 2:
        game_spot_remove(server, *entity);
        break;
    case 3:
        game_owner_set(server, *entity, (GameOwner){(uint8_t)numbers[random_below(&seed, CLIENTS)]});
        break;
    default:
        game_owner_remove(server, *entity);
        game_spot_set(server, *entity, pick_spot());
    }
}

/* Returns the digest. */
static uint64_t play(Setup setup)
{
    static WeftEntity crowd[CROWD];
    begin(setup);
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = spawn(pick_spot());
    for (Side *side = sides; side < sides + CLIENTS; side++)
        look(side, SIDE / 2.0, SIDE / 2.0, 30);
    for (int round = 0; round < 8; round++) {
        for (size_t i = 0; i < CROWD; i += 3) {
            float x = pick(-1, 1);
            game_drift_set(server, crowd[i], (GameDrift){x, pick(-1, 1)});
        }
        for (int tick = 0; tick < 25; tick++) {
            for (Side *side = sides; side < sides + CLIENTS; side++)
                move_view(side);
            for (int edits = 0; edits < 3; edits++)
                edit(&crowd[random_below(&seed, CROWD)]);
            run(1, (int8_t)(tick % 3 - 1));
        }
        game_drift_remove_all(server, GAME_FAMILY_DRIFT);
        run(30, 0);
        for (const Side *side = sides; side < sides + CLIENTS; side++)
            check_view(side);
    }
    uint64_t sent = digest;
    end();
    return sent;
}

TEST(each_client_has_exactly_what_its_moving_view_covers)
{
    play((Setup){.loss = 10});
}

TEST(the_bytes_are_the_same_with_threads_and_in_fixed_memory)
{
    uint64_t plain = play((Setup){.threads = 1});
    assert_int_equal(play((Setup){.threads = 4}), plain);
    assert_int_equal(play((Setup){.is_fixed = true}), plain);
}

/* ---- Too few bytes */

TEST(what_is_nearest_arrives_first)
{
    begin((Setup){.bytes_per_tick = 400});
    look(sides, 0, 0, SIDE);
    for (int i = 0; i < CROWD; i++)
        spawn((GameSpot){pick(0, SIDE), 0});
    while (game_entity_count(sides->world) < CROWD / 4)
        run(1, 0);
    GAME_EACH (sides->world, Spot, it)
        assert_true(it.spot->x < SIDE / 2.0F);
    end();
}

TEST(what_is_near_is_sent_more_often_and_nothing_starves)
{
    enum { NOISY = 400, BUDGET = 400, TICKS = 400, TICKS_FOR_ALL = NOISY * 8 / BUDGET };
    static uint32_t frames[NOISY + 1];
    size_t updates[2] = {0, 0};
    begin((Setup){.loss = 2, .bytes_per_tick = BUDGET});
    look(sides, 0, 0, SIDE);
    for (int i = 0; i < NOISY; i++)
        spawn((GameSpot){i % 2 ? SIDE : 0, 0});
    uint64_t before = weft_session_stats_of(sides[CLIENTS].session, 0).bytes_sent;
    for (uint32_t frame = 1; frame <= TICKS; frame++) {
        GAME_EACH (server, Id, it)
            game_noise_set(server, it.entity, (GameNoise){random_below(&seed, UINT32_MAX), frame});
        run(1, 0);
        GAME_EACH (sides->world, Id, it) {
            uint32_t latest = game_noise_get(sides->world, it.entity)->frame;
            updates[game_spot_get(sides->world, it.entity)->x > 0] += latest != frames[it.id->number];
            frames[it.id->number] = latest;
        }
        for (uint32_t number = 1; number <= NOISY; number++)
            assert_in_range(frame - frames[number], 0, 8 * TICKS_FOR_ALL);
    }
    assert_true(updates[0] > 2 * updates[1]);
    assert_in_range(weft_session_stats_of(sides[CLIENTS].session, 0).bytes_sent - before,
                    BUDGET * TICKS * 3 / 4, BUDGET * TICKS);
    end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_client_has_exactly_what_its_moving_view_covers),
        cmocka_unit_test(the_bytes_are_the_same_with_threads_and_in_fixed_memory),
        cmocka_unit_test(what_is_nearest_arrives_first),
        cmocka_unit_test(what_is_near_is_sent_more_often_and_nothing_starves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
