/* Internal. Per-system timing, whose calls are in weft/timing.h. Only a program that makes one links it. */
#ifndef WEFT_INTERNAL_TIMING_H
#define WEFT_INTERNAL_TIMING_H

#include <weft/internal/world.h>

#endif
