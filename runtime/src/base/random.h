/* Bytes that differ from call to call and from process to process. They are not for secrets. */
#ifndef WEFT_RANDOM_H
#define WEFT_RANDOM_H

#include <stddef.h>

void weft_random_bytes(void *bytes, size_t size);

#endif
