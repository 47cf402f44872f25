/* The game that both twins play. Its includer defines the macros that spell its names. */
#include "twins.h"

#include <math.h>

enum { RING = 6, KNOWN = 6000 };

typedef struct Side {
    Game(World) *world;
    Game(Position_Watch) *positions;
    Game(Health_Watch) *healths;
    Game(Path_Watch) *paths;
    Game(Chases_Watch) *chases;
    Game(Marker_Watch) *markers;
    void *memory;
} Side;

static Probe probe;
static Side sides[2], *side;
static Game(World) *world;
static Game(Commands) *commands;
static WeftSnapshot *ring[RING];
static size_t taken;
static WeftBuffer save;
static WeftEntity known[KNOWN];
static size_t known_count, crowd;
static uint64_t dice, trace;
static int fuel;

static uint32_t roll(size_t sides_of_die)
{
    return random_below(&dice, sides_of_die);
}

static void note(uint64_t number)
{
    trace = (trace ^ number ^ trace >> 29) * 0x9E3779B97F4A7C15U;
}

static void note_position(const Game(Position) *position)
{
    note(!position ? 1 : isnan(position->x) ? 2 : (uint64_t)(int64_t)(position->x * 4 + position->y * 1024));
}

/* Often one of a few neighbours, so that writes meet in a block. It may be dead. */
static WeftEntity pick(void)
{
    return known_count ? known[roll(roll(2) && known_count > 12 ? 12 : known_count)] : WEFT_NO_ENTITY;
}

static void know(UNUSED WeftManager *manager, WeftEntity entity, UNUSED void *user)
{
    known[known_count < KNOWN ? known_count++ : roll(KNOWN)] = entity;
}

static void know_all(void)
{
    WeftManager *manager = game(world_manager)(world);
    known_count = 0;
    weft_family_each(manager, GAME(FAMILY_POSITION), know, NULL);
}

/* There are few values, so many writes change nothing. */
static Game(Position) some_position(void)
{
    return (Game(Position)){roll(50) ? (float)roll(3) * 9 : roll(2) ? NAN : -NAN, (float)roll(2)};
}

static void spawn(void)
{
    Game(Tree) tree = {some_position(), {roll(3)}};
    Game(Wolf) wolf = {some_position(), {(float)roll(2)}, {(int32_t)roll(3) - 1, false, pick()}};
    WeftUuid uuid = {{1}};
    memcpy(uuid.bytes + 8, &dice, sizeof dice);
    uint32_t way = roll(10);
    know(NULL,
         way < 4   ? game(tree_spawn)(world, &tree)
         : way < 6 ? game(wolf_spawn)(world, &wolf)
         : way < 7 ? game(entity_add)(world, uuid)
         : way < 9 ? game(entity_create)(world)
                   : game(entity_clone)(world, pick()),
         NULL);
}

static void edit_a_list(WeftEntity entity)
{
    size_t count = game(path_has)(world, entity) ? game(path_get)(world, entity)->count : 0;
    size_t tiles = game(tiles_get)(world)->count;
    uint32_t way = roll(9);
    if (way < 2)
        game(path_push)(world, entity, pick());
    else if (way < 3 && count)
        put_waypoint(world, entity, roll(count), pick());
    else if (way < 4 && count)
        game(path_erase)(world, entity, roll(count), 1);
    else if (way < 5)
        game(path_resize)(world, entity, roll(4) ? roll(4) : roll(300));
    else if (way < 8 && tiles)
        put_tile(world, roll(tiles), (uint16_t)roll(4));
    else
        game(tiles_resize)(world, roll(5000));
}

static void shift_span(WeftManager *manager, const WeftEntity *entities, size_t count, UNUSED void *user)
{
    if (roll(8) == 0)
        ((Game(Pose) *)weft_component_get(manager, entities[0], GAME(COMPONENT_POSE)))[count - 1].height++;
}

static void edit_by_name(WeftEntity entity)
{
    static const WeftComponentId ids[] = {GAME(COMPONENT_POSITION), GAME(COMPONENT_HEALTH), GAME(COMPONENT_PATH),
                                          GAME(COMPONENT_FROZEN),   GAME(COMPONENT_ASLEEP), GAME(COMPONENT_IDLE),
                                          GAME(COMPONENT_BUSY),     GAME(COMPONENT_MARKER), GAME(COMPONENT_POSE)};
    WeftManager *manager = game(world_manager)(world);
    Game(Position) position = some_position(), *held;
    uint32_t way = roll(16);
    if (way < 5)
        weft_component_set(manager, entity, ids[roll(COUNT(ids))], NULL);
    else if (way < 9)
        weft_component_remove(manager, entity, ids[roll(COUNT(ids))]);
    else if (way < 11)
        weft_component_set(manager, entity, GAME(COMPONENT_POSITION), &position);
    else if (way < 13 && (held = weft_component_get(manager, entity, GAME(COMPONENT_POSITION))) != NULL)
        *held = position;
    else if (way < 14)
        ((Game(Score) *)weft_singleton_get(manager, weft_singleton_find(manager, "Score")))->sum++;
    else if (way < 15)
        note(game(entity_alive)(world, entity) && weft_entity_parse(manager, entity, "Position{y: 3} Busy"));
    else
        weft_family_each_span(manager, GAME(FAMILY_POSE), shift_span, NULL);
}

static void relink(WeftEntity entity)
{
    WeftEntity other = pick();
    uint32_t way = roll(7);
    note(way < 2   ? game(child_of_link)(world, entity, other)
         : way < 4 ? game(chases_link)(world, entity, other)
         : way < 5 ? game(chases_unlink)(world, entity)
         : way < 6 ? game(likes_link)(world, entity, other)
                   : game(likes_unlink)(world, entity, other));
}

static void read_watches(void);
static void take(void);

/* Any that a body may take. */
static void act(void)
{
    WeftEntity entity = pick();
    uint32_t way = roll(44);
    if (way < 10)
        game(position_set)(world, entity, some_position());
    else if (way < 13)
        game(health_set)(world, entity, (Game(Health)){(int32_t)roll(3) - 1, roll(4) == 0, pick()});
    else if (way < 14)
        game(position_remove)(world, entity);
    else if (way < 15)
        note(roll(2) ? game(frozen_add)(world, entity) : game(frozen_remove)(world, entity));
    else if (way < 16)
        game(cell_set)(world, entity, (Game(Cell)){(uint8_t)roll(4)});
    else if (way < 17)
        game(marker_set)(world, entity, (Game(Marker)){pick()});
    else if (way < 18)
        set_score(world, (Game(Score)){roll(3), pick()});
    else if (way < 22)
        spawn();
    else if (way < 24)
        game(entity_destroy)(world, entity);
    else if (way < 28)
        edit_a_list(entity);
    else if (way < 36)
        edit_by_name(entity);
    else if (way < 42)
        relink(entity);
    else if (way < 43 && game(large_count)(world) < 4)
        game(large_set)(world, entity, (Game(Large)){.filler[4100] = (uint8_t)roll(3)});
    else
        game(position_defer_set)(commands, entity, some_position());
}

static void meddle(void)
{
    if (fuel <= 0 || roll(4))
        return;
    fuel--;
    uint32_t way = roll(12);
    if (way == 0)
        read_watches();
    else if (way == 1)
        take();
    else
        act();
}

void game(health_on_attach)(UNUSED Game(World) *owner, UNUSED WeftEntity entity, Game(Health) *health)
{
    health->dazed |= health->points < 0;
}

SYSTEM(Move, it)
{
    it.position->y = it.velocity->x * (1 - it.position->y) + (1 - it.velocity->x) * it.position->y;
}

SYSTEM(Heal, it)
{
    it.health->points += it.health->points < 2;
    if (it.pose)
        it.pose->height ^= 1;
}

SYSTEM(Stack, it)
{
    it.pose->height = it.via.child_of.pose ? it.via.child_of.pose->height + 1 : 0;
}

SYSTEM(Bound, it)
{
    it.pose->height += it.old.position ? 3U : 5U;
}

/* It writes on both sides of whatever may look. */
SYSTEM(Wander, it)
{
    WeftEntity entity = it.entity;
    it.position->y = (float)roll(2);
    it.score->sum++;
    if (it.path->count)
        it.path->items[roll(it.path->count)] = pick();
    if (it.tiles->count)
        it.tiles->items[roll(it.tiles->count)]++;
    EACH_NEAR (it.near_map, Near, other, 0, 0, 0.5F)
        note(other.entity);
    meddle();
    if (game(position_has)(world, entity) && game(position_get)(world, entity) == it.position)
        it.position->y = (float)roll(2);
    it.score->leader = entity;
}

SYSTEM(Notice, it)
{
    note(it.entity);
    note_position(it.old.position);
    meddle();
}

SYSTEM(Flinch, it)
{
    note(it.entity);
    note(it.old.health ? (uint64_t)it.old.health->points : 9);
    it.health->dazed = !it.health->dazed;
    meddle();
}

SYSTEM(Replan, it)
{
    note(it.entity);
    note(it.old.path ? it.old.path->count : 999);
    meddle();
}

SYSTEM(Adopt, it)
{
    note(it.entity ^ it.old.chases << 1);
    meddle();
}

SYSTEM(Descend, it)
{
    note(it.entity + (it.old.pose ? it.old.pose->height : 999));
    meddle();
}

SYSTEM(Hunt, it)
{
    note(it.entity);
}

SYSTEM(Mixed, it)
{
    note(it.entity);
}

SYSTEM(Redraw, it)
{
    note(it.entity);
    note_position(it.old.position);
    it.marker->on = it.entity;
}

/* Some passes are left early, and some are skipped, so that readers fall behind by different times. */
static void read_watches(void)
{
    uint32_t most = roll(4) ? UINT32_MAX : roll(6);
    EACH_CHANGE (side->positions, Position, it) {
        note(it.entity);
        note_position(it.old);
        note_position(it.position);
        if (fuel > 0 && roll(4) == 0 && fuel--)
            act();
        if (!most--)
            break;
    }
    if (roll(2))
        return;
    EACH_CHANGE (side->healths, Health, it)
        note(it.entity + (it.old ? it.old->foe : 1) + (it.health ? (uint64_t)it.health->points : 7));
    EACH_CHANGE (side->paths, Path, it)
        note(it.entity + (it.old ? it.old->count : 999) + (it.path ? it.path->count << 10 : 7));
    EACH_CHANGE (side->chases, Chases, it)
        note(it.entity + it.old * 3 + it.chases * 5);
    EACH_CHANGE (side->markers, Marker, it)
        note(it.entity + (it.marker ? it.marker->on : 7));
}

static uint64_t hashes[RING];

static void take(void)
{
    assert_int_equal(game(snapshot_take)(world, ring[taken % RING]), WEFT_OK);
    hashes[taken++ % RING] = game(world_hash)(world);
}

static void restore(void)
{
    size_t n = roll(taken < RING ? taken : RING);
    if (!taken)
        return;
    assert_int_equal(game(snapshot_restore)(world, ring[n]), WEFT_OK);
    assert_int_equal(game(world_hash)(world), hashes[n]);
    know_all();
}

static void act_on_many(void)
{
    uint32_t way = roll(8);
    if (way < 3 && game(entity_count)(world) < crowd) {
        game(tree_spawn_many)(world, NULL, roll(crowd), NULL);
        game(wolf_spawn_many)(world, NULL, roll(crowd / 4), NULL);
        know_all();
    } else if (way < 5) {
        note(roll(2) ? game(frozen_add_all)(world, GAME(FAMILY_WOLF))
                     : game(frozen_remove_all)(world, GAME(FAMILY_POSITION)));
    } else if (way < 7) {
        note(roll(2) ? game(pose_add_all)(world, GAME(FAMILY_WOLF)) : game(pose_remove_all)(world, GAME(FAMILY_WOLF)));
    } else {
        note(game(entity_destroy_all)(world, GAME(FAMILY_FROZEN)));
    }
}

static void stream_out_and_in(void)
{
    WeftEntity entity = pick();
    WeftBuffer part = {0};
    if (!game(entity_alive)(world, entity) || game(world_save_entities)(world, &entity, 1, &part) != WEFT_OK)
        return;
    game(entity_destroy)(world, entity);
    read_watches();
    note(game(world_merge)(world, part.data, part.size, NULL));
    game(buffer_release)(world, &part);
    know_all();
}

static void enter(Side *next)
{
    if (commands)
        game(commands_destroy)(commands);
    side = next;
    world = side->world;
    commands = game(commands_create)(world);
    know_all();
}

static const char *step(void)
{
    fuel = (int)roll(6);
    uint32_t way = roll(200);
    if (way < 100) {
        for (uint32_t count = 1 + roll(6); count; count--)
            act();
        return "edits";
    }
    if (way < 130) {
        game(commands_submit)(commands);
        note(game(update)(world, 1));
        return "an update";
    }
    if (way < 145)
        return read_watches(), "the watches";
    if (way < 168)
        return take(), "a snapshot";
    if (way < 182)
        return restore(), "a restore";
    if (way < 188)
        return act_on_many(), "a bulk call";
    if (way < 191)
        return stream_out_and_in(), "streaming";
    if (way < 193)
        return enter(&sides[side == sides]), "a change of worlds";
    if (way < 195)
        return note(game(world_compact)(world, NULL, NULL)), know_all(), "a compaction";
    if (way < 197)
        return note(game(world_save_memory)(sides->world, &save)), "a save";
    if (way < 199 && save.size)
        return note(game(world_load_memory)(world, save.data, save.size)), know_all(), "a load";
    return roll(3) ? "nothing" : (game(world_clear)(world), "a clear");
}

static void hear(UNUSED Game(World) *owner, WeftEntity entity, UNUSED void *user)
{
    note(entity);
}

/* Capacities and cycles refuse some edits, and the twins must agree on which. */
static void on_error(WeftStatus status, const char *message, void *user)
{
    probe_on_error(status, message, user);
    note(status);
    if (status != WEFT_ERROR_CAPACITY && status != WEFT_ERROR_CYCLE && status != WEFT_ERROR_THREAD)
        fail_msg("%s", message);
}

static void start(uint64_t seed)
{
    dice = seed * 0x9E3779B97F4A7C15U;
    trace = taken = 0;
    crowd = seed % 4 == 3 ? 5000 : 300;
    for (side = sides; side < sides + 2; side++) {
        WeftWorldDesc desc = {.user = &probe, .on_error = on_error, .uuid_seed = 1, .threads = seed % 2 ? 3 : 1};
        if (seed % 3 == 2 && side != sides) {
            desc.memory_size = GAME(WORLD_BYTES) + GAME(COMPACT_BYTES) + GAME(LOAD_BYTES) + (8 << 20);
            desc.memory = malloc(desc.memory_size);
        }
        world = game(world_create)(&desc);
        assert_non_null(world);
        *side = (Side){world,
                       game(position_watch)(world),
                       game(health_watch)(world),
                       game(path_watch)(world),
                       game(chases_watch)(world),
                       game(marker_watch)(world),
                       desc.memory};
        if (seed % 5 == 1)
            game(position_listen)(world, &(Game(Listener)){.added = hear, .removed = hear});
    }
    for (size_t n = 0; n < RING; n++)
        ring[n] = game(snapshot_create)(sides->world);
    commands = NULL;
    enter(sides);
    game(tree_spawn_many)(world, NULL, crowd - crowd / 8, NULL);
    know_all();
}

static void stop(void)
{
    for (size_t n = 0; n < RING; n++)
        game(snapshot_destroy)(ring[n]);
    game(buffer_release)(sides->world, &save);
    for (side = sides; side < sides + 2; side++) {
        game(world_destroy)(side->world);
        free(side->memory);
    }
}

static WeftManager *manager_in_play(void)
{
    return game(world_manager)(world);
}

const Twin game(twin) = {start, step, stop, manager_in_play, &trace};
