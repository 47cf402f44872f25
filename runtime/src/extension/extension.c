/* Collecting declarations, and settling who has each name. */
#include "extension/extension.h"

#include "state/save/writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

WeftStatus weft_extension_fail(const WeftExtension *extension, WeftStatus status, const char *format, ...)
{
    char message[1280];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    extension->on_error(status, message, extension->user);
    return status;
}

static WeftStatus no_memory(const WeftExtension *extension)
{
    return weft_extension_fail(extension, WEFT_ERROR_MEMORY, "out of memory for an extension");
}

WeftModText weft_mod_text(const char *mod)
{
    WeftModText who = {"the extension"};
    if (mod)
        (void)snprintf(who.text, sizeof who.text, "the mod \"%s\"", mod);
    return who;
}

static bool get_addition(const WeftExtension *extension, size_t index, WeftAddition *out)
{
    if (index < extension->code_count) {
        const WeftModCode *code = &extension->codes[index];
        *out = (WeftAddition){.mod = *code->mod ? code->mod : NULL, .digest = code->digest};
        return true;
    }
    if (index - extension->code_count >= extension->claim_count)
        return false;
    const WeftDeclaration *declaration = extension->claims[index - extension->code_count].declaration;
    *out = (WeftAddition){declaration->mod,
                          declaration->type,
                          declaration->digest,
                          declaration->desc.local,
                          declaration->origin == WEFT_ORIGIN_SAVE,
                          declaration->desc.replicate != WEFT_REPLICATE_NONE};
    return true;
}

WeftExtension *weft_extension_create(const WeftExtensionDesc *desc)
{
    static const WeftExtensionOps ops = {weft_extension_apply, weft_extension_destroy, get_addition};
    WeftExtensionDesc options = desc ? *desc : (WeftExtensionDesc){0};
    WeftExtension blank = {.ops = &ops,
                           .on_error = options.on_error ? options.on_error : weft_print_error,
                           .user = options.user};
    if (options.allocator.release && !options.allocator.allocate) {
        weft_extension_fail(&blank, WEFT_ERROR_MISUSE, "desc.allocator has no `allocate`");
        return NULL;
    }
    blank.memory = weft_memory_create(&(WeftWorldDesc){.allocator = options.allocator});
    WeftExtension *extension = blank.memory ? weft_allocate(blank.memory, sizeof blank, 0) : NULL;
    if (extension)
        return memcpy(extension, &blank, sizeof blank);
    if (blank.memory)
        weft_memory_destroy(blank.memory);
    no_memory(&blank);
    return NULL;
}

void weft_extension_destroy(WeftExtension *extension)
{
    if (extension)
        weft_memory_destroy(extension->memory);
}

static char *duplicate(WeftMemory *memory, const char *text)
{
    char *copy = weft_allocate(memory, strlen(text) + 1, 0);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

WeftStatus weft_extension_set_mod(WeftExtension *extension, const char *mod)
{
    size_t length = 0;
    while (mod && length < WEFT_LONGEST_NAME && (unsigned char)mod[length] >= ' ')
        length++;
    if (!length || mod[length])
        return weft_extension_fail(extension, WEFT_ERROR_MISUSE,
                                   "a mod's name is 1 to 255 bytes, with no control characters");
    char *copy = duplicate(extension->memory, mod);
    if (!copy)
        return no_memory(extension);
    weft_release(extension->memory, extension->mod);
    extension->mod = copy;
    return WEFT_OK;
}

int weft_compare_names(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a == '_')
            a++;
        while (*b == '_')
            b++;
        int first = *a == '.' ? 0 : weft_lower(*a), second = *b == '.' ? 0 : weft_lower(*b);
        if (first != second || !first)
            return first - second;
    }
}

/* How many claims come before that name. */
static size_t position_of(const WeftExtension *extension, const char *name)
{
    size_t low = 0;
    for (size_t high = extension->claim_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (weft_compare_names(extension->claims[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const WeftClaim *weft_claim_find(const WeftExtension *extension, const char *name)
{
    size_t at = position_of(extension, name);
    return at < extension->claim_count && weft_compare_names(extension->claims[at].name, name) == 0
               ? &extension->claims[at]
               : NULL;
}

#define EACH_NAME(each, declaration)                                                                         \
    for (const char *const *next = (declaration)->desc.renamed_from, *each = (declaration)->desc.name; each; \
         (each) = next ? *next++ : NULL)

static bool gives_way(const WeftDeclaration *weak, const WeftDeclaration *other)
{
    return weak->origin == WEFT_ORIGIN_SAVE ||
           (weak->origin == WEFT_ORIGIN_SCENE && other->origin != WEFT_ORIGIN_SAVE &&
            weak->digest == other->digest &&
            strcmp(weak->mod ? weak->mod : "", other->mod ? other->mod : "") == 0);
}

static size_t bytes_counted(const WeftDeclaration *declaration)
{
    return declaration->size + (declaration->type ? declaration->type->size : 0);
}

static void withdraw(WeftExtension *draft, const WeftDeclaration *declaration)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->claim_count; i++) {
        if (draft->claims[i].declaration != declaration)
            draft->claims[kept++] = draft->claims[i];
    }
    draft->claim_count = kept;
}

static bool has_room_for_a_name(const WeftExtension *extension)
{
    return extension->claim_count + extension->retired_count < WEFT_EXTENSION_MAX_NAMES;
}

static WeftStatus refuse_past_limit(const WeftExtension *extension, const char *verb, const char *name,
                                    unsigned long limit, const char *unit)
{
    return weft_extension_fail(extension, WEFT_ERROR_CAPACITY,
                               "%s cannot %s %s: an extension has at most %lu %s",
                               weft_mod_text(extension->mod).text, verb, name, limit, unit);
}

static WeftStatus claim_name(WeftExtension *draft, const WeftDeclaration *declaration, const char *name)
{
    const WeftClaim *rival = weft_claim_find(draft, name);
    if (rival && rival->declaration == declaration)
        return WEFT_OK;
    if (rival && !gives_way(rival->declaration, declaration))
        return weft_extension_fail(
            draft, WEFT_ERROR_SCHEMA, "%s cannot declare %s: the name %s is taken by %s, for its %s",
            weft_mod_text(draft->mod).text, declaration->desc.name, name,
            weft_mod_text(rival->declaration->mod).text, rival->declaration->desc.name);
    if (rival)
        withdraw(draft, rival->declaration);
    if (!has_room_for_a_name(draft))
        return refuse_past_limit(draft, "declare", declaration->desc.name, WEFT_EXTENSION_MAX_NAMES, "names");
    if (!WEFT_GROW_AHEAD(draft, draft->claims, draft->claim_count + 1))
        return no_memory(draft);
    size_t at = position_of(draft, name);
    memmove(draft->claims + at + 1, draft->claims + at, (draft->claim_count++ - at) * sizeof *draft->claims);
    draft->claims[at] = (WeftClaim){name, declaration};
    return WEFT_OK;
}

static WeftStatus add_to_draft(WeftExtension *draft, const WeftDeclarationDesc *desc, WeftDeclaredIn origin)
{
    WeftDeclaration *declaration;
    WeftStatus status = weft_declaration_make(draft, desc, origin, &declaration);
    if (!declaration)
        return status;
    EACH_NAME(name, declaration)
    {
        const WeftClaim *rival = weft_claim_find(draft, name);
        if (rival && gives_way(declaration, rival->declaration)) {
            weft_release(draft->memory, declaration);
            return WEFT_OK;
        }
    }
    declaration->older = draft->newest;
    draft->newest = declaration;
    draft->bytes += bytes_counted(declaration);
    if (draft->bytes > WEFT_EXTENSION_MAX_BYTES)
        return refuse_past_limit(draft, "declare", desc->name, WEFT_EXTENSION_MAX_BYTES, "bytes");
    EACH_NAME(name, declaration)
    status = status == WEFT_OK ? claim_name(draft, declaration, name) : status;
    return status;
}

/* Passes over a name. NULL if there is none. */
static const char *after_name(const char *text)
{
    size_t length = weft_name_length(text);
    return length && length <= WEFT_LONGEST_NAME ? text + length : NULL;
}

static WeftStatus retire_in_draft(WeftExtension *extension, const char *name)
{
    const char *rest = after_name(name);
    if (rest && *rest == '.') {
        rest = after_name(rest + 1);
        rest = rest && *rest == ':' ? after_name(rest + 1) : rest;
    }
    if (!rest || *rest)
        return weft_extension_fail(extension, WEFT_ERROR_MISUSE,
                                   "%s cannot retire \"%.255s\": write Rage, Rage.level, or Mood.cross:angry "
                                   "for a value with a successor",
                                   weft_mod_text(extension->mod).text, name);
    if (!has_room_for_a_name(extension))
        return refuse_past_limit(extension, "retire", name, WEFT_EXTENSION_MAX_NAMES, "names");
    char *copy = WEFT_GROW_AHEAD(extension, extension->retired, extension->retired_count + 1)
                     ? duplicate(extension->memory, name)
                     : NULL;
    if (!copy)
        return no_memory(extension);
    extension->retired[extension->retired_count++] = copy;
    return WEFT_OK;
}

WeftStatus weft_extension_add_all(WeftExtension *extension, const WeftDeclarationDesc *descs, size_t count,
                                  WeftDeclaredIn origin, const char *const *retired)
{
    WeftExtension draft = *extension;
    draft.claims = NULL;
    if (!WEFT_GROW(&draft, draft.claims, draft.claim_count + 1))
        return no_memory(extension);
    if (draft.claim_count)
        memcpy(draft.claims, extension->claims, draft.claim_count * sizeof *draft.claims);
    WeftStatus status = WEFT_OK;
    for (size_t i = 0; i < count && status == WEFT_OK; i++)
        status = add_to_draft(&draft, &descs[i], origin);
    for (; retired && *retired && status == WEFT_OK; retired++)
        status = retire_in_draft(&draft, *retired);
    extension->retired = draft.retired; /* which may have moved */
    weft_release(draft.memory, status == WEFT_OK ? extension->claims : draft.claims);
    if (status == WEFT_OK)
        *extension = draft;
    while (draft.retired_count > extension->retired_count)
        weft_release(draft.memory, (void *)draft.retired[--draft.retired_count]);
    while (draft.newest != extension->newest) {
        WeftDeclaration *refused = draft.newest;
        draft.newest = refused->older;
        weft_release(draft.memory, refused);
    }
    return status;
}

WeftStatus weft_extension_add(WeftExtension *extension, const WeftDeclarationDesc *desc)
{
    return desc ? weft_extension_add_all(extension, desc, 1, WEFT_ORIGIN_MOD, NULL)
                : weft_extension_fail(extension, WEFT_ERROR_MISUSE, "a declaration's desc is NULL");
}

static WeftStatus add_plain(WeftExtension *extension, WeftDeclarationKind kind, const char *name,
                            const WeftFieldDesc *fields, size_t field_count)
{
    return weft_extension_add(
        extension,
        &(WeftDeclarationDesc){.kind = kind, .name = name, .fields = fields, .field_count = field_count});
}

WeftStatus weft_extension_add_component(WeftExtension *extension, const char *name,
                                        const WeftFieldDesc *fields, size_t field_count)
{
    return add_plain(extension, WEFT_DECLARE_COMPONENT, name, fields, field_count);
}

WeftStatus weft_extension_add_singleton(WeftExtension *extension, const char *name,
                                        const WeftFieldDesc *fields, size_t field_count)
{
    return add_plain(extension, WEFT_DECLARE_SINGLETON, name, fields, field_count);
}

WeftStatus weft_extension_add_event(WeftExtension *extension, const char *name, const WeftFieldDesc *fields,
                                    size_t field_count)
{
    return add_plain(extension, WEFT_DECLARE_EVENT, name, fields, field_count);
}

WeftStatus weft_extension_retire(WeftExtension *extension, const char *name)
{
    return weft_extension_add_all(extension, NULL, 0, WEFT_ORIGIN_MOD,
                                  (const char *const[]){name ? name : "", NULL});
}

WeftStatus weft_extension_add_code(WeftExtension *extension, const void *data, size_t size)
{
    if (size && !data)
        return weft_extension_fail(extension, WEFT_ERROR_MISUSE, "a mod's code is NULL");
    if (extension->code_count == WEFT_EXTENSION_MAX_NAMES)
        return refuse_past_limit(extension, "add", "code", WEFT_EXTENSION_MAX_NAMES, "pieces of code");
    if (!WEFT_GROW_AHEAD(extension, extension->codes, extension->code_count + 1))
        return no_memory(extension);
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_HASH);
    if (size)
        weft_put_bytes(&writer, data, size);
    WeftModCode *code = &extension->codes[extension->code_count++];
    code->digest = weft_writer_end(&writer);
    (void)snprintf(code->mod, sizeof code->mod, "%s", extension->mod ? extension->mod : "");
    return WEFT_OK;
}
