/* Deriving a world's schema from the game's and an extension. What is added comes last in each table, in the
 * order of its names. */
#include "base/mix.h"
#include "extension/extension.h"
#include "modules/events/events.h"
#include "reflect/state_tables.h"
#include "value/list.h"
#include "world/derive.h"

#include <weft/internal/modules/links.h>
#include <weft/internal/modules/lists.h>
#include <weft/internal/modules/tables.h>

_Static_assert((int)WEFT_REPLICATE_ALL == WEFT_TO_ALL && (int)WEFT_REPLICATE_OWNER == WEFT_TO_OWNER &&
                   (int)WEFT_REPLICATE_SERVER == WEFT_TO_SERVER,
               "the two enums agree");

typedef struct ExtendedSchema {
    WeftSchema schema;
    WeftExtended extended;
    WeftExtension extension;
    WeftStateTables parts;
    WeftEventTable events;
    WeftRelationTable relations;
    WeftLinksTable links;
    WeftListsTable lists;
} ExtendedSchema;

typedef struct Extending {
    WeftDerivation derivation;
    WeftExtension source; /* it reports as the world does */
    const WeftSchema *game;
    ExtendedSchema *made;
    bool *left_out; /* by claim; only that of a declaration's own name counts */
    WeftStatus status;
    /* The next free entries. */
    WeftColumnInfo *column;
    WeftColumnInfo *hidden;
    WeftFamilyInfo *family;
    WeftComponentId *id;
    WeftSingletonInfo *singleton;
    WeftEventInfo *event;
    WeftRelationInfo *relation;
    WeftLinksInfo *many;
    const WeftListInfo **list;
} Extending;

static bool is_own_name(const WeftClaim *claim)
{
    return claim->name == claim->declaration->desc.name;
}

static void leave_out(Extending *extending, const WeftClaim *claim)
{
    claim = weft_claim_find(&extending->source, claim->declaration->desc.name);
    extending->left_out[claim - extending->source.claims] = true;
}

/* A name that the game has, and those that it had. */
static void defend(Extending *extending, const char *own, const char *const *former)
{
    for (const char *name = own; name; name = former ? *former++ : NULL) {
        const WeftClaim *claim = weft_claim_find(&extending->source, name);
        if (claim && claim->declaration->origin != WEFT_ORIGIN_SAVE)
            extending->status = weft_extension_fail(
                &extending->source, WEFT_ERROR_SCHEMA,
                "%s cannot declare %s: the name %s is taken by the game, for its %s",
                weft_mod_text(claim->declaration->mod).text, claim->declaration->desc.name, claim->name, own);
        else if (claim)
            leave_out(extending, claim);
    }
}

/* The load will put what has that name elsewhere, or drop it. */
static void do_not_carry(Extending *extending, const char *name)
{
    const WeftClaim *claim = weft_claim_find(&extending->source, name);
    if (claim && claim->declaration->origin == WEFT_ORIGIN_SAVE)
        leave_out(extending, claim);
}

/* A field that has moved has a former name such as "Body.mass". */
static void defend_type(Extending *extending, const WeftType *type)
{
    for (size_t i = 0; type && i < type->field_count; i++) {
        for (const char *const *former = type->fields[i].former; former && *former; former++) {
            if (strchr(*former, '.'))
                do_not_carry(extending, *former);
        }
    }
}

static void settle_names(Extending *extending)
{
    const WeftSchema *game = extending->game;
    for (WeftFamilyId id = 1; id < game->family_count; id++)
        defend(extending, game->families[id].name, game->families[id].former);
    WEFT_EACH_PUBLIC_COLUMN (id, game)
        defend_type(extending, game->columns[id].type);
    for (uint32_t id = 0; id < game->singleton_count; id++) {
        defend(extending, game->singletons[id].type->name, game->singletons[id].former);
        defend_type(extending, game->singletons[id].type);
    }
    for (uint32_t id = 0; id < weft_event_kinds(game); id++)
        defend(extending, weft_event_info(game, id)->type->name, weft_event_info(game, id)->former);
    for (const char *const *name = extending->made->schema.retired; name && *name; name++) {
        if (!strchr(*name, '.'))
            do_not_carry(extending, *name);
    }
}

static void add_retired(Extending *extending)
{
    const WeftExtension *source = &extending->source;
    WeftSchema *schema = &extending->made->schema;
    uint32_t count = 0;
    while (schema->retired && schema->retired[count])
        count++;
    const char **added =
        WEFT_DERIVE_APPEND(&extending->derivation, schema->retired, count, source->retired_count + 1);
    for (size_t i = 0; added && i < source->retired_count; i++)
        added[i] =
            WEFT_DERIVE_COPY(&extending->derivation, source->retired[i], strlen(source->retired[i]) + 1);
    extending->made->extension.retired = added;
}

static void find_tables(Extending *extending, const WeftDeclaration *declaration, const WeftType *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].type)
            find_tables(extending, declaration, type->fields[i].type);
    }
    if (type->kind != WEFT_KIND_REFERENCE)
        return;
    const WeftTableList *list = extending->game->modules[WEFT_MODULE_TABLES].table;
    for (uint32_t id = 0; list && id < list->count; id++) {
        const char *const *former = list->tables[id].former;
        for (const char *name = list->tables[id].row->name; name; name = former ? *former++ : NULL) {
            if (weft_compare_names(name, type->name) == 0) {
                ((WeftType *)type)->table = id + 1;
                return;
            }
        }
    }
    extending->status = weft_extension_fail(
        &extending->source, WEFT_ERROR_SCHEMA, "%s cannot declare %s: the game has no table called %s",
        weft_mod_text(declaration->mod).text, declaration->desc.name, type->name);
}

static void use_module(WeftSchema *schema, WeftModuleId id, const WeftModuleOps *ops, const void *table)
{
    schema->uses |= 1U << id;
    schema->modules[id] = (WeftModuleInfo){ops, table};
}

static WeftComponentId append_hidden(Extending *extending, const char *name, size_t size)
{
    *extending->hidden = (WeftColumnInfo){
        .name = name, .size = size, .tracked = extending->game->columns[WEFT_ENTITIES].tracked};
    return (WeftComponentId)(extending->hidden++ - extending->made->schema.columns);
}

static void append_relation(Extending *extending, const WeftDeclaration *declaration, WeftColumnInfo *column,
                            WeftComponentId id)
{
    const WeftDeclarationDesc *desc = &declaration->desc;
    ExtendedSchema *made = extending->made;
    WeftComponentId first =
        append_hidden(extending, desc->name, desc->many ? sizeof(WeftLinkList) : sizeof(WeftSibling));
    WeftComponentId second =
        append_hidden(extending, desc->name, desc->many ? sizeof(WeftLinkList) : sizeof(WeftSources));
    if (desc->many) {
        column->kind = WEFT_COLUMN_MANY;
        column->owner = WEFT_MODULE_LINKS;
        column->index = made->links.count++;
        *extending->many++ = (WeftLinksInfo){.column = id,
                                             .lists = {first, second},
                                             .type = declaration->type,
                                             .max = desc->max,
                                             .max_sources = desc->symmetric ? desc->max : desc->max_sources,
                                             .symmetric = desc->symmetric};
        use_module(&made->schema, WEFT_MODULE_LINKS, &weft_links_module, &made->links);
        return;
    }
    column->kind = WEFT_COLUMN_RELATION;
    column->owner = WEFT_MODULE_RELATIONS;
    column->index = made->relations.count++;
    column->size = sizeof(WeftEntity);
    column->tracked = extending->game->columns[WEFT_ENTITIES].tracked;
    *extending->relation++ = (WeftRelationInfo){.targets = id,
                                                .siblings = first,
                                                .sources = second,
                                                .destroys = desc->destroys,
                                                .acyclic = desc->acyclic || desc->destroys,
                                                .max_sources = desc->max_sources};
    use_module(&made->schema, WEFT_MODULE_RELATIONS, &weft_relations_module, &made->relations);
}

static WeftComponentId append_column(Extending *extending, const WeftDeclaration *declaration)
{
    const WeftDeclarationDesc *desc = &declaration->desc;
    WeftColumnInfo *column = extending->column++;
    WeftComponentId id = *extending->id = (WeftComponentId)(column - extending->made->schema.columns);
    *extending->family++ = (WeftFamilyInfo){
        .name = desc->name, .former = desc->renamed_from, .query = {extending->id++, 1, 0, 0}};
    column->name = desc->name;
    column->former = desc->renamed_from;
    column->replicate = (WeftAudience)desc->replicate;
    if (desc->kind == WEFT_DECLARE_RELATION) {
        append_relation(extending, declaration, column, id);
        return id;
    }
    column->kind = declaration->type ? WEFT_COLUMN_COMPONENT : WEFT_COLUMN_TAG;
    column->type = declaration->type;
    column->size = declaration->type ? declaration->type->size : 0;
    column->local = desc->local;
    extending->made->schema.uses |= (WeftModuleSet)desc->local << WEFT_MODULE_LOCALS;
    return id;
}

static void append_declaration(Extending *extending, const WeftDeclaration *declaration)
{
    const WeftDeclarationDesc *desc = &declaration->desc;
    ExtendedSchema *made = extending->made;
    WeftComponentId column = WEFT_NO_COMPONENT;
    if (desc->kind == WEFT_DECLARE_EVENT) {
        *extending->event++ = (WeftEventInfo){.type = declaration->type,
                                              .former = desc->renamed_from,
                                              .local = desc->local,
                                              .replicate = (WeftAudience)desc->replicate,
                                              .read_by_inboxes = true,
                                              .carried = declaration->origin == WEFT_ORIGIN_SAVE};
        made->events.count++;
        use_module(&made->schema, WEFT_MODULE_EVENTS, &weft_events_module, &made->events);
    } else if (desc->kind == WEFT_DECLARE_SINGLETON) {
        *extending->singleton++ = (WeftSingletonInfo){.type = declaration->type,
                                                      .former = desc->renamed_from,
                                                      .local = desc->local,
                                                      .replicate = (WeftAudience)desc->replicate};
        made->schema.singleton_count++;
    } else {
        column = append_column(extending, declaration);
    }
    if (desc->list) {
        WeftListInfo *list = (WeftListInfo *)weft_item_type(declaration->type);
        list->number = made->lists.count++;
        list->column = column;
        list->singleton = column ? 0 : made->schema.singleton_count - 1;
        *extending->list++ = list;
        use_module(&made->schema, WEFT_MODULE_LISTS, &weft_lists_module, &made->lists);
    }
    if (declaration->has_references)
        find_tables(extending, declaration, declaration->type);
    made->extended.digest = weft_mix(made->extended.digest + 1) ^ declaration->digest;
}

typedef struct Census {
    uint32_t of_kind[WEFT_DECLARE_RELATION + 1];
    uint32_t many;
    uint32_t lists;
    size_t bytes;
} Census;

static Census take_census(Extending *extending)
{
    Census census = {0};
    for (size_t i = 0; i < extending->source.claim_count; i++) {
        const WeftDeclaration *declaration = extending->source.claims[i].declaration;
        extending->left_out[i] |= !is_own_name(&extending->source.claims[i]);
        if (extending->left_out[i])
            continue;
        census.of_kind[declaration->desc.kind]++;
        census.many += declaration->desc.many;
        census.lists += declaration->desc.list;
        census.bytes += declaration->size;
    }
    return census;
}

/* Family n is public column n's, so the new ones start past the ends of both tables. */
static void make_room_for_columns(Extending *extending, uint32_t count, uint32_t hidden)
{
    WeftDerivation *derivation = &extending->derivation;
    WeftSchema *schema = &extending->made->schema;
    uint32_t first =
        schema->column_count > schema->family_count ? schema->column_count : schema->family_count;
    WEFT_DERIVE_APPEND(derivation, schema->columns, schema->column_count,
                       first + count + hidden - schema->column_count);
    WEFT_DERIVE_APPEND(derivation, schema->families, schema->family_count,
                       first + count - schema->family_count);
    WEFT_DERIVE_APPEND(derivation, extending->id, 0, count);
    if (derivation->failed)
        return;
    extending->column = (WeftColumnInfo *)schema->columns + first;
    extending->hidden = extending->column + count;
    extending->family = (WeftFamilyInfo *)schema->families + first;
    schema->column_count = first + count + hidden;
    schema->family_count = first + count;
}

static void make_room_for_events(Extending *extending, uint32_t count)
{
    WeftDerivation *derivation = &extending->derivation;
    WeftEventTable *table = &extending->made->events;
    const WeftEventInfo *original = table->events;
    uint32_t systems = extending->game->system_count;
    extending->event = WEFT_DERIVE_APPEND(derivation, table->events, table->count, count);
    if (!original)
        WEFT_DERIVE_APPEND(derivation, table->systems, 0, systems);
    else if (!derivation->failed)
        weft_derive_readers(derivation, table, original, systems);
}

static void make_room_for_all(Extending *extending, const Census *census)
{
    WeftDerivation *derivation = &extending->derivation;
    ExtendedSchema *made = extending->made;
    const WeftModuleInfo *modules = made->schema.modules;
    if (modules[WEFT_MODULE_EVENTS].table)
        made->events = *(const WeftEventTable *)modules[WEFT_MODULE_EVENTS].table;
    if (modules[WEFT_MODULE_RELATIONS].table)
        made->relations = *(const WeftRelationTable *)modules[WEFT_MODULE_RELATIONS].table;
    if (modules[WEFT_MODULE_LINKS].table)
        made->links = *(const WeftLinksTable *)modules[WEFT_MODULE_LINKS].table;
    if (modules[WEFT_MODULE_LISTS].table)
        made->lists = *(const WeftListsTable *)modules[WEFT_MODULE_LISTS].table;
    uint32_t relations = census->of_kind[WEFT_DECLARE_RELATION];
    if (census->of_kind[WEFT_DECLARE_COMPONENT] + relations)
        make_room_for_columns(extending, census->of_kind[WEFT_DECLARE_COMPONENT] + relations, 2 * relations);
    if (census->of_kind[WEFT_DECLARE_EVENT])
        make_room_for_events(extending, census->of_kind[WEFT_DECLARE_EVENT]);
    extending->singleton =
        WEFT_DERIVE_APPEND(derivation, made->schema.singletons, made->schema.singleton_count,
                           census->of_kind[WEFT_DECLARE_SINGLETON]);
    extending->relation = WEFT_DERIVE_APPEND(derivation, made->relations.relations, made->relations.count,
                                             relations - census->many);
    extending->many = WEFT_DERIVE_APPEND(derivation, made->links.relations, made->links.count, census->many);
    extending->list = WEFT_DERIVE_APPEND(derivation, made->lists.lists, made->lists.count, census->lists);
}

/* The world's copy has only what is in use, and no former names: it is never added to. */
static void append_all(Extending *extending)
{
    Census census = take_census(extending);
    WeftExtension *own = &extending->made->extension;
    make_room_for_all(extending, &census);
    unsigned char *room = weft_allocate(own->memory, census.bytes + 1, 0);
    extending->derivation.failed |= !room || !WEFT_GROW(own, own->claims, extending->source.claim_count);
    if (extending->derivation.failed || extending->status != WEFT_OK)
        return;
    for (size_t i = 0; i < extending->source.claim_count; i++) {
        if (extending->left_out[i])
            continue;
        WeftDeclaration *copy = weft_declaration_copy(room, extending->source.claims[i].declaration);
        room += copy->size;
        own->claims[own->claim_count++] = (WeftClaim){copy->desc.name, copy};
        append_declaration(extending, copy);
    }
}

WeftStatus weft_extension_apply(const WeftExtension *extension, const WeftSchema **schema, WeftMemory *memory,
                                const WeftWorldDesc *desc)
{
    Extending extending = {.derivation = {.memory = memory}, .source = *extension, .game = *schema};
    extending.source.on_error = desc->on_error;
    extending.source.user = desc->user;
    ExtendedSchema *made = extending.made = weft_allocate_zeroed(memory, sizeof *made, 0);
    extending.left_out = weft_allocate_zeroed(memory, extension->claim_count + 1, 0);
    if (!made || !extending.left_out)
        return WEFT_ERROR_MEMORY;
    made->schema = **schema;
    made->schema.extended = &made->extended;
    made->extension =
        (WeftExtension){.ops = extension->ops, .memory = memory, .retired_count = extension->retired_count};
    made->extension.codes = WEFT_DERIVE_COPY(&extending.derivation, extension->codes, extension->code_count);
    made->extension.code_count = extension->code_count;
    if (extension->retired_count)
        add_retired(&extending);
    settle_names(&extending);
    append_all(&extending);
    weft_release(memory, extending.left_out);
    made->parts = weft_state_tables(&made->schema);
    const WeftSaver **last = made->parts.savers;
    while (*last)
        last++;
    *last = &weft_mods_saver; /* there is room, as many modules have no saver */
    made->extended = (WeftExtended){.original = *schema,
                                    .extension = &made->extension,
                                    .digest = made->extended.digest,
                                    .snapshotters = made->parts.snapshotters,
                                    .differs = made->parts.differs,
                                    .savers = made->parts.savers,
                                    .loaders = made->parts.loaders,
                                    .compactors = made->parts.compactors,
                                    .add_missing_rows = extension->add_missing_rows};
    *schema = &made->schema;
    return extending.status == WEFT_OK && extending.derivation.failed ? WEFT_ERROR_MEMORY : extending.status;
}
