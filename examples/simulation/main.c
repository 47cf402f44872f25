/* Usage: weft_simulation [ENTITIES]. Prints the time per frame and a checksum of the final state. */
#include "simulation.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 100, DEFAULT_COUNT = 1000000, MAX_COUNT = 16000000 };

/* Returns 0 unless the text is a number in range. */
static uint32_t parse_count(const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    return *end == '\0' && count > 0 && count <= MAX_COUNT ? (uint32_t)count : 0;
}

int main(int argc, char **argv)
{
    uint32_t count = argc > 1 ? parse_count(argv[1]) : DEFAULT_COUNT;
    if (argc > 2 || count == 0) {
        fprintf(stderr, "usage: %s [ENTITIES]\nENTITIES is a whole number from 1 to %d\n", argv[0],
                MAX_COUNT);
        return 2;
    }
    ActorsWorld *world = simulation_create(count);
    if (!world)
        return 1;

    clock_t start = clock();
    for (int frame = 0; frame < FRAMES; frame++)
        actors_update(world, FRAME_SECONDS);
    double frame_ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)FRAMES;

    printf("%" PRIu32 " entities, 7 systems, %d frames\n", count, FRAMES);
    printf("%.3f ms per frame, %.1f ns per entity\n", frame_ms, frame_ms * 1e6 / count);
    printf("checksum %016" PRIx64 "\n", simulation_checksum(world));
    actors_world_destroy(world);
    return 0;
}
