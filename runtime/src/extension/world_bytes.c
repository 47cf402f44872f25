/* An upper bound on what an extension adds to a world in fixed memory, from the terms of GAME_WORLD_BYTES. */
#include "extension/extension.h"
#include "value/list.h"

#include <weft/internal/modules/events.h>
#include <weft/internal/modules/links.h>
#include <weft/internal/modules/lists.h>
#include <weft/internal/modules/tracking.h>

/* The game's own tables are copied. <weft/extension.h> states this. */
enum { GAME_IDS = 1000 };

#define ID_BYTES (sizeof(WeftColumnInfo) + sizeof(WeftFamilyInfo) + sizeof(WeftColumn) + 64)

static uint64_t column_bytes(uint64_t blocks, size_t size)
{
    uint64_t each = WEFT_IS_BOXED(size) ? sizeof(void *) + WEFT_ALLOCATION_BYTES(size + 16) : size;
    return ID_BYTES + WEFT_MASKS_BYTES(blocks) + WEFT_STAMPS_BYTES(blocks) +
           WEFT_ALLOCATION_BYTES(blocks * 64 * each + 16 + WEFT_SLAB_BYTES);
}

static uint64_t declaration_bytes(const WeftDeclaration *declaration, uint64_t blocks)
{
    const WeftDeclarationDesc *desc = &declaration->desc;
    size_t size = declaration->type ? declaration->type->size : 0;
    uint64_t holders = desc->kind == WEFT_DECLARE_SINGLETON ? 1 : blocks * 64;
    uint64_t bytes = declaration->size + WEFT_ENTRY_BYTES;
    if (desc->list)
        bytes +=
            WEFT_LIST_BYTES(desc->max ? holders : 0,
                            (desc->max + (uint64_t)1) * weft_item_type(declaration->type)->size + 16, char);
    if (desc->many)
        bytes += WEFT_LINKS_BYTES(holders * desc->max, uint64_t) + (holders * desc->max + 3) * size * 17 / 16;
    switch (desc->kind) {
    case WEFT_DECLARE_COMPONENT:
        return bytes + column_bytes(blocks, size);
    case WEFT_DECLARE_RELATION:
        return bytes + 3 * column_bytes(blocks, sizeof(WeftSibling));
    default:
        return bytes + WEFT_EVENT_BYTES + WEFT_ALLOCATION_BYTES(size + 32);
    }
}

size_t weft_extension_world_bytes(const WeftExtension *extension, size_t capacity)
{
    uint64_t blocks = WEFT_BLOCKS(capacity < WEFT_MAX_SLOTS ? capacity : WEFT_MAX_SLOTS);
    uint64_t bytes = GAME_IDS * ID_BYTES + (GAME_IDS / 64 + 1) * 8 * blocks + 32 * WEFT_ALLOCATION_BYTES(256);
    bytes += WEFT_ALLOCATION_BYTES(extension->code_count * sizeof *extension->codes);
    for (size_t i = 0; i < extension->retired_count; i++)
        bytes += WEFT_ALLOCATION_BYTES(strlen(extension->retired[i]) + 16);
    for (size_t i = 0; i < extension->claim_count && bytes < SIZE_MAX / 2; i++) {
        const WeftClaim *claim = &extension->claims[i];
        bytes += 2 * sizeof *claim;
        if (claim->name == claim->declaration->desc.name)
            bytes += declaration_bytes(claim->declaration, blocks);
    }
    return WEFT_SIZE(bytes);
}
