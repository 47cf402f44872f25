/* What two machines must agree on before they play together. */
#ifndef WEFT_TERMS_H
#define WEFT_TERMS_H

#include "modules/sessions/roster.h"
#include "value/print.h"

enum { WEFT_MOST_TERMS = 48 };

typedef struct WeftTerm {
    const char *what; /* "desc.delay", or "the schema" */
    const char *name; /* that follows it; or NULL */
    bool is_number;   /* and no digest */
    uint64_t value;
} WeftTerm;

/* In the order that they are compared: each decides what the later ones mean. */
typedef struct WeftTerms {
    WeftTerm all[WEFT_MOST_TERMS];
    uint32_t count;
    const WeftTerm *schema; /* the one of them that covers the mods */
    WeftRoster mods;
} WeftTerms;

static inline void weft_terms_add_number(WeftTerms *terms, const char *what, uint64_t value)
{
    terms->all[terms->count++] = (WeftTerm){what, NULL, true, value};
}

/* The schema, but for all that is local, and the tables. With a server, only what mods replicate counts, and
 * no row does: it sends its own. */
void weft_terms_add_content(WeftTerms *terms, WeftManager *manager, float rate, bool has_server);

void weft_term_print_difference(WeftText *text, const WeftTerm *term, uint64_t theirs);

#endif
