/* Internal. Packed scenes, whose calls are in weft/scene.h. */
#ifndef WEFT_INTERNAL_SCENES_H
#define WEFT_INTERNAL_SCENES_H

#include <weft/internal/state.h>

WEFT_BEGIN_C

extern const WeftCompactor weft_scenes_compactor;

WEFT_END_C
#endif
