/* What depends on the processor and the compiler, and not on the operating system. */
#include "base/platform/platform.h"

uint32_t weft_atomic_load(const volatile uint32_t *word)
{
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#else
    return *word;
#endif
}

void weft_atomic_store(volatile uint32_t *word, uint32_t value)
{
#if defined(__GNUC__) || defined(__clang__)
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
#else
    *word = value;
#endif
}

#if defined(__SSE__) || defined(_M_X64)
#define WEFT_FLOAT_MODE_SSE
#include <xmmintrin.h>
#endif

uint64_t weft_float_mode(void)
{
    uint64_t mode = 0;
#if defined(WEFT_FLOAT_MODE_SSE)
    mode |= _mm_getcsr();
#elif defined(__aarch64__)
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
#endif
    return mode;
}

void weft_set_float_mode(uint64_t mode)
{
#if defined(WEFT_FLOAT_MODE_SSE)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#else
    (void)mode;
#endif
}
