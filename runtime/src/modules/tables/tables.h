/* Tables: constant rows with a text key. */
#ifndef WEFT_TABLES_H
#define WEFT_TABLES_H

/* docs/tables.md states these. */
enum { WEFT_MOST_ROWS = 1000000, WEFT_MOST_ROW_BYTES = 1 << 30 };

#endif
