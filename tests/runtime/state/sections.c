/* Sections, tried with a module made for the purpose: it keeps one number, and writes nothing while that is
 * 0. */
#include "fixture.h"
#include "state/load/load.h"
#include "state/save/encode.h"

static uint32_t kept;

static void write_number(WeftWriter *writer, UNUSED const WeftManager *manager)
{
    if (kept)
        weft_put(writer, kept, 4);
}

static bool read_number(WeftLoad *load)
{
    uint32_t number;
    bool ok = weft_load_u32(load, &number, 4);
    if (load->filling)
        kept = number;
    return ok;
}

static void forget_number(UNUSED WeftManager *manager)
{
    kept = 0;
}

static const WeftSaver saver = {.section_name = "lucky", .section = write_number};
static const WeftLoader loader = {.section_name = "lucky", .section = read_number, .reset = forget_number};
static const WeftSaver *const savers[] = {&weft_uuids_saver, &weft_events_saver, &weft_relations_saver,
                                          &saver, NULL};
static const WeftLoader *const loaders[] = {&weft_uuids_loader, &weft_events_loader, &weft_relations_loader,
                                            &loader, NULL};

static void save_with(uint32_t number)
{
    kept = number;
    assert_ok(weft_world_save_memory(game_world_manager(world), savers, &save));
}

TEST(a_section_goes_back_to_its_module)
{
    scene_populate(world);
    save_with(7);
    kept = 1;
    assert_ok(weft_world_load_memory(game_world_manager(other), loaders, save.data, save.size));
    assert_int_equal(kept, 7);
    assert_same_state(world, other);
}

TEST(an_empty_section_changes_neither_save_nor_hash)
{
    scene_populate(world);
    save_with(0);
    size_t size = save.size;
    assert_int_equal(weft_world_hash(game_world_manager(world), savers), game_world_hash(world));
    assert_ok(game_world_save_memory(world, &save));
    assert_int_equal(save.size, size);
    kept = 7;
    assert_int_not_equal(weft_world_hash(game_world_manager(world), savers), game_world_hash(world));
    assert_ok(weft_world_load_memory(game_world_manager(other), loaders, save.data, save.size));
    assert_int_equal(kept, 0);
}

TEST(an_unknown_section_with_data_is_refused_by_name)
{
    save_with(7);
    WeftEntity survivor = game_entity_create(other);
    assert_refused(game_world_load_memory(other, save.data, save.size), WEFT_ERROR_SCHEMA,
                   "section named lucky");
    assert_true(game_entity_alive(other, survivor));
}

/* Loads an empty world's save with these bytes for its list of sections. */
static WeftStatus load_with(const char *sections, size_t size)
{
    save_with(0);
    size_t before = save.size - 4 - 8;
    unsigned char *forged = malloc(before + size + 8);
    assert_non_null(forged);
    memcpy(forged, save.data, before);
    memcpy(forged + before, sections, size);
    reseal(forged, before + size + 8);
    WeftStatus status = weft_world_load_memory(game_world_manager(other), loaders, forged, before + size + 8);
    free(forged);
    return status;
}

#define LOAD_WITH(literal) load_with(literal, sizeof(literal) - 1)
#define LUCKY(length) "lucky\0" length "\0\0\0\0\0\0\0"

TEST(an_unknown_section_with_no_data_is_passed_over)
{
    assert_ok(LOAD_WITH("\2\0\0\0later\0\0\0\0\0\0\0\0\0" LUCKY("\4") "\5\0\0\0"));
    assert_int_equal(kept, 5);
}

TEST(a_section_cannot_be_repeated_or_misjudge_its_length)
{
    assert_refused(LOAD_WITH("\2\0\0\0" LUCKY("\4") "abcd" LUCKY("\4") "abcd"), WEFT_ERROR_FORMAT,
                   "repeated, in lucky");
    assert_refused(LOAD_WITH("\1\0\0\0" LUCKY("\3") "abcd"), WEFT_ERROR_FORMAT, "past the end, in lucky");
    assert_refused(LOAD_WITH("\1\0\0\0" LUCKY("\5") "abcde"), WEFT_ERROR_FORMAT, "left over, in lucky");
    assert_refused(LOAD_WITH("\1\0\0\0" LUCKY("\5") "abcd"), WEFT_ERROR_FORMAT, "past the end, in lucky");
}

int test_sections(void)
{
    const struct CMUnitTest tests[] = {
        STATE_TEST(a_section_goes_back_to_its_module),
        STATE_TEST(an_empty_section_changes_neither_save_nor_hash),
        STATE_TEST(an_unknown_section_with_data_is_refused_by_name),
        STATE_TEST(an_unknown_section_with_no_data_is_passed_over),
        STATE_TEST(a_section_cannot_be_repeated_or_misjudge_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
