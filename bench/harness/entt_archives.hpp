// EnTT leaves the archive to its user. These are the fastest kind: raw bytes in a buffer sized beforehand,
// with no bounds checks, byte order or checksum.
#ifndef BENCH_ENTT_ARCHIVES_HPP
#define BENCH_ENTT_ARCHIVES_HPP

#include <entt/entt.hpp>

#include <cstring>

struct Writer {
    unsigned char *next;

    template <typename Value> void operator()(const Value &value)
    {
        std::memcpy(next, &value, sizeof value);
        next += sizeof value;
    }
};

struct Reader {
    const unsigned char *next;

    template <typename Value> void operator()(Value &value)
    {
        std::memcpy(&value, next, sizeof value);
        next += sizeof value;
    }
};

#endif
