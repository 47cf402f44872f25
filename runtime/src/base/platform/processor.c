/* What depends on the processor and the compiler, and not on the operating system. */
#include "base/platform/platform.h"

#include <weft/internal/vectors.h>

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

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

static uint32_t exchange_word(volatile uint32_t *word, uint32_t value)
{
#if (defined(__GNUC__) || defined(__clang__)) && !defined(WEFT_NO_THREADS)
    return __atomic_exchange_n(word, value, __ATOMIC_ACQ_REL);
#elif defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_InterlockedExchange((volatile long *)word, (long)value);
#else
    uint32_t before = *word;
    *word = value;
    return before;
#endif
}

void weft_spin_lock(volatile uint32_t *word)
{
    while (exchange_word(word, 1)) {
    }
}

void weft_spin_unlock(volatile uint32_t *word)
{
    exchange_word(word, 0);
}

#if defined(__x86_64__) && defined(__GNUC__)
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

static uint32_t ask_for_vectors(void)
{
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return WEFT_PLAIN;
    /* The registers that the operating system saves: bits 1 and 2 for AVX, and 5 to 7 for AVX-512. */
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, 0x06) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return WEFT_PLAIN;
    return has_all(saved, 0xE0) && has_all(b, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ) &&
                   has_all(c, bit_AVX512VBMI2)
               ? WEFT_AVX512
               : WEFT_AVX2;
}

uint32_t weft_processor_vectors(void)
{
    /* In a virtual machine, asking takes longer than making a world. */
    static uint32_t known;
    if (!weft_atomic_load(&known))
        weft_atomic_store(&known, ask_for_vectors());
    return weft_atomic_load(&known);
}
#else
uint32_t weft_processor_vectors(void)
{
    return WEFT_PLAIN;
}
#endif

#if defined(__SSE__) || defined(_M_X64)
#define WEFT_FLOAT_MODE_SSE
#include <xmmintrin.h>
#endif

/* The x87 unit has a mode of its own, for long double and for 32-bit code. It is kept in the upper half. */
#if (defined(__i386__) || defined(__x86_64__)) && defined(__GNUC__)
#define WEFT_FLOAT_MODE_X87
#endif

uint64_t weft_float_mode(void)
{
    uint64_t mode = 0;
#ifdef WEFT_FLOAT_MODE_X87
    uint16_t control = 0;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    mode = (uint64_t)control << 32;
#endif
#if defined(WEFT_FLOAT_MODE_SSE)
    mode |= _mm_getcsr();
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
#endif
    return mode;
}

void weft_set_float_mode(uint64_t mode)
{
#ifdef WEFT_FLOAT_MODE_X87
    uint16_t control = (uint16_t)(mode >> 32);
    __asm__ volatile("fldcw %0" : : "m"(control));
#endif
#if defined(WEFT_FLOAT_MODE_SSE)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#else
    (void)mode;
#endif
}
