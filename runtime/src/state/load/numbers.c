/* Converting a number to another type. A bool counts as 0 or 1, and a char as a u8. */
#include "state/load/load.h"

#include <float.h>

#define TWO_TO_THE_64 18446744073709551616.0

typedef struct Whole {
    uint64_t magnitude;
    bool negative;
} Whole;

static bool is_finite(uint64_t bits, size_t size)
{
    uint64_t exponent = size == 4 ? 0x7F800000U : 0x7FF0000000000000U;
    return (bits & exponent) != exponent;
}

static bool whole_of_float(double value, Whole *whole)
{
    double magnitude = value < 0 ? -value : value;
    if (magnitude >= TWO_TO_THE_64)
        return false;
    *whole = (Whole){(uint64_t)magnitude, value < 0};
    return (double)whole->magnitude == magnitude;
}

static uint64_t bits_of_float(double value, size_t size)
{
    return size == 4 ? (WeftBits){.f32 = (float)value}.u32 : (WeftBits){.f64 = value}.u64;
}

static bool store_whole(Whole whole, const WeftField *to, uint64_t *bits)
{
    if (weft_kind_is_float(to->kind)) {
        Whole kept;
        *bits = bits_of_float(whole.negative ? -(double)whole.magnitude : (double)whole.magnitude, to->size);
        return whole_of_float(weft_float_of(*bits, to->size), &kept) && kept.magnitude == whole.magnitude;
    }
    uint64_t most = to->kind == WEFT_KIND_BOOL ? 1 : UINT64_MAX >> (64 - 8 * to->size);
    *bits = whole.negative ? 0 - whole.magnitude : whole.magnitude;
    if (weft_kind_is_signed(to->kind))
        return whole.magnitude <= most / 2 + whole.negative;
    return !whole.negative && whole.magnitude <= most;
}

bool weft_convert_number(WeftKind from, size_t from_size, const WeftField *to, uint64_t *bits)
{
    Whole whole = {*bits, false};
    if (weft_kind_is_float(from)) {
        bool finite = is_finite(*bits, from_size);
        double value = weft_float_of(*bits, from_size);
        if (!weft_kind_is_float(to->kind))
            return finite && whole_of_float(value, &whole) && store_whole(whole, to, bits);
        if (finite && to->size == 4 && (value > (double)FLT_MAX || value < -(double)FLT_MAX))
            return false;
        *bits = bits_of_float(value, to->size);
        return true;
    }
    if (weft_kind_is_signed(from) && weft_sign_extend(*bits, from_size) < 0)
        whole = (Whole){0 - (uint64_t)weft_sign_extend(*bits, from_size), true};
    return store_whole(whole, to, bits);
}
