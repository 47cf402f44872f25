/* Chooses which files of this folder define <weft/port.h>. The others compile to nothing. */
#ifndef WEFT_PLATFORM_H
#define WEFT_PLATFORM_H

#include <weft/port.h>
#include <weft/types.h>

#if defined(WEFT_PORT)
/* The user's file does. */
#elif defined(_WIN32)
#define WEFT_ON_WINDOWS
#elif defined(__unix__) || defined(__unix) || defined(__APPLE__) || defined(__HAIKU__) || defined(__QNX__)
#define WEFT_ON_POSIX
#else
#define WEFT_ON_PLAIN_C
#endif

#if !defined(WEFT_NO_THREADS) && \
    (defined(WEFT_ON_PLAIN_C) || \
     (defined(WEFT_ON_POSIX) && defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)))
#define WEFT_NO_THREADS
#endif

#if !defined(WEFT_NO_FILES) && defined(WEFT_ON_PLAIN_C)
#define WEFT_NO_FILES
#endif

/* Microsoft's headers deprecate standard calls such as strerror, and /sdl makes that warning an error. Their
 * macro against it would have to come before every header. */
#if defined(_MSC_VER) && defined(__clang__)
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#elif defined(_MSC_VER)
#pragma warning(disable : 4996)
#endif

/* Requests of this size and up get the system's large pages, where it has them. */
#define WEFT_LARGE_PAGE ((size_t)2 << 20)

enum { WEFT_PATH_SIZE = 4096 };

/* The file that `path` leads to through symbolic links, which need not exist: `path` itself, or `room`. NULL
 * sets errno. A port's paths are taken as they are. */
#if defined(WEFT_PORT) || defined(WEFT_NO_FILES)
#define weft_file_follow(path, room) ((void)(room), (path))
#else
const char *weft_file_follow(const char *path, char room[WEFT_PATH_SIZE]);
#endif

/* For a word that is changed under a lock and watched without it. These order no other memory. */
uint32_t weft_atomic_load(const volatile uint32_t *word);
void weft_atomic_store(volatile uint32_t *word, uint32_t value);

/* For a few instructions' work on what no world owns. The word starts as zero. */
void weft_spin_lock(volatile uint32_t *word);
void weft_spin_unlock(volatile uint32_t *word);

/* WEFT_PLAIN, WEFT_AVX2 or WEFT_AVX512: the widest that the processor and the operating system allow. */
uint32_t weft_processor_vectors(void);

/* The calling thread's rounding and flushing to zero, on x86 and 64-bit ARM. */
uint64_t weft_float_mode(void);
void weft_set_float_mode(uint64_t mode);

#endif
