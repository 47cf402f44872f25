/* What an extension accepts and refuses. */
#include "game.weft.h"
#include "mods.h"

static uint64_t hash_with(WeftExtension *extension)
{
    WeftManager *manager = game_with(extension);
    Cast cast;
    assert_true(populate(manager, &cast));
    uint64_t hash = weft_manager_hash(manager);
    end_world(manager);
    return hash;
}

TEST(the_order_of_declaring_does_not_change_the_hash)
{
    WeftExtension *backwards = empty_extension();
    for (size_t i = MOD_DECLARATIONS; i--;)
        assert_int_equal(weft_extension_add(backwards, &mod_declarations[i]), WEFT_OK);
    assert_true(hash_with(backwards) == hash_with(both_mods()));
}

TEST(an_empty_extension_leaves_the_hash_alone)
{
    WeftManager *plain = game_with(NULL), *extended = game_with(empty_extension());
    assert_true(weft_manager_hash(plain) == weft_manager_hash(extended));
    assert_false(weft_manager_diff(plain, extended, NULL));
    end_world(plain);
    end_world(extended);
}

TEST(a_name_that_another_mod_has_names_both)
{
    WeftExtension *extension = both_mods();
    assert_int_equal(weft_extension_set_mod(extension, "fury"), WEFT_OK);
    assert_int_equal(weft_extension_add_event(extension, "part_of", NULL, 0), WEFT_ERROR_SCHEMA);
    assert_one_error(
        probe, WEFT_ERROR_SCHEMA,
        "the mod \"fury\" cannot declare part_of: the name part_of is taken by the mod \"rage\"");
    assert_int_equal(DECLARE(extension, .name = "Ablaze", .renamed_from = NAMES("Lit", "Burning")),
                     WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "the name Burning is taken by the mod \"fire\"");
    assert_true(hash_with(extension) == hash_with(both_mods()));
}

TEST(a_name_that_the_game_has_or_had_refuses_the_world)
{
    const char *const taken[] = {"Position", "place", "Turn", "C"};
    for (size_t i = 0; i < COUNT(taken); i++) {
        WeftExtension *extension = both_mods();
        assert_int_equal(weft_extension_add_component(extension, taken[i], NULL, 0), WEFT_OK);
        assert_null(game_with(extension));
        assert_non_null(strstr(probe.message, "the mod \"fire\""));
        assert_one_error(probe, WEFT_ERROR_SCHEMA, "is taken by the game");
    }
}

TEST(a_reference_to_an_unknown_table_refuses_the_world)
{
    WeftExtension *extension = empty_extension();
    assert_int_equal(DECLARE(extension, .name = "Pet",
                             FIELDS({.name = "of", .kind = WEFT_KIND_REFERENCE, .table = "Breed"})),
                     WEFT_OK);
    assert_null(game_with(extension));
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "no table called Breed");
}

static void assert_refused(WeftExtension *extension, WeftStatus status, const char *mentioning,
                           WeftDeclarationDesc desc)
{
    size_t bytes = probe.live_bytes;
    desc.name = desc.name ? desc.name : "Bad";
    assert_int_equal(weft_extension_add(extension, &desc), status);
    assert_int_equal(probe.errors--, 1);
    if (!strstr(probe.message, mentioning))
        fail_msg("\"%s\" does not mention \"%s\"", probe.message, mentioning);
    assert_int_equal(probe.live_bytes, bytes);
}

#define MISUSE(mentioning, ...) \
    assert_refused(extension, WEFT_ERROR_MISUSE, mentioning, (WeftDeclarationDesc){__VA_ARGS__})
#define TOO_MUCH(mentioning, ...) \
    assert_refused(extension, WEFT_ERROR_CAPACITY, mentioning, (WeftDeclarationDesc){__VA_ARGS__})

TEST(a_mistake_names_its_cause_and_changes_nothing)
{
    WeftExtension *extension = both_mods();
    MISUSE("is no name", .name = "two words");
    MISUSE("start with a letter", .name = "_");
    MISUSE("a name is missing", FIELDS({.kind = WEFT_KIND_U8}));
    MISUSE("`fields` is NULL", .field_count = 1);
    MISUSE("a is given twice", FIELDS({.name = "a"}, {.name = "b", .renamed_from = NAMES("a")}));
    MISUSE("in the field a, a string", FIELDS({.name = "a", .kind = WEFT_KIND_STRING}));
    MISUSE("need `values`", FIELDS({.name = "a", .kind = WEFT_KIND_ENUM}));
    MISUSE("the kind is not", FIELDS({.name = "a", .kind = WEFT_KIND_OPAQUE}));
    MISUSE("dimension of 0", FIELDS({.name = "a", .shape = {0, 2}}));
    MISUSE("initial value is wrong", FIELDS({.name = "a", .kind = WEFT_KIND_U8, .initial = "256"}));
    MISUSE("initial value is wrong", FIELDS({.name = "a", .kind = WEFT_KIND_ENTITY, .initial = "#1"}));
    MISUSE("more text", FIELDS({.name = "a", .kind = WEFT_KIND_U8, .initial = "1 2"}));
    MISUSE("no initial value",
           FIELDS({.name = "a", .kind = WEFT_KIND_REFERENCE, .table = "Item", .initial = "axe"}));
    MISUSE("a list has one field", .list = true);
    MISUSE("nothing that can be saved", .list = true,
           FIELDS({.kind = WEFT_KIND_STRUCT, FIELDS({.name = "a", .transient = true})}));
    MISUSE("needs `many`", WEFT_DECLARE_RELATION, FIELDS({.name = "a"}));
    MISUSE("one target", WEFT_DECLARE_RELATION, .many = true, .destroys = true);
    MISUSE("cannot be replicated", .local = true, .replicate = WEFT_REPLICATE_ALL);
    MISUSE("needs an entity field", WEFT_DECLARE_EVENT, .replicate = WEFT_REPLICATE_OWNER);
    MISUSE("`player`", .replicate = WEFT_REPLICATE_SERVER);
    MISUSE("are for floats", FIELDS({.name = "a", .kind = WEFT_KIND_U8, .step = 1}));
    MISUSE("`step` is from", FIELDS({.name = "a", .kind = WEFT_KIND_F32, .step = -1}));
    assert_int_equal(weft_extension_retire(extension, "Rage."), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "cannot retire");
    assert_int_equal(weft_extension_set_mod(extension, "a\nb"), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "control characters");
    assert_true(hash_with(extension) == hash_with(both_mods()));
}

TEST(each_limit_is_refused_by_name)
{
    WeftExtension *extension = empty_extension();
    static WeftFieldDesc endless = {
        .name = "a", .kind = WEFT_KIND_STRUCT, .fields = &endless, .field_count = 1};
    TOO_MUCH("more than 8 structs", .fields = &endless, .field_count = 1);
    TOO_MUCH("more than 256 fields", .fields = &endless, .field_count = SIZE_MAX);
    TOO_MUCH("65536 bytes", FIELDS({.name = "a", .kind = WEFT_KIND_U16, .shape = {256, 129}}));
    TOO_MUCH("65536 bytes", FIELDS({.name = "a", .shape = {65536, 65536, 65536, 65536}}));
    TOO_MUCH("65536 bytes", FIELDS({.name = "a", .kind = WEFT_KIND_STRING, .size = SIZE_MAX}));
    char name[16];
    for (int i = 0; i < WEFT_EXTENSION_MAX_NAMES; i++) {
        (void)snprintf(name, sizeof name, "Tag%d", i);
        assert_int_equal(weft_extension_add_component(extension, name, NULL, 0), WEFT_OK);
    }
    TOO_MUCH("at most 4096 names", .name = "OneMore");
    for (int i = 0; i < WEFT_EXTENSION_MAX_NAMES; i++)
        assert_int_equal(weft_extension_add_code(extension, NULL, 0), WEFT_OK);
    assert_int_equal(weft_extension_add_code(extension, "x", 1), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "at most 4096 pieces of code");
    WeftManager *manager = game_with(extension);
    assert_int_equal(weft_entity_parse(manager, weft_entity_create(manager), name), WEFT_OK);
    end_world(manager);

    extension = empty_extension();
    WeftStatus status = WEFT_OK;
    for (int i = 0; status == WEFT_OK; i++) {
        (void)snprintf(name, sizeof name, "Large%d", i);
        status = DECLARE(extension, .name = name, FIELDS({.name = "a", .shape = {65536}}));
    }
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "at most 16777216 bytes");
    weft_extension_destroy(extension);
}

TEST(a_declaration_that_finds_no_memory_can_be_made_again)
{
    WeftExtension *extension = empty_extension();
    for (size_t i = 0; i < MOD_DECLARATIONS; i++) {
        for (size_t skipped = 1;; skipped++) {
            probe.fail_at = probe.allocations + skipped;
            if (weft_extension_add(extension, &mod_declarations[i]) == WEFT_OK)
                break;
            assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
        }
    }
    probe.fail_at = 0;
    assert_true(probe.refusals >= MOD_DECLARATIONS);
    assert_true(hash_with(extension) == hash_with(both_mods()));
}

TEST(a_world_that_finds_no_memory_leaves_nothing_behind)
{
    WeftExtension *extension = both_mods();
    assert_int_equal(weft_extension_retire(extension, "Gone"), WEFT_OK);
    assert_int_equal(weft_extension_add_code(extension, "x", 1), WEFT_OK);
    WeftWorldDesc desc = probe_desc(&probe);
    desc.extension = extension;
    size_t bytes = probe.live_bytes;
    GameWorld *world = NULL;
    for (size_t skipped = 1; !world; skipped++) {
        assert_int_equal(probe.live_bytes, bytes);
        probe.fail_at = probe.allocations + skipped;
        world = game_world_create(&desc);
        if (!world)
            assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
    }
    probe.fail_at = 0;
    weft_extension_destroy(extension);
    end_world(game_world_manager(world));
}

int test_declaring(void)
{
    const struct CMUnitTest tests[] = {
        MOD_TEST(the_order_of_declaring_does_not_change_the_hash),
        MOD_TEST(an_empty_extension_leaves_the_hash_alone),
        MOD_TEST(a_name_that_another_mod_has_names_both),
        MOD_TEST(a_name_that_the_game_has_or_had_refuses_the_world),
        MOD_TEST(a_reference_to_an_unknown_table_refuses_the_world),
        MOD_TEST(a_mistake_names_its_cause_and_changes_nothing),
        MOD_TEST(each_limit_is_refused_by_name),
        MOD_TEST(a_declaration_that_finds_no_memory_can_be_made_again),
        MOD_TEST(a_world_that_finds_no_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
