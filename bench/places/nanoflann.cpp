// nanoflann's k-d tree over a plain array. Its results go straight to the sum, with no list and no sorting.
#include "suite.h"

#include <cstdlib>
#include <nanoflann.hpp>
#include <vector>

namespace
{

struct Cloud {
    Point *points;
    size_t count;

    size_t kdtree_get_point_count() const
    {
        return count;
    }

    float kdtree_get_pt(size_t index, size_t axis) const
    {
        return axis ? points[index].y : points[index].x;
    }

    template <typename Box> bool kdtree_get_bbox(Box &) const
    {
        return false;
    }
};

struct Found {
    uint64_t weight = 0;
    uint64_t last = 0;

    // The tree leaves out the edge, so this lies between 1 and the next distance that can occur.
    static float worstDist()
    {
        return 1 + 0.5F / (STEPS * STEPS);
    }

    bool addPoint(float distance_squared, size_t index)
    {
        weight += weigh(distance_squared);
        last ^= index;
        return true;
    }

    static bool full()
    {
        return true;
    }
};

struct World {
    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2> tree{2, cloud};
    std::vector<Found> found = std::vector<Found>(cloud.count);
};

void open_world(BenchTrial *trial)
{
    trial->state = new World{{make_points(trial), trial->size}};
}

void frame(BenchTrial *trial)
{
    World &world = *static_cast<World *>(trial->state);
    world.tree.buildIndex();
    for (size_t i = 0; i < trial->size; i++) {
        Found found;
        const float centre[] = {world.cloud.points[i].x, world.cloud.points[i].y};
        world.tree.findNeighbors(found, centre, {});
        world.found[i] = found;
    }
}

uint64_t checksum(BenchTrial *trial)
{
    uint64_t sum = 0;
    for (const Found &found : static_cast<World *>(trial->state)->found)
        sum += bench_hash(found.weight);
    return sum;
}

void close_world(BenchTrial *trial)
{
    const World *world = static_cast<World *>(trial->state);
    std::free(world->cloud.points);
    delete world;
}

} // namespace

const BenchContender near_nanoflann = {open_world, nullptr, frame, checksum, close_world};
