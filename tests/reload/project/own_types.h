#ifndef OWN_TYPES_H
#define OWN_TYPES_H

typedef struct Cache {
    int entries[4];
} Cache;

#endif
