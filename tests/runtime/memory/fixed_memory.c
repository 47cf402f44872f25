/* Worlds of GAME_WORLD_BYTES. The schemas differ in capacity alone, so all are driven by the same ids. */
#include "callbacks.h"
#include "fixed1.weft.h"
#include "fixed1000.weft.h"
#include "fixed5000.weft.h"
#include "fixed64.weft.h"
#include "fixed65.weft.h"

typedef struct Pool {
    size_t capacity;
    size_t bytes;
    WeftManager *(*create)(const WeftWorldDesc *desc);
    bool (*listen_and_update)(WeftManager *manager);
    WeftEntity (*add)(WeftManager *manager, WeftUuid uuid);
    void (*destroy)(WeftManager *manager);
} Pool;

/* clang-format off */
#define DEFINE_POOL(n)                                                                       \
    DEFINE_CALLBACKS(fixed##n, Fixed##n, FIXED##n)                                           \
    static WeftManager *create##n(const WeftWorldDesc *desc)                                 \
    {                                                                                        \
        return fixed##n##_world_manager(fixed##n##_world_create(desc));                      \
    }                                                                                        \
    static bool listen_and_update##n(WeftManager *manager)                                   \
    {                                                                                        \
        Fixed##n##World *world = (Fixed##n##World *)manager;                                 \
        return fixed##n##_entity_listen(world, &(Fixed##n##Listener){0}) &&                  \
               fixed##n##_update(world, 1);                                                  \
    }                                                                                        \
    static WeftEntity add##n(WeftManager *manager, WeftUuid uuid)                            \
    {                                                                                        \
        return fixed##n##_entity_add((Fixed##n##World *)manager, uuid);                      \
    }                                                                                        \
    static void destroy##n(WeftManager *manager)                                             \
    {                                                                                        \
        fixed##n##_world_destroy((Fixed##n##World *)manager);                                \
    }

#define POOL(n) {n, FIXED##n##_WORLD_BYTES, create##n, listen_and_update##n, add##n, destroy##n}

DEFINE_POOL(1)
DEFINE_POOL(64)
DEFINE_POOL(65)
DEFINE_POOL(1000)
DEFINE_POOL(5000)

static const Pool pools[] = {POOL(1), POOL(64), POOL(65), POOL(1000), POOL(5000)};
/* clang-format on */

static Probe probe;
static unsigned char *memory;
static WeftEntity entities[5000];
static uint64_t seed;

/* The world's memory ends where the allocation does, so that a sanitizer sees any overrun. */
static WeftManager *open_world(const Pool *pool, size_t bytes, size_t misalignment)
{
    probe = (Probe){0};
    memory = malloc(misalignment + bytes);
    assert_non_null(memory);
    WeftWorldDesc desc = probe_desc(&probe);
    desc.memory = memset(memory + misalignment, 0xA5, bytes);
    desc.memory_size = bytes;
    return pool->create(&desc);
}

static void close_world(const Pool *pool, WeftManager *manager)
{
    pool->destroy(manager);
    free(memory);
    assert_int_equal(probe.errors, 0);
    assert_int_equal(probe.allocations, 0);
}

enum { BY_UUID, AS_SHIP, AS_DUST, AS_MARKER, BARE, WAYS };

static WeftEntity make(const Pool *pool, WeftManager *manager, uint32_t way)
{
    static const WeftComponentId types[] = {
        [AS_SHIP] = FIXED1_COMPONENT_SHIP, FIXED1_COMPONENT_DUST, FIXED1_COMPONENT_MARKER};
    if (way == BARE)
        return weft_entity_create(manager);
    if (way != BY_UUID)
        return weft_entity_spawn(manager, types[way], NULL);
    WeftUuid uuid;
    for (size_t i = 0; i < sizeof uuid.bytes; i++)
        uuid.bytes[i] = (uint8_t)random_below(&seed, 256);
    return pool->add(manager, uuid);
}

/* Fills the holes in `entities`, in one way or, with WAYS, in all; and gives each entity all that it can
 * have. */
static void fill(const Pool *pool, WeftManager *manager, uint32_t way)
{
    static const WeftComponentId everything[] = {FIXED1_COMPONENT_POSITION, FIXED1_COMPONENT_BULK,
                                                 FIXED1_COMPONENT_BYTE,     FIXED1_COMPONENT_BUFFER,
                                                 FIXED1_COMPONENT_FROZEN,   FIXED1_COMPONENT_ENEMIES};
    for (size_t i = 0; i < pool->capacity; i++) {
        if (weft_entity_alive(manager, entities[i]))
            continue;
        entities[i] = make(pool, manager, way == WAYS ? random_below(&seed, WAYS) : way);
        for (size_t n = 0; n < COUNT(everything); n++)
            assert_true(weft_component_set(manager, entities[i], everything[n], NULL));
        if (i % 2)
            assert_true(
                weft_component_set(manager, entities[i], FIXED1_COMPONENT_CHILD_OF, &entities[i - 1]));
    }
    while (weft_entity_alive(manager, weft_family_first(manager, FIXED1_FAMILY_RARE)))
        weft_component_remove(manager, weft_family_first(manager, FIXED1_FAMILY_RARE), FIXED1_COMPONENT_RARE);
    for (int i = 0; i < 3; i++)
        assert_true(weft_component_set(manager, entities[random_below(&seed, pool->capacity)],
                                       FIXED1_COMPONENT_RARE, NULL));
}

static void assert_full(const Pool *pool, WeftManager *manager)
{
    for (uint32_t way = 0; way < WAYS; way++) {
        assert_int_equal(make(pool, manager, way), WEFT_NO_ENTITY);
        assert_one_error(probe, WEFT_ERROR_CAPACITY, "capacity");
    }
    assert_int_equal(weft_family_count(manager, FIXED1_FAMILY_BULK), pool->capacity);
}

TEST(a_world_holds_exactly_its_capacity_in_any_mix)
{
    for (const Pool *pool = pools; pool < pools + COUNT(pools); pool++) {
        WeftManager *manager = open_world(pool, pool->bytes, 1);
        memset(entities, 0, sizeof entities);
        for (uint32_t way = 0; way <= WAYS; way++) {
            fill(pool, manager, way);
            assert_full(pool, manager);
            assert_true(pool->listen_and_update(manager));
            /* The survivors keep nearly every block from passing to the next type. */
            for (size_t i = 0; i < pool->capacity; i++) {
                if (i % 64 || way == BARE)
                    weft_entity_destroy(manager, entities[i]);
            }
        }
        close_world(pool, manager);
    }
}

TEST(at_capacity_one_death_makes_room_for_one_entity_of_any_type)
{
    const Pool *pool = &pools[3];
    WeftManager *manager = open_world(pool, pool->bytes, 0);
    memset(entities, 0, sizeof entities);
    for (int i = 0; i < 300; i++) {
        fill(pool, manager, WAYS);
        assert_full(pool, manager);
        assert_true(weft_entity_destroy(manager, entities[random_below(&seed, pool->capacity) | 1]));
    }
    close_world(pool, manager);
}

TEST(the_memory_may_have_any_alignment)
{
    const Pool *pool = &pools[2];
    for (size_t misalignment = 0; misalignment < 256; misalignment += 5) {
        WeftManager *manager = open_world(pool, pool->bytes, misalignment);
        memset(entities, 0, sizeof entities);
        fill(pool, manager, WAYS);
        const void *bulk = weft_component_get(manager, entities[64], FIXED1_COMPONENT_BULK);
        assert_aligned(bulk, 256);
        close_world(pool, manager);
    }
}

/* Returns how many events fitted. */
static size_t emit_until_full(const Pool *pool, size_t surplus)
{
    WeftManager *manager = open_world(pool, pool->bytes + surplus, 0);
    WeftEventId ping = weft_event_find(manager, "Ping");
    while (weft_event_emit(manager, ping, &(Fixed1Ping){1})) {
    }
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Ping");
    size_t count = weft_event_read(manager, ping, NULL, 0);
    memset(entities, 0, sizeof entities);
    fill(pool, manager, WAYS);
    close_world(pool, manager);
    return count;
}

TEST(events_cannot_starve_entities_and_surplus_memory_is_theirs)
{
    for (const Pool *pool = pools; pool < pools + COUNT(pools); pool++) {
        size_t count = emit_until_full(pool, 0);
        assert_true(count >= 1000);
        assert_true(emit_until_full(pool, 4000000) >= count + 30000);
    }
}

TEST(too_little_memory_is_reported)
{
    const size_t sizes[] = {0, 1, 40, 1000, pools[3].bytes / 2};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        assert_null(open_world(&pools[3], sizes[i], 1));
        assert_one_error(probe, WEFT_ERROR_MEMORY, "memory_size");
        close_world(&pools[3], NULL);
    }
}

static void respawn(Fixed64World *world, UNUSED WeftEntity entity, UNUSED void *user)
{
    assert_true(fixed64_world_clearing(world) || fixed64_ship_spawn(world, NULL));
}

TEST(at_capacity_a_listener_can_replace_the_entity_that_is_dying)
{
    static unsigned char bytes[FIXED64_WORLD_BYTES];
    Fixed64World *world =
        fixed64_world_create(&(WeftWorldDesc){.memory = bytes, .memory_size = sizeof bytes});
    fixed64_dust_spawn_many(world, NULL, 64, entities);
    fixed64_entity_listen(world, &(Fixed64Listener){.removed = respawn});
    for (int i = 1; i < 64; i++)
        fixed64_child_of_link(world, entities[i], entities[0]);
    fixed64_entity_destroy(world, entities[0]);
    assert_int_equal(fixed64_ship_count(world), 64);
    fixed64_world_destroy(world);
}

static size_t next_block;
static size_t last_block;

static void give_rare(Fixed1000World *world, UNUSED WeftEntity entity, UNUSED void *user)
{
    if (next_block <= last_block)
        fixed1000_rare_add(world, entities[64 * next_block++]);
}

static void take_rare(Fixed1000World *world, WeftEntity entity, UNUSED void *user)
{
    if (next_block <= last_block)
        fixed1000_rare_remove(world, entity);
}

/* Takes Rare, at its capacity, from one entity, and lets a listener pass it through that many blocks. Returns
 * how many hold it in the end. */
static size_t pass_rare_through(size_t blocks, size_t surplus)
{
    Fixed1000World *world = (Fixed1000World *)open_world(&pools[3], pools[3].bytes + surplus, 0);
    fixed1000_dust_spawn_many(world, NULL, 1000, entities);
    for (next_block = 0; next_block < 3; next_block++)
        assert_non_null(fixed1000_rare_add(world, entities[64 * next_block]));
    last_block = next_block + blocks - 1;
    fixed1000_rare_listen(world, &(Fixed1000Listener){.added = take_rare, .removed = give_rare});
    fixed1000_rare_remove(world, entities[0]);
    size_t holders = fixed1000_rare_count(world);
    if (holders < 3)
        assert_one_error(probe, WEFT_ERROR_MEMORY, "Rare");
    last_block = 0;
    close_world(&pools[3], fixed1000_world_manager(world));
    return holders;
}

TEST(a_full_pool_has_room_for_one_removed_value_and_more_come_out_of_spare_memory)
{
    assert_int_equal(pass_rare_through(1, 0), 3);
    assert_int_equal(pass_rare_through(10, 0), 2);
    assert_int_equal(pass_rare_through(10, 1000000), 3);
}

TEST(a_capacity_holds_on_the_heap_too)
{
    probe = (Probe){0};
    WeftWorldDesc desc = probe_desc(&probe);
    desc.capacity_hint = SIZE_MAX;
    Fixed65World *world = fixed65_world_create(&desc);
    assert_int_equal(fixed65_dust_spawn_many(world, NULL, 100, NULL), 65);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "65");
    fixed65_world_destroy(world);
}

TEST(half_of_a_request_to_avoid_the_heap_is_misuse)
{
    Probe own = {0};
    WeftWorldDesc desc = {.user = &own, .on_error = probe_on_error, .memory_size = FIXED64_WORLD_BYTES};
    assert_null(fixed64_world_create_bare(&desc));
    assert_one_error(own, WEFT_ERROR_MISUSE, "desc.memory is NULL");
    desc.memory_size = 0;
    desc.allocator.release = probe_release;
    assert_null(fixed64_world_create_bare(&desc));
    assert_one_error(own, WEFT_ERROR_MISUSE, "allocate");
}

int test_fixed_memory(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_holds_exactly_its_capacity_in_any_mix),
        cmocka_unit_test(at_capacity_one_death_makes_room_for_one_entity_of_any_type),
        cmocka_unit_test(the_memory_may_have_any_alignment),
        cmocka_unit_test(events_cannot_starve_entities_and_surplus_memory_is_theirs),
        cmocka_unit_test(half_of_a_request_to_avoid_the_heap_is_misuse),
        cmocka_unit_test(too_little_memory_is_reported),
        cmocka_unit_test(at_capacity_a_listener_can_replace_the_entity_that_is_dying),
        cmocka_unit_test(a_full_pool_has_room_for_one_removed_value_and_more_come_out_of_spare_memory),
        cmocka_unit_test(a_capacity_holds_on_the_heap_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
