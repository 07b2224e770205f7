#include "sim/run/parallel.hpp"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace tickproof {

std::size_t worker_count(std::size_t requested) {
  if (requested == 1) return 1;
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return requested == 0 ? cores : std::min(requested, cores);
}

void parallel_for(std::size_t items, std::size_t workers,
                  const std::function<void(std::size_t, std::size_t)>& work) {
  // Inside work that is shared out already, more threads would only take turns.
  thread_local bool is_shared = false;
  workers = is_shared ? 1 : std::min(worker_count(workers), items);
  if (workers <= 1) {
    for (std::size_t item = 0; item < items; ++item) work(item, 0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  const auto take_items = [&](std::size_t worker) {
    is_shared = true;
    try {
      for (std::size_t item = next++; item < items; item = next++) work(item, worker);
    } catch (...) {
      next = items;
      is_shared = false;
      throw;
    }
    is_shared = false;
  };
  // Plain threads, since ThreadSanitizer cannot see into oneTBB. Each future waits as it ends.
  std::vector<std::future<void>> others;
  for (std::size_t worker = 1; worker < workers; ++worker) {
    others.push_back(std::async(std::launch::async, take_items, worker));
  }
  take_items(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace tickproof
