/* cmocka, and instruments to watch a world with. */
#ifndef WEFT_TESTS_TESTING_H
#define WEFT_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft/weft.h>

#ifdef __GNUC__
#define UNUSED __attribute__((unused))
#else
#define UNUSED __pragma(warning(suppress : 4100))
#endif

#define TEST(name) static void name(UNUSED void **state)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_exactly(a, b) assert_true((a) == (b))
#define assert_aligned(pointer, align) assert_true((pointer) != NULL && (uintptr_t)(pointer) % (align) == 0)

/* A world's errors, allocations and calls. Zero it before use. */
typedef struct Probe {
    int errors;
    WeftStatus status; /* of the latest error */
    char message[1024];

    size_t allocations;
    size_t fail_at; /* the allocation of this number, from 1, is refused */
    bool refuse_all;
    size_t refusals;
    size_t live_bytes;

    char trace[1024];
} Probe;

static inline void probe_on_error(WeftStatus status, const char *message, void *user)
{
    Probe *probe = user;
    probe->errors++;
    probe->status = status;
    (void)snprintf(probe->message, sizeof probe->message, "%s", message);
}

typedef struct ProbeBlock {
    void *start;
    size_t size;
} ProbeBlock;

/* Gives dirty memory, and no more alignment than was asked for. */
static inline void *probe_allocate(size_t size, size_t align, void *user)
{
    Probe *probe = user;
    if (++probe->allocations == probe->fail_at || probe->refuse_all) {
        probe->refusals++;
        return NULL;
    }
    ProbeBlock block = {malloc(sizeof block + 2 * align + size), size};
    if (!block.start)
        return NULL;
    unsigned char *pointer = (unsigned char *)block.start + sizeof block;
    pointer += (align - (uintptr_t)pointer) & (2 * align - 1);
    memcpy(pointer - sizeof block, &block, sizeof block);
    probe->live_bytes += size;
    return memset(pointer, 0xA5, size);
}

static inline void probe_release(void *pointer, size_t size, void *user)
{
    ProbeBlock block;
    memcpy(&block, (unsigned char *)pointer - sizeof block, sizeof block);
    assert_int_equal(size, block.size);
    ((Probe *)user)->live_bytes -= size;
    free(block.start);
}

/* Options that make the probe a world's user, allocator and error handler. */
static inline WeftWorldDesc probe_desc(Probe *probe)
{
    return (WeftWorldDesc){
        .user = probe, .allocator = {probe_allocate, probe_release, probe}, .on_error = probe_on_error};
}

/* Adds a word to the trace, which keeps as many as fit. */
static inline void probe_note(Probe *probe, const char *format, ...)
{
    size_t length = strlen(probe->trace);
    if (length && length + 1 < sizeof probe->trace)
        probe->trace[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(probe->trace + length, sizeof probe->trace - length, format, arguments);
    va_end(arguments);
}

/* Each of these two looks at what has come since it was last used. */
#define assert_trace(probe, expected)                 \
    do {                                              \
        assert_string_equal((probe).trace, expected); \
        (probe).trace[0] = 0;                         \
    } while (0)

#define assert_one_error(probe, expected, mentioning)                                \
    do {                                                                             \
        assert_int_equal((probe).errors, 1);                                         \
        assert_string_equal(weft_status_name((probe).status), #expected);            \
        if (!strstr((probe).message, mentioning))                                    \
            fail_msg("\"%s\" does not mention \"%s\"", (probe).message, mentioning); \
        (probe).errors = 0;                                                          \
    } while (0)

#define assert_valid(manager, probe)         \
    do {                                     \
        if (!weft_world_validate(manager))   \
            fail_msg("%s", (probe).message); \
    } while (0)

/* The same sequence on every platform. `seed` is the generator's whole state. */
static inline uint32_t random_below(uint64_t *seed, size_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

#endif
