/* A record gives one ghost's state as its difference from a version that the client has acknowledged.
 * Records come in runs: a count in two whole bytes, and then that many, by rising number. */
#ifndef WEFT_REPLICATION_RECORDS_H
#define WEFT_REPLICATION_RECORDS_H

#include "modules/replication/parts.h"

typedef enum WeftRecordKind {
    WEFT_RECORD_USUAL, /* against the client's latest version that is not after the packet's horizon */
    WEFT_RECORD_AGED,  /* against the one of `age` frames ago */
    WEFT_RECORD_WHOLE, /* against nothing */
    WEFT_RECORD_GONE
} WeftRecordKind;

enum { WEFT_LONGEST_RUN = 65535 };

typedef struct WeftRecordHead {
    WeftRecordKind kind;
    uint32_t number;
    uint32_t generation; /* of a whole one */
    uint32_t age;        /* of the base; sent only if it is aged */
} WeftRecordHead;

/* The first returns the run's position, for the second. A run with no records is taken back. */
size_t weft_run_begin(WeftParts *parts, WeftBitWriter *out);
void weft_run_end(WeftBitWriter *out, size_t position, uint32_t count);
/* Returns the count. */
uint32_t weft_run_get(WeftParts *parts, WeftBitReader *in);

/* After a record that does not fit, the run must end. The second takes the bits of the latest record off
 * `bits_by_part` again. */
void weft_record_put(WeftParts *parts, WeftBitWriter *out, WeftRecordHead record, const WeftState *state,
                     const WeftStateVersion *base, uint64_t *bits_by_part);
void weft_record_uncount(const WeftParts *parts, uint64_t *bits_by_part);

/* False or NULL: it is impossible, or memory ran out. The second is for all but a record of what is gone. */
bool weft_record_get(WeftParts *parts, WeftBitReader *in, WeftRecordHead *record);
WeftState *weft_record_get_state(WeftParts *parts, WeftBitReader *in, WeftRecordHead record,
                                 const WeftStateVersion *base, const WeftSchema *schema);

#endif
