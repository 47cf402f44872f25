#include "motion/motion_entt.hpp"
#include "suite.h"

namespace
{

template <Access access> void renew_empty(BenchTrial *trial)
{
    delete_state(trial);
    settle_heap(trial);
    select<access, Position, Velocity>(new_state(trial));
}

void spawn_first(BenchTrial *trial, size_t count)
{
    entt::registry &registry = state_of(trial);
    uint64_t *handles = trial->handles;
    for (size_t i = 0; i < count; i++)
        handles[i] = entt::to_integral(spawn_mover(registry, i));
}

void create(BenchTrial *trial)
{
    spawn_first(trial, trial->size);
}

template <Access access> void renew_shuffled(BenchTrial *trial)
{
    renew_empty<access>(trial);
    create(trial);
    bench_shuffle(trial, trial->size);
}

void destroy_first(BenchTrial *trial, size_t count)
{
    entt::registry &registry = state_of(trial);
    const uint64_t *handles = trial->handles;
    for (size_t i = 0; i < count; i++)
        registry.destroy(entity_of(handles[i]));
}

void destroy(BenchTrial *trial)
{
    destroy_first(trial, trial->size);
}

template <typename Source> [[gnu::flatten]] void get_from(const Source &source, BenchTrial *trial)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++) {
        const Position &position = source.template get<Position>(entity_of(trial->handles[i]));
        sum += static_cast<uint64_t>(static_cast<int>(position.x));
    }
    trial->tally += sum;
}

void get(BenchTrial *trial)
{
    get_from(state_of(trial), trial);
}

void get_map(BenchTrial *trial)
{
    get_from(state_of(trial).view<Position>(), trial);
}

void add_remove(BenchTrial *trial)
{
    entt::registry &registry = state_of(trial);
    const uint64_t *handles = trial->handles;
    const size_t size = trial->size;
    for (size_t i = 0; i < size; i++)
        registry.emplace<Health>(entity_of(handles[i]), health_of(i));
    bench_require(registry.all_of<Health>(entity_of(handles[size - 1])), "Health to be added");
    for (size_t i = 0; i < size; i++)
        registry.erase<Health>(entity_of(handles[i]));
}

template <Access access> void churn(BenchTrial *trial)
{
    destroy_first(trial, churn_count(trial));
    spawn_first(trial, churn_count(trial));
    move_all<access>(state_of(trial));
}

void hear(BenchTrial &trial)
{
    trial.tally++;
}

template <Access access> void renew_empty_heard(BenchTrial *trial)
{
    renew_empty<access>(trial);
    state_of(trial).on_construct<Velocity>().connect<&hear>(*trial);
}

template <Access access> void renew_shuffled_heard(BenchTrial *trial)
{
    renew_shuffled<access>(trial);
    state_of(trial).on_destroy<Velocity>().connect<&hear>(*trial);
}

uint64_t checksum(BenchTrial *trial)
{
    return digest_all<Position>(state_of(trial)) + digest_all<Health>(state_of(trial));
}

uint64_t checksum_heard(BenchTrial *trial)
{
    require_all_heard(trial);
    return checksum(trial);
}

template <Access access>
constexpr ChangesLibrary library = {
    {nullptr, renew_empty<access>, create, checksum, delete_state},
    {nullptr, renew_shuffled<access>, destroy, checksum, delete_state},
    {renew_shuffled<access>, nullptr, get, checksum, delete_state},
    {renew_shuffled<access>, nullptr, get_map, checksum, delete_state},
    {renew_shuffled<access>, nullptr, get, checksum, delete_state}, // it never checks
    {renew_shuffled<access>, nullptr, add_remove, checksum, delete_state},
    {renew_shuffled<access>, choose_churn_victims, churn<access>, checksum, delete_state},
    {nullptr, renew_empty_heard<access>, create, checksum_heard, delete_state},
    {nullptr, renew_shuffled_heard<access>, destroy, checksum_heard, delete_state},
};

} // namespace

const ChangesLibrary changes_entt_view = library<Access::view>;
const ChangesLibrary changes_entt_group = library<Access::group>;
