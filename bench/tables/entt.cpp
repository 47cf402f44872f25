// EnTT has no tables. A game would keep a std::unordered_map, here one that needs no copy of the key to
// search.
#include "suite.h"

#include <string_view>
#include <unordered_map>
#include <vector>

namespace
{

struct Rows {
    std::vector<Key> own_keys, keys;
    std::unordered_map<std::string_view, uint32_t> ids;
};

void open_map(BenchTrial *trial)
{
    Rows *rows = new Rows;
    trial->state = rows;
    for (size_t i = 0; i < trial->size; i++)
        rows->keys.push_back(key_of(i));
    rows->own_keys = rows->keys;
    for (size_t i = 0; i < trial->size; i++)
        rows->ids.emplace(rows->own_keys[i].text, static_cast<uint32_t>(i + 1));
}

[[gnu::flatten]] void find_all(BenchTrial *trial)
{
    const Rows &rows = *static_cast<Rows *>(trial->state);
    for (size_t i = 0; i < trial->size; i++)
        trial->tally += rows.ids.find(rows.keys[bench_random(trial, trial->size)].text)->second;
}

uint64_t count_rows(BenchTrial *trial)
{
    return static_cast<Rows *>(trial->state)->ids.size();
}

void close_map(BenchTrial *trial)
{
    delete static_cast<Rows *>(trial->state);
}

} // namespace

const BenchContender find_map = {open_map, nullptr, find_all, count_rows, close_map};
