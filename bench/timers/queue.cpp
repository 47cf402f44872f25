// A std::priority_queue with lazy cancelling. A crop keeps the number of its timer, so a cancel is one store,
// and a timer that comes up with another number is dropped.
#include "suite.h"

#include <queue>
#include <vector>

namespace
{

struct Timer {
    double due;
    uint64_t number;
    uint64_t crop;

    bool operator<(const Timer &other) const
    {
        return due != other.due ? due > other.due : number > other.number;
    }
};

struct Field {
    std::priority_queue<Timer> timers;
    std::vector<uint64_t> ripe;
    double now = 0;
    uint64_t issued = 0;
};

void sow(BenchTrial *trial, Field &field, uint64_t crop)
{
    trial->handles[crop] = ++field.issued;
    field.timers.push({field.now + random_seconds(trial), field.issued, crop});
}

[[gnu::flatten]] void play(BenchTrial *trial)
{
    Field &field = *static_cast<Field *>(trial->state);
    for (int frame = 0; frame < FRAMES_PER_STEP; frame++) {
        field.now += TIMER_DT;
        for (; !field.timers.empty() && field.timers.top().due <= field.now; field.timers.pop()) {
            const Timer &timer = field.timers.top();
            if (trial->handles[timer.crop] == timer.number)
                field.ripe.push_back(timer.crop);
        }
        for (uint64_t crop : field.ripe) {
            note_ripe(trial, crop);
            sow(trial, field, crop);
        }
        field.ripe.clear();
        for (size_t left = cancels_per_frame(trial); left; left--) {
            trial->tally++;
            sow(trial, field, bench_random(trial, trial->size));
        }
    }
}

void open_field(BenchTrial *trial)
{
    Field *field = new Field;
    trial->state = field;
    for (size_t crop = 0; crop < trial->size; crop++)
        sow(trial, *field, crop);
    warm_up(trial, play);
}

uint64_t count_waiting(BenchTrial *trial)
{
    uint64_t count = 0;
    for (auto &timers = static_cast<Field *>(trial->state)->timers; !timers.empty(); timers.pop())
        count += trial->handles[timers.top().crop] == timers.top().number;
    return count;
}

void close_field(BenchTrial *trial)
{
    delete static_cast<Field *>(trial->state);
}

} // namespace

const BenchContender timers_queue = {open_field, nullptr, play, count_waiting, close_field};
