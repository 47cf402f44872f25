#include "mods.h"

#include "busy.weft.h"
#include "game.weft.h"

Probe probe;

BUSY_SYSTEM(Drift, it)
{
    it.position->x += 1 + (int32_t)it.turn->number;
}

BUSY_SYSTEM(Count, it)
{
    it.turn->number += (uint32_t)it.bump->force;
}

static const WeftEnumValueDesc moods[] = {{.name = "calm"}, {.name = "cross"}, {.name = "wild"}};
static const WeftEnumValueDesc marks[] = {{.name = "burnt"}, {.name = "wet"}};
static const WeftEnumDesc mood = {"Mood", moods, 3}, marking = {"Marks", marks, 2};
static const WeftFieldDesc spot[] = {{.name = "x", .kind = WEFT_KIND_F32},
                                     {.name = "y", .kind = WEFT_KIND_F32, .initial = "2"}};
static const WeftFieldDesc rage[] = {
    {.name = "seen", .kind = WEFT_KIND_BOOL},
    {.name = "foe", .kind = WEFT_KIND_ENTITY},
    {.name = "level", .kind = WEFT_KIND_I32, .initial = "3"},
    {.name = "mood", .kind = WEFT_KIND_ENUM, .values = &mood, .initial = "cross"},
    {.name = "marks", .kind = WEFT_KIND_FLAGS, .values = &marking},
    {.name = "cry", .kind = WEFT_KIND_STRING, .size = 7, .initial = "\"grr\""},
    {.name = "spots",
     .kind = WEFT_KIND_STRUCT,
     .struct_name = "Spot",
     .fields = spot,
     .field_count = 2,
     .shape = {2}},
    {.name = "by_mood", .kind = WEFT_KIND_U8, .indexed_by = {&mood}},
    {.name = "weapon", .kind = WEFT_KIND_REFERENCE, .table = "Item"},
};
static const WeftFieldDesc by = {.name = "by", .kind = WEFT_KIND_ENTITY}, letter = {.kind = WEFT_KIND_CHAR};
static const WeftFieldDesc how_much = {.name = "how_much", .kind = WEFT_KIND_I32};
static const WeftFieldDesc heat = {.name = "heat", .kind = WEFT_KIND_F64, .initial = "1.5"};

const WeftDeclarationDesc mod_declarations[MOD_DECLARATIONS] = {
    {.name = "Rage", .fields = rage, .field_count = COUNT(rage)},
    {.name = "Grudges", .list = true, .fields = &by, .field_count = 1},
    {.name = "Title", .list = true, .max = 20, .fields = &letter, .field_count = 1},
    {WEFT_DECLARE_EVENT, "Roar", .fields = &by, .field_count = 1},
    {WEFT_DECLARE_RELATION, "PartOf", .destroys = true},
    {WEFT_DECLARE_RELATION, "Hates", .many = true, .symmetric = true, .max = 2, .fields = &how_much,
     .field_count = 1},
    {.name = "Burning"},
    {.name = "Glow", .local = true, .fields = &heat, .field_count = 1},
    {WEFT_DECLARE_SINGLETON, "Weather", .fields = &heat, .field_count = 1},
    {WEFT_DECLARE_SINGLETON, "Log", .list = true, .fields = &how_much, .field_count = 1},
};

WeftExtension *empty_extension(void)
{
    return weft_extension_create(&(WeftExtensionDesc){probe_desc(&probe).allocator, probe_on_error, &probe});
}

WeftExtension *both_mods(void)
{
    WeftExtension *extension = empty_extension();
    for (size_t i = 0; i < MOD_DECLARATIONS; i++) {
        assert_int_equal(weft_extension_set_mod(extension, i < 6 ? "rage" : "fire"), WEFT_OK);
        assert_int_equal(weft_extension_add(extension, &mod_declarations[i]), WEFT_OK);
    }
    return extension;
}

void load_items(WeftManager *manager)
{
    assert_int_equal(weft_tables_load(manager, "items.scene"), WEFT_OK);
}

static WeftManager *ready(void *world, WeftExtension *extension)
{
    weft_extension_destroy(extension);
    if (world)
        load_items(world);
    return world;
}

WeftManager *game_with(WeftExtension *extension)
{
    WeftWorldDesc desc = probe_desc(&probe);
    desc.extension = extension;
    return ready(game_world_create(&desc), extension);
}

WeftManager *busy_with(WeftExtension *extension)
{
    WeftWorldDesc desc = probe_desc(&probe);
    desc.extension = extension;
    return ready(busy_world_create(&desc), extension);
}

void end_world(WeftManager *manager)
{
    assert_valid(manager, probe);
    weft_manager_destroy(manager);
}

bool populate(WeftManager *manager, Cast *cast)
{
    WeftEntity dead = weft_entity_create(manager);
    cast->orc = weft_entity_create(manager);
    cast->axe = weft_entity_create(manager);
    cast->elf = weft_entity_create(manager);
    return weft_entity_destroy(manager, dead) &&
           weft_entity_parse(
               manager, cast->orc,
               "Position{x: 1} Rage{foe: #3, level: 7, marks: wet, by_mood: {wild: 4}, weapon: axe} "
               "Burning Glow") == WEFT_OK &&
           weft_component_splice(manager, cast->orc, weft_component_find(manager, "Grudges"), 0, 0,
                                 &cast->axe, 1) &&
           weft_component_splice(manager, cast->elf, weft_component_find(manager, "Title"), 0, 0, "Sir", 3) &&
           weft_link_set(manager, weft_component_find(manager, "PartOf"), cast->axe, cast->orc, NULL) &&
           weft_link_set(manager, weft_component_find(manager, "Hates"), cast->orc, cast->elf,
                         &(int32_t){9}) &&
           weft_singleton_splice(manager, weft_singleton_find(manager, "Log"), 0, 0, &(int32_t){5}, 1) &&
           weft_event_emit(manager, weft_event_find(manager, "Roar"), &cast->orc);
}

Rage *rage_of(WeftManager *manager, WeftEntity entity)
{
    Rage *value = weft_component_get(manager, entity, weft_component_find(manager, "Rage"));
    assert_non_null(value);
    return value;
}

int start_test(UNUSED void **state)
{
    probe = (Probe){0};
    return 0;
}

int finish_test(UNUSED void **state)
{
    if (probe.errors)
        print_error("unexpected error: %s\n", probe.message);
    return probe.errors || probe.live_bytes ? -1 : 0;
}
