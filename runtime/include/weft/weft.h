/* Weft's runtime. The generated header includes this one; nothing under weft/internal/ is for programs to
 * use. */
#ifndef WEFT_WEFT_H
#define WEFT_WEFT_H

#define WEFT_VERSION_MAJOR 1
#define WEFT_VERSION_MINOR 2
#define WEFT_VERSION_PATCH 0

#include <weft/reflect.h>
#include <weft/scene.h>
#include <weft/state.h>
#include <weft/timing.h>
#include <weft/types.h>
#include <weft/uuid.h>
#include <weft/validate.h>
#include <weft/watch.h>

#endif
