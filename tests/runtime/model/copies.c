/* Clones, merges and prefabs all add a Part. A Label says which new entity is which. */
#include "actions.h"

bool part_holds(const Part *part, WeftEntity entity)
{
    for (size_t i = 0; i < part->count; i++) {
        if (part->records[i].entity == entity)
            return true;
    }
    return false;
}

static bool gather_tree(Part *part, Shadow *shadow)
{
    if (part_holds(part, shadow->entity))
        return true;
    if (part->count == MOST_IN_PART || shadow->replacement)
        return false;
    shadow_write(shadow, LABEL, ++model.last_value);
    RETRYING(game_label_set(model.world, shadow->entity, (GameLabel){shadow->values[LABEL]}));
    part->records[part->count++] = *shadow;
    for (Shadow *source = now.shadows; source < now.shadows + SHADOWS; source++) {
        for (unsigned column = OWNER; column < LINKS_END; column++) {
            if (column != CHASING && source->has & BIT(column) && source->values[column] == shadow->entity &&
                !gather_tree(part, source))
                return false;
        }
    }
    return true;
}

static void gather_link(Part *part, Link link, bool incoming)
{
    if (part_holds(part, link.source) || (incoming && part_holds(part, link.target)))
        add_link(&part->links, link);
}

bool gather(Part *part, Shadow *root, bool incoming)
{
    part->count = part->links.count = 0;
    if (!root->has || !gather_tree(part, root))
        return false;
    assert_int_equal(game_entity_tree(model.world, root->entity, NULL, 0), part->count);
    for (const Shadow *source = now.shadows; source < now.shadows + SHADOWS; source++) {
        for (unsigned column = OWNER; column < LINKS_END; column++) {
            Link link = {column, source->entity, source->values[column], .time = source->linked_at[column]};
            if (source->has & BIT(column))
                gather_link(part, link, incoming);
        }
    }
    for (size_t i = 0; i < now.likes.count; i++)
        gather_link(part, now.likes.items[i], incoming);
    for (size_t i = 0; i < now.friends.count; i++) {
        Link link = now.friends.items[i];
        if (!part_holds(part, link.source)) {
            link.source = link.target;
            link.target = now.friends.items[i].source;
        }
        gather_link(part, link, false);
    }
    part->alarm_count = 0;
    for (size_t i = 0; i < now.alarm_count; i++) {
        if (part_holds(part, now.alarms[i].about))
            part->alarms[part->alarm_count++] = now.alarms[i];
    }
    return true;
}

bool model_has_room(const Part *part)
{
    size_t unused = 0;
    for (const Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++)
        unused += !shadow->in_use;
    return unused >= part->count && now.likes.count < ENOUGH_LINKS && now.friends.count < ENOUGH_LINKS &&
           now.alarm_count + part->alarm_count <= MOST_ALARMS;
}

bool is_over_capacity(const Part *part)
{
    size_t count = shadow_count(&(Family){.all = BIT(SCARCE)});
    for (size_t i = 0; i < part->count; i++)
        count += part->records[i].has >> SCARCE & 1;
    return count > SCARCE_CAPACITY;
}

static WeftEntity newcomer_labelled(uint64_t label)
{
    WeftEntity found = WEFT_NO_ENTITY;
    GAME_EACH (model.world, Label, it) {
        if (it.label->value == label && !find_shadow(it.entity)) {
            assert_int_equal(found, WEFT_NO_ENTITY);
            found = it.entity;
        }
    }
    assert_int_not_equal(found, WEFT_NO_ENTITY);
    return found;
}

void add_entities(const Part *part, Mapping *mapping)
{
    mapping->count = part->count;
    for (size_t i = 0; i < part->count; i++) {
        mapping->from[i] = part->records[i].entity;
        mapping->to[i] = newcomer_labelled(part->records[i].values[LABEL]);
    }
    for (size_t i = 0; i < part->count; i++) {
        const Shadow *record = &part->records[i];
        Shadow *shadow = free_shadow();
        *shadow = (Shadow){.entity = mapping->to[i],
                           .birth = ++model.last_value,
                           .has = record->has & ~(LINKS | LOCALS),
                           .data = record->data,
                           .in_use = true,
                           .unsettled = true,
                           .owed_on_destroy = record->has & BIT(SHIP) && !model.bare};
        memcpy(shadow->values, record->values, sizeof shadow->values);
        remap_shadow(shadow, mapping);
    }
    TELL_FEATURES(arrived, (part, mapping))
}

static struct {
    Part part;
    Mapping mapping;
    WeftEntity *root;
} copy;

static void add_the_copy(void)
{
    add_entities(&copy.part, &copy.mapping);
    remap_links(&copy.part.links, &copy.mapping);
    for (size_t i = 0; i < copy.part.links.count; i++) {
        if (copy.part.links.items[i].source && copy.part.links.items[i].target)
            shadow_link(copy.part.links.items[i]); /* unless its target is full */
    }
    *copy.root = copy.mapping.to[0];
}

void expect_copy(const Part *part, bool drops_others, WeftEntity *root)
{
    copy.part = *part;
    copy.mapping.drops_others = drops_others;
    copy.root = root;
    expect_arrival(add_the_copy, part->count > 1);
}

static size_t place_in(const WeftEntity *tree, WeftEntity entity)
{
    size_t place = 0;
    while (tree[place] != entity)
        place++;
    return place;
}

/* A clone's links reach a target outside in the tree's order. The model keeps all links in one order, which
 * can show that only if the originals came so too. */
static bool reaches_outside_in_tree_order(const Part *part)
{
    WeftEntity tree[MOST_IN_PART];
    game_entity_tree(model.world, part->records[0].entity, tree, COUNT(tree));
    for (const Link *link = part->links.items; link < part->links.items + part->links.count; link++) {
        for (const Link *earlier = part->links.items; earlier < link; earlier++) {
            if (earlier->column == link->column && earlier->target == link->target &&
                !part_holds(part, link->target) &&
                place_in(tree, earlier->source) > place_in(tree, link->source))
                return false;
        }
    }
    return true;
}

void clone_entity(Shadow *original)
{
    static Part part;
    if (!gather(&part, original, false) || !model_has_room(&part) || !reaches_outside_in_tree_order(&part))
        return;
    if (is_over_capacity(&part)) {
        assert_int_equal(game_entity_clone(model.world, original->entity), WEFT_NO_ENTITY);
        assert_one_error(model.probe, WEFT_ERROR_CAPACITY, "Scarce");
        return;
    }
    WeftEntity expected, entity;
    expect_copy(&part, false, &expected);
    RETRYING(entity = game_entity_clone(model.world, original->entity));
    finish_arrival();
    const Shadow *shadow = find_shadow(expected);
    assert_int_equal(entity, shadow && shadow->has ? expected : WEFT_NO_ENTITY);
}
