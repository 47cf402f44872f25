#include "feature.h"

Model model;
State now;

#define END (now.shadows + SHADOWS)

uint32_t roll(size_t sides)
{
    return random_below(&model.seed, sides);
}

Shadow *find_shadow(WeftEntity entity)
{
    for (Shadow *shadow = now.shadows; shadow < END; shadow++) {
        if (shadow->entity == entity)
            return shadow;
    }
    return NULL;
}

Shadow *free_shadow(void)
{
    for (Shadow *shadow = now.shadows; shadow < END; shadow++) {
        if (!shadow->in_use)
            return shadow;
    }
    return NULL;
}

void expect_arrival(void (*arrival)(void), bool several)
{
    model.arrival = arrival;
    model.hooks_rest = several;
}

static void arrive(void)
{
    void (*arrival)(void) = model.arrival;
    if (!arrival || game_world_clearing(model.world))
        return;
    model.arrival = NULL;
    model.probe.fail_at = 0;
    arrival();
}

void finish_arrival(void)
{
    if (model.probe.errors)
        fail_msg("%s", model.probe.message);
    arrive();
    model.hooks_rest = false;
}

Shadow *shadow_of(WeftEntity entity)
{
    assert_int_not_equal(entity, WEFT_NO_ENTITY);
    arrive();
    Shadow *known = find_shadow(entity);
    if (known)
        return known;
    Shadow *newborn = model.newborn;
    assert_non_null(newborn);
    model.newborn = NULL;
    newborn->entity = entity;
    return newborn;
}

bool shadow_matches(const Shadow *shadow, const Family *family)
{
    unsigned all = family->all | BIT(ALIVE);
    return (shadow->has & all) == all && (!family->any || shadow->has & family->any) &&
           !(shadow->has & family->none);
}

size_t shadow_count(const Family *family)
{
    size_t count = 0;
    for (const Shadow *shadow = now.shadows; shadow < END; shadow++)
        count += shadow_matches(shadow, family);
    return count;
}

void shadow_write(Shadow *shadow, unsigned column, uint64_t value)
{
    shadow->has |= BIT(column);
    shadow->values[column] = value;
    shadow->unsettled = true;
}

void shadow_erase(Shadow *shadow, unsigned column)
{
    shadow->lingers |= shadow->has & BIT(column);
    shadow->has &= ~BIT(column);
    shadow->data.sleep_left = BIT(column) & DISABLING ? 0 : shadow->data.sleep_left;
    shadow->seen = column == PLAIN ? 0 : shadow->seen;
    shadow->unsettled = true;
}

/* Returns false if the links form a cycle, in which no order can put every child first. */
static bool kill_after_dependants(Shadow *shadow)
{
    bool ordered = true;
    shadow->doomed = true;
    for (unsigned column = OWNER; column < LINKS_END; column++) {
        for (Shadow *source = now.shadows; source < END; source++) {
            if (!(source->has & BIT(column)) || source->values[column] != shadow->entity)
                continue;
            if (column == CHASING) {
                shadow_erase(source, column);
            } else if (source->doomed) {
                ordered = false;
            } else {
                source->dies_before = shadow;
                ordered &= kill_after_dependants(source);
            }
        }
    }
    for (size_t i = now.likes.count; i-- > 0;) {
        Link *like = &now.likes.items[i];
        if (like->source == shadow->entity || like->target == shadow->entity)
            shadow_unlike(like);
    }
    for (size_t i = now.friends.count; i-- > 0;) {
        Link *link = &now.friends.items[i];
        if (link->source == shadow->entity || link->target == shadow->entity)
            shadow_unfriend(link);
    }
    for (unsigned column = ALIVE; column < model.columns; column++)
        shadow_erase(shadow, column);
    return ordered;
}

void shadow_kill(Shadow *shadow)
{
    if (kill_after_dependants(shadow))
        return;
    for (Shadow *other = now.shadows; other < END; other++)
        other->dies_before = NULL;
}

void check_shadow(const Shadow *shadow)
{
    assert_int_equal(game_entity_alive(model.world, shadow->entity), shadow->has & BIT(ALIVE));
    for (unsigned column = PLAIN; column < model.columns; column++) {
        bool has = shadow->has & BIT(column);
        assert_int_equal(weft_component_has(model.manager, shadow->entity, column), has);
        const uint64_t *value = weft_component_get(model.manager, shadow->entity, column);
        const WeftType *type = weft_component_type(model.manager, column);
        if (value && type->fields[0].kind != WEFT_KIND_LIST)
            assert_int_equal(*value, shadow->values[column]);
        if (type && (has || shadow->lingers & BIT(column)))
            assert_non_null(value);
        else if (!model.callbacks)
            assert_null(value);
    }
    for (const Family *family = model.families; family < model.families + FAMILIES; family++)
        assert_int_equal(weft_family_has(model.manager, family->id, shadow->entity),
                         shadow_matches(shadow, family));
    if (shadow->has)
        TELL_FEATURES(check, (shadow))
}

void check_world(void)
{
    TELL_FEATURES(check_world, ())
    for (const Shadow *shadow = now.shadows; shadow < END; shadow++)
        check_shadow(shadow);
    for (const Family *family = model.families; family < model.families + FAMILIES; family++)
        assert_int_equal(weft_family_count(model.manager, family->id), shadow_count(family));
    assert_int_equal(game_entity_count(model.world), shadow_count(&model.families[EVERYONE]));
    assert_int_equal(game_hooked_count(model.world), shadow_count(&(Family){.all = BIT(HOOKED)}));
}

void check_all_told(void)
{
    for (Shadow *shadow = now.shadows; shadow < END; shadow++) {
        if (!shadow->unsettled)
            continue;
        shadow->lingers = 0;
        for (unsigned n = 0; n < FAMILIES && !shadow->unborn; n++) {
            if (model.families[n].listener)
                assert_int_equal(shadow->told >> n & 1, shadow_matches(shadow, &model.families[n]));
        }
        assert_false(shadow->owed_on_destroy && !shadow->has);
    }
}

void check_settled(void)
{
    if (model.probe.errors)
        fail_msg("%s", model.probe.message);
    if (model.callbacks)
        return;
    check_all_told();
    for (Shadow *shadow = now.shadows; shadow < END; shadow++) {
        if (!shadow->unsettled)
            continue;
        check_shadow(shadow);
        assert_int_equal(shadow->attached,
                         !model.bare && shadow->has & BIT(HOOKED) ? shadow->values[HOOKED] : 0);
        shadow->in_use = shadow->has != 0;
        shadow->unsettled = false;
    }
}
