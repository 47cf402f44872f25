/* Entities as text: printing one, and changing one as a line says. */
#include "base/text.h"
#include "modules/copies/copies.h"
#include "modules/links/any_link.h"
#include "modules/lists/lists.h"
#include "value/fields.h"
#include "value/parse.h"
#include "value/print.h"
#include "world/callback.h"

#include <weft/internal/access.h>

#include <stdlib.h>

/* An entity as a line of text. */

static void print_name(WeftText *out, const char *name)
{
    weft_print_text(out, " ");
    weft_print_text(out, name);
}

static void print_link(WeftText *out, const char *name, WeftEntity target)
{
    print_name(out, name);
    weft_print_text(out, "(");
    weft_print_entity(out, target);
    weft_print_text(out, ")");
}

static void print_links(WeftText *out, const WeftManager *manager, WeftComponentId id, WeftEntity source)
{
    WeftEntity lingering = weft_any_link_lingering(manager, id, source);
    if (lingering != WEFT_NO_ENTITY)
        print_link(out, manager->schema->columns[id].name, lingering);
    WEFT_EACH_ANY_LINK (link, manager, id, WEFT_SOURCE, source) {
        print_link(out, manager->schema->columns[id].name, link.ends[WEFT_TARGET]);
        if (link.data)
            weft_print_struct(out, manager->row_keys, weft_link_type(manager, id), link.data);
    }
}

size_t weft_entity_format(const WeftManager *manager, WeftEntity entity, char *text, size_t size)
{
    WeftText out = {text, size, 0};
    weft_print_entity(&out, entity);
    if (entity != WEFT_NO_ENTITY && !weft_alive(manager, entity))
        weft_print_text(&out, " (dead)");
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        if (!weft_readable(manager, id, entity) || info->derived)
            continue;
        if (weft_is_relation(manager->schema, id))
            print_links(&out, manager, id, entity);
        else
            print_name(&out, info->name);
        if (info->type)
            weft_print_struct(&out, manager->row_keys, info->type,
                              weft_value(manager, id, weft_slot(entity), info->size));
    }
    return out.length;
}

/* Changing an entity as a line of text says. The text is read into edits, room is made for all of them, and
 * only then are they made. */

typedef struct Edit {
    WeftComponentId id;
    WeftEntity target; /* of a link */
    void *value;       /* the whole new one; NULL if no field is named */
    WeftList spare;    /* the items of a list that the entity lacks, in the lists' own memory */
} Edit;

typedef struct Parsing {
    WeftParser parser; /* first, so that its functions find the rest */
    WeftManager *manager;
    WeftEntity entity;
    WeftEntitySet numbers; /* the creation counts that the text may mean */
    WeftEntity *handles;   /* beside them */
    WeftEntitySet named;   /* each component and link so far, as one number */
    Edit *edits;
    size_t edit_count;
} Parsing;

static bool no_memory(Parsing *parsing)
{
    return weft_parse_fail(&parsing->parser, WEFT_ERROR_MEMORY, "out of memory");
}

static WeftEntity note_handle(const void *context, WeftEntity entity)
{
    const Parsing *parsing = context;
    uint32_t place = weft_set_place(&parsing->numbers, entity >> WEFT_SLOT_BITS);
    if (place != WEFT_NO_POSITION && !weft_alive(parsing->manager, parsing->handles[place]))
        parsing->handles[place] = entity;
    return entity;
}

/* A text mostly names those that the entity refers to already. And only its own values still know the slots
 * of the dead among them. */
static void note_references(Parsing *parsing)
{
    WeftManager *manager = parsing->manager;
    uint32_t slot = weft_slot(parsing->entity);
    note_handle(parsing, parsing->entity);
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        const WeftColumnInfo *column = &manager->schema->columns[id];
        if (!weft_holds(manager, id, slot))
            continue;
        if (column->type)
            weft_value_remap(column->type, weft_value(manager, id, slot, column->size), note_handle, parsing);
        if (!weft_is_relation(manager->schema, id))
            continue;
        WEFT_EACH_ANY_LINK (link, manager, id, WEFT_SOURCE, parsing->entity) {
            note_handle(parsing, link.ends[WEFT_TARGET]);
            if (link.data)
                weft_value_remap(weft_link_type(manager, id), link.data, note_handle, parsing);
        }
    }
}

/* The first live entity from `*slot` on whose number, modulo 64, is a bit of `filter`; or WEFT_NO_ENTITY.
 * Moves `*slot` past it. */
static WeftEntity next_numbered(const WeftManager *manager, uint32_t *slot, uint64_t filter)
{
    uint64_t ahead = UINT64_MAX << *slot % 64;
    for (uint32_t block = *slot / 64; block < weft_view(manager, WEFT_ENTITIES)->length;
         block++, ahead = UINT64_MAX) {
        const WeftCell *cell = weft_cell(manager, WEFT_ENTITIES, block);
        for (uint64_t mask = cell->mask & ahead; mask; mask &= mask - 1) {
            WeftEntity entity = ((const WeftEntity *)cell->chunk)[weft_lowest_bit(mask)];
            if (filter >> (entity >> WEFT_SLOT_BITS) % 64 & 1) {
                *slot = weft_slot(entity) + 1;
                return entity;
            }
        }
    }
    return WEFT_NO_ENTITY;
}

/* One pass over the world, which ends when each number has a live entity. */
static void note_the_rest(Parsing *parsing)
{
    uint32_t missing = 0;
    uint64_t filter = 0;
    for (uint32_t place = 0; place < parsing->numbers.count; place++) {
        if (weft_alive(parsing->manager, parsing->handles[place]))
            continue;
        missing++;
        filter |= weft_bit((uint32_t)parsing->numbers.entities[place]);
    }
    WeftEntity entity;
    for (uint32_t slot = 0;
         missing && (entity = next_numbered(parsing->manager, &slot, filter)) != WEFT_NO_ENTITY;) {
        uint32_t place = weft_set_place(&parsing->numbers, entity >> WEFT_SLOT_BITS);
        if (place != WEFT_NO_POSITION && parsing->handles[place] != entity) {
            parsing->handles[place] = entity;
            missing--;
        }
    }
}

/* The text has no slots, so this finds the handles of all that follow a '#'. */
static bool find_handles(Parsing *parsing, const char *text)
{
    WeftManager *manager = parsing->manager;
    for (; (text = strchr(text, '#')) != NULL; text++) {
        if (!weft_set_add(manager->memory, &parsing->numbers, strtoull(text + 1, NULL, 10)))
            return no_memory(parsing);
    }
    if (!WEFT_GROW(manager, parsing->handles, parsing->numbers.count))
        return no_memory(parsing);
    if (!parsing->numbers.count)
        return true;
    note_references(parsing);
    note_the_rest(parsing);
    return true;
}

/* Where a dead entity's slot is forgotten, any will do. */
static WeftEntity find_entity(const WeftParser *parser, uint64_t creation)
{
    const Parsing *parsing = (const Parsing *)parser;
    WeftEntity known = parsing->handles[weft_set_place(&parsing->numbers, creation)];
    return known != WEFT_NO_ENTITY                                      ? known
           : creation < parsing->manager->next_handle >> WEFT_SLOT_BITS ? creation << WEFT_SLOT_BITS
                                                                        : WEFT_NO_ENTITY;
}

/* Until it is stored, a list's items are an array of the parser's own. */
static bool grow_list(WeftParser *parser, const WeftType *item, WeftList *list, size_t count)
{
    Parsing *parsing = (Parsing *)parser;
    if (item->max_count && count > item->max_count - list->count)
        return weft_parse_fail(parser, WEFT_ERROR_CAPACITY, "%s holds at most %lu items", item->name,
                               (unsigned long)item->max_count);
    if (!weft_grow(parsing->manager->memory, &list->items, list->count + count + 1, item->size, true))
        return no_memory(parsing);
    weft_fill_defaults(weft_item_at(list, item, list->count), count, item->defaults, item->size);
    list->count += count;
    return true;
}

static const WeftType *item_type_of(const Parsing *parsing, const Edit *edit)
{
    return edit->value ? weft_item_type(parsing->manager->schema->columns[edit->id].type) : NULL;
}

static bool read_value(Parsing *parsing, Edit *edit)
{
    WeftManager *manager = parsing->manager;
    const WeftType *type =
        edit->target ? weft_link_type(manager, edit->id) : weft_component_type(manager, edit->id);
    if (!type)
        return weft_parse_expect(&parsing->parser, '{') &&
               (weft_parse_accept(&parsing->parser, '}') ||
                weft_parse_fail(&parsing->parser, WEFT_ERROR_SCHEMA, "%s has no fields",
                                weft_component_name(manager, edit->id)));
    const void *now = edit->target ? weft_link_get(manager, edit->id, parsing->entity, edit->target)
                      : weft_has(manager, edit->id, parsing->entity)
                          ? weft_component_peek(manager, parsing->entity, edit->id)
                          : NULL;
    if ((edit->value = weft_allocate(manager->memory, type->size, type->align)) == NULL)
        return no_memory(parsing);
    weft_fill_defaults(edit->value, 1, weft_item_type(type) ? NULL : now ? now : type->defaults, type->size);
    return weft_parse_struct(&parsing->parser, type, edit->value);
}

static bool read_target(Parsing *parsing, Edit *edit)
{
    WeftParser *parser = &parsing->parser;
    return weft_parse_expect(parser, '(') && weft_parse_entity(parser, &edit->target) &&
           (weft_alive(parsing->manager, edit->target) ||
            weft_parse_fail(parser, WEFT_ERROR_MISUSE, "the target is not alive")) &&
           weft_parse_expect(parser, ')');
}

static bool read_name(Parsing *parsing, WeftComponentId *id)
{
    WeftParser *parser = &parsing->parser;
    WeftWord word;
    if (!weft_parse_word(parser, &word, "the name of a component"))
        return false;
    char name[WEFT_LONGEST_NAME + 1] = "";
    memcpy(name, word.start, (size_t)word.length);
    *id = weft_component_find(parsing->manager, name);
    WeftComponentKind kind = weft_component_kind(parsing->manager, *id);
    parser->next = word.start;
    if (kind == WEFT_COMPONENT_UNKNOWN)
        return weft_parse_fail(parser, WEFT_ERROR_SCHEMA, "there is no component named %s", name);
    if (kind == WEFT_COMPONENT_STATE)
        return weft_parse_fail(parser, WEFT_ERROR_MISUSE, "%s is a state: name one of its tags", name);
    if (kind == WEFT_COMPONENT_ENTITY_TYPE && !weft_has(parsing->manager, *id, parsing->entity))
        return weft_parse_fail(parser, WEFT_ERROR_MISUSE,
                               "an entity cannot become a %s, which is an entity type", name);
    parser->next += word.length;
    return true;
}

static bool read_edit(Parsing *parsing)
{
    WeftManager *manager = parsing->manager;
    if (!WEFT_GROW_AHEAD(manager, parsing->edits, parsing->edit_count + 1))
        return no_memory(parsing);
    Edit *edit = &parsing->edits[parsing->edit_count++];
    if (!read_name(parsing, &edit->id) ||
        (weft_column_owner(manager, edit->id) && !read_target(parsing, edit)))
        return false;
    bool has_many = weft_has_many_targets(manager->schema, edit->id);
    if (!weft_set_add(manager->memory, &parsing->named,
                      (uint64_t)edit->id << 32 | (has_many ? weft_slot(edit->target) : 0)))
        return no_memory(parsing);
    if (parsing->named.count < parsing->edit_count)
        return weft_parse_fail(&parsing->parser, WEFT_ERROR_FORMAT, "%s is named twice",
                               weft_component_name(manager, edit->id));
    if (!weft_parse_accept(&parsing->parser, '{'))
        return true;
    parsing->parser.next--;
    return read_value(parsing, edit);
}

/* The entity's own number may come first, and means nothing. */
static bool read_edits(Parsing *parsing)
{
    WeftParser *parser = &parsing->parser;
    if (weft_parse_accept(parser, '#'))
        parser->next += strspn(parser->next, "0123456789");
    bool ok = find_handles(parsing, parser->next);
    while (ok && !weft_parse_accept(parser, '\0'))
        ok = read_edit(parsing);
    return ok;
}

/* `targets` has room for all edits. */
static WeftStatus prepare_links(const Parsing *parsing, WeftComponentId id, WeftEntity *targets)
{
    size_t count = 0;
    for (const Edit *edit = parsing->edits; edit < parsing->edits + parsing->edit_count; edit++) {
        if (edit->id == id)
            targets[count++] = edit->target;
    }
    return count ? weft_column_owner(parsing->manager, id)
                       ->prepare_links(parsing->manager, id, parsing->entity, targets, count)
                 : WEFT_OK;
}

static WeftStatus prepare_edit(const Parsing *parsing, Edit *edit)
{
    WeftManager *manager = parsing->manager;
    const WeftColumn *column = weft_view(manager, edit->id);
    const WeftType *item = item_type_of(parsing, edit);
    const WeftList *list = edit->value;
    bool is_new = !weft_has(manager, edit->id, parsing->entity);
    if (manager->hook && weft_in_hook(manager, edit->id, parsing->entity) && (is_new || edit->value)) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot set %s from its own hook",
                  weft_component_name(manager, edit->id));
        return WEFT_ERROR_MISUSE;
    }
    if (is_new && !weft_make_room(manager, edit->id, weft_slot(parsing->entity) / 64))
        return column->count >= column->limit ? WEFT_ERROR_CAPACITY : WEFT_ERROR_MEMORY;
    if (item && is_new)
        return weft_value_assign(manager, manager->schema->columns[edit->id].type, &edit->spare, list,
                                 true) ||
                       weft_out_of_memory(manager, item->name)
                   ? WEFT_OK
                   : WEFT_ERROR_MEMORY;
    return !item || weft_list_reserve(manager, weft_list_number(item), parsing->entity, list->count)
               ? WEFT_OK
               : WEFT_ERROR_MEMORY;
}

static WeftStatus prepare(Parsing *parsing)
{
    WeftManager *manager = parsing->manager;
    WeftStatus status = WEFT_OK;
    /* The set has done its job, and has the room. */
    for (WeftComponentId id = 1;
         status == WEFT_OK && parsing->edit_count && id < manager->schema->column_count; id++) {
        if (weft_column_owner(manager, id))
            status = prepare_links(parsing, id, parsing->named.entities);
    }
    for (size_t i = 0; status == WEFT_OK && i < parsing->edit_count; i++) {
        if (!parsing->edits[i].target)
            status = prepare_edit(parsing, &parsing->edits[i]);
    }
    return status;
}

static void make_edit(const Parsing *parsing, Edit *edit)
{
    WeftManager *manager = parsing->manager;
    const WeftType *item = item_type_of(parsing, edit);
    if (edit->target) {
        weft_link_set(manager, edit->id, parsing->entity, edit->target, edit->value);
    } else if (edit->spare.capacity && !weft_has(manager, edit->id, parsing->entity)) {
        if (weft_store(manager, edit->id, parsing->entity, &edit->spare))
            edit->spare.capacity = 0;
    } else if (item && !((const WeftList *)edit->value)->items) {
        weft_join(manager, edit->id, parsing->entity);
    } else if (weft_component_kind(manager, edit->id) != WEFT_COMPONENT_ENTITY_TYPE) {
        weft_component_set(manager, parsing->entity, edit->id, edit->value);
    }
}

static void release(Parsing *parsing)
{
    WeftMemory *memory = parsing->manager->memory;
    for (size_t i = 0; i < parsing->edit_count; i++) {
        const Edit *edit = &parsing->edits[i];
        const WeftType *item = item_type_of(parsing, edit);
        if (item) {
            weft_lists(parsing->manager)->discard(parsing->manager, item, &edit->spare);
            weft_release(memory, ((const WeftList *)edit->value)->items);
        }
        weft_release(memory, edit->value);
    }
    weft_release(memory, parsing->edits);
    weft_release(memory, parsing->handles);
    weft_set_release(memory, &parsing->numbers);
    weft_set_release(memory, &parsing->named);
}

WeftStatus weft_entity_parse(WeftManager *manager, WeftEntity entity, const char *text)
{
    if (!weft_alive(manager, entity) || !text) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot parse: %s",
                  text ? "the entity is not alive" : "the text is NULL");
        return WEFT_ERROR_MISUSE;
    }
    if (!weft_require_changeable(manager))
        return WEFT_ERROR_MISUSE;
    Parsing parsing = {.parser = {.next = text,
                                  .find_entity = find_entity,
                                  .grow_list = grow_list,
                                  .keys = manager->row_keys},
                       .manager = manager,
                       .entity = entity};
    WeftStatus status = read_edits(&parsing) ? prepare(&parsing) : parsing.parser.status;
    if (parsing.parser.status != WEFT_OK)
        weft_fail(manager, status, "cannot parse, at byte %lu: %s",
                  (unsigned long)(parsing.parser.next - text) + 1, parsing.parser.fault);
    weft_edit_begin(manager);
    for (size_t i = 0; status == WEFT_OK && i < parsing.edit_count; i++)
        make_edit(&parsing, &parsing.edits[i]);
    release(&parsing);
    weft_edit_end(manager);
    return status;
}

WeftEntity weft_entity_by_number(const WeftManager *manager, uint64_t number)
{
    uint32_t slot = 0;
    WeftEntity entity;
    do
        entity = next_numbered(manager, &slot, weft_bit((uint32_t)number));
    while (entity != WEFT_NO_ENTITY && entity >> WEFT_SLOT_BITS != number);
    return entity;
}

const char *weft_debug_entity(const void *world, uint64_t entity)
{
    static char text[16384];
    WeftEntity found = weft_alive(world, entity) ? entity : weft_entity_by_number(world, entity);
    /* No handle is as small as a slot. */
    WeftEntity dead = entity < WEFT_MAX_SLOTS ? entity << WEFT_SLOT_BITS : entity;
    weft_entity_format(world, found ? found : dead, text, sizeof text);
    return text;
}
