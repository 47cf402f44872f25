/* What a mod declares: a component, a list and a relation. The model's own columns end before them. */
#include "actions.h"

#include <weft/extension.h>

typedef struct Rage {
    uint64_t level;
    WeftEntity foe;
} Rage;

/* Streaming makes links wait, which the model follows only for the schema's own relations. */
enum { HAS_FEARS = (int)LINKS_END == OWNER };

WeftExtension *declare_the_mod(void)
{
    const WeftFieldDesc fields[] = {{.name = "level", .kind = WEFT_KIND_U64},
                                    {.name = "foe", .kind = WEFT_KIND_ENTITY}};
    const WeftDeclarationDesc descs[] = {
        {.name = "Rage", .fields = fields, .field_count = 2},
        {.name = "Grudges", .list = true, .max = 1, .fields = &fields[1], .field_count = 1},
        {.kind = WEFT_DECLARE_RELATION, .name = "Fears"},
    };
    WeftExtension *extension = weft_extension_create(NULL);
    for (size_t i = 0; i < COUNT(descs); i++)
        assert_int_equal(weft_extension_add(extension, &descs[i]), WEFT_OK);
    return extension;
}

static WeftComponentId rage, grudges, fears;

static void start(void)
{
    rage = weft_component_find(model.manager, "Rage");
    grudges = weft_component_find(model.manager, "Grudges");
    fears = weft_component_find(model.manager, "Fears");
}

static void act_on(Shadow *shadow)
{
    WeftEntity entity = shadow->entity, other = pick_reference();
    uint32_t choice = rage ? roll(4) : UINT32_MAX;
    if (choice == 0) {
        Rage value = {shadow->data.rage = ++model.last_value, shadow->data.foe = other};
        RETRYING(weft_component_set(model.manager, entity, rage, &value));
    } else if (choice == 1) {
        assert_int_equal(weft_component_remove(model.manager, entity, rage), shadow->data.rage != 0);
        shadow->data.rage = 0;
    } else if (choice == 2) {
        RETRYING(
            weft_component_splice(model.manager, entity, grudges, 0, shadow->data.has_grudge, &other, 1));
        shadow->data.has_grudge = true;
        shadow->data.grudge = other;
    } else if (choice == 3 && HAS_FEARS && other) {
        shadow->data.fear = other;
        RETRYING(weft_link_set(model.manager, fears, entity, other, NULL));
    }
}

static void check(const Shadow *shadow)
{
    const Rage *value = weft_component_peek(model.manager, shadow->entity, rage);
    assert_int_equal(weft_component_has(model.manager, shadow->entity, rage), shadow->data.rage != 0);
    if (shadow->data.rage) {
        assert_int_equal(value->level, shadow->data.rage);
        check_reference(value->foe, shadow->data.foe);
    }
    const WeftList *list = weft_component_peek(model.manager, shadow->entity, grudges);
    assert_int_equal(list ? list->count : 0, shadow->data.has_grudge);
    if (list)
        check_reference(*(const WeftEntity *)list->items, shadow->data.grudge);
    WeftEntity target = WEFT_NO_ENTITY;
    weft_link_targets(model.manager, fears, shadow->entity, &target, 1);
    assert_int_equal(target, weft_entity_alive(model.manager, shadow->data.fear) ? shadow->data.fear
                                                                                 : WEFT_NO_ENTITY);
}

static void remap(Shadow *shadow, const Mapping *mapping)
{
    shadow->data.foe = mapped(mapping, shadow->data.foe);
    shadow->data.grudge = mapped(mapping, shadow->data.grudge);
    shadow->data.fear = mapped(mapping, shadow->data.fear);
}

const Feature mods_feature = {.start = start, .act = act_on, .check = check, .remap = remap};
