#include "replication/suite.h"

#define ENCODERS                                            \
    {                                                       \
        {"weft", &weft_traffic}, {"quake", &quake_traffic}, \
        {                                                   \
            "zstd", &zstd_traffic                           \
        }                                                   \
    }

const BenchRow bench_rows[] = {
    {"sent-pile", PILE, 0, 1, ENCODERS},
    {"sent-arcade", ARCADE, 0, 1, ENCODERS},
    {"sent-crowd", CROWD, 0, 1, ENCODERS},
    {"sent-steady", STEADY, 0, 1, ENCODERS},
    {"sent-still", STILL, 0, 1, ENCODERS},
    {"join-ticks", 0, 0, 1, {{"weft", &weft_joining}, {"bytes-alone", &least_joining}}},
    {"serve-town", STANDING, 0, 16, {{"weft", &weft_serving}, {"quake", &quake_serving}}},
    {"serve-roaming", ROAMING, 0, 16, {{"weft", &weft_serving}, {"quake", &quake_serving}}},
    {"serve-memory", 0, 0, 1, {{"weft", &weft_client_memory}}},
    {0},
};
