#include "extension/files.h"

#include "base/memory.h"
#include "value/reference.h"

enum { MARK_TRANSIENT = 1, MARK_TIMER = 2, MARK_SMOOTH = 64, MARK_HAS_STEP = 128 };

bool weft_declare_read_names(WeftLoad *load, const char *const **names)
{
    uint32_t count;
    const char **read = NULL;
    bool ok = weft_load_u32(load, &count, 4);
    for (size_t i = 0; ok && i < count; i++)
        ok = weft_load_grow(load, &read, i + 2, sizeof *read) && weft_load_name(load, &read[i]);
    *names = read;
    return ok;
}

bool weft_declare_read_text(WeftLoad *load, const char **text)
{
    size_t length = weft_string_length(load->next, (size_t)(load->end - load->next));
    return (*text = (const char *)weft_load_bytes(load, length + 1, 1)) != NULL;
}

static bool has_notes(const WeftDeclaring *declaring)
{
    return declaring->origin == WEFT_ORIGIN_SCENE;
}

/* Of an enum that sizes a dimension or, with `indexes` NULL, of the node's own enum or flags. */
static bool describe_enum(WeftDeclaring *declaring, const WeftSavedField *node, const WeftSavedIndex *indexes,
                          size_t count, const WeftEnumDesc **out)
{
    WeftLoad *load = &declaring->load;
    WeftEnumDesc *desc = NULL;
    WeftEnumValueDesc *values = NULL;
    if (!weft_load_grow(load, &desc, 1, sizeof *desc) ||
        !weft_load_grow(load, &values, count, sizeof *values))
        return false;
    *desc = (WeftEnumDesc){indexes ? indexes[-1].name : node->type_name, values, count};
    *out = desc;
    for (size_t i = 0; i < count; i++) {
        values[i].name = indexes ? indexes[i].name : node[1 + i].name;
        if (has_notes(declaring) && !weft_declare_read_names(load, &values[i].renamed_from))
            return false;
    }
    return true;
}

static bool read_note(WeftLoad *load, WeftFieldDesc *field)
{
    uint32_t marks;
    uint64_t step = 0;
    if (!weft_load_u32(load, &marks, 1) || (marks & MARK_HAS_STEP && !weft_load_u64(load, &step)) ||
        !weft_declare_read_names(load, &field->renamed_from) ||
        !weft_declare_read_text(load, &field->initial))
        return false;
    field->transient = marks & MARK_TRANSIENT;
    field->timer = field->kind == WEFT_KIND_U64 && marks & MARK_TIMER;
    field->smooth = marks & MARK_SMOOTH;
    field->step = weft_float_of(step, 8);
    field->initial = *field->initial ? field->initial : NULL;
    return true;
}

static bool describe_members(WeftDeclaring *declaring, const WeftSavedField *owner, const WeftFieldDesc **out,
                             size_t *count);

static bool describe_field(WeftDeclaring *declaring, const WeftSavedField *node, WeftFieldDesc *field)
{
    WeftLoad *load = &declaring->load;
    *field = (WeftFieldDesc){.name = node->name, .kind = node->kind, .size = node->size};
    if (has_notes(declaring) && !read_note(load, field))
        return false;
    for (uint32_t i = 0; i < node->rank; i++) {
        if (!node->first_index[i])
            field->shape[i] = node->shape[i];
        else if (!describe_enum(declaring, node, load->array_indexes + node->first_index[i], node->shape[i],
                                &field->indexed_by[i]))
            return false;
    }
    switch (node->kind) {
    case WEFT_KIND_ENUM:
    case WEFT_KIND_FLAGS:
        return describe_enum(declaring, node, NULL, node->length - 1, &field->values);
    case WEFT_KIND_STRUCT:
        field->struct_name = node->type_name;
        return describe_members(declaring, node, &field->fields, &field->field_count);
    case WEFT_KIND_REFERENCE:
        if (declaring->origin == WEFT_ORIGIN_SAVE) {
            /* The row may be missing with its mod, so its key is carried as text. A load converts both ways.
             */
            field->kind = WEFT_KIND_STRING;
            field->size = WEFT_LONGEST_KEY + 1;
        } else {
            field->table = node->type_name;
        }
        return true;
    case WEFT_KIND_LIST:
        return weft_load_damaged(load, "a list is malformed");
    default:
        return true;
    }
}

static bool describe_members(WeftDeclaring *declaring, const WeftSavedField *owner, const WeftFieldDesc **out,
                             size_t *count)
{
    WeftFieldDesc *fields = NULL;
    for (const WeftSavedField *node = owner + 1; node < owner + owner->length; node += node->length) {
        if (!weft_load_grow(&declaring->load, &fields, *count + 1, sizeof *fields) ||
            !describe_field(declaring, node, &fields[(*count)++]))
            return false;
    }
    *out = fields;
    return true;
}

bool weft_declare_item(WeftDeclaring *declaring, WeftDeclarationDesc desc)
{
    WeftLoad *load = &declaring->load;
    const WeftSavedField *root = load->nodes;
    desc.name = load->item;
    desc.list = root->length > 1 && root[1].kind == WEFT_KIND_LIST && root[1].length == root->length - 1;
    if (!describe_members(declaring, root + desc.list, &desc.fields, &desc.field_count) ||
        !weft_load_grow(load, &declaring->descs, declaring->count + 1, sizeof *declaring->descs))
        return false;
    declaring->descs[declaring->count++] = desc;
    return true;
}

static void forward_error(WeftStatus status, const char *message, void *extension)
{
    weft_extension_fail(extension, status, "%s", message);
}

WeftStatus weft_declare_from(WeftExtension *extension, const WeftDeclaringFile *file, const char *path,
                             const void *data, size_t size)
{
    /* There is no world yet. The reader needs one only for its memory and its messages. */
    static const WeftSchema no_schema = {0};
    WeftManager manager = {.schema = &no_schema, .on_error = forward_error, .user = extension};
    manager.memory = weft_memory_create_within(extension->memory);
    if (!manager.memory)
        return weft_extension_fail(extension, WEFT_ERROR_MEMORY, "out of memory for reading a %s",
                                   file->kind.noun);
    WeftDeclaring declaring = {.load = {.kind = &file->kind, .manager = &manager, .path = path},
                               .origin = file->origin};
    WeftLoad *load = &declaring.load;
    unsigned char *bytes = NULL;
    if ((path ? weft_load_file(load, &bytes, &size) : weft_load_header(load, data, data ? size : 0)) &&
        weft_load_open(load, path ? bytes : data, size) && file->read(&declaring))
        load->status = weft_extension_add_all(extension, declaring.descs, declaring.count, file->origin,
                                              declaring.retired);
    weft_memory_destroy(manager.memory);
    return load->status;
}
