/* The arrays that stay in a snapshot from one take to the next. */
#include "state/snapshot/image.h"

#include "base/memory.h"

WeftKeptArray weft_array_to_take(WeftArrays *arrays, size_t size)
{
    WeftPiece *entry = arrays->bytes ? (WeftPiece *)arrays->bytes + arrays->next : NULL;
    WeftPiece piece = entry ? *entry : (WeftPiece){0, 0, 0};
    arrays->next++;
    if (size > piece.room) {
        size_t room = size + (arrays->roomy ? size / 4 : 0);
        piece = (WeftPiece){arrays->top, 0, (room + WEFT_CACHE_LINE - 1) / WEFT_CACHE_LINE * WEFT_CACHE_LINE};
        arrays->top += piece.room;
    }
    size_t kept = piece.size < size ? piece.size : size;
    if (!arrays->writing || !entry)
        return (WeftKeptArray){NULL, size, kept, kept ? arrays->since : 0};
    *entry = (WeftPiece){piece.at, size, piece.room};
    return (WeftKeptArray){arrays->bytes + piece.at, size, kept, kept ? arrays->since : 0};
}

WeftKeptArray weft_array_to_restore(WeftArrays *arrays)
{
    WeftPiece piece = ((const WeftPiece *)arrays->bytes)[arrays->next++];
    return (WeftKeptArray){arrays->bytes + piece.at, piece.size, piece.size, arrays->since};
}
