/* Reading values from the text that print.h makes. A function that returns false has noted why. */
#ifndef WEFT_PARSE_H
#define WEFT_PARSE_H

#include "base/error.h"
#include "value/reference.h"

#include <string.h>
#include <weft/reflect.h>

typedef struct WeftParser WeftParser;
struct WeftParser {
    const char *next;
    /* The entity with that creation count, which is not 0; WEFT_NO_ENTITY if there never was one. */
    WeftEntity (*find_entity)(const WeftParser *parser, uint64_t creation);
    /* Adds that many default items to a list that no one has yet. Its `items` are not NULL afterwards. */
    bool (*grow_list)(WeftParser *parser, const WeftType *item, WeftList *list, size_t count);
    const WeftRowKeys *keys;
    WeftStatus status;
    char fault[256];
};

typedef struct WeftWord {
    const char *start;
    int length;
} WeftWord;

static inline bool weft_word_is(WeftWord word, const char *name)
{
    return strncmp(word.start, name, (size_t)word.length) == 0 && !name[word.length];
}

/* Whether it is that name, or one that it had before. */
static inline bool weft_word_names(WeftWord word, const char *name, const char *const *former)
{
    while (name && !weft_word_is(word, name))
        name = former ? *former++ : NULL;
    return name != NULL;
}

static inline const WeftEnumerator *weft_enumerator_named(const WeftType *type, WeftWord word)
{
    for (size_t i = 0; i < type->enumerator_count; i++) {
        if (weft_word_names(word, type->enumerators[i].name, type->enumerators[i].former))
            return &type->enumerators[i];
    }
    return NULL;
}

WEFT_PRINTF(3, 4) bool weft_parse_fail(WeftParser *parser, WeftStatus status, const char *format, ...);

/* Each of these skips white space first. The first passes over the character if it is next, and notes
 * nothing. */
bool weft_parse_accept(WeftParser *parser, char c);
bool weft_parse_expect(WeftParser *parser, char c);
/* Letters, digits and underscores. `what` completes "expected". */
bool weft_parse_word(WeftParser *parser, WeftWord *word, const char *what);
bool weft_parse_entity(WeftParser *parser, WeftEntity *entity);
/* One field's elements, from the first of which `value` is the address. */
bool weft_parse_field(WeftParser *parser, const WeftField *field, void *value);
/* Sets the fields that are named. A list must be all zero. */
bool weft_parse_struct(WeftParser *parser, const WeftType *type, void *value);

#endif
