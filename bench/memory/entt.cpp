#include "motion/motion_entt.hpp"
#include "suite.h"

namespace
{

BenchTrial *counted_trial;

template <typename Value> struct Counting {
    using value_type = Value;

    Counting() = default;
    template <typename Other> Counting(const Counting<Other> &)
    {
    }

    Value *allocate(size_t count)
    {
        return static_cast<Value *>(bench_allocate(count * sizeof(Value), alignof(Value), counted_trial));
    }

    void deallocate(Value *pointer, size_t count)
    {
        bench_release(pointer, count * sizeof(Value), counted_trial);
    }

    template <typename Other> bool operator==(const Counting<Other> &) const
    {
        return true;
    }

    template <typename Other> bool operator!=(const Counting<Other> &) const
    {
        return false;
    }
};

using Registry = entt::basic_registry<entt::entity, Counting<entt::entity>>;

void open_registry(BenchTrial *trial)
{
    counted_trial = trial;
    Registry &registry = new_state<Registry>(trial);
    for (size_t i = 0; i < trial->size; i++)
        spawn_mover(registry, i);
}

void move(BenchTrial *trial)
{
    move_all<Access::view>(state_of<Registry>(trial));
}

uint64_t checksum(BenchTrial *trial)
{
    return digest_all<Position>(state_of<Registry>(trial));
}

} // namespace

const BenchContender counted_entt = {open_registry, nullptr, move, checksum, delete_state<Registry>};
