#pragma once

#include <cstddef>
#include <functional>

namespace tickproof {

/// How many workers `requested` means: 0 is every core.
std::size_t worker_count(std::size_t requested);

/// Calls `work(item, worker)` for each item below `items`, in any order. No two calls with the same
/// `worker`, which is below `worker_count(workers)`, overlap. An exception stops the rest.
void parallel_for(std::size_t items, std::size_t workers,
                  const std::function<void(std::size_t item, std::size_t worker)>& work);

}  // namespace tickproof
