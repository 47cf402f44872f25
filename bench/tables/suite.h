/* Tables: reading, finding and loading rows, and what references cost in the state. */
#ifndef BENCH_TABLES_H
#define BENCH_TABLES_H

#include "harness/bench.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From 6 to 15 bytes long. */
typedef struct Key {
    char text[24];
} Key;

static inline Key key_of(size_t row)
{
    static const char *const kinds[] = {"sword", "potion_of", "iron_ore", "scroll_"};
    Key key = {{0}};
    (void)snprintf(key.text, sizeof key.text, "%s%u", kinds[row % 4], (unsigned)row);
    return key;
}

extern const BenchContender read_weft, read_unchecked, read_array, find_weft, find_map, load_weft, load_list,
    copy_list, save_references, save_numbers, hash_references, hash_numbers, take_with_rows,
    take_without_rows;

#ifdef __cplusplus
}
#endif

#endif
